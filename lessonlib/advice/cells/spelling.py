"""When two spellings are the same name."""

import re
import unicodedata
from collections.abc import Sequence

WRITTEN_OUT = {"true": "1", "false": "0"}
MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "?", "-"}
NO_VALUE = MISSING | {"#div/0!", "#ref!", "#value!", "#name?", "#num!"}
INVISIBLE = re.compile("[\u200b\u200e\u200f\ufeff]")
WHOLE = re.compile(r"\+?(-?\d+)(?:[.,]0+(?:e\+00)?)?")


def canonical(text: object) -> str:
    """The form in which two spellings of one name are equal.

    >>> canonical(" Two  YEAR "), canonical("+1,0"), canonical(True)
    ('two year', '1', '1')
    """
    visible = INVISIBLE.sub("", str(text))
    plain = " ".join(unicodedata.normalize("NFKC", visible).split()).casefold()
    return whole[1] if (whole := WHOLE.fullmatch(plain)) else WRITTEN_OUT.get(plain, plain)


def listed(values: Sequence[object], most: int = 30) -> str:
    """Some of a user's words, quoted for a message."""
    shown = ", ".join(repr(str(value)[:60]) for value in values[:most])
    return shown + (f" and {len(values) - most:,} more" if len(values) > most else "")
