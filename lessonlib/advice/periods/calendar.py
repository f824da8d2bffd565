"""Cut time into periods that people recognise. No date is ever split."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from lessonlib.advice.cases.rows import totals
from lessonlib.advice.periods.records import Unit
from lessonlib.inputs import Counts, Floats

FEWEST, MOST = 4, 24  # periods, where the dates allow it
USUAL_SIZE = 30  # cases in a period, at least, if longer periods would not be too few
NEARLY_EMPTY = 0.1  # of the average period
DAYS: dict[Unit, int] = {"day": 1, "week": 7, "month": 28, "quarter": 89, "year": 365}
DAYS["decade"] = 3652
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


@dataclass(frozen=True, eq=False)
class Calendar:
    """The periods that have cases, the earliest first."""

    unit: Unit
    names: list[str]
    spans: list[tuple[str, str]]
    """The first and last date in each."""
    of_rows: Counts
    """Each row's period, as a place in those lists."""


def _keys(days: Counts, unit: Unit) -> Counts:
    """A number that the days of one period share. Weeks start on Mondays."""
    if unit in ("day", "week"):
        return (days + 3) // DAYS[unit]
    months = days.astype("M8[D]").astype("M8[M]").astype(np.int64)
    return months // {"month": 1, "quarter": 3, "year": 12, "decade": 120}[unit]


def _count(keys: Counts, sizes: Floats) -> int:
    """How many periods there are, without those that are nearly empty unless they are many."""
    each = totals(np.unique(keys, return_inverse=True)[1], sizes)
    return len(each) if len(each) > 2 * MOST else int(np.sum(each >= NEARLY_EMPTY * each.mean()))


def _unit(days: Counts, sizes: Floats) -> Unit:
    """Months, unless they are too many or too few. `days` are distinct, with these `sizes`."""
    gap, cases = np.median(np.diff(days)), sizes.sum()
    units = [*DAYS][max(i for i, length in enumerate(DAYS.values()) if length <= gap) :]
    counts = [_count(_keys(days, unit), sizes) for unit in units]
    at = units.index("month") if "month" in units else 0
    while at and counts[at] < FEWEST:
        at -= 1
    while at + 1 < len(units) and (
        counts[at] > MOST or (cases < USUAL_SIZE * counts[at] and counts[at + 1] >= FEWEST - 1)
    ):
        at += 1
    return units[at]


def _name(day: int, unit: Unit) -> str:
    first: date = np.datetime64(day - (day + 3) % 7 * (unit == "week"), "D").item()
    month = f"{MONTHS[first.month - 1]} {first.year}"
    return {
        "day": f"{first.day} {month}",
        "week": f"Week of {first.day} {month}",
        "month": month,
        "quarter": f"Q{(first.month + 2) // 3} {first.year}",
        "year": str(first.year),
        "decade": f"{first.year // 10}0s",
    }[unit]


def _runs(numbers: Counts) -> Counts:
    """Periods that are only counted are gathered into as short runs as will do."""
    steps = np.arange(len(numbers))
    return steps // -(-len(numbers) // MOST)


def cut_time(days: Counts, sizes: Floats, *, calendar: bool) -> Calendar:
    """`sizes` are how many cases each row is. There must be two different days."""
    distinct, day_of = np.unique(days, return_inverse=True)
    unit = _unit(distinct, totals(day_of, sizes)) if calendar else "period"
    keys = _keys(distinct, unit) if calendar else _runs(distinct)
    _, firsts, period_of = np.unique(keys, return_index=True, return_inverse=True)
    lasts = np.append(firsts[1:], len(keys)) - 1
    ends = list(zip(distinct[firsts].tolist(), distinct[lasts].tolist(), strict=True))
    if calendar:
        names = [_name(first, unit) for first, _ in ends]
        spans = [(str(np.datetime64(a, "D")), str(np.datetime64(b, "D"))) for a, b in ends]
    else:
        names = [f"Period {a}" if a == b else f"Periods {a} to {b}" for a, b in ends]
        spans = [(str(a), str(b)) for a, b in ends]
    return Calendar(unit, names, spans, period_of[day_of])
