"""Results by period, as they are read by key in Python and in `--json`.

Costs are per 1,000 cases. A figure that a period does not have is NaN.
"""

from typing import Literal, TypedDict

from lessonlib.advice.evidence.records import Blunt
from lessonlib.advice.settings import LimitName

Unit = Literal["day", "week", "month", "quarter", "year", "decade", "period"]
Measure = Literal["risk", "top_risk", "base_rate", "scores", "reaching"]


class Period(TypedDict):
    """A period that has cases."""

    name: str
    """Such as "May 2009". Where the column only counts periods, it is such as "Period 3"."""
    start: str
    end: str
    """The first and last dates of its cases, as in 2009-05-04, or their numbers."""
    cases: float
    base_rate: float
    """The share of its cases that were positive. The next two end its 95% interval."""
    base_rate_low: float
    base_rate_high: float
    expected_rate: float
    """The share that its scores would lead one to expect, if their meaning never changed."""
    mean_score: float
    reaching: float
    """The share that reach the delivered rule's threshold, before any capacity is rationed."""
    judged: bool
    """Whether it was decided by a rule chosen on earlier rows. If not, the next four are NaN."""
    flagged: float
    """The share that this earlier rule flagged, within the capacity."""
    cost: float
    """What that rule cost. The next two end its 95% interval."""
    cost_low: float
    cost_high: float
    flag_all: float
    flag_none: float
    """What flagging everyone, and no one, would have cost."""
    broke: list[LimitName]
    """The limits that the earlier rule broke by more than luck. A capacity is, if rationed."""
    lost_to: Blunt | None
    """A simple rule that keeps the limits, and that cost less by more than luck."""


class Drift(TypedDict):
    """Something that differs between periods by more than luck, and by enough to matter."""

    measure: Measure
    """The "risk" is the share of positives among cases whose scores are like those of the whole
    file, and "top_risk" is that among the riskiest of them. For "scores" it is the mean score. The
    others are as in a `Period`."""
    earlier: str
    later: str
    """The two periods that most plainly differ."""
    before: float
    after: float
    """The measure in each."""


class OverTime(TypedDict):
    """How the rule's method fared as time passed."""

    unit: Unit
    periods: list[Period]
    """The earliest first."""
    judged_from: str | None
    """The first period that was decided by earlier rows. `held_out` and `alternatives` come from
    there on. It is None if the early rows were too few to choose on."""
    judged_cases: float
    chosen_from: str
    """The first period whose rows the delivered rule was chosen on."""
    chosen_cases: float
    chosen_cost: float
    """What the delivered rule should cost on cases like those."""
    drift: list[Drift]
    steady: bool
    """Whether nothing drifted, no limit was broken, and no simple rule won."""
