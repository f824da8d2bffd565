"""A column of dates. Only the column itself is evidence of how they are written."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from lessonlib.advice.cells.columns import spellings
from lessonlib.advice.cells.days import MONTH_OR_DAY, Clock, Day, Unreadable, full_year, read_date
from lessonlib.advice.cells.pieces import joined
from lessonlib.advice.cells.stamps import like_short_months, numbers_among, written_out
from lessonlib.advice.cells.table import Cells, nameless
from lessonlib.inputs import Counts, Flags, InputError

DateOrder = Literal["day-first", "month-first"]
Moments = NDArray[np.datetime64]
EXAMPLE = "Write it as in 2024-01-31."
IN_FULL = "Write years in full, as in 2024-01 for a month or 2024-01-31 for a day."
SAY_ORDER = "--date-order day-first or --date-order month-first (date_order= in Python)"
YEARS = range(1800, 2201)  # any other is a slip, or a code for "no date"


class Times(NamedTuple):
    values: Moments
    """One for each row, in seconds."""
    calendar: bool
    """False if the column only counts periods. Then `values.astype(np.int64)` is its numbers."""


class _Distinct:
    """The different cells of a column, each of which is read once."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.codes, seen = spellings(cells)
        self.texts = list(seen)
        self.rows = np.bincount(self.codes, minlength=len(seen))
        cells.refuse_blanks(np.array([not text for text in seen], dtype=bool)[self.codes])

    def refuse(self, bad: Flags, problem: str, cure: str = EXAMPLE) -> None:
        self.cells.refuse(bad[self.codes], f"holds {{}}, which {problem}", cure)

    def read(self, texts: Sequence[str]) -> tuple[list[Day], list[Clock]]:
        days, clocks = [], []
        for at, text in enumerate(texts):
            try:
                day, clock = read_date(text)
            except Unreadable as why:
                cure = f"{IN_FULL if str(why) == MONTH_OR_DAY else EXAMPLE} {self.cells.if_garbled}"
                raise self.cells.error(self.codes == at, f"holds {{}}, which {why}", cure) from None
            days.append(day)
            clocks.append(clock)
        return days, clocks


def _days(years: Counts, months: Counts, days: Counts) -> Moments:
    """NaT where there is no such day."""
    month = (12 * (years - 1970) + months - 1).astype("M8[M]")
    found = month.astype("M8[D]") + (days - 1).astype("m8[D]")
    real = (months >= 1) & (months <= 12) & (found.astype("M8[M]") == month)
    return np.where(real, found, np.datetime64("NaT", "D"))


def _full(years: Counts) -> Counts:
    return np.where(years < 100, np.array([*map(full_year, range(100))])[years % 100], years)


def _day_is_first(column: _Distinct, unsure: Flags, first: Counts, second: Counts) -> bool:
    by_day = unsure & (first > 12) & (first < 32) & (second <= 12)
    by_month = unsure & (second > 12) & (second < 32) & (first <= 12)
    if by_day.any() and by_month.any():
        rarer, usual = sorted([by_day, by_month], key=lambda which: column.rows[which].sum())
        part, other = "day" if rarer is by_day else "month", column.texts[int(usual.argmax())]
        problem = f"has its {part} first, unlike {other[:60]!r}".replace("{", "").replace("}", "")
        column.refuse(rarer, problem, "Write every date in one order, as in 2024-01-31.")
    if not (by_day | by_month).any():
        either = unsure & (first != second) & (first <= 12) & (second <= 12)
        column.refuse(either, "could have its day or its month first", f"Say which: {SAY_ORDER}.")
    return not by_month.any()


def _check_months(column: _Distinct, short: Flags, years: Counts, months: Counts) -> None:
    """Jan-24 is a month, unless the column makes more sense as days with no year."""
    numbers = np.unique(years[short] % 100)
    if len(numbers) > 2 and numbers.max() < 32:
        found = np.unique((12 * years + months)[short])
        if len(numbers) > 27 or 4 * len(found) < np.ptp(found):
            column.refuse(short, MONTH_OR_DAY, IN_FULL)


def _settled(column: _Distinct, written: list[Day], order: DateOrder | None) -> Moments:
    first, second, third = np.array([day[:3] for day in written], dtype=np.int64).T
    kinds = np.array([day.order for day in written])
    _check_months(column, kinds == "short month", first, second)
    short = kinds == "short"
    unsure = short | (kinds == "year last")
    year_first = _days(np.where(short, _full(first), first), second, third)
    if short.any() and order is None and not np.isnat(year_first[short]).any():
        # Last numbers that run through a whole month are days, and not as many years.
        if first[short].max() > 31 or len(np.unique(third[short])) >= 28:
            unsure &= ~short
        elif np.ptp(_full(third[short])) > 2 * np.ptp(_full(first[short])) + 1:
            cure = (
                "If the year is first, write it in full, as in 2024-01-31. Only if it is last, "
                f"give {SAY_ORDER}."
            )
            column.refuse(short, "could have its year first or last", cure)
    day_first = order == "day-first" if order else _day_is_first(column, unsure, first, second)
    day, month = (first, second) if day_first else (second, first)
    days = np.where(unsure, _days(_full(third), month, day), year_first)
    cure = f"Correct it, or check --date-order {order}." if order else "Correct it."
    column.refuse(np.isnat(days), "is not a possible date", cure)
    years = days.astype("M8[Y]").astype(np.int64) + 1970
    column.refuse((years < YEARS.start) | (years >= YEARS.stop), "is too far off", "Correct it.")
    # A spreadsheet that expects the other order turns round the dates that it can, and no others.
    early = ~unsure & (third <= 12)
    if unsure.any() and day[unsure].min() > 12 and np.all(early | unsure):
        swapped = _days(first, third, second)[early]
        if early.any() and np.ptp(np.r_[swapped, days[unsure]]) < np.ptp(days) / 2:
            problem = "seems to have had its day and month swapped by a spreadsheet"
            cure = "Import the column again as text, or in the order in which it was written."
            column.refuse(early & (second != third), problem, cure)
    return days


def _seconds(clocks: list[Clock]) -> NDArray[np.timedelta64]:
    offsets = {clock.offset for clock in clocks if clock.offset is not None}
    mixed = bool(offsets) and max(offsets) - min(offsets) > 3600  # more than summer time explains
    return np.array([seconds - mixed * (offset or 0) for seconds, offset in clocks], dtype="m8[s]")


def dates(cells: Cells, order: DateOrder | None) -> Times:
    """Each row's time, however it is written. `order` settles dates such as 01/02/2024.

    A year, quarter, month or week stands for its first moment. Times stay as their clocks showed
    them, so that none moves into another month, unless the column mixes zones: then they are UTC.

    Whole numbers that are no kind of date, such as months 1 to 12 or days 0 to 359, are an order
    in time. Then `calendar` is false, and each value is that many seconds, so that sorting works
    alike and `values.astype(np.int64)` gives the numbers back. Never show those as dates.

    >>> times = dates(Cells("when", ["31/01/2024\\n1/2/2024\\n"], [2, 3]), None)
    >>> print(times.values, times.calendar)
    ['2024-01-31T00:00:00' '2024-02-01T00:00:00'] True
    >>> times = dates(Cells("month", ["12\\n3\\n"], [2, 3]), None)
    >>> print(times.values.astype(np.int64), times.calendar)
    [12  3] False
    """
    if order not in (None, *get_args(DateOrder)):
        raise InputError(f"There is no date order {order!r}. Give {SAY_ORDER}.")
    column = _Distinct(cells)
    if not column.texts:
        return Times(np.array([], dtype="M8[s]"), calendar=True)
    texts, numbers = column.texts, numbers_among(column.texts)
    numeric = ~np.isnan(numbers)
    if numeric.any() and (spelt := written_out(numbers, column.rows.astype(float))):
        texts = np.where(numeric, np.array(spelt, object), np.array(texts, object)).tolist()
    elif column.rows[numeric].sum() > len(cells) / 2:
        whole = numeric & (np.abs(numbers) < 1e7) & (numbers == numbers.round())
        column.refuse(~whole, "is not a date or the number of a period", "Correct it.")
        if like_short_months(numbers):
            column.refuse(whole, "could be a month of a year, or the number of a period", IN_FULL)
        return Times(numbers.astype(np.int64).astype("M8[s]")[column.codes], calendar=False)
    days, clocks = column.read(texts)
    return Times((_settled(column, days, order) + _seconds(clocks))[column.codes], calendar=True)


def as_dates(texts: Sequence[str]) -> Moments | None:
    """What these cells would be with the day or the month first, or None if they are no dates."""
    for order in get_args(DateOrder):
        with suppress(InputError):
            times = dates(nameless([joined(texts)]), order)
            return times.values if times.calendar else None
    return None
