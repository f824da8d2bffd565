"""What a rule must do on new cases, whatever it costs."""

from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np

from lessonlib.advice.rule.lineup import Matrix, Tally, as_counts
from lessonlib.inputs import Floats

PROMISE = 0.9
"""The share of files, at least, in which the limits all hold on new cases."""
RISK = 0.08  # A little under what the promise allows, as some of the bounds are approximate.


def least_odds(hits: Floats, others: Floats, z: float) -> Floats:
    """A one-sided Clopper–Pearson bound on the odds of a hit, `z` standard errors down.

    It uses Paulson's approximation to the F distribution, which needs no SciPy.

    >>> odds = least_odds(np.array(18.0), np.array(2.0), 1.645)
    >>> round(float(odds / (1 + odds)), 2)
    0.72
    """
    c, d = 1 / (9 * np.maximum(hits, 0.5)), 1 / (9 * (others + 1))
    reach = np.sqrt(np.maximum((1 - c) ** 2 * d + (1 - d) ** 2 * c - z**2 * c * d, 0))
    root = ((1 - c) * (1 - d) - z * reach) / ((1 - d) ** 2 - z**2 * d)
    return np.asarray(np.maximum(root, 0) ** 3 * hits / (others + 1))


def least_share(part: Tally, rest: Tally, z: float | None) -> Floats:
    """The least that a part's share of the whole may be. With no `z`, it is the share as seen."""
    if z is None:
        return part.total / np.maximum(part.total + rest.total, 1e-300)
    hits, others, ratio = as_counts(part, rest)
    odds = least_odds(hits, others, z) * ratio
    return np.asarray(odds / (1 + odds))


@dataclass(frozen=True)
class Limits:
    """The largest share that may be flagged, and floors under recall and precision."""

    capacity: float = 1
    recall: float = 0
    precision: float = 0
    z: float | None = None
    """The margin, in standard errors."""
    counted: bool = False
    """Whether the capacity is a count, which is kept in each batch and so needs no margin."""

    @property
    def count(self) -> int:
        return (self.capacity < 1) + (self.recall > 0) + (self.precision > 0)

    def with_margin(self) -> "Limits":
        """With the margin that keeps the promise. Several limits share the risk."""
        risky = self.count - (self.counted and self.capacity < 1)
        return replace(self, z=NormalDist().inv_cdf(1 - RISK / max(risky, 1)))

    def room(self, cells: Matrix) -> dict[str, Floats]:
        """How far inside each limit every step of a line-up is. A negative amount breaks it."""
        room, (caught, missed, wasted, spared) = {}, cells
        if self.capacity < 1:
            z = None if self.counted else self.z
            left = least_share(missed.plus(spared), caught.plus(wasted), z)
            room["capacity"] = self.capacity - 1 + left
            room["capacity"][0] = self.capacity
        if self.recall:
            room["recall"] = least_share(caught, missed, self.z) - self.recall
            room["recall"][-1] = 1 - self.recall
        if self.precision:
            room["precision"] = least_share(caught, wasted, self.z) - self.precision
            room["precision"][0] = room["precision"][1]  # as for a lot among the first cases
        return {name: amount.round(12) for name, amount in room.items()}

    def allow(self, caught: float, flagged: float, positives: float) -> bool:
        """Whether some decisions keep the limits as they stand. The three are shares of all cases.

        >>> Limits(precision=0.5).allow(0, 0, 0.2), Limits(recall=0.5).allow(0, 0, 0.2)
        (True, False)
        """
        gaps = self.capacity - flagged, caught - self.recall * positives
        return min(*gaps, caught - self.precision * flagged) > -1e-12
