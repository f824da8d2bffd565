"""The ways in which people write one date. Nothing is ever filled in from today's."""

import re
import unicodedata
from datetime import date, datetime, time
from functools import lru_cache
from typing import Literal, NamedTuple

# English, French, German, Spanish, Italian, Portuguese, Dutch, Nordic and Polish, without accents.
MONTHS = (
    "january janvier januar janner enero gennaio janeiro januari styczen stycznia",
    "february fevrier februar febrero febbraio fevereiro februari luty lutego",
    "march mars marz maerz mrz marzo marco maart mrt marts marzec marca",
    "april avril abril aprile kwiecien kwietnia",
    "may mai mayo maggio maio mei maj maja",
    "june juin juni junio giugno junho czerwiec czerwca",
    "july juillet juli julio luglio julho lipiec lipca",
    "august aout agosto augustus augusti sierpien sierpnia",
    "september septembre septiembre settembre setembro wrzesien wrzesnia",
    "october octobre oktober octubre ottobre outubro pazdziernik pazdziernika",
    "november novembre noviembre novembro listopad listopada",
    "december decembre dezember diciembre dicembre dezembro desember grudzien grudnia",
)
WEEKDAY = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|mittwoch|dimanche|"
    r"\w+(?:tag|dag|di|-feira)|lunes|martes|miercoles|jueves|viernes|sabado|domingo|domenica)\b"
)
FILLERS = {"st", "nd", "rd", "th", "er", "o", "of", "the", "at", "de", "del", "den", "um", "r"}
FILLERS |= set("年月日년월일")
CLOCK = re.compile(
    r"""
    T?(?<!\d)(?P<hour>\d\d?)
    (?: [:h時时](?P<minute>\d\d)分?(?::?(?P<second>\d\d)(?:[.,]\d+)?秒?)?(?![:\d])
      | (?=\ ?[ap]m\b) )
    \ *(?:(?P<half>[ap])\.?\ ?m\b\.?)?
    \ *(?P<zone>(?:Z|UTC|GMT|Uhr|(?-i:[A-Z]{1,3}[SDE]T))\b)?
    \ *(?:(?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?(?!\d))?
    \ *(?:\(.*\)|\[.*\]|UTC)?
    """,
    re.VERBOSE | re.IGNORECASE,
)
UNREAD = "is not a date"
MONTH_OR_DAY = "could be a month of a year, or a day with no year"


class Day(NamedTuple):
    """Three numbers as they were written, and what is known of their order."""

    first: int
    second: int
    third: int
    order: Literal["ymd", "year last", "short", "short month"] = "ymd"
    """A short one is like 01/02/24, and a short month like Jan-24, as 2024, 1 and 1."""


class Clock(NamedTuple):
    seconds: int = 0
    offset: int | None = None
    """Seconds ahead of UTC, if it says."""


class Unreadable(Exception):
    """Says what is wrong with a date."""


def full_year(year: int) -> int:
    """Two digits stand for 1969 to 2068, as in the standard library."""
    return year if year > 99 else year + (2000 if year < 69 else 1900)


def _clock(moment: time | datetime) -> Clock:
    ahead = moment.utcoffset()
    seconds = 3600 * moment.hour + 60 * moment.minute + moment.second
    return Clock(seconds, None if ahead is None else int(ahead.total_seconds()))


def _written_clock(found: re.Match[str]) -> Clock:
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    if found["half"] and hour <= 12:
        hour = hour % 12 + 12 * (found["half"] in "pP")
    seconds = 86_400 if (hour, minute, second) == (24, 0, 0) else None
    offset = 0 if (found["zone"] or "").upper() in ("Z", "UTC", "GMT") else None
    if found["sign"]:
        offset = int(found["sign"] + "60") * (60 * int(found["hours"]) + int(found["minutes"] or 0))
    return Clock(seconds or _clock(time(hour, minute, second)).seconds, offset)


def _month(word: str) -> int | None:
    found = [i for i, names in enumerate(MONTHS, 1) if f" {word}" in f" {names}"]
    return found[0] if len(found) == 1 and len(word) > 2 else None


def _named(month: int, shape: str, numbers: list[int], text: str) -> Day:
    """A date whose month is a word. In a shape, that is m, a year is Y, and n is 1 or 2 digits."""
    match shape, numbers:
        case ("nmY" | "mnY", [day, year]) | ("Ymn", [year, day]):
            return Day(year, month, day)
        case "nmn" | "mnn", [day, year]:
            return (
                Day(full_year(year), month, day) if day < 32 else Day(full_year(day), month, year)
            )
        case "mY" | "Ym", [year]:
            return Day(year, month, 1)
        case "mn", [year] if re.search(r"\d\d$", text):
            return Day(full_year(year), month, 1, "ymd" if "'" in text else "short month")
    raise Unreadable("has no year" if shape in ("m", "mn", "nm") else UNREAD)


def _numbered(shape: str, numbers: list[int]) -> Day:
    """In a shape, q marks a quarter, h a half-year, w a week and M a month."""
    match shape, numbers:
        case "Ynn" | "YMnn", [year, month, day]:
            return Day(year, month, day)
        case "nnY" | "nnn", [first, second, third]:
            return Day(first, second, third, "short" if shape == "nnn" else "year last")
        case ("Yn" | "YMn", [year, month]) | ("nY", [month, year]):
            return Day(year, month, 1)
        case ("Yqn" | "Ynq" | "Yhn", [year, part]) | ("qnY" | "nqY" | "hnY" | "qnn", [part, year]):
            return Day(full_year(year), (part - 1) * (6 if "h" in shape else 3) + 1, 1)
        case "nqn", [first, second]:
            return _numbered("qnn", sorted([first, second]))
        case ("Ywn", [year, week]) | ("wnY", [week, year]):
            return Day(*date.fromisocalendar(year, week, 1).timetuple()[:3])
        case "YnnYnn", [year, month, day, *_]:  # a period, from its first day to its last
            return Day(year, month, day)
        case "nn", _:
            raise Unreadable(MONTH_OR_DAY)
    raise Unreadable("has no year" if shape in ("qn", "wn") else UNREAD)


MARKS = dict.fromkeys(["q", "t", "qtr", "quarter"], "q") | {"h": "h", "m": "M"}
MARKS |= dict.fromkeys(["w", "wk", "week", "kw", "cw"], "w")


@lru_cache(maxsize=1 << 14)
def _day(written: str) -> Day:
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", written.casefold()))
    text = WEEKDAY.sub("", unicodedata.normalize("NFC", text)).replace("’", "'").strip(' "=')
    text = re.sub(r"(?<!\d)(\d{4})(\d\d)(\d\d)(?!\d)", r"\1-\2-\3", text.removeprefix("'"))
    shape, numbers, month = "", [], None
    for token in re.findall(r"\d+|[^\W\d_]+", text):
        if token.isdecimal() and len(token) in (1, 2, 4):
            shape += "Y" if len(token) == 4 else "n"
            numbers.append(int(token))
        elif named := _month(token):
            shape, month = shape + "m", named
        elif token not in FILLERS:
            shape += MARKS.get(token, "?")
    return _named(month, shape, numbers, text) if month else _numbered(shape, numbers)


def read_date(text: str) -> tuple[Day, Clock]:
    """One cell. A month, quarter or week stands for its first day.

    >>> day, clock = read_date("January 31st, 2024 at 1:05 pm")
    >>> day[:3], clock.seconds
    ((2024, 1, 31), 47100)
    """
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        pass
    else:
        return Day(moment.year, moment.month, moment.day), _clock(moment)
    text = unicodedata.normalize("NFKC", text)
    try:
        if found := CLOCK.search(text):
            return _day(f"{text[: found.start()]} {text[found.end() :]}"), _written_clock(found)
        return _day(text), Clock()
    except ValueError:
        raise Unreadable("is not a possible date or time") from None
