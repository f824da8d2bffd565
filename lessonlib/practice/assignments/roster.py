"""The students in a roster."""

import re
from pathlib import Path

from lessonlib.advice.cells.spelling import canonical, listed
from lessonlib.advice.files import TableFile
from lessonlib.advice.files.lists import Entry, MissingColumnError
from lessonlib.errors import InputError

MOST_STUDENTS = 2_000
KEPT_AS_TEXT = re.compile(r'^="(.*)"$|^\'(\d+)$')  # how a CSV file guards leading zeros
# What a spreadsheet leaves of a long number, or of a formula that failed.
SPOILT = re.compile(r"\d(?:[.,]\d+)?E\+\d+|#N/A|#(?:REF|VALUE|NAME|NUM|DIV/0)[!?]", re.IGNORECASE)
NOBODY = "", "total", "grand total", "points possible"


def _rows(entries: list[Entry]) -> str:
    return ", ".join(f"{entry.row:,}" for entry in entries[:10]) + ", …" * (len(entries) > 10)


def _name(entry: Entry) -> str:
    name = " ".join(KEPT_AS_TEXT.sub(r"\1\2", entry.cells[0]).split())
    if SPOILT.fullmatch(name):
        raise InputError(
            f"Row {entry.row:,} has {name!r}, where a spreadsheet has lost a student's name or "
            "number. Put it back, and save the roster as a workbook."
        )
    return name


def _repeat(entries: list[Entry]) -> str:
    """Rows that agree in every column are one person. Otherwise they may be namesakes."""
    said = f"{listed(entries[0].cells)} is in rows {_rows(entries)}"
    if len({tuple(filter(None, map(canonical, entry.whole))) for entry in entries}) > 1:
        raise InputError(
            f"{said}, whose other columns differ. If they are different people, add a number to "
            "each name, or name a column of student numbers with --column. If not, keep one row."
        )
    return f"{said}, and gets one firm. If they are different people, add a number to one name."


def read_roster(
    path: Path, column: str, sheet: str | None, encoding: str | None
) -> tuple[list[str], list[str]]:
    """Each student once, in order, and notes on the file."""
    try:
        entries, notes = TableFile(path, sheet=sheet, encoding=encoding).listed([column])
    except MissingColumnError as error:
        raise InputError(
            f"{error} Name the column of students with --column. If the roster has no header, "
            f"add a first row that says {column}."
        ) from None
    students: dict[str, list[Entry]] = {}
    for entry in entries:
        students.setdefault(canonical(_name(entry)), []).append(entry)
    if skipped := sorted(entry for word in NOBODY for entry in students.pop(word, [])):
        notes.append(f"Rows with no student in column {column!r} were skipped: {_rows(skipped)}.")
    if not students:
        raise InputError(
            f"Column {column!r} is empty. Give a row for each student. If it holds formulas, open "
            "the workbook in a spreadsheet program and save it again."
        )
    if len(students) > MOST_STUDENTS:
        raise InputError(
            f"The roster has {len(students):,} students, and the limit is {MOST_STUDENTS:,}. "
            "Divide it, and give each part its own --out."
        )
    notes += [_repeat(same) for same in students.values() if len(same) > 1]
    return [_name(same[0]) for same in students.values()], notes
