"""Models side by side, as they are read by key in Python and in `--json`.

Costs are per 1,000 cases. A figure that a model does not have is NaN.
"""

from typing import Literal, TypedDict

from lessonlib.advice.rule.policy import Lot, PolicyName

Verdict = Literal["chosen", "tie", "miscalibrated", "ranks_worse", "costs_more", "no_rule"]


class Model(TypedDict):
    """One column of scores, under a rule of its own."""

    score: str
    verdict: Verdict
    """A "tie" costs what the chosen model does, to within luck. So does one that is only
    "miscalibrated", but not if it is cut at the formula's threshold. The next two clearly cost
    more: "ranks_worse" also has a clearly lower AUC. With "no_rule", none keeps the limits."""
    policy: PolicyName | None
    threshold: float
    lot: Lot | None
    """These three are its rule, as in a `Decision`. With a capacity that is a count, they are the
    rule for any batch, as in its sentence and its saved file."""
    drifted_from: str | None
    """With dates, the first period since its scores changed in a way that the others' did not."""
    compared_from: str | None
    """The first period that the figures below are for, if a change in a model cut them short."""
    cost: float
    """On new cases, before any `allowance`. The next two end its 95% interval."""
    low: float
    high: float
    extra_cost: float
    """How much more it costs than the chosen model, on the same rows. The next two end an interval
    that holds for all the models at once, 95% of the time."""
    extra_low: float
    extra_high: float
    auc: float
    auc_gap: float
    """The chosen model's AUC less this one's. The next two end an interval of the same kind."""
    auc_gap_low: float
    auc_gap_high: float
    extra_as_stated: float
    """How much more than its own rule it would cost to take its scores as risks, as they stand."""


class Comparison(TypedDict):
    """Which model to use."""

    chosen: str
    tied: list[str]
    """The other models whose cost cannot be told from the chosen one's."""
    allowance: float
    """What was added to the chosen model's cost, for the luck of being the best of these."""
    models: list[Model]
    """The chosen one first, and then the cheapest first."""
