"""Tell cases from other rows with no help from outcomes.

A row that has a score is a case, unless it is named as a summary and proves to be one. A row that
has none is a case too, and so an error, unless it is unlike the cases.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise, takewhile
from typing import Any

import numpy as np

from lessonlib.advice.cells.notation import looks_like_number
from lessonlib.advice.cells.numbers import numbers
from lessonlib.advice.cells.pieces import kept
from lessonlib.advice.cells.spelling import NO_VALUE
from lessonlib.advice.cells.table import nameless
from lessonlib.advice.files.layout import Layout, Row, quoted
from lessonlib.advice.files.strays import FOOTER, HEADING, SUM, TOTAL, Columns, Strays
from lessonlib.inputs import Flags, Floats, InputError

SUMMARY = re.compile(rf"(?:(?:.* |sub-)?(?:{SUM})|average|mean|median|count) ?:?", re.IGNORECASE)
PROSE = re.compile(r"^[(*©]|[^\W\d] ?:(?: |$)|\b\d+ (?:rows?|records?)\b", re.IGNORECASE)
UNIT = re.compile(r"[(\[].*[)\]]|(?:in )?%|0 ?(?:-|–|to) ?10*")
MEASURES: dict[str, list[Callable[[Floats], Any]]] = {
    "average": [np.mean],
    "mean": [np.mean],
    "median": [np.median],
    "count": [len],
}


def _first(row: Row) -> tuple[int, str]:
    return next((place, cell.strip()) for place, cell in enumerate(row) if cell.strip())


def _sums_up(word: str, value: float, scores: Floats) -> bool:
    """Whether a value is what this word says of these scores, to the places that it shows."""
    if len(scores) < 2:
        return False
    places = len(np.format_float_positional(value, 10).partition(".")[2])
    slack = min(0.51 * 10.0**-places, 0.02 * abs(value)) + 1e-4 * abs(value)
    found = MEASURES.get(word, [np.sum, np.mean])  # a pivot table calls either a total
    return any(abs(measure(scores) - value) <= slack for measure in found)


class ByScore(Strays):
    """For a file in which any outcome may be missing."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self.cases: list[Row] = []  # a few of them
        self.named: dict[int, Row] = {}  # rows with a score, and a word such as "total"
        self.scoreless: dict[int, Row] = {}
        self.last = -1  # of the cases

    def _consider(self, at: int, row: Row, filled: list[str]) -> bool:
        if looks_like_number(row[self.layout.score]):
            if not TOTAL.search(filled[0]):
                self.cases += [row] * (len(self.cases) < 100)
                return False
            self.named[at] = row
        elif filled[0].startswith("# "):
            self.skipped["a comment"].append(at)
        else:
            self.scoreless[at] = row
        return True

    def _is_numeric(self, place: int) -> bool:
        cells = [row[place] for row in self.cases if row[place].strip()]
        return bool(cells) and all(map(looks_like_number, cells))

    def _replaces_number(self, row: Row) -> bool:
        """Whether a row starts with a word such as "Max" where cases have a number."""
        place, name = _first(row)
        is_word = SUMMARY.fullmatch(name) or TOTAL.fullmatch(name.rstrip(" :"))
        return bool(is_word) and self._is_numeric(place)

    def _is_heading(self, row: Row) -> bool:
        if any(map(looks_like_number, row)):
            return False
        words = sum(
            cell.strip().lower() not in NO_VALUE and self._is_numeric(place)
            for place, cell in enumerate(row)
        )
        return words > bool(row[0].strip()) or bool(UNIT.fullmatch(row[self.layout.score].strip()))

    def _is_remark(self, row: Row) -> bool:
        place, text = _first(row)
        usual = [case[place].strip() for case in self.cases]
        if PROSE.search(text):
            like_a_case = any(
                looks_like_number(c) and self._is_numeric(i) for i, c in enumerate(row)
            )
            return not (like_a_case or any(map(PROSE.search, usual)))
        if sum(bool(cell.strip()) for cell in row) > 1 or text.lower() in NO_VALUE:
            return False
        if place != self.layout.score and self._is_numeric(place) and not re.search(r"\d", text):
            return True
        longest = max((len(cell.split()) for cell in usual), default=1)
        return len(text.split()) > 2 * max(longest, 1)

    def _footer(self, left: list[int]) -> list[int]:
        """Formulas that were filled down give the same row of zeros again and again."""
        rows = self.scoreless
        last = list(takewhile(rows.__contains__, reversed(left)))
        zeros = {at for at in last if not re.search(r"[^\W0]", "".join(rows[at]))}
        zeros = zeros if len(zeros) > 1 else set()
        return sorted(takewhile(lambda at: at in zeros or self._is_remark(rows[at]), last))

    def _proven(self, columns: Columns, keep: Flags) -> list[int]:
        """The named rows whose score sums up all the cases, or those since the last such row."""
        named = {at: _first(row)[1].lower() for at, row in self.named.items() if keep[at]}
        if not named:
            return []
        scores, cases = np.zeros(len(keep)), keep.copy()
        cases[list(self.scoreless)] = False
        try:
            scores[cases] = numbers(nameless(kept(columns[self.layout.score], cases)))
        except InputError:
            return []
        summaries = sorted(at for at, name in named.items() if SUMMARY.fullmatch(name))
        extremes = [at for at, name in named.items() if re.fullmatch("(min|max):?", name)]
        extremes = [at for at in extremes if {at - 1, at + 1} & {*summaries, *extremes}]
        cases[summaries + extremes] = False
        if not cases.any():
            return []
        every, (top, bottom) = scores[cases], np.flatnonzero(cases)[[0, -1]]
        found = [at for at in extremes if at > bottom and scores[at] in every]
        proven = []
        for since, at in pairwise([0, *summaries]):
            word, group = named[at].rstrip(" :"), scores[since:at][cases[since:at]]
            alone = len(group) == 1 and group[0] == scores[at] and " " in word
            whole = not top < at < bottom and _sums_up(word, scores[at], every)
            if alone or whole or _sums_up(word, scores[at], group):
                proven.append(at)
        # A customer called Total, on many rows, matches now and then by chance.
        rows, hits = (Counter(map(named.get, places)) for places in (summaries, proven))
        return found + [at for at in proven if 2 * hits[named[at]] > rows[named[at]]]

    def _judge(self, columns: Columns, keep: Flags) -> dict[str, list[int]]:
        rows, left = self.scoreless, keep.copy()
        totals = [at for at, row in (self.named | rows).items() if self._replaces_number(row)]
        totals += [at for at, row in rows.items() if SUMMARY.fullmatch(_first(row)[1])]
        left[totals] = False
        totals += self._proven(columns, left)
        left[totals] = False
        places = np.flatnonzero(left)
        heading = takewhile(lambda at: at in rows and self._is_heading(rows[at]), places[:2])
        found = {
            "totals": sorted(set(totals)),
            HEADING: list(heading),
            FOOTER: self._footer(places[len(places) - min(len(rows), len(places)) :].tolist()),
        }
        self.last = max(set(places[-len(rows) - 1 :].tolist()) - set(found[FOOTER]), default=-1)
        if len(self.layout.names) == 1 and len(places):  # where it may be a case with no score
            self.skipped["empty"] = [at for at in self.skipped[""] if at < places[-1]]
        return found

    def notes(self) -> Iterator[str]:
        yield from super().notes()
        row = self.named.get(self.last)
        if row and SUMMARY.fullmatch(_first(row)[1]) and self.last not in self.skipped["totals"]:
            yield (
                f"Row {self.last + self.layout.start + 1:,} was counted as a case, as its score "
                f"does not sum up the others: {quoted(row)}. If it is not one, delete it."
            )
