"""How luck moves a rule's cost by moving its threshold."""

from dataclasses import replace
from typing import Any

import numpy as np

from lessonlib.advice.cases.rows import totals
from lessonlib.advice.comparison.entries import Entry
from lessonlib.advice.comparison.luck import Sample
from lessonlib.advice.evidence.doubts import Doubts
from lessonlib.advice.rule.chosen import Chosen
from lessonlib.inputs import Floats

REACH = 2  # standard errors


def _slope(chosen: Chosen, name: str, by: float) -> float:
    """How fast the expected cost per 1,000 rises with a limit, within so much either side of it."""
    cases, limits, points = chosen.cases, chosen.limits, {}
    chooser = replace(chosen.chooser)  # so that its running totals are not kept
    for step in (-by, 0, by):
        share = float(np.clip(getattr(limits, name) + step, 1e-6, 1 - 1e-6))
        moved: dict[str, Any] = {name: share}
        if rule := chooser.best(replace(limits, **moved)) if step else chosen.ours.rule:
            saved = rule.flags(cases.scores, cases.miss) @ (cases.weight * chooser.savings)
            points[share] = -1000 * saved / cases.total
    low, high = min(points), max(points)
    return float((points[high] - points[low]) / (high - low)) if high > low else 0.0


def _luck(entry: Entry, sample: Sample, name: str) -> Floats:
    """What each case adds to the share that a limit is set on. The mean is nothing.

    It is scaled to vary as it would at the limit itself, which is where a bound is tested.
    """
    cases, flags = sample.cases, entry.flags[sample.rows]
    part, among = {
        "capacity": (flags, np.ones(len(flags))),
        "recall": (flags, cases.labels * 1.0),
        "precision": (cases.labels * 1.0, flags),
    }[name]
    size = max(float(among @ cases.weight), 1e-150)
    seen, limit = (part * among) @ cases.weight / size, getattr(entry.chosen.limits, name)
    scale = np.sqrt(limit * (1 - limit) / max(seen * (1 - seen), 1e-12))
    return np.asarray(among * (part - seen) * scale * cases.total / size)


def through_limits(entries: list[Entry], sample: Sample) -> Floats:
    """For each model, what each case adds to the cost per 1,000 in that way.

    Luck that raises a share by a point does what lowering its limit by a point would. A model's
    own slope is rough, so it is taken to be no less steep than the average.
    """
    limits, cases = entries[0].chosen.limits, sample.cases
    moved = np.zeros((len(entries), len(sample.rows)))
    asked = {
        "capacity": limits.capacity < 1,
        "recall": limits.recall,
        "precision": limits.precision,
    }
    for name in filter(asked.get, asked):
        luck = np.array([_luck(entry, sample, name) for entry in entries])
        reaches = REACH * np.sqrt(luck**2 @ cases.variance) / cases.total
        slopes = np.array(
            [_slope(e.chosen, name, by) for e, by in zip(entries, reaches, strict=True)]
        )
        moved -= (
            luck * np.where(np.abs(slopes) > abs(slopes.mean()), slopes, slopes.mean())[:, None]
        )
    return moved


def _astray(entry: Entry) -> float:
    """What its rules from earlier rows should lose per 1,000, as their curves were fitted on few.

    Half of a cut's luck is such a loss, which shrinks in step with the rows.
    """
    if not (trial := entry.trial):
        return 0
    chosen, first = entry.chosen, min(trial.promised)
    sizes = totals(trial.history.period, trial.history.cases.worth)
    fewer = chosen.cases.worth.sum() / (np.cumsum(sizes) - sizes)[first:]
    luck = Doubts(chosen.chooser, chosen.risk, chosen.limits).luck
    return luck / 2 * float(np.average(fewer, weights=sizes[first:]))


def through_curves(entries: list[Entry], luck: Floats) -> Floats:
    """The covariance of those losses, which are squared errors, given that of the costs."""
    losses, spreads = np.array([*map(_astray, entries)]), np.sqrt(np.diag(luck)) + 1e-100
    return np.asarray(2 * np.outer(losses, losses) * (luck / np.outer(spreads, spreads)) ** 2)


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
