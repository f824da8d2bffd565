"""Take every model's cases out of a table, in one order whatever that of its rows and options."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lessonlib.advice.cases.listing import Listing
from lessonlib.advice.cases.reading import possible_scales, read_scores
from lessonlib.advice.cells.table import Table
from lessonlib.advice.comparison.entries import Entrant
from lessonlib.advice.periods.calendar import Calendar, cut_time
from lessonlib.advice.periods.reading import read_days
from lessonlib.advice.settings import Settings
from lessonlib.inputs import Counts, InputError


class Field(NamedTuple):
    entrants: list[Entrant]
    """In the order of their columns' names."""
    calendar: Calendar | None
    positions: Counts
    """Where each row of their listings is in the table."""


def _entrants(table: Table, listed: Listing, names: list[str], asked: Settings) -> list[Entrant]:
    """`listed` has the first of the scores."""
    headers = [table.column(name).name for name in names]
    header, times = Counter(headers).most_common(1)[0]
    if times > 1:
        raise InputError(f"Column {header!r} is given as a score more than once. Give it once.")
    found = []
    for turn, name in enumerate(names):
        own = asked | {"score": name}
        cases = replace(listed, scores=read_scores(table, own)) if turn else listed
        found.append(Entrant(own, cases, possible_scales(table, cases, own), turn))
    return sorted(found, key=lambda one: headers[one.turn])


def read_field(table: Table, listed: Listing, names: list[str], asked: Settings) -> Field:
    entrants = _entrants(table, listed, names, asked)
    if len(entrants) == 1 and asked["date"] is None:  # so `arrange` is enough to settle the order
        return Field(entrants, None, np.arange(len(listed.scores)))
    keys = [listed.labels, listed.miss, listed.weights, *(one.listed.scores for one in entrants)]
    days = None if asked["date"] is None else read_days(table, listed, asked)
    order = np.lexsort([key for key in (*keys, *(days or ())[:1]) if key.min() != key.max()])
    order = order[listed.weights[order] > 0]
    calendar = days and cut_time(days.values[order], listed.counts[order], calendar=days.calendar)
    shared = listed.take(order)
    arranged = [
        one._replace(listed=replace(shared, scores=one.listed.scores[order])) for one in entrants
    ]
    return Field(arranged, calendar, order)
