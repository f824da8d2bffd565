"""What was asked for, and the checks on it."""

from collections.abc import Sized
from itertools import combinations
from typing import Literal, TypedDict, cast, get_args
from unicodedata import category

from lessonlib.advice.cells.dates import DateOrder
from lessonlib.advice.cells.spelling import canonical
from lessonlib.inputs import InputError, as_number

Scale = Literal["probability", "percent", "other"]
WeightKind = Literal["counts", "sampling"]
LimitName = Literal["capacity", "min_recall", "min_precision"]

MOST_MODELS = 20


class Settings(TypedDict):
    """The arguments of `decide`. Any that was left out is None."""

    label: str
    score: str
    """Of several, the one that was chosen."""
    positive: str
    """The positive class as text, which is "1" if it was left out."""
    cost_fp: float
    cost_fn: float | str
    """An amount, or the name of a column of them."""
    capacity: float | None
    """A share, or above 1 a count."""
    batch: int | None
    """How many cases a count is for. Unless it was given, it is the number in the table."""
    min_recall: float | None
    min_precision: float | None
    base_rate: float | None
    group: str | None
    scale: Scale | None
    lower_is_riskier: bool | None
    weight: str | None
    weights_are: WeightKind | None
    case: str | None
    unit: str | None
    date: str | None
    date_order: DateOrder | None


def checked_cost(value: object, name: str) -> float:
    if not 1e-100 < (cost := as_number(value, name)) < 1e100:
        raise InputError(f"{name} must be a finite amount above 0, not {cost:g}.")
    return cost


def checked_share(value: object, name: str) -> float | None:
    if value is None:
        return None
    if not 0 < (share := as_number(value, name)) <= 1:
        raise InputError(f"{name} must be above 0 and at most 1, as in 0.1 for 10%, not {share:g}.")
    return share


def checked_capacity(value: object) -> float | None:
    if value is None:
        return None
    capacity = as_number(value, "The capacity")
    if not (0 < capacity <= 1 or (1 < capacity < 1e15 and capacity.is_integer())):
        raise InputError(
            "The capacity must be a share above 0, as in 0.1 for 10%, or a whole number of cases, "
            f"not {capacity:g}."
        )
    return int(capacity) if capacity > 1 else capacity


def _is_many(value: object) -> bool:
    return isinstance(value, Sized) and not isinstance(value, str | tuple)


def checked_miss(value: object) -> float | str:
    if _is_many(value):
        raise InputError("cost_fn must be one amount, or the name of a column of the table.")
    return value if isinstance(value, str) else checked_cost(value, "The cost of a miss")


def checked_scores(value: object) -> list[str]:
    """The names of the columns of scores."""
    if not isinstance(value, list):
        return [cast(str, value)]  # which `check_columns` looks at
    if not 0 < len(value) <= MOST_MODELS:
        raise InputError(
            f"score must name from 1 to {MOST_MODELS} columns of the table, not {len(value):,}."
        )
    return value


def check_currencies(one: str | None, other: str | None) -> None:
    """Refuse two different signs. A word, such as pounds or EUR, may be another name for either."""
    signs = [{c for c in unit or "" if category(c) == "Sc"} for unit in (one, other)]
    if all(signs) and signs[0] != signs[1]:
        raise InputError(f"The costs are in {one} and {other}. Give them all in one unit.")


def check_columns(asked: Settings) -> None:
    """Refuse what is not a column's name, and a column with two purposes that clash."""
    for purpose in ("label", "score", "group", "weight", "case", "date"):
        name = asked.get(purpose)
        if _is_many(name) or (name is None and purpose in ("label", "score")):
            raise InputError(
                f"{purpose} must be the name of one column of the table, and "
                f"{'None' if name is None else 'a whole ' + type(name).__name__} was given."
            )
    for one, other in combinations(("score", "weight", "case", "date"), 2):
        name, twin = asked.get(one), asked.get(other)
        if None not in (name, twin) and canonical(name) == canonical(twin):
            raise InputError(
                f"{name!r} is both the {one} and the {other}. Name two different columns."
            )


def check_choices(asked: Settings) -> None:
    """Refuse a word that is not on offer, and settings that make no sense together."""
    for name, given, choices in [
        ("scale", asked["scale"], get_args(Scale)),
        ("weights_are", asked["weights_are"], get_args(WeightKind)),
        ("date_order", asked["date_order"], get_args(DateOrder)),
        ("lower_is_riskier", asked["lower_is_riskier"], (True, False)),
    ]:
        if _is_many(given) or (given is not None and given not in choices):
            raise InputError(f"{name} must be one of {choices}, not {given!r}.")
    if asked["base_rate"] == 1:
        raise InputError("The base rate must be below 1, or there is nothing to decide.")
    if asked["batch"] and (asked["capacity"] or 1) <= 1:
        raise InputError(
            "--batch says how many cases a capacity is for. Give --capacity as a number of cases, "
            "or leave out --batch."
        )
    if asked["weights_are"] and asked["weight"] is None:
        raise InputError("You said what the weights are, but not where. Name them with --weight.")
    if asked["date_order"] and asked["date"] is None:
        raise InputError("You said how dates are written, but not where. Name them with --date.")


def option(flag: str, argument: str) -> str:
    """How a message names a setting, for users of the command and of Python alike."""
    return f"{flag} ({argument} in Python)"
