"""The columns, costs and limits that `decide` and `check` both take."""

from typing import Annotated

from typer import Option

from lessonlib.cli.values import capacity_option, choice_option, column_option, share_option
from lessonlib.errors import InputError

Positive = Annotated[str | None, Option(help="The outcome to detect, if not 1 or a rule's own.")]
CostColumn = Annotated[str | None, column_option("Each case's own cost of a miss.")]
Unit = Annotated[str | None, Option(help="What the costs are in, such as £ or hours.")]
ScoreScale = Annotated[
    str | None, choice_option("What the score is.", "probability", "percent", "other")
]
Direction = Annotated[
    bool | None, Option("--lower-is-riskier/--higher-is-riskier", help="Which way the score runs.")
]
Weight = Annotated[str | None, column_option("Each row's count or sampling weight.")]
Case = Annotated[str | None, column_option("Which rows are of the same case.")]
Capacity = Annotated[
    float | None, capacity_option("Flag at most this share of cases, or this many.")
]
MinRecall = Annotated[float | None, share_option("Catch at least this share of positives.")]
MinPrecision = Annotated[float | None, share_option("Keep precision at least this high.")]


def unit_of(unit: str | None, *costs: float | None) -> str | None:
    """The unit that was named, or else the currency that the costs were typed in."""
    from lessonlib.advice.settings import check_currencies
    from lessonlib.advice.typed import currency

    check_currencies(unit, typed := currency(*costs))
    return unit or typed


def miss_of(amount: float | None, column: str | None, *, needed: bool) -> float | str | None:
    given = [each for each in (amount, column) if each is not None]
    if len(given) > 1 or (needed and not given):
        raise InputError("Give the cost of a miss once, with --cost-fn or --cost-fn-column.")
    return given[0] if given else None
