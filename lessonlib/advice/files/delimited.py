"""Read text whose cells are divided by commas, semicolons, tabs, bars or spaces."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from operator import itemgetter
from typing import BinaryIO

from lessonlib.advice.cells.notation import looks_like_number
from lessonlib.advice.cells.pieces import joined
from lessonlib.advice.cells.spelling import canonical
from lessonlib.advice.files.body import Batch, gather
from lessonlib.advice.files.decoding import ASSUMED, Text
from lessonlib.advice.files.layout import (
    SEARCHED,
    Layout,
    Wanted,
    find_header,
    find_layout,
    usual_width,
)
from lessonlib.advice.files.reading import Reading
from lessonlib.advice.files.regular import regular_batch
from lessonlib.advice.files.separators import (
    after,
    find_separator,
    has_row_names,
    opening_of,
    reader,
)
from lessonlib.advice.files.verbatim import text_contents
from lessonlib.inputs import InputError

CELLS = 20_000  # in a batch
END = "\0"  # a line that no text holds, and that only an open quotation would swallow
LONG = (
    "has more cells than the header. Put quotes round any value that holds the separator, such as "
    "a number with a decimal comma."
)
SHORT = "has fewer cells than the header. Add the missing one."
RUNS_ON = "opens a quotation mark that runs on through other rows. Remove it."


class _Splitter:
    """Turns blocks of text into batches of rows."""

    def __init__(self, separator: str, layout: Layout, head: list[list[str]], opening: str) -> None:
        self.spaced = 2 * opening.count(separator + " ") > opening.count(separator)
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
        parser = reader(chain(blocks, [END]), self.separator)
        while True:
            rows: list[tuple[str, ...]] = []  # which the garbage collector soon ignores
            before = parser.line_num
            try:
                rows.extend(map(tuple, islice(parser, CELLS // self.width + 1)))
            except csv.Error:
                raise self._unclosed(len(rows) + 1) from None
            spanning = parser.line_num - before > len(rows)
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
        prose = not self.spaced and any(cell.startswith(" ") for cell in cells)
        return len(self.outcomes) < 2 and len(cells) == self.width and not prose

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


def read_delimited(file: BinaryIO, columns: Wanted, encoding: str | None) -> Reading:
    text, wanted = Text(file, encoding), columns.names
    opening = opening_of(text)
    separator = find_separator(opening, wanted)
    head = list(islice(reader([opening], separator), SEARCHED))
    row_names = has_row_names(opening, head, find_header(head, wanted)[1], separator)
    advice = ASSUMED if text.assumed else ""
    layout = find_layout(
        head, lambda: reader(text, separator), columns, row_names=row_names, advice=advice
    )
    blocks = after(text, separator, layout.start)
    body = gather(_Splitter(separator, layout, head, opening).batches(blocks), layout)
    names = [layout.names[place] for place in layout.places]
    used = chain(names, *body.columns.values())
    if row_names:
        body.notes.insert(0, "The header is one name short, so the first column was not used.")
    garbled = ASSUMED if text.assumed and not all(str(p).isascii() for p in used) else ""
    body.notes.extend(filter(None, [garbled]))
    contents = partial(
        text_contents, layout=layout, separator=separator, encoding=encoding, assumed=text.assumed
    )
    return Reading(body.table(layout, if_garbled=garbled), body.left_out, contents)
