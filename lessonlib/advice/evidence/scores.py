"""What the scores are like, whatever the rule."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lessonlib.advice.cases.reading import Source
from lessonlib.advice.cases.rows import Cases
from lessonlib.advice.evidence.counts import count
from lessonlib.advice.evidence.ledger import share_interval
from lessonlib.advice.evidence.ranking import Steps, auc_if
from lessonlib.advice.evidence.records import Bin
from lessonlib.advice.risk.estimate import Risk, cut_costs
from lessonlib.advice.rule.lineup import Tally
from lessonlib.advice.rule.rules import saving
from lessonlib.inputs import Flags, Floats
from lessonlib.models.odds import odds

BINS = 10


class Code(NamedTuple):
    """A repeated score that seems to stand for something else, such as "not scored"."""

    score: float
    share: float
    """Of all cases."""
    positive: float
    """The share of its cases that are."""
    pays: bool | None
    """Whether flagging its cases should pay, or None if the outcomes leave that open."""


@dataclass(frozen=True)
class Scores:
    """`rows`, `positives` and `base_rate` are the file's. The other measures are for deployment."""

    rows: int
    positives: int
    base_rate: float
    independent: tuple[float, float]
    """How many independent positives and negatives the rows are worth."""
    scale: int | None
    lowest: float
    highest: float
    distinct: int
    outside: int
    """How many lie outside 0 to 1."""
    first_outside: object
    """The row of the first of those in the table."""
    codes: list[Code]
    lean: float
    """By how many standard errors the positives rank above the negatives."""
    beyond_a_threshold: float
    """The share of the best threshold's cost that picking any bands of scores would save."""
    auc: float
    average_precision: float
    mean_forecast: float | None
    brier: float | None
    """These two are None, as `calibration` is empty, unless the scores could be probabilities."""
    calibration: list[Bin]


def tenths(cases: Cases, values: Floats) -> list[Bin]:
    """Bins with equal counts of some rising values from 0 to 1. Ties are never split."""
    below = np.cumsum(cases.given)
    last = below[-1] - cases.given.min(initial=1)
    places = np.searchsorted(below, np.ceil(last * np.arange(1, BINS) / BINS - 1e-9), side="right")
    inner = np.unique(values[np.minimum(places, len(values) - 1)])
    edges = np.r_[0, inner[inner > values[0]], 1]
    starts = np.searchsorted(values, edges[:-1])

    def total(of_rows: Floats) -> Floats:
        return np.add.reduceat(of_rows, starts)

    positives, negatives = (
        Tally(total(cases.weight * rows), total(cases.variance * rows))
        for rows in (cases.labels, ~cases.labels)
    )
    share, forecast = share_interval(positives, negatives), total(cases.weight * values)
    counts = total(cases.given), total(cases.given * cases.labels)
    return [
        Bin(
            start=float(edges[i]),
            end=float(edges[i + 1]),
            cases=count(counts[0][i]),
            positives=count(counts[1][i]),
            forecast=float(forecast[i] / (positives.total[i] + negatives.total[i])),
            share=float(share.estimate[i]),
            low=float(share.low[i]),
            high=float(share.high[i]),
        )
        for i in range(len(starts))
    ]


def _codes(cases: Cases, risk: Risk) -> list[Code]:
    """Those far from the rest, and lumps whose odds are over twice as far out of order."""
    bins, chances = risk.bins, odds(np.minimum(risk.mean, 1 - 1e-15))
    falls = chances[:-1] > 2 * chances[1:]
    odd = bins.codes | (bins.lumps & (np.append(falls, False) | np.append(False, falls)))
    found = []
    for i in np.flatnonzero(odd):
        rows = cases.scores == (score := bins.values[bins.starts[i]])
        weight = cases.weight[rows]
        chance = np.mean(saving(risk.plausible[:, i], cases.false_alarm, cases.usual_miss) > 0)
        pays = None if 0.1 < chance < 0.9 else bool(chance > 0.5)
        positive = float(np.average(cases.labels[rows], weights=weight))
        found.append(Code(cases.as_given(score), weight.sum() / cases.total, positive, pays))
    return found


def _beyond_a_threshold(cases: Cases, risk: Risk) -> float:
    costs = cut_costs(risk.mean, risk.weights, cases.false_alarm, cases.usual_miss)
    each = np.minimum(risk.mean * cases.usual_miss, (1 - risk.mean) * cases.false_alarm)
    return float(1 - each @ risk.weights / costs.min()) if costs.min() else 0.0


def measure_scores(cases: Cases, file: Cases, source: Source, risk: Risk, steps: Steps) -> Scores:
    """The `cases` are those in the `file` that the rule was chosen on."""
    scale, ends = risk.scale, cases.sign * cases.scores[[0, -1]]
    outside = (file.scores < min(0, file.sign)) | (file.scores > max(0, file.sign))
    forecasts = cases.scores / scale + (cases.sign < 0) if scale else None

    def mean(values: Floats) -> float:
        return float(values @ cases.weight / cases.total)

    def counted(rows: Flags) -> int:
        return int(file.given[rows].sum() if source.weights_are == "counts" else rows.sum())

    return Scores(
        rows=counted(file.labels) + counted(~file.labels),
        positives=counted(file.labels),
        base_rate=float(np.average(file.labels, weights=file.given)),
        independent=(cases.positives, cases.total - cases.positives),
        scale=scale,
        lowest=float(ends.min()),
        highest=float(ends.max()),
        distinct=len(cases.levels),
        outside=counted(outside),
        first_outside=source.first_row(outside),
        codes=_codes(cases, risk),
        lean=risk.lean,
        beyond_a_threshold=_beyond_a_threshold(cases, risk),
        auc=auc_if(cases, cases.labels),
        average_precision=steps.average_precision,
        mean_forecast=None if forecasts is None else mean(forecasts),
        brier=None if forecasts is None else mean((forecasts - cases.labels) ** 2),
        calibration=[] if forecasts is None else tenths(cases, forecasts),
    )
