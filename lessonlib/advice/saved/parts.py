"""The parts of a saved rule. Scores are on the reader's own scale."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lessonlib.advice.settings import WeightKind

Share = Annotated[float, Meta(ge=0, le=1)]
Limit = Annotated[float, Meta(gt=0, le=1)]
Cost = Annotated[float, Meta(gt=1e-100, lt=1e100)]
Amount = Annotated[float, Meta(ge=0)]
Number = Annotated[float, Meta(gt=-1e101, lt=1e101)]
Numbers = Annotated[list[Number], Meta(min_length=1, max_length=1000)]


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A misspelt field is refused, since it would otherwise be silently ignored."""


class Columns(Part, frozen=True):
    """Where the scores and outcomes were, and how to read them."""

    score: str
    label: str
    positive: str
    negative: str | None = None
    scale: Literal[1, 100] | None = None
    lower_is_riskier: bool = False
    weight: str | None = None
    weights_are: WeightKind | None = None
    case: str | None = None
    oversampled: bool = False
    """Whether the base rate was given, and not taken from the rows."""


class Costs(Part, frozen=True):
    false_alarm: Cost
    miss: Cost | str
    """An amount, or the name of a column of them."""
    unit: str | None = None


class Bounds(Part, frozen=True):
    capacity: Annotated[float, Meta(gt=0, lt=1e15)] | None = None
    """A share, or above 1 a count."""
    batch: Annotated[int, Meta(ge=1)] | None = None
    min_recall: Limit | None = None
    min_precision: Limit | None = None


class AtThreshold(Part, frozen=True, tag_field="by", tag="threshold"):
    """Flag a case whose score reaches this."""

    threshold: float


class BySaving(Part, frozen=True, tag_field="by", tag="saving"):
    """Flag a case if that should save at least so much, with a bonus on each miss's cost."""

    least: Annotated[float, Meta(ge=-1e150, le=1e150)]
    bonus: Amount = 0
    as_stated: bool = False
    """Whether the scores are taken as risks, and not read off the curve."""


class Lot(Part, frozen=True):
    """Also flag a share of the cases that are tied here."""

    score: float
    miss_cost: Amount
    share: Share


class Curve(Part, frozen=True):
    """The log-odds at some scores, safest first, and what some costs of a miss add to them."""

    scores: Numbers
    log_odds: Numbers
    misses: Numbers
    shifts: Numbers

    def __post_init__(self) -> None:
        if len(self.scores) != len(self.log_odds) or len(self.misses) != len(self.shifts):
            raise ValueError("The lists differ in length")
        if self.log_odds != sorted(self.log_odds) or self.misses != sorted(self.misses):
            raise ValueError("The lists are out of order")


class Promised(Part, frozen=True):
    """What was expected of the rule, and what the cases that it was chosen on were like."""

    cost: Amount
    """Per 1,000 cases. The next two end its 95% interval."""
    low: Amount
    high: Amount
    reaching: Share
    """The share of cases that the rule flagged, before any count was rationed."""
    auc_gap: Annotated[float, Meta(ge=-1, le=1)]
    """How much the curve overstated their AUC, as it does where the risk is not quite rising."""
    cases: Annotated[float, Meta(gt=0)]
    positives: Annotated[float, Meta(gt=0)]
    negatives: Annotated[float, Meta(gt=0)]
    """These three are how many independent cases the rows were worth."""
    edges: list[Number]
    """Between bands of scores, safest first."""
    shares: list[Share]
    """Of the cases, in each band."""

    def __post_init__(self) -> None:
        if len(self.shares) != len(self.edges) + 1 or not abs(sum(self.shares) - 1) < 0.01:
            raise ValueError("There must be a share for each band, and they must add up to 1")
