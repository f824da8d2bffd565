"""Stop a reader's notebook at a given that is outside its limits, with the cause and the cure."""

import math
import reprlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from lessonlib.errors import InputError


class GivenError(InputError):
    """A given that its comment rules out."""

    def _render_traceback_(self) -> list[str]:  # IPython shows this in place of a traceback.
        return [str(self), "Change it in the cell above, and run every cell again."]


def check_given(
    names: Mapping[str, Any],
    name: str,
    *,
    whole: bool = False,
    above: float | None = None,
    least: float | None = None,
    most: float | None = None,
    below: float | None = None,
    length: tuple[int, int | None] | None = None,
) -> None:
    """Stop a notebook whose given is outside its limits. With `length`, it is a list of numbers.

    >>> try:
    ...     check_given({"cut": 30}, "cut", least=0, most=1)
    ... except InputError as error:
    ...     print(error)
    cut is 30, but must be a number, at least 0 and at most 1. For 30%, write 0.3.
    """
    if name not in names:
        raise GivenError(f"{name} has no value. Its name may be misspelt, or its cell not yet run.")
    value = names[name].tolist() if isinstance(names[name], np.ndarray) else names[name]
    if whole and least is None and above is None:
        least = 0

    def fits(x: Any) -> bool:
        return bool(
            isinstance(x, int | np.integer if whole else int | np.integer | float | np.floating)
            and not isinstance(x, bool)
            and -math.inf < x < math.inf
            and (above is None or x > above)
            and (least is None or x >= least)
            and (most is None or x <= most)
            and (below is None or x < below)
        )

    limits = {"above": above, "at least": least, "at most": most, "below": below}
    within = " and ".join(f"{words} {x:,}" for words, x in limits.items() if x is not None)
    wanted = ", ".join(filter(None, ["a whole number" if whole else "a number", within]))
    listed = length and isinstance(value, list | range)
    if length and not (listed and length[0] <= len(value) <= (length[1] or math.inf)):
        wanted = f"a list in square brackets, of {_count(*length)}"
        raise GivenError(f"{name} is {reprlib.repr(value)}, but must be {wanted}.")
    for item in value if length else [value]:
        if not fits(item):
            fault = (
                f"has {reprlib.repr(item)}, but each" if length else f"is {reprlib.repr(item)}, but"
            )
            hint = _hint(item, whole, share=1 in (most, below) or 0 < (most or 0) < 1)
            raise GivenError(f"{name} {fault} must be {wanted}.{hint}")


def _count(fewest: int, most: int | None) -> str:
    if most is None:
        return f"{fewest} or more numbers" if fewest else "numbers"
    return f"{most} numbers" if fewest == most else f"{fewest} to {most} numbers"


def _hint(value: Any, whole: bool, share: bool) -> str:
    """The cure for the slips that are easiest to make."""
    match value:
        case tuple():
            return " Leave out the comma: write 1500 or 0.5, not 1,500 or 0,5."
        case str():
            return " Write it with no quotation marks or units."
        case float() if whole:
            return " Write it with no decimal point, and divide with // in place of /."
        case int() | float() if share and 1 < value <= 100:
            return f" For {value:g}%, write {value / 100:g}."
    return ""
