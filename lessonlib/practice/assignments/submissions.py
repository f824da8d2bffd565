"""Read one submitted file as a table of flags. Nothing in it is ever run."""

import io
import re
from collections.abc import Iterable
from typing import NamedTuple

from lessonlib.advice.cells.notation import looks_like_number
from lessonlib.advice.cells.spelling import canonical, listed
from lessonlib.advice.files import TableFile
from lessonlib.advice.files.lists import Entry, MissingColumnError
from lessonlib.errors import InputError
from lessonlib.practice.assignments.truth import Truth
from lessonlib.practice.assignments.uploads import Upload

YES, NO = ["1", "yes", "y", "t"], ["0", "no", "n", "f", ""]
FLAGS = dict.fromkeys(YES, True) | dict.fromkeys(NO, False)


class Submission(NamedTuple):
    flags: dict[str, bool]
    """By id, in the file's order."""
    notes: list[str]
    blanks: int
    """How many rows have no flag."""

    def lacks_rows(self, truth: Truth) -> bool:
        """Whether many customers have no flag, in a file that does not mark only the flagged."""
        answered = len(self.flags) - self.blanks
        return sum(self.flags.values()) < answered < 0.97 * len(truth.ids)


def owner_of(ids: Iterable[str], firms: list[Truth]) -> str | None:
    """The student whose firm has most of these ids."""
    held = set(ids)
    return next((t.student for t in firms if 2 * len(held.intersection(t.ids)) > len(held)), None)


def _id(entry: Entry) -> str:
    return canonical(entry.cells[0]).upper()


def _flag(entry: Entry) -> bool:
    cell = entry.cells[1]
    if (flag := FLAGS.get(re.sub(r"(?<=\d)e\+0+$", "", canonical(cell)))) is not None:
        return flag
    cure = "Write 1 to flag a customer, and 0 not to."
    if looks_like_number(cell):
        cure = f"Hand in decisions, not probabilities or scores: choose a threshold. {cure}"
    raise InputError(f"Row {entry.row:,} has the flag {listed([cell])}. {cure}")


def _entries(upload: Upload, columns: list[str]) -> list[Entry]:
    if upload.problem:
        raise InputError(upload.problem)
    try:
        entries = TableFile(io.BytesIO(upload.content)).listed(columns).entries
    except MissingColumnError as error:
        raise MissingColumnError(f"{error} The first row must name id and flag.") from None
    return [entry for entry in entries if re.search(r"\d", entry.cells[0])]  # not a total


def read_ids(upload: Upload) -> list[str]:
    """These tell whose a file is, even if its flags cannot be read."""
    return [_id(entry) for entry in _entries(upload, ["id"])]


def read_submission(upload: Upload) -> Submission:
    entries = _entries(upload, ["id", "flag"])
    flags: dict[str, bool] = {}
    for entry in entries:
        key, flag = _id(entry), _flag(entry)
        if flags.setdefault(key, flag) != flag:
            raise InputError(
                f"Row {entry.row:,} repeats the id {listed([key])} with another flag. Give each "
                "customer one row."
            )
    repeats, blanks = len(entries) - len(flags), sum(not entry.cells[1] for entry in entries)
    if blanks == len(entries):
        raise InputError("No row has both an id and a flag. Fill in both columns.")
    notes = [f"Repeated rows were counted once: {repeats:,}."] * bool(repeats)
    notes += [f"Blank flags were counted as 0: {blanks:,}."] * bool(blanks)
    return Submission(flags, notes, blanks)


def aligned(submission: Submission, truth: Truth) -> tuple[list[bool], list[str]]:
    """A flag for each of the firm's new customers, and notes on any ids that do not match."""
    flags, notes, ids = submission.flags, [*submission.notes], set(truth.ids)
    if missing := [key for key in truth.ids if key not in flags]:
        notes.append(f"Customers with no row were counted as not flagged: {listed(missing, 2)}.")
    if unknown := [key for key in flags if key not in ids]:
        notes.append(f"Ids that are not in new.csv were left out: {listed(unknown, 2)}.")
    return [flags.get(key, False) for key in truth.ids], notes
