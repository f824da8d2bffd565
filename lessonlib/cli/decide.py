"""`lessonlib decide`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

from typer import Option

import lessonlib
from lessonlib.cli import options
from lessonlib.cli.reports import (
    AsJson,
    BookUrl,
    Report,
    check_outputs,
    print_findings,
    say_written,
    write_report,
)
from lessonlib.cli.sources import Encoding, File, Sheet, table_file
from lessonlib.cli.terminal import progress
from lessonlib.cli.values import (
    amount_option,
    choice_option,
    column_option,
    number_option,
    share_option,
)

if TYPE_CHECKING:
    from lessonlib.advice.cells.dates import DateOrder
    from lessonlib.advice.settings import Scale, WeightKind


def decide(
    file: File,
    label: Annotated[str, column_option("The known outcomes.")],
    score: Annotated[list[str], column_option("A model's scores. Repeat it to compare models.")],
    cost_fp: Annotated[float, amount_option("The cost of a false alarm.")],
    cost_fn: Annotated[float | None, amount_option("The cost of a miss.")] = None,
    positive: options.Positive = None,
    cost_fn_column: options.CostColumn = None,
    unit: options.Unit = None,
    scale: options.ScoreScale = None,
    lower_is_riskier: options.Direction = None,
    weight: options.Weight = None,
    weights_are: Annotated[
        str | None, choice_option("What whole-number weights are.", "counts", "sampling")
    ] = None,
    case: options.Case = None,
    date: Annotated[str | None, column_option("Each case's date, to judge on later rows.")] = None,
    date_order: Annotated[
        str | None, choice_option("How to read 03/04/2025.", "day-first", "month-first")
    ] = None,
    capacity: options.Capacity = None,
    batch: Annotated[
        int | None, number_option("How many cases a count is for.", "count", "COUNT")
    ] = None,
    min_recall: options.MinRecall = None,
    min_precision: options.MinPrecision = None,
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
    miss = options.miss_of(cost_fn, cost_fn_column, needed=True)
    unit = options.unit_of(unit, cost_fp, cost_fn)
    source = table_file(file, sheet, encoding)
    check_outputs(file, report=report, rule=save)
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
    print_findings(found, [*found.findings.summary, *found.findings.details], as_json=as_json)
    say_written(save, report)
