"""Where a flagged copy may be written."""

import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal

from lessonlib.advice.cells.columns import BLANK, groups
from lessonlib.advice.cells.table import Table
from lessonlib.advice.files import TableFile
from lessonlib.advice.files.survey import Survey
from lessonlib.errors import InputError
from lessonlib.saving import check_place

Kind = Literal["csv", "xlsx"]
KINDS: dict[str, Kind] = {".csv": "csv", ".txt": "csv", ".xlsx": "xlsx"}


def kind_of(out: Path) -> Kind:
    if out.suffix.lower() not in KINDS:
        raise InputError("The flagged file is CSV or a workbook. End --out with .csv or .xlsx.")
    check_place(out)
    return KINDS[out.suffix.lower()]


def _is_flagged(found: Survey, column: str) -> bool:
    last = found.columns[-1:]
    return [each.name for each in last] == [column] and set(last[0].values or "?") <= {"0", "1"}


def _outcomes(table: Table, label: str) -> list[str]:
    if not table.has(label):
        return []
    codes, names = groups(table.column(label))
    return [] if names == [BLANK] else [names[code] for code in codes]


def _set_aside(out: Path) -> str:
    names = (out.with_stem(f"{out.stem}-earlier-{number}") for number in count(1))
    shutil.copy2(out, kept := next(name for name in names if not os.path.lexists(name)))
    return (
        f"The earlier {out.name!r} had columns, sheets or outcomes that this one lacks, so it was "
        f"kept as {kept.name!r}."
    )


def make_way(out: Path, column: str, table: Table, label: str) -> list[str]:
    """A flagged file replaces an earlier one, and no other. What was added to that is kept."""
    if not (out.exists() and out.stat().st_size):
        return []
    with suppress(InputError):
        if _is_flagged(found := (old := TableFile(out)).survey(), column):
            same = len(found.sheets) < 2 and all(table.has(c.name) for c in found.columns[:-1])
            known = _outcomes(old.scored([column], [label]), label) if same else None
            return [] if known in ([], _outcomes(table, label)) else [_set_aside(out)]
    raise InputError(
        f"This would overwrite {str(out)!r}, which is not a flagged file. Give --out another name, "
        "or move that file."
    )
