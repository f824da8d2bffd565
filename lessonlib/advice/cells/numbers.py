"""A column of numbers. Only the column itself is evidence of how they are written."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessonlib.advice.cells.notation import Form, form_of, plain, shapes, tidied
from lessonlib.advice.cells.pieces import joined, texts
from lessonlib.advice.cells.table import Cells, nameless
from lessonlib.inputs import Flags, Floats, InputError

CODES = {1, 9, 99, 999, 9999}  # stand for "no value", and so are written unlike their column
UNCLEAR = (
    "Its mark could be a decimal point or divide thousands. Write every number in the column as "
    "in 1200 or 1.2."
)


class _Written:
    """The cells of a column that are text, and the forms that they take."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.runs = [(at, tidied(piece)) for at, piece in cells.runs() if isinstance(piece, str)]
        self.forms: set[Form] = set()
        for _, text in self.runs:
            for form in map(form_of, set(shapes(text))):
                if form is None:
                    cells.refuse_blanks(self.matching(r"^\s*$"))
                    raise self.not_numbers(lambda shape: form_of(shape) is None)
                self.forms.add(form)

    def _flags(self, test: Callable[[str], object], split: Callable[[str], list[str]]) -> Flags:
        flags = np.zeros(len(self.cells), dtype=bool)
        for at, text in self.runs:
            flags[at] = [bool(test(cell)) for cell in split(text)]
        return flags

    def matching(self, pattern: str) -> Flags:
        return self._flags(re.compile(pattern).search, texts)

    def where(self, test: Callable[[Form], object]) -> Flags:
        return self._flags(lambda shape: test(form_of(shape) or Form()), shapes)

    def holds(self, pattern: str) -> bool:
        return any(re.search(pattern, text, re.MULTILINE) for _, text in self.runs)

    def not_numbers(self, test: Callable[[str], object]) -> InputError:
        cure = f"Correct it. {self.cells.if_garbled}"
        return self.cells.error(self._flags(test, shapes), "holds {}, which is not a number", cure)

    def typed(self) -> Floats:
        """The cells that are true numbers."""
        return np.concatenate([[], *(p for p in self.cells.pieces if not isinstance(p, str))])

    def wholes(self) -> set[float]:
        """The sizes of the numbers that have no mark."""
        found = {
            float(digits)
            for _, text in self.runs
            for digits in set(re.findall(r"(?m)^[^\d\n]*(\d+)[^\d\n]*$", text))
        }
        return (found | set(np.abs(self.typed()).round())) - CODES - {0}


def _divides_thousands(written: _Written, mark: str, *, costs: bool) -> bool | None:
    """What the mark in 1.234 does when no other cell shows it. None if it could do either."""
    wholes = written.wholes()
    money = {form.currency_first for form in written.forms if form.currency}
    if money == {mark == ","}:  # $1,234 and 1.234 €
        return True
    # Whatever writes 1.230 to three places would not write 941 to none.
    padded = written.holds(rf"[{mark}]\d\d0")
    if max(wholes, default=0) >= 20 and (money or padded or sum(w >= 100 for w in wholes) > 1):
        return True
    # Among scores alone, a factor of 1,000 on every one of them changes no decision.
    if mark == "." and not (costs or money) and max(wholes, default=0) < 20:
        return None if written.holds(r"^[^\d\n-]*999[^\d\n]*$") else False
    return None


def _thousands_mark(written: _Written, *, costs: bool) -> str:
    """Which of the point and the comma divides thousands, if either does."""
    forms = written.forms
    unsure = {form.unsure for form in forms} - {""}
    decimal = {form.decimal for form in forms} - {""}
    decimal |= {mark for mark in unsure - decimal if written.holds(rf"^[^\d\n]*0\d*[{mark}]")}
    grouping = {form.group for form in forms} & {".", ","}
    if any(form.group in ("'", " ") for form in forms) and not grouping:
        decimal |= unsure
    if len(decimal) == 1 and (other := unsure - decimal):
        # Beside 0.5 and 0.7, 1,200 is as likely a slip as a thousand times their size.
        large = any(form.currency or (form.digits > 1 and not form.unsure) for form in forms)
        grouping |= other if large or costs else set()
    elif len(grouping) == 1:
        decimal |= unsure - grouping
    elif len(unsure) == 1 and not decimal:
        verdict = _divides_thousands(written, *unsure, costs=costs)
        (grouping if verdict else decimal).update(unsure if verdict is not None else ())
    doubtful = (unsure - decimal - grouping) | (decimal & grouping)
    if len(decimal) > 1 or len(grouping) > 1:
        doubtful |= grouping | {m for m in unsure if written.holds(_thousand_like(m))}
    if doubtful:
        raise _unclear(written, doubtful)
    return "".join(grouping)


def _thousand_like(mark: str) -> str:
    return rf"^[^\d\n.,]*[1-9]\d?\d?[{mark}]\d\d\d[^\d\n%eE]*$"


def _unclear(written: _Written, marks: set[str]) -> InputError:
    """Points to the rarest use of these marks."""
    uses = [written.where(lambda f, m=mark: m == f.decimal) for mark in sorted(marks)]  # type: ignore[misc]
    grouped = written.where(lambda form: {form.group, form.unsure} & marks)
    rarest = min((rows for rows in [grouped, *uses] if rows.any()), key=np.count_nonzero)
    return written.cells.error(rarest, "holds {}", UNCLEAR)


def _check_units(written: _Written, *, costs: bool) -> None:
    cells, forms = written.cells, written.forms
    money = {form.currency for form in forms} - {""}
    if any(form.dash for form in forms) and not (costs and (money or written.holds("- +$"))):
        dashes = written.where(lambda form: form.dash)
        raise cells.error(dashes, "holds {}, which is not a number", "If it means 0, write 0.")
    if len(money) > 1:
        rows = (written.matching(re.escape(sign)) for sign in sorted(money))
        cure = f"The column mixes {' and '.join(sorted(money))}. Give it in one currency."
        raise cells.error(min(rows, key=np.count_nonzero), "holds {}", cure)
    if any(form.percent for form in forms):
        fractions = np.all(np.abs(written.typed()) <= 1)  # as a workbook keeps a percentage
        if not (fractions and all(form.percent for form in forms)):
            percent, bare = written.matching("%"), written.matching("^[^%]*[1-9][^%]*$")
            odd = bare if fractions and bare.sum() <= percent.sum() else percent
            cells.refuse(odd, "holds {}", "Write a % sign on every row or on none.")


def _widened(values: NDArray[Any]) -> NDArray[Any]:
    """A narrow float means its shortest decimal, so that 0.7 stays 0.7."""
    if values.dtype.kind != "f" or values.itemsize >= 8:
        return values
    distinct, places = np.unique(values, return_inverse=True)
    return np.fromiter(map(float, map(str, distinct)), float)[places]


def _parse(cells: Cells, *, costs: bool) -> Floats:
    parsed = np.zeros(len(cells))
    for at, piece in cells.runs():
        if not isinstance(piece, str):
            parsed[at] = _widened(piece)
    cells.refuse_blanks(np.isnan(parsed))
    written = _Written(cells)
    _check_units(written, costs=costs)
    thousands = _thousands_mark(written, costs=costs)
    for at, text in written.runs:
        parsed[at] = np.fromstring(plain(text, written.forms, thousands), sep="\n")
    cells.refuse(~(np.abs(parsed) < 1e100), "holds {}, which is not a usable number", "Correct it.")
    return parsed


def numbers(cells: Cells, *, strict: bool = False) -> Floats:
    """Finite numbers. A percentage written with its sign becomes a fraction.

    If `strict`, 1.234 is refused unless the column shows what its mark does.
    """
    return _parse(cells, costs=strict)


def amounts(cells: Cells) -> Floats:
    """Costs or weights, which cannot be negative."""
    parsed = _parse(cells, costs=True)
    cells.refuse(parsed < 0, "holds {}", "Give each as an amount of 0 or more.")
    return parsed


def written_as_percent(cells: Cells) -> bool:
    """Whether the column has % signs, so that `numbers` divides it by 100."""
    return any(isinstance(piece, str) and "%" in tidied(piece) for piece in cells.pieces)


def typed_number(text: str, *, percent: bool) -> float | None:
    """One number on its own, or None if it is unclear. It may have a % sign only if `percent`.

    >>> [typed_number(text, percent=False) for text in ("£1,200.50", "0,5", "2.125", "1,200", "5%")]
    [1200.5, 0.5, 2.125, None, None]
    """
    cells = nameless([joined([text])])
    # Nobody types 1.200 for 1.2, but some do for 1200.
    if (written_as_percent(cells) and not percent) or re.fullmatch(r" *[1-9]\d?\d?\.\d\d0 *", text):
        return None
    try:
        return float(numbers(cells)[0])
    except InputError:
        return None
