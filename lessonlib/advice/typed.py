"""Costs and limits as people type them, in an option, at a prompt or in the browser."""

from lessonlib.advice.cells.notation import typed_currency
from lessonlib.advice.cells.numbers import typed_number
from lessonlib.errors import InputError


class Amount(float):
    """A cost, with the currency that it was typed in, if any."""

    currency = ""


def amount(text: str) -> float:
    """A cost, such as 40, £40 or 0,5."""
    value = typed_number(text, percent=False)
    if value is None or value <= 0:
        raise InputError(f"{text!r} is not a clear amount above 0. Write it as in 1200 or 1.2.")
    typed = Amount(value)
    typed.currency = typed_currency(text)
    return typed


def currency(*amounts: float | None) -> str | None:
    """The one currency that some costs were typed in."""
    signs = {each.currency for each in amounts if isinstance(each, Amount)} - {""}
    if len(signs) > 1:
        raise InputError(f"The costs are in {' and '.join(sorted(signs))}. Give both in one unit.")
    return signs.pop() if signs else None


def share(text: str) -> float:
    """A share, such as 0.1 or 10%."""
    value = typed_number(text, percent=True)
    if value is None or not 0 < value <= 1:
        raise InputError(f"{text!r} is not a share above 0. Write it as in 0.1 or 10%.")
    return value


def _whole(text: str) -> int | None:
    """Only a whole number will do, so a mark before three digits divides thousands."""
    first, *rest = text.strip().replace(",", " ").replace(".", " ").split() or [""]
    digits = first + "".join(rest)
    grouped = not rest or (len(first) <= 3 and all(len(group) == 3 for group in rest))
    clear = digits.isascii() and digits.isdecimal() and text.strip()[0] in "123456789"
    return int(digits) if clear and grouped and len(digits) < 16 else None


def count(text: str) -> int:
    """A number of cases, such as 2500 or 2,500."""
    if (value := _whole(text)) is None:
        raise InputError(f"{text!r} is not a number of cases. Write it as in 2500.")
    return value


def capacity(text: str) -> float:
    """A share, or a count of two or more.

    >>> [capacity(text) for text in ("10%", "0.025", "500", "1,500")]
    [0.1, 0.025, 500, 1500]
    """
    value = typed_number(text, percent=True)
    if value is not None and 0 < value <= 1:
        return value
    if (cases := _whole(text)) is None:
        raise InputError(
            f"{text!r} is neither a share nor a number of cases. Write it as in 10% or 500."
        )
    return cases


class Percentage(float):
    """A share that was typed with a % sign."""


def number(text: str) -> float:
    """A threshold, such as 0.3, 30% or −1.5."""
    if (value := typed_number(text, percent=True)) is None:
        raise InputError(f"{text!r} is not a clear number. Write it as in 0.3 or 1200.")
    return Percentage(value) if "%" in text else value
