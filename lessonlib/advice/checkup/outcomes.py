"""Which cases can be judged, when only some outcomes are known.

Outcomes often come only for the cases that were flagged. So the cases are cut into bands on each
side of the rule, and the known ones in a band stand for that band and for no other.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lessonlib.advice.cases.listing import Listing, arrange
from lessonlib.advice.cases.rows import Cases
from lessonlib.advice.checkup.records import Doubt
from lessonlib.advice.later.batch import Batch
from lessonlib.advice.settings import Settings, WeightKind
from lessonlib.inputs import Counts, Flags, Floats

BANDS = 4  # on each side
FEWEST = 5  # known outcomes, to stand for a band
TIMES = 12  # rarer than expected, for an outcome to seem unrecorded


class Judged(NamedTuple):
    """The rows with known outcomes, weighted to stand for those that they cover."""

    cases: Cases
    rows: Counts
    """Where each of them is among all the rows."""
    weights_are: WeightKind | None
    covered: Flags
    """Which of all the rows they stand for."""


def _bands(priority: Floats, flagged: Flags) -> Counts:
    bands = np.zeros(len(priority), dtype=np.intp)
    for first, side in [(0, ~flagged), (BANDS, flagged)]:
        if side.any():
            edges = np.quantile(priority[side], np.arange(1, BANDS) / BANDS, method="lower")
            bands[side] = first + np.searchsorted(edges, priority[side])
    return bands


def judged(
    batch: Batch, listed: Listing, known: Flags, asked: Settings, everyone: tuple[Cases, Counts]
) -> Judged | None:
    """None if the known outcomes are too few to stand for any band.

    `everyone` is the whole listing, arranged.
    """
    if listed.counts[known].sum() < 2 * FEWEST:
        return None
    if known.all():
        return Judged(*everyone, listed.weights_are, known)
    bands, weights = _bands(batch.priority, batch.chances > 0), listed.weights
    whole, seen, count = (
        np.bincount(bands, each, 2 * BANDS)
        for each in (weights, weights * known, listed.counts * known * (weights > 0))
    )
    enough = (seen > 0) & ((count >= FEWEST) | (2 * seen >= whole))
    covered = (enough | (whole == 0))[bands]
    rows = np.flatnonzero(enough[bands] & known)
    if not len(rows):
        return None
    times = (whole / np.where(enough, seen, 1))[bands[rows]]
    some = listed.take(rows)
    if np.any(times > 1):
        some = replace(some, given=some.weights * times, weights_are="sampling")
    cases, order = arrange(some, asked)
    return Judged(cases, rows[order], some.weights_are, covered)


def doubtful(batch: Batch, listed: Listing, known: Flags) -> Iterator[tuple[Doubt, Flags]]:
    """Rows on one side of the rule whose outcomes look like a way of recording them."""
    rule, counts = batch.rule, listed.counts * known
    stated = rule.risk or rule.columns.scale
    risks = rule.curve.risk(batch.scores, batch.miss) if stated else np.zeros(len(known))
    for flagged in (True, False):
        side = (batch.chances > 0) == flagged
        cases, expected = counts @ side, (counts * risks) @ side
        positives = counts @ (side & listed.labels)
        few_negatives = (
            cases - expected >= FEWEST and cases - positives <= (cases - expected) / TIMES
        )
        if few_negatives and not known[side].all():
            yield Doubt(flagged=flagged, only="positives", cases=round(cases)), side
        elif rule.risk and expected >= TIMES and positives <= expected / TIMES:
            yield Doubt(flagged=flagged, only="negatives", cases=round(cases)), side
