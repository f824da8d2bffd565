"""Find the table in a file as people really save one. Rows keep their spreadsheet numbers."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, TypeVar

from lessonlib.advice.cells.table import NO_ROWS, Table
from lessonlib.advice.files.containers import SMALLER, Kind, rereadable, unpacked
from lessonlib.advice.files.heads import find_head
from lessonlib.advice.files.layout import Wanted
from lessonlib.advice.files.lists import Listing, read_list
from lessonlib.advice.files.reading import Contents, Reading
from lessonlib.advice.files.separators import long_cells
from lessonlib.advice.files.survey import Survey, described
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
        self._readings: dict[Wanted, Reading] = {}
        self._survey: Survey | None = None

    def labelled(self, wanted: Sequence[str]) -> Table:
        """The table with the `wanted` columns: the label, the score, and then any others."""
        return self._table(Wanted(tuple(wanted), labelled=True))

    def scored(self, wanted: Sequence[str], optional: Sequence[str] = ()) -> Table:
        """The table of a file that may have no labels. `wanted` starts with the score.

        The `optional` columns are read if they are there. The first is the label, which may be
        blank on any row. Only the score's column decides which rows are cases.
        """
        return self._table(Wanted(tuple(wanted), labelled=False, optional=tuple(optional)))

    def listed(self, wanted: Sequence[str]) -> Listing:
        """Every row below the header, as text, from a short table such as a list of names."""
        return self._opened(
            lambda kind, file: read_list(kind, file, wanted, self.sheet, self.encoding)
        )

    def survey(self) -> Survey:
        """The sheets and columns, for menus to offer."""
        if self._survey is None:
            self._survey = self._opened(self._surveyed)
        return self._survey

    def copied(
        self, wanted: Sequence[str], optional: Sequence[str], copy: Callable[[Reading, Contents], T]
    ) -> T:
        """What `copy` makes of the `scored` table and of all its cells, while the file is open."""
        reading = self._reading(Wanted(tuple(wanted), labelled=False, optional=tuple(optional)))
        return self._opened(lambda _, file: copy(reading, reading.contents(file)))

    def _table(self, wanted: Wanted) -> Table:
        table = self._reading(wanted).table
        return replace(table, notes=[*table.notes])

    def _reading(self, wanted: Wanted) -> Reading:
        reading = self._readings.pop(wanted, None) or self._opened(
            lambda kind, file: self._read(kind, file, wanted, self.sheet)
        )
        if not len(reading.table):
            raise InputError(NO_ROWS)
        self._readings = dict([*self._readings.items(), (wanted, reading)][-REMEMBERED:])
        return reading

    def _surveyed(self, kind: Kind, file: BinaryIO) -> Survey:
        sheets, head = find_head(kind, file, self.sheet, self.encoding)
        columns = described(head, lambda wanted: self._read(kind, file, wanted, head.sheet).table)
        return Survey(sheets, head.sheet, columns)

    def _opened(self, use: Callable[[Kind, BinaryIO], T]) -> T:
        try:
            with ExitStack() as stack, long_cells():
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
            self._readings.clear()  # and leaving this block frees what was read
        raise InputError(f"There is not enough memory to read this file. {SMALLER}")

    def _read(self, kind: Kind, file: BinaryIO, wanted: Wanted, sheet: str | None) -> Reading:
        """Each reader's library is loaded only for a file of its kind."""
        if kind is Kind.WORKBOOK:
            from lessonlib.advice.files.workbooks import read_workbook

            return read_workbook(file, wanted, sheet)
        if kind is Kind.PARQUET:
            from lessonlib.advice.files.parquet import read_parquet

            return read_parquet(file, wanted)
        from lessonlib.advice.files.delimited import read_delimited

        return read_delimited(file, wanted, self.encoding)
