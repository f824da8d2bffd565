"""Write cases and their flags as CSV in which no text can run as a formula."""

import codecs
import csv
import json
import re
from collections.abc import Sequence
from itertools import chain
from types import SimpleNamespace

from lessonlib.advice.cells.pieces import text_of
from lessonlib.advice.files.reading import Contents, Rows

STARTS = ("=", "+", "-", "@", "\t", "\r")
HARMLESS = re.compile(
    r"""
    -\ * | [-+][$£€¥]? (?=[.,]?\d) (?:\d{1,3}(?:[ ,.'\xa0\u202f]\d{2,3})*[ ,.'\xa0\u202f]\d{3}|\d*)
    (?:[.,]\d*)? (?:[eE][-+]?\d+)? [ \xa0\u202f]?[%$£€¥]?\ *
    """,
    re.VERBOSE,
)


def as_text(value: object) -> str:
    """A cell of a workbook or of Parquet, in full precision."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return text_of(value)


class _Lines:
    """Turns rows into lines with no ending, and counts the cells that it had to guard."""

    def __init__(self, separator: str) -> None:
        self.separator, self.guarded = separator, 0
        mark, starts = re.escape(separator), re.escape("".join(STARTS).replace(separator, ""))
        self.suspect = re.compile(rf"{mark}[{starts}](?!(?<=-)\d+(?:\.\d+)?{mark})")
        self.suspects = re.compile(rf"(?<={mark})[{starts}][^{mark}]*")

    def _guard(self, cell: str) -> str:
        if not cell.startswith(STARTS) or HARMLESS.fullmatch(cell):
            return cell
        self.guarded += 1
        return "'" + cell

    def of_lines(self, lines: Sequence[str]) -> Sequence[str]:
        mark = self.separator
        text = mark + f"{mark}\n{mark}".join(lines) + mark
        if not self.suspect.search(text):
            return lines
        text = self.suspects.sub(lambda cell: self._guard(cell[0]), text)
        return text[1:-1].split(f"{mark}\n{mark}")

    def of_cells(self, rows: Sequence[Sequence[str]]) -> Sequence[str]:
        if re.search(r"\0[-=+@\t\r]", "\0".join(chain([""], *rows))):
            rows = [[*map(self._guard, row)] for row in rows]
        lines: list[str] = []
        # The writer quotes a cell only for the line breaks that are in its own line ending.
        writer = csv.writer(SimpleNamespace(write=lines.append), delimiter=self.separator)
        writer.writerows(rows)
        return [line[:-2] for line in lines]

    def of(self, rows: Rows, *, typed: bool) -> Sequence[str]:
        if rows.lines:
            return self.of_lines(rows.lines)
        return self.of_cells([[*map(as_text, row)] for row in rows.cells] if typed else rows.cells)


def rows_to_csv(rows: Sequence[Sequence[str]]) -> bytes:
    """A table of our own. A byte-order mark tells a spreadsheet of any letters beyond ASCII."""
    text = "".join(f"{line}\n" for line in _Lines(",").of_cells(rows))
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def to_csv(cases: Contents, column: str, flags: list[int]) -> tuple[bytes, list[str]]:
    """The file, and notes on it."""
    separator = (cases.separator or ",").replace(" ", ",")
    writer, at = _Lines(separator), 0
    endings = f"{separator}0\n", f"{separator}1\n"
    parts = [f"{writer.of_cells([[*cases.header, column]])[0]}\n".encode()]
    for rows in cases.batches():
        lines = writer.of(rows, typed=cases.separator is None)
        ends = map(endings.__getitem__, flags[at : (at := at + len(lines))])
        parts.append("".join(chain.from_iterable(zip(lines, ends, strict=True))).encode())
    if cases.marked or not (cases.utf8 or all(map(bytes.isascii, parts))):
        parts.insert(0, codecs.BOM_UTF8)
    which = "1 cell" if writer.guarded == 1 else f"{writer.guarded:,} cells"
    note = (
        f"An apostrophe was put before {which} that a spreadsheet would have run as a formula. "
        "A copy in .xlsx needs none."
    )
    return b"".join(parts), [note] * bool(writer.guarded)
