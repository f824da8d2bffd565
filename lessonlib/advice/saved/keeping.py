"""Make a saved rule from one that has been chosen and measured."""

from dataclasses import replace
from typing import Literal, cast

import numpy as np

from lessonlib.advice.cases.reading import Source
from lessonlib.advice.cases.rows import Cases
from lessonlib.advice.cells.notation import typed_currency
from lessonlib.advice.evidence import Evidence
from lessonlib.advice.findings.statement import whom_to_flag
from lessonlib.advice.findings.wording import Words
from lessonlib.advice.risk.curves import FittedCurve, StatedCurve, curve_through, shortest_between
from lessonlib.advice.risk.estimate import Risk
from lessonlib.advice.rule.chosen import Chosen, standing_rule
from lessonlib.advice.rule.policy import Policy
from lessonlib.advice.rule.rules import Rule
from lessonlib.advice.saved import parts
from lessonlib.advice.saved.baseline import promised
from lessonlib.advice.saved.rule import VERSION, SavedRule
from lessonlib.advice.settings import Settings

BEYOND_ANY_SAVING = 1e150


def _flag(cases: Cases, rule: Rule, policy: Policy) -> parts.AtThreshold | parts.BySaving:
    """As the memo has it: a rule that flags everyone here does so for any case."""
    if rule.own_costs:
        alike = {"flag_all": -BEYOND_ANY_SAVING, "flag_none": BEYOND_ANY_SAVING}
        least = np.clip(alike.get(policy.name, rule.bar), -BEYOND_ANY_SAVING, BEYOND_ANY_SAVING)
        return parts.BySaving(float(least), float(rule.bonus), isinstance(rule.curve, StatedCurve))
    if not rule.lot:
        return parts.AtThreshold(policy.threshold)
    # A new score that is riskier than the tie is flagged, even if these cases had none like it.
    tie = rule.lot.score
    step = min(rule.bar - tie, abs(tie) or 1) / 1000
    return parts.AtThreshold(cases.as_given(shortest_between(tie + step / 2, tie + 5 * step)))


def _uncapped(chosen: Chosen) -> parts.AtThreshold | parts.BySaving | None:
    if chosen.limits.counted or chosen.limits.capacity == 1:
        return None
    rule = standing_rule(chosen.chooser, replace(chosen.limits, counted=True), chosen.ours.rule)
    return None if rule is chosen.ours.rule else _flag(chosen.cases, rule, chosen.policy(rule))


def _shown(risk: Risk) -> FittedCurve:
    """Scores that pass for risks may still be wrong somewhere, as a score of 0 always is."""
    if isinstance(risk.curve, FittedCurve):
        return risk.curve
    values = risk.bins.values
    return curve_through(risk.bins.mean(values), risk.mean, risk.weights, values[[0, -1]])


def _unit(asked: Settings, source: Source) -> str | None:
    """With a column's own currency, a later column in another is refused."""
    if asked["unit"] or not isinstance(miss := asked["cost_fn"], str):
        return asked["unit"]
    return typed_currency(source.table.column(miss).text(0)) or None


def keep(chosen: Chosen, evidence: Evidence, asked: Settings, source: Source) -> SavedRule:
    cases, curve, lot = chosen.cases, _shown(chosen.risk), evidence.standing.lot
    rest = (each.tolist() for each in (curve.log_odds, curve.misses, curve.shifts))
    return SavedRule(
        format="lessonlib rule",
        version=VERSION,
        rule=f"Flag {whom_to_flag(Words(evidence, asked))}.",
        flag=_flag(cases, chosen.standing, evidence.standing),
        lot=lot and parts.Lot(**lot),
        uncapped=_uncapped(chosen),
        seed=0,
        columns=parts.Columns(
            score=str(asked["score"]),
            label=str(asked["label"]),
            positive=asked["positive"],
            negative=source.negative,
            scale=cast(Literal[1, 100] | None, evidence.scores.scale),
            lower_is_riskier=cases.sign < 0,
            weight=asked["weight"] and str(asked["weight"]),
            weights_are=source.weights_are,
            case=asked["case"] and str(asked["case"]),
            oversampled=cases.known_rate,
        ),
        costs=parts.Costs(asked["cost_fp"], asked["cost_fn"], _unit(asked, source)),
        limits=parts.Bounds(
            asked["capacity"], asked["batch"], asked["min_recall"], asked["min_precision"]
        ),
        promised=promised(cases, evidence, curve),
        risk=parts.Curve([*map(cases.as_given, curve.scores)], *rest),
    )
