"""How text is divided into cells: by commas, semicolons, tabs, bars or spaces."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

from lessonlib.advice.cells.notation import looks_like_number
from lessonlib.advice.cells.spelling import canonical
from lessonlib.advice.files.decoding import Text
from lessonlib.advice.files.layout import SEARCHED, Fit, find_header, usual_width
from lessonlib.inputs import InputError

SEPARATORS = ",;\t| "
LONGEST_CELL = 10_000_000


@contextmanager
def long_cells() -> Iterator[None]:
    usual = csv.field_size_limit(LONGEST_CELL)
    try:
        yield
    except csv.Error:
        raise InputError(
            "A cell is enormous. Look for a quotation mark that never closes."
        ) from None
    finally:
        csv.field_size_limit(usual)


def opening_of(text: Text) -> str:
    return "".join(islice(io.StringIO(next(iter(text), "")), 5 * SEARCHED))


def lines_of(blocks: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(io.StringIO(block, newline="") for block in blocks)


def reader(blocks: Iterable[str], separator: str) -> Any:
    lines: Iterable[str] = lines_of(blocks)
    if separator == " ":
        lines = (line.strip().removeprefix("# ") + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _lone_column(opening: str, wanted: Sequence[str]) -> str | None:
    """If each line is one number, whatever marks are in it, a separator that leaves it whole."""
    rows = list(islice(reader([opening], ";"), SEARCHED))
    fit, at = find_header(rows, wanted)
    lines = [";".join(row) for row in rows[at + 1 :] if row]
    numeric = list(filter(looks_like_number, lines))
    if fit.named and len(rows[at]) == 1 and 2 * len(numeric) >= len(lines):
        return ";" if "," in "".join([*rows[at], *numeric]) else ","
    return None


def find_separator(opening: str, wanted: Sequence[str]) -> str:
    """The one that gives the best header. Spaces must also give rows as wide as that header."""
    if mark := _lone_column(opening, wanted):
        return mark
    best, fits = SEPARATORS[0], Fit(0, False, 0)
    for mark in filter(opening.__contains__, SEPARATORS):
        rows = list(islice(reader([opening], mark), SEARCHED))
        fit, at = find_header(rows, wanted)
        if mark == " " and best in opening:
            if fit.named > fits.named and usual_width(rows[at + 1 :]) - len(rows[at]) in (0, 1):
                return mark
        elif fit > fits or best not in opening:
            best, fits = mark, fit
        if fits.named == len(set(map(canonical, wanted))) and fits.full:
            break
    return best


def has_row_names(opening: str, head: list[list[str]], at: int, separator: str) -> bool:
    """R leaves its column of row names out of the header. So, in effect, do decimal commas."""
    rows = [row for row in head[at + 1 : -1] or head[at + 1 :] if row]
    if not rows or usual_width(rows) != len(head[at]) + 1 or not any(row[-1] for row in rows):
        return False
    distinct = len({row[0] for row in rows}) == len(rows)
    return distinct and (separator != "," or f'\n"{rows[0][0]}",' in opening)


def after(text: Text, separator: str, rows: int) -> Iterator[str]:
    """The blocks, without some rows at the start."""
    skipping = reader(text, separator)
    next(islice(skipping, rows, rows), None)
    lines = skipping.line_num
    for block in text:
        skipped = list(islice(lines_of([block]), lines))
        lines -= len(skipped)
        yield block[sum(map(len, skipped)) :]
