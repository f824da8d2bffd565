"""Flag the cases in a later table, by a saved rule."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lessonlib.advice.cases.listing import Listing, arrange
from lessonlib.advice.cases.opening import as_file
from lessonlib.advice.files import TableFile
from lessonlib.advice.files.writing import Copy, flagged_copy
from lessonlib.advice.findings.wording import as_asked, rate
from lessonlib.advice.later.batch import Batch, Needs, list_batch, needs_of, open_batch
from lessonlib.advice.later.movement import Movement, describe_movement, is_far, movement
from lessonlib.advice.later.places import Kind, kind_of, make_way
from lessonlib.advice.later.revising import RuleLike, rule_of, with_capacity, with_columns
from lessonlib.advice.later.wording import in_words
from lessonlib.advice.rule.rationing import draw_lots
from lessonlib.errors import InputError
from lessonlib.formats import whole
from lessonlib.inputs import Flags
from lessonlib.saving import save


@dataclass(frozen=True, repr=False, eq=False)
class Flagged:
    """A rule's decisions on a table."""

    flags: NDArray[np.int8]
    """1 or 0 for each row, in order. For a data frame, assign it as a column."""
    summary: str
    warnings: list[str]
    notes: list[str]
    """What was skipped or assumed."""
    _source: tuple[TableFile | None, Needs, str] = field(repr=False)

    def copy(self, kind: Kind) -> Copy:
        """The file's rows and columns, with the flags last, as the bytes of "csv" or "xlsx"."""
        file, needs, column = self._source
        if file is None:
            raise InputError(
                "Only a file can be copied. For a data frame, add the result's flags as a column."
            )
        return flagged_copy(file, *needs, self.flags, column=column, kind=kind)

    def __repr__(self) -> str:
        return "\n".join([self.summary, *self.warnings])


def _summary(batch: Batch, listed: Listing, flags: Flags) -> str:
    text = f"{in_words(batch.rule)} Rows flagged: {whole(flags.sum())} of {whole(len(flags))}"
    share = rate(np.average(flags, weights=listed.weights))
    return f"{text} ({share}{'' if listed.given is None else ' by weight'})."


def _warnings(batch: Batch, moved: Movement | None) -> Iterator[str]:
    if is_far(moved):
        yield (
            "Is this the right rule for this file? Its scores are nothing like those that the rule "
            "was chosen on. Find out why before you use these flags."
        )
        return
    capacity = batch.rule.limits.capacity or 1
    if capacity < 1 and (reaching := batch.share(batch.reaching)) > batch.share(batch.chances):
        yield (
            f"{rate(reaching)} of the cases reach the threshold, but the capacity is "
            f"{as_asked(capacity)}, so some are left out. To flag every case that is worth it, "
            "give --capacity 100%."
        )
    if changes := list(describe_movement(moved)) if moved else []:
        yield " ".join([*changes, "Run `lessonlib check` on this file."])


def _notes(batch: Batch, flags: Flags) -> Iterator[str]:
    capacity, tied = batch.rule.limits.capacity or 1, batch.chances % 1 > 0
    if capacity > 1 and (batch.chances == batch.reaching).all() and flags @ batch.sizes < capacity:
        yield f"There is room for {whole(capacity)}, but the rule finds no more worth flagging."
    if tied.sum() > 1:
        yield (
            f"Of {whole(tied.sum())} rows that are tied at the edge, {whole(flags[tied].sum())} "
            "were picked by lot. The same file always gives the same picks."
        )


def _for_frame(frame: object, flags: Flags) -> Flags:
    """A row that is wholly empty is no case, and gets no flag."""
    from lessonlib.advice.cells.frames import empty_rows, unwrap  # a file needs no narwhals

    every = ~empty_rows(unwrap(frame)[0])
    every[every] = flags
    return every


def apply(
    rule: RuleLike,
    table: object,
    *,
    out: str | PathLike[str] | None = None,
    score: str | None = None,
    cost_fn: str | None = None,
    capacity: float | None = None,
    flag_column: str = "flag",
    sheet: str | None = None,
    encoding: str | None = None,
) -> Flagged:
    """Flag new cases by a saved rule, or by what `decide` returned. They need no outcomes.

    `table` is a data frame or a path. For a path, `out` is a .csv or .xlsx file to write, with
    every row and column and then `flag_column`. Name the `score`, or the column of costs
    `cost_fn`, if this table calls it something else. The rule's capacity, or another that is
    given, is kept exactly.

    >>> from lessonlib import data, decide
    >>> found = decide(data.scored_churn(), label="churned", score="p_hat", cost_fp=40,
    ...                cost_fn=600, capacity=100, batch=1000)
    >>> int(apply(found, data.scored_churn(1000, seed=2)).flags.sum())
    100
    """
    chosen, file = with_columns(rule_of(rule), score, cost_fn), as_file(table, sheet, encoding)
    saved = with_capacity(chosen, capacity)
    kind = None if out is None else kind_of(Path(out))
    needs = needs_of(saved, priced=False)
    read = open_batch(file or table, needs)
    listed = list_batch(read, saved, needs)
    sizes = listed.counts if (saved.limits.capacity or 1) > 1 else listed.weights
    batch = Batch(saved, listed.scores, listed.miss, sizes)
    flags = draw_lots(batch.chances, sizes, batch.room, saved.seed)

    promised = saved.promised
    moved = movement(chosen, promised, arrange(listed, saved.settings)[0]) if promised else None
    found = Flagged(
        flags=(flags if file else _for_frame(table, flags)).astype(np.int8),
        summary=_summary(batch, listed, flags),
        warnings=list(_warnings(batch, moved)),
        notes=[*read.notes, *_notes(batch, flags)],
        _source=(file, needs, flag_column),
    )
    if out is not None and kind:
        content, notes = found.copy(kind)
        notes += make_way(Path(out), flag_column, read, saved.columns.label)
        save(Path(out), content)
        found.notes.extend(notes)
    return found
