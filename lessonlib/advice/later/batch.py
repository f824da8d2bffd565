"""Read a later batch as the rule's own cases were read, and decide on it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lessonlib.advice.cases.listing import Listing
from lessonlib.advice.cells import columns, numbers
from lessonlib.advice.cells.notation import typed_currency
from lessonlib.advice.cells.table import NO_ROWS, Cells, Table, table_of
from lessonlib.advice.files import TableFile
from lessonlib.advice.rule.rationing import rationed, room_for
from lessonlib.advice.saved.rule import SavedRule
from lessonlib.advice.settings import check_currencies
from lessonlib.errors import InputError
from lessonlib.inputs import Flags, Floats

SLACK = 0.5  # of its scale: a score may stray so far beyond it, as a line's predictions do
FEWEST = 8  # scores, to tell their scale from
OTHER_NAME = "There is no column {!r}. If it has another name in this file, give that with {}."


class Needs(NamedTuple):
    """The columns that must be there, from the score on, and those that are used if they are."""

    wanted: list[str]
    optional: list[str]


def needs_of(rule: SavedRule, *, priced: bool) -> Needs:
    """Unless the batch is to be `priced`, a column of costs is needed only if it decides."""
    names, miss = rule.columns, rule.costs.miss
    costs = [miss] if isinstance(miss, str) else []
    optional = [name for name in (names.label, names.weight, names.case) if name is not None]
    if rule.fitted.own_costs:
        return Needs([names.score, *costs], optional)
    return Needs([names.score], optional + costs * priced)


def open_batch(source: object, needs: Needs) -> Table:
    try:
        table = source.scored(*needs) if isinstance(source, TableFile) else table_of(source)
        for name in needs.wanted:
            table.column(name)
    except InputError as error:
        for name, option in zip(needs.wanted, ("--score", "--cost-fn-column"), strict=False):
            if str(error).startswith(f"There is no column {name!r}"):
                rest = str(error).removeprefix(f"There is no column {name!r}.")
                raise InputError(f"{OTHER_NAME.format(name, option)}{rest}") from None
        raise
    if not len(table):
        raise InputError(NO_ROWS)
    return table


def _check_scale(cells: Cells, scores: Floats, rule: SavedRule) -> None:
    if scale := rule.columns.scale:
        cure = "Divide percentages by 100, or correct it." if scale == 1 else "Correct it."
        beyond = abs(scores / scale - 0.5) > 0.5 + SLACK
        cells.refuse(beyond, "holds {}", f"The rule is for scores from 0 to {scale}. {cure}")
    if scale == 1 or not (rule.promised and rule.promised.edges) or len(scores) < FEWEST:
        return
    least, most = min(rule.promised.edges), max(rule.promised.edges)
    low, middle, high = np.quantile(scores, [0.2, 0.5, 0.8])
    for times, apart, cure in [(100, high < least, "Multiply"), (0.01, low > most, "Divide")]:
        if apart and least < times * middle < most and not (scale and times < 1):
            raise InputError(
                f"Most of the rule's scores lay from {least:g} to {most:g}, but those in column "
                f"{cells.name!r} are near {middle:g}, which looks like another scale. {cure} them "
                "by 100."
            )


def _is_in_hundreds(rule: SavedRule) -> bool:
    """Whether the rule has 45 for what a cell may write as 45%."""
    known = rule.risk.scores if rule.risk else [rule.fitted.bar]
    return rule.columns.scale == 100 or (not rule.columns.scale and np.abs(known).max() > 2)


def _scores(cells: Cells, rule: SavedRule) -> Floats:
    scores = numbers.numbers(cells)
    if _is_in_hundreds(rule) and numbers.written_as_percent(cells):
        scores = (100 * scores).round(12)
    _check_scale(cells, scores, rule)
    return rule.sign * scores


def _miss(table: Table, rule: SavedRule, needs: Needs) -> Floats:
    miss = rule.costs.miss
    if not isinstance(miss, str):
        return np.full(len(table), miss)
    if miss not in needs.wanted + needs.optional or not table.has(miss):
        return np.zeros(len(table))
    cells = table.column(miss)
    check_currencies(rule.costs.unit, typed_currency(cells.text(0)))
    return numbers.amounts(cells)


def list_batch(table: Table, rule: SavedRule, needs: Needs, labels: Flags | None = None) -> Listing:
    """A row whose outcome is not known counts as negative here."""
    names, given, case = rule.columns, None, None
    if names.weight is not None and table.has(names.weight):
        given = numbers.amounts(table.column(names.weight))
        if not given.any():
            raise InputError(f"Column {names.weight!r} is 0 on every row, so there are no cases.")
    if names.case is not None and table.has(names.case):
        case = columns.identities(table.column(names.case))
    return Listing(
        np.zeros(len(table), dtype=bool) if labels is None else labels,
        _scores(table.column(names.score), rule),
        _miss(table, rule, needs),
        given,
        None if given is None else names.weights_are or "counts",
        case,
    )


@dataclass(frozen=True, eq=False)
class Batch:
    """What a rule decides on some rows."""

    rule: SavedRule
    scores: Floats
    miss: Floats
    sizes: Floats
    """How much of the capacity each row takes."""

    @cached_property
    def room(self) -> float:
        return room_for(self.rule.limits.capacity, float(self.sizes.sum()))

    @cached_property
    def priority(self) -> Floats:
        return self.rule.fitted.priority(self.scores, self.miss)

    @cached_property
    def reaching(self) -> Floats:
        """Each row's chance of a flag, if there were room for all."""
        return self.rule.fitted.flags(self.scores, self.miss)

    @cached_property
    def chances(self) -> Floats:
        return rationed(self.rule.fitted, self.scores, self.miss, self.sizes, self.room)

    def share(self, flags: Floats | Flags) -> float:
        return float(flags @ self.sizes / self.sizes.sum())
