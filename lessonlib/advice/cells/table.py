"""A table from a file or a data frame, and errors that point to a cell of it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from lessonlib.advice.cells.pieces import Piece, kept, size, text_of, texts
from lessonlib.advice.cells.spelling import canonical, listed
from lessonlib.inputs import Flags, InputError

# The most of a table that is looked at for hints.
SAMPLED_ROWS, SAMPLED_COLUMNS = 5_000, 60

NO_ROWS = "There is a header but no rows. Give a row for each case."

Sample = dict[int, list[str]]
"""The same rows of several columns, by each column's place."""


def _label(rows: Any, position: int) -> object:
    label = rows[position]
    return label.item() if isinstance(label, np.number) else label


@dataclass(frozen=True, eq=False)
class Cells:
    """One column."""

    name: str
    pieces: Sequence[Piece]
    rows: Any
    """Each row's label: its number in a file, or its index in a data frame."""
    if_blank: str = ""
    """More advice for a cell that has no value."""
    if_garbled: str = ""
    """More advice for words that are not what was expected."""

    def __len__(self) -> int:
        return len(self.rows)

    def runs(self) -> Iterator[tuple[slice, Piece]]:
        """Each piece, and the rows that it holds."""
        start = 0
        for piece in self.pieces:
            yield slice(start, start := start + size(piece)), piece

    def text(self, position: int) -> str:
        at, piece = next(run for run in self.runs() if position < run[0].stop)
        return text_of((texts(piece) if isinstance(piece, str) else piece)[position - at.start])

    def error(self, bad: Flags, problem: str, cure: str) -> InputError:
        first = int(bad.argmax())
        others = f" So do {bad.sum() - 1:,} more rows." if bad.sum() > 2 else ""
        found = problem.format(repr(self.text(first).strip()[:60]))
        place = f"Row {_label(self.rows, first)}, column {self.name!r},"
        return InputError(f"{place} {found}.{others} {cure}".strip())

    def refuse(self, bad: Flags, problem: str, cure: str) -> None:
        if bad.any():
            raise self.error(bad, problem, cure)

    def refuse_blanks(self, blank: Flags) -> None:
        self.refuse(blank, "has no value", f"Fill it in, or delete the row. {self.if_blank}")


def nameless(pieces: Sequence[Piece]) -> Cells:
    """Some cells to try a reading on, whose errors no one will see."""
    return Cells("", pieces, range(sum(map(size, pieces))))


@lru_cache(maxsize=4)
def _places(names: tuple[str, ...]) -> dict[str, list[int]]:
    """By canonical name, since a header may have thousands and is searched many times."""
    places = defaultdict(list)
    for place, name in enumerate(names):
        places[canonical(name)].append(place)
    return dict(places)


def is_among(name: str, names: Sequence[str]) -> bool:
    return canonical(name) in _places(tuple(names))


def place_of(name: str, names: Sequence[str], advice: str = "") -> int:
    """Where the column with this name is, whatever its letter case and spacing."""
    found = _places(tuple(names)).get(canonical(name), [])
    if len(found) > 1:
        found = [i for i in found if names[i] == name] or found
    if not found:
        known = listed([header for header in names if header])
        raise InputError(f"There is no column {name!r}. The columns are {known}. {advice}".strip())
    if len(found) > 1:
        raise InputError(f"{len(found)} columns are called {name!r}. Rename all but one.")
    return found[0]


@dataclass(eq=False)
class Table:
    """Named columns. One from a file holds only those that were asked for, and a sample."""

    names: list[str]
    rows: Any
    load: Callable[[int], Cells] = field(repr=False)
    draw: Callable[[Sequence[int]], Sample] = field(repr=False)
    """A sample of the first columns, and of those at the places given."""
    notes: list[str] = field(default_factory=list)
    """Whatever was skipped or assumed, in plain sentences."""

    def __len__(self) -> int:
        return len(self.rows)

    def has(self, name: str) -> bool:
        """Whether the header has this column."""
        return is_among(name, self.names)

    def column(self, name: str) -> Cells:
        return self.load(place_of(name, self.names))

    def row(self, position: int) -> object:
        """The label that an error would show for this row."""
        return _label(self.rows, position)


@dataclass
class _Frame:
    frame: Any
    names: list[str]
    labels: Any
    keep: Flags

    @cached_property
    def rows(self) -> Any:
        if self.keep.all():
            return self.labels
        return (np.array(self.labels) if isinstance(self.labels, range) else self.labels)[self.keep]

    def load(self, place: int) -> Cells:
        from lessonlib.advice.cells.frames import series_pieces

        pieces = kept(series_pieces(self.frame[:, place]), self.keep)
        return Cells(self.names[place], pieces, self.rows)

    def draw(self, places: Sequence[int]) -> Sample:
        from lessonlib.advice.cells.frames import series_pieces

        rows = np.flatnonzero(self.keep)
        if len(rows) > SAMPLED_ROWS:
            rows = np.sort(np.random.default_rng(0).choice(rows, SAMPLED_ROWS, replace=False))
        return {
            place: [t for piece in series_pieces(self.frame[:, place][rows]) for t in texts(piece)]
            for place in {*range(len(self.names))[:SAMPLED_COLUMNS], *places}
        }


def table_of(frame_or_table: object) -> Table:
    """A table from a pandas, polars or pyarrow frame, without its wholly empty rows."""
    if isinstance(frame_or_table, Table):
        return frame_or_table
    from lessonlib.advice.cells.frames import empty_rows, unwrap  # text needs no narwhals

    frame, names, labels = unwrap(frame_or_table)
    source = _Frame(frame, [name.strip() for name in names], labels, ~empty_rows(frame))
    return Table(source.names, source.rows, source.load, source.draw)
