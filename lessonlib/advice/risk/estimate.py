"""The risk at each score, and how sure of it the outcomes leave us."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lessonlib.advice.cases.rows import Cases
from lessonlib.advice.risk import meaning
from lessonlib.advice.risk.averaging import Fit, average, draw, fit, weigh
from lessonlib.advice.risk.bins import Bins, bin_scores
from lessonlib.advice.risk.curves import Curve, StatedCurve, curve_through
from lessonlib.advice.risk.readings import AS_STATED, FLAT, PLAINLY_PERCENT, readings
from lessonlib.advice.risk.stakes import with_stakes
from lessonlib.advice.settings import Settings
from lessonlib.inputs import Floats
from lessonlib.models.odds import sigmoid

Method = Literal["formula", "recalibrated", "base_rate"]

DRAWS = 400
HARMLESS, SERIOUS = 0.01, 0.2  # extra costs, as shares of the least
CLOSE = 0.03  # a mean error in the risks, as a share of the rarer outcome's rate


@dataclass(frozen=True, eq=False)
class Risk:
    """Risks and weights are for deployment."""

    curve: Curve
    method: Method
    scale: int | None
    """1 for probabilities, 100 for percentages, and None for any other score."""
    stakes_matter: bool
    """Whether the cost of a miss is used as evidence."""
    bins: Bins
    weights: Floats
    """How much each bin counts."""
    mean: Floats
    """The risk in each bin, which unlike the curve is free to fall."""
    plausible: Floats
    """Rows of such risks that the outcomes allow, if the scores are not taken at their word."""
    lean: float
    """By how many standard errors the positives rank above the negatives."""


def cut_costs(risks: Floats, weights: Floats, false_alarm: float, miss: float) -> Floats:
    """The total cost of flagging from each bin upwards, and last of flagging no one."""
    none = np.zeros((*risks.shape[:-1], 1))
    missed = np.cumsum(np.concatenate([none, weights * risks], axis=-1), axis=-1)
    wasted = np.concatenate([weights * (1 - risks), none], axis=-1)
    return np.asarray(
        miss * missed + false_alarm * np.cumsum(wasted[..., ::-1], axis=-1)[..., ::-1]
    )


def deployed(risks: Floats, cases: Cases) -> Floats:
    """Risks among the rows, as they would be in deployment."""
    negative, positive = cases.mix
    return np.asarray(risks * positive / (risks * positive + (1 - risks) * negative))


@dataclass(frozen=True, eq=False)
class _Panel:
    """The fitted readings, and what they make of each other's advice."""

    cases: Cases
    fits: list[Fit]
    weights: Floats

    def belief(self, among: Sequence[Fit]) -> float:
        return float(
            sum(w for w, one in zip(weigh(self.fits), self.fits, strict=True) if one in among)
        )

    def risks(self, among: Sequence[Fit]) -> Floats:
        return deployed(average(among), self.cases)

    def regret(self, assumed: Floats, judges: Sequence[Fit]) -> float:
        """The share by which acting on these risks costs more, if some readings are right."""
        costs = self.cases.false_alarm, self.cases.usual_miss
        advised, judged = (
            cut_costs(p, self.weights, *costs) for p in (assumed, self.risks(judges))
        )
        return float(judged[advised.argmin()] / max(judged.min(), 1e-300) - 1)

    def scale(self, bins: Bins, scales: Sequence[int], asked: Settings) -> int | None:
        low, high = np.sort(self.cases.sign * bins.values[[0, -1]])
        possible = [scale for scale in scales if low >= 0 and high <= scale]
        if len(scales) == 1 or high > PLAINLY_PERCENT or not possible:
            return possible[0] if possible else None
        percent = [one for one in self.fits if one.reading.scale == 100]
        belief, others = self.belief(percent), [one for one in self.fits if one not in percent]
        if (
            0.1 < belief < 0.9
            and max(self.regret(self.risks(self.fits), s) for s in (percent, others)) > SERIOUS
        ):
            raise meaning.unsettled_scale(asked)
        return 100 if belief > 0.5 else 1 if 1 in possible else None

    def method(self, scale: int | None, knots: Floats) -> Method:
        stated = [f for f in self.fits if (f.reading.name, f.reading.scale) == (AS_STATED, scale)]
        if scale:
            forecasts, risks = (
                StatedCurve.on(scale, self.cases.sign).risk(knots, None),
                self.risks(self.fits),
            )
            # Enough rows disprove any score, if only for its rounding.
            rarer = min(risks @ self.weights, (1 - risks) @ self.weights)
            close = np.abs(forecasts - risks) @ self.weights < CLOSE * rarer
            believed = close or self.belief(stated) > 0.5
            if believed and self.regret(forecasts, self.fits) < HARMLESS:
                return "formula"
        flat = [one for one in self.fits if one.reading.name == FLAT]
        return "base_rate" if self.belief(flat) > 0.5 or len(self.weights) == 1 else "recalibrated"


def estimate_risk(
    cases: Cases, scales: Sequence[int], asked: Settings, *, settled: bool = False
) -> Risk:
    """`scales` are the scores that might mean certainty. If `settled`, their meaning is known."""
    bins = bin_scores(cases)
    if not settled:
        meaning.check_meaning(bins, asked)
    fits = [fit(one, bins.cases, bins.positives) for one in readings(cases, bins, scales)]
    in_file = average(fits)
    weights = bins.cases * (in_file * cases.mix[1] + (1 - in_file) * cases.mix[0])
    panel, mean = _Panel(cases, fits, weights), deployed(in_file, cases)
    scale = panel.scale(bins, scales, asked)
    knots = bins.mean(bins.values)
    method = panel.method(scale, knots)

    fitted = curve_through(knots, mean, weights, bins.values[[0, -1]])
    staked = with_stakes(cases, bins, fitted) if cases.own_costs else None
    curve: Curve = staked or fitted
    if staked:
        method = "recalibrated"
    elif method == "formula" and scale:
        curve = StatedCurve.on(scale, cases.sign)
    doubting = [one for one in fits if not one.reading.name.startswith(AS_STATED)]
    plausible = deployed(sigmoid(draw(doubting, DRAWS)), cases)
    return Risk(
        curve, method, scale, bool(staked), bins, weights, mean, plausible, meaning.lean(bins)
    )
