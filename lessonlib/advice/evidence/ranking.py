"""What every step down an order of the cases would have caught and cost, on these rows."""

from typing import NamedTuple

import numpy as np

from lessonlib.advice.cases.rows import Cases
from lessonlib.advice.rule.lineup import Lineup
from lessonlib.inputs import Flags, Floats


class Steps(NamedTuple):
    """Each is per 1,000 cases in deployment. Step 0 flags no one."""

    bars: Floats
    catches: Floats
    false_alarms: Floats
    cost: Floats

    @property
    def average_precision(self) -> float:
        precision = self.catches[1:] / (self.catches + self.false_alarms)[1:]
        return float(np.diff(self.catches) @ precision / self.catches[-1])


def auc_if(cases: Cases, chances: Floats | Flags) -> float:
    """The AUC, if each case is positive with this chance."""
    positives = np.add.reduceat(cases.weight * chances, cases.levels)
    negatives = np.add.reduceat(cases.weight, cases.levels) - positives
    beaten = np.cumsum(negatives) - negatives / 2
    return float(positives @ beaten / (positives.sum() * negatives.sum()))


def walk(cases: Cases, lineup: Lineup) -> Steps:
    positives = cases.weight * cases.labels
    catches, false_alarms = lineup.running(positives), lineup.running(cases.weight - positives)
    saved = (
        lineup.running(positives * cases.miss) if cases.own_costs else catches * cases.usual_miss
    )
    cost = cases.false_alarm * false_alarms + (saved[-1] - saved)
    return Steps(
        lineup.bars, *(1000 / cases.total * each for each in (catches, false_alarms, cost))
    )
