"""Fail the build on a claim that is false, or whose words are no longer on the page."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from docutils import nodes
from sphinx.application import Sphinx

from tools.extension.checks.locations import page_source, report
from tools.extension.checks.quotations import WORD, is_quoted, words_of
from tools.extension.checks.typed.markdown import passages


class Claim(NamedTuple):
    holds: bool
    words: str
    line: int
    """Where the claim is made, which is not where its sentence is."""


class Heard(NamedTuple):
    """What a chapter's run said. The extension that runs it leaves this in `temp_data`."""

    claims: list[Claim]
    shown: list[str]
    """The text of each output that a reader sees."""


def sentence_line(claim: Claim, source: str) -> int:
    """The line of the passage that is most like the quotation; of equals, the next one down."""
    quoted = words_of(claim.words)

    def candidates() -> Iterator[tuple[int, bool, int, int]]:
        for passage in passages(source):
            found = list(WORD.finditer(passage.text))
            matcher = SequenceMatcher(None, quoted, [w[0].casefold() for w in found], False)
            if runs := matcher.get_matching_blocks()[:-1]:
                line = passage.line_at(found[max(runs, key=lambda run: run.size).b].start())
                likeness = sum(run.size**2 for run in runs)
                yield likeness, line >= claim.line, -abs(line - claim.line), line

    return max(candidates(), default=(claim.line,))[-1]


def prose(doctree: nodes.document) -> list[str]:
    unread = nodes.literal_block | nodes.raw | nodes.comment | nodes.Inline
    return [
        node.astext() for node in doctree.findall(nodes.TextElement) if not isinstance(node, unread)
    ]


def check_claims(app: Sphinx, doctree: nodes.document) -> None:
    heard: Heard | None = app.env.temp_data.get("heard")
    if not heard:
        return
    doctree["claims"] = [claim.words for claim in heard.claims]  # for the slides that rest on them
    docname, page = app.env.docname, [*prose(doctree), *heard.shown]
    for claim in dict.fromkeys(heard.claims):
        if not is_quoted(claim.words, page):
            report(
                docname,
                claim.line,
                f'This claim quotes "{claim.words}", which is not on the page. Copy the words of '
                "its sentence, with … for a computed value, or delete it.",
            )
        elif not claim.holds:
            report(
                docname,
                sentence_line(claim, page_source(app.env)),
                f'This no longer holds: "{claim.words}"\n    Rewrite the sentence, and the claim '
                f"on line {claim.line}, to match the result.",
            )


def connect(app: Sphinx) -> None:
    app.connect("doctree-read", check_claims)
