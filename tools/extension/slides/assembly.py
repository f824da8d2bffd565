"""Fill in what a deck takes from the chapters, and lay it out as one section for each slide."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform

from lessonlib.show.labs.controls import element_id
from tools import contents, decks
from tools.extension.checks.locations import report
from tools.extension.slides import asking, finding, pieces
from tools.extension.slides.finding import NotFoundError, raw
from tools.extension.slides.markup import Wanted
from tools.extension.slides.pieces import Piece

FINDERS: dict[str, Callable[[nodes.Element, Wanted], Piece]] = {
    "from": lambda scope, wish: Piece(),
    "exhibit": pieces.exhibit,
    "lab": pieces.lab,
    "passage": pieces.passage,
    "cell": pieces.cell,
    "output": pieces.cell,
    "value": pieces.value,
    "claim": pieces.claim,
    "guess": asking.guess,
    "question": asking.question,
}
PLACES = ("told", "stage", "words", "speaker")
UNANSWERED = "The slide after this one must show its {answer}."
FAULTY: set[str | None] = set()
"""The pages in which this build has reported a problem."""


class Asked(NamedTuple):
    line: int
    answer: Callable[[str], Piece]


class Deck:
    def __init__(self, app: Sphinx, name: str) -> None:
        self.app, self.name = app, name
        self.page = cache(app.env.get_doctree)
        self.chapters = {
            one.name: (one.parent or one).number for one in contents.pages(Path(app.srcdir))
        }
        self.asked: Asked | None = None
        """What the last slide asked."""

    def find(self, wish: Wanted) -> Piece:
        page, heading = wish["origin"]
        try:
            if page not in self.app.env.found_docs:
                raise NotFoundError("is not a page. Give its path from the repository's root.")
            return FINDERS[wish["kind"]](finding.section(self.page(page), heading), wish)
        except NotFoundError as error:
            # A page with a fault of its own may lack all that came after it.
            if page not in FAULTY:
                report(self.name, wish["at"], f"{page}.md {error}")
        return Piece()

    def answer(self, wish: Wanted, due: Asked | None) -> Piece:
        if due:
            return due.answer(wish["words"])
        report(self.name, wish["at"], "The slide before this {answer} asks nothing.")
        return Piece()

    def fill(self, slide: nodes.Element) -> dict[str, list[nodes.Node]]:
        """A slide's contents, by the place that each goes in."""
        placed: dict[str, list[nodes.Node]] = {place: [] for place in PLACES}
        wishes = list(slide.findall(Wanted))
        due, self.asked = self.asked, None
        if due and not any(wish["kind"] == "answer" for wish in wishes):
            report(self.name, due.line, UNANSWERED)
        # Last first, so that a value inside a guess is filled in before the guess is.
        for wish in reversed(wishes):
            piece = self.answer(wish, due) if wish["kind"] == "answer" else self.find(wish)
            if wish["kind"] in ("guess", "question"):
                if self.asked:
                    report(self.name, self.asked.line, "Ask one thing on a slide.")
                self.asked = Asked(wish["at"], piece.answer)
            wish.parent.replace(wish, list(piece.words))
            placed["told"][:0] = piece.told
            placed["stage"][:0] = piece.stage
            placed["speaker"][:0] = piece.speaker
        notes = [part for part in slide.findall(nodes.container) if "speaker" in part["classes"]]
        for part in notes:
            part.parent.remove(part)
        if not notes:
            report(self.name, slide.line, "This slide needs {notes} for the speaker.")
        placed["speaker"][:0] = notes
        placed["words"] = slide[1:]
        return placed

    def credit(self, slide: nodes.Element) -> list[nodes.Node]:
        """A link to each chapter that the slide draws on, which is where students find a lab."""
        wishes = [wish for wish in slide.findall(Wanted) if wish["kind"] != "from"]
        links = {wish["origin"].page: ("", "") for wish in wishes}
        for wish in wishes:
            if wish["kind"] == "lab":
                links[wish["origin"].page] = "This lab is in ", f"#{element_id(wish['words'])}"
        address = partial(self.app.builder.get_relative_uri, self.name)
        return [
            nodes.reference("", f"{words}Chapter {number}", refuri=address(page) + anchor)
            for page, (words, anchor) in links.items()
            if (number := self.chapters.get(page))
        ]

    def slide(self, written: nodes.Element, level: int) -> nodes.section:
        credit = nodes.paragraph("", "", *self.credit(written), classes=["credit"])
        placed = self.fill(written)
        if inner := written.next_node(nodes.section):
            report(self.name, inner.line, "A slide has one heading. Start another with ##.")
        told, stage, words, notes = (
            [nodes.container("", *placed[place], classes=[place])] if placed[place] else []
            for place in PLACES
        )
        title = nodes.rubric("", "", *written[0].children, level=level)
        head = nodes.container("", title, *told, classes=["head"])
        body = nodes.container("", *stage, *words, classes=["body"])
        spoken = [raw('<aside class="notes">'), *notes, raw("</aside>")]
        return nodes.section("", head, body, credit, *spoken, ids=written["ids"])


class Assemble(SphinxPostTransform):
    default_priority = 1  # before outputs are chosen and links resolved, in the copies too

    def run(self, **kwargs: Any) -> None:
        opening = self.document.next_node(nodes.section)
        if not decks.is_deck(self.env.docname) or not opening:
            return
        deck = Deck(self.app, self.env.docname)
        labs = [wish for wish in opening.findall(Wanted) if wish["kind"] == "lab"]
        for place, wish in enumerate(labs):
            if any(wish["words"] == earlier["words"] for earlier in labs[:place]):
                report(deck.name, wish["at"], "A deck can hold each lab only once.")
        others = [part for part in opening if isinstance(part, nodes.section)]
        for part in others:
            opening.remove(part)
        if site := self.config.html_baseurl:  # for students to open the labs
            opening += nodes.paragraph("", site.partition("://")[2].rstrip("/"))
        opening.replace_self([deck.slide(opening, 1), *(deck.slide(part, 2) for part in others)])
        if deck.asked:
            report(deck.name, deck.asked.line, UNANSWERED)
        for link in self.document.findall(pending_xref):
            link["refdoc"] = deck.name


def stand_alone(app: Sphinx, doctree: nodes.document) -> None:
    """Slides are in no table of contents, which Sphinx would otherwise object to."""
    if app.env.docname.startswith(f"{decks.FOLDER}/"):
        app.env.metadata[app.env.docname]["orphan"] = True


def connect(app: Sphinx) -> None:
    FAULTY.clear()
    app.connect("doctree-read", stand_alone)
    app.connect("problem-reported", lambda app, docname, message: FAULTY.add(docname))
    app.add_post_transform(Assemble)
