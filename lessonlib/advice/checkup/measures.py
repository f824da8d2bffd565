"""What a rule did on the cases whose outcomes are known."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lessonlib.advice.cases.rows import Cases
from lessonlib.advice.checkup.records import Calibration, Limit, Range, Ranking
from lessonlib.advice.evidence.ledger import Ledger, share_interval
from lessonlib.advice.evidence.ranking import auc_if
from lessonlib.advice.evidence.records import Bin
from lessonlib.advice.evidence.scores import tenths
from lessonlib.advice.later.movement import CLEAR
from lessonlib.advice.risk.curves import uncertain_risks
from lessonlib.advice.saved.rule import SavedRule
from lessonlib.advice.settings import LimitName
from lessonlib.inputs import Flags, Floats
from lessonlib.models.odds import logit, sigmoid
from lessonlib.scoring.intervals import Interval

LIKELY = 1.65  # standard errors: enough to choose between remedies, once one is needed
BORROWED = 2.5
GAP = 0.2  # in log-odds


def is_off(found: Calibration | None, errors: float = CLEAR) -> bool:
    return bool(found and abs(found["gap"]) >= GAP and abs(found["errors"]) > errors)


def as_range(interval: Interval, times: float = 1) -> Range:
    estimate, low, high = (times * float(end) for end in interval)
    return Range(estimate=estimate, low=low, high=high)


def _auc_variance(auc: float, positives: float, negatives: float) -> float:
    """Hanley and McNeil's, which needs only the counts."""
    among = positives * (auc / (2 - auc) - auc**2) + negatives * (2 * auc**2 / (1 + auc) - auc**2)
    return (auc * (1 - auc) + among) / (positives * negatives)


@dataclass(frozen=True, eq=False)
class Audit:
    """A rule's decisions on some cases, with their outcomes."""

    rule: SavedRule
    cases: Cases
    flags: Floats
    """Each case's chance of a flag."""

    @cached_property
    def assumed(self) -> Floats | None:
        """Each case's risk, as the rule has it."""
        if not (self.rule.risk or self.rule.columns.scale):
            return None
        return uncertain_risks(self.rule.curve, self.cases.scores, self.cases.miss)

    @cached_property
    def ledger(self) -> Ledger:
        cases = self.cases
        risks = np.full(len(cases.scores), 0.5) if self.assumed is None else self.assumed
        return Ledger(cases, risks)

    def _share_positive(self, among: Floats) -> Interval:
        return share_interval(
            self.ledger.positives.tally(among), self.ledger.negatives.tally(among)
        )

    def floor(self, name: LimitName, limit: float) -> Limit:
        found, positives = self._share_positive(self.flags), self.ledger.positives
        if name == "min_recall":
            found = share_interval(positives.tally(self.flags), positives.tally(1 - self.flags))
        return Limit(name=name, limit=limit, found=as_range(found), broken=bool(found.high < limit))

    def calibration(self, among: Flags, share: float) -> Calibration:
        """`share` is how much of the whole batch these cases stand for."""
        cases, found = self.cases, self._share_positive(among.astype(float))
        counted = among.sum() if np.any(cases.given % 1) else cases.given[among].sum()
        record = Calibration(
            cases=int(counted), assumed=None, found=as_range(found), gap=0, errors=0
        )
        if self.assumed is None:
            return record
        weight, promised = cases.weight[among], self.rule.promised
        assumed = float(np.average(self.assumed[among], weights=weight))
        size = weight.sum() ** 2 / cases.variance[among].sum()
        if cases.mix != (1, 1):  # the outcome that was oversampled is the better known
            size = max(size, float(cases.worth[among].sum()))
        seen = (size * float(found.estimate) + assumed) / (size + 1)
        gap, middle = float(logit(seen) - logit(assumed)), (seen + assumed) / 2
        # A curve borrows from the cases on either side, so a part is known as if it were larger.
        then = 1 / (min(BORROWED * share, 1) * promised.cases) if promised else 0
        variance = (1 / size + then) * middle
        errors = (float(found.estimate) - assumed) / (variance * (1 - middle)) ** 0.5
        return record | {"assumed": assumed, "gap": gap, "errors": float(errors)}

    def ranking(self) -> Ranking | None:
        cases, promised = self.cases, self.rule.promised
        if cases.labels.all() or not cases.labels.any():
            return None
        auc = auc_if(cases, cases.labels)
        if self.assumed is None or promised is None:
            return Ranking(auc=auc, assumed=None, errors=0)
        log_odds, rate = logit(self.assumed), self.ledger.base_rate
        for _ in range(8):  # More or fewer positives, in the same order, are no fault of ranking.
            log_odds += logit(rate) - logit(np.average(sigmoid(log_odds), weights=cases.weight))
            log_odds = np.clip(log_odds, -30, 30)
        assumed = auc_if(cases, sigmoid(log_odds)) - promised.auc_gap
        counts = [
            (cases.positives, cases.total - cases.positives),
            (promised.positives, promised.negatives),
        ]
        variance = sum(_auc_variance(min(max(assumed, 0.5), 0.99), *each) for each in counts)
        return Ranking(auc=auc, assumed=assumed, errors=(assumed - auc) / variance**0.5)

    def bins(self) -> list[Bin]:
        """Tenths of the cases by the risk that the rule assumes, which is each `forecast`."""
        if self.assumed is None:
            return []
        order = np.argsort(self.assumed, kind="stable")
        names = ("labels", "scores", "miss", "given", "worth", "grain")
        by_risk = replace(self.cases, **{name: getattr(self.cases, name)[order] for name in names})
        return tenths(by_risk, self.assumed[order])
