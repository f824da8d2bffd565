"""The rules that other costs, or laxer limits, would lead to."""

import math
from dataclasses import replace

from lessonlib.advice.evidence.ledger import Ledger
from lessonlib.advice.evidence.records import Margin, OtherCosts
from lessonlib.advice.rule.choosing import Chooser
from lessonlib.advice.rule.limits import PROMISE, Limits
from lessonlib.advice.rule.policy import apply_rule
from lessonlib.advice.rule.promising import Promise
from lessonlib.inputs import Floats

MISS_TIMES = (0.5, 2.0)


def other_costs(
    chooser: Chooser,
    ledger: Ledger,
    limits: Limits,
    scale: int | None,
    ours: Promise,
    flags: Floats,
) -> list[OtherCosts]:
    cases, found = chooser.cases, []
    for times in MISS_TIMES:
        # Only the ratio matters, and the curve may read the misses' costs as they were given.
        other = replace(chooser, cases=replace(cases, false_alarm=cases.false_alarm / times))
        rule = other.best(limits) or ours.rule
        policy = apply_rule(cases, scale, rule, limited=rule is not other.free)
        found.append(
            OtherCosts(
                miss_times=times,
                policy=policy.name,
                threshold=policy.threshold,
                flags=float(1000 * policy.flags @ cases.weight / cases.total),
                extra_cost=max(0.0, times * ledger.expected(policy.flags - flags, other.savings)),
            )
        )
    return found


def margin(
    chooser: Chooser, ledger: Ledger, limits: Limits, ours: Promise, *, steady: bool
) -> Margin | None:
    if not limits.count:
        return None
    cases, bare = chooser.cases, chooser.best(replace(limits, z=None)) or ours.rule
    free, lax, safe = (
        ledger.expected(rule.flags(cases.scores, cases.miss), chooser.savings)
        for rule in (chooser.free, bare, ours.rule)
    )
    return Margin(
        confidence=PROMISE if steady else math.nan,
        price=max(0.0, lax - safe),
        price_of_limits=max(0.0, free - lax),
        positives_needed=ours.positives_needed,
    )
