"""The ways in which people write one number.

A cell's *shape* is its text with every digit as 9. A column of any length has few shapes, so each
can be examined with care.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_NINES = bytes.maketrans(b"012345678", b"9" * 9)
_ALIKE = {"−": "-", "–": "-", "—": "-", "’": "'", "\t": " ", "\r": " ", "\u200e": "", "\u200f": ""}
_CODES = (
    "USD|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|RON|RUB|UAH|TRY|INR|BRL|MXN|"
    "ZAR|KRW|SGD|HKD|TWD|THB|IDR|MYR|PHP|VND|ILS|AED|SAR|NGN|KES|EGP|PKR|ARS|CLP|COP"
)
_MONEY = (
    rf"[A-Z]{{0,2}}[$¢£¤¥֏৳฿\u20a0-\u20c0]|{_CODES}|(?:[Kk]r|S?Fr|Rs|Rp|\u0440\u0443\u0431|грн)\.?|"
    "zł|Kč|Ft|lei|TL|RM|R|円|元|원"
)
_NUMBER = re.compile(
    rf"""
    (?P<open>\(?)\ *(?P<sign>[-+]?)\ *(?P<before>{_MONEY})?\ *(?P<inner>[-+(]?)\ *
    (?:
        (?P<whole> 9* | 9{{1,3}}(?P<group>[.,'\ ])(?:9{{2,3}}(?P=group))*999 )
        (?:(?P<mark>[.,])(?P<part>9*|--?))?
        (?P<power>[eE][-+]?9+)?
      | (?P<dash>-)
    )
    \ *(?P<percent>%?)(?P<close>\)?)\ *(?P<after>{_MONEY})?(?P<last>[-)]?)
    """,
    re.VERBOSE,
)


class Form(NamedTuple):
    """What a shape says about its number."""

    digits: int = 0
    """How many come before any decimal mark."""
    decimal: str = ""
    group: str = ""
    """What divides the thousands."""
    unsure: str = ""
    """A mark that could be either, as in 1.234."""
    currency: str = ""
    currency_first: bool = False
    percent: bool = False
    dash: bool = False
    """An accountant's zero."""


def tidied(text: str) -> str:
    """Text with one kind of space, minus sign, apostrophe and digit."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
    for odd, usual in _ALIKE.items():
        text = text.replace(odd, usual)
    # Spreadsheets keep a number as text by writing '0.5 or ="0.5".
    if "'" in text or "=" in text:
        text = re.sub(r"""(?m)^ *(?:'|="?)|"$""", "", text)
    return text


def shapes(text: str) -> list[str]:
    """The shape of each cell in a piece of text."""
    return text.encode(errors="replace").translate(_NINES).decode().split("\n")[:-1]


@lru_cache(maxsize=4096)
def form_of(shape: str) -> Form | None:
    """None if no number has this shape."""
    shape = " ".join(shape.split())
    found = _NUMBER.fullmatch(shape) if len(shape) < 400 else None
    if not found or (found["before"] and found["after"]):
        return None
    money = Form(currency=found["before"] or found["after"] or "")
    if "9" not in shape:
        return money._replace(dash=True) if shape.count("-") == 1 and "%" not in shape else None
    whole, group, mark, part = (found[name] or "" for name in ("whole", "group", "mark", "part"))
    signs = "".join(found[name] for name in ("open", "sign", "inner", "close", "last"))
    if signs not in ("", "+", "-", "()") or "9" not in whole + part or (mark and mark == group):
        return None
    if found["percent"] and (found["power"] or money.currency):
        return None
    form = money._replace(
        digits=whole.count("9"), currency_first=bool(found["before"]), percent="%" in shape
    )
    if part == "999" and 0 < len(whole) <= 3 and not (found["power"] or form.percent):
        return form._replace(unsure=mark)
    return form._replace(decimal=mark, group=group)


def typed_currency(text: str) -> str:
    """The currency of one amount, if it has any.

    >>> typed_currency("£1,200.50"), typed_currency("40 EUR"), typed_currency("40")
    ('£', 'EUR', '')
    """
    form = form_of(shapes(tidied(text + "\n"))[0].strip())
    return form.currency if form else ""


@lru_cache(maxsize=1 << 15)  # as the search for a header goes over the same cells several times
def looks_like_number(cell: str) -> bool:
    """Whether a cell holds a number in any notation.

    >>> looks_like_number("-1.234,5 %"), looks_like_number("5 May"), looks_like_number("-")
    (True, False, False)
    """
    form = form_of(shapes(tidied(cell) + "\n")[0])
    return form is not None and not form.dash


def plain(text: str, forms: set[Form], thousands: str) -> str:
    """Cells of these forms as Python writes numbers, given the mark that divides thousands."""
    for unwanted in [*{form.currency for form in forms}, " ", "'", thousands]:
        text = text.replace(unwanted, "") if unwanted else text
    text = text.replace(",", ".").replace("(", "-").replace(")", "")
    if "-\n" in text:
        text = re.sub(r"(?m)(?<=\d)\.--?$", "", text)  # 12.- is twelve
        text = re.sub(r"(?m)^(.*)-$", lambda cell: f"-{cell[1]}" if cell[1] else "0", text)
    return text.replace("%", "e-2")
