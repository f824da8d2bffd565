"""Pick a model, and measure how far being picked flatters it."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from lessonlib.advice.cases.rows import totals
from lessonlib.advice.comparison.binding import carried_forward, through_curves, through_limits
from lessonlib.advice.comparison.entries import Entry
from lessonlib.advice.comparison.luck import Estimates, Sample
from lessonlib.advice.risk.bins import normal_scores
from lessonlib.inputs import Flags, Floats

JITTER = 0.5  # of the luck, by which the choice is shaken to see how much it owes to luck
NOISE = 1e-6  # as a share of the cost
# With dates, a change that is seen by luck also misleads, and takes the rest of the 5%.
SURE, SURE_WITH_DATES = 0.95, 0.975
# One ranking puts every case in the same place, but for rounding: to within these shares of its
# place from the top, and of all the cases.
ALIKE = 0.05, 0.002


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


def same_ranking(entries: list[Entry], sample: Sample) -> Flags:
    """For each two models, whether their scores put the cases in one order."""
    weight, places = sample.cases.weight / sample.cases.total, []
    for entry in entries:
        level = np.unique(-entry.entrant.listed.scores[sample.rows], return_inverse=True)[1]
        places.append(np.cumsum(totals(level, weight))[level])
    alike = np.eye(len(entries), dtype=bool)
    for (i, one), (j, other) in combinations(enumerate(places), 2):
        slack = ALIKE[0] * np.maximum(one, other) + ALIKE[1]
        alike[i, j] = alike[j, i] = np.all(np.abs(one - other) <= slack)
    return alike


class Pick(NamedTuple):
    winner: int
    allowance: float
    """How much being picked flatters its cost per 1,000."""
    counted: Estimates
    """Each model's cost on the sample."""
    reach: float
    """By how many standard errors one cost must pass another, to be clearly more."""
    alike: Flags
    """Which have the same ranking."""
    unbeaten: list[int]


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


def pick(entries: list[Entry], sample: Sample, running: list[int]) -> Pick:
    """The one that should cost least, of those in the running that no other has clearly beaten.

    A calibrated model stands for all that have its ranking, since only luck can part their costs.
    """
    seen = np.array([row_costs(entry, sample) for entry in entries])
    moved = through_limits(entries, sample)
    if carried := carried_forward(entries[0]):
        # Rules from earlier rows follow no one curve, so they are chosen by what they did cost.
        expected, (costs, luck) = seen, sample.means(seen)
        luck = luck + through_curves(entries, luck) + carried * sample.means(moved).covariance
        counted = Estimates(costs, luck)
    else:
        expected = moved + [expected_costs(entry)[sample.rows] for entry in entries]
        counted = sample.means(seen + moved)
    alike, calibrated = same_ranking(entries, sample), [*map(_calibrated, entries)]
    standing = [
        i
        for i in running
        if calibrated[i] or not any(calibrated[j] for j in running if alike[i, j])
    ]
    reach = counted.reach(SURE_WITH_DATES if carried else SURE)
    beaten = (counted.gaps().estimate > reach * counted.apart) & ~alike
    among = [i for i in standing if not beaten[i, standing].any()]
    aucs = sample.aucs([entry.entrant.listed for entry in entries]).values
    both = sample.means(np.vstack([expected[among], seen[among]]))
    best = among[int(both.values[: len(among)].argmin())]
    winner = max(
        (i for i in among if np.array_equal(seen[i], seen[best])),
        key=lambda i: (calibrated[i], aucs[i].round(12), -entries[i].entrant.turn),
    )
    costs = np.array([entries[i].appraisal.prices.held_out["cost"] for i in among])
    unbeaten = [i for i in running if alike[i, among].any()]
    return Pick(winner, flattery(both, costs, among.index(winner)), counted, reach, alike, unbeaten)
