"""Every measurement of a rule, so that what writes or draws need not look at a case."""

from dataclasses import dataclass

import numpy as np

from lessonlib.advice.cases.reading import Source
from lessonlib.advice.cases.rows import Cases
from lessonlib.advice.evidence import counts, curves, whatifs
from lessonlib.advice.evidence.appraisal import Appraisal
from lessonlib.advice.evidence.doubts import Doubts
from lessonlib.advice.evidence.prices import Prices
from lessonlib.advice.evidence.ranking import walk
from lessonlib.advice.evidence.records import AtThreshold, Group, Margin, OtherCosts
from lessonlib.advice.evidence.scores import Scores, measure_scores
from lessonlib.advice.risk.estimate import Method
from lessonlib.advice.rule.chosen import Chosen
from lessonlib.advice.rule.lineup import line_up
from lessonlib.advice.rule.policy import Policy
from lessonlib.advice.rule.rounding import written
from lessonlib.decisions.costs import Costs


@dataclass(frozen=True)
class Evidence:
    """What a rule does and costs, and how good its scores are."""

    policy: Policy
    standing: Policy
    """The same, but for a capacity that is a count: the cases among which that is rationed."""
    method: Method
    stakes_matter: bool
    """Whether the cost of a miss is used as evidence."""
    limited: bool
    """Whether the limits moved the rule."""
    margin: Margin | None
    scores: Scores
    prices: Prices
    own_prices: Prices
    """The same, unless the rule was chosen on the latest rows alone. Then they are for those."""
    threshold_interval: list[float]
    nearly_as_good: list[float] | None
    other_costs: list[OtherCosts]
    tuned_threshold: float
    cost_threshold: float
    """The formula's threshold, as a probability."""
    at_cost_threshold: AtThreshold
    groups: list[Group]
    curves: curves.Curves


def gather_evidence(
    chosen: Chosen,
    appraisal: Appraisal,
    source: Source,
    prices: Prices | None = None,
    file: Cases | None = None,
    *,
    steady: bool = True,
) -> Evidence:
    """Measure the rule that is delivered. Any `prices` take the place of its `appraisal`'s.

    If it was chosen on only some of the cases in the `source`, the `file` has them all. Unless
    they were `steady` over time, no limit is sure to hold.
    """
    chooser, risk, limits, ours = chosen.chooser, chosen.risk, chosen.limits, chosen.ours
    cases, scale, ordered = chooser.cases, risk.scale, chooser.with_bonus(ours.rule.bonus)
    standing = policy = chosen.policy(ours.rule)
    if chosen.standing is not ours.rule:
        standing = chosen.policy(chosen.standing)
    ledger, doubts = appraisal.ledger, Doubts(ordered, risk, limits)
    prices, file = prices or appraisal.prices, file or cases
    own = appraisal.prices if len(cases.scores) < len(file.scores) else prices
    in_file = policy.flags if file is cases else ours.rule.flags(file.scores, file.miss)
    in_order = walk(cases, ordered.lineup)
    by_score = walk(cases, line_up(cases.scores)) if cases.own_costs else in_order
    scores = measure_scores(cases, file, source, risk, by_score)
    miss = np.average(cases.miss, weights=cases.weight) if cases.own_costs else cases.usual_miss
    formula = Costs(fp=cases.false_alarm, fn=miss).threshold
    caught, wasted = np.array([[prices.per_1000["catches"]], [prices.per_1000["false_alarms"]]])
    return Evidence(
        policy=policy,
        standing=standing,
        method=risk.method,
        stakes_matter=risk.stakes_matter,
        limited=ours.limited,
        margin=whatifs.margin(chooser, ledger, limits, ours, steady=steady),
        scores=scores,
        prices=prices,
        own_prices=own,
        threshold_interval=doubts.threshold_interval(policy),
        nearly_as_good=doubts.nearly_as_good(ours.rule, policy),
        other_costs=whatifs.other_costs(chooser, ledger, limits, scale, ours, policy.flags),
        tuned_threshold=written(cases, scale, by_score.bars[by_score.cost.argmin()]),
        cost_threshold=formula,
        at_cost_threshold=counts.at_threshold(file, cases.as_score(formula, scale)),
        groups=counts.by_group(file, in_file, source.groups) if source.groups else [],
        curves=curves.Curves(
            curves.cost_curve(ordered, limits, in_order, own),
            curves.risk_curve(cases, risk, scores, policy, ours.rule.bar),
            curves.outcomes(by_score.catches, by_score.false_alarms, ledger.base_rate),
            curves.outcomes(caught, wasted, ledger.base_rate),
        ),
    )
