"""From a form to the arguments of `decide`, `apply` and `check`."""

from collections.abc import Callable
from typing import Any

from lessonlib.advice import typed
from lessonlib.advice.saved.rule import SavedRule
from lessonlib.advice.settings import check_currencies
from lessonlib.desk.form import FieldError, Form, about
from lessonlib.desk.uploads import Job

COLUMN = "Choose the column that holds the {}."
PARSERS: dict[str, Callable[[str], Any]] = {
    "capacity": typed.capacity,
    "batch": typed.count,
    "min-recall": typed.share,
    "min-precision": typed.share,
    "base-rate": typed.share,
    "lower-is-riskier": "yes".__eq__,
    "flag-column": str,
}


def options(form: Form, *names: str) -> dict[str, Any]:
    """Those that were given, by their names in Python."""
    return {
        name.replace("-", "_"): form.parsed(name, PARSERS[name]) if name in PARSERS else given
        for name in names
        if (given := form.get(name))
    }


def from_scratch(form: Form) -> dict[str, Any]:
    """The columns and costs, where there is no saved rule to supply them."""
    label = form.need("label", COLUMN.format("outcomes"))
    scores = form.need("score", COLUMN.format("scores"))
    form.need("cost-fp", "Give the cost of a false alarm.")
    false_alarm, miss = (form.parsed(name, typed.amount) for name in ("cost-fp", "cost-fn"))
    column, unit = form.get("cost-fn-column"), form.parsed("unit", str)
    if (miss is None) == (column is None):
        request = "Give the cost of a miss once: here, or as a column with --cost-fn-column."
        raise FieldError("cost-fn", request if column else "Give the cost of a miss.")
    with about("cost-fn"):
        currency = typed.currency(false_alarm, miss)
    with about("unit"):
        check_currencies(unit, currency)
    return {
        "label": label,
        "score": scores if len(scores) > 1 else scores[0],
        "cost_fp": false_alarm,
        "cost_fn": column or miss,
        "unit": unit or currency,
        **options(form, "scale", "lower-is-riskier"),
    }


def renamed(form: Form) -> dict[str, Any]:
    """The columns that this file does not call what a saved rule does."""
    return {"score": (form.get("score") or [None])[0], "cost_fn": form.get("cost-fn-column")}


def saved_rule(job: Job) -> SavedRule:
    if job.rule is None and job.form.get("source") == "saved":
        raise FieldError("rule", "Pick the file that you saved the rule in.")
    if job.rule is None:
        raise FieldError("source", "Step 1 has no rule now. Choose one there, or pick a saved one.")
    with about("rule"):
        return SavedRule.from_json(bytes(job.rule()))
