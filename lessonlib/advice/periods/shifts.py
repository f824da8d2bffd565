"""Whether a share differs between periods by more than luck, and by enough to matter."""

from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

from lessonlib.advice.cases.rows import Cases, totals
from lessonlib.advice.risk.bins import mid_ranks, rank_edges
from lessonlib.inputs import Counts, Flags, Floats
from lessonlib.models.odds import logit, sigmoid

FALSE_ALARMS = 0.008  # for each of the five measures of drift
MATERIAL = 0.2  # in log-odds, as from 10% to 12% or from 50% to 55%
SPREAD = 3  # of the prior on a shift, which keeps that of a period with one outcome finite
EDGES = rank_edges(24)


def reach(chance: float) -> float:
    """How many standard errors luck passes, on one given side, with this chance."""
    return -NormalDist().inv_cdf(chance)


@dataclass(frozen=True, eq=False)
class Tallies:
    """Independent cases, and the hits among them, for each period (a row) and band of scores."""

    cases: Floats
    hits: Floats

    def __getitem__(self, periods: slice) -> "Tallies":
        return Tallies(self.cases[periods], self.hits[periods])

    @cached_property
    def usual(self) -> Floats:
        """Each band's log-odds, over all the periods."""
        rate = (self.hits.sum() + 0.5) / (self.cases.sum() + 1)
        return np.asarray(logit((self.hits.sum(axis=0) + rate) / (self.cases.sum(axis=0) + 1)))

    @cached_property
    def top(self) -> "Tallies":
        """The highest bands, which hold about half of the hits."""
        hits = self.hits.sum(axis=0)
        first = int(np.searchsorted(np.cumsum(hits) - hits / 2, hits.sum() / 2))
        return Tallies(self.cases[:, first:], self.hits[:, first:])

    def _fit(self, sets: Flags) -> tuple[Floats, Floats, Floats]:
        """For each set of periods: how far its log-odds lie from the usual, the precision of that,
        and twice the log-likelihood."""
        cases, hits, shift = sets @ self.cases, sets @ self.hits, np.zeros(len(sets))
        for _ in range(15):
            risks = sigmoid(self.usual + shift[:, None])
            precision = np.sum(cases * risks * (1 - risks), axis=1) + SPREAD**-2
            slope = np.sum(hits - cases * risks, axis=1) - shift / SPREAD**2
            shift += np.clip(slope / precision, -1, 1)
        odds = self.usual + shift[:, None]
        return shift, precision, 2 * np.sum(hits * odds - cases * np.logaddexp(0, odds), axis=1)

    @cached_property
    def shifts(self) -> tuple[Floats, Floats]:
        """How far each period's log-odds lie from the usual, and the precision of that."""
        return self._fit(np.eye(len(self.cases), dtype=bool))[:2]

    def _differing(self, sets: Flags) -> tuple[Floats, Floats]:
        """How far each set lies from the other periods, and the likelihood-ratio test of that."""
        shift, _, fit = self._fit(np.vstack([sets, ~sets, np.ones_like(sets[:1])]))
        n = len(sets)
        return np.abs(shift[:n] - shift[n:-1]), np.sqrt(
            np.maximum(fit[:n] + fit[n:-1] - fit[-1], 0)
        )

    @property
    def _splits(self) -> Flags:
        """All the periods before each but the first."""
        return np.tri(len(self.cases), dtype=bool)[:-1]

    def drifts(self, false_alarms: float = FALSE_ALARMS) -> bool:
        """Whether the periods before some date differ from the rest, or any one period does."""
        if len(self.cases) < 2:
            return False
        sets = np.vstack([self._splits, np.eye(len(self.cases), dtype=bool)[1:-1]])
        gaps, errors = self._differing(sets)
        return bool(np.any((gaps >= MATERIAL) & (errors > reach(false_alarms / 2 / len(sets)))))

    def turn(self) -> tuple[float, int]:
        """The plainest change, in standard errors, and the first period after it."""
        errors = self._differing(self._splits)[1]
        return float(errors.max()), int(errors.argmax()) + 1

    def plainest(self) -> tuple[int, int]:
        """The two periods that most plainly differ, the earlier first."""
        shift, precision = self.shifts
        errors = np.subtract.outer(shift, shift) ** 2 / np.add.outer(1 / precision, 1 / precision)
        earlier, later = divmod(int(np.triu(errors).argmax()), len(shift))
        return earlier, later

    def at_like_scores(self) -> Floats:
        """Each period's share of hits, if its scores had been like those of all the periods."""
        shift, sizes = self.shifts[0], self.cases.sum(axis=0)
        return np.asarray(sigmoid(self.usual + shift[:, None]) @ sizes / sizes.sum())

    def expected(self) -> Floats:
        """Each period's share of hits, if each band's had been as usual."""
        return np.asarray(self.cases @ sigmoid(self.usual) / self.cases.sum(axis=1))

    def pooled(self) -> "Tallies":
        """Whatever the scores."""
        return Tallies(*(each.sum(axis=1, keepdims=True) for each in (self.cases, self.hits)))


def ranks_of(cases: Cases) -> Floats:
    """The share of the cases that score lower than each, with half of those that tie."""
    sizes = np.add.reduceat(cases.worth, cases.levels)
    return np.repeat(mid_ranks(sizes), np.diff(cases.levels, append=len(cases.scores)))


def tally_outcomes(cases: Cases, period: Counts) -> Tallies:
    """A period of heavy rows is worth less than its weight."""
    bands, band = np.unique(np.searchsorted(EDGES, ranks_of(cases)), return_inverse=True)
    grain = totals(period, cases.worth * cases.grain) / totals(period, cases.worth)
    worth, cell = cases.worth / grain[period], period * len(bands) + band
    both = (totals(cell, each, len(grain) * len(bands)) for each in (worth, worth * cases.labels))
    return Tallies(*(each.reshape(len(grain), -1) for each in both))


def tally_shares(cases: Cases, period: Counts, shares: Floats) -> Tallies:
    """For something from 0 to 1 that each case has, as the counts that would vary as much."""
    mean, weight = shares @ cases.weight / cases.total, totals(period, cases.weight)
    spread = np.average((shares - mean) ** 2, weights=cases.variance)
    sizes = weight**2 / totals(period, cases.variance)
    sizes *= mean * (1 - mean) / spread if np.ptp(shares) else 0
    hits = sizes * totals(period, shares * cases.weight) / weight
    return Tallies(sizes[:, None], hits[:, None])
