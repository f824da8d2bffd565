"""A table, from whatever a caller holds."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from lessonlib.advice.cells.table import Table, table_of
from lessonlib.advice.files import TableFile
from lessonlib.inputs import InputError


def as_file(table: object, sheet: str | None, encoding: str | None) -> TableFile | None:
    """The file that is meant, or None if this is no file."""
    if isinstance(table, str | PathLike):
        return TableFile(Path(table), sheet=sheet, encoding=encoding)
    if sheet is not None or encoding is not None:
        raise InputError("sheet and encoding say how to read a path. Give one, or leave them out.")
    return table if isinstance(table, TableFile) else None


def open_table(
    table: object, sheet: str | None, encoding: str | None, wanted: Sequence[str]
) -> Table:
    """`wanted` names the label, the score, and then any other columns."""
    file = as_file(table, sheet, encoding)
    return file.labelled([*map(str, wanted)]) if file else table_of(table)
