"""Go through a text file again, keeping each cell just as it was written."""

import codecs
import csv
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import BinaryIO

from lessonlib.advice.files.decoding import Text
from lessonlib.advice.files.layout import Layout
from lessonlib.advice.files.reading import Contents, Rows
from lessonlib.advice.files.separators import after, lines_of, reader

CELLS = 50_000  # in a batch
MARKS = codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE


def _rows(blocks: Iterable[str], separator: str) -> Iterator[list[str]]:
    """The rows that `reader` finds, with their leading spaces unless those come before a quote."""
    if separator == " ":
        yield from reader(blocks, separator)
        return
    lines: list[str] = []  # of the row that is being read
    gap = separator + " "

    def noted() -> Iterator[str]:
        for line in lines_of(blocks):
            lines.append(line)
            yield line

    for row in csv.reader(noted(), delimiter=separator, skipinitialspace=True):
        if gap in (text := "".join(lines)) or text[:1] == " ":
            spaced = next(csv.reader(lines, delimiter=separator))
            if [cell.lstrip(" ") for cell in spaced] == [cell.lstrip(" ") for cell in row]:
                row = spaced
        lines.clear()
        yield row


def _batches(blocks: Iterator[str], separator: str, width: int) -> Iterator[Rows]:
    for block in filter(None, blocks):
        if '"' not in block and separator != " ":
            lines = block.replace("\r\n", "\n").replace("\r", "\n").split("\n")[:-1]
            if {line.count(separator) for line in lines} == {width - 1}:
                yield Rows(lines=lines)
                continue
        rows = _rows(chain([block], blocks if '"' in block else ()), separator)
        while batch := list(islice(rows, CELLS // width + 1)):
            if set(map(len, batch)) != {width}:
                batch = [row[:width] + [""] * (width - len(row)) for row in batch]
            yield Rows(batch)


def text_contents(
    file: BinaryIO, layout: Layout, separator: str, encoding: str | None, assumed: bool
) -> Contents:
    text = Text(file, encoding, exact=True)
    file.seek(0)
    return Contents(
        layout.header,
        layout.start + 1,
        lambda: _batches(after(text, separator, layout.start), separator, len(layout.header)),
        separator,
        utf8=not assumed and text.named in (None, "utf-8", "utf-8-sig"),
        marked=file.read(3).startswith(MARKS),
        assumed=assumed,
    )
