"""Where a later period broke a limit, or lost to a simple rule, by more than luck."""

from lessonlib.advice.evidence.appraisal import Appraisal
from lessonlib.advice.evidence.ledger import Z
from lessonlib.advice.evidence.records import BLUNT, Blunt
from lessonlib.advice.periods.shifts import reach
from lessonlib.advice.rule.limits import Limits, least_share
from lessonlib.advice.rule.lineup import Tally
from lessonlib.advice.settings import LimitName
from lessonlib.inputs import Floats

FALSE_ALARMS = 0.005  # for each of the two, over all the periods
MATERIAL = 0.05  # as a share of the limit, or of the cost


def broken(found: Appraisal, unrationed: Floats, limits: Limits, periods: int) -> list[LimitName]:
    """A capacity that is a count is meant to be rationed, so it is never broken."""
    z = min(reach(FALSE_ALARMS / periods / max(limits.count, 1)), 4)
    positives, negatives = found.ledger.positives, found.ledger.negatives
    caught, missed = positives.tally(found.flags), positives.tally(1 - found.flags)
    reaching, left = (
        positives.tally(part).plus(negatives.tally(part)) for part in (unrationed, 1 - unrationed)
    )
    # For each limit: the cases that count against it, the others, and the most that they may be.
    against: dict[LimitName, tuple[Tally, Tally, float]] = {
        "capacity": (reaching, left, 1 if limits.counted else limits.capacity),
        "min_recall": (missed, caught, 1 - limits.recall),
        "min_precision": (negatives.tally(found.flags), caught, 1 - limits.precision),
    }
    return [
        name
        for name, (part, rest, most) in against.items()
        if most < 1
        and least_share(part, rest, None) > most + MATERIAL * min(most, 1 - most)
        and least_share(part, rest, z) > most
    ]


def beaten_by(found: Appraisal, periods: int) -> Blunt | None:
    stretch, cost = reach(FALSE_ALARMS / periods) / Z, found.prices.held_out["cost"]
    for name in BLUNT:
        other = found.prices.alternatives[name]
        most = other["saving"] + stretch * (other["saving_high"] - other["saving"])
        if other["allowed"] and most < 0 and other["saving"] < -MATERIAL * cost:
            return name
    return None
