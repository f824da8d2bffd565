"""Calamine loads a sheet whole, into a full grid. These look inside an .xlsx file beforehand."""

import io
import re
import zipfile
from itertools import chain
from typing import IO, Any, BinaryIO
from xml.etree.ElementTree import ParseError, fromstring

import numpy as np

from lessonlib.inputs import InputError

OPENING = 1 << 18  # bytes of a sheet's XML
MOST_CELLS = 50_000_000
GAP = 100  # empty columns, beyond which a value is no part of the table
SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
BOOK, LINKS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
CORNER = re.compile(rb'dimension ref="\w+:([A-Z]+)(\d+)"')
UNSAVED = re.compile(
    rb'c r="[A-Z]+(\d+)"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)


def _opening(part: IO[bytes]) -> bytes:
    xml = part.read(OPENING)
    while more := part.read(len(xml)):
        if ends := list(re.finditer(rb"</(\w+:|)row>", xml)):
            prefix = ends[-1][1]
            return xml[: ends[-1].end()] + b"</%bsheetData></%bworksheet>" % (prefix, prefix)
        xml += more
    return xml


def openings(file: BinaryIO) -> BinaryIO | None:
    """A copy of a workbook with only the first rows of each sheet, if that is much smaller."""
    if not zipfile.is_zipfile(file):
        return None
    archive, copy = zipfile.ZipFile(file), io.BytesIO()
    sheets = [part for part in archive.infolist() if SHEET.fullmatch(part.filename)]
    if max((part.file_size for part in sheets), default=0) < 2 * OPENING:
        return None
    with zipfile.ZipFile(copy, "w") as short:
        for part in archive.infolist():
            if part in sheets:
                short.writestr(part.filename, _opening(archive.open(part)))
            elif re.fullmatch(r"(xl/)?(_rels/)?[^/]+", part.filename):
                short.writestr(part.filename, archive.read(part))
    return copy


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**i for i, letter in enumerate(reversed(letters)))


def _extent(part: IO[bytes]) -> tuple[list[bytes], int]:
    """The columns that hold values, and the last row that does."""
    columns: set[bytes] = set()
    bottom, xml = 0, b""
    while more := part.read(1 << 22):
        xml = xml[-200:] + more
        filled = re.findall(rb'c r="([A-Z]+)(\d+)"[^>/]*><(?!/)', xml)
        columns.update(letters for letters, _ in filled)
        bottom = int(filled[-1][1]) if filled else bottom
    return sorted(columns, key=_column), bottom


def _far_columns(archive: zipfile.ZipFile, name: str) -> list[bytes]:
    corner = CORNER.search(archive.open(name).read(4096))
    # The stated size counts cells that are only formatted, which cost nothing.
    if not corner or _column(corner[1]) < GAP:
        return []
    columns, bottom = _extent(archive.open(name))
    numbers = list(map(_column, columns))
    near = next((i for i in range(1, len(numbers)) if numbers[i] > numbers[i - 1] + GAP), None)
    if columns and numbers[:near][-1] * bottom > MOST_CELLS:
        raise InputError(
            f"A sheet has values as far as column {columns[:near][-1].decode()} and row "
            f"{bottom:,}, which is too large an area. Delete any stray cells, or save it as CSV."
        )
    return columns[near:] if near and numbers[-1] * bottom > MOST_CELLS / 100 else []


def without_far_cells(file: BinaryIO) -> tuple[BinaryIO, list[str]]:
    """A workbook without the values far to the right of its tables, and their columns."""
    if not zipfile.is_zipfile(file):
        return file, []
    archive, copy = zipfile.ZipFile(file), io.BytesIO()
    far = {
        name: _far_columns(archive, name) for name in filter(SHEET.fullmatch, archive.namelist())
    }
    if not any(far.values()):
        return file, []
    with zipfile.ZipFile(copy, "w") as trimmed:
        for name in archive.namelist():
            xml = archive.read(name)
            if far.get(name):
                cell = rb'(?s)<(\w+:|)c r="(?:%b)\d+"[^>/]*(?:/>|>.*?</\1c>)'
                xml = re.sub(cell % b"|".join(far[name]), b"", xml)
            trimmed.writestr(name, xml)
    return copy, sorted({letters.decode() for columns in far.values() for letters in columns})


def _part(archive: zipfile.ZipFile, sheet: str) -> str:
    """Where a sheet's XML is."""
    entry = next(
        e
        for e in fromstring(archive.read(BOOK)).iter()
        if e.get("name") == sheet and e.get("sheetId")
    )
    key = next(value for name, value in entry.items() if name.endswith("}id"))
    target = {link.get("Id"): link.get("Target", "") for link in fromstring(archive.read(LINKS))}[
        key
    ]
    return target[1:] if target.startswith("/") else f"xl/{target}"


def uncalculated(file: BinaryIO, sheet: str, rows: Any) -> list[int]:
    """The rows, other than those of the cases, that have a formula with no saved value."""
    if not len(rows) or not zipfile.is_zipfile(file):
        return []
    archive = zipfile.ZipFile(file)
    try:
        part = archive.open(_part(archive, sheet))
    except (KeyError, StopIteration, ParseError):  # another kind of workbook
        return []
    corner = CORNER.search(xml := part.read(4096))
    if corner and int(corner[2]) < rows[0] + len(rows):  # every row is a case
        return []
    found: set[int] = set()
    for more in chain([b""], iter(lambda: part.read(1 << 22), b"")):
        found.update(map(int, UNSAVED.findall(xml := xml[-4096:] + more)))
    return [int(row) for row in np.setdiff1d(list(found), rows) if row > rows[0]]
