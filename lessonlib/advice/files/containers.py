"""What kind of file some bytes are, and how large it may be."""

import gzip
import io
import zipfile
import zlib
from enum import Enum, auto
from typing import BinaryIO, cast

from lessonlib.inputs import InputError

MOST_BYTES = 500_000_000
SMALLER = "Keep only the columns that you need, or a random sample of the rows."
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
UNREAD = {
    (b"BZh91AY", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!\x1a"): "a packed archive",
    (b"%PDF-",): "a PDF",
    (b"ARROW1", b"FEA1"): "an Arrow file",
    (b"SQLite format",): "a database",
    (b"$FL2", b"$FL3", b"<stata_dta>"): "in a statistics program's own format",
    (b"<?xml", b"<html", b"<HTML", b"<!DOCTYPE", b"<!doctype", b"<table"): "a web page or XML",
    (b'{"', b"[{", b"[\n", b"{\n", b"[\r", b"{\r"): "JSON",
}


class Kind(Enum):
    TEXT = auto()
    WORKBOOK = auto()
    PARQUET = auto()


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(
            f"The file holds more than {MOST_BYTES // 10**6} MB, which is the limit. {SMALLER}"
        )


def _copied(stream: BinaryIO) -> BinaryIO:
    copy = io.BytesIO()
    while block := stream.read(1 << 20):
        copy.write(block)
        check_size(copy.tell())
    return copy


def _start(file: BinaryIO) -> bytes:
    file.seek(0)
    start = file.read(16)
    file.seek(0)
    return start


def _measured(packed: object) -> BinaryIO:
    """Unpacking once, and keeping nothing, finds both the size and any damage."""
    file, size = cast(BinaryIO, packed), 0
    while block := file.read(1 << 20):
        check_size(size := size + len(block))
    return file


def _unzipped(file: BinaryIO) -> BinaryIO:
    """The one file in an archive, or the archive itself if it is a workbook."""
    archive = zipfile.ZipFile(file)
    check_size(sum(part.file_size for part in archive.infolist()))
    names = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
    if any(name.startswith("xl/") or name == "content.xml" for name in names):
        return file
    names = [name for name in names if not name.endswith(("/", ".DS_Store"))]
    if len(names) != 1:
        raise InputError(
            "The file is a zip archive, but neither a workbook nor one table. Unpack it, or "
            "save the table as CSV."
        )
    return _measured(archive.open(names[0]))


def rereadable(stream: BinaryIO) -> BinaryIO:
    """What is left of a stream, in one that can be read more than once."""
    return stream if stream.seekable() and not stream.tell() else _copied(stream)


def unpacked(file: BinaryIO) -> tuple[Kind, BinaryIO]:
    """The kind of a file that can be read more than once, and its contents."""
    check_size(file.seek(0, io.SEEK_END))
    given = file
    try:
        if _start(file).startswith(b"\x1f\x8b"):
            file = _measured(gzip.GzipFile(fileobj=file, mode="rb"))
        elif _start(file).startswith(ZIP):
            file = _unzipped(file)
        start = _start(file)
        if file is not given and start.startswith((ZIP, OLD_EXCEL, b"PAR1")):
            file = _copied(file)  # these are read out of order, which is slow while packed
            if start.startswith(ZIP):
                check_size(sum(part.file_size for part in zipfile.ZipFile(file).infolist()))
    except (EOFError, gzip.BadGzipFile, zipfile.BadZipFile, zlib.error, RuntimeError):
        raise InputError(
            "The file is not a readable workbook or archive: it is damaged, cut short or locked. "
            "Save it again, or as CSV."
        ) from None
    for starts, what in UNREAD.items():
        if start.startswith(starts):
            raise InputError(f"The file is {what}. Save the table as CSV, .xlsx or Parquet.")
    file.seek(0)
    if start.startswith((ZIP, OLD_EXCEL)):
        return Kind.WORKBOOK, file
    return (Kind.PARQUET if start.startswith(b"PAR1\x15") else Kind.TEXT), file
