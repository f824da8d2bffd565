"""Which periods to choose a rule on."""

import numpy as np

from lessonlib.advice.periods.shifts import FALSE_ALARMS, Tallies

FEWEST, PLENTY = 20, 50  # of each outcome, that the plainest cut must leave, and any later one
ONCE_MOVED = 0.25  # the chance of a false alarm, once the risk is known to move
MANY, LASTING = 6, 0.2  # periods, and the correlation between neighbours above which moves last


def _rarer(tallies: Tallies) -> float:
    """How many independent cases there are of the rarer outcome."""
    return float(min(tallies.hits.sum(), tallies.cases.sum() - tallies.hits.sum()))


def _turn(outcomes: Tallies, false_alarms: float) -> int:
    """The first period after the plainest change in the risk at a score, or 0 if there is none."""
    turns = [each.turn() for each in (outcomes, outcomes.top) if each.drifts(false_alarms)]
    return max(turns)[1] if turns else 0


def _passing(outcomes: Tallies, first: int) -> bool:
    """Whether the risk has often moved before, and a move has said little about the next period."""
    shifts, precision = outcomes.shifts
    if len(shifts) < MANY or not outcomes[:first].drifts():
        return False
    weights = 1 / (1 / precision + np.var(shifts))
    gaps = (shifts - np.average(shifts, weights=weights)) * np.sqrt(weights)
    return bool(np.sum(np.diff(gaps) ** 2) > 2 * (1 - LASTING) * gaps @ gaps)


def first_to_use(outcomes: Tallies) -> int:
    """All the periods, unless the risk at a score has made a lasting move: then those since."""
    first = turn = plainest = _turn(outcomes, FALSE_ALARMS)
    while turn:
        first += (turn := _turn(outcomes[first:], ONCE_MOVED))
    if _passing(outcomes, first):
        return 0
    while first and _rarer(outcomes[first:]) < (PLENTY if first > plainest else FEWEST):
        first -= 1
    return first
