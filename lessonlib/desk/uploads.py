"""The files that the reader has picked, which are held in memory and nowhere else."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from typing import BinaryIO, NamedTuple

from lessonlib.advice.files import TableFile
from lessonlib.advice.files.containers import OLD_EXCEL, SMALLER, Kind, unpacked
from lessonlib.desk.form import Form, about
from lessonlib.errors import InputError

Reader = Callable[[], memoryview]
"""Gives a file's bytes, which takes time."""

MOST_BYTES, MOST_ROWS = 50_000_000, 500_000
MOST_IN_WORKBOOK = 250_000_000  # bytes of XML, some five times the packed size


def too_large(limit: str = f"{MOST_BYTES // 10**6} MB") -> str:
    return (
        f"The file holds more than {limit}, which is the limit of this page. {SMALLER} "
        "The commands take larger files."
    )


def _check_text(file: BinaryIO) -> None:
    """Counting lines takes a moment, where reading them would take a while."""
    size = feeds = returns = 0
    while block := file.read(1 << 20):
        size += len(block)
        feeds, returns = feeds + block.count(b"\n"), returns + block.count(b"\r")
        if size > MOST_BYTES:
            raise InputError(too_large())
        if max(feeds, returns) > MOST_ROWS + 100:  # leaving room for a title, header and totals
            raise InputError(too_large(f"{MOST_ROWS:,} lines"))


def _check(content: bytes) -> None:
    kind, file = unpacked(io.BytesIO(content))
    if kind is Kind.PARQUET:
        raise InputError(
            "This page cannot read Parquet. Save the table as CSV, or use the commands."
        )
    if kind is Kind.TEXT:
        _check_text(file)
    elif file.read(len(OLD_EXCEL)) != OLD_EXCEL:
        size = sum(part.file_size for part in zipfile.ZipFile(file).infolist())
        if size > MOST_IN_WORKBOOK:
            raise InputError(too_large(f"{MOST_IN_WORKBOOK // 10**6} MB once it is unpacked"))


class Job(NamedTuple):
    """All that the page sends with a request."""

    form: Form
    file: TableFile
    rule: Reader | None
    tell: Callable[[str], object]


@dataclass
class _Held:
    key: int
    content: bytes
    file: TableFile | None = None


_HELD: dict[str, _Held] = {}  # the last file of each step


def table_file(form: Form, read: Reader) -> TableFile:
    """The step's file. It is the same object until another is picked, so it remembers its reads."""
    step, picked = form.get("step"), form.get("file")
    if step not in _HELD or _HELD[step].key != picked["key"]:
        _HELD.pop(step, None)
        content = bytes(read())
        with about("file"):
            _check(content)
        _HELD[step] = _Held(picked["key"], content)
    held, sheet, encoding = _HELD[step], form.get("sheet"), form.parsed("encoding", str)
    if held.file is None or (held.file.sheet, held.file.encoding) != (sheet, encoding):
        stream = io.BytesIO(held.content)
        held.file = TableFile(stream, name=picked["name"], sheet=sheet, encoding=encoding)
    return held.file
