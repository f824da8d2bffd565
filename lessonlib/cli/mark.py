"""`lessonlib mark`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lessonlib.cli.terminal import progress, show


def mark(
    assignment: Annotated[Path, Argument(help="The folder that assign wrote.")],
    submissions: Annotated[Path, Argument(help="A folder or zip of submissions, or one file.")],
    out: Annotated[Path, Option(help="The .csv file of marks to write.")] = Path("marks.csv"),
) -> None:
    """Price each student's flags, and write a gradebook and feedback."""
    from lessonlib import practice
    from lessonlib.advice.cells.spelling import listed

    with progress() as doing:
        doing("Marking")
        marks = practice.mark(assignment, submissions, out=out)
    results = list(marks.students.values())
    lines = [
        f"{result.student} ({result.status}): {' '.join(notes)}"
        for result in results
        if result.status != "missing" and (notes := [*result.private, *result.notes])
    ]
    if missing := [result.student for result in results if result.status == "missing"]:
        lines.append(f"No file was found for {listed(missing, 10)}.")
    if len(results) == 1 and results[0].score is not None:
        summary = f"Score: {results[0].score:.1f} out of 100. {results[0].advice}"
    else:
        counts = Counter(result.status for result in results).most_common()
        summary = f"Students: {', '.join(f'{count:,} {status}' for status, count in counts)}."
    show([*lines, *marks.notes, summary, f"Wrote {out}, and feedback in {marks.feedback}"])
