"""`lessonlib apply`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import lessonlib
from lessonlib.cli.reports import say_written
from lessonlib.cli.sources import Encoding, File, Sheet, table_file
from lessonlib.cli.terminal import progress, show
from lessonlib.cli.values import capacity_option, column_option


def apply(
    rule: Annotated[Path, Argument(help="A rule that decide --save wrote.")],
    file: File,
    out: Annotated[Path, Option(help="The .csv or .xlsx file to write.")],
    score: Annotated[str | None, column_option("The scores, if their name has changed.")] = None,
    cost_fn_column: Annotated[
        str | None, column_option("The costs of a miss, if their name has changed.")
    ] = None,
    capacity: Annotated[
        float | None, capacity_option("This file's capacity, in place of the rule's.")
    ] = None,
    flag_column: Annotated[str, Option(metavar="NAME", help="What to call the flags.")] = "flag",
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Copy a file of new cases, with a column of flags from a saved rule."""
    with progress() as doing:
        doing("Reading the file, and writing its flags")
        found = lessonlib.apply(
            rule,
            table_file(file, sheet, encoding),
            out=out,
            score=score,
            cost_fn=cost_fn_column,
            capacity=capacity,
            flag_column=flag_column,
        )
    show([found.summary, *found.warnings, *found.notes])
    say_written(out)
