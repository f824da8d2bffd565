"""Mark a class. Whatever is wrong with one student's file, the others are marked."""

import os
from collections import defaultdict
from contextlib import suppress
from functools import partial
from itertools import groupby
from pathlib import Path

from lessonlib.advice.cells.spelling import listed
from lessonlib.errors import InputError
from lessonlib.practice.assignments.diagnosis import advice, likely_mistake
from lessonlib.practice.assignments.inbox import is_table, sort_files
from lessonlib.practice.assignments.pricing import price
from lessonlib.practice.assignments.results import (
    Mark,
    Marks,
    check_outputs,
    feedback_folder,
    write,
)
from lessonlib.practice.assignments.setting import HANDOUTS
from lessonlib.practice.assignments.submissions import Submission, aligned, read_submission
from lessonlib.practice.assignments.truth import TEACHERS_FILE, Assignment, Truth

TELLING = 20  # runs of equal flags. A sorted file has two, and may match another by chance


def _owner(submission: Submission, firms: list[Truth]) -> str | None:
    return next((truth.student for truth in firms if submission.is_for(truth)), None)


def _priced(truth: Truth, submission: Submission, firms: list[Truth]) -> Mark:
    result = partial(Mark, truth.student, truth.folder)
    flags, notes = aligned(submission, truth)
    private = []
    if (owner := _owner(submission, [truth, *firms])) not in (None, truth.student):
        private.append(f"The ids are those of the firm of {listed([owner])}.")
        flags, notes = [False] * len(flags), []
    elif submission.flags.keys().isdisjoint(truth.ids):
        problem = f"No id is in new.csv: the file has {listed(list(submission.flags), 2)}."
        return result("malformed", [f"{problem} Copy the column id from new.csv."])
    bill = price(truth, flags)
    lacking = submission.lacks_rows(truth)
    mistake = "another firm" if private else likely_mistake(truth, flags, bill.score, lacking)
    return result("marked", notes, bill, mistake, advice(mistake, truth, flags), private)


def _read(truth: Truth, files: list[Path]) -> Submission | Mark:
    """A student's flags, or why there are none to mark."""
    result = partial(Mark, truth.student, truth.folder)
    if not files:
        return result("missing", [f"No file called {truth.folder}.csv was handed in."])
    if not (tables := list(filter(is_table, files))):
        others = listed([path.name for path in files], 3)
        return result("malformed", [f"Only {others} came. Hand in a table, as CSV or .xlsx."])
    read, problems = {}, []
    for path in tables:
        try:
            read[path] = read_submission(path)
        except InputError as error:
            problems.append(f"{listed([path.name])} cannot be marked. {error}")
    if not read:
        return result("malformed", problems[:3])
    (first, *rest), names = read.values(), listed([path.name for path in read], 3)
    if any(other.flags != first.flags for other in rest):
        return result("duplicated", [f"The files {names} differ. Keep the one to be marked."])
    if tables[1:]:
        first.notes.extend([f"Several files came. The mark is for {names}.", *problems[:3]])
    return first


def _note_copies(marks: dict[str, Mark], submissions: dict[str, Submission]) -> None:
    """Files with the same flags, row for row, whatever ids stand beside them."""
    alike = defaultdict(list)
    for student, submission in submissions.items():
        flags = tuple(submission.flags.values())
        telling = len(list(groupby(flags))) >= TELLING
        alike[flags if telling else tuple(submission.flags.items())].append(student)
    for students in alike.values():
        for student in students:
            if others := [other for other in students if other != student]:
                marks[student].private.append(f"The flags are identical to {listed(others, 5)}.")


def _stray(path: Path, firms: list[Truth]) -> str:
    note = f"{str(path)!r} is named for nobody on the roster, and was not marked."
    with suppress(InputError):
        if is_table(path) and (owner := _owner(read_submission(path), firms)):
            note += f" Its ids are those of the firm of {listed([owner])}."
    return note


def mark(
    assignment: str | os.PathLike[str],
    submissions: str | os.PathLike[str],
    *,
    out: str | os.PathLike[str] = "marks.csv",
) -> Marks:
    """Mark a folder of submissions, or one file, against the folder that `assign` wrote.

    It writes a row for every student to `out`, and their feedback to a folder beside it.

    >>> import tempfile
    >>> from lessonlib.practice import assign
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = assign(out=folder)
    ...     mark(folder, folder, out=Path(folder, "marks.csv")).students["me"].status
    'missing'
    """
    assignment, out = Path(assignment), Path(out)
    firms = Assignment.load(assignment).firms
    check_outputs(out, [truth.folder for truth in firms])
    feedback = feedback_folder(out)
    ours = [out, assignment / TEACHERS_FILE]
    for truth in firms:
        ours += [assignment / truth.folder / name for name in HANDOUTS]
        ours.append(feedback / f"{truth.folder}.html")
    places = {path.resolve() for path in ours}
    files, strays = sort_files(Path(submissions), firms, lambda path: path.resolve() in places)

    marks, read = {}, {}
    for truth in firms:
        found = _read(truth, files[truth.student])
        if isinstance(found, Submission):
            read[truth.student] = found
            found = _priced(truth, found, firms)
        marks[truth.student] = found
    _note_copies(marks, read)
    result = Marks(marks, feedback, [_stray(path, firms) for path in strays])
    write(result, out)
    return result
