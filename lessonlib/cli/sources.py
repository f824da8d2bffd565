"""The file of cases, as each command takes it."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from lessonlib.errors import InputError

if TYPE_CHECKING:
    from lessonlib.advice.files import TableFile

FILE = "CSV, a workbook or Parquet, of up to 500 MB, with a row for each case. - is standard input."
File = Annotated[Path, Argument(help=FILE)]
Sheet = Annotated[str | None, Option(help="Which sheet of a workbook to read.")]
Encoding = Annotated[str | None, Option(help="A rarer encoding, such as cp1251.")]


def table_file(file: Path, sheet: str | None, encoding: str | None) -> "TableFile":
    from lessonlib.advice.files import TableFile

    if str(file) != "-":
        return TableFile(file, sheet=sheet, encoding=encoding)
    if sys.stdin is None:
        raise InputError("Standard input is closed, so - has nothing to read. Name a file.")
    return TableFile(sys.stdin.buffer, name="standard input", sheet=sheet, encoding=encoding)
