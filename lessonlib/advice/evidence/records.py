"""The parts of the evidence that are read by key, in Python and in `--json` alike.

A rate with nothing below the line is NaN. A count is a fraction only with weights or a lot.
"""

from typing import Literal, TypedDict

from lessonlib.advice.rule.policy import PolicyName

Blunt = Literal["flag_all", "flag_none"]
"""The simple rules that need no model."""
BLUNT: tuple[Blunt, ...] = ("flag_all", "flag_none")


class Per1000(TypedDict):
    """What some decisions come to in 1,000 cases, at the base rate of deployment."""

    flags: float
    catches: float
    misses: float
    false_alarms: float
    base_rate: float
    """The share of positives that these counts assume."""


class HeldOut(TypedDict):
    """What to expect of the rule on new cases. Each `low` and `high` ends a 95% interval."""

    cost: float
    """Per 1,000 cases, with an allowance for the luck of choosing the rule on these rows."""
    low: float
    high: float
    recall: float
    recall_low: float
    precision: float
    precision_low: float


class Alternative(TypedDict):
    """A simple rule, beside the recommended one on the same rows."""

    cost: float
    """Per 1,000 cases."""
    saving: float
    """How much less the recommended rule costs. The next two end its 95% interval."""
    saving_low: float
    saving_high: float
    allowed: bool
    """Whether the simple rule keeps the limits."""


class Alternatives(TypedDict):
    """The simple rules."""

    flag_all: Alternative
    flag_none: Alternative
    one_half: Alternative
    """A threshold of 0.5, or of 50 for percentages."""


class OtherCosts(TypedDict):
    """The rule that would be chosen if the cost of a miss were out."""

    miss_times: float
    """What that cost is multiplied by."""
    policy: PolicyName
    threshold: float
    flags: float
    """Per 1,000 cases."""
    extra_cost: float
    """How much more the recommended rule would then cost than this one, per 1,000 cases."""


class Margin(TypedDict):
    """What it takes to keep the limits on new cases."""

    confidence: float
    """The limits hold in at least this share of files. It is NaN if the cases drift."""
    price: float
    """The cost per 1,000 above that of a rule that just meets the limits on these rows."""
    price_of_limits: float
    """What that rule in turn costs above the best with no limits."""
    positives_needed: int | None
    """If only flagging everyone or no one can be promised, how many positives would allow more."""


class AtThreshold(TypedDict):
    """The four cells at one threshold, in the rows as they are."""

    tp: float
    fp: float
    fn: float
    tn: float
    cost: float
    """The total over all rows."""


class Bin(TypedDict):
    """A row of a `calibration_table`. Its `forecast` and `share` are for deployment."""

    start: float
    end: float
    cases: float
    positives: float
    forecast: float
    """The mean score, as a probability."""
    share: float
    """The share that were positive. The next two end its 95% interval."""
    low: float
    high: float


class Group(TypedDict):
    """A row of a `subgroup_table` for the rule, with its cost, in the rows as they are."""

    group: str
    tn: float
    fp: float
    fn: float
    tp: float
    cases: float
    base_rate: float
    mean_score: float
    share_flagged: float
    recall: float
    """The next two end its 95% interval."""
    recall_low: float
    recall_high: float
    false_positive_rate: float
    precision: float
    cost_per_1000: float
