"""The marks, as a gradebook and as a page of feedback for each student."""

import codecs
import csv
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from lessonlib.advice.cells.spelling import listed
from lessonlib.advice.files.to_csv import rows_to_csv
from lessonlib.errors import InputError
from lessonlib.formats import pounds, visible
from lessonlib.practice.assignments.pricing import Bill
from lessonlib.saving import check_place, save
from lessonlib.show.documents import document

HEADER = ["student", "score", "status", "mistake", "cost", "simple_cost", "best_cost", "notes"]
TITLE = "Feedback on your flags"


@dataclass(frozen=True)
class Mark:
    """One student's result."""

    student: str
    folder: str
    status: Literal["marked", "missing", "malformed", "duplicated"]
    notes: list[str]
    """On their file, for student and teacher alike."""
    bill: Bill | None = None
    mistake: str = ""
    advice: str = ""
    private: list[str] = field(default_factory=list)
    """Notes that may name other students, for the teacher alone."""

    @property
    def score(self) -> float | None:
        """Out of 100, or None if there was nothing to mark."""
        return self.bill.score if self.bill else None


@dataclass(frozen=True)
class Marks:
    """What `mark` found."""

    students: dict[str, Mark]
    feedback: Path
    """The folder with a page for each student."""
    notes: list[str]
    """On files that are nobody's."""


def feedback_folder(out: Path) -> Path:
    return out.with_name(f"{out.stem}-feedback")


def _row(mark: Mark) -> list[str]:
    score = "" if mark.score is None else f"{mark.score:.1f}"
    costs = [f"{cost:.0f}" for cost in mark.bill] if mark.bill else [""] * 3
    notes = " ".join([*mark.private, *mark.notes])
    return [visible(mark.student), score, mark.status, mark.mistake, *costs, notes]


def _opening(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(1000).removeprefix(codecs.BOM_UTF8)


def check_outputs(out: Path, folders: list[str]) -> None:
    """Only what marking wrote may be replaced. A gradebook with a column added is not that."""
    if out.suffix.lower() != ".csv":
        raise InputError("The marks are written as CSV. Give --out a name that ends in .csv.")
    check_place(out)
    feedback = feedback_folder(out)
    signs = {feedback / f"{name}.html": f"<title>{TITLE}</title>".encode() for name in folders}
    others = [p for p, sign in signs.items() if p.exists() and sign not in _opening(p)]
    if feedback.exists() and not feedback.is_dir():
        others.append(feedback)
    if out.exists() and _opening(out).splitlines()[:1] not in ([], [",".join(HEADER).encode()]):
        others.append(out)
    if others:
        raise InputError(
            f"{str(others[-1])!r} exists, and is not as lessonlib mark wrote it. Move it, or "
            "choose another --out."
        )


def _students(gradebook: bytes, statuses: set[str]) -> list[str]:
    rows = csv.DictReader(gradebook.decode("utf-8-sig", "replace").splitlines())
    return [row["student"] for row in rows if row["status"] in statuses]


def _check_none_lost(out: Path, gradebook: bytes) -> None:
    """As would happen on marking one late file, or another class, to the same place."""
    earlier = _students(out.read_bytes(), {"marked"}) if out.exists() else []
    present = set(_students(gradebook, {"marked", "malformed", "duplicated"}))
    if lost := [student for student in earlier if student not in present]:
        raise InputError(
            f"{str(out)!r} has marks for students who have no file here: {listed(lost, 3)}. "
            "Mark all the files together, choose another --out, or delete the earlier marks."
        )


def write(marks: Marks, out: Path) -> None:
    gradebook = rows_to_csv([HEADER, *map(_row, marks.students.values())])
    _check_none_lost(out, gradebook)
    marks.feedback.mkdir(exist_ok=True)
    for mark in marks.students.values():
        page = document("assignment-feedback.html", TITLE, mark=mark, pounds=pounds)
        save(marks.feedback / f"{mark.folder}.html", page.encode())
    save(out, gradebook)
