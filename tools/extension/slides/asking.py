"""Split a chapter's guess or marked question into what one slide asks and the next one answers."""

import json
from collections.abc import Sequence
from string import ascii_uppercase

from docutils import nodes

from tools.extension.slides.finding import named, parsed, widget
from tools.extension.slides.markup import Wanted
from tools.extension.slides.pieces import Piece


def _asked(
    words: Sequence[nodes.Node], options: Sequence[str], right: str, working: Sequence[nodes.Node]
) -> Piece:
    """Options have letters, for a show of hands."""
    items = [nodes.list_item("", nodes.paragraph("", option)) for option in options]
    listed = [nodes.enumerated_list("", *items, enumtype="upperalpha")] if options else []
    letters = dict(zip((text.rstrip(".") for text in options), ascii_uppercase, strict=False))
    verdict = f"Answer {letters[right]}: {right}" if options else f"Answer: {right}"

    def answer(unit: str) -> Piece:
        told = nodes.paragraph("", f"{verdict} {unit}".strip(), classes=["verdict"])
        return Piece(working, told=[told])

    return Piece(
        [nodes.container("", *words, *listed, classes=["ask"])],
        speaker=[nodes.paragraph("", f"On the next slide. {verdict}")],
        answer=answer,
    )


def guess(scope: nodes.Element, wish: Wanted) -> Piece:
    boxes = {
        name.removeprefix("guess-"): box
        for box in scope.findall(nodes.admonition)
        for name in box["ids"]
        if name.startswith("guess-")
    }
    _title, *words, data = named(wish["words"], "guess", boxes).deepcopy().children
    made = json.loads(parsed(data.astext()).select("script")[0].get_text())
    return _asked(wish.children or words, made.get("options", []), made["answer"].rstrip("."), [])


def question(scope: nodes.Element, wish: Wanted) -> Piece:
    """The version that the page opens with."""
    box = parsed(widget(scope, "question", wish["words"]))
    ask, solution = box.select("form p, legend")[0], box.select("details p")[0]
    answer = solution.select("b")[0].extract().get_text().rstrip(".")
    options = [option.get_text() for option in box.select("fieldset span")]
    again = nodes.paragraph("", ask.get_text(), classes=["asked"])
    working = [again, nodes.paragraph("", solution.get_text())]
    return _asked([nodes.paragraph("", ask.get_text())], options, answer, working)
