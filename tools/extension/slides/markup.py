"""What a deck's author writes. Each leaves a note of what is wanted, to be filled in later."""

from collections.abc import Callable
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst.directives import positive_int_list
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective, SphinxRole

from tools import decks
from tools.extension.checks.locations import Finder, is_role, page_source, report


class Wanted(nodes.Inline, nodes.Element):  # type: ignore[misc]
    """Has a `kind`, `words` to find it by, its `origin`, the line it is `at`, and any options."""


def in_deck(env: BuildEnvironment, line: int, kind: str) -> bool:
    if not decks.is_deck(env.docname):
        report(env.docname, line, f"{{{kind}}} works only in a deck, in {decks.FOLDER}/.")
    return decks.is_deck(env.docname)


def wanted(
    env: BuildEnvironment, line: int, kind: str, words: str, **options: Any
) -> list[nodes.Node]:
    if not in_deck(env, line, kind):
        return []
    if "slides_from" not in env.temp_data:
        report(env.docname, line, f"Name a page with {{from}} above this {{{kind}}}.")
        return []
    return [Wanted(kind=kind, words=words, origin=env.temp_data["slides_from"], at=line, **options)]


class From(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        self.env.temp_data["slides_from"] = decks.Source.named(self.arguments[0])
        return wanted(self.env, self.lineno, "from", self.arguments[0])


class Take(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        return wanted(self.env, self.lineno, self.name, "".join(self.arguments), **self.options)


class Exhibit(Take):
    option_spec: ClassVar[dict[str, Callable[[str], Any]]] = dict.fromkeys(
        ("panels", "rows", "columns"), positive_int_list
    )


class Answer(Take):
    required_arguments, optional_arguments = 0, 1


class Guess(Take):
    """Any text stands in place of the chapter's, which may point at what is not on the slide."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        made = super().run()
        for node in made:
            assert isinstance(node, Wanted)
            node.extend(self.parse_content_to_nodes())
        return made


class Claims(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        lines = enumerate(self.content, self.lineno + 1)
        return [
            node for at, words in lines if words for node in wanted(self.env, at, "claim", words)
        ]


class Notes(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        notes = nodes.container("", *self.parse_content_to_nodes(), classes=["speaker"])
        return [notes] if in_deck(self.env, self.lineno, self.name) else []


class Value(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        kept = self.env.temp_data
        if "value_finder" not in kept:
            kept["value_finder"] = Finder(page_source(self.env))
        line = kept["value_finder"].take(is_role("value", self.text), self.lineno)
        return wanted(self.env, line, "value", self.text), []


DIRECTIVES: dict[str, type[SphinxDirective]] = {
    "from": From,
    "exhibit": Exhibit,
    **dict.fromkeys(("lab", "passage", "cell", "output", "question"), Take),
    "guess": Guess,
    "answer": Answer,
    "claims": Claims,
    "notes": Notes,
}


def connect(app: Sphinx) -> None:
    for name, directive in DIRECTIVES.items():
        app.add_directive(name, directive)
    app.add_role("value", Value())
