"""A copy of a file's cases, with a column of flags added."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lessonlib.advice.files import TableFile
from lessonlib.advice.files.decoding import ASSUMED
from lessonlib.advice.files.reading import Contents, Reading, Rows
from lessonlib.advice.files.to_csv import to_csv
from lessonlib.inputs import InputError


class Copy(NamedTuple):
    content: bytes
    notes: list[str]
    """What was left out or changed, in plain sentences."""


def _cases(contents: Contents, numbers: Sequence[int]) -> Iterator[Rows]:
    """Only the rows that have these numbers."""
    keep = np.zeros(numbers[-1] + 1, dtype=bool)
    keep[slice(numbers.start, None) if isinstance(numbers, range) else numbers] = True
    at = contents.start
    for cells, lines in contents.batches():
        flags = keep[at : (at := at + len(cells) + len(lines))].tolist()
        if any(flags):
            yield Rows([*compress(cells, flags)], [*compress(lines, flags)])
    if at < len(keep):
        raise InputError("The file changed while it was being read. Try again.")


def flagged_copy(
    file: TableFile,
    wanted: Sequence[str],
    optional: Sequence[str],
    flags: ArrayLike,
    *,
    column: str,
    kind: Literal["csv", "xlsx"],
) -> Copy:
    """Every column of each case in `file.scored(wanted, optional)`, and then its 0 or 1.

    >>> import io
    >>> file = TableFile(io.BytesIO(b"id;risk\\n007;0,50\\n=A1;0,9\\n"))
    >>> flagged_copy(file, ["risk"], [], [0, 1], column="flag", kind="csv").content
    b"id;risk;flag\\n007;0,50;0\\n'=A1;0,9;1\\n"
    """
    marks = np.asarray(flags, dtype=bool).astype(int).tolist()

    def copy(reading: Reading, contents: Contents) -> Copy:
        table = reading.table
        if len(marks) != len(table):
            raise ValueError(f"There are {len(marks):,} flags for {len(table):,} cases.")
        if not column.strip():
            raise InputError("The new column needs a name. Give one with --flag-column.")
        if table.has(column):
            raise InputError(
                f"The file already has a column {column!r}. Give the new one another name with "
                "--flag-column."
            )
        cases = contents._replace(batches=lambda: _cases(contents, table.rows))
        if kind == "xlsx":
            from lessonlib.advice.files.to_xlsx import to_xlsx

            content, notes = to_xlsx(cases, column, marks, table.rows)
        else:
            content, notes = to_csv(cases, column, marks)
        if reading.left_out:
            notes.insert(0, f"The copy leaves out {'; '.join(reading.left_out)}.")
        if contents.assumed and ASSUMED not in table.notes:
            notes.append(ASSUMED)
        return Copy(content, notes)

    return file.copied(wanted, optional, copy)
