"""Mark a class. Whatever is wrong with one student's file, the others are marked."""

import os
from collections import defaultdict
from functools import partial
from itertools import groupby
from pathlib import Path

from lessonlib.advice.cells.spelling import listed
from lessonlib.advice.files.lists import MissingColumnError
from lessonlib.errors import InputError
from lessonlib.practice.assignments.diagnosis import advice, likely_mistake
from lessonlib.practice.assignments.inbox import by_ids, by_names
from lessonlib.practice.assignments.pricing import price
from lessonlib.practice.assignments.results import (
    Mark,
    Marks,
    check_outputs,
    feedback_folder,
    write,
)
from lessonlib.practice.assignments.setting import HANDOUTS
from lessonlib.practice.assignments.submissions import (
    Submission,
    aligned,
    owner_of,
    read_submission,
)
from lessonlib.practice.assignments.truth import TEACHERS_FILE, Assignment, Truth
from lessonlib.practice.assignments.uploads import NOT_A_TABLE, Upload, uploads

TELLING = 20  # runs of equal flags. A sorted file has two, and may match another by chance


def _priced(truth: Truth, submission: Submission, firms: list[Truth]) -> Mark:
    result = partial(Mark, truth.student, truth.folder)
    flags, notes = aligned(submission, truth)
    private = []
    if (owner := owner_of(submission.flags, [truth, *firms])) not in (None, truth.student):
        private.append(f"The ids are those of the firm of {listed([owner])}.")
        flags, notes = [False] * len(flags), []
    elif submission.flags.keys().isdisjoint(truth.ids):
        problem = f"No id is in new.csv: the file has {listed(list(submission.flags), 2)}."
        return result("malformed", [f"{problem} Copy the column id from new.csv."])
    bill = price(truth, flags)
    lacking = submission.lacks_rows(truth)
    mistake = "another firm" if private else likely_mistake(truth, flags, bill.score, lacking)
    return result("marked", notes, bill, mistake, advice(mistake, truth, flags), private)


def _remoteness(upload: Upload, error: InputError) -> int:
    """How unlike an attempt at flags a file is. Students hand in their data and essays too."""
    if upload.problem == NOT_A_TABLE:
        return 3
    return (1 + (upload.path.name in HANDOUTS)) * isinstance(error, MissingColumnError)


def _paths(files: list[Upload]) -> str:
    return ", ".join(repr(str(upload.path)) for upload in files[:3]) + ", …" * (len(files) > 3)


def _refusals(problems: list[tuple[str, InputError]]) -> list[str]:
    return [f"{name} cannot be marked. {error}" for name, error in problems[:3]]


def _read(truth: Truth, files: list[Upload]) -> tuple[Submission | Mark, list[str]]:
    """A student's flags, or why there are none to mark, and notes for the teacher.

    Only the teacher sees the names of several files, as one may be that of a student who copied.
    """
    result = partial(Mark, truth.student, truth.folder)
    if not files:
        return result("missing", [f"No file called {truth.folder}.csv was found."]), []
    read, problems = {}, defaultdict(list)
    for upload in files:
        try:
            read[upload] = read_submission(upload)
        except InputError as error:
            problems[_remoteness(upload, error)].append((listed([upload.path.name]), error))
    if not read:
        nearest = problems[min(problems)]
        if len(files) == 1:
            return result("malformed", _refusals(nearest)), []
        nameless = [("A file", error) for _, error in nearest]
        return result("malformed", _refusals(nameless)), _refusals(nearest)
    first, *rest = read.values()
    if any(other.flags != first.flags for other in rest):
        found = result("duplicated", ["Several files of flags came, and they differ."])
        return found, [f"Keep only one of {_paths([*read])}."]
    if sum(upload.problem != NOT_A_TABLE for upload in files) > 1:
        marked = f"Several files came. The mark is for {_paths([*read])}."
        return first, [marked, *_refusals(problems[0])]
    return first, []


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


def mark(
    assignment: str | os.PathLike[str],
    submissions: str | os.PathLike[str],
    *,
    out: str | os.PathLike[str] = "marks.csv",
) -> Marks:
    """Mark a folder or zip of submissions, or one file, against the folder that `assign` wrote.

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
    handed = uploads(Path(submissions), lambda path: path.resolve() in places)
    files, strays = by_names(handed, firms)
    if Path(submissions).is_file() and len(firms) == 1:  # a learner's file may have any name
        files, strays = {firms[0].student: handed}, []
    named = {truth.student: _read(truth, files[truth.student]) for truth in firms}
    taken = {student for student, (found, _) in named.items() if isinstance(found, Submission)}
    claimed, notes = by_ids(strays, firms, taken)

    marks, read = {}, {}
    for truth in firms:
        unnamed = claimed.get(truth.student, [])
        own = files[truth.student] + unnamed
        found, private = _read(truth, own) if unnamed else named[truth.student]
        if isinstance(found, Submission):
            read[truth.student] = found
            found = _priced(truth, found, firms)
        found.private.extend(
            f"{str(upload.path)!r} was matched by its ids, not its name." for upload in unnamed
        )
        found.private.extend(private)
        marks[truth.student] = found
    _note_copies(marks, read)
    result = Marks(marks, feedback, notes)
    write(result, out)
    return result
