"""The cases gathered into narrow bins by rank, which keeps a million rows as quick as a few."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from lessonlib.advice.cases.rows import Cases, firsts
from lessonlib.inputs import Counts, Flags, Floats

NORMAL = NormalDist()


def rank_edges(bins: int) -> Floats:
    """Shares that are evenly spaced as normal scores, so that the tails get the finest bins."""
    return np.array([NORMAL.cdf(z) for z in np.linspace(-4.2, 4.2, bins + 1)])


def mid_ranks(sizes: Floats) -> Floats:
    """The share of cases below the middle of each of some groups in order."""
    return np.asarray(np.clip((np.cumsum(sizes) - sizes / 2) / sizes.sum(), 1e-9, 1 - 1e-9))


def normal_scores(sizes: Floats) -> Floats:
    """Where each of those groups would lie if the cases were normally distributed."""
    return np.array([NORMAL.inv_cdf(share) for share in mid_ranks(sizes)])


EDGES = rank_edges(120)


@dataclass(frozen=True, eq=False)
class Bins:
    """Tied scores are never split, and a lump or a code has a bin to itself."""

    values: Floats
    """The distinct scores."""
    sizes: Floats
    """The worth of the cases at each of those."""
    starts: Counts
    """Where each bin starts among the distinct scores."""
    cases: Floats
    positives: Floats
    lumps: Flags
    """Bins of one score that is far commoner than its neighbours, such as a tree's zero."""
    codes: Flags
    """Bins of one repeated score that lies far from all the rest, such as −999."""

    def mean(self, of_values: Floats) -> Floats:
        """The mean in each bin of something that each distinct score has."""
        means = np.add.reduceat(of_values * self.sizes, self.starts) / self.cases
        return np.where(self.single, of_values[self.starts], means)

    def holding(self, scores: Floats) -> Counts:
        """The bin that each of these scores is in."""
        return np.searchsorted(self.values[self.starts], scores, side="right") - 1

    @property
    def single(self) -> Flags:
        return np.asarray(np.diff(self.starts, append=len(self.values)) == 1)


def _codes(values: Floats, sizes: Floats) -> Flags:
    codes = np.zeros(len(values), dtype=bool)
    if len(values) > 4:
        gaps = np.array([values[1] - values[0], values[-1] - values[-2]])
        codes[[0, -1]] = (gaps > (values[-2] - values[1]) / 2) & (sizes[[0, -1]] >= 2)
    return codes


def _lumps(sizes: Floats) -> Flags:
    neighbours = np.maximum(np.append(0, sizes[:-1]), np.append(sizes[1:], 0))
    lumps = (sizes >= max(5, 0.005 * sizes.sum())) & (sizes >= 5 * neighbours)
    # Where most values are lumps, as among a tree's leaves, none stands out.
    return np.asarray(lumps & (lumps.sum() <= min(3, len(sizes) - 3)))


def bin_scores(cases: Cases) -> Bins:
    values, sizes = cases.scores[cases.levels], np.add.reduceat(cases.worth, cases.levels)
    repeats = np.add.reduceat(cases.worth / cases.grain, cases.levels)  # one heavy row is no lump
    codes, lumps = _codes(values, repeats), _lumps(repeats)
    alone = np.flatnonzero(codes | lumps)
    by_rank = firsts(np.searchsorted(EDGES, mid_ranks(sizes)).astype(float))
    starts = np.unique(np.r_[by_rank, alone, alone[alone + 1 < len(values)] + 1])
    positives = np.add.reduceat(cases.worth * cases.labels, cases.levels[starts])
    in_bins = np.add.reduceat(sizes, starts)
    return Bins(values, sizes, starts, in_bins, positives, lumps[starts], codes[starts])
