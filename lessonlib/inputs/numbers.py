"""Numbers become float64, whatever type they came in."""

import math
from datetime import date, time, timedelta
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessonlib.errors import InputError
from lessonlib.inputs.arrays import (
    Column,
    Flags,
    Floats,
    as_array,
    as_column,
    refuse,
    refuse_missing,
)

TIMES = (date, time, timedelta, np.datetime64, np.timedelta64)


def _is_number(value: object) -> bool:
    # NumPy counts a duration as an integer, whatever its unit.
    return isinstance(value, Real | Decimal | np.bool_) and not isinstance(value, TIMES)


def _refuse_strays(array: NDArray[Any], name: str) -> None:
    refuse_missing(array, name)
    stray = next((value for value in array.flat if not _is_number(value)), None)
    if isinstance(stray, TIMES):
        raise InputError(
            f"{name} must hold numbers, but holds dates or durations, such as {stray}. Choose a "
            "unit: for days, divide a duration, or a date less some start, by timedelta(days=1)."
        )
    if stray is not None:
        raise InputError(
            f"{name} must hold numbers, but holds {str(stray)!r}. Convert text to numbers, "
            "and categories to 0/1 columns with pandas.get_dummies(..., drop_first=True)."
        )


def as_numbers(values: object, name: str, *, infinite: bool = False) -> Floats:
    """Numbers of any shape as float64, with none missing and, unless allowed, none infinite."""
    array = as_array(values, name)
    if array.dtype.kind not in "biuf":
        _refuse_strays(array, name)
    numbers = np.asarray(array, dtype=np.float64)
    if not np.isfinite(numbers).all():
        refuse(np.isnan(numbers), name, "missing")
        if not infinite:
            refuse(np.isinf(numbers), name, "infinite")
    return numbers


def as_probabilities(values: object, name: str) -> Floats:
    """Numbers of any shape that all lie between 0 and 1."""
    numbers = as_numbers(values, name)
    outside = (numbers < 0) | (numbers > 1)
    if outside.any():
        raise InputError(
            f"{name} must hold probabilities between 0 and 1, but holds {numbers[outside][0]:g}. "
            "Divide percentages by 100, and calibrate raw scores first."
        )
    return numbers


def _span(low: float, high: float) -> str:
    if high < math.inf:
        return f" from {low:.10g} to {high:.10g}"
    return f" from {low:.10g} up" if low > -math.inf else ""


def as_number(value: Any, name: str, low: float = -math.inf, high: float = math.inf) -> float:
    """One number from `low` to `high`."""
    if isinstance(value, np.ndarray):
        value = value[()]
    if not _is_number(value) or not low <= float(value) <= high:
        raise InputError(f"{name} must be one number{_span(low, high)}, not {value}.")
    return float(value)


def as_count(value: object, name: str, low: float = 0, high: float = math.inf) -> int:
    """One whole number from `low` to `high`, which may be written as 1e3."""
    number = as_number(value, name, low, high)
    if not number.is_integer():
        raise InputError(f"{name} must be a whole number, not {value}.")
    return int(number)


def seeded(seed: object) -> np.random.RandomState:
    """A source of random numbers that, unlike default_rng, draws the same in every NumPy."""
    return np.random.RandomState(as_count(seed, "seed", high=2**32 - 1))


def as_scores(score: Column, name: str = "score") -> Floats:
    """One finite number for each case."""
    return as_numbers(as_column(score, name), name)


def precision_of(score: Column) -> type[np.floating[Any]]:
    """The type of float in which these scores were stored."""
    stored = as_array(score, "score").dtype
    return stored.type if stored in (np.float16, np.float32) else np.float64


def at_precision(thresholds: Any, precision: type[np.floating[Any]]) -> Floats:
    """Thresholds rounded as the scores were, so that a float32 score of 0.7 reaches 0.7."""
    with np.errstate(over="ignore"):
        rounded = np.asarray(thresholds, dtype=precision).astype(np.float64)
    return np.where(np.isfinite(rounded) & (rounded != 0), rounded, thresholds)


def reaches(score: Column, threshold: float) -> Flags:
    """Whether each case is flagged: whether its score is at or above the threshold."""
    cut = at_precision(as_number(threshold, "threshold"), precision_of(score))
    return as_numbers(score, "score").ravel() >= cut
