"""Give each student a folder, and keep the truth beside the folders."""

import os
import secrets
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from lessonlib.advice.cells.spelling import canonical, listed
from lessonlib.advice.files.to_csv import rows_to_csv
from lessonlib.errors import InputError
from lessonlib.formats import pounds, whole
from lessonlib.practice.assignments.firms import COUNTS, NO_AGE, Firm, simulate
from lessonlib.practice.assignments.names import folder_name, loose
from lessonlib.practice.assignments.roster import read_roster
from lessonlib.practice.assignments.truth import FORMAT, TEACHERS_FILE, VERSION, Assignment, Truth
from lessonlib.saving import save
from lessonlib.show.documents import document

LEARNER = "me"
HANDOUTS = "past.csv", "new.csv", "brief.html"


@dataclass(frozen=True)
class Assigned:
    """What `assign` did."""

    folders: dict[str, Path]
    """For every student in the assignment."""
    added: list[str]
    """The students who had no firm before."""
    teachers_file: Path
    """The secret and the truth. Never hand it out."""
    notes: list[str]


def _opened(out: Path) -> Assignment:
    if (out / TEACHERS_FILE).exists():
        return Assignment.load(out)
    if out.exists() and not out.is_dir():
        raise InputError(f"{str(out)!r} is not a folder. Choose another --out.")
    if any(
        all((brief.parent / n).exists() for n in HANDOUTS) for brief in out.glob("*/brief.html")
    ):
        raise InputError(
            f"{str(out)!r} holds students' folders but not their {TEACHERS_FILE}. Put that file "
            "back, or choose another --out."
        )
    return Assignment(FORMAT, VERSION, secrets.token_hex(32), [])


def _respelt(students: list[str], firms: list[Truth]) -> dict[str, str]:
    """New names that stand for ones which have gone, as when a spreadsheet drops leading zeros."""
    known, enrolled = {canonical(t.student) for t in firms}, {*map(canonical, students)}
    gone = [truth.student for truth in firms if canonical(truth.student) not in enrolled]
    new = [name for name in students if canonical(name) not in known]
    were, are = Counter(map(loose, gone)), Counter(map(loose, new))
    earlier = {key: name for name in gone if (key := loose(name)) and were[key] == are[key] == 1}
    return {name: earlier[loose(name)] for name in new if loose(name) in earlier}


def _check_room(out: Path, folders: list[str]) -> None:
    """Some systems take names that differ only in case, or in Unicode form, for one."""
    taken = {canonical(path.name) for path in out.glob("*")}
    for folder in folders:
        if canonical(folder) in taken:
            raise InputError(
                f"The name {folder!r} is already taken in {str(out)!r}. Move what has that name, "
                "change the student's name, or choose another --out."
            )
        taken.add(canonical(folder))


def _brief(firm: Firm) -> str:
    truth = firm.truth
    return document(
        "assignment-brief.html",
        "Which customers should get an offer?",
        student=truth.student,
        file=f"{truth.folder}.csv",
        cost_fp=pounds(truth.cost_fp),
        cost_fn=pounds(truth.cost_fn),
        customers=whole(len(truth.ids)),
        counts=COUNTS,
        leak=truth.leak,
        no_age=NO_AGE,
    )


def _hand_out(secret: str, truth: Truth, folder: Path) -> bool:
    """Write whichever files are missing, unless this release simulates another firm."""
    if missing := [name for name in HANDOUTS if not (folder / name).exists()]:
        firm = simulate(secret, truth.student, truth.folder)
        if firm.truth != truth:
            return False
        contents = rows_to_csv(firm.past), rows_to_csv(firm.new), _brief(firm).encode()
        folder.mkdir(exist_ok=True)
        for name in missing:
            save(folder / name, contents[HANDOUTS.index(name)])
    return True


def assign(
    roster: str | os.PathLike[str] | None = None,
    *,
    out: str | os.PathLike[str],
    column: str = "student",
    sheet: str | None = None,
    encoding: str | None = None,
) -> Assigned:
    """Give each student in a roster their own simulated firm, in a folder under `out`.

    With no roster there is one student, called "me". Calling it again adds any new students and
    restores missing files. It changes nothing that is there.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as out:
    ...     sorted(path.name for path in assign(out=out).folders["me"].iterdir())
    ['brief.html', 'new.csv', 'past.csv']
    """
    out = Path(out)
    students, notes = (
        ([LEARNER], []) if roster is None else read_roster(Path(roster), column, sheet, encoding)
    )
    assignment = _opened(out)
    if roster is None and any(truth.student != LEARNER for truth in assignment.firms):
        raise InputError(
            f"{str(out)!r} holds the firms of a class. Give its roster, or choose another --out."
        )
    if respelt := _respelt(students, assignment.firms):
        students = [respelt.get(name, name) for name in students]
        notes.append(
            f"{listed([*respelt], 3)}: taken for {listed([*respelt.values()], 3)}, whose firms "
            "they keep. If they are different people, put both on the roster."
        )
    known, enrolled = {canonical(t.student) for t in assignment.firms}, {*map(canonical, students)}
    added = {name: folder_name(name) for name in students if canonical(name) not in known}
    _check_room(out, list(added.values()))
    if added:
        assignment.firms += [simulate(assignment.secret, *pair).truth for pair in added.items()]
        out.mkdir(parents=True, exist_ok=True)
        assignment.save(out)  # first, so that no student ever holds a firm that cannot be marked
    for truth in assignment.firms:
        if canonical(truth.student) not in enrolled:
            continue
        if not _hand_out(assignment.secret, truth, out / truth.folder):
            notes.append(
                f"Files of {listed([truth.student])} are missing, and only the releases of "
                "lessonlib and NumPy that made them can restore them. Marking does not need them."
            )
    if mended := [folder for name, folder in added.items() if folder != name]:
        notes.append(f"Names that cannot be a folder's were mended: {listed(mended, 5)}.")
    if absent := [t.student for t in assignment.firms if canonical(t.student) not in enrolled]:
        notes.append(f"These are not on this roster, and keep their firms: {listed(absent, 10)}.")
    folders = {truth.student: out / truth.folder for truth in assignment.firms}
    return Assigned(folders, list(added), out / TEACHERS_FILE, notes)
