"""Running totals, as cases are flagged in order of priority."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lessonlib.advice.cases.rows import Cases, firsts
from lessonlib.inputs import Counts, Flags, Floats


class Tally(NamedTuple):
    """Totals of the weights of some cases, and the variances of those totals."""

    total: Floats
    variance: Floats
    least_piece: Floats | float = 0
    """The weight that one case is taken to have, if those seen have less."""

    @property
    def piece(self) -> Floats:
        """The weight of a typical case. Unequal weights make for fewer, larger pieces."""
        seen = self.variance / np.maximum(self.total, 1e-150)
        return np.asarray(np.maximum(np.where(self.total > 0, seen, 0), self.least_piece))

    def plus(self, other: "Tally") -> "Tally":
        return Tally(self.total + other.total, self.variance + other.variance)


def as_counts(part: Tally, rest: Tally) -> tuple[Floats, Floats, Floats]:
    """Two tallies as counts of equal pieces, and how much larger the first one's pieces are."""
    usual = np.maximum(part.plus(rest).piece, 1e-150)
    ours, theirs = (np.where(side.piece > 0, side.piece, usual) for side in (part, rest))
    return part.total / ours, rest.total / theirs, ours / theirs


class Matrix(NamedTuple):
    """The four cells of the confusion matrix at every step."""

    caught: Tally
    missed: Tally
    wasted: Tally
    spared: Tally


@dataclass(frozen=True, eq=False)
class Lineup:
    """Step 0 flags no one. Each later step adds the cases of the next priority, all together."""

    rows: Counts | slice
    """The cases from the highest priority down."""
    starts: Counts
    """Where each step's new cases start among those."""
    bars: Floats
    """The least priority that each step flags."""

    def running(self, of_rows: Floats) -> Floats:
        """The total at each step of something that every case has."""
        return np.append(0, np.cumsum(np.add.reduceat(of_rows[self.rows], self.starts)))

    def remaining(self, of_rows: Floats) -> Floats:
        """The total that each step leaves out."""
        return np.append(np.cumsum(np.add.reduceat(of_rows[self.rows], self.starts)[::-1])[::-1], 0)

    def tallies(self, cases: Cases, rows: Flags, chances: Floats) -> tuple[Tally, Tally]:
        """The cases of one outcome that are flagged, and that are not.

        `chances` are every case's chance of that outcome.
        """
        might, might_weigh = cases.unseen(rows, chances)
        flagged, left = (
            Tally(
                add(cases.weight * rows),
                add(cases.variance * rows),
                add(might_weigh) / np.maximum(add(might), 1e-150),
            )
            for add in (self.running, self.remaining)
        )
        return flagged, left

    def step(self, bar: float) -> int:
        """The step that flags the cases at or above this priority."""
        return len(self.bars) - 1 - int(np.searchsorted(self.bars[:0:-1], bar))


def line_up(priority: Floats) -> Lineup:
    in_order = np.all(priority[1:] >= priority[:-1])
    rows = slice(None, None, -1) if in_order else np.argsort(priority, kind="stable")[::-1]
    starts = firsts(priority[rows])
    return Lineup(rows, starts, np.append(np.inf, priority[rows][starts]))
