"""A decision or a check as a memo with figures, for a notebook or as a page of its own."""

import hashlib
import re
from collections.abc import Sequence
from datetime import date

from lessonlib.advice.checkup.result import Checkup
from lessonlib.advice.decision import Decision
from lessonlib.advice.findings.wording import Grid
from lessonlib.formats import visible, whole
from lessonlib.inputs import InputError
from lessonlib.repository import book_address
from lessonlib.show.displays import Display
from lessonlib.show.documents import document
from lessonlib.show.grids import grid_markup
from lessonlib.show.markup import render
from lessonlib.show.pictures.checkup import checkup_pictures
from lessonlib.show.pictures.models import model_pictures
from lessonlib.show.pictures.periods import period_pictures
from lessonlib.show.pictures.plot import Picture
from lessonlib.show.pictures.rule import rule_pictures
from lessonlib.show.style import Spec
from lessonlib.show.svg import small_svg
from lessonlib.show.widgets import on_site


def _pictures(found: Decision | Checkup) -> list[Picture]:
    if isinstance(found, Checkup):
        return checkup_pictures(found)
    return [*rule_pictures(found), *period_pictures(found), *model_pictures(found)]


def charts(found: Decision | Checkup) -> list[Spec]:
    """The memo's pictures in order, as Vega-Lite specifications that hold their own data."""
    return [spec for picture in _pictures(found) for spec in picture.specs]


def _draw(spec: Spec) -> str:
    import vl_convert  # which the browser does without, as it has Vega itself

    salt = hashlib.sha256(repr(spec).encode()).hexdigest()[:8]
    return small_svg(vl_convert.vegalite_to_svg(spec), f"clip-{salt}")


def _table(grid: Grid) -> str:
    """A range in brackets is kept on one line."""

    def unbroken(cell: str) -> str:
        return re.sub(r"(?<=[\d%]) to (?=−?\d\S*\)$)", "\xa0to\xa0", cell)

    columns = {name: [unbroken(row[name]) for row in grid.rows] for name in grid.rows[0]}
    return grid_markup(columns, grid.caption)


def _contents(
    found: Decision | Checkup, book: str | None, drawings: Sequence[str] | None
) -> dict[str, object]:
    """What memo-body.html needs."""
    if book and not book.startswith(("https://", "http://", "../")):
        raise InputError(f"The book's address must start with https://, and {book!r} does not.")
    pictures = _pictures(found)
    specs = [spec for picture in pictures for spec in picture.specs]
    if drawings is not None and len(drawings) != len(specs):
        raise InputError(f"The memo has {len(specs)} charts, and needs a drawing for each.")
    return {
        "findings": found.findings,
        "lead": found.findings.verdict if isinstance(found, Checkup) else None,
        "pictures": pictures,
        "drawings": map(_draw, specs) if drawings is None else iter(drawings),
        "next": next,
        "book": book and book.rstrip("/"),
        "table": _table,
    }


def memo(
    found: Decision | Checkup, *, book: str | None = None, drawings: Sequence[str] | None = None
) -> Display:
    """Show what `decide` or `check` found, in a notebook.

    Figures link to the `book`, if given its address.
    `drawings` is markup to stand for each of the `charts`, in place of its SVG. It is not escaped.
    """
    if book and book.startswith("../") and not on_site():  # which leads nowhere from a notebook
        book = book_address()
    return Display(
        "text/html", render("memo.html", **_contents(found, book, drawings)), repr(found)
    )


def memo_page(
    found: Decision | Checkup,
    *,
    book: str | None = None,
    source: str | None = None,
    drawings: Sequence[str] | None = None,
) -> str:
    """The same memo as one self-contained HTML page, which is what `--report` writes.

    It gives today's date, and the name of the `source` of the cases.
    """
    today, origin = date.today(), f" in {visible(source)}" if source else ""
    if isinstance(found, Checkup):
        subject, rows = "A check of the rule", "cases"
    else:
        gathered = found.settings["weight"] or found.settings["case"]
        subject, rows = "A threshold", "rows of past cases" if gathered else "past cases"
    byline = f"{today.day} {today:%B %Y}. From {whole(found.rows)} {rows}{origin}."
    title = f"{subject} for {found.settings['score']!r}"
    return document("memo-page.html", title, byline=byline, **_contents(found, book, drawings))


def is_memo(page: bytes) -> bool:
    """Whether `memo_page` wrote this, in this release or an earlier one."""
    ours = rb"(?s)<title>A (?:threshold|check of the rule) for .*<footer>Made by lessonlib"
    return re.search(ours, page) is not None
