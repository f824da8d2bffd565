"""Whether a batch's scores, and the share that the rule would flag, are as they were."""

from collections.abc import Iterator
from typing import TypedDict

import numpy as np

from lessonlib.advice.cases.rows import Cases
from lessonlib.advice.findings.wording import rate
from lessonlib.advice.saved.baseline import band_shares, independent
from lessonlib.advice.saved.parts import Promised
from lessonlib.advice.saved.rule import SavedRule
from lessonlib.formats import percent
from lessonlib.inputs import Floats

CLEAR = 2.7  # standard errors
WORTH_SAYING = 0.05  # of the cases, that are in another band than they would have been
FAR = 0.5  # of them, for the scores to seem those of another model
WORKLOAD = 0.1  # a change in the share flagged, or left alone if that is smaller


class Band(TypedDict):
    """Some scores, and the share of cases that have them. The safest band comes first."""

    start: float | None
    """None at the safe end of the scores, as `end` is at the risky end."""
    end: float | None
    then: float
    now: float


class Movement(TypedDict):
    """A batch beside the cases that the rule was chosen on."""

    bands: list[Band]
    shift: float
    """The share of cases that would have to change band, for the two to match."""
    riskier: bool
    """Whether the scores have on the whole moved towards the risky end."""
    scores_moved: bool
    reaching_then: float
    reaching_now: float
    """The share that the rule would flag, if there were room for all."""
    share_moved: bool
    """This and `scores_moved` are true only of a change that is both clear and large."""


def _unlikeness(then: Floats, now: Floats, before: float, after: float) -> float:
    """The chi-squared test of two samples' shares, in standard errors (Wilson and Hilferty)."""
    pooled = (before * then + after * now) / (before + after)
    # One odd case in a tiny batch is no evidence, so each gap is allowed half a case.
    gaps = np.maximum(np.abs(now - then) - 0.5 / min(before, after), 0)
    statistic = np.sum(gaps**2 / np.maximum(pooled, 1e-300)) / (1 / before + 1 / after)
    free = max(len(then) - 1, 1)
    return float(((statistic / free) ** (1 / 3) - 1 + 2 / (9 * free)) / (2 / (9 * free)) ** 0.5)


def movement(rule: SavedRule, promised: Promised, cases: Cases) -> Movement:
    sizes, ends = (promised.cases, independent(cases)), [None, *promised.edges, None]
    then = np.array(promised.shares)
    now = band_shares(rule.sign * np.array(promised.edges), cases.scores, cases.weight)
    shift = float(np.abs(now - then).sum() / 2)
    was = promised.reaching
    share = float(rule.fitted.flags(cases.scores, cases.miss) @ cases.weight / cases.total)
    sides = np.array([was, 1 - was]), np.array([share, 1 - share])
    return Movement(
        bands=[
            Band(start=ends[i], end=ends[i + 1], then=float(then[i]), now=float(now[i]))
            for i in range(len(then))
        ],
        shift=shift,
        riskier=bool(np.cumsum(then - now).sum() > 0),
        scores_moved=shift >= WORTH_SAYING and _unlikeness(then, now, *sizes) > CLEAR,
        reaching_then=was,
        reaching_now=share,
        share_moved=abs(share - was) > WORKLOAD * min(was, 1 - was)
        and _unlikeness(*sides, *sizes) > CLEAR,
    )


def has_moved(found: Movement | None) -> bool:
    return bool(found and (found["scores_moved"] or found["share_moved"]))


def is_far(found: Movement | None) -> bool:
    return bool(found and found["scores_moved"] and found["shift"] >= FAR)


def describe_movement(found: Movement) -> Iterator[str]:
    """What has moved, if anything has."""
    if found["scores_moved"]:
        yield (
            f"The scores have moved, on the whole towards {'more' if found['riskier'] else 'less'} "
            f"risk. About {percent(found['shift'])} of the cases are in another band of scores "
            "than they would have been when the rule was chosen."
        )
    if found["share_moved"]:
        yield (
            f"{rate(found['reaching_now'])} of these cases reach the threshold, against "
            f"{rate(found['reaching_then'])} when the rule was chosen."
        )
