"""How the means of several figures for the same cases vary together, from sample to sample."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lessonlib.advice.cases.listing import Listing
from lessonlib.advice.cases.rows import Cases, totals
from lessonlib.inputs import Counts, Floats
from lessonlib.models.normal import normal_reach
from lessonlib.scoring.intervals import Interval

DRAWS = 4000


class Estimates(NamedTuple):
    """Some figures, and their covariance."""

    values: Floats
    covariance: Floats

    def errors(self) -> Floats:
        """Rows of errors that luck might give. The same figures give the same rows."""
        sizes, axes = np.linalg.eigh(self.covariance)
        noise = np.random.RandomState(0).standard_normal((DRAWS // 2, len(sizes)))
        root = axes * np.sqrt(np.maximum(sizes, 0)) @ axes.T
        return np.asarray(np.vstack([noise, -noise]) @ root)

    @property
    def apart(self) -> Floats:
        """The standard error of the difference between each two."""
        each = np.diag(self.covariance)
        squares = np.add.outer(each, each) - 2 * self.covariance
        return np.asarray(np.sqrt(np.where(squares > 1e-12 * each.max(), squares, 0)))

    def reach(self, level: float = 0.95) -> float:
        """How many standard errors allow for every pair at once, so often (Tukey's way)."""
        first, second = np.nonzero(np.triu(apart := self.apart))
        if len(first) < 2:
            return normal_reach(level)
        errors = self.errors()
        worst = np.max(np.abs(errors[:, first] - errors[:, second]) / apart[first, second], axis=1)
        return max(normal_reach(level), float(np.quantile(worst, level)))

    def gaps(self) -> Interval:
        """Each figure (a row) less each other one (a column), with limits for all at once."""
        gaps, reach = np.subtract.outer(self.values, self.values), self.reach() * self.apart
        gaps[np.abs(gaps) < 1e-12 * np.abs(self.values).max()] = 0
        return Interval(gaps, gaps - reach, gaps + reach)


@dataclass(frozen=True, eq=False)
class Sample:
    """Some of a listing's rows."""

    cases: Cases
    rows: Counts
    """Where each case is in the listing."""
    case: Counts | None
    """Which of them are repeats of one case."""

    def means(self, figures: Floats) -> Estimates:
        """`figures` has a row for each mean, and a column for each case."""
        cases = self.cases
        means = figures @ cases.weight / cases.total
        gaps = figures - means[:, None]
        if cases.known_rate:  # so the mix of outcomes is no matter of luck
            for rows in (cases.labels, ~cases.labels):
                gaps[:, rows] -= np.average(gaps[:, rows], axis=1, weights=cases.weight[rows])[
                    :, None
                ]
        if self.case is None:
            gaps *= np.sqrt(cases.variance)
        else:
            gaps = np.array([totals(self.case, row * cases.weight) for row in gaps])
        return Estimates(means, gaps @ gaps.T / cases.total**2)

    def placements(self, listed: Listing) -> Floats:
        """For each case, the share of the other outcome that it is rightly ordered against."""
        labels, weight = self.cases.labels, self.cases.weight
        rank = np.unique(listed.scores[self.rows], return_inverse=True)[1]
        positives, negatives = totals(rank, weight * labels), totals(rank, weight * ~labels)
        beaten = (negatives.cumsum() - negatives / 2) / negatives.sum()
        ahead = 1 - (positives.cumsum() - positives / 2) / positives.sum()
        return np.asarray(np.where(labels, beaten[rank], ahead[rank]))

    def aucs(self, models: list[Listing]) -> Estimates:
        """By DeLong's method, with weights and repeated cases allowed for."""
        labels, weight = self.cases.labels, self.cases.weight
        rate = weight @ labels / self.cases.total
        placed = np.array([*map(self.placements, models)])
        aucs = (placed @ weight / self.cases.total)[:, None]
        return self.means(aucs + (placed - aucs) / np.where(labels, rate, 1 - rate))


def sample_of(listed: Listing, cases: Cases, rows: Counts) -> Sample:
    return Sample(cases, rows, None if listed.case is None else listed.case[rows])
