"""Find whose each submitted file is, from its name, its folders' or the ids that it holds."""

import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import PurePath

from lessonlib.advice.cells.spelling import canonical, listed
from lessonlib.errors import InputError
from lessonlib.practice.assignments.names import loose
from lessonlib.practice.assignments.submissions import owner_of, read_ids
from lessonlib.practice.assignments.truth import Truth
from lessonlib.practice.assignments.uploads import NOT_A_TABLE, Upload

# What a computer adds to a second copy, or to a name whose ending it hides.
EXTRA = re.compile(r"(?:\.csv| ?\(\d+\)|[ _-]+copy(?: \d+)?)+$", re.IGNORECASE)
# A download's name says who sent it, and last what they called it.
PLATFORMS = (
    r"(.+?)_\d+_assignsubmission_file_?(.*)",  # Moodle
    r".+?_([^_]+)_attempt_\d{4}(?:-\d\d){5}_(.*)",  # Blackboard
    r"\d+-\d+ - (.+?) - .+?(?: - (.*))?",  # Brightspace
    r"([^_]+)_(?:LATE_|late_)?\d+_\d+_(.*?)(?:-\d\d?)?",  # Canvas
)
RECEIPT = re.compile(r".+_attempt_\d{4}(?:-\d\d){5}\.txt")  # Blackboard adds one for each student


Key = tuple[Callable[[str], str], str]


def _keys(truth: Truth) -> set[Key]:
    """A platform may put the surname first or last, so a name may start at any of its words."""
    words = truth.student.split()
    turned = ["".join(words[at:] + words[:at]) for at in range(len(words))]
    exact: set[Key] = {(canonical, canonical(name)) for name in (truth.student, truth.folder)}
    return exact | {(loose, key) for name in (truth.folder, *turned) if (key := loose(name))}


def _names(path: PurePath) -> list[Key]:
    """Those that may be its owner's, surest first. A platform knows who sent a file."""
    parts = [path.stem, *(re.sub(r"(?i)\.zip$", "", part) for part in reversed(path.parent.parts))]
    senders, given = [], []
    for part in parts:
        given.append(part)
        if match := next(filter(None, (re.fullmatch(form, part) for form in PLATFORMS)), None):
            sender, called = match.groups("")
            senders.append(sender)
            given.append(called)
    keys: list[Key] = []
    for name in senders + given:
        bare = EXTRA.sub("", name)  # first, or "12 (1)" would be loosely the same as "121"
        keys += [(canonical, canonical(name)), (canonical, canonical(bare)), (loose, loose(bare))]
    return keys


def by_names(
    uploads: list[Upload], firms: list[Truth]
) -> tuple[dict[str, list[Upload]], list[Upload]]:
    """Each student's files, and those that are named for nobody."""
    owners = defaultdict(set)
    for truth in firms:
        for key in _keys(truth):
            owners[key].add(truth.student)
    files: dict[str, list[Upload]] = {truth.student: [] for truth in firms}
    strays: list[Upload] = []
    for upload in uploads:
        if RECEIPT.fullmatch(upload.path.name):
            continue
        found = (owners[key] for key in _names(upload.path))
        student = next((min(students) for students in found if len(students) == 1), None)
        (strays if student is None else files[student]).append(upload)
    return files, strays


def by_ids(
    strays: list[Upload], firms: list[Truth], taken: set[str]
) -> tuple[dict[str, list[Upload]], list[str]]:
    """Each student's files among those named for nobody, and notes on the rest.

    They never displace the flags of a student who is `taken`.
    """
    claimed, notes = defaultdict(list), []
    for upload in (upload for upload in strays if upload.problem != NOT_A_TABLE):
        note = f"{str(upload.path)!r} is named for nobody on the roster, and was not marked."
        try:
            owner = owner_of(read_ids(upload), firms)
        except InputError as error:
            notes.append(f"{note} {error}")
            continue
        if owner is None:
            notes.append(f"{note} Its ids are those of nobody's new.csv.")
        elif owner in taken:
            notes.append(f"{note} It has the ids of {listed([owner])}.")
        else:
            claimed[owner].append(upload)
    if others := [upload.path.name for upload in strays if upload.problem == NOT_A_TABLE]:
        notes.append(f"Files that are neither tables nor zips were left out: {listed(others, 3)}.")
    return claimed, notes
