"""`lessonlib check`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer
from typer import Argument, Option

import lessonlib
from lessonlib.cli.reports import AsJson, BookUrl, Report, check_report, write_report
from lessonlib.cli.sources import Encoding, Sheet, miss_of, table_file, unit_of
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
    from lessonlib.advice.settings import Scale

FILES = (
    "A rule that decide --save wrote, and a file of later cases. With --threshold, just the file."
)
ALONE = "With --threshold: "


def check(
    files: Annotated[list[Path], Argument(metavar="[RULE] FILE", help=FILES)],
    label: Annotated[str | None, column_option("The outcomes. Unknown ones may be blank.")] = None,
    score: Annotated[str | None, column_option("The scores.")] = None,
    positive: Annotated[str | None, Option(help="The outcome to detect.")] = None,
    cost_fn_column: Annotated[str | None, column_option("Each case's own cost of a miss.")] = None,
    weight: Annotated[str | None, column_option("Each row's count or sampling weight.")] = None,
    case: Annotated[str | None, column_option("Which rows are of the same case.")] = None,
    capacity: Annotated[float | None, capacity_option("The most that may be flagged.")] = None,
    min_recall: Annotated[float | None, share_option("The least recall that will do.")] = None,
    min_precision: Annotated[
        float | None, share_option("The least precision that will do.")
    ] = None,
    base_rate: Annotated[
        float | None, share_option("The true base rate, if this file was sampled by outcome.")
    ] = None,
    threshold: Annotated[
        float | None, number_option("Judge this, and not a saved rule.", "number", "SCORE")
    ] = None,
    cost_fp: Annotated[float | None, amount_option(f"{ALONE}the cost of a false alarm.")] = None,
    cost_fn: Annotated[float | None, amount_option(f"{ALONE}the cost of a miss.")] = None,
    unit: Annotated[str | None, Option(help=f"{ALONE}what the costs are in.")] = None,
    scale: Annotated[
        str | None, choice_option(f"{ALONE}what the score is.", "probability", "percent", "other")
    ] = None,
    lower_is_riskier: Annotated[
        bool | None,
        Option("--lower-is-riskier/--higher-is-riskier", help=f"{ALONE}which way the score runs."),
    ] = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
    report: Report = None,
    save: Annotated[
        Path | None, Option(help="If the threshold should move, keep the new rule in this file.")
    ] = None,
    book_url: BookUrl = None,
) -> None:
    """Say whether a rule still holds on later cases: keep it, move its threshold, or refit.

    A saved rule knows its columns, costs and limits. Give one only if it differs for this file.
    """
    if len(files) != (2 if threshold is None else 1):
        raise InputError("Name a saved rule and then the file, or the file and a --threshold.")
    if report:
        check_report(report, *files, *filter(None, [save]))
    source = table_file(files[-1], sheet, encoding)
    with progress() as doing:
        doing("Reading the file, and checking the rule")
        found = lessonlib.check(
            files[0] if threshold is None else threshold,
            source,
            label=label,
            score=score,
            positive=positive,
            cost_fp=cost_fp,
            cost_fn=miss_of(cost_fn, cost_fn_column, needed=False),
            capacity=capacity,
            min_recall=min_recall,
            min_precision=min_precision,
            base_rate=base_rate,
            scale=cast("Scale | None", scale),
            lower_is_riskier=lower_is_riskier,
            weight=weight,
            case=case,
            unit=unit_of(unit, cost_fp, cost_fn),
            save=save,
        )
        if report:
            doing("Drawing the memo")
            write_report(report, found, source.name, book_url)
    if as_json:
        typer.echo(found.to_json())
    else:
        for heading, parts in [*found.findings.details, *found.findings.summary]:
            show([Heading(heading), *parts])
    if save and not found.moved:
        say(f"There is no new rule, so {save} was not written.", error=True)
    for written in filter(None, [found.moved and save, report]):
        say(f"Wrote {written}", error=True)
