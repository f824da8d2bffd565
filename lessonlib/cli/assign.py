"""`lessonlib assign`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lessonlib.cli.sources import Encoding, Sheet
from lessonlib.cli.terminal import progress, show


def assign(
    out: Annotated[Path, Option(help="The folder to write to.")],
    roster: Annotated[
        Path | None, Argument(help="A table of students. Leave it out to set one for yourself.")
    ] = None,
    column: Annotated[str, Option(metavar="NAME", help="The column of students.")] = "student",
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Give each student their own simulated firm, with data and a brief."""
    from lessonlib import practice

    with progress() as doing:
        doing("Simulating the firms")
        done = practice.assign(roster, out=out, column=column, sheet=sheet, encoding=encoding)
    if roster is None:
        steps = [
            f"Start with {done.folders['me'] / 'brief.html'}.",
            f"Do not open {done.teachers_file}: it holds the answers.",
            f'To mark your flags: lessonlib mark "{out}" me.csv',
        ]
    else:
        steps = [
            f"Students with a folder in {out}: {len(done.folders):,} ({len(done.added):,} new).",
            "Give each student their own folder, and nothing else.",
            f"Never hand out {done.teachers_file}, or the whole of {out}: that file holds the "
            "answers. Keep a copy of it, as nothing can be marked without it.",
        ]
    show([*done.notes, *steps])
