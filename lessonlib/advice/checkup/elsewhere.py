"""A threshold that was chosen elsewhere, as a rule that promised nothing."""

import numpy as np

from lessonlib.advice.later.revising import revised
from lessonlib.advice.saved import parts
from lessonlib.advice.saved.rule import VERSION, SavedRule
from lessonlib.advice.settings import Scale, check_choices, checked_cost, checked_miss
from lessonlib.advice.typed import Percentage
from lessonlib.errors import InputError
from lessonlib.inputs import Floats, as_number


def rule_at(
    threshold: object,
    label: str | None,
    score: str | None,
    cost_fp: float | None,
    cost_fn: float | str | None,
) -> SavedRule:
    if label is None or score is None or cost_fp is None or cost_fn is None:
        raise InputError(
            "To judge a threshold that was chosen elsewhere, name the outcomes and the scores, and "
            "give both costs: --label, --score, --cost-fp and --cost-fn."
        )
    if not np.isfinite(cut := as_number(threshold, "The threshold")):
        raise InputError(f"The threshold must be a finite number, not {cut}.")
    return SavedRule(
        format="lessonlib rule",
        version=VERSION,
        rule="",
        flag=parts.AtThreshold(cut),
        seed=0,
        columns=parts.Columns(score=score, label=label, positive="1"),
        costs=parts.Costs(
            checked_cost(cost_fp, "The cost of a false alarm"), checked_miss(cost_fn)
        ),
        limits=parts.Bounds(),
    )


def described(
    rule: SavedRule, scale: Scale | None, lower_is_riskier: bool | None, unit: str | None
) -> SavedRule:
    check_choices(rule.settings | {"scale": scale, "lower_is_riskier": lower_is_riskier})
    top = {"probability": 1, "percent": 100}.get(scale or "")
    columns = revised(rule.columns, scale=top, lower_is_riskier=lower_is_riskier)
    return revised(rule, columns=columns, costs=revised(rule.costs, unit=unit))


def on_its_scale(rule: SavedRule, typed: object, scores: Floats, said: Scale | None) -> SavedRule:
    """Scores from 0 to 1 are taken to claim that they are risks, unless they are `said` not to."""
    given, scale = rule.sign * scores, rule.columns.scale
    if not said and given.min() >= 0 and given.max() <= 1:
        scale = 1
    threshold = rule.sign * rule.fitted.bar
    if isinstance(typed, Percentage) and scale != 1:
        threshold = round(100 * threshold, 12)
    flag = parts.AtThreshold(threshold)
    rule = revised(rule, flag=flag, columns=revised(rule.columns, scale=scale))
    rule.check_threshold()
    return rule
