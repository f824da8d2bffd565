"""Widen the ranges, where periods differ by more than luck."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from lessonlib.advice.evidence.ledger import Z
from lessonlib.advice.evidence.prices import Prices
from lessonlib.advice.evidence.records import Alternative, Alternatives
from lessonlib.advice.periods.shifts import reach
from lessonlib.scoring.intervals import Interval

UNEQUAL = reach(0.05)


def cost_of(prices: Prices) -> Interval:
    return Interval(prices.held_out["cost"], prices.held_out["low"], prices.held_out["high"])


def savings_of(prices: Prices) -> dict[str, Interval]:
    others = cast(dict[str, Alternative], prices.alternatives)
    return {n: Interval(o["saving"], o["saving_low"], o["saving_high"]) for n, o in others.items()}


def _between(periods: Sequence[Interval], centre: float, *, drifting: bool) -> tuple[float, int]:
    """The variance of the periods' true figures, by Paule and Mandel's way, and how many count.

    Unless they are known to be drifting, Cochran's test must find it.
    """
    seen = np.array([each for each in periods if each.high > each.low]).reshape(-1, 3)
    if not (spare := max(len(seen) - 1, 0)):
        return 0, len(seen)
    within, squares = ((seen[:, 2] - seen[:, 1]) / (2 * Z)) ** 2, (seen[:, 0] - centre) ** 2
    excess = np.sum((seen[:, 0] - np.average(seen[:, 0], weights=1 / within)) ** 2 / within)
    small = 2 / (9 * spare)  # for Wilson and Hilferty's approximation to chi-squared
    if excess <= spare * (1 if drifting else (1 - small + UNEQUAL * small**0.5) ** 3):
        return 0, len(seen)
    between = squares.sum() / spare
    for _ in range(30):
        between *= np.sum(squares / (within + between)) / spare
    return float(between), len(seen)


def with_wider_cost(
    prices: Prices, periods: Sequence[Prices], latest: Prices | None, *, drifting: bool
) -> Prices:
    """For a new period. If only the `latest` rows were chosen on, the range holds theirs too."""
    cost, low, high = seen = cost_of(prices)
    between, count = _between([*map(cost_of, periods)], cost, drifting=drifting)
    if between and low < high:
        by = (Z + (Z**3 + Z) / (4 * (count - 1))) * np.sqrt(between * (1 + 1 / count))  # Student's
        down, up = np.hypot([cost - seen.low, seen.high - cost], by).tolist()
        # A cost falls by a factor, and so never to nothing.
        low, high = low * float(np.exp((cost - down - low) / cost)) if low else 0, cost + up
    if latest:
        low, high = min(low, latest.held_out["low"]), max(high, latest.held_out["high"])
    return prices._replace(held_out=prices.held_out | {"low": low, "high": high})


def _spanning(seen: Interval, periods: Sequence[Interval]) -> tuple[float, float]:
    """The range that holds every period's own, once that is drawn towards the range for them all
    by the share of its variance that is luck. So a period of few cases stretches it little."""
    between, (low, high) = _between(periods, seen.estimate, drifting=True)[0], seen[1:]
    for each in periods if between else ():
        say = between / (between + ((each.high - each.low) / (2 * Z)) ** 2)
        low = min(low, seen.low + say * (each.low - seen.low))
        high = max(high, seen.high + say * (each.high - seen.high))
    return low, high


def with_wider_savings(prices: Prices, periods: Sequence[Prices]) -> Prices:
    """For a new period like any of these. Savings are skewed, so no shape is assumed for them."""
    others = dict(cast(dict[str, Alternative], prices.alternatives))
    for name, seen in savings_of(prices).items():
        low, high = _spanning(seen, [savings_of(each)[name] for each in periods])
        others[name] = others[name] | {"saving_low": low, "saving_high": high}
    return prices._replace(alternatives=cast(Alternatives, others))
