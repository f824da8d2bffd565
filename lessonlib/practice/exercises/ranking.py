"""An exercise on how well scores rank the cases."""

from functools import partial
from typing import Any

import numpy as np

from lessonlib.practice.exercises.parts import (
    RANKED,
    SHUFFLED,
    Exercise,
    Function,
    is_share,
)


def auc(y: Any, score: Any) -> Any:
    gaps = score[y == 1][:, None] - score[y == 0]
    return np.mean(gaps > 0) + np.mean(gaps == 0) / 2


def _pairs(y: Any, score: Any) -> Any:
    return score[y == 1][:, None] - score[y == 0]


def _wins_over(count: Function, y: Any, score: Any) -> Any:
    return np.sum(_pairs(y, score) > 0) / count(y)


EXERCISES: list[Exercise] = [
    Exercise(
        auc,
        "AUC",
        "`y` is an array of outcomes, 0 or 1, and `score` holds a score for each. Return the "
        "chance that a random positive outscores a random negative. A tie counts half.",
        "`[:, None]` stands the positives' scores in a column, so the subtraction makes a table of "
        "every pair. That is too slow for a large file: `lessonlib.auc` sorts the negatives, and "
        "looks up how many each positive beats.",
        [
            RANKED,
            {"y": [1, 0, 0, 0], "score": [0.5, 0.5, 0.5, 0.2]},
            {"y": [1, 0, 0], "score": [-2.0, 3.0, -1.0]},
            {"y": [1, 0, 1, 0], "score": [0.3, 0.4, 0.9, 0.1]},
            SHUFFLED,
        ],
        [
            (lambda y, s: auc(y, -s), "That is the chance that the negative scores higher."),
            (
                lambda y, s: np.mean(_pairs(y, s) > 0),
                "A tie counts half, and you count it as a loss.",
            ),
            (
                lambda y, s: np.mean(_pairs(y, s) >= 0),
                "A tie counts half, and you count it as a win.",
            ),
            (
                lambda y, s: auc(y, 1.0 * (s >= 0.5)),
                "AUC uses the scores, and not labels cut at 0.5.",
            ),
            (
                lambda y, s: max(auc(y, s), auc(y, -s)),
                "An AUC can be below 0.5. Do not flip it.",
            ),
            (lambda y, s: auc(y, s) * _pairs(y, s).size, "Divide by the number of pairs."),
            (lambda y, s: np.sum(_pairs(y, s) > 0), "Divide by the number of pairs."),
            *(
                (
                    partial(_wins_over, count),
                    "Divide by the number of pairs: the positives times the negatives.",
                )
                for count in (len, lambda y: len(y) ** 2, np.sum)
            ),
            (lambda y, s: _pairs(y, s) > 0, "Those are the separate pairs. Take their mean."),
            (
                lambda y, s: np.mean(s[y == 1] > s[y == 0]),
                "That compares each positive with one negative. Compare it with every negative.",
            ),
            (
                lambda y, s: s[y == 1].mean() - s[y == 0].mean(),
                "That is the gap between the mean scores. Count the pairs that the positive wins.",
            ),
            (lambda y, s: np.mean((s >= 0.5) == y), "That is accuracy. AUC needs no threshold."),
        ],
        "Return one number: the share of pairs that the positive wins.",
        (is_share, "AUC is a share of the pairs, so it lies between 0 and 1."),
    ),
]
