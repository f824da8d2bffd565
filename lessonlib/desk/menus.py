"""What the menus offer for a file, and the guesses that fill them. The page marks each guess."""

import re
from typing import Any

from lessonlib.advice.cells.spelling import canonical
from lessonlib.advice.files.survey import Column
from lessonlib.desk.uploads import Job

OUTCOME = {"outcome", "label", "target", "actual", "truth", "y", "result"}
SCORE = {"score", "probability", "prob", "proba", "p", "risk", "prediction", "pred"}
PREDICTED = {"predicted", "prediction", "pred", "hat", "flag", "flagged"}


def _words(column: Column) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.name).lower()))


def _only(*lists: list[Column]) -> str | None:
    """The one column in the first list that has any. Between several, there is no guess."""
    found = next(filter(None, lists), [])
    return found[0].name if len(found) == 1 else None


def _positive(values: list[str]) -> str | None:
    """Only a pair that means yes and no says which is positive. Good and bad do not."""
    pair = {canonical(value): value for value in values}
    for no, yes in [("0", "1"), ("-1", "1"), ("no", "yes"), ("n", "y")]:
        if set(pair) == {no, yes}:
            return pair[yes]
    return None


def _guesses(columns: list[Column]) -> dict[str, str | None]:
    pairs = [c for c in columns if len(c.values or []) == 2 and not _words(c) & PREDICTED]
    numbers = [c for c in columns if c.numeric and not c.dates and len(c.values or "many") > 2]
    shares = [c for c in numbers if all(re.fullmatch(r"0[.,]\d+", e) for e in c.examples)]
    return {
        "label": _only(
            [c for c in pairs if _words(c) & OUTCOME],
            [c for c in pairs if _positive(c.values or [])],
        ),
        "score": _only([c for c in numbers if _words(c) & SCORE or c in shares]),
        "date": _only([c for c in columns if c.dates and _words(c) == {"date"}]),
    }


def survey(job: Job) -> dict[str, Any]:
    job.tell("Looking at the file")
    sheets, sheet, columns = job.file.survey()
    return {
        "sheets": sheets,
        "columns": [
            {"name": c.name, "outcomes": c.values or [], "positive": _positive(c.values or [])}
            for c in columns
        ],
        "guesses": _guesses(columns) | {"sheet": sheet if len(sheets) > 1 else None},
    }
