"""What the cases were like when a rule was chosen, for later ones to be set beside."""

import numpy as np

from lessonlib.advice.cases.rows import Cases
from lessonlib.advice.evidence import Evidence
from lessonlib.advice.evidence.ranking import auc_if
from lessonlib.advice.risk.curves import FittedCurve, shortest_between, uncertain_risks
from lessonlib.advice.saved import parts
from lessonlib.inputs import Floats

BANDS = 10


def band_edges(cases: Cases) -> Floats:
    """Short numbers that lie between scores, and part the cases into about equal bands."""
    values, below = cases.scores[cases.levels], np.cumsum(cases.weight)[cases.levels[1:] - 1]
    if not len(below):
        return below
    wanted = cases.total * np.arange(1, BANDS) / BANDS
    gaps = np.unique(np.searchsorted((below[:-1] + below[1:]) / 2, wanted))  # the nearest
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


def promised(cases: Cases, evidence: Evidence, curve: FittedCurve) -> parts.Promised:
    own, edges = evidence.own_prices.held_out, band_edges(cases)
    positives, negatives = evidence.scores.independent
    risks = uncertain_risks(curve, cases.scores, cases.miss)
    return parts.Promised(
        cost=_short(own["cost"]),
        low=_short(own["low"]),
        high=_short(own["high"]),
        reaching=_short(evidence.standing.flags @ cases.weight / cases.total),
        auc_gap=round(auc_if(cases, risks) - evidence.scores.auc, 4),
        cases=_short(independent(cases)),
        positives=_short(positives),
        negatives=_short(negatives),
        edges=[*map(cases.as_given, edges)],
        shares=[*map(_short, band_shares(edges, cases.scores, cases.weight))],
    )
