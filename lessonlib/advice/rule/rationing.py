"""A rule's decisions on one batch of cases, which may have too little room for them all."""

import numpy as np

from lessonlib.advice.rule.lineup import line_up
from lessonlib.advice.rule.rules import Rule
from lessonlib.inputs import Flags, Floats

NOISE = 1 + 1e-12  # so that 29% of 100 is 29


def room_for(capacity: float | None, size: float) -> float:
    """How many of a batch of this size may be flagged. A capacity above 1 is a count.

    >>> room_for(0.25, 10), room_for(3, 10), room_for(None, 10)
    (2.5, 3, 10)
    """
    return size if capacity is None else capacity if capacity > 1 else capacity * size


def rationed(rule: Rule, scores: Floats, miss: Floats, sizes: Floats, room: float) -> Floats:
    """Each row's chance of a flag. The highest priorities go first, and a last tie shares."""
    chances = rule.flags(scores, miss)
    priority = rule.priority(scores, miss)
    lineup = line_up(priority)
    taken = lineup.running(chances * sizes)
    if taken[-1] <= room * NOISE:
        return chances
    step = int(np.searchsorted(taken, room * NOISE, side="right"))
    share = max(room - taken[step - 1], 0) / (taken[step] - taken[step - 1])
    edge = lineup.bars[step]
    return np.asarray(chances * np.select([priority > edge, priority == edge], [1, share], 0))


def draw_lots(chances: Floats, sizes: Floats, room: float, seed: int) -> Flags:
    """Settle the chances that are neither 0 nor 1. The same batch always gets the same flags.

    >>> int(draw_lots(np.array([1, 0.5, 0.5, 0]), np.ones(4), room=4, seed=0).sum())
    2
    """
    flags, tied = chances == 1, np.flatnonzero(chances % 1)
    places = min(chances[tied] @ sizes[tied] + 0.5, room * NOISE - sizes[flags].sum())
    # This generator's stream is frozen, so a saved rule picks the same cases under any NumPy.
    queue = tied[np.argsort(np.random.RandomState(seed).random_sample(len(tied)), kind="stable")]
    flags[queue[np.cumsum(sizes[queue]) <= places]] = True
    return np.asarray(flags)
