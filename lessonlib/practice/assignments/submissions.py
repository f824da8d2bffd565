"""Read one submitted file as a table of flags. Nothing in it is ever run."""

import io
import re
from typing import NamedTuple

from lessonlib.advice.cells.notation import looks_like_number
from lessonlib.advice.cells.spelling import canonical, listed
from lessonlib.advice.files import TableFile
from lessonlib.advice.files.lists import Entry
from lessonlib.errors import InputError
from lessonlib.practice.assignments.truth import Truth
from lessonlib.practice.assignments.uploads import Upload

FLAGS = dict.fromkeys(["1", "yes", "y"], True) | dict.fromkeys(["0", "no", "n", ""], False)


class Submission(NamedTuple):
    flags: dict[str, bool]
    """By id, in the file's order."""
    notes: list[str]

    def is_for(self, truth: Truth) -> bool:
        """Whether most of its ids are this firm's."""
        return 2 * len(self.flags.keys() & truth.ids) > len(self.flags)

    def lacks_rows(self, truth: Truth) -> bool:
        """Whether many customers are left out, in a file that does not list only the flagged."""
        return len(self.flags) < 0.97 * len(truth.ids) and not all(self.flags.values())


def _flag(entry: Entry) -> bool:
    cell = entry.cells[1]
    if (flag := FLAGS.get(re.sub(r"(?<=\d)e\+0+$", "", canonical(cell)))) is not None:
        return flag
    cure = "Write 1 to flag a customer, and 0 not to."
    if looks_like_number(cell):
        cure = f"Hand in decisions, not probabilities or scores: choose a threshold. {cure}"
    raise InputError(f"Row {entry.row:,} has the flag {listed([cell])}. {cure}")


def read_submission(upload: Upload) -> Submission:
    if upload.problem:
        raise InputError(upload.problem)
    table = TableFile(io.BytesIO(upload.content), name=upload.path.name)
    entries = table.listed(["id", "flag"]).entries
    entries = [entry for entry in entries if re.search(r"\d", entry.cells[0])]  # not a total
    flags: dict[str, bool] = {}
    for entry in entries:
        key, flag = canonical(entry.cells[0]).upper(), _flag(entry)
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
    return Submission(flags, notes)


def aligned(submission: Submission, truth: Truth) -> tuple[list[bool], list[str]]:
    """A flag for each of the firm's new customers, and notes on any ids that do not match."""
    flags, notes, ids = submission.flags, [*submission.notes], set(truth.ids)
    if missing := [key for key in truth.ids if key not in flags]:
        notes.append(f"Customers with no row were counted as not flagged: {listed(missing, 2)}.")
    if unknown := [key for key in flags if key not in ids]:
        notes.append(f"Ids that are not in new.csv were left out: {listed(unknown, 2)}.")
    return [flags.get(key, False) for key in truth.ids], notes
