"""Read an .xlsx, .xls, .xlsb or .ods workbook."""

import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from operator import itemgetter
from typing import Any, BinaryIO

import python_calamine as calamine

from lessonlib.advice.cells.pieces import Piece, pieces_of, text_of
from lessonlib.advice.cells.spelling import canonical, listed
from lessonlib.advice.files import xlsx
from lessonlib.advice.files.body import Batch, gather
from lessonlib.advice.files.layout import SEARCHED, Layout, Row, Wanted, find_header, find_layout
from lessonlib.advice.files.reading import Contents, Reading, Rows
from lessonlib.inputs import InputError

CELLS = 50_000  # in a batch
IF_BLANK = "If it holds a formula, open the workbook in a spreadsheet program and save it again."

Spans = list[tuple[int, int, int]]
"""The column, first row and last row of each merged cell."""


def _open(file: BinaryIO) -> calamine.CalamineWorkbook:
    file.seek(0)
    return calamine.CalamineWorkbook.from_filelike(file)


def _rows(sheet: calamine.CalamineSheet) -> Iterator[list[Any]]:
    """From row 1, but from the first column that has a value."""
    return sheet.iter_rows(preserve_errors=True) if sheet.height else iter(())


def _shown(cell: object) -> object:
    return cell.value if isinstance(cell, calamine.CellError) else cell


def _texts(rows: Iterable[list[Any]]) -> Iterator[Row]:
    return ([text_of(_shown(cell)) for cell in row] for row in rows)


def _head(sheet: calamine.CalamineSheet) -> list[Row]:
    return list(_texts(islice(_rows(sheet), min(SEARCHED, 20 + CELLS // (sheet.width + 1)))))


def _load(book: calamine.CalamineWorkbook, name: str) -> calamine.CalamineSheet:
    return book.get_sheet_by_name(name, load_merged_cells=False)


def _visible(book: calamine.CalamineWorkbook, names: list[str]) -> list[str]:
    """A hidden sheet gives way to one that can be seen."""
    visible = calamine.SheetVisibleEnum.Visible
    seen = {sheet.name for sheet in book.sheets_metadata if sheet.visible == visible}
    return [name for name in names if name in seen] or names


def _choose(book: calamine.CalamineWorkbook, names: list[str], wanted: Sequence[str]) -> str:
    """The sheet that has the wanted columns."""
    fits = {name: find_header(_head(_load(book, name)), wanted)[0] for name in names}
    complete = [name for name in names if fits[name].named == len(set(map(canonical, wanted)))]
    complete = _visible(book, complete)
    if len(complete) > 1:
        raise InputError(
            f"The sheets {listed(complete)} all have these columns. Choose one with --sheet."
        )
    return complete[0] if complete else max(names, key=fits.__getitem__)


def _batch(rows: list[list[Any]]) -> Batch:
    def column(place: int) -> list[Piece]:
        values = list(map(itemgetter(place), rows))
        errors = calamine.CellError in set(map(type, values))
        return pieces_of(list(map(_shown, values)) if errors else values)

    return Batch(len(rows), column, lambda i, places: [text_of(_shown(rows[i][p])) for p in places])


def _batched(rows: Iterator[list[Any]], layout: Layout) -> Iterator[list[list[Any]]]:
    rows, size = islice(rows, layout.start, None), CELLS // len(layout.names) + 1
    return iter(lambda: list(islice(rows, size)), [])


def _merges(spans: Spans, layout: Layout, places: Sequence[int]) -> dict[int, dict[int, int]]:
    """For each of some columns, the first and last rows of the cells that span several cases."""
    merges: dict[int, dict[int, int]] = defaultdict(dict)
    for place, top, bottom in spans:
        if place in places and layout.start <= top < bottom:
            merges[place][top] = bottom
    return merges


def _filled(rows: Iterator[list[Any]], merges: dict[int, dict[int, int]]) -> Iterator[list[Any]]:
    spanning: dict[int, tuple[int, object]] = {}
    for at, row in enumerate(rows):
        for place, bottoms in merges.items():
            if at in bottoms:
                spanning[place] = bottoms[at], row[place]
            elif place in spanning and at <= spanning[place][0] and any(c != "" for c in row):
                row[place] = spanning[place][1]
        yield row


def _merged(book: calamine.CalamineWorkbook, name: str) -> tuple[calamine.CalamineSheet, Spans]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except calamine.MergedCellsNotSupported:
        return _load(book, name), []
    first = (sheet.start or (0, 0))[1]
    return sheet, [(left - first, top, end) for (top, left), (end, _) in sheet.merged_cell_ranges]


def _contents(file: BinaryIO, name: str, layout: Layout) -> Contents:
    sheet, spans = _merged(_open(xlsx.without_far_cells(file)[0]), name)
    merges = _merges(spans, layout, range(len(layout.names)))

    def batches() -> Iterator[Rows]:
        for rows in _batched(_filled(_rows(sheet), merges), layout):
            errors = calamine.CellError in set(map(type, chain.from_iterable(rows)))
            yield Rows([[*map(_shown, row)] for row in rows] if errors else rows)

    return Contents(layout.header, layout.start + 1, batches)


def _read_sheet(book: calamine.CalamineWorkbook, name: str, wanted: Wanted) -> Reading:
    sheet, spans = _merged(book, name)
    layout = find_layout(_head(sheet), lambda: _texts(_rows(sheet)), wanted)
    merges = _merges(spans, layout, layout.places)
    rows = _filled(_rows(sheet), merges) if merges else _rows(sheet)
    body = gather(map(_batch, _batched(rows, layout)), layout)
    for place in merges:
        body.notes.append(
            f"Each merged cell in column {layout.names[place]!r} was filled down through its rows."
        )
    contents = partial(_contents, name=name, layout=layout)
    return Reading(body.table(layout, if_blank=IF_BLANK), body.left_out, contents)


def _sheets(book: calamine.CalamineWorkbook, sheet: str | None) -> tuple[list[str], list[str]]:
    """All the sheets, and those that might be meant."""
    worksheet = calamine.SheetTypeEnum.WorkSheet
    every = [found.name for found in book.sheets_metadata if found.typ == worksheet]
    names = [name for name in every if sheet is None or canonical(name) == canonical(sheet)]
    if not names:
        raise InputError(f"There is no sheet {sheet!r}. The sheets are {listed(every)}.")
    return every, names


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except calamine.PasswordError:
        raise InputError("The workbook has a password. Save a copy without one.") from None
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError):
        raise InputError("This is not a readable workbook. Save it again, or as CSV.") from None


@_explained()
def sheet_heads(file: BinaryIO, sheet: str | None) -> tuple[list[str], dict[str, list[Row]]]:
    """All the sheets, and the first rows of the one named, or else of those that can be seen."""
    file = xlsx.without_far_cells(file)[0]
    book = _open(xlsx.openings(file) or file)
    every, names = _sheets(book, sheet)
    return every, {name: _head(_load(book, name)) for name in _visible(book, names)}


def sheet_rows(file: BinaryIO, wanted: Sequence[str], sheet: str | None) -> Iterator[Row]:
    """The text of the sheet that has the wanted columns."""
    with _explained():
        book = _open(xlsx.without_far_cells(file)[0])
        yield from _texts(_rows(_load(book, _choose(book, _sheets(book, sheet)[1], wanted))))


@_explained()
def read_workbook(file: BinaryIO, wanted: Wanted, sheet: str | None) -> Reading:
    file, far = xlsx.without_far_cells(file)
    book = _open(file)
    every, names = _sheets(book, sheet)
    name = names[0]
    if len(names) > 1:
        short = xlsx.openings(file)
        name = _choose(_open(short) if short else book, names, wanted.names)
    reading = table, left_out, _ = _read_sheet(book, name, wanted)
    if len(names) > 1:
        table.notes.insert(0, f"Of the workbook's {len(every)} sheets, {name!r} was read.")
    if lost := xlsx.uncalculated(file, name, table.rows):
        table.notes.append(
            f"Rows that were not counted have formulas with no saved value, from row {lost[0]:,} "
            "on. If they are cases, open the workbook in a spreadsheet program and save it again."
        )
    if far:
        table.notes.append(f"Stray cells far to the right were skipped, in {listed(far, 3)}.")
        left_out.append("stray cells far to the right")
    left_out += [f"every sheet but {name!r}"] * (len(every) > 1)
    left_out.append("any formatting and formulas (their values are kept)")
    return reading
