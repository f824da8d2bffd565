"""`lessonlib check`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument, Option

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
from lessonlib.cli.sources import Encoding, Sheet, table_file
from lessonlib.cli.terminal import progress, say
from lessonlib.cli.values import (
    amount_option,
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


def check(
    files: Annotated[list[Path], Argument(metavar="[RULE] FILE", help=FILES)],
    label: Annotated[str | None, column_option("The outcomes. Unknown ones may be blank.")] = None,
    score: Annotated[str | None, column_option("The scores.")] = None,
    positive: options.Positive = None,
    cost_fn_column: options.CostColumn = None,
    weight: options.Weight = None,
    case: options.Case = None,
    capacity: options.Capacity = None,
    min_recall: options.MinRecall = None,
    min_precision: options.MinPrecision = None,
    base_rate: Annotated[
        float | None, share_option("The true base rate, if this file was sampled by outcome.")
    ] = None,
    threshold: Annotated[
        float | None, number_option("Judge this, and not a saved rule.", "number", "SCORE")
    ] = None,
    cost_fp: Annotated[float | None, amount_option("The cost of a false alarm.")] = None,
    cost_fn: Annotated[float | None, amount_option("The cost of a miss.")] = None,
    unit: options.Unit = None,
    scale: options.ScoreScale = None,
    lower_is_riskier: options.Direction = None,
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

    A saved rule knows its columns and limits. Give one only if it differs for this file.
    The two costs, --unit, --scale and the score's direction go only with --threshold.
    """
    if len(files) != (2 if threshold is None else 1):
        raise InputError("Name a saved rule and then the file, or the file and a --threshold.")
    check_outputs(*files, report=report, rule=save)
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
            cost_fn=options.miss_of(cost_fn, cost_fn_column, needed=False),
            capacity=capacity,
            min_recall=min_recall,
            min_precision=min_precision,
            base_rate=base_rate,
            scale=cast("Scale | None", scale),
            lower_is_riskier=lower_is_riskier,
            weight=weight,
            case=case,
            unit=options.unit_of(unit, cost_fp, cost_fn),
            save=save,
        )
        if report:
            doing("Drawing the memo")
            write_report(report, found, source.name, book_url)
    print_findings(found, [*found.findings.details, *found.findings.summary], as_json=as_json)
    if save and not found.moved:
        say(f"There is no new rule, so {save} was not written.", error=True)
    say_written(save if found.moved else None, report)
