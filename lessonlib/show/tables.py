"""Tables with headers in words, sensible rounding and no stray index."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import pandas as pd

from lessonlib.formats import number
from lessonlib.inputs import Features, InputError, as_count, as_table
from lessonlib.scoring.matrix import Confusion
from lessonlib.show.displays import Display
from lessonlib.show.grids import grid_markup

Writer = Callable[[Any], str]


def _column(values: pd.Series, how: Writer | int | None) -> list[str]:
    if how is None:
        exact = pd.api.types.infer_dtype(values) == "integer"
        how = 0 if exact else 3
    places = 0 if callable(how) else as_count(how, f"formats[{values.name!r}]")

    def write(value: Any) -> str:
        if isinstance(value, str):
            return value
        if value is None or value is pd.NA or value is pd.NaT:
            return "–"
        if callable(how):
            return how(value)
        if pd.api.types.is_bool(value):
            return "yes" if value else "no"
        return number(value, places) if isinstance(value, Real | Decimal) else str(value)

    return [write(value) for value in values]


def table(
    rows: Features | Sequence[Mapping[str, Any]],
    *,
    caption: str,
    formats: Mapping[str, Writer | int] | None = None,
) -> Display:
    """A table for the page. The first column heads the rows.

    `formats` gives a column a formatter or a number of decimal places; the default is three.
    An index is shown only if it has a name or holds words.

    >>> from lessonlib.show import percent
    >>> table({"Rule": ["Flag none"], "Accuracy": [0.876]}, caption="A baseline.",
    ...       formats={"Accuracy": percent})
         Rule Accuracy
    Flag none      88%
    """
    frame = as_table(rows, "rows")
    if any(frame.index.names) or not pd.api.types.is_integer_dtype(frame.index):
        frame = frame.reset_index(names=[name or "Name" for name in frame.index.names])
    formats = formats or {}
    if unknown := [name for name in formats if name not in frame]:
        raise InputError(f"formats names {unknown}, but the columns are {list(frame)}.")
    columns = {str(name): _column(values, formats.get(str(name))) for name, values in frame.items()}
    html = grid_markup(columns, caption)
    return Display("text/html", html, pd.DataFrame(columns).to_string(index=False))


def confusion_table(
    cells: Confusion, *, caption: str, positive: str = "Positive", negative: str = "Negative"
) -> Display:
    """The four cells with their totals: a row for each outcome, a column for each decision.

    >>> confusion_table(Confusion(tp=8, fp=3, fn=2, tn=7), caption="At 0.5.", positive="Left",
    ...                 negative="Stayed")
    Outcome Flagged Not flagged Total
       Left       8           2    10
     Stayed       3           7    10
      Total      11           9    20
    """
    rows = {
        "Outcome": [positive, negative, "Total"],
        "Flagged": [cells.tp, cells.fp, cells.flagged],
        "Not flagged": [cells.fn, cells.tn, cells.n - cells.flagged],
        "Total": [cells.positives, cells.negatives, cells.n],
    }
    return table(rows, caption=caption)
