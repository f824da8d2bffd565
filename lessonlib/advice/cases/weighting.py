"""How much evidence rows hold when they are counts, a weighted sample, or repeats of one case."""

import numpy as np

from lessonlib.advice.cases.rows import firsts
from lessonlib.advice.settings import WeightKind
from lessonlib.inputs import Counts, Flags, Floats

ENOUGH = 10  # rows of one outcome, for equal weights to be no accident


def kind_of(weights: Floats, labels: Flags, scores: Floats) -> WeightKind:
    """Whole numbers are counts, unless they follow the outcome or put crowds on unshared scores."""
    if np.any(weights % 1):
        return "sampling"
    order = np.argsort(scores)
    order = order[weights[order] > 0]
    weights, labels, scores = weights[order], labels[order], scores[order]
    classes = weights[labels], weights[~labels]
    fixed = any(len(each) >= ENOUGH and each.min() == each.max() > 1 for each in classes)
    starts = firsts(scores)
    shared = np.maximum.reduceat(labels, starts) != np.minimum.reduceat(labels, starts)
    crowds = len(starts) >= 5 * ENOUGH and np.median(weights) >= 20 and shared.mean() < 0.1
    return "sampling" if (fixed and weights.min() < weights.max()) or crowds else "counts"


def sampled_worth(weights: Floats, labels: Flags) -> Floats:
    """The weights, scaled so that each outcome's add up to its effective number (Kish's)."""
    worth = np.empty(len(weights))
    for rows in filter(np.any, (labels, ~labels)):
        each = weights[rows] / weights[rows].max()
        worth[rows] = each * each.sum() / (each @ each)
    return worth


def overlap(case: Counts, worth: Floats, grain: Floats, labels: Flags, scores: Floats) -> float:
    """How many rows it takes to say as much as one independent row: the design effect.

    It is the larger of those for the outcomes and for the scores' ranks. `scores` are in order.
    """
    effects = [1.0]
    for values in (labels.astype(float), np.searchsorted(scores, scores).astype(float)):
        gaps = values - np.average(values, weights=worth)
        if alone := np.sum(worth * grain * gaps**2):
            effects.append(np.sum(np.bincount(case, worth * gaps) ** 2) / alone)
    return float(max(effects))
