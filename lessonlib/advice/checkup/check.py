"""Run the stages, from a rule and a later table to advice."""

from collections.abc import Iterator
from numbers import Real
from os import PathLike
from pathlib import Path

import numpy as np
from msgspec import structs

from lessonlib.advice.cases.opening import as_file
from lessonlib.advice.cases.reading import miss_costs
from lessonlib.advice.cells.columns import known_outcomes
from lessonlib.advice.cells.spelling import canonical
from lessonlib.advice.cells.table import Table
from lessonlib.advice.checkup.elsewhere import described, on_its_scale, rule_at
from lessonlib.advice.checkup.examining import Examined, examine
from lessonlib.advice.checkup.findings import write_findings
from lessonlib.advice.checkup.result import Checkup, gather
from lessonlib.advice.checkup.verdict import Verdict
from lessonlib.advice.later.batch import list_batch, needs_of, open_batch
from lessonlib.advice.later.revising import (
    FIXED,
    RuleLike,
    revised,
    rule_of,
    with_capacity,
    with_columns,
)
from lessonlib.advice.risk.meaning import LOWER
from lessonlib.advice.saved.parts import Columns
from lessonlib.advice.saved.rule import SavedRule, check_rule_place
from lessonlib.advice.settings import Scale, check_columns, checked_share
from lessonlib.errors import InputError
from lessonlib.inputs import Flags


def _outcomes(table: Table, rule: SavedRule, *, needed: bool) -> tuple[Flags, Flags]:
    """Which rows are positive, and which are known."""
    names, miss = rule.columns, rule.costs.miss
    if not (needed or table.has(names.label)):
        return (np.zeros(len(table), dtype=bool),) * 2
    cells = table.column(names.label)
    if canonical(cells.name) == canonical(names.score):
        raise InputError(f"{cells.name!r} is both the label and the score. Name two columns.")
    labels, known = known_outcomes(cells, names.positive, names.negative)
    if isinstance(miss, str) and known.any():
        costs, negative = table.column(miss), known & ~labels
        if negative.any():
            miss_costs(costs, negative)
    return labels, known


def _notes(table: Table, rule: SavedRule, base_rate: float | None) -> Iterator[str]:
    yield from table.notes
    names = rule.columns
    if not table.has(names.label):
        yield f"There is no column {names.label!r}. If it has another name, give --label."
    elif names.oversampled and not base_rate:
        yield (
            "The rule was chosen with --base-rate. These cases were taken to have their natural "
            "share of positives. If they too were sampled by outcome, give --base-rate."
        )
    for name in (names.weight, names.case):
        if name is not None and not table.has(name):
            yield f"There is no column {name!r}, so each row was taken as one separate case."


def _check_meaning(seen: Examined, names: Columns, *, direction_given: bool) -> None:
    """For a threshold from elsewhere, which has nothing else to go by."""
    if not (seen.covered or seen.doubts):
        raise InputError(f"Column {names.label!r} has too few outcomes to judge a threshold by.")
    backwards = seen.ranking and seen.ranking["auc"] < 0.5
    if backwards and not direction_given and seen.rechosen and not seen.rechosen.make_rule:
        raise InputError(
            f"The scores look reversed: positives tend to have a lower {names.score!r}. If that is "
            f"so, give {LOWER}. If the other outcome is the one to detect, name it with --positive."
        )


def _with_positive(columns: Columns, positive: object) -> Columns:
    if positive is None or canonical(positive) == canonical(columns.positive):
        return columns
    return structs.replace(columns, positive=str(positive), negative=None)


def check(
    rule: RuleLike | float,
    table: object,
    *,
    label: str | None = None,
    score: str | None = None,
    positive: object = None,
    cost_fp: float | None = None,
    cost_fn: float | str | None = None,
    capacity: float | None = None,
    min_recall: float | None = None,
    min_precision: float | None = None,
    base_rate: float | None = None,
    scale: Scale | None = None,
    lower_is_riskier: bool | None = None,
    weight: str | None = None,
    case: str | None = None,
    unit: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    save: str | PathLike[str] | None = None,
) -> Checkup:
    """Whether a rule still holds on later cases, with all, some or none of their outcomes.

    `rule` is the path of a saved rule, or what `decide` returned. It knows its columns, costs and
    limits, so name a column only if this table calls it something else. Or it is a threshold that
    was chosen elsewhere, and then the other arguments are those of `decide`.

    `table` is a data frame or a path. If the advice is to move the threshold, `save` is a file to
    keep the new rule in.

    >>> from lessonlib import data
    >>> found = check(0.5, data.scored_churn(), label="churned",
    ...               score="p_hat", cost_fp=40, cost_fn=600)
    >>> found.holds, found.advice
    (False, 'move')
    """
    if elsewhere := isinstance(rule, Real):
        saved = rule_at(rule, label, score, cost_fp, cost_fn)
        saved = described(saved, scale, lower_is_riskier, unit)
    elif any(each is not None for each in (cost_fp, scale, lower_is_riskier, unit)):
        raise InputError(FIXED)
    else:
        saved = with_columns(rule_of(rule), score, cost_fn)
    chosen, saved = saved, with_capacity(saved, capacity)
    columns = revised(saved.columns, label=label, weight=weight, case=case)
    limits = revised(
        saved.limits,
        min_recall=checked_share(min_recall, "The recall floor"),
        min_precision=checked_share(min_precision, "The precision floor"),
    )
    saved = revised(saved, columns=_with_positive(columns, positive), limits=limits)
    check_columns(saved.settings)
    if save is not None:
        check_rule_place(Path(save))

    needs = needs_of(saved, priced=True)
    read = open_batch(as_file(table, sheet, encoding) or table, needs)
    for name in filter(None, [weight, case]):
        read.column(name)
    labels, known = _outcomes(read, saved, needed=label is not None)
    listed = list_batch(read, saved, needs, labels)
    if elsewhere:
        chosen = saved = on_its_scale(saved, rule, listed.scores, scale)
    rate = checked_share(base_rate, "The base rate")
    if rate and (rate == 1 or not known.all() or labels.min() == labels.max()):
        raise InputError("A base rate must be below 1, and needs the outcome of every case.")

    verdict = Verdict(examine(saved, read, listed, known, rate, chosen))
    if elsewhere:
        _check_meaning(verdict.seen, saved.columns, direction_given=lower_is_riskier is not None)
    found = gather(saved, verdict, write_findings(saved, verdict, [*_notes(read, saved, rate)]))
    if save is not None and found.moved:
        found.moved.save(save)
    return found
