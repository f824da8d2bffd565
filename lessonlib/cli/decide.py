"""`lessonlib decide`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer
from typer import Option

import lessonlib
from lessonlib.cli.reports import AsJson, BookUrl, Report, check_report, same_file, write_report
from lessonlib.cli.sources import Encoding, File, Sheet, miss_of, table_file, unit_of
from lessonlib.cli.terminal import Heading, progress, say, show
from lessonlib.cli.values import (
    amount_option,
    capacity_option,
    choice_option,
    column_option,
    number_option,
    share_option,
)
from lessonlib.errors import InputError

if TYPE_CHECKING:
    from lessonlib.advice.settings import DateOrder, Scale, WeightKind


def _check_rule(rule: Path, file: Path, report: Path | None) -> None:
    from lessonlib.advice.saved.rule import check_rule_place

    for name, other in [("input", file), ("report", report)]:
        if other and same_file(rule, other):
            raise InputError(f"The rule would overwrite the {name}. Give --save another name.")
    check_rule_place(rule)


def decide(
    file: File,
    label: Annotated[str, column_option("The known outcomes.")],
    score: Annotated[list[str], column_option("A model's scores. Repeat it to compare models.")],
    cost_fp: Annotated[float, amount_option("The cost of a false alarm.")],
    cost_fn: Annotated[float | None, amount_option("The cost of a miss.")] = None,
    positive: Annotated[str | None, Option(help="The outcome to detect, unless it is 1.")] = None,
    cost_fn_column: Annotated[str | None, column_option("Each case's own cost of a miss.")] = None,
    unit: Annotated[str | None, Option(help="What the costs are in, such as £ or hours.")] = None,
    scale: Annotated[
        str | None, choice_option("What the score is.", "probability", "percent", "other")
    ] = None,
    lower_is_riskier: Annotated[
        bool | None,
        Option("--lower-is-riskier/--higher-is-riskier", help="Which way the score runs."),
    ] = None,
    weight: Annotated[str | None, column_option("Each row's count or sampling weight.")] = None,
    weights_are: Annotated[
        str | None, choice_option("What whole-number weights are.", "counts", "sampling")
    ] = None,
    case: Annotated[str | None, column_option("Which rows are of the same case.")] = None,
    date: Annotated[str | None, column_option("Each case's date, to judge on later rows.")] = None,
    date_order: Annotated[
        str | None, choice_option("How to read 03/04/2025.", "day-first", "month-first")
    ] = None,
    capacity: Annotated[
        float | None, capacity_option("Flag at most this share of cases, or this many.")
    ] = None,
    batch: Annotated[
        int | None, number_option("How many cases a count is for.", "count", "COUNT")
    ] = None,
    min_recall: Annotated[
        float | None, share_option("Catch at least this share of positives.")
    ] = None,
    min_precision: Annotated[
        float | None, share_option("Keep precision at least this high.")
    ] = None,
    base_rate: Annotated[float | None, share_option("The base rate in deployment.")] = None,
    group: Annotated[str | None, column_option("Also give results for each value of this.")] = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
    report: Report = None,
    save: Annotated[Path | None, Option(help="Also keep the rule in this .json file.")] = None,
    book_url: BookUrl = None,
) -> None:
    """Choose a threshold from known outcomes and a model's scores."""
    miss, unit = miss_of(cost_fn, cost_fn_column, needed=True), unit_of(unit, cost_fp, cost_fn)
    source = table_file(file, sheet, encoding)
    if report:
        check_report(report, file)
    if save:
        _check_rule(save, file, report)

    with progress() as doing:
        doing("Reading the file, and choosing and judging a rule")
        found = lessonlib.decide(
            source,
            label=label,
            score=score,
            positive=positive,
            cost_fp=cost_fp,
            cost_fn=cast("float | str", miss),
            capacity=capacity,
            batch=batch,
            min_recall=min_recall,
            min_precision=min_precision,
            base_rate=base_rate,
            group=group,
            scale=cast("Scale | None", scale),
            lower_is_riskier=lower_is_riskier,
            weight=weight,
            weights_are=cast("WeightKind | None", weights_are),
            case=case,
            unit=unit,
            date=date,
            date_order=cast("DateOrder | None", date_order),
            save=save,
        )
        if report:
            doing("Drawing the memo")
            write_report(report, found, source.name, book_url)
    if as_json:
        typer.echo(found.to_json())
    else:
        for heading, parts in [*found.findings.summary, *found.findings.details]:
            show([Heading(heading), *parts])
    for written in filter(None, [save, report]):
        say(f"Wrote {written}", error=True)
