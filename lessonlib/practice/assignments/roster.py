"""The students in a roster, and a name for each that is safe as a folder on any system."""

import hashlib
import re
import unicodedata
from pathlib import Path

from lessonlib.advice.cells.spelling import canonical, listed
from lessonlib.advice.files import TableFile
from lessonlib.advice.files.lists import Entry
from lessonlib.errors import InputError
from lessonlib.practice.assignments.truth import TEACHERS_FILE

MOST_STUDENTS = 2_000
LONGEST = 120  # bytes in a folder's name
RESERVED = re.compile(r"^(?=(?:con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(?:\.|$))", re.IGNORECASE)
UNSAFE = re.compile(r'[<>:"/\\|?*]|^[-.=+@~ ]+|[. ]+$')


def folder_name(student: str) -> str:
    """The name itself if it is safe. Otherwise it is mended, and tagged to keep it distinct.

    >>> folder_name("Zoë O'Neil"), folder_name("../x")[:-9], folder_name("CON")[:-9]
    ("Zoë O'Neil", '__x', '_CON')
    """
    printable = "".join("_" if unicodedata.category(c)[0] == "C" else c for c in student)
    short = printable.encode()[:LONGEST].decode(errors="ignore")
    safe = RESERVED.sub("_", UNSAFE.sub("_", short))
    if safe == student and canonical(student) != canonical(TEACHERS_FILE):
        return student
    return f"{safe}-{hashlib.sha256(canonical(student).encode()).hexdigest()[:8]}"


def _repeat(entries: list[Entry]) -> str:
    """Rows that agree in every column are one person. Otherwise they may be namesakes."""
    rows = ", ".join(f"{entry.row:,}" for entry in entries[:10])
    said = f"{listed(entries[0].cells)} is in rows {rows}"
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
    entries, notes = TableFile(path, sheet=sheet, encoding=encoding).listed([column])
    students: dict[str, list[Entry]] = {}
    for entry in entries:
        students.setdefault(canonical(entry.cells[0]), []).append(entry)
    if blank := students.pop("", []):
        rows = ", ".join(f"{entry.row:,}" for entry in blank[:10])
        notes.append(f"Rows with nothing in column {column!r} were skipped: {rows}.")
    if not students:
        raise InputError(f"Column {column!r} is empty. Give a row for each student.")
    if len(students) > MOST_STUDENTS:
        raise InputError(
            f"The roster has {len(students):,} students, and the limit is {MOST_STUDENTS:,}. "
            "Divide it, and give each part its own --out."
        )
    notes += [_repeat(same) for same in students.values() if len(same) > 1]
    return [" ".join(same[0].cells[0].split()) for same in students.values()], notes
