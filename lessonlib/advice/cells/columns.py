"""Outcomes, groups and ids in a column."""

import re
from collections import Counter, defaultdict
from itertools import count

import numpy as np

from lessonlib.advice.cells.pieces import text_of, texts
from lessonlib.advice.cells.spelling import MISSING, NO_VALUE, canonical, listed
from lessonlib.advice.cells.table import NO_ROWS, Cells
from lessonlib.inputs import Counts, Flags, InputError

BLANK = "(blank)"
NO_ID = ["", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "None"]
NOT_YET = NO_VALUE | {
    *("pending", "unknown", "not known", "not yet", "not yet known", "not known yet"),
    *("tbd", "tbc", "none", "missing", "awaiting", "open", "n.a.", ".", "–", "—", "--"),
}
OPPOSITES = {"1": {"0", "-1"}, "0": {"1"}, "yes": {"no"}, "no": {"yes"}, "y": {"n"}, "+": {"-"}}


def spellings(cells: Cells) -> tuple[Counts, dict[str, int]]:
    """A number for each row, and the text that each number stands for."""
    seen: dict[str, int] = defaultdict(count().__next__)
    codes = np.empty(len(cells), dtype=np.intp)
    for at, piece in cells.runs():
        if isinstance(piece, str):
            codes[at] = np.fromiter(map(seen.__getitem__, map(str.strip, texts(piece))), np.intp)
        else:
            distinct, places = np.unique(piece, return_inverse=True)
            codes[at] = np.array([seen[text_of(value)] for value in distinct])[places]
    return codes, seen


def _in_order(key: str) -> tuple[bool, str, str]:
    return not key, re.sub(r"\d+", lambda digits: digits[0].zfill(20), key), key


def _merged(codes: Counts, written: list[str]) -> tuple[Counts, list[str]]:
    keys = list(map(canonical, written))
    places = {key: i for i, key in enumerate(sorted(set(keys), key=_in_order))}
    merged = np.array([places[key] for key in keys], dtype=np.intp)
    commonest_last = np.argsort(np.bincount(codes), kind="stable")
    names = {merged[i]: " ".join(written[i].split()) for i in commonest_last}
    return merged[codes], [names[i] for i in range(len(names))]


def groups(cells: Cells) -> tuple[Counts, list[str]]:
    """Each row's group as a number, and the commonest spelling of each group, in order.

    Rows with no value are a group of their own, which comes last.
    """
    codes, seen = spellings(cells)
    codes, names = _merged(codes, list(seen))
    return codes, [name or BLANK for name in names]


def identities(cells: Cells) -> Counts:
    """A number from 0 for each id. Only spaces round an id are ignored."""
    whole, *others = cells.pieces or [""]
    if not others and not isinstance(whole, str):
        cells.refuse_blanks(whole != whole)
        return np.unique(whole, return_inverse=True)[1].astype(np.intp)
    codes, seen = spellings(cells)
    cells.refuse_blanks(np.isin(codes, [seen[word] for word in NO_ID if word in seen]))
    return codes


def _two_classes(cells: Cells, positive: object) -> tuple[Counts, list[str]]:
    codes, seen = spellings(cells)
    if not seen:
        raise InputError(NO_ROWS)
    if len(seen) > 1000:
        raise InputError(
            f"Column {cells.name!r} has {len(seen):,} different values, such as "
            f"{listed(list(seen)[:3])}. An outcome takes two values. Name another column."
        )
    codes, names = _merged(codes, list(seen))
    keys = [canonical(name) for name in names]
    cells.refuse_blanks(np.isin(keys, [""])[codes])
    unknown = np.isin(keys, list(MISSING - {canonical(positive), "-" if "+" in keys else ""}))
    cure = "Fill it in, or delete the row."
    cells.refuse(unknown[codes], "holds {}, so its outcome is unknown", cure)
    if len(names) > 2:
        cure = f"An outcome takes two values, and this column has {listed(names, 6)}. "
        cure += f"Correct it, or name another column. {cells.if_garbled}"
        raise cells.error(codes == np.bincount(codes).argmin(), "holds {}", cure)
    if len(names) < 2:
        raise InputError(
            f"Column {cells.name!r} holds only {names[0]!r}. Include cases of both outcomes."
        )
    return codes, names


def outcomes(cells: Cells, positive: object) -> Flags:
    """True for the positive class."""
    codes, names = _two_classes(cells, positive)
    keys = [canonical(name) for name in names]
    if positive is None and set(keys) not in ({"0", "1"}, {"-1", "1"}):
        raise InputError(
            f"Column {cells.name!r} holds {listed(names)}. Say which is the positive class."
        )
    wanted = "1" if positive is None else canonical(positive)
    if wanted not in keys:
        raise InputError(
            f"The positive class {str(positive)!r} is not in column {cells.name!r}. "
            f"Choose one of {listed(names)}. {cells.if_garbled}".strip()
        )
    return np.asarray(codes == keys.index(wanted))


def known_outcomes(cells: Cells, positive: str, negative: str | None = None) -> tuple[Flags, Flags]:
    """True for the positive class, and true where the outcome is known.

    A blank, or a word such as NA or pending, is not known yet. Either class may be absent. If
    `negative` is not given, it is the one other value beside `positive`, or its plain opposite.
    """
    codes, seen = spellings(cells)
    keys = list(map(canonical, seen))
    yes = canonical(positive)
    if negative is not None:
        no = {canonical(negative)}
    elif yes in keys:
        rows = Counter[str]()
        for key, found in zip(keys, np.bincount(codes).tolist(), strict=True):
            rows[key] += found * (key != yes and key not in NOT_YET)
        # Beside no other class, these are one.
        no = {key for key, found in rows.most_common(1) if found} or {"-" if yes == "+" else "none"}
    else:
        no = OPPOSITES.get(yes, {f"no {yes}", f"not {yes}"})
    known = np.array([key == yes or key in no for key in keys], dtype=bool)[codes]
    waiting = np.array([key in NOT_YET for key in keys], dtype=bool)[codes]
    expected = f"The positive class is {positive!r}"
    expected += "" if negative is None else f" and the other is {negative!r}"
    cure = (
        f"{expected}, but this column has {listed([text for text in seen if text], 6)}. If the "
        "outcomes are written in another way here, name the positive one with --positive. "
        f"Otherwise correct it, or leave it blank if it is not known yet. {cells.if_garbled}"
    )
    cells.refuse(~known & ~waiting, "holds {}", cure)
    return np.array([key == yes for key in keys], dtype=bool)[codes], known
