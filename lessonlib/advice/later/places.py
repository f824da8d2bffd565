"""Where a flagged copy may be written."""

from pathlib import Path
from typing import Literal

from lessonlib.advice.cells.columns import groups
from lessonlib.advice.cells.table import Table, is_among
from lessonlib.advice.files import TableFile
from lessonlib.errors import InputError
from lessonlib.saving import check_place

Kind = Literal["csv", "xlsx"]
KINDS: dict[str, Kind] = {".csv": "csv", ".txt": "csv", ".xlsx": "xlsx"}


def _would_be_lost(path: Path, column: str, label: str | None) -> str | None:
    """What a file has that an earlier flagged copy would not. `label` may have been typed in."""
    try:
        sheets, _, (*others, last) = TableFile(path).survey()
    except (InputError, ValueError):
        return "is not a flagged file"
    if len(sheets) > 1 or last.name != column or not set(last.values or "?") <= {"0", "1"}:
        return "is not a flagged file"
    known = [each.name for each in others if each.values != []]
    return "holds outcomes" if label and is_among(label, known) else None


def kind_of(out: Path) -> Kind:
    if out.suffix.lower() not in KINDS:
        raise InputError("The flagged file is CSV or a workbook. End --out with .csv or .xlsx.")
    check_place(out)
    return KINDS[out.suffix.lower()]


def check_replacing(out: Path, column: str, table: Table, label: str) -> None:
    """A flagged file replaces an earlier one, and no other file."""
    if not (out.exists() and out.stat().st_size):
        return
    copied = table.has(label) and len(groups(table.column(label))[1]) > 1
    if lost := _would_be_lost(out, column, None if copied else label):
        raise InputError(
            f"This would overwrite {str(out)!r}, which {lost}. Give --out another name, or move "
            "that file."
        )
