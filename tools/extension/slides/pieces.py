"""Copy a figure, table, lab, passage, cell or value from a chapter to a slide."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bs4 import Tag
from docutils import nodes

from tools.extension.checks.quotations import quotes, words_of
from tools.extension.internals import cell_parts
from tools.extension.slides.finding import NotFoundError, html, named, only, parsed, raw, widget
from tools.extension.slides.markup import Wanted

CAPTION = re.compile(r"(?s)<(figcaption|caption)>.*?</\1>")


@dataclass(frozen=True)
class Piece:
    """What goes in each place on a slide."""

    words: Sequence[nodes.Node] = ()
    """Where it was asked for, in the running text."""
    stage: Sequence[nodes.Node] = ()
    """A drawing, which takes all the room that the words leave."""
    told: Sequence[nodes.Node] = ()
    """Under the title."""
    speaker: Sequence[nodes.Node] = ()
    answer: Callable[[str], "Piece"] = lambda unit: Piece()
    """If it asks something, what the next slide shows, given any words to follow the answer."""


def _keep(parts: Sequence[Tag], wish: Wanted, option: str) -> None:
    chosen = wish.get(option) or range(1, len(parts) + 1)
    if max(chosen, default=0) > len(parts):
        raise NotFoundError(f"has only {len(parts)} {option} in this exhibit.")
    for number, part in enumerate(parts, 1):
        if number not in chosen:
            part.decompose()


def _caption(markup: str) -> str:
    found = CAPTION.search(markup)
    return parsed(found[0]).get_text() if found else ""


def exhibit(scope: nodes.Element, wish: Wanted) -> Piece:
    """A figure or table. Its caption is too long to read from afar, and goes to the notes."""
    captioned = (one for one in html(scope, "caption>") if quotes(wish["words"], _caption(one)))
    markup = only(captioned, f'figure or table with "{wish["words"]}" in its caption', _caption)
    # A slide that is out of sight lends no clip or marker, so each copy needs ids of its own.
    copy = parsed(re.sub(r'( id="|url\(#| href="#)', rf"\1line{wish['at']}-", markup))
    for caption in copy.select("figcaption, caption"):
        caption.decompose()
    _keep(copy.select(".ptd-panels > svg"), wish, "panels")
    _keep(copy.select("tbody tr"), wish, "rows")
    for row in copy.select("tr") or [copy]:
        _keep(row.select("th, td"), wish, "columns")
    shown, said = [raw(copy)], [nodes.paragraph("", _caption(markup))]
    return Piece(stage=shown, speaker=said) if copy.select("svg") else Piece(shown, speaker=said)


def lab(scope: nodes.Element, wish: Wanted) -> Piece:
    return Piece(stage=[raw(widget(scope, "lab", wish["words"]))])


def passage(scope: nodes.Element, wish: Wanted) -> Piece:
    """A paragraph, or the whole of the typed table that it is in."""

    def whole(node: nodes.Element) -> nodes.Element:
        return next((part for part in _around(node) if isinstance(part, nodes.table)), node)

    opening = words_of(wish["words"])
    paragraphs = scope.findall(nodes.paragraph)
    matching = (one for one in paragraphs if words_of(one.astext())[: len(opening)] == opening)
    what = f'passage that starts "{wish["words"]}"'
    found = only(map(whole, matching), what, nodes.Element.astext)
    return Piece([found.deepcopy()])


def _around(node: nodes.Element) -> list[nodes.Element]:
    return [node.parent, *_around(node.parent)] if node.parent else []


def cell(scope: nodes.Element, wish: Wanted) -> Piece:
    """A cell's code and what it gives, or as an {output} just the second."""
    matching = (parts for parts in cell_parts(scope) if wish["words"] in parts[0].astext())
    parts = only(matching, f'cell with "{wish["words"]}"', lambda parts: parts[0].astext())
    return Piece([part.deepcopy() for part in parts[wish["kind"] == "output" :]])


def value(scope: nodes.Element, wish: Wanted) -> Piece:
    known: dict[str, list[nodes.Element]] = {}
    for node in scope.findall(nodes.Element):
        if "expression" in node:
            known.setdefault(node["expression"], []).append(node)
    expression = " ".join(wish["words"].split())
    found = named(expression, "{eval} of", known)
    return Piece([only(found, f"value of {expression}", nodes.Element.astext).deepcopy()])


def claim(scope: nodes.Element, wish: Wanted) -> Piece:
    """Shows nothing. The chapter's claim guards the slide too, for as long as it is there."""
    assert scope.document is not None
    if not any(quotes(wish["words"], made) for made in scope.document.get("claims", [])):
        raise NotFoundError(
            f'makes no claim "{wish["words"]}". Check that the slide is still true.'
        )
    return Piece()
