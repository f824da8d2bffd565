"""Find whose each submitted file is, from its name or else its folder's."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

from lessonlib.advice.cells.spelling import canonical
from lessonlib.errors import InputError
from lessonlib.practice.assignments.truth import Truth

TABLES = ".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods"
HIDDEN = ".", "~$", "__MACOSX"
# What a computer adds to a second copy, or to a name whose ending it hides.
EXTRA = re.compile(r"(?:\.csv| ?\(\d+\)|[ _-]+copy(?: \d+)?)+$", re.IGNORECASE)


def is_table(path: Path) -> bool:
    return path.suffix.lower() in TABLES


def _loose(name: str) -> str:
    """Without the accents, spaces and punctuation that uploading may change."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", canonical(name)))


def _files(submissions: Path) -> list[Path]:
    if submissions.is_file():
        return [submissions]
    if not submissions.is_dir():
        raise InputError(f"There is no {str(submissions)!r}. Name the folder of submitted files.")
    return [
        path
        for path in sorted([*submissions.glob("*"), *submissions.glob("*/*")])
        if path.is_file()
        and not any(part.startswith(HIDDEN) for part in path.relative_to(submissions).parts)
    ]


def sort_files(
    submissions: Path, firms: list[Truth], is_ours: Callable[[Path], bool]
) -> tuple[dict[str, list[Path]], list[Path]]:
    """Each student's files, and those that are nobody's."""
    if submissions.is_file() and len(firms) == 1:
        return {firms[0].student: [submissions]}, []
    owners: dict[tuple[Callable[[str], str], str], set[str]] = {}
    for truth in firms:
        for form in (canonical, _loose):
            for name in filter(None, map(form, (truth.student, truth.folder))):
                owners.setdefault((form, name), set()).add(truth.student)
    files: dict[str, list[Path]] = {truth.student: [] for truth in firms}
    strays: list[Path] = []
    for path in _files(submissions):
        if is_ours(path):
            continue
        names = [path.stem, EXTRA.sub("", path.stem)]
        names += [path.parent.name] * (path.parent.parent == submissions != path.parent)
        found = (owners.get((f, f(name)), set()) for name in names for f in (canonical, _loose))
        student = next((min(students) for students in found if len(students) == 1), None)
        (strays if student is None else files[student]).append(path)
    return files, strays
