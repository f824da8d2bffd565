"""Give the theme's templates what they show of a page and of its place in the book."""

import textwrap
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from pygments.lexer import inherit
from pygments.lexers.shell import BashLexer
from pygments.token import Name
from sphinx.application import Sphinx

from tools import contents, offline


class Command(BashLexer):  # type: ignore[misc]
    """Each option is a token, which the styles keep from wrapping at its hyphens."""

    tokens: ClassVar = {"root": [(r"(?<!\S)--?[a-z][\w-]*", Name.Attribute), inherit]}


def box_tables(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """A table that is too wide for the page scrolls in a box of its own."""
    for table in list(doctree.findall(nodes.table)):
        box = nodes.container(classes=["table-box"])
        table.parent.replace(table, box)
        box.append(table)


def mark_columns(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Printed output that is lined up with spaces must not wrap on a phone."""
    for block in doctree.findall(nodes.literal_block):
        if "output" in block["classes"] and "  " in block.astext():
            block["classes"].append("columns")


def sections(doctree: nodes.document | None) -> list[tuple[str, str]]:
    """The anchor and the title of each of a page's main sections."""
    top = doctree.next_node(nodes.section) if doctree else None
    found = [node for node in top or [] if isinstance(node, nodes.section)]
    return [(section["ids"][0], section[0].astext()) for section in found]


def description(doctree: nodes.document | None) -> str:
    """A page's opening words, for search engines and link previews."""
    opening = [
        paragraph.astext()
        for paragraph in (doctree.findall(nodes.paragraph) if doctree else [])
        if isinstance(paragraph.parent, nodes.section) and not paragraph.next_node(is_markup)
    ]
    return textwrap.shorten(opening[0], 200, placeholder="…") if opening else ""


def is_markup(node: nodes.Node) -> bool:
    return isinstance(node, nodes.math | nodes.raw)


def add_context(
    app: Sphinx, docname: str, template: str, context: dict[str, Any], tree: nodes.document | None
) -> None:
    listed = [page for page in contents.pages(Path(app.srcdir)) if page.name in app.env.titles]
    context.update(
        author=app.config.author,
        pages=listed,
        here=next((page for page in listed if page.name == docname), None),
        titles={page: app.env.titles[page.name].astext() for page in listed},
        sections=sections(tree),
        repository=app.config.repository,
        description=description(tree),
        site=app.config.html_baseurl and app.config.html_baseurl.rstrip("/") + "/",
        offline=partial(offline.links, folder=app.config.html_baseurl),
    )


def connect(app: Sphinx) -> None:
    app.add_lexer("sh", Command)
    app.connect("doctree-resolved", box_tables)
    app.connect("doctree-resolved", mark_columns)
    app.connect("html-page-context", add_context)
