"""Run the stages, from a table to a decision."""

from os import PathLike
from pathlib import Path

from lessonlib.advice.cases.listing import Listing
from lessonlib.advice.cases.opening import open_table
from lessonlib.advice.cases.reading import (
    describe_source,
    read_listing,
    wanted_columns,
)
from lessonlib.advice.cells.dates import DateOrder
from lessonlib.advice.cells.notation import typed_currency
from lessonlib.advice.cells.table import Table
from lessonlib.advice.comparison.entries import enter
from lessonlib.advice.comparison.field import read_field
from lessonlib.advice.comparison.results import compare
from lessonlib.advice.decision import Decision, gather
from lessonlib.advice.evidence import gather_evidence
from lessonlib.advice.findings import write_findings
from lessonlib.advice.findings.wording import Words
from lessonlib.advice.periods.results import review
from lessonlib.advice.saved.keeping import keep
from lessonlib.advice.saved.rule import check_rule_place
from lessonlib.advice.settings import (
    Scale,
    Settings,
    WeightKind,
    check_choices,
    check_columns,
    check_currencies,
    checked_capacity,
    checked_cost,
    checked_miss,
    checked_scores,
    checked_share,
)
from lessonlib.inputs import as_count


def decide(
    table: object,
    *,
    label: str,
    score: str | list[str],
    cost_fp: float,
    cost_fn: float | str,
    positive: object = None,
    capacity: float | None = None,
    min_recall: float | None = None,
    min_precision: float | None = None,
    base_rate: float | None = None,
    group: str | None = None,
    scale: Scale | None = None,
    lower_is_riskier: bool | None = None,
    weight: str | None = None,
    weights_are: WeightKind | None = None,
    case: str | None = None,
    unit: str | None = None,
    batch: int | None = None,
    date: str | None = None,
    date_order: DateOrder | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    save: str | PathLike[str] | None = None,
) -> Decision:
    """Choose a threshold from known outcomes and a model's scores for rows it was not fitted on.

    `table` is a data frame of any kind, or the path of a file, which may need a `sheet` or an
    `encoding`. `label`, `score`, `group`, `weight`, `case` and `date` name its columns, and so may
    `cost_fn`. Only mistakes are charged, in the `unit` that the findings name.
    `capacity` is the largest share of cases that may be flagged or, above 1, the largest number in
    a `batch` of cases. `base_rate` is the share of positives in deployment, if that differs from
    the table's.

    With a list of scores, the result is the best model's, and holds a `comparison`. With a `date`,
    the rule is judged on later rows than it was chosen on, and the result holds `over_time`. `save`
    is a file to keep the rule in.

    `scale` is "probability", "percent" or "other", `weights_are` is "counts" or "sampling", and
    `date_order` is "day-first" or "month-first". These and `lower_is_riskier` are needed only where
    the table does not settle them.

    >>> from lessonlib import data
    >>> found = decide(data.scored_churn(), label="churned", score="true_probability",
    ...                cost_fp=40, cost_fn=600)
    >>> found.method, found.recommended_threshold
    ('formula', 0.0625)
    """
    names = checked_scores(score)
    asked = Settings(
        label=label,
        score=names[0],
        positive="1" if positive is None else str(positive),
        cost_fp=checked_cost(cost_fp, "The cost of a false alarm"),
        cost_fn=checked_miss(cost_fn),
        capacity=checked_capacity(capacity),
        batch=None if batch is None else as_count(batch, "batch", low=1),
        min_recall=checked_share(min_recall, "The recall floor"),
        min_precision=checked_share(min_precision, "The precision floor"),
        base_rate=checked_share(base_rate, "The base rate"),
        group=group,
        scale=scale,
        lower_is_riskier=lower_is_riskier,
        weight=weight,
        weights_are=weights_are,
        case=case,
        unit=None if unit is None else str(unit),
        date=date,
        date_order=date_order,
    )
    check_choices(asked)
    for name in names:
        check_columns(asked | {"score": name})
    if save is not None:
        check_rule_place(Path(save))
    read = open_table(table, sheet, encoding, [*wanted_columns(asked).values(), *names[1:]])
    listed = read_listing(read, asked, positive)
    if isinstance(cost_fn, str):
        check_currencies(asked["unit"], typed_currency(read.column(cost_fn).text(0)))
    if (asked["capacity"] or 1) > 1:
        asked["batch"] = asked["batch"] or int(listed.counts.sum())
    found = _run(read, listed, names, asked)
    if save is not None:
        found.saved.save(save)
    return found


def _run(table: Table, listed: Listing, names: list[str], asked: Settings) -> Decision:
    entrants, calendar, positions = read_field(table, listed, names, asked)
    winner, prices, comparison = compare(entrants, enter(entrants, calendar))
    chosen, asked, over_time = winner.chosen, winner.entrant.asked, None
    file, order = chosen.cases, chosen.order
    if winner.trial:
        over_time, prices = review(winner.trial, prices)
        file, order = winner.trial.history.cases, winner.trial.history.order
    source = describe_source(table, listed, positions[order], asked, names)
    steady = over_time is None or over_time["steady"]
    evidence = gather_evidence(chosen, winner.own, source, prices, file, steady=steady)
    findings = write_findings(Words(evidence, asked, comparison, over_time), source)
    saved = keep(chosen, evidence, asked, source)
    return gather(asked, chosen.ours.rule, evidence, findings, saved, comparison, over_time)
