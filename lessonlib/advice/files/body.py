"""Gather the wanted columns from batches of rows, leaving out the rows that are not cases."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, islice
from typing import Any, NamedTuple

import numpy as np

from lessonlib.advice.cells.notation import looks_like_number
from lessonlib.advice.cells.pieces import Piece, joined, kept, size, texts
from lessonlib.advice.cells.table import SAMPLED_COLUMNS, SAMPLED_ROWS, Cells, Sample, Table
from lessonlib.advice.files.layout import Layout
from lessonlib.advice.files.strays import EDGE, ByOutcome
from lessonlib.advice.files.unlabelled import ByScore
from lessonlib.inputs import Flags, InputError

BLANK, WORDY = re.compile(r"\n(?= *\n)"), re.compile(r"\n(?![^\w\n]*\d|\Z)")
SUBTOTAL = re.compile(r"\n(?=.*(?:[Tt]otal|TOTAL|Summe|Ergebnis))")


class Batch(NamedTuple):
    """Some rows in succession, each as wide as the header."""

    size: int
    column: Callable[[int], list[Piece]]
    cells: Callable[[int, Sequence[int]], list[str]]
    """The text at some places in a row."""
    faults: Sequence[tuple[int, str]] = ()
    """Rows that cannot be read as cases, and why."""


def _found(pieces: Sequence[Piece], pattern: re.Pattern[str]) -> Iterator[int]:
    """The cells of text whose start, with the newline before it, has this pattern."""
    first = 0
    for piece in pieces:
        if isinstance(piece, str):
            row, seen = first, 0
            for match in pattern.finditer("\n" + piece):
                row, seen = row + piece.count("\n", seen, match.start()), match.start()
                yield row
        first += size(piece)


class _Sampler:
    """Keeps a random sample of rows as they go by: those with the lowest random keys."""

    def __init__(self, layout: Layout) -> None:
        self.places = sorted({*range(len(layout.names))[:SAMPLED_COLUMNS], *layout.places})
        self.random = np.random.default_rng(0)
        self.rows: list[tuple[float, int, list[str]]] = []
        self.bar = float(not set(self.places) <= set(layout.places))  # 0 if no column is unused

    def add(self, batch: Batch, first: int) -> None:
        if not self.bar:
            return
        keys = self.random.random(batch.size)
        if batch.size > SAMPLED_ROWS:
            self.bar = min(self.bar, np.partition(keys, SAMPLED_ROWS)[SAMPLED_ROWS])
        for i in np.flatnonzero(keys < self.bar).tolist():
            self.rows.append((float(keys[i]), first + i, batch.cells(i, self.places)))
        if len(self.rows) > 1.2 * SAMPLED_ROWS:
            self.rows.sort()
            self.bar = self.rows[SAMPLED_ROWS][0]
            del self.rows[SAMPLED_ROWS:]

    def sample(self, keep: Flags) -> Sample:
        lowest = sorted(self.rows)[:SAMPLED_ROWS]
        rows = [row for _, at, row in sorted(lowest, key=lambda row: row[1]) if keep[at]]
        columns = zip(*rows, strict=True) if rows else [()] * len(self.places)
        return dict(zip(self.places, map(list, columns), strict=True))


class Body(NamedTuple):
    columns: dict[int, list[Piece]]
    rows: Any
    sample: Sample
    notes: list[str]
    left_out: list[str]

    def table(self, layout: Layout, *, if_blank: str = "", if_garbled: str = "") -> Table:
        cells = {
            place: Cells(layout.names[place], pieces, self.rows, if_blank, if_garbled)
            for place, pieces in self.columns.items()
        }
        notes = [*layout.titles, *self.notes]
        return Table(layout.names, self.rows, cells.__getitem__, lambda _: self.sample, notes)


def _unless_blank(above: str, cell: str) -> str:
    return cell or above


def _filled_down(pieces: Sequence[Piece]) -> list[Piece] | None:
    """Groups that are each named once, at the top of their rows, as in a pivot table."""
    if not pieces or not all(isinstance(piece, str) for piece in pieces):
        return None
    if not re.match(r".*\w.*\n\n", str(pieces[0])):
        return None
    cells = [cell.strip() for piece in pieces for cell in texts(piece)]
    names = list(filter(None, cells))
    if not 1 < len(set(names)) == len(names) < len(cells) / 2 or any(map(looks_like_number, names)):
        return None
    filled: Iterable[str] = accumulate(cells, _unless_blank)
    return [joined(list(filled))]


def gather(batches: Iterable[Batch], layout: Layout) -> Body:
    columns: dict[int, list[Piece]] = {place: [] for place in layout.places}
    label, score, everywhere = layout.label, layout.score, range(len(layout.names))
    strays = ByScore(layout) if label is None else ByOutcome(layout, label)
    sampler, count = _Sampler(layout), 0
    faults: list[tuple[int, str]] = []
    edges: list[tuple[int, Batch, int]] = []
    for batch in batches:
        pieces = {place: batch.column(place) for place in columns}
        odd = {*_found(pieces[score], WORDY), *range(batch.size)[: max(EDGE - count, 0)]}
        if label is not None:
            odd.update(_found(pieces[label], BLANK))
        else:  # subtotals are named in one of the first columns
            for place in set(everywhere[:2]) - {score}:
                odd.update(_found(pieces.get(place) or batch.column(place), SUBTOTAL))
        for i in sorted(odd):
            strays.examine(count + i, batch.cells(i, everywhere))
        last = [*islice((i for i in reversed(range(batch.size)) if i not in odd), EDGE)]
        edges = [*edges, *((count + i, batch, i) for i in reversed(last))][-EDGE:]
        for place, found in pieces.items():
            columns[place] += found
        faults += [(count + i, fault) for i, fault in batch.faults if len(faults) < 100_000]
        sampler.add(batch, count)
        count += batch.size
    for at, batch, i in edges:
        strays.examine(at, batch.cells(i, everywhere))
    keep = strays.settle(columns, count)
    for at, fault in faults:
        if keep[at]:
            raise InputError(f"Row {layout.start + 1 + at} {fault}")
    rows: Any = range(layout.start + 1, layout.start + 1 + count)
    if not keep.all():
        rows = np.flatnonzero(keep) + layout.start + 1
        columns = {place: kept(pieces, keep) for place, pieces in columns.items()}
    notes = list(strays.notes())
    for place in layout.grouping:
        if filled := _filled_down(columns[place]):
            columns[place] = filled
            notes.append(
                f"Column {layout.names[place]!r} gives each name once, so it was filled down."
            )
    left_out = ["the rows above the table"] * bool(layout.titles) + strays.kinds()
    return Body(columns, rows, sampler.sample(keep), notes, left_out)
