"""Read text whose cells are divided by commas, semicolons, tabs, bars or spaces."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter
from typing import Any, BinaryIO

from lessonlib.advice.cells.notation import looks_like_number
from lessonlib.advice.cells.pieces import joined
from lessonlib.advice.cells.spelling import canonical
from lessonlib.advice.cells.table import Table
from lessonlib.advice.files.body import Batch, gather
from lessonlib.advice.files.decoding import ASSUMED, Text
from lessonlib.advice.files.layout import (
    SEARCHED,
    Fit,
    Layout,
    Wanted,
    find_header,
    find_layout,
    usual_width,
)
from lessonlib.advice.files.regular import regular_batch
from lessonlib.inputs import InputError

SEPARATORS = ",;\t| "
LONGEST_CELL = 10_000_000
CELLS = 20_000  # in a batch
END = "\0"  # a line that no text holds, and that only an open quotation would swallow
LONG = (
    "has more cells than the header. Put quotes round any value that holds the separator, such as "
    "a number with a decimal comma."
)
SHORT = "has fewer cells than the header. Add the missing one."
RUNS_ON = "opens a quotation mark that runs on through other rows. Remove it."


def _reader(blocks: Iterable[str], separator: str) -> Any:
    lines: Iterable[str] = chain.from_iterable(map(io.StringIO, blocks))
    if separator == " ":
        lines = (line.strip().removeprefix("# ") + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _lone_column(opening: str, wanted: Sequence[str]) -> str | None:
    """If each line is one number, whatever marks are in it, a separator that leaves it whole."""
    rows = list(islice(_reader([opening], ";"), SEARCHED))
    fit, at = find_header(rows, wanted)
    lines = [";".join(row) for row in rows[at + 1 :] if row]
    numeric = list(filter(looks_like_number, lines))
    if fit.named and len(rows[at]) == 1 and 2 * len(numeric) >= len(lines):
        return ";" if "," in "".join([*rows[at], *numeric]) else ","
    return None


def _separator(opening: str, wanted: Sequence[str]) -> str:
    """The one that gives the best header. Spaces must also give rows as wide as that header."""
    if mark := _lone_column(opening, wanted):
        return mark
    best, fits = SEPARATORS[0], Fit(0, False, 0)
    for mark in filter(opening.__contains__, SEPARATORS):
        rows = list(islice(_reader([opening], mark), SEARCHED))
        fit, at = find_header(rows, wanted)
        if mark == " " and best in opening:
            if fit.named > fits.named and usual_width(rows[at + 1 :]) - len(rows[at]) in (0, 1):
                return mark
        elif fit > fits or best not in opening:
            best, fits = mark, fit
        if fits.named == len(set(map(canonical, wanted))) and fits.full:
            break
    return best


def _has_row_names(opening: str, head: list[list[str]], at: int, separator: str) -> bool:
    """R leaves its column of row names out of the header. So, in effect, do decimal commas."""
    rows = [row for row in head[at + 1 : -1] or head[at + 1 :] if row]
    if not rows or usual_width(rows) != len(head[at]) + 1 or not any(row[-1] for row in rows):
        return False
    distinct = len({row[0] for row in rows}) == len(rows)
    return distinct and (separator != "," or f'\n"{rows[0][0]}",' in opening)


class _Splitter:
    """Turns blocks of text into batches of rows."""

    def __init__(self, separator: str, layout: Layout, head: list[list[str]]) -> None:
        self.separator, self.width = separator, len(layout.names)
        self.label, self.score = layout.label, layout.score
        self.row, self.usual = layout.start, usual_width(head[layout.start :])
        full = [row for row in head[layout.start :] if len(row) == self.width]
        self.outcomes = {self._outcome(row) for row in full} - {None}
        # Leaving off a final note is harmless. Where a number is missing, others may have shifted.
        self.may_be_short = separator != " " and not any(looks_like_number(r[-1]) for r in full)

    def _outcome(self, row: Sequence[str]) -> str | None:
        return None if self.label is None else canonical(row[self.label])

    def batches(self, blocks: Iterator[str]) -> Iterator[Batch]:
        for block in filter(None, blocks):
            if self.separator != " " and (
                batch := regular_batch(block, self.separator, self.width)
            ):
                self.row += batch.size
                yield batch
            else:  # a quotation may go on into the next block
                yield from self._parsed(chain([block], blocks if '"' in block else ()))

    def _parsed(self, blocks: Iterable[str]) -> Iterator[Batch]:
        reader = _reader(chain(blocks, [END]), self.separator)
        while True:
            rows: list[tuple[str, ...]] = []  # which the garbage collector soon ignores
            before = reader.line_num
            try:
                rows.extend(map(tuple, islice(reader, CELLS // self.width + 1)))
            except csv.Error:
                raise self._unclosed(len(rows) + 1) from None
            spanning = reader.line_num - before > len(rows)
            if ended := rows[-1] == (END,):
                rows.pop()
            elif rows[-1] and END in rows[-1][-1]:
                raise self._unclosed(len(rows))
            if rows:
                yield self._batch(rows, spanning)
            if ended:
                return

    def _unclosed(self, row: int) -> InputError:
        return InputError(
            f"Row {self.row + row} opens a quotation mark that never closes. Remove it."
        )

    def _is_unseen(self, cells: list[str]) -> bool:
        """Whether these cells might be a case with the outcome that the first rows lack."""
        return len(self.outcomes) < 2 and len(cells) == self.width

    def _is_shifted(self, row: Sequence[str]) -> bool:
        """Whether a separator too many has pushed a number into an empty last column."""
        extra = len(row) > max(self.width, self.usual)
        return extra and self.may_be_short and looks_like_number(row[self.width - 1])

    def _swallows_rows(self, row: Sequence[str]) -> bool:
        inner = (line.split(self.separator) for cell in row for line in cell.split("\n")[1:])
        return any(
            len(cells) > max(self.label or 0, self.score)
            and (self._outcome(cells) in self.outcomes or self._is_unseen(cells))
            and looks_like_number(cells[self.score])
            for cells in inner
        )

    def _batch(self, rows: list[tuple[str, ...]], spanning: bool) -> Batch:
        faults = []
        for i, row in enumerate(rows if spanning else []):
            if self._swallows_rows(row):
                raise InputError(f"Row {self.row + i + 1} {RUNS_ON}")
        if set(map(len, rows)) != {self.width}:
            for i, row in enumerate(rows):
                if "".join(row[self.width :]).strip() or self._is_shifted(row):
                    faults.append((i, LONG))
                elif 1 < len(row) < self.width and not self.may_be_short:
                    faults.append((i, SHORT))
                rows[i] += ("",) * (self.width - len(row))
        self.row += len(rows)
        return Batch(
            len(rows),
            lambda place: [joined(list(map(itemgetter(place), rows)))],
            lambda row, places: [rows[row][place] for place in places],
            faults,
        )


def _after(text: Text, separator: str, rows: int) -> Iterator[str]:
    """The blocks, without some rows at the start."""
    reader = _reader(text, separator)
    next(islice(reader, rows, rows), None)
    lines = reader.line_num
    for block in text:
        *skipped, rest = block.split("\n", lines)
        lines -= len(skipped)
        yield rest


def _read(text: Text, columns: Wanted) -> Table:
    wanted = columns.names
    opening = "".join(islice(io.StringIO(next(iter(text), "")), 5 * SEARCHED))
    separator = _separator(opening, wanted)
    head = list(islice(_reader([opening], separator), SEARCHED))
    row_names = _has_row_names(opening, head, find_header(head, wanted)[1], separator)
    advice = ASSUMED if text.assumed else ""
    layout = find_layout(
        head, lambda: _reader(text, separator), columns, row_names=row_names, advice=advice
    )
    if row_names:
        layout.notes.append("The header is one name short, so the first column was left out.")
    blocks = _after(text, separator, layout.start)
    body = gather(_Splitter(separator, layout, head).batches(blocks), layout)
    names = [layout.names[place] for place in layout.places]
    used = chain(names, *body.columns.values())
    if text.assumed and not all(str(piece).isascii() for piece in used):
        body.notes.append(ASSUMED)
        return body.table(layout, if_garbled=ASSUMED)
    return body.table(layout)


def read_delimited(file: BinaryIO, wanted: Wanted, encoding: str | None) -> Table:
    usual = csv.field_size_limit(LONGEST_CELL)
    try:
        return _read(Text(file, encoding), wanted)
    except csv.Error:
        raise InputError(
            "A cell is enormous. Look for a quotation mark that never closes."
        ) from None
    finally:
        csv.field_size_limit(usual)
