"""How luck moves a rule's cost by moving its threshold, where a limit sets that."""

from dataclasses import replace

import numpy as np

from lessonlib.advice.cases.rows import totals
from lessonlib.advice.comparison.entries import Entry
from lessonlib.advice.comparison.luck import Sample
from lessonlib.advice.rule.chosen import Chosen
from lessonlib.inputs import Floats


def _at_the_bar(chosen: Chosen) -> tuple[str, float, float]:
    """The tightest limit, and the risk and the saving of the cases on either side of the bar."""
    chooser = replace(chosen.chooser, bonus=chosen.ours.rule.bonus)  # whose tallies are not kept
    lineup, step = chooser.lineup, chooser.lineup.step(chosen.ours.rule.bar)
    room = {name: each[step] for name, each in chosen.limits.room(chooser.seen).items()}
    ends = [max(step - 1, 0), min(step + 1, len(lineup.bars) - 1)]
    size, risk, saving = (
        float(np.diff(lineup.running(chosen.cases.weight * each)[ends])[0])
        for each in (1, chooser.risks, chooser.savings)
    )
    return min(room, key=room.__getitem__), risk / size, saving / size


def through_limits(entry: Entry, sample: Sample) -> Floats:
    """What each case adds to the cost per 1,000 in that way. The mean is nothing.

    A case that leaves more room under the limit lets the bar move, until the cases that cross it
    have used the room up.
    """
    cases, flags = sample.cases, entry.flags[sample.rows]
    if not entry.chosen.ours.limited or not np.ptp(flags):
        return np.zeros(len(flags))
    limit, risk, saving = _at_the_bar(entry.chosen)
    caught = (flags * cases.labels) @ cases.weight
    if limit == "capacity":
        room, used = flags @ cases.weight / cases.total - flags, 1.0
    elif limit == "recall":
        room, used = cases.labels * (flags - caught / (cases.labels @ cases.weight)), -risk
    else:
        precision = caught / (flags @ cases.weight)
        room, used = flags * (cases.labels - precision), max(precision - risk, precision / 10)
    return np.asarray(-1000 * saving / used * room if used else 0 * room)


def carried_forward(entry: Entry) -> float:
    """How much that varies for rules from earlier rows, beside one from as many as were judged."""
    if not (entry.trial and entry.trial.promised):
        return 0
    history = entry.trial.history
    sizes = totals(history.period, history.cases.worth)
    first = min(entry.trial.promised)
    each = sizes[first:] / (np.cumsum(sizes) - sizes)[first:]
    reach = np.pad(np.cumsum(each[::-1])[::-1], (first - 1, 0), "edge")
    return float(sizes[:-1] @ reach**2 / sizes[first:].sum())
