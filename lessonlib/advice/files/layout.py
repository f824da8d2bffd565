"""Where the header and the first case are, among the rows of a file."""

import re
import statistics
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from lessonlib.advice.cells.notation import looks_like_number
from lessonlib.advice.cells.spelling import canonical, listed
from lessonlib.advice.cells.table import is_among, place_of
from lessonlib.inputs import InputError

SEARCHED = 200  # rows, for the header
EMPTY = "The file is empty. It needs a header, and a row for each case."
NO_HEADER = "The file has no header. Add a first row that names the columns"

Row = Sequence[str]


class Fit(NamedTuple):
    """How much a row is like the header. Greater is better."""

    named: int
    """How many of the wanted columns it names."""
    full: bool
    """Whether it is as wide as most rows, and has several words."""
    words: int


class Wanted(NamedTuple):
    """The columns to read."""

    names: tuple[str, ...]
    """The label if `labelled`, the score, and any others that must be there."""
    labelled: bool
    """Whether every case has an outcome, which then tells cases from other rows."""
    optional: tuple[str, ...] = ()
    """Read if they are there. The first is a label, and none decides which rows are cases."""

    def among(self, names: Sequence[str]) -> list[str]:
        return [*self.names, *(name for name in self.optional if is_among(name, names))]


class Layout(NamedTuple):
    names: list[str]
    header: list[str]
    """The names as they were written."""
    label: int | None
    """Where the outcomes are, if every case has one."""
    score: int
    places: list[int]
    """Where all the wanted columns are."""
    grouping: list[int]
    """Those of them that might name each group only once."""
    start: int
    """How many rows come before the first case."""
    titles: list[str]
    """Notes on the rows above the table."""


def usual_width(rows: Sequence[Row]) -> int:
    return statistics.mode([len(row) for row in rows if len(row) > 1] or [0])


def _names(row: Row, keys: set[str]) -> list[str]:
    """A header, without the # that NumPy and others put before it."""
    names = [cell.strip() for cell in row]
    if names and canonical(names[0]) not in keys and canonical(names[0].lstrip("#")) in keys:
        names[0] = names[0].lstrip("# ")
    return names


def find_header(rows: Sequence[Row], wanted: Sequence[str]) -> tuple[Fit, int]:
    """How well the likeliest header fits, and where it is."""
    keys, usual = set(map(canonical, wanted)), usual_width(rows)
    best = Fit(0, False, 0), 0
    for at, row in enumerate(rows):
        cells = [cell for cell in _names(row, keys) if cell]
        words = [cell for cell in cells if not looks_like_number(cell)]
        # A number can name a column only in the first row, or any case might be the header.
        enough = len(cells) >= min(2, len(keys))
        named = keys & set(map(canonical, words if at else cells)) if enough else ()
        fit = Fit(len(named), len(row) == usual and (len(words) > 1 or bool(named)), len(words))
        if fit > best[0]:
            best = fit, at
        if best[0].named == len(keys) and best[0].words > 1 and not named and words != cells:
            break  # the cases have begun
    return best


def _is_headless(rows: Sequence[Row]) -> bool:
    """Whether the first full row has numbers just where the next ones do."""
    width = usual_width(rows) or 1
    full = islice((r for r in rows if len(r) == width and sum(map(bool, r)) >= min(2, width)), 4)
    first, *rest = [list(map(looks_like_number, row)) for row in full] or [[]]
    return any(first) and first in rest


def _late_header(rows: Iterable[Row], wanted: Sequence[str]) -> tuple[int, Row] | None:
    words = [max(name.casefold().split(), key=len, default="") for name in wanted[:2]]
    for at, row in enumerate(rows):
        text = "".join(row).casefold()
        if all(w in text for w in words) and find_header([[], row], wanted)[0].named >= len(words):
            return at, row
    return None


def _first_case(head: Sequence[Row], header: int, label: int | None, score: int) -> int:
    """Sorting a sheet can leave cases above the header.

    Unlike titles, they share outcomes or, failing those, have numbers in the same columns.
    """
    kinds = {
        at: str([*map(looks_like_number, row)]) if label is None else canonical(row[label])
        for at, row in enumerate(head if header else [])
        if len(row) > max(label or 0, score) and looks_like_number(row[score])
    }
    counts, start = Counter(filter(None, kinds.values())), header + 1
    for at in reversed(range(min(header, len(head)))):
        if not "".join(head[at]).strip():
            break
        if at in kinds and counts[kinds[at]] > 1:
            start = at
    if label is None and header - 3 < start < header and not re.search(r"\d", head[start][0]):
        return header + 1  # such as "Year, 2024"
    return start


def quoted(row: Row) -> str:
    return listed([" ".join(" ".join(row).split())])


def _titles(rows: Sequence[Row]) -> list[str]:
    titles = [row for row in rows if "".join(row).strip() and not row[0].startswith("sep=")]
    if len(titles) > 1:
        return [f"{len(titles):,} rows above the table were skipped, from {quoted(titles[0])} on."]
    return [f"A row above the table was skipped: {quoted(row)}." for row in titles]


def find_layout(
    head: Sequence[Row],
    rows: Callable[[], Iterable[Row]],
    columns: Wanted,
    *,
    row_names: bool = False,
    advice: str = "",
) -> Layout:
    """The layout of a file that starts with `head`. `rows` goes through all of it if need be.

    `row_names` says that the header leaves out the first column.
    """
    wanted = columns.names
    fit, at = find_header(head, wanted)
    if not any("".join(row).strip() for row in head):
        raise InputError(EMPTY)
    header = head[at]
    headless = fit.named < len(wanted[:2]) and _is_headless(head)
    if (headless or not fit.named) and (late := _late_header(rows(), wanted)):
        at, header = late
    elif headless and (not fit.named or any(map(looks_like_number, header))):
        raise InputError(f"{NO_HEADER}, including {listed(wanted)}.")
    names = [""] * row_names + _names(header, set(map(canonical, wanted)))
    if fit.words == 1 and all(canonical(name) in canonical("".join(names)) for name in wanted):
        advice = "Each row is all in one cell. Split it, as with a spreadsheet's Text to Columns."
    places = [place_of(name, names, advice) for name in columns.among(names)]
    label, score = places[:2] if columns.labelled else (None, places[0])
    if at >= len(head) and not _is_headless(head[-4:]):
        raise InputError(f"The header is in row {at + 1:,}. Delete the rows above it.")
    start = _first_case(head, at, label, score)
    outcomes = {place_of(name, names) for name in columns.optional[:1] if is_among(name, names)}
    grouping = sorted(set(places[1:]) - outcomes - {score})
    return Layout(
        names,
        [""] * row_names + [*header],
        label,
        score,
        places,
        grouping,
        start,
        _titles(head[: min(start, at)]),
    )
