"""Tell the rows that are not cases. When in doubt they stay, and so get reported."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

import numpy as np

from lessonlib.advice.cells.notation import looks_like_number
from lessonlib.advice.cells.numbers import numbers
from lessonlib.advice.cells.pieces import Piece, kept, size, texts
from lessonlib.advice.cells.spelling import NO_VALUE, canonical
from lessonlib.advice.cells.table import nameless
from lessonlib.advice.files.layout import Layout, Row, quoted
from lessonlib.inputs import Flags, InputError

EDGE = 10  # rows at each end of the table, which are always examined
UNKNOWN = NO_VALUE - {"", "-"}
SUM = r"(?:sub)?totals?|sum|gesamt\w*|summe|somme|totaa?le?|итого|合[计計]"
TOTAL = re.compile(rf"\b(?:{SUM}|average|mean|median|min|max|count)\b|合[计計]", re.IGNORECASE)
HEADING, FOOTER = "a second heading", "text or formulas below the table"

Columns = dict[int, list[Piece]]


def _is_sum(pieces: Sequence[Piece]) -> bool:
    """Whether the last of these numbers is the sum of the rest, and far too large to be a case."""
    if (count := sum(map(size, pieces))) < EDGE:
        return False
    try:
        last = abs(numbers(nameless(kept(pieces, np.arange(count) >= count - EDGE))))
        if last[-1] <= last[:-1].sum():  # which spares reading the rest
            return False
        every = numbers(nameless(pieces))
    except InputError:
        return False
    total, rest = every[-1], every[:-1]
    return bool(abs(total) > 2 * abs(rest).max() > 0 and np.isclose(total, rest.sum(), rtol=1e-3))


class Strays(ABC):
    """Is shown the rows that look odd, and then settles which to keep."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        places = [layout.score] if layout.label is None else layout.places
        self.header = {place: canonical(layout.names[place]) for place in places}
        self.skipped: dict[str, list[int]] = defaultdict(list)
        self.shown: dict[int, str] = {}

    @abstractmethod
    def _consider(self, at: int, row: Row, filled: list[str]) -> bool:
        """Whether this row may not be a case."""

    @abstractmethod
    def _judge(self, columns: Columns, keep: Flags) -> dict[str, list[int]]:
        """The rows of each kind that are not cases."""

    def examine(self, at: int, row: Row) -> None:
        filled = [cell.strip() for cell in row if cell.strip()]
        if not filled or all(re.fullmatch(r":?[-=+_`]{3,}:?", cell) for cell in filled):
            self.skipped[""].append(at)
        elif all(canonical(row[place]) == name for place, name in self.header.items()):
            self.skipped["the header"].append(at)
        elif self._consider(at, row, filled) and len(self.shown) < 1000:
            self.shown[at] = quoted(row)

    def settle(self, columns: Columns, count: int) -> Flags:
        """Which rows to keep."""
        keep = np.ones(count, dtype=bool)
        for rows in self.skipped.values():
            keep[rows] = False
        for kind, found in self._judge(columns, keep).items():
            self.skipped[kind] = [int(at) for at in found if keep[at]]
            keep[found] = False
        if _is_sum(kept(columns[self.layout.score], keep)):
            at = int(np.flatnonzero(keep)[-1])
            keep[at], self.skipped["totals"] = False, sorted([at, *self.skipped["totals"]])
        return keep

    def kinds(self) -> list[str]:
        names = {
            "the header": "repeats of the header",
            "a comment": "comments",
            "": "",
            "empty": "empty rows",
        }
        found = (names.get(kind, kind) for kind, rows in self.skipped.items() if rows)
        return list(filter(None, found))

    def notes(self) -> Iterator[str]:
        for kind, rows in self.skipped.items():
            if kind and rows:
                first = f"{rows[0] + self.layout.start + 1:,}"
                shown = f": {self.shown[rows[0]]}" if rows[0] in self.shown else ""
                which = f"{len(rows):,} rows, from row {first} on, were"
                which = which if len(rows) > 1 else f"Row {first} was"
                yield f"{which} not counted, being {kind}{shown}."


class ByOutcome(Strays):
    """For a file in which every case has an outcome."""

    def __init__(self, layout: Layout, label: int) -> None:
        super().__init__(layout)
        self.label = label
        self.doubtful: dict[int, str] = {}  # with its label
        self.totals: set[int] = set()
        self.numeric: set[int] = set()
        self.first_case: Row = []

    def _consider(self, at: int, row: Row, filled: list[str]) -> bool:
        label, score = row[self.label].strip(), row[self.layout.score].strip()
        total = TOTAL.search(filled[0])
        if not total and looks_like_number(score):
            self.first_case = self.first_case or row
            return False
        if {label.lower(), score.lower()} & UNKNOWN and not total:
            return False
        self.doubtful[at] = "" if total and self._replaces_number(row) else label
        if total and (looks_like_number(filled[-1]) or looks_like_number(score)):
            self.totals.add(at)
        elif filled[0].startswith("# "):
            self.skipped["a comment"].append(at)
            del self.doubtful[at]
        elif any(map(looks_like_number, filled)):
            self.numeric.add(at)
        return True

    def _replaces_number(self, row: Row) -> bool:
        """Whether a row starts with a word where cases have a number, as in a column of ids."""
        place = next(i for i, cell in enumerate(row) if cell.strip())
        numbered = self.first_case and looks_like_number(self.first_case[place])
        return bool(numbered) and place not in self.layout.places

    def _judge(self, columns: Columns, keep: Flags) -> dict[str, list[int]]:
        if not self.doubtful:
            return {}
        sure = keep.copy()
        sure[list(self.doubtful)] = False
        spellings = {text for piece in kept(columns[self.label], sure) for text in texts(piece)}
        known = set(map(canonical, spellings)) - {""} if len(spellings) < 1000 else set()
        if len(known) < 2:
            return {}
        stray = {at for at, label in self.doubtful.items() if canonical(label) not in known}
        left = np.flatnonzero(keep)
        return {
            "totals": sorted(stray & self.totals),
            HEADING: list(takewhile((stray - self.numeric).__contains__, left[:2])),
            FOOTER: sorted(takewhile(stray.__contains__, left[::-1])),
        }
