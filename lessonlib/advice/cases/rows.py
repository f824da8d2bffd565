"""The cases, as arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lessonlib.inputs import Counts, Flags, Floats


def firsts(ordered: Floats) -> Counts:
    """Where each run of equal values starts."""
    return np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1]))


def totals(places: Counts, amounts: Floats, size: int = 0) -> Floats:
    """The total of the amounts at each place."""
    return np.bincount(places, amounts, size).astype(float)


@dataclass(frozen=True, eq=False)
class Cases:
    """A reader's rows, from the safest score to the riskiest."""

    labels: Flags
    scores: Floats
    """As given, times `sign`, so that higher is always riskier."""
    sign: int
    false_alarm: float
    miss: Floats
    own_costs: bool
    """Whether the cost of a miss differs between cases."""
    given: Floats
    """Each row's weight in the file."""
    worth: Floats
    """How many independent cases each row is worth as evidence."""
    grain: Floats
    """How much of that worth one turn of luck decides. It is 1 but for sampling weights."""
    mix: tuple[float, float]
    """What a negative's and a positive's worth are multiplied by to stand for deployment."""
    known_rate: bool
    """Whether the base rate in deployment was given, and so is free of these rows' luck."""

    @cached_property
    def weight(self) -> Floats:
        """How much each row counts in deployment. These add up to the rows' worth."""
        if self.mix == (1, 1):
            return self.worth
        return self.worth * np.where(self.labels, self.mix[1], self.mix[0])

    @cached_property
    def variance(self) -> Floats:
        """What each row adds to the variance of a total of `weight`."""
        return self.weight**2 / self.worth * self.grain

    @cached_property
    def total(self) -> float:
        return float(self.worth.sum())

    @cached_property
    def positives(self) -> float:
        """How many independent positives the rows are worth."""
        return float(self.worth[self.labels].sum())

    @cached_property
    def levels(self) -> Counts:
        """Where each distinct score starts."""
        return firsts(self.scores)

    @cached_property
    def usual_miss(self) -> float:
        """The median cost of a miss."""
        if not self.own_costs:
            return float(self.miss[0])
        return float(self.miss_quantiles(np.array([0.5]))[0])

    def unseen(self, rows: Flags, chances: Floats) -> tuple[Floats, Floats]:
        """For the outcome of these rows, given each case's chance of it: the weight to expect of
        each case, and that times what the case would weigh if it had the outcome.

        The few misses that a sample shows may all be light, where those it stands for are heavy.
        """
        might = self.weight * (chances + 1e-12)
        if not rows.any():
            return might, might * self.grain
        usual = self.variance[rows].sum() / self.weight[rows].sum()
        return might, might * (self.grain * float(usual / np.average(self.grain, weights=might)))

    def miss_quantiles(self, shares: Floats) -> Floats:
        return np.quantile(self.miss, shares, method="inverted_cdf", weights=self.weight)

    def as_score(self, chance: float, scale: int | None) -> float:
        """The score that would mean this chance. One on no known scale is taken as it stands."""
        return (chance - (self.sign < 0)) * (scale or 1)

    def as_given(self, score: float) -> float:
        """A score or a threshold on the reader's own scale."""
        return float(self.sign * score + 0.0)  # which turns −0 into 0
