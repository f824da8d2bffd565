"""Bytes to text, some lines at a time."""

import codecs
from collections.abc import Iterator
from typing import BinaryIO

from bs4 import UnicodeDammit

from lessonlib.advice.cells.spelling import listed
from lessonlib.inputs import InputError

BLOCK = 1 << 19  # bytes
LAST_RESORT = "iso8859-1"  # reads any bytes, so that no installed detector is ever consulted
UNKNOWN = "\N{REPLACEMENT CHARACTER}"
ASSUMED = (
    "The file is not in Unicode, so its letters were read as Western European (cp1252). If they "
    "look wrong, save it as UTF-8 or name its --encoding, such as cp1251 or shift_jis. If "
    "it should be UTF-8 already, --encoding utf-8 finds the line that is not."
)


class Text:
    """Blocks of whole lines, which can be gone through more than once."""

    def __init__(self, file: BinaryIO, encoding: str | None, *, exact: bool = False) -> None:
        """Unless it is to be `exact`, every line ends with a newline alone."""
        self.file, self.assumed, self.exact = file, False, exact
        try:
            "a".encode(encoding or "utf-8")
        except (LookupError, ValueError):
            raise InputError(f"There is no encoding {encoding!r}. Try one like cp1251.") from None
        self.named = codecs.lookup(encoding).name if encoding else None

    def _decoded(self, raw: bytes) -> str:
        tried = [self.named] if self.named else ["utf-8", "cp1252"]
        found = UnicodeDammit(raw, user_encodings=[*tried, LAST_RESORT])
        if self.named and found.original_encoding == LAST_RESORT != self.named:
            lines = raw.decode(self.named, "replace").splitlines()
            raise InputError(
                f"The line {listed([line for line in lines if UNKNOWN in line][:1])} is not in "
                f"{self.named}. Type it again, or name another --encoding."
            )
        self.assumed |= not self.named and found.original_encoding in ("cp1252", LAST_RESORT)
        text = (found.unicode_markup or "").rstrip("\0\x1a")
        if "\0" in text and ("\1" in text or text.count("\0") > len(text) / 10):
            raise InputError(
                "The file is not text that can be read. Save it as CSV in UTF-8 or as .xlsx, or "
                "name its --encoding."
            )
        text = text.replace("\0", " ")  # as fixed-width exports pad a cell
        return (
            text.replace("\r\n", "\n").replace("\r", "\n")
            if "\r" in text and not self.exact
            else text
        )

    def __iter__(self) -> Iterator[str]:
        self.file.seek(0)
        while raw := self.file.read(BLOCK):
            # In UTF-16 a line does not end with the byte for a newline.
            wide = b"\0" in raw and (b"\n\0" in raw or b"\r\0" in raw)
            text = self._decoded(raw + (self.file.read() if wide else self.file.readline()))
            start = 0
            while start < len(text):
                end = text.find("\n", start + 2 * BLOCK) + 1 or len(text)
                yield text[start:end].removesuffix("\n") + "\n"
                start = end
