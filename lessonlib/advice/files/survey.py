"""Describe the columns of a file, so that a person can choose among them."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from lessonlib.advice.cells.columns import BLANK, NOT_YET, groups, spellings
from lessonlib.advice.cells.dates import as_dates
from lessonlib.advice.cells.notation import looks_like_number
from lessonlib.advice.cells.spelling import MISSING, canonical
from lessonlib.advice.cells.table import Cells, Table
from lessonlib.advice.files.heads import Head, is_numeric
from lessonlib.advice.files.layout import SEARCHED, Wanted

FEW = 3  # values
EXAMPLES = 3
MOST_LISTED = 100  # columns, which are read to the end for their values


class Column(NamedTuple):
    name: str
    examples: list[str]
    numeric: bool
    dates: bool
    values: list[str] | None
    """Its different values, apart from blanks and NA, if the whole file has at most three."""


class Survey(NamedTuple):
    sheets: list[str]
    """Empty unless the file is a workbook."""
    sheet: str | None
    """The one that is described."""
    columns: list[Column]
    """Those that have a name."""


def _are_dates(cells: list[str]) -> bool:
    """Numbers count only if they spell out a year, since any amount could be a serial number."""
    if not cells or (times := as_dates(cells)) is None:
        return False
    spelt = all(str(time)[:4] in cell for time, cell in zip(times, cells, strict=True))
    return spelt or not is_numeric(cells)


def _values(cells: Cells) -> list[str] | None:
    if len(spellings(cells)[1]) > 100:
        return None
    names = groups(cells)[1]
    absent = {*MISSING, canonical(BLANK)} - {"-" if "+" in names else ""}
    found = [name for name in names if canonical(name) not in absent]
    return found if len(found) <= FEW else None


def described(head: Head, read: Callable[[Wanted], Table]) -> list[Column]:
    """Outcomes may be rare or sorted, so any column that starts like them is read to the end."""
    counts = Counter(map(canonical, head.names))
    places = {name: head.names.index(name) for name in head.names if name}
    cells = {name: [row[i].strip() for row in head.rows.values()] for name, i in places.items()}
    single = [name for name in places if counts[canonical(name)] == 1]
    scores = [name for name in single if places[name] in head.numeric]
    values: dict[str, list[str] | None] = {}
    if scores:  # which tell the cases from totals and footers
        score = max(scores, key=lambda name: sum(map(looks_like_number, cells[name])))
        few = [name for name in single if len(set(cells[name]) - NOT_YET) <= 3 * FEW][:MOST_LISTED]
        table = read(Wanted((score,), labelled=False, optional=tuple(few)))
        values = {name: _values(table.column(name)) for name in few if table.has(name)}
        cases = set(table.rows[: 2 * len(head.rows) + SEARCHED])
        for name, column in cells.items():
            cells[name] = [cell for at, cell in zip(head.rows, column, strict=True) if at in cases]
    columns = []
    for name, column in cells.items():
        different = [cell for cell in dict.fromkeys(column) if cell.lower() not in MISSING]
        examples = [cell[:60] for cell in different[:EXAMPLES]]
        numeric = is_numeric(column)
        columns.append(Column(name, examples, numeric, _are_dates(different), values.get(name)))
    return columns
