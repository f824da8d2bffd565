"""Rising maps from a score to the risk in deployment, and back."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lessonlib.inputs import Floats
from lessonlib.models.odds import logit, sigmoid


@dataclass(frozen=True)
class StatedCurve:
    """The scores mean what they say."""

    zero: float
    """The score that means no risk. That which means certainty is `scale` higher."""
    scale: int

    @classmethod
    def on(cls, scale: int, sign: int) -> "StatedCurve":
        """For scores from 0 to `scale` that were multiplied by `sign`."""
        return cls(min(0, sign * scale), scale)

    def risk(self, scores: Any, miss: Any) -> Any:
        return np.clip((scores - self.zero) / self.scale, 0, 1)

    def lowest_score(self, risk: Any, miss: Any) -> Any:
        """The lowest score with at least this risk. It may be infinite."""
        return np.where(risk > 1, np.inf, self.zero + risk * self.scale)


@dataclass(frozen=True, eq=False)
class FittedCurve:
    """Straight lines between points, in log-odds, and level beyond the first and the last."""

    scores: Floats
    log_odds: Floats
    misses: Floats = field(default_factory=lambda: np.zeros(1))
    shifts: Floats = field(default_factory=lambda: np.zeros(1))
    """What each of those costs of a miss adds to the log-odds."""

    def shift(self, miss: Any) -> Any:
        return np.interp(miss, self.misses, self.shifts) if len(self.misses) > 1 else 0

    def risk(self, scores: Any, miss: Any) -> Any:
        return sigmoid(np.interp(scores, self.scores, self.log_odds) + self.shift(miss))

    def lowest_score(self, risk: Any, miss: Any) -> Any:
        """The lowest score with at least this risk. It may be infinite."""
        wanted = logit(np.clip(risk, 0, 1)) - self.shift(miss)
        return np.interp(wanted, self.log_odds, self.scores, left=-np.inf, right=np.inf)


Curve = StatedCurve | FittedCurve


def uncertain_risks(curve: Curve, scores: Floats, miss: Floats) -> Floats:
    """Never quite 0 or 1, so that their log-odds are finite."""
    return np.asarray(np.clip(curve.risk(scores, miss), 1e-9, 1 - 1e-9))


def rising(values: Floats, weights: Floats) -> Floats:
    """The nearest values that never fall (isotonic regression), by the max-min formula.

    >>> rising(np.array([1.0, 4, 2, 5]), np.ones(4)).tolist()
    [1.0, 3.0, 3.0, 5.0]
    """
    onward = np.triu(np.ones((len(values), len(values)), dtype=bool))
    sizes = np.cumsum(onward * weights, axis=1)
    means = np.cumsum(onward * weights * values, axis=1) / np.where(onward, sizes, 1)
    least = np.minimum.accumulate(means[:, ::-1], axis=1)[:, ::-1]
    return np.asarray(np.where(onward, least, -np.inf).max(axis=0))


def shortest_between(low: float, high: float) -> float:
    """The number with the fewest digits in a range.

    >>> shortest_between(0.2761, 0.2834), shortest_between(880, 1010)
    (0.28, 900.0)
    """
    middle = float(low + high) / 2
    shorter = (float(f"{middle:.{digits}g}") for digits in range(1, 17))
    return next((each for each in shorter if low <= each <= high), middle)


def blurred(points: Floats) -> Floats:
    """Rising points, each moved a hair to a short number, so that none tells a case's own value."""
    gaps = np.diff(points)
    if not len(gaps):
        return points
    slack = np.minimum(np.append(gaps[0], gaps), np.append(gaps, gaps[-1])) / 100
    low, high = points - slack, points + slack
    high[0], low[-1] = points[0], points[-1]  # the ends move only outwards
    return np.array([*map(shortest_between, low, high)])


def curve_through(scores: Floats, risks: Floats, weights: Floats, ends: Floats) -> FittedCurve:
    """The rising curve nearest to some risks, out to the lowest and highest score."""
    log_odds = logit(np.clip(rising(risks, weights), 1e-300, 1 - 1e-15))
    points = blurred(np.unique(np.r_[scores, ends]))
    # The slight tilt lets the scores order the cases where the curve is level.
    tilted = np.interp(points, scores, log_odds) + 1e-7 * np.arange(len(points))
    return FittedCurve(points, tilted.round(8))
