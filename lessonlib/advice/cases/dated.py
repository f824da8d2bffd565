"""Columns of dates that a user may have overlooked, judged on a few of the rows."""

import re
from collections.abc import Sequence

from lessonlib.advice.cells.dates import as_dates
from lessonlib.advice.cells.table import Table, place_of

LOOKED_AT = 12  # cells, spread through the sample
NAMED_FOR_TIME = re.compile(r"(?i)date|datum|time|month|year|week|quarter|period")
NOT_OF_THE_CASE = re.compile(r"(?i)birth|born|(?<![a-z])dob(?![a-z])")
PLAIN_NUMBER = re.compile(r"[-+]?\d*[.,]?\d*(e[-+]?\d+)?")


def _are_dates(texts: list[str]) -> bool:
    """And not all on one day."""
    times = as_dates(texts)
    return times is not None and len({*times.astype("M8[D]").tolist()}) > 1


def date_columns(table: Table, used: Sequence[str]) -> list[str]:
    """A column of plain numbers must also have a name that speaks of time."""
    places, found = [place_of(name, table.names) for name in used], []
    for place, cells in sorted(table.draw(places).items()):
        name = table.names[place]
        if place in places or not name or NOT_OF_THE_CASE.search(name):
            continue
        spread = [*cells[:: len(cells) // LOOKED_AT + 1], *cells[-1:]]
        texts = [*filter(None, map(str.strip, spread))]
        plain = any(map(PLAIN_NUMBER.fullmatch, texts))
        if texts and (NAMED_FOR_TIME.search(name) or not plain) and _are_dates(texts):
            found.append(name)
    return found
