"""Take the dates out of a table."""

from typing import NamedTuple

import numpy as np

from lessonlib.advice.cases.listing import Listing
from lessonlib.advice.cases.weighting import ENOUGH
from lessonlib.advice.cells.dates import dates
from lessonlib.advice.cells.table import Table
from lessonlib.advice.periods.calendar import USUAL_SIZE
from lessonlib.advice.settings import Settings
from lessonlib.inputs import Counts, Flags, InputError

SPANS, STEPS = 2, 60  # A far gap is longer than so many of the dates' span, and of their usual step
PLACEHOLDERS = 2  # different dates, at most


class Days(NamedTuple):
    values: Counts
    """Each row's day from 1970 or, if the column only counts periods, its number."""
    calendar: bool


def _strays(days: Counts, counted: Flags) -> Flags:
    """The rows beyond a far gap, if they are too few, or on too few dates, to be a real spell."""
    distinct, far = np.unique(days[counted]), np.zeros(len(days), dtype=bool)
    if len(distinct) < 3:
        return far
    gaps, ends = np.diff(distinct), max(1, len(distinct) // 10)
    span, step = np.ptp(distinct[ends:-ends]), np.quantile(gaps, 0.5, method="lower")
    for at in np.flatnonzero(gaps > max(SPANS * span, STEPS * step)):
        beyond = counted & ((days > distinct[at]) == (2 * at >= len(gaps)))
        if len(np.unique(days[beyond])) <= PLACEHOLDERS or beyond.sum() < USUAL_SIZE:
            far |= beyond
    return far


def read_days(table: Table, listed: Listing, asked: Settings) -> Days:
    cells = table.column(str(asked["date"]))
    times = dates(cells, asked["date_order"])
    days = (times.values.astype("M8[D]") if times.calendar else times.values).astype(np.int64)
    counted = listed.weights > 0
    if not np.ptp(days[counted]):
        raise InputError(
            f"Column {cells.name!r} has only one date, so there are no later rows to judge the "
            "rule on. Add cases from other dates, or leave out --date."
        )
    cells.refuse(
        _strays(days, counted),
        "holds {}, which lies far from the other dates",
        "If it is a slip, or stands for an unknown date, correct it. Otherwise leave out such "
        "rows, or leave out --date.",
    )
    positives, negatives = days[counted & listed.labels], days[counted & ~listed.labels]
    apart = positives.min() > negatives.max() or positives.max() < negatives.min()
    if apart and min(len(positives), len(negatives)) >= ENOUGH:
        side = "later" if positives[0] > negatives[0] else "earlier"
        raise InputError(
            f"In column {cells.name!r}, every positive is {side} than every other case, so it "
            "gives the outcome away. Give the date on which each case was scored, or leave out "
            "--date."
        )
    return Days(days, times.calendar)
