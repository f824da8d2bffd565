"""Dates that are written as plain numbers, told apart by the size of most of them."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

import numpy as np

from lessonlib.inputs import Floats

NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?(?:[eE]\+\d\d)?")
MONTH = re.compile(r"(?:19|20)\d\d\.(?:0\d|1[012])|(?:0?\d|1[012])\.(?:19|20)\d\d")
MOST = 0.8  # of the rows


def _digits(number: float, pattern: str) -> str:
    """Digits that were run together, with the marks that they lack."""
    digits = iter(f"{number:.0f}".zfill(pattern.count("9")))
    return "" if number % 1 else "".join(next(digits) if c == "9" else c for c in pattern)


def _since(start: datetime, seconds: float, number: float) -> str:
    return str(start + timedelta(seconds=number * seconds + 0.001))


Spell = Callable[[float], str]
# The least and the greatest of each kind, and how to write one out. The first to fit is taken.
SHORT: list[tuple[float, float, Spell]] = [
    (1900, 2100, partial(_digits, pattern="9999-01")),
    (190_000, 210_099, partial(_digits, pattern="9999-99")),
]
FULL: list[tuple[float, float, Spell]] = [
    (25_569, 73_051, partial(_since, datetime(1899, 12, 30), 86_400)),  # a spreadsheet's days
    (1900e4, 2100e4, partial(_digits, pattern="9999-99-99")),
    (2000e6, 2100e6, partial(_digits, pattern="9999-99-99 99:00")),
    (1900e8, 2100e8, partial(_digits, pattern="9999-99-99 99:99")),
    (1900e10, 2100e10, partial(_digits, pattern="9999-99-99 99:99:99")),
    *(
        (3e8 * unit, 4.2e9 * unit, partial(_since, datetime(1970, 1, 1), 1 / unit))
        for unit in (1, 1e3, 1e6, 1e9)
    ),
]
YEAR_LAST = [
    (1_011_900, 31_122_100, partial(_digits, pattern="99/99/9999")),
    (10_100, 311_299, partial(_digits, pattern="99/99/99")),
]
MONTH_FIRST = (11_900, 532_100, partial(_digits, pattern="99/9999"))  # and weeks, to be refused


def numbers_among(texts: list[str]) -> Floats:
    """The cells that are plain numbers, with NaN for the rest."""
    if all(map(MONTH.fullmatch, texts)):
        return np.full(len(texts), np.nan)
    return np.array([float(t.replace(",", ".")) if NUMBER.fullmatch(t) else np.nan for t in texts])


def like_short_months(numbers: Floats) -> bool:
    """Whether they run like 0723 and 0124, which as numbers would be out of order."""
    months, years = np.divmod(numbers, 100)
    possible = np.all((months >= 1) & (months <= 12) & (years > 12))
    return bool(possible and np.ptp(months) > 1 and 0 < np.ptp(years) <= 10)


def written_out(numbers: Floats, rows: Floats) -> list[str] | None:
    """These numbers as dates, given how many rows hold each. None if they are no kind of date.

    One that is unlike the others becomes a blank. A NaN stands for a date in words.
    """
    numeric = ~np.isnan(numbers)
    kinds = [*SHORT, *FULL] if numeric.all() else [*FULL]
    if numeric.all() and not np.any(numbers % 1):
        years, middles = numbers % 10_000, numbers // 100 % 100
        if np.all((years >= 1900) & (years <= 2100)) and numbers.max() < 1e8:
            # A spreadsheet's days and 201901 may end so too, but then they all start alike.
            kinds = [YEAR_LAST[0], *[MONTH_FIRST] * bool(np.ptp(numbers // 10_000)), *kinds]
        elif np.all((middles >= 1) & (middles <= 31)) and numbers.max() > 1e5:
            no_months = len(np.unique(numbers % 100)) > 24  # so 200731 is a day
            kinds.insert(0 if no_months else len(kinds), YEAR_LAST[1])
    for least, greatest, spell in kinds:
        fits = (least <= numbers) & (numbers <= greatest)
        if rows[fits].sum() >= MOST * rows[numeric].sum():
            return [spell(n) if fit else "" for n, fit in zip(numbers.tolist(), fits, strict=True)]
    return None
