"""A rule, which holds all that is needed to decide a new case."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lessonlib.advice.risk.curves import Curve
from lessonlib.inputs import Floats


def saving(risk: Any, false_alarm: float, miss: Any) -> Any:
    """What flagging a case should save."""
    return risk * miss - (1 - risk) * false_alarm


class Draw(NamedTuple):
    """Of the tied cases with this score and this cost of a miss, a share is flagged by lot."""

    score: float
    miss: float
    share: float


@dataclass(frozen=True)
class Rule:
    """Flag a case whose priority is at or above the bar. Higher scores are riskier here."""

    curve: Curve
    false_alarm: float
    own_costs: bool
    """If so, a case's priority is what flagging it should save. If not, it is its score."""
    bar: float
    lot: Draw | None = None
    bonus: float = 0
    """What a floor adds to the cost of every miss, in working out priorities."""

    def threshold(self, miss: Any) -> Any:
        """The lowest score that is sure to be flagged, for each cost of a miss."""
        if not self.own_costs:
            return np.broadcast_to(self.bar, np.shape(miss))
        needed = (self.false_alarm + self.bar) / (self.false_alarm + miss + self.bonus)
        return self.curve.lowest_score(needed, miss)

    def priority(self, scores: Floats, miss: Floats) -> Floats:
        if not self.own_costs:
            return scores
        return np.asarray(
            saving(self.curve.risk(scores, miss), self.false_alarm, miss + self.bonus)
        )

    def flags(self, scores: Floats, miss: Floats) -> Floats:
        """Each case's chance of being flagged, which is 0 or 1 outside a lot."""
        flags = (scores >= self.threshold(miss)).astype(float)
        if self.lot:
            tied = (scores == self.lot.score) & ((miss == self.lot.miss) | (not self.own_costs))
            flags[tied] = np.maximum(flags[tied], self.lot.share)
        return np.asarray(flags)
