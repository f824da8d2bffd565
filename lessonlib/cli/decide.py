"""`lessonlib decide`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer
from typer import Argument, Option

import lessonlib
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
from lessonlib.saving import check_place, save

if TYPE_CHECKING:
    from lessonlib.advice.settings import Scale, WeightKind

FILE = "CSV, a workbook or Parquet, of up to 500 MB, with a row for each case. - is standard input."


def _check_report(report: Path, file: Path) -> None:
    from lessonlib.show.memos import is_memo

    if report.exists() and file.exists() and report.samefile(file):
        raise InputError("The report would overwrite the input. Give --report another name.")
    if report.suffix.lower() not in (".html", ".htm"):
        raise InputError("The report is a web page. Give --report a name that ends in .html.")
    check_place(report)
    if report.exists() and report.stat().st_size and not is_memo(report.read_bytes()):
        raise InputError(
            f"The report would overwrite {str(report)!r}, which is not a memo. Give --report "
            "another name, or move that file."
        )


def _write_report(found: "lessonlib.Decision", report: Path, file: str, book: str | None) -> None:
    from lessonlib.repository import book_address
    from lessonlib.show.memos import memo_page

    page = memo_page(found, book=book or book_address(), source=file)
    save(report, page.encode(errors="backslashreplace"))


def decide(
    file: Annotated[Path, Argument(help=FILE)],
    label: Annotated[str, column_option("The known outcomes.")],
    score: Annotated[str, column_option("The model's scores.")],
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
    sheet: Annotated[str | None, Option(help="Which sheet of a workbook to read.")] = None,
    encoding: Annotated[str | None, Option(help="A rarer encoding, such as cp1251.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON and nothing else.")] = False,
    report: Annotated[Path | None, Option(help="Also write a memo to this .html file.")] = None,
    book_url: Annotated[
        str | None, Option(help="The book's address, for the memo's links.")
    ] = None,
) -> None:
    """Choose a threshold from known outcomes and a model's scores."""
    from lessonlib.advice.files import read_table
    from lessonlib.advice.settings import check_currencies
    from lessonlib.advice.typed import currency

    miss = cost_fn if cost_fn_column is None else cost_fn_column
    if miss is None or None not in (cost_fn, cost_fn_column):
        raise InputError("Give the cost of a miss once, with --cost-fn or --cost-fn-column.")
    typed, piped = currency(cost_fp, cost_fn), str(file) == "-"
    check_currencies(unit, typed)
    if piped and sys.stdin is None:
        raise InputError("Standard input is closed, so - has nothing to read. Name a file.")
    if report:
        _check_report(report, file)

    with progress() as doing:
        doing("Reading the file")
        others = [name for name in (group, cost_fn_column, weight, case) if name is not None]
        source = sys.stdin.buffer if piped else file
        table = read_table(source, [label, score, *others], sheet=sheet, encoding=encoding)
        doing(f"Choosing and judging a rule on {len(table):,} rows")
        found = lessonlib.decide(
            table,
            label=label,
            score=score,
            positive=positive,
            cost_fp=cost_fp,
            cost_fn=miss,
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
            unit=unit or typed,
        )
        if report:
            doing("Drawing the memo")
            _write_report(found, report, "standard input" if piped else file.name, book_url)
    if as_json:
        typer.echo(found.to_json())
    else:
        for heading, parts in [*found.findings.summary, *found.findings.details]:
            show([Heading(heading), *parts])
    if report:
        say(f"Wrote {report}", error=True)
