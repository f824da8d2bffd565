"""Read a short table as text, where no column of scores tells its rows from any others."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import BinaryIO, NamedTuple

from lessonlib.advice.cells.spelling import canonical
from lessonlib.advice.cells.table import place_of
from lessonlib.advice.files.containers import Kind
from lessonlib.advice.files.decoding import ASSUMED, Text
from lessonlib.advice.files.layout import SEARCHED, Row, find_header
from lessonlib.advice.files.separators import SEPARATORS, opening_of, reader
from lessonlib.inputs import InputError

MOST_CELLS = 1_000_000
WHOLE = "\0"  # a separator that no text holds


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


def _entries(rows: list[Row], wanted: Sequence[str]) -> list[Entry]:
    if not any("".join(row).strip() for row in rows):
        raise InputError("The file is empty.")
    at = find_header(rows[:SEARCHED], wanted)[1]
    names = [name.strip().lstrip("# ") for name in rows[at]]
    places = [place_of(name, names, "Name it in a row above the others.") for name in wanted]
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
