"""Read a short table as text, where no column of scores tells its rows from any others."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import BinaryIO, NamedTuple

from lessonlib.advice.cells.spelling import canonical, listed
from lessonlib.advice.cells.table import is_among, place_of
from lessonlib.advice.files.containers import Kind
from lessonlib.advice.files.decoding import ASSUMED, Text
from lessonlib.advice.files.layout import SEARCHED, Row, find_header
from lessonlib.advice.files.separators import SEPARATORS, opening_of, reader
from lessonlib.inputs import InputError

MOST_CELLS = 1_000_000
WHOLE = "\0"  # a separator that no text holds


class MissingColumnError(InputError):
    """It says which columns there are. The caller knows the cure."""


class Entry(NamedTuple):
    row: int
    """Its number in a spreadsheet."""
    cells: list[str]
    """Those of the wanted columns."""
    whole: Row


class Listing(NamedTuple):
    entries: list[Entry]
    notes: list[str]


def _held(rows: Iterable[Row]) -> list[Row]:
    held, cells = [], 0
    for row in rows:
        held.append(row)
        if (cells := cells + max(len(row), 1)) > MOST_CELLS:
            raise InputError(
                f"The table has more than {MOST_CELLS:,} cells, which is the limit. Keep only the "
                "rows and columns that are needed."
            )
    return held


def _text_rows(text: Text, wanted: Sequence[str]) -> list[Row]:
    """One column may hold any mark, so a line stays whole unless its header is divided."""
    opening = opening_of(text)
    separator = max(
        SEPARATORS if len(wanted) > 1 else WHOLE + SEPARATORS.replace(" ", ""),
        key=lambda mark: find_header(list(islice(reader([opening], mark), SEARCHED)), wanted)[0],
    )
    rows = _held(reader(text, separator))
    if rows and rows[-1] and rows[-1][-1].endswith("\n"):
        raise InputError(f"Row {len(rows):,} opens a quotation mark that never closes. Remove it.")
    return rows


def _header_row(rows: list[Row], wanted: Sequence[str]) -> int:
    """A name that fills its column is a value, as "Student" is in a column of roles."""
    at = find_header(rows, wanted)[1]
    for place, name in enumerate(rows[at]):
        if at and is_among(name, wanted):
            cells = [row[place] for row in rows[1:] if place < len(row) and row != rows[at]]
            if 2 * sum(is_among(cell, [name]) for cell in cells) >= len(cells) > 0:
                return find_header(rows[:at], ())[1]
    return at


def _entries(rows: list[Row], wanted: Sequence[str]) -> list[Entry]:
    if not any("".join(row).strip() for row in rows):
        raise InputError("The file is empty.")
    at = _header_row(rows[:SEARCHED], wanted)
    names = [name.strip().lstrip("# ") for name in rows[at]]
    if lacking := [name for name in wanted if not is_among(name, names)]:
        known = listed([name for name in names if name])
        raise MissingColumnError(f"There is no column {lacking[0]!r}. The columns are {known}.")
    places = [place_of(name, names) for name in wanted]
    header, entries = [canonical(cell) for cell in rows[at]], []
    for number, row in enumerate(rows[at + 1 :], at + 2):
        if not "".join(row).strip() or [canonical(cell) for cell in row] == header:
            continue
        if "".join(row[len(names) :]).strip():
            raise InputError(
                f"Row {number:,} has more cells than the header. Name every column, and put "
                "quotation marks round any cell that holds the separator."
            )
        cells = [row[place].strip() if place < len(row) else "" for place in places]
        if "\n" in "".join(cells):
            raise InputError(
                f"Row {number:,} has several lines in one cell. Join them, or remove a stray "
                "quotation mark."
            )
        entries.append(Entry(number, cells, row))
    if not entries:
        raise InputError("There is a header but no rows.")
    return entries


def read_list(
    kind: Kind, file: BinaryIO, wanted: Sequence[str], sheet: str | None, encoding: str | None
) -> Listing:
    if kind is Kind.PARQUET:
        raise InputError("The file is Parquet. Save the table as CSV or .xlsx.")
    if kind is Kind.WORKBOOK:
        from lessonlib.advice.files.workbooks import sheet_rows

        return Listing(_entries(_held(sheet_rows(file, wanted, sheet)), wanted), [])
    text = Text(file, encoding)
    return Listing(_entries(_text_rows(text, wanted), wanted), [ASSUMED] * text.assumed)
