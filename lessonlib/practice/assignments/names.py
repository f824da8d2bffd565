"""A student's name as it stands in a path."""

import hashlib
import re
import unicodedata

from lessonlib.advice.cells.spelling import canonical
from lessonlib.practice.assignments.truth import TEACHERS_FILE

LONGEST = 120  # bytes in a folder's name
RESERVED = re.compile(r"^(?=(?:con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(?:\.|$))", re.IGNORECASE)
ACCENT = re.compile("[\u0300-\u036f]")
UNSAFE = re.compile(r'[<>:"/\\|?*]|^[-.=+@~ ]+|[. ]+$')


def folder_name(student: str) -> str:
    """The name itself if it is safe. Otherwise it is mended, and tagged to keep it distinct.

    >>> folder_name("Zoë O'Neil"), folder_name("../x")[:-9], folder_name("CON")[:-9]
    ("Zoë O'Neil", '__x', '_CON')
    """
    printable = "".join("_" if unicodedata.category(c)[0] == "C" else c for c in student)
    short = printable.encode()[:LONGEST].decode(errors="ignore")
    safe = RESERVED.sub("_", UNSAFE.sub("_", short))
    if safe == student and canonical(student) != canonical(TEACHERS_FILE):
        return student
    return f"{safe}-{hashlib.sha256(canonical(student).encode()).hexdigest()[:8]}"


def loose(name: str) -> str:
    """Without the accents, punctuation and leading zeros that uploading or saving may change.

    Other marks stay, since in many scripts they are vowels. So does a gap between two digits.

    >>> loose("Zoë O'Neil"), loose("0071"), loose("12.3")
    ('zoeoneil', '71', '12-3')
    >>> loose("राम") == loose("रमा"), loose("สมิท") == loose("สมุท")
    (False, False)
    """
    plain = ACCENT.sub("", unicodedata.normalize("NFKD", canonical(name)))
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain)
    return re.sub(r"(?<=\d) +(?=\d)", "-", spaced).replace(" ", "").lstrip("0")
