"""The ``{eval}`` role: values read as prose, and none is left unevaluated."""

import re
from collections import Counter
from typing import Any

from docutils import nodes
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform
from sphinx.util.docutils import SphinxDirective, SphinxRole

from lessonlib.show.prose import unquoted
from tools import myst
from tools.extension.cache.outline import is_wanted
from tools.extension.checks.locations import Finder, is_role, page_source, report
from tools.extension.checks.outputs import shown_type
from tools.extension.internals import Rendering

# The role, and the ways of mistyping it that Markdown takes for ordinary text.
MEANT_AS_EVAL = re.compile(
    r"\{\s*eval\s*\}|\{eval\b(?!-rst)|\beval\}|[(\[:]eval[)\]:]`|(?<![\w`{])eval`", re.IGNORECASE
)
DIRECTIVES = ("eval", "eval:figure")  # MyST-NB's, which would bypass every check on a value
BLOCK_HTML = re.compile(r"<(?:div|figure|table|p|pre|ul|ol|details|section|form)[\s>]")


def finder(env: BuildEnvironment) -> Finder:
    """Its `taken` are the lines on which the role has run."""
    if "eval_finder" not in env.temp_data:
        env.temp_data["eval_finder"] = Finder(page_source(env))
    found: Finder = env.temp_data["eval_finder"]
    return found


def forbidden_place(node: nodes.Element | None) -> str | None:
    while node is not None:
        if isinstance(node, nodes.title | nodes.rubric):
            return "a heading, where its value would become part of the link's address"
        if isinstance(node, nodes.footnote):
            return "a footnote, where it would see the values at the end of the chapter"
        node = node.parent
    return None


def is_block(output: NotebookNode) -> bool:
    return shown_type(output) == "text/html" and bool(BLOCK_HTML.search(output.data["text/html"]))


class EvalRole(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        line = finder(self.env).take(is_role("eval", self.text), self.lineno) or self.lineno
        try:
            shown = self.render(line)
        except MisplacedError as error:
            report(self.env.docname, line, f"{{eval}}`{self.text}` {error}")
            return [nodes.Text(self.text)], []
        for node in shown:
            if isinstance(node, nodes.Element):
                node["expression"] = " ".join(self.text.split())  # by which a slide asks for it
        return shown, []

    def render(self, line: int) -> list[nodes.Node]:
        page = Rendering.of(self.inliner.document)
        if page is None:
            raise MisplacedError("is on a page that runs no code. Copy a chapter's front matter.")
        parent = page.parent
        if place := forbidden_place(parent):
            raise MisplacedError(f"stands in {place}. Move it into the text.")
        outputs = page.runner.evaluate(self.text, line)
        if all(shown_type(output) == "text/plain" for output in outputs):
            text = " ".join(unquoted(output.data["text/plain"]) for output in outputs)
            return [nodes.inline(text, text, classes=["computed"])]

        alone = (
            isinstance(parent, nodes.paragraph)
            and not isinstance(parent.parent, nodes.entry)
            and len(myst.inline(parent.rawsource.strip()).children or []) == 1
        )
        if alone:
            parent["holds_block"] = True
        elif any(map(is_block, outputs)):
            raise MisplacedError("gives a table or figure. Put it alone in its paragraph.")
        return page.show(outputs, line, inline=not alone)


class MisplacedError(Exception):
    """An ``{eval}`` cannot work where it stands."""


class RefusedDirective(SphinxDirective):
    """Shows nothing. It is reported with the mistyped roles, where its exact line is known."""

    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True

    def run(self) -> list[nodes.Node]:
        return []


class FinishEvals(SphinxTransform):
    default_priority = 6

    def apply(self, **kwargs: Any) -> None:
        for paragraph in list(self.document.findall(nodes.paragraph)):
            if paragraph.get("holds_block"):
                block = nodes.container("", *paragraph.children, classes=["computed-block"])
                paragraph.replace_self(block)
        if is_wanted(self.config, self.env.docname) and not self.env.temp_data.get("unreadable"):
            self.report_literals()

    def report_literals(self) -> None:
        source = page_source(self.env)
        meant = Counter(
            source.count("\n", 0, found.start()) + 1 for found in MEANT_AS_EVAL.finditer(source)
        )
        for cell in myst.cells(source):
            for line in range(cell.body_line, cell.body_line + cell.body.count("\n") + 1):
                del meant[line]
        for token, line in myst.walk(source):
            if (block := myst.directive(token, line)) and block.name in DIRECTIVES:
                del meant[line]
                report(
                    self.env.docname,
                    line,
                    "{eval} has no block form. Write {eval}`expression` alone in its paragraph, "
                    "where it can show a table, a figure or a formula.",
                )
        for line in meant - Counter(finder(self.env).taken):
            report(
                self.env.docname,
                line,
                "This {eval} would be printed as it is typed. Write it exactly as "
                "{eval}`expression`, outside maths, alt text and code. For maths evaluate "
                'maths(rf"..."), and for alt text use figure(..., alt=f"...").',
            )


def replace_eval(app: Sphinx) -> None:
    app.add_role("eval", EvalRole(), override=True)
    app.add_directive("eval", RefusedDirective, override=True)
    app.env.get_domain("eval").directives["figure"] = RefusedDirective


def connect(app: Sphinx) -> None:
    app.connect("builder-inited", replace_eval)  # After MyST-NB has added its own.
    app.add_transform(FinishEvals)
