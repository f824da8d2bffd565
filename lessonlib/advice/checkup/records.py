"""The parts of a check that are read by key, in Python and in `--json` alike."""

from typing import Literal, TypedDict

from lessonlib.advice.settings import LimitName

Advice = Literal["keep", "move", "refit"]


class Range(TypedDict):
    """An estimate, and the ends of its 95% interval."""

    estimate: float
    low: float
    high: float


class Simple(TypedDict):
    """A rule that needs no model, on the same cases. Amounts are per 1,000 cases."""

    cost: float | None
    """None unless the outcomes cover all the scores."""
    saving: Range
    """How much less the rule that is checked costs."""
    allowed: bool
    """Whether the simple rule keeps the limits."""


class Limit(TypedDict):
    """A limit, beside the share that the rule reached."""

    name: LimitName
    limit: float
    found: Range
    broken: bool
    """Whether it was missed by more than luck would explain."""


class Doubt(TypedDict):
    """Outcomes that were set aside, since nearly all those on one side of the rule are alike."""

    flagged: bool
    """Which side."""
    only: Literal["positives", "negatives"]
    cases: int


class Calibration(TypedDict):
    """The share of positives among some cases, beside what the rule assumes of them."""

    cases: int
    """How many have a known outcome."""
    assumed: float | None
    """None if nothing is assumed, as with a threshold from elsewhere on a score of no scale."""
    found: Range
    gap: float
    """In log-odds. It is above 0 where there are more positives than were assumed."""
    errors: float
    """The gap in standard errors, which allow for the luck of the rule's own cases too."""


class Ranking(TypedDict):
    """The AUC, beside what it would be if the rule's risks were right for these scores."""

    auc: float
    assumed: float | None
    errors: float
    """How far it falls short, in standard errors."""


class Remedy(TypedDict):
    """What a new threshold on the same scores would do."""

    flags: float
    """Per 1,000 cases."""
    threshold: float | None
    """None if the outcomes show only which way to move, or each case has its own."""
    saving: float | None
    """What it should save per 1,000 cases, which is below 0 if a limit forces the move."""
    least_saving: float | None
    """We are 95% sure that it saves this much."""
