"""Write cases and their flags as a workbook in which text stays text."""

import io
import math
import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cache
from itertools import chain
from typing import Any

import xlsxwriter

from lessonlib.advice.cells.numbers import numbers
from lessonlib.advice.cells.pieces import joined
from lessonlib.advice.cells.table import nameless
from lessonlib.advice.files.reading import Contents
from lessonlib.advice.files.to_csv import as_text
from lessonlib.inputs import InputError

MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 1_048_576, 16_384, 32_767
DIGITS = 15  # that a spreadsheet keeps of a whole number
AS_CSV = "Write the copy as CSV instead."
PLAIN = re.compile(r" *-?[0-9][0-9.,]*(?:[eE][-+][0-9]+)? *")
CODE = re.compile(rf"(?m)^ *-?(?:0\d|\d{{{DIGITS + 1},}} *$)")
SHOWN = {
    datetime: "yyyy-mm-dd hh:mm:ss",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


class _Exact(float):
    """XlsxWriter would round a number to 16 digits, and some need 17."""

    def __format__(self, _: str) -> str:
        return repr(self).removesuffix(".0")


def _batches(cases: Contents) -> Iterator[Sequence[Sequence[Any]]]:
    for cells, lines in cases.batches():
        yield cells or [line.split(cases.separator) for line in lines]


def _check_lengths(row: Sequence[Any], where: object) -> None:
    for cell in row:
        text = as_text(cell) if isinstance(cell, bytes | list | dict) else cell
        if isinstance(text, str) and len(text.encode("utf-16-le")) > 2 * LONGEST_CELL:
            raise InputError(
                f"{where} has a cell of more than {LONGEST_CELL:,} characters, which is the most "
                f"that a sheet can hold. {AS_CSV}"
            )


def _numbers(cases: Contents) -> list[Iterator[float] | None]:
    """For each column of text, the values of its plain numbers. None if they must stay text.

    They do so together, if any is an id such as 007, or if their marks are in doubt.
    """
    columns: list[list[str]] = [[] for _ in cases.header]
    for rows in _batches(cases):
        for pieces, cells in zip(columns, zip(*rows, strict=True), strict=True):
            pieces += filter(None, [joined([*filter(PLAIN.fullmatch, cells)])])
    found: list[Iterator[float] | None] = []
    for pieces in columns:
        try:
            values = numbers(nameless(pieces), strict=cases.separator != ",")
        except InputError:
            values = None
        found.append(None if values is None or any(map(CODE.search, pieces)) else iter(values))
    return found


def _keeps(text: str, value: float) -> bool:
    """Whether a float has every digit of this number."""
    if len(text) <= DIGITS and value:
        return True
    digits = re.sub(r"[eE].*|\D", "", text).strip("0")
    written = (repr(value), f"{value:.{max(len(digits) - 1, 0)}e}")
    return any(re.sub(r"e.*|\D", "", form).strip("0") == digits for form in written)


class _Sheet:
    def __init__(self, book: Any) -> None:
        self.sheet, self.zoned = book.add_worksheet("Cases"), False
        self.format = cache(lambda shown: book.add_format({"num_format": shown}))
        self.widen = cache(lambda place, width: self.sheet.set_column(place, place, width))

    def text(self, row: int, place: int, text: str) -> None:
        if text:
            self.sheet.write_string(row, place, text)

    def number(self, row: int, place: int, value: float) -> None:
        if abs(value) >= 1e10 and value.is_integer() and abs(value) < 10**DIGITS:
            self.widen(place, DIGITS + 2)  # or an id would show as 1E+11
            self.sheet.write_number(row, place, value, self.format("0"))
        else:
            self.sheet.write_number(row, place, _Exact(value))

    def cell(self, row: int, place: int, value: Any) -> None:
        if isinstance(value, str):
            self.text(row, place, value)
        elif isinstance(value, bool):
            self.sheet.write_boolean(row, place, value)
        elif _is_number(value):
            self.number(row, place, float(value))
        elif isinstance(value, tuple(SHOWN)) and getattr(value, "year", 1900) >= 1900:
            shown = next(shown for kind, shown in SHOWN.items() if isinstance(value, kind))
            self.zoned |= getattr(value, "tzinfo", None) is not None
            self.widen(place, 20)  # or a date would show as ####
            self.sheet.write_datetime(row, place, value, self.format(shown))
        else:
            self.text(row, place, as_text(value))


def _is_number(value: object) -> bool:
    if isinstance(value, int | Decimal):
        return abs(value) < 10**DIGITS and _keeps(str(value), float(value))
    return isinstance(value, float) and math.isfinite(value)


def _check_size(cases: Contents, column: str, labels: Sequence[int]) -> None:
    for what, count, most in [
        ("rows, with its header", len(labels) + 1, MOST_ROWS),
        ("columns", len(cases.header) + 1, MOST_COLUMNS),
    ]:
        if count > most:
            raise InputError(f"The copy has {count:,} {what}, and a sheet holds {most:,}. {AS_CSV}")
    _check_lengths([*cases.header, column], "The header")
    for row, label in zip(chain.from_iterable(_batches(cases)), labels, strict=True):
        _check_lengths(row, f"Row {label}")


def to_xlsx(
    cases: Contents, column: str, flags: list[int], labels: Sequence[int]
) -> tuple[bytes, list[str]]:
    """The file, and notes on it. `labels` are the rows' numbers in the file that they came from."""
    _check_size(cases, column, labels)
    plain = _numbers(cases) if cases.separator else [None] * len(cases.header)
    options = {"constant_memory": True, "remove_timezone": True, "use_zip64": True}
    with xlsxwriter.Workbook(saved := io.BytesIO(), options) as book:
        sheet = _Sheet(book)
        sheet.sheet.freeze_panes(1, 0)
        sheet.sheet.autofilter(0, 0, len(flags), len(cases.header))
        for place, name in enumerate([*cases.header, column]):
            sheet.text(0, place, name)
        for at, row in enumerate(chain.from_iterable(_batches(cases)), 1):
            for place, (cell, values) in enumerate(zip(row, plain, strict=True)):
                if values and PLAIN.fullmatch(cell) and _keeps(cell, value := float(next(values))):
                    sheet.number(at, place, value)
                else:
                    sheet.cell(at, place, cell)
            sheet.sheet.write_number(at, len(row), flags[at - 1])
    note = "A sheet has no time zones, so each time is as its own clock showed it."
    return saved.getvalue(), [note] * sheet.zoned
