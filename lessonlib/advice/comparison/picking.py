"""Pick a model, and measure how far being picked flatters it."""

from typing import NamedTuple

import numpy as np

from lessonlib.advice.comparison.binding import carried_forward, through_limits
from lessonlib.advice.comparison.entries import Entry
from lessonlib.advice.comparison.luck import Estimates, Sample
from lessonlib.advice.risk.bins import normal_scores
from lessonlib.inputs import Floats

JITTER = 0.5  # of the luck, by which the choice is shaken to see how much it owes to luck
NOISE = 1e-6  # as a share of the cost
ALIKE = 0.999  # the correlation above which two scores give one ranking


def row_costs(entry: Entry, sample: Sample) -> Floats:
    """What each case did cost, times 1,000."""
    cases, flags = sample.cases, entry.flags[sample.rows]
    return 1000 * np.where(cases.labels, (1 - flags) * cases.miss, flags * cases.false_alarm)


def expected_costs(entry: Entry) -> Floats:
    """For each row of the listing, a cost whose mean has less luck in it than the counted one.

    It is what the model's curve expects. The outcomes correct that only as far as they would move
    a smooth curve, so all models answer to the same base rate, even those taken at their word.
    """
    cases, risks, flags = entry.chosen.cases, entry.chosen.chooser.risks, entry.appraisal.flags
    bins, spread = entry.chosen.risk.bins, np.sqrt(cases.weight * (risks * (1 - risks) + 1e-9))
    sizes = np.diff(cases.levels[bins.starts], append=len(risks))
    rank = np.repeat(normal_scores(bins.cases), sizes)
    smooth = np.column_stack([np.ones(len(rank)), rank])
    if_positive = (1 - flags) * cases.miss - flags * cases.false_alarm
    slopes = np.linalg.lstsq(smooth * spread[:, None], if_positive * spread, rcond=None)[0]
    costs = np.zeros(len(entry.flags))
    costs[entry.appraisal.rows] = (
        flags * cases.false_alarm + if_positive * risks + smooth @ slopes * (cases.labels - risks)
    )
    return 1000 * costs


def _calibrated(entry: Entry) -> bool:
    return entry.chosen.risk.method == "formula"


def _outranked(entries: list[Entry], sample: Sample, among: list[int]) -> set[int]:
    """Those that give the same ranking as a calibrated model, but need a fitted curve."""
    if len({_calibrated(entries[i]) for i in among}) < 2:
        return set()
    scores = (entries[i].entrant.listed.scores[sample.rows] for i in among)
    ranks = np.array([np.searchsorted(np.sort(each), each) for each in scores])
    with np.errstate(invalid="ignore"):
        alike = np.corrcoef(ranks) > ALIKE
    calibrated = np.array([_calibrated(entries[i]) for i in among])
    return set(np.array(among)[~calibrated & alike[:, calibrated].any(axis=1)].tolist())


class Pick(NamedTuple):
    winner: int
    allowance: float
    """How much being picked flatters its cost per 1,000."""
    counted: Estimates
    """Each model's cost on the sample."""


def flattery(both: Estimates, costs: Floats, winner: int) -> float:
    """`both` holds the figures that choose, and then those that judge.

    With Z drawn like their luck, X + aZ is independent of X − Z/a. So what the first picks, the
    second prices without bias.
    """
    count, errors = len(costs), both.errors()
    picked = np.argmin(both.values[:count] + JITTER * errors[:, :count], axis=1)
    judged = costs - errors[:, count:] / JITTER
    allowance = float(np.mean(judged[np.arange(len(picked)), picked] - judged[:, winner]))
    return allowance if allowance > NOISE * abs(costs[winner]) else 0.0


def pick(entries: list[Entry], sample: Sample, aucs: Floats) -> Pick:
    """The one that should cost least, of those that no other has clearly beaten."""
    seen = np.array([row_costs(entry, sample) for entry in entries])
    moved = through_limits(entries, sample)
    if carried := carried_forward(entries[0]):
        # Rules from earlier rows follow no one curve, so they are chosen by what they did cost.
        expected, (costs, luck) = seen, sample.means(seen)
        counted = Estimates(costs, luck + carried * sample.means(moved).covariance)
    else:
        expected = moved + [expected_costs(entry)[sample.rows] for entry in entries]
        counted = sample.means(seen + moved)
    among = np.flatnonzero(counted.gaps().low.max(axis=1) <= 0).tolist()
    among = sorted(set(among) - _outranked(entries, sample, among))
    both = sample.means(np.vstack([expected[among], seen[among]]))
    best = among[int(both.values[: len(among)].argmin())]
    winner = max(
        (i for i in among if np.array_equal(seen[i], seen[best])),
        key=lambda i: (_calibrated(entries[i]), aucs[i].round(12), -entries[i].entrant.turn),
    )
    costs = np.array([entries[i].appraisal.prices.held_out["cost"] for i in among])
    return Pick(winner, flattery(both, costs, among.index(winner)), counted)
