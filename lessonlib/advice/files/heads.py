"""Guess the header of a file when no column has been named: it has words above the numbers."""

from itertools import islice
from statistics import mode
from typing import BinaryIO, NamedTuple

from lessonlib.advice.cells.notation import looks_like_number
from lessonlib.advice.cells.spelling import NO_VALUE
from lessonlib.advice.cells.table import NO_ROWS
from lessonlib.advice.files.containers import Kind
from lessonlib.advice.files.decoding import Text
from lessonlib.advice.files.layout import EMPTY, NO_HEADER, SEARCHED, Row
from lessonlib.advice.files.separators import SEPARATORS, opening_of, reader
from lessonlib.inputs import InputError

CELLS = 20_000  # that are looked at, though never fewer than some rows


class Head(NamedTuple):
    """The first rows of a table, and what they suggest."""

    names: list[str]
    rows: dict[int, Row]
    """The others, by number, each as wide as the header."""
    numeric: list[int]
    """The columns of numbers."""
    likeness: tuple[bool, bool, int]
    """Whether it names numbers and is as wide as its rows, and how many cells it names."""
    sheet: str | None = None


def is_numeric(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell.strip().lower() not in NO_VALUE]
    return sum(map(looks_like_number, filled)) > 0.7 * len(filled)


def _guess(rows: list[Row], at: int | None = None, first: int = 1) -> Head:
    rows = rows[: 20 + CELLS // max([1, *map(len, rows)])]
    counted = [any(map(looks_like_number, row)) for row in rows]
    cases = [row for row, has in zip(rows, counted, strict=True) if has]
    width = mode([len(row) for row in cases or rows if "".join(row).strip()] or [0])
    cases = [row for row in cases if len(row) == width]
    used = max(
        (i + 1 for row in cases for i, cell in enumerate(row) if cell.strip()), default=width
    )
    numeric = [i for i in range(used) if is_numeric([row[i] for row in cases])]

    def padded(row: Row) -> list[str]:  # R leaves its row names out of the header
        return [""] * (len(row) + 1 == used) + [*row, *[""] * (width - len(row))]

    def fit(i: int) -> tuple[int, int, bool]:
        words = [
            cell.strip().lower() not in NO_VALUE and not looks_like_number(cell)
            for cell in padded(rows[i])
        ]
        last_title = sum(words) == 1 and any(counted[i + 1 : i + 2])
        return sum(words[place] for place in numeric), sum(words), last_title

    if not width:
        return Head([], {}, [], (False, False, 0))
    at = max(range(len(rows)), key=fit) if at is None else at
    names = [name.strip() for name in padded(rows[at])][: max(width, len(rows[at]))]
    below = enumerate(rows[at + 1 :], at + 1 + first)
    others: dict[int, Row] = {i: [*row, *[""] * (len(names) - len(row))] for i, row in below}
    cells = sum(map(bool, names)) * len(cases) or len(names)
    return Head(names, others, numeric, (fit(at)[0] > 0, len(rows[at]) >= used, cells))


def _best(heads: list[Head]) -> Head:
    head = max(heads, key=lambda head: head.likeness)
    if head.numeric and not head.likeness[0]:
        raise InputError(f"{NO_HEADER}.")
    return head


def find_head(
    kind: Kind, file: BinaryIO, sheet: str | None, encoding: str | None
) -> tuple[list[str], Head]:
    """A file's sheets, and the head of its likeliest table."""
    every: list[str] = []
    if kind is Kind.WORKBOOK:
        from lessonlib.advice.files.workbooks import sheet_heads

        every, heads = sheet_heads(file, sheet)
        head = _best([_guess(rows)._replace(sheet=name) for name, rows in heads.items()])
    elif kind is Kind.PARQUET:
        from lessonlib.advice.files.parquet import parquet_head

        head = _guess(parquet_head(file), at=0, first=0)
    else:
        opening = opening_of(Text(file, encoding))
        found = [_guess(list(islice(reader([opening], mark), SEARCHED))) for mark in SEPARATORS]
        *marked, spaced = found
        unmarked = not any(head.numeric for head in marked) and spaced.numeric
        head = _best([spaced] if unmarked else marked)
    if not any(head.names):
        raise InputError(EMPTY)
    if not head.rows and len(every) < 2:
        raise InputError(NO_ROWS)
    return every, head
