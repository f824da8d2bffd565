"""Find the table in a file as people really save one. Rows keep their spreadsheet numbers."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, TypeVar

from lessonlib.advice.cells.table import Table
from lessonlib.advice.files.containers import SMALLER, Kind, rereadable, unpacked
from lessonlib.advice.files.layout import Wanted
from lessonlib.inputs import InputError

REMEMBERED = 3  # reads
T = TypeVar("T")


class TableFile:
    """A file or stream that holds a table. Asking again for the same columns costs nothing.

    >>> import io
    >>> table = TableFile(io.BytesIO(b"id,risk\\n7,0.2\\n8,0.9\\n")).scored(["risk"], ["left"])
    >>> len(table), table.has("left")
    (2, False)
    """

    def __init__(
        self,
        source: Path | BinaryIO,
        *,
        name: str | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
    ) -> None:
        self.name = name or (source.name if isinstance(source, Path) else "the file")
        self.sheet, self.encoding = sheet, encoding
        self._source, self._held = source, False
        self._tables: dict[Wanted, Table] = {}

    def labelled(self, wanted: Sequence[str]) -> Table:
        """The table with the `wanted` columns: the label, the score, and then any others."""
        return self._table(Wanted(tuple(wanted), labelled=True))

    def scored(self, wanted: Sequence[str], optional: Sequence[str] = ()) -> Table:
        """The table of a file that may have no labels. `wanted` starts with the score.

        The `optional` columns are read if they are there. The first is the label, which may be
        blank on any row. Only the score's column decides which rows are cases.
        """
        return self._table(Wanted(tuple(wanted), labelled=False, optional=tuple(optional)))

    def _table(self, wanted: Wanted) -> Table:
        table = self._tables.pop(wanted, None) or self._opened(
            lambda kind, file: self._read(kind, file, wanted)
        )
        if not len(table):
            raise InputError("There is a header but no rows. Give a row for each case.")
        self._tables = dict([*self._tables.items(), (wanted, table)][-REMEMBERED:])
        return replace(table, notes=[*table.notes])

    def _opened(self, use: Callable[[Kind, BinaryIO], T]) -> T:
        try:
            with ExitStack() as stack:
                file = self._source
                if isinstance(file, Path):
                    file = stack.enter_context(file.open("rb"))
                if not self._held and (held := rereadable(file)) is not file:
                    file = self._source = held  # a path may be a pipe too
                self._held = True
                kind, file = unpacked(file)
                if self.sheet is not None and kind is not Kind.WORKBOOK:
                    raise InputError(
                        "The file is not a workbook, so it has no sheets. Leave out --sheet."
                    )
                return use(kind, file)
        except MemoryError:
            self._tables.clear()  # and leaving this block frees what was read
        raise InputError(f"There is not enough memory to read this file. {SMALLER}")

    def _read(self, kind: Kind, file: BinaryIO, wanted: Wanted) -> Table:
        """Each reader's library is loaded only for a file of its kind."""
        if kind is Kind.WORKBOOK:
            from lessonlib.advice.files.workbooks import read_workbook

            return read_workbook(file, wanted, self.sheet)
        if kind is Kind.PARQUET:
            from lessonlib.advice.files.parquet import read_parquet

            return read_parquet(file, wanted)
        from lessonlib.advice.files.delimited import read_delimited

        return read_delimited(file, wanted, self.encoding)


def read_table(source: Path | BinaryIO, wanted: Sequence[str], **how: str | None) -> Table:
    return TableFile(source, **how).labelled(wanted)
