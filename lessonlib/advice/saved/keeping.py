"""Make a saved rule from one that has been chosen and measured."""

from typing import Literal, cast

import numpy as np

from lessonlib.advice.cases.reading import Source
from lessonlib.advice.cases.rows import Cases
from lessonlib.advice.evidence import Evidence
from lessonlib.advice.findings.statement import whom_to_flag
from lessonlib.advice.findings.wording import Words
from lessonlib.advice.risk.curves import FittedCurve, shortest_between
from lessonlib.advice.rule.chosen import Chosen
from lessonlib.advice.saved import parts
from lessonlib.advice.saved.rule import VERSION, SavedRule
from lessonlib.advice.settings import Settings
from lessonlib.inputs import Floats

BANDS = 10
BEYOND_ANY_SAVING = 1e150


def band_edges(cases: Cases) -> Floats:
    """Short numbers that lie between scores, and part the cases into about equal bands."""
    values, below = cases.scores[cases.levels], np.cumsum(cases.weight)[cases.levels[1:] - 1]
    if not len(below):
        return below
    wanted = cases.total * np.arange(1, BANDS) / BANDS
    gaps = np.unique(np.abs(below - wanted[:, None]).argmin(axis=1))
    low, high = values[gaps], values[gaps + 1]
    return np.array([*map(shortest_between, low + (high - low) / 4, high - (high - low) / 4)])


def band_shares(edges: Floats, scores: Floats, weights: Floats) -> Floats:
    bands = np.searchsorted(edges, scores, side="right")
    return np.asarray(np.bincount(bands, weights, len(edges) + 1) / weights.sum())


def independent(cases: Cases) -> float:
    """How many independent cases would pin a share down as well as these do."""
    return float(cases.total**2 / cases.variance.sum())


def _short(value: float | Floats) -> float:
    return float(f"{value:.6g}")


def _promised(cases: Cases, evidence: Evidence) -> parts.Promised:
    own, edges = evidence.prices.held_out, band_edges(cases)
    positives, negatives = evidence.scores.independent
    return parts.Promised(
        cost=_short(own["cost"]),
        low=_short(own["low"]),
        high=_short(own["high"]),
        reaching=_short(evidence.standing.flags @ cases.weight / cases.total),
        base_rate=_short(evidence.prices.per_1000["base_rate"]),
        cases=_short(independent(cases)),
        positives=_short(positives),
        negatives=_short(negatives),
        edges=[*map(cases.as_given, edges)],
        shares=[*map(_short, band_shares(edges, cases.scores, cases.weight))],
    )


def _flag(chosen: Chosen, evidence: Evidence) -> parts.AtThreshold | parts.BySaving:
    """As the memo has it: a rule that flags everyone here does so for any case."""
    rule, policy = chosen.standing, evidence.standing
    if not rule.own_costs:
        return parts.AtThreshold(policy.threshold)
    alike = {"flag_all": -BEYOND_ANY_SAVING, "flag_none": BEYOND_ANY_SAVING}
    least = np.clip(alike.get(policy.name, rule.bar), -BEYOND_ANY_SAVING, BEYOND_ANY_SAVING)
    return parts.BySaving(float(least), float(rule.bonus))


def keep(chosen: Chosen, evidence: Evidence, asked: Settings, source: Source) -> SavedRule:
    cases, curve, lot, risk = chosen.cases, chosen.standing.curve, evidence.standing.lot, None
    if isinstance(curve, FittedCurve):
        rest = (each.tolist() for each in (curve.log_odds, curve.misses, curve.shifts))
        risk = parts.Curve([*map(cases.as_given, curve.scores)], *rest)
    return SavedRule(
        format="lessonlib rule",
        version=VERSION,
        rule=f"Flag {whom_to_flag(Words(evidence, asked))}.",
        flag=_flag(chosen, evidence),
        lot=lot and parts.Lot(**lot),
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
        costs=parts.Costs(asked["cost_fp"], asked["cost_fn"], asked["unit"]),
        limits=parts.Bounds(
            asked["capacity"], asked["batch"], asked["min_recall"], asked["min_precision"]
        ),
        promised=_promised(cases, evidence),
        risk=risk,
    )
