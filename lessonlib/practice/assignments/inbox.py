"""Find whose each submitted file is, from its name or its folders'."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import PurePath

from lessonlib.advice.cells.spelling import canonical
from lessonlib.practice.assignments.truth import Truth
from lessonlib.practice.assignments.uploads import Upload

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


def _loose(name: str) -> str:
    """Without the accents, spaces and punctuation that uploading may change."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", canonical(name)))


def _names(path: PurePath) -> list[str]:
    """Those that may be its owner's, surest first. A platform knows who sent a file."""
    parts = [path.stem, *(re.sub(r"(?i)\.zip$", "", part) for part in reversed(path.parent.parts))]
    senders, given = [], []
    for part in parts:
        given.append(part)
        if match := next(filter(None, (re.fullmatch(form, part) for form in PLATFORMS)), None):
            sender, called = match.groups("")
            senders.append(sender)
            given.append(called)
    return senders + [form for name in given for form in (name, EXTRA.sub("", name))]


def sort_files(
    uploads: list[Upload], firms: list[Truth]
) -> tuple[dict[str, list[Upload]], list[Upload]]:
    """Each student's files, and those that are named for nobody."""
    owners: dict[tuple[Callable[[str], str], str], set[str]] = {}
    for truth in firms:
        for form in (canonical, _loose):
            for name in filter(None, map(form, (truth.student, truth.folder))):
                owners.setdefault((form, name), set()).add(truth.student)
    files: dict[str, list[Upload]] = {truth.student: [] for truth in firms}
    strays: list[Upload] = []
    for upload in uploads:
        if RECEIPT.fullmatch(upload.path.name):
            continue
        names = _names(upload.path)
        found = (owners.get((f, f(name)), set()) for name in names for f in (canonical, _loose))
        student = next((min(students) for students in found if len(students) == 1), None)
        (strays if student is None else files[student]).append(upload)
    return files, strays
