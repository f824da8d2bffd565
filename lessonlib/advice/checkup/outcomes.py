"""Which cases can be judged, when only some outcomes are known.

Outcomes often come only for the cases that were flagged. So the cases are cut into bands on each
side of the rule, and the known ones in a band stand for that band and for no other.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lessonlib.advice.cases.listing import Listing
from lessonlib.errors import InputError
from lessonlib.inputs import Counts, Flags, Floats

BANDS = 4  # on each side
FEWEST = 5  # known outcomes, to stand for a band


class Judged(NamedTuple):
    """The rows with known outcomes, weighted to stand for those that they cover."""

    listed: Listing
    rows: Counts
    """Where they are among all the rows."""
    covered: Flags
    """Which of all the rows they stand for."""


def _bands(priority: Floats, flagged: Flags) -> Counts:
    bands = np.zeros(len(priority), dtype=np.intp)
    for first, side in [(0, ~flagged), (BANDS, flagged)]:
        if side.any():
            edges = np.quantile(priority[side], np.arange(1, BANDS) / BANDS, method="lower")
            bands[side] = first + np.searchsorted(edges, priority[side])
    return bands


def judged(listed: Listing, known: Flags, priority: Floats, flagged: Flags) -> Judged | None:
    """None if the known outcomes are too few to stand for any band."""
    if listed.counts[known].sum() < 2 * FEWEST:
        return None
    if known.all():
        return Judged(listed, np.arange(len(known)), known)
    bands, weights = _bands(priority, flagged), listed.weights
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
    return Judged(some, rows, covered)


def refuse_positives_alone(labels: Flags, known: Flags, column: str) -> None:
    if not known.all() and labels.sum() == known.sum() >= FEWEST:
        raise InputError(
            f"Every outcome that is filled in in column {column!r} is positive. If a blank means "
            "a negative, write that in. If positives come to light first, keep only the cases "
            "that are old enough for either outcome to be known."
        )
