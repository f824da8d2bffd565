"""Widen the ranges, where periods differ by more than luck."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from lessonlib.advice.evidence.prices import Prices
from lessonlib.advice.evidence.records import Alternative, Alternatives
from lessonlib.advice.periods.shifts import reach
from lessonlib.scoring.intervals import Interval

Z = reach(0.025)
UNEQUAL = reach(0.05)


def cost_of(prices: Prices) -> Interval:
    return Interval(prices.held_out["cost"], prices.held_out["low"], prices.held_out["high"])


def savings_of(prices: Prices) -> dict[str, Interval]:
    others = cast(dict[str, Alternative], prices.alternatives)
    return {n: Interval(o["saving"], o["saving_low"], o["saving_high"]) for n, o in others.items()}


def _wander(periods: Sequence[Interval], centre: float, *, drifting: bool) -> float:
    """How far a new period's true figure may lie from the centre.

    The variance between periods is Paule and Mandel's. Unless they are known to be drifting,
    Cochran's test must find it.
    """
    seen = np.array([each for each in periods if each.high > each.low]).reshape(-1, 3)
    if not (spare := max(len(seen) - 1, 0)):
        return 0
    within, squares = ((seen[:, 2] - seen[:, 1]) / (2 * Z)) ** 2, (seen[:, 0] - centre) ** 2
    excess = np.sum((seen[:, 0] - np.average(seen[:, 0], weights=1 / within)) ** 2 / within)
    small = 2 / (9 * spare)  # for Wilson and Hilferty's approximation to chi-squared
    if excess <= spare * (1 if drifting else (1 - small + UNEQUAL * small**0.5) ** 3):
        return 0
    between = squares.sum() / spare
    for _ in range(30):
        between *= np.sum(squares / (within + between)) / spare
    student = Z + (Z**3 + Z) / (4 * spare)
    return float(student * np.sqrt(between * (1 + 1 / len(seen))))


def _wider(seen: Interval, by: float) -> tuple[float, float]:
    """A figure with no range is one that is nothing by definition."""
    if not by or seen.low == seen.high:
        return seen.low, seen.high
    down, up = np.hypot([seen.estimate - seen.low, seen.high - seen.estimate], by).tolist()
    return seen.estimate - down, seen.estimate + up


def widened(
    prices: Prices, periods: Sequence[Prices], latest: Prices | None, *, drifting: bool
) -> Prices:
    """For a new period. If only the `latest` rows were chosen on, the range holds theirs too."""
    cost = cost_of(prices)
    low, high = _wider(cost, _wander([*map(cost_of, periods)], cost.estimate, drifting=drifting))
    if low < cost.low:  # A cost falls by a factor, and so never to nothing.
        low = cost.low * float(np.exp((low - cost.low) / cost.estimate)) if cost.low else 0
    if latest:
        low, high = min(low, latest.held_out["low"]), max(high, latest.held_out["high"])
    own, others = prices.held_out.copy(), dict(cast(dict[str, Alternative], prices.alternatives))
    own["low"], own["high"] = low, high
    for name, seen in savings_of(prices).items():
        by = _wander([savings_of(each)[name] for each in periods], seen.estimate, drifting=drifting)
        low, high = _wider(seen, by)
        others[name] = others[name] | {"saving_low": low, "saving_high": high}
    return Prices(prices.per_1000, own, cast(Alternatives, others))
