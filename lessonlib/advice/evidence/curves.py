"""The curves that a memo draws. All are for deployment, as its text is."""

from typing import NamedTuple

import numpy as np

from lessonlib.advice.cases.rows import Cases
from lessonlib.advice.evidence.prices import Prices
from lessonlib.advice.evidence.ranking import Steps
from lessonlib.advice.evidence.records import Bin, HeldOut
from lessonlib.advice.evidence.scores import Scores, tenths
from lessonlib.advice.risk.estimate import Risk
from lessonlib.advice.rule.choosing import Chooser
from lessonlib.advice.rule.limits import Limits
from lessonlib.advice.rule.policy import Policy
from lessonlib.inputs import Floats
from lessonlib.scoring.sweep import some_steps


class CostCurve(NamedTuple):
    """Flags and cost per 1,000, as cases are flagged in the rule's order."""

    flags: Floats
    cost: Floats
    allowed: tuple[float, float]
    """The fewest and the most flags that keep the limits."""
    rule: HeldOut
    """What the rule should cost on cases like these."""


class RiskCurve(NamedTuple):
    """The share of positives against the score as a probability or, failing that, its rank."""

    bins: list[Bin]
    by_rank: bool
    places: Floats
    risks: Floats
    """The risk that the rule takes each of those places to have."""
    cut: float | None
    """The place of the threshold, if there is only one."""


class Outcomes(NamedTuple):
    """Rates at each threshold, or for one rule."""

    false_positive_rate: Floats
    recall: Floats
    precision: Floats


class Curves(NamedTuple):
    """Each has a few hundred points at most."""

    cost: CostCurve
    risk: RiskCurve
    thresholds: Outcomes
    rule: Outcomes


def cost_curve(chooser: Chooser, limits: Limits, steps: Steps, prices: Prices) -> CostCurve:
    flags, ours = steps.catches + steps.false_alarms, prices.per_1000["flags"]
    kept = np.array([0.0, 1000.0])
    if limits.count:
        places, allowed = chooser.allowed(limits, chooser.seen)
        kept = np.append(np.interp(places[allowed], np.arange(len(flags)), flags), ours)
    near = int(np.searchsorted(flags[:-1], ours - 1e-9))
    shown = np.union1d(some_steps(len(flags)), [near])
    allowed_flags = float(kept.min()), float(kept.max())
    return CostCurve(flags[shown], steps.cost[shown], allowed_flags, prices.held_out)


def risk_curve(cases: Cases, risk: Risk, scores: Scores, policy: Policy, bar: float) -> RiskCurve:
    knots = risk.bins.mean(risk.bins.values)
    risks = risk.mean if risk.stakes_matter else risk.curve.risk(knots, cases.usual_miss)
    single = policy.name == "threshold"
    edge = cases.sign * policy.lot["score"] if policy.lot else bar
    if risk.scale:
        places = np.append(knots, edge) / risk.scale + (cases.sign < 0)
        return RiskCurve(
            scores.calibration, False, places[:-1], risks, places[-1] if single else None
        )
    below = np.append(0, np.cumsum(cases.weight)) / cases.total
    ends = np.append(cases.levels, len(cases.scores))
    ranks = np.repeat((below[ends[:-1]] + below[ends[1:]]) / 2, np.diff(ends))
    cut = 1 - float(policy.flags @ cases.weight / cases.total) if single else None
    return RiskCurve(tenths(cases, ranks), True, np.interp(knots, cases.scores, ranks), risks, cut)


def outcomes(catches: Floats, false_alarms: Floats, base_rate: float) -> Outcomes:
    """From counts per 1,000."""
    catches, false_alarms = (each[some_steps(len(each))] for each in (catches, false_alarms))
    with np.errstate(invalid="ignore"):
        precision = catches / (catches + false_alarms)
    return Outcomes(
        false_alarms / (1000 - 1000 * base_rate), catches / (1000 * base_rate), precision
    )
