"""The files that were handed in, from folders and zips. Nothing is unpacked to the disk."""

import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePath
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile

from lessonlib.errors import InputError

TABLES = ".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods"
HIDDEN = ".", "~$", "__MACOSX"
NOT_A_TABLE = "Hand in a table, as CSV or .xlsx."
MOST_BYTES = 5_000_000  # in a table
MOST_UNPACKED = 1_000_000_000, 50_000_000  # in a zip, and in a zip within it
UNREADABLE = OSError, EOFError, RuntimeError, ValueError, BadZipFile, zlib.error, lzma.LZMAError


class Upload(NamedTuple):
    path: PurePath
    """Within what was handed in. A zip counts as a folder."""
    content: bytes = b""
    problem: str = ""
    """Why it cannot be read."""


def _hidden(path: PurePath) -> bool:
    return any(part.startswith(HIDDEN) and part != ".." for part in path.parts)


def _unzipped(path: PurePath, file: IO[bytes], depth: int) -> Iterator[Upload]:
    with ZipFile(file) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if sum(member.file_size for member in members) > MOST_UNPACKED[depth]:
            most = MOST_UNPACKED[depth] // 10**6
            yield Upload(path, problem=f"The zip holds more than {most:,} MB. Unpack it.")
            return
        for member in members:
            if not _hidden(name := PurePath(member.filename.replace("\\", "/").lstrip("/"))):
                yield from _opened(path / name, partial(archive.open, member), depth + 1)


def _opened(path: PurePath, opener: Callable[[], IO[bytes]], depth: int) -> list[Upload]:
    zipped = path.suffix.lower() == ".zip" and depth < len(MOST_UNPACKED)
    if not zipped and path.suffix.lower() not in TABLES:
        return [Upload(path, problem=NOT_A_TABLE)]
    try:
        with opener() as file:
            if zipped:
                found = list(_unzipped(path, file, depth))
                return found or [Upload(path, problem="The zip is empty.")]
            content = file.read(MOST_BYTES + 1)
    except UNREADABLE:
        return [Upload(path, problem="The file cannot be opened. It may be damaged or locked.")]
    if len(content) > MOST_BYTES:
        most = MOST_BYTES // 10**6
        return [Upload(path, problem=f"The file is larger than {most} MB. Keep only id and flag.")]
    return [Upload(path, content)]


def uploads(submissions: Path, is_ours: Callable[[Path], bool]) -> list[Upload]:
    if submissions.is_file():
        return _opened(PurePath(submissions.name), partial(io.FileIO, submissions), 0)
    if not submissions.is_dir():
        raise InputError(
            f"There is no {str(submissions)!r}. Name a submitted file, or a folder or zip of them."
        )
    return [
        upload
        for path in sorted(submissions.rglob("*"))
        if not _hidden(name := path.relative_to(submissions))
        if path.is_file() and not is_ours(path)
        for upload in _opened(name, partial(io.FileIO, path), 0)
    ]
