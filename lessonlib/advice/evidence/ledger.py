"""What a set of decisions catches and costs, with 95% intervals."""

from functools import cached_property

import numpy as np

from lessonlib.advice.cases.rows import Cases
from lessonlib.advice.rule.lineup import Tally, as_counts
from lessonlib.advice.rule.rules import saving
from lessonlib.inputs import Flags, Floats
from lessonlib.models.normal import normal_reach
from lessonlib.scoring.intervals import Interval, wilson_interval

Z = normal_reach(0.95)
"""How many standard errors a 95% interval reaches."""


def share_interval(part: Tally, rest: Tally) -> Interval:
    """Wilson's interval for a part's share of the whole."""
    hits, others, ratio = as_counts(part, rest)
    ends = wilson_interval(hits, hits + others)
    return Interval(*(p * ratio / (p * ratio + 1 - p) for p in ends))


def _squares(values: Floats, weights: Floats) -> Floats:
    """Their weighted sum, with no array as long as the cases."""
    return np.asarray(np.einsum("i,i,i", values, values, weights))


class Mistakes:
    """The cases of one outcome, and what it costs to get each of them wrong."""

    def __init__(self, cases: Cases, rows: Flags, chances: Floats, cost: Floats | float) -> None:
        """`chances` are every case's chance of that outcome."""
        self.rows, self.cost = np.flatnonzero(rows), cost
        self.weight, self.variance = cases.weight[rows], cases.variance[rows]
        self.might, self.might_weigh = cases.unseen(rows, chances)

    def total(self, chances: Floats) -> float:
        """The weight of those that are picked with these chances, one for every row."""
        return float(chances[self.rows] @ self.weight)

    def tally(self, chances: Floats) -> Tally:
        """That weight, with what an interval needs."""
        own, might = chances[self.rows], max(float(chances @ self.might), 1e-150)
        least = _squares(chances, self.might_weigh) / might
        return Tally(own @ self.weight, _squares(own, self.variance), least)

    def amounts(self, chances: Floats, picked: Tally) -> tuple[float, float]:
        """The mean cost of getting those wrong, and its root mean square."""
        if isinstance(self.cost, float):
            return self.cost, self.cost
        # The few misses seen may not include a dear one, so look too at those that might have been.
        might = chances * self.might
        square = might @ self.cost**2 / might.sum()
        if not picked.total:
            return 0, square**0.5
        own, cost = chances[self.rows], self.cost[self.rows]
        seen = (own * cost) ** 2 @ self.variance / picked.variance
        return float((own * cost) @ self.weight / picked.total), float(max(seen, square)) ** 0.5


class Ledger:
    """Prices decisions, each given as every case's chance of being flagged."""

    def __init__(self, cases: Cases, risks: Floats) -> None:
        self.cases, self.risks = cases, risks
        miss = cases.miss if cases.own_costs else cases.usual_miss
        self.positives = Mistakes(cases, cases.labels, risks, miss)
        self.negatives = Mistakes(cases, ~cases.labels, 1 - risks, cases.false_alarm)

    @cached_property
    def savings(self) -> Floats:
        """What flagging each case should save."""
        return np.asarray(saving(self.risks, self.cases.false_alarm, self.cases.miss))

    @cached_property
    def base_rate(self) -> float:
        return float(self.positives.weight.sum() / self.cases.total)

    def _total(self, parts: list[tuple[Floats, Mistakes, int]]) -> Interval:
        """The cost per 1,000 of some kinds of mistake, each with its rows and its sign.

        Each kind gets a Wilson interval, which stays honest when costly mistakes are few or
        unseen, and the distances to their limits are added in squares (the method of variance
        estimates recovery).
        """
        cases, sizes, reaches, trials = self.cases, [], np.zeros(2), []
        for chances, kind, sign in parts:
            if not chances.any():
                continue
            picked, everyone = kind.tally(chances), kind.weight.sum()
            piece = float(picked.piece)
            among = everyone if cases.known_rate else cases.total
            share, low, high = wilson_interval(min(picked.total, among) / piece, among / piece)
            mean, typical = (
                1000 * among / cases.total * amount for amount in kind.amounts(chances, picked)
            )
            sizes.append(sign * mean * share)
            reaches += np.square([typical * (share - low), typical * (high - share)])[::sign]
            trials.append(among / piece)
        total = float(sum(sizes))
        if sizes and not cases.known_rate:
            # A row that is in one part cannot be in another, so the parts vary against each other.
            reaches += Z**2 * (np.square(sizes).sum() - total**2) / max(trials)
        down, up = np.sqrt(np.maximum(reaches, 0)).tolist()
        return Interval(total, total - down, total + up)

    def cost(self, flags: Floats) -> Interval:
        return self._total([(flags, self.negatives, 1), (1 - flags, self.positives, 1)])

    def saving(self, ours: Floats, theirs: Floats | Flags) -> Interval:
        """How much less one set of decisions costs than another, on the same rows."""
        both = np.minimum(ours, theirs)
        more, fewer = ours - both, np.subtract(theirs, both, out=both)
        gains = [(more, self.positives, 1), (fewer, self.negatives, 1)]
        return self._total([*gains, (more, self.negatives, -1), (fewer, self.positives, -1)])

    def expected(self, flags: Floats, savings: Floats) -> float:
        """What flagging these cases should save per 1,000, without the luck of these outcomes."""
        return float(1000 * (flags * savings) @ self.cases.weight / self.cases.total)
