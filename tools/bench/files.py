"""The whole `decide` command on large and awkward files, and the parts that `apply` adds."""

import csv
import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from openpyxl import Workbook
from openpyxl.styles import Font

import lessonlib as ll
from lessonlib.advice.cells.dates import dates
from lessonlib.advice.cells.numbers import numbers
from lessonlib.advice.cells.table import table_of
from lessonlib.advice.files import TableFile
from lessonlib.advice.files.writing import flagged_copy

from .measure import Result, seconds

OPTIONS = "--label outcome --score score --positive churn --cost-fp 40 --cost-fn 600 --json"

# Runs a command and prints its peak memory, from a process too small to add to it.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def _cases(rows: int) -> pd.DataFrame:
    people = ll.data.scored_churn(rows)
    outcome = people["churned"].map({0: "stay", 1: "churn"})
    return pd.DataFrame(
        {"outcome": outcome, "score": ll.distort(people["p_hat"], shift=2).round(6)}
    )


def _with_unused(table: pd.DataFrame, columns: int) -> pd.DataFrame:
    values = np.random.default_rng(0).integers(0, 1000, (len(table), columns))
    return table.join(pd.DataFrame(values, index=table.index).add_prefix("x"))


def _workbook(**sheets: pd.DataFrame) -> Workbook:
    book = Workbook()
    for name, table in sheets.items():
        sheet = book.create_sheet(name)
        sheet.append(list(table.columns))
        for row in table.itertuples(index=False):
            sheet.append(row)
    del book["Sheet"]
    return book


def _decide(path: Path) -> list[str]:
    return [sys.executable, "-m", "lessonlib", "decide", str(path), *OPTIONS.split()]


def _compare(
    name: str, path: Path, against: str, baseline: list[str], limit: float
) -> Iterator[Result]:
    ours, theirs = seconds(
        *(partial(subprocess.check_output, c) for c in (_decide(path), baseline))
    )
    yield Result(f"`decide`, {name}", ours, against, theirs, limit)
    if os.name == "posix":
        peak = int(subprocess.check_output([sys.executable, "-c", PEAK, *_decide(path)]))
        megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
        yield Result(f"`decide`, {name}, memory", megabytes, "the limit", 500, 1, "MB")


def _text(folder: Path) -> Iterator[Result]:
    table, path, narrow = _cases(1_000_000), folder / "scores.csv", folder / "narrow.csv"
    for name, sep, decimal in [("a million rows", ",", "."), ("with decimal commas", ";", ",")]:
        table.to_csv(path, index=False, sep=sep, decimal=decimal)
        read = f"import pandas; pandas.read_csv({str(path)!r}, sep={sep!r}, decimal={decimal!r})"
        yield from _compare(name, path, "Python and pandas", [sys.executable, "-c", read], 4)
    table[:2000].to_csv(narrow, index=False)
    _with_unused(table[:2000], 5000).to_csv(path, index=False)
    yield from _compare("5,000 unused columns", path, "without them", _decide(narrow), 2)


def _workbooks(folder: Path) -> Iterator[Result]:
    large, small = _with_unused(_cases(200_000), 3), _cases(5000)
    path, plain, text = folder / "scores.xlsx", folder / "plain.xlsx", folder / "scores.csv"
    large.to_csv(text, index=False)
    _workbook(Data=large).save(path)
    yield from _compare("200,000 rows of .xlsx", path, "their CSV", _decide(text), 4)
    _workbook(Data=small).save(plain)
    _workbook(Raw=large.add_prefix("raw "), Data=small).save(path)
    yield from _compare("beside a large sheet", path, "without it", _decide(plain), 2)
    stray = _workbook(Data=small)
    stray["Data"]["XFD1"].font = Font(bold=True)
    stray.save(path)
    yield from _compare("a formatted cell at XFD", path, "without it", _decide(plain), 2)


def _scores(path: Path) -> tuple[TableFile, NDArray[np.float64]]:
    file = TableFile(path)
    return file, numbers(file.scored(["score"]).column("score"))


def _copy(path: Path) -> None:
    file, scores = _scores(path)
    flagged_copy(file, ["score"], [], scores > 0.5, column="flag", kind="csv")


def _copies(folder: Path) -> Iterator[Result]:
    table, path = _with_unused(_cases(1_000_000), 3), folder / "scores.csv"
    for name, limit in [("", 3), (" in quotes", 6)]:
        table.to_csv(path, index=False, quoting=csv.QUOTE_ALL if name else csv.QUOTE_MINIMAL)
        ours, theirs = seconds(partial(_copy, path), partial(_scores, path), repeats=3)
        yield Result(f"A flagged copy, a million rows{name}", ours, "reading them", theirs, limit)


def _dates() -> Iterator[Result]:
    days = pd.date_range("2023-01-01", periods=500).repeat(2000)
    times = pd.date_range("2023-01-01", periods=200_000, freq="173s")
    for name, moments, form in [
        ("a million rows of 500 days", days, "%d/%m/%Y"),
        ("200,000 different times", times, "%m/%d/%Y %I:%M:%S %p"),
    ]:
        written = pd.Series(moments.strftime(form))
        cells = table_of(written.to_frame("when")).column("when")
        ours, theirs = seconds(
            partial(dates, cells, None), partial(pd.to_datetime, written, format=form), repeats=3
        )
        yield Result(f"Dates, {name}", ours, "pandas, told the format", theirs, 5)


def _help() -> Result:
    commands = ["-m", "lessonlib", "decide", "--help"], ["-c", "import typer"]
    runs = (partial(subprocess.check_output, [sys.executable, *command]) for command in commands)
    ours, theirs = seconds(*runs, repeats=15)
    return Result("`decide --help`", ours, "importing Typer", theirs, 2)


def files() -> Iterator[Result]:
    yield _help()
    with TemporaryDirectory() as folder:
        yield from _text(Path(folder))
        yield from _workbooks(Path(folder))
        yield from _copies(Path(folder))
    yield from _dates()
