"""Exercises on counting right and wrong decisions."""

from typing import Any

import numpy as np

from lessonlib.practice.exercises.parts import (
    AT_THRESHOLD,
    EARLY_RETURN,
    LOW_FLAGGED,
    NO_THRESHOLD,
    RANKED,
    SHUFFLED,
    ZERO_OVER_ZERO,
    Exercise,
    Function,
    is_share,
)


def confusion_counts(y: Any, score: Any, threshold: Any) -> Any:
    flagged = score >= threshold
    tp = np.sum(flagged & (y == 1))
    fp = np.sum(flagged & (y == 0))
    return tp, fp, np.sum(y == 1) - tp, np.sum(y == 0) - fp


def precision_recall(y: Any, score: Any, threshold: Any) -> Any:
    flagged = score >= threshold
    if not flagged.any():
        return 0, 0
    tp = np.sum(flagged & (y == 1))
    return tp / flagged.sum(), tp / y.sum()


def _reordered(*order: int) -> Function:
    return lambda *case: [confusion_counts(*case)[i] for i in order]


def _from_cells(rates: Function) -> Function:
    return lambda *case: rates(*confusion_counts(*case))


EXERCISES: list[Exercise] = [
    Exercise(
        confusion_counts,
        "The four cells",
        "`y` is an array of outcomes, 0 or 1. A case is flagged if its `score` is at or above "
        "`threshold`. Return the counts `tp, fp, fn, tn`, in that order.",
        "A score that equals the threshold is flagged. Once the flagged cases are counted, the "
        "rest of each class follows.",
        [
            {
                "y": [1, 1, 1, 0, 0, 0, 0, 0, 0, 0],
                "score": [0.9, 0.2, 0.1, 0.8, 0.7, 0.6, 0.4, 0.3, 0.2, 0.1],
                "threshold": 0.5,
            },
            RANKED | {"threshold": 0.2},
            RANKED | {"threshold": 0.56},
            {"y": [1, 1], "score": [0.7, 0.9], "threshold": 0.5},
        ],
        [
            (_reordered(0, 2, 1, 3), "False positives and false negatives are swapped."),
            (_reordered(3, 1, 2, 0), "That is scikit-learn's order. Return tp, fp, fn, tn."),
            (
                lambda y, s, t: confusion_counts(y, s, t + 1e-09),
                AT_THRESHOLD,
            ),
            (lambda y, s, t: confusion_counts(y, s, 0.5), NO_THRESHOLD),
            (_reordered(0, 3, 1, 2), "That order is tp, tn, fp, fn. Return tp, fp, fn, tn."),
            (_reordered(0, 1, 3, 2), "False negatives and true negatives are swapped."),
            (_reordered(3, 2, 1, 0), "The order is reversed, or 0 is taken as the positive class."),
            (
                _reordered(2, 3, 0, 1),
                LOW_FLAGGED,
            ),
            (_reordered(1, 0, 3, 2), "The classes are swapped: a positive has y == 1."),
            (
                lambda y, s, t: np.divide(confusion_counts(y, s, t), len(y)),
                "Those are shares. Count with sum, not mean.",
            ),
            (lambda y, s, t: confusion_counts(y[:1], s[:1], t), EARLY_RETURN),
            (
                lambda y, s, t: [0, 0, 0, 0],
                "Nothing is counted. Compare score with threshold, and add up the cases.",
            ),
        ],
        "Return four counts, as in: return tp, fp, fn, tn. Count an array's Trues with .sum().",
        (
            lambda counts, y, *_: counts.sum() == len(y),
            "Each case belongs in one cell, so the four counts should add up to len(y).",
        ),
    ),
    Exercise(
        precision_recall,
        "Precision and recall",
        "`y` is an array of outcomes, 0 or 1. A case is flagged if its `score` is at or above "
        "`threshold`. Return `precision, recall`. If no case is flagged, call the precision 0, as "
        "scikit-learn does.",
        "Both have the true positives on top. Precision divides by the cases that were flagged, "
        "and recall by the cases that are positive.",
        [
            SHUFFLED | {"threshold": 0.4},
            RANKED | {"threshold": 0.2},
            SHUFFLED | {"threshold": 0.8},
            RANKED | {"threshold": 0.56},
            RANKED | {"threshold": 0.9},
        ],
        [
            (
                lambda *case: precision_recall(*case)[::-1],
                "They are swapped. Precision comes first, and divides by the flagged cases.",
            ),
            (lambda y, s, t: precision_recall(y, s, t + 1e-9), AT_THRESHOLD),
            (lambda y, s, t: precision_recall(y, s, 0.5), NO_THRESHOLD),
            (lambda y, s, t: precision_recall(y, -s, 1e-9 - t), LOW_FLAGGED),
            (
                lambda y, s, t: precision_recall(1 - y, s, t),
                "The classes are swapped: a positive has y == 1.",
            ),
            (
                lambda y, s, t: precision_recall(y, s, t) if max(s) >= t else (1, 0),
                "If no case is flagged, call the precision 0.",
            ),
            (
                _from_cells(lambda tp, fp, fn, tn: (tp / (tp + fp), tp / (tp + tn))),
                "Recall divides by all the positives: tp + fn.",
            ),
            (
                _from_cells(lambda tp, fp, fn, tn: (tp / (tp + fp), tn / (tn + fp))),
                "The second is specificity. Recall is the share of positives that are flagged.",
            ),
            (
                _from_cells(lambda tp, fp, fn, tn: (tp / (tp + fp), tp / (tp + fp + fn + tn))),
                "Recall divides by the positives, not by all the cases.",
            ),
            (
                _from_cells(lambda tp, fp, fn, tn: (tp / (tp + fp + fn + tn), tp / (tp + fn))),
                "Precision divides by the flagged cases, not by all of them. Count them with sum, "
                "not len.",
            ),
            (
                _from_cells(
                    lambda tp, fp, fn, tn: ((tp + tn) / (tp + fp + fn + tn), tp / (tp + fn))
                ),
                "The first is accuracy. Precision is the share of flagged cases that are positive.",
            ),
            (
                _from_cells(lambda tp, fp, fn, tn: (1 + fp, 1 + fn)),
                "Brackets are missing round tp + fp, and round tp + fn.",
            ),
        ],
        "Return two numbers, as in: return precision, recall.",
        (is_share, "Both are shares, so they lie between 0 and 1."),
        {
            rf"threshold=0\.9,.*(?:{ZERO_OVER_ZERO})": "No case is flagged here, so "
            "precision is 0 ÷ 0. "
            "Test for that before you divide."
        },
    ),
]
