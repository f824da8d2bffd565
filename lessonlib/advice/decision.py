"""What `decide` found."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lessonlib.advice.comparison.records import Comparison
from lessonlib.advice.evidence import Evidence
from lessonlib.advice.evidence.curves import Curves
from lessonlib.advice.evidence.records import (
    Alternatives,
    AtThreshold,
    Bin,
    Group,
    HeldOut,
    Margin,
    OtherCosts,
    Per1000,
)
from lessonlib.advice.findings import Findings
from lessonlib.advice.periods.records import OverTime
from lessonlib.advice.results import Result
from lessonlib.advice.risk.estimate import Method
from lessonlib.advice.rule.policy import Lot, PolicyName, ThresholdAtCost
from lessonlib.advice.rule.rules import Rule
from lessonlib.advice.saved.rule import SavedRule
from lessonlib.advice.settings import Settings
from lessonlib.inputs import Column, InputError, as_numbers
from lessonlib.models.odds import plain


@dataclass(frozen=True, repr=False)
class Decision(Result):
    """A rule and the evidence for it. Thresholds are on the scale of the scores as given."""

    rule: str
    """The rule in one sentence."""
    policy: PolicyName
    """One of "threshold", "threshold_by_cost", "flag_all" and "flag_none"."""
    recommended_threshold: float
    """Flag at or above this, or at or below it with `lower_is_riskier`. For "flag_all" and
    "flag_none", it is beyond all the scores. For "threshold_by_cost", it is the threshold at the
    median cost of a miss."""
    threshold_interval: list[float]
    """A 95% interval for the best threshold."""
    lot: Lot | None
    """If a capacity ends among tied cases, their `score` and the `share` of them to pick by lot."""
    thresholds_by_cost: list[ThresholdAtCost]
    """Where each case has its own miss cost, the threshold at each decile of those costs."""
    per_1000: Per1000
    """The rule's flags, catches, misses and false alarms per 1,000 cases."""
    held_out: HeldOut
    """Its cost per 1,000 new cases with a 95% interval, its recall and its precision."""
    alternatives: Alternatives
    """For flag_all, flag_none and one_half: its cost, what the rule saves over it, and whether the
    limits allow it."""
    nearly_as_good: list[float] | None
    """The lowest and highest thresholds that should cost at most 5% more on new cases."""
    other_costs: list[OtherCosts]
    """The rules for half and for twice the cost of a miss, and what this rule would then waste."""
    margin: Margin | None
    """With limits: how sure they are to hold, and the `price` per 1,000 of making sure."""
    method: Method
    """One of "formula", "recalibrated" and "base_rate"."""
    reason: str
    """Why that method was chosen."""
    rows: int
    positives: int
    base_rate: float
    auc: float
    average_precision: float
    score_scale: int | None
    """1 for probabilities, 100 for percentages without a sign, and None for other scores."""
    brier: float | None
    calibration: list[Bin]
    """A `calibration_table`, if the scores could be probabilities."""
    cost_threshold: float
    """The formula's threshold, as a probability. With a cost for each case, for their mean."""
    at_cost_threshold: AtThreshold
    """tp, fp, fn, tn and total cost there, over all rows."""
    tuned_threshold: float
    """The single threshold that would have cost least on these rows."""
    groups: list[Group]
    comparison: Comparison | None
    """With several scores: each model's rule and cost, beside the chosen one's."""
    over_time: OverTime | None
    """With dates: the results by period, and what drifted."""
    warnings: list[str]
    notes: list[str]
    """What was skipped or assumed in reading the table."""
    settings: Settings
    """The columns, costs and limits that were asked for."""
    saved: SavedRule = field(compare=False)
    """The rule as `--save` keeps it, for `apply` and `check`."""
    fitted: Rule = field(compare=False)
    curves: Curves = field(compare=False)
    findings: Findings = field(compare=False)

    def threshold_for(self, miss_cost: Column) -> Any:
        """Where each case has its own miss cost, the threshold for one such cost, or for each.

        It is infinite if every score is flagged at that cost, or none is.
        """
        miss = as_numbers(miss_cost, "miss_cost")
        if np.any(miss < 0):
            raise InputError(f"The cost of a miss cannot be negative, and {miss.min():g} is.")
        each = miss[:, 0] if miss.shape[1:] == (1,) else miss
        sign = -1 if self.settings["lower_is_riskier"] else 1
        return plain(sign * self.fitted.threshold(each) + 0.0)

    def __repr__(self) -> str:
        return "\n".join([*self.findings.choice, self.rule, *self.warnings])


def gather(
    asked: Settings,
    rule: Rule,
    evidence: Evidence,
    findings: Findings,
    saved: SavedRule,
    comparison: Comparison | None,
    over_time: OverTime | None,
) -> Decision:
    """Each stage's results, under the names that readers use."""
    policy, scores = evidence.policy, evidence.scores
    return Decision(
        rule=findings.rule,
        policy=policy.name,
        recommended_threshold=policy.threshold,
        threshold_interval=evidence.threshold_interval,
        lot=policy.lot,
        thresholds_by_cost=policy.by_cost,
        per_1000=evidence.prices.per_1000,
        held_out=evidence.prices.held_out,
        alternatives=evidence.prices.alternatives,
        nearly_as_good=evidence.nearly_as_good,
        other_costs=evidence.other_costs,
        margin=evidence.margin,
        method=evidence.method,
        reason=findings.reason,
        rows=scores.rows,
        positives=scores.positives,
        base_rate=scores.base_rate,
        auc=scores.auc,
        average_precision=scores.average_precision,
        score_scale=scores.scale,
        brier=scores.brier,
        calibration=scores.calibration,
        cost_threshold=evidence.cost_threshold,
        at_cost_threshold=evidence.at_cost_threshold,
        tuned_threshold=evidence.tuned_threshold,
        groups=evidence.groups,
        comparison=comparison,
        over_time=over_time,
        warnings=findings.warnings,
        notes=findings.notes,
        settings=asked,
        saved=saved,
        fitted=rule,
        curves=evidence.curves,
        findings=findings,
    )
