"""From arranged cases to a rule, with all that went into it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lessonlib.advice.cases.rows import Cases
from lessonlib.advice.risk.estimate import Risk, estimate_risk
from lessonlib.advice.rule.choosing import Chooser
from lessonlib.advice.rule.limits import Limits
from lessonlib.advice.rule.policy import Policy, apply_rule
from lessonlib.advice.rule.promising import Promise, promise
from lessonlib.advice.rule.rules import Rule
from lessonlib.advice.settings import Settings
from lessonlib.inputs import Counts


@dataclass(frozen=True, eq=False)
class Chosen:
    """The rule for one column of scores."""

    cases: Cases
    order: Counts
    """Where each of the cases is in the listing."""
    risk: Risk
    chooser: Chooser
    limits: Limits
    ours: Promise

    @cached_property
    def standing(self) -> Rule:
        """The rule for later batches. A count is kept by rationing each, and not by the bar."""
        return standing_rule(self.chooser, self.limits, self.ours.rule)

    def policy(self, rule: Rule) -> Policy:
        """What our rule, or another from the same chooser, comes to on these cases."""
        limited = self.ours.limited if rule is self.ours.rule else rule is not self.chooser.free
        return apply_rule(self.cases, self.risk.scale, rule, limited=limited)


def standing_rule(chooser: Chooser, limits: Limits, rule: Rule) -> Rule:
    if not limits.counted:
        return rule
    return chooser.with_bonus(rule.bonus).within(replace(limits, capacity=1)) or rule


def limits_of(asked: Settings) -> Limits:
    """With no margin. A capacity that is a count becomes its share of a batch."""
    capacity, batch = asked["capacity"] or 1, asked["batch"]
    floors = asked["min_recall"] or 0, asked["min_precision"] or 0
    if capacity > 1 and batch:
        return Limits(min(capacity / batch, 1), *floors, counted=True)
    return Limits(capacity, *floors)


def chooser_for(cases: Cases, risk: Risk) -> Chooser:
    return Chooser(cases, risk.curve, risk.curve.risk(cases.scores, cases.miss))


def choose(
    cases: Cases,
    order: Counts,
    scales: Sequence[int],
    asked: Settings,
    limits: Limits | None = None,
    *,
    settled: bool = False,
) -> Chosen:
    """`limits` may have a wider margin than usual. The rest are as for `estimate_risk`."""
    risk = estimate_risk(cases, scales, asked, settled=settled)
    chooser, limits = chooser_for(cases, risk), limits or limits_of(asked).with_margin()
    return Chosen(cases, order, risk, chooser, limits, promise(chooser, limits))
