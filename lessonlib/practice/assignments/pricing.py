"""What flags cost on average, by the true chances. No outcome is drawn, so there is no luck."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from lessonlib.practice.assignments.truth import Truth


class Bill(NamedTuple):
    """Expected costs, in pounds."""

    cost: float
    simple: float
    """Of flagging everyone or no one, whichever is cheaper."""
    best: float

    @property
    def score(self) -> float:
        """From 0 at the simple rule, or anything worse, to 100 at the best possible.

        >>> Bill(cost=70, simple=100, best=60).score
        75.0
        """
        return round(max(0.0, 100 * (self.simple - self.cost) / (self.simple - self.best)), 1)


def price(truth: Truth, flags: Sequence[bool]) -> Bill:
    acting = [truth.cost_fp * (1 - p) for p in truth.chances]
    waiting = [truth.cost_fn * p for p in truth.chances]
    return Bill(
        math.fsum(a if flag else w for flag, a, w in zip(flags, acting, waiting, strict=True)),
        min(math.fsum(acting), math.fsum(waiting)),
        math.fsum(map(min, acting, waiting)),
    )
