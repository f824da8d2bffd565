"""Take the dates out of a table."""

from typing import NamedTuple

import numpy as np

from lessonlib.advice.cases.listing import Listing
from lessonlib.advice.cases.weighting import ENOUGH
from lessonlib.advice.cells.dates import dates
from lessonlib.advice.cells.table import Table
from lessonlib.advice.settings import Settings
from lessonlib.inputs import Counts, InputError


class Days(NamedTuple):
    values: Counts
    """Each row's day from 1970 or, if the column only counts periods, its number."""
    calendar: bool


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
