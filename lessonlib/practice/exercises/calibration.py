"""Exercises on how far to trust a probability."""

from typing import Any

import numpy as np

from lessonlib.practice.exercises.parts import (
    EARLY_RETURN,
    ZERO_OVER_ZERO,
    Exercise,
    Function,
    is_share,
)


def calibration_table(y: Any, p: Any, bins: Any) -> Any:
    which = np.minimum(np.floor(p * bins), bins - 1)
    rows = []
    for k in np.unique(which):
        inside = which == k
        rows.append((inside.sum(), p[inside].mean(), y[inside].mean()))
    return rows


def brier(y: Any, p: Any) -> Any:
    return np.mean((p - y) ** 2)


def _binned(which: Any, y: Any, p: Any, keep: Function = np.isfinite) -> Any:
    groups = (which == k for k in np.unique(which) if keep(k))
    return [(each.sum(), p[each].mean(), y[each].mean()) for each in groups]


def _altered(change: Function) -> Function:
    return lambda *case: [change(*row) for row in calibration_table(*case)]


def _with_empty_bins(y: Any, p: Any, bins: int) -> Any:
    which, rows = np.minimum(np.floor(p * bins), bins - 1), iter(calibration_table(y, p, bins))
    return [next(rows) if k in which else (0, 0, 0) for k in range(bins)]


EXERCISES: list[Exercise] = [
    Exercise(
        calibration_table,
        "A calibration table",
        "Cut the range from 0 to 1 into `bins` equal bins, and sort the forecasts `p` into them. "
        "A bin includes its lower edge, and the last includes 1. Return a row for each bin that "
        "is not empty, lowest first: its number of cases, its mean forecast, and the share of its "
        "`y` that are 1.",
        "`p * bins`, rounded down, numbers the bins from 0. A forecast of exactly 1 would start a "
        "new bin, so `np.minimum` puts it in the last. The forecasts are calibrated if the last "
        "two numbers in each row are close.",
        [
            {"y": [0, 1, 0, 1, 1, 0, 1], "p": [0.1, 0.9, 0.3, 0.4, 0.7, 0.6, 0.85], "bins": 2},
            {"y": [1, 0, 0, 1, 0, 1, 1], "p": [0.95, 0.05, 0.35, 0.45, 0.15, 0.7, 0.55], "bins": 4},
            {"y": [0, 1, 0, 1, 1], "p": [0.05, 0.15, 0.45, 0.85, 0.95], "bins": 5},
            {"y": [0, 0, 1, 1, 0], "p": [0.0, 0.2, 0.5, 0.8, 0.3], "bins": 2},
            {"y": [0, 1, 0, 1], "p": [0.2, 1.0, 0.7, 0.9], "bins": 2},
        ],
        [
            (
                _altered(lambda n, p, y: (n, y, p)),
                "The mean forecast comes before the share of 1s.",
            ),
            (_altered(lambda n, p, y: (p, y, n)), "The number of cases comes first."),
            (_altered(lambda n, p, y: (p, y)), "Begin each row with the bin's number of cases."),
            (_altered(lambda n, p, y: (n, p, n * y)), "That counts the 1s. Return their share."),
            (
                _altered(lambda n, p, y: (n, n * p, n * y)),
                "Those are totals. Divide by the bin's cases.",
            ),
            (
                lambda y, p, bins: [(len(y), *row[1:]) for row in calibration_table(y, p, bins)],
                "Every case is counted in every bin. Count a mask's Trues with sum, not len.",
            ),
            (
                lambda y, p, bins: [
                    (n, (mean * bins // 1 + 0.5) / bins, share)
                    for n, mean, share in calibration_table(y, p, bins)
                ],
                "That is the middle of the bin. Take the mean of the forecasts in it.",
            ),
            (
                lambda *case: np.transpose(calibration_table(*case)),
                "Those are the columns. Return a row for each bin.",
            ),
            (lambda *case: calibration_table(*case)[::-1], "Put the lowest bin first."),
            (lambda *case: calibration_table(*case)[0], EARLY_RETURN),
            (lambda *case: calibration_table(*case)[:1], EARLY_RETURN),
            (
                lambda *case: calibration_table(*case)[:-1],
                "The last bin is left out. There is one more edge than there are bins.",
            ),
            (_with_empty_bins, "Leave out a bin that is empty."),
            (
                lambda y, p, bins: _binned(np.floor(p * bins), y, p),
                "A forecast of exactly 1 has a bin to itself. Put it in the last.",
            ),
            (
                lambda y, p, bins: _binned(np.floor(p * bins), y, p, lambda k: k < bins),
                "A forecast of exactly 1 is left out. Put it in the last bin.",
            ),
            *(
                (
                    lambda y, p, bins, low=low: _binned(np.ceil(p * bins).clip(low), y, p, bool),
                    "A forecast on an edge belongs to the bin above it.",
                )
                for low in (0, 1)
            ),
            (
                lambda y, p, bins: _binned(np.round(p * bins), y, p),
                "Round p * bins down, not to the nearest whole number.",
            ),
            (lambda y, p, bins: calibration_table(y, p, 10), "bins is ignored, and 10 is used."),
        ],
        "Return a list with three numbers for each bin that is not empty: cases, forecast, share.",
        (
            lambda rows, y, *_: rows[:, 0].sum() == len(y),
            "Each case belongs in one bin, so the numbers of cases should add up to len(y).",
        ),
        {rf"bins=5,.*(?:{ZERO_OVER_ZERO})": "A bin is empty here, and has no mean. Leave it out."},
    ),
    Exercise(
        brier,
        "The Brier score",
        "`y` is an array of outcomes, 0 or 1, and `p` holds the probabilities that were forecast. "
        "Return the Brier score.",
        "It is the mean squared error of the probabilities. Squaring stops errors in opposite "
        "directions from cancelling.",
        [
            {"y": [1, 0, 1], "p": [0.9, 0.2, 0.6]},
            {"y": [0, 0, 1, 0], "p": [0.99, 0.4, 0.3, 0.1]},
            {"y": [1, 0], "p": [0.0, 0.25]},
        ],
        [
            (lambda y, p: len(y) * brier(y, p), "That is the total. Take the mean."),
            (
                lambda y, p: np.abs(p - y).mean(),
                "That is the mean size of the errors. Square them.",
            ),
            *(
                (
                    lambda y, p, by=by: by * np.mean(p - y),
                    "Square each error, so that they cannot cancel.",
                )
                for by in (1, -1)
            ),
            *(
                (lambda y, p, by=by: by * np.mean(p - y), "* 2 doubles. Write ** 2 to square.")
                for by in (2, -2)
            ),
            (lambda y, p: np.mean(p - y) ** 2, "Square each error first, and then take the mean."),
            (
                lambda y, p: np.sum(p - y) ** 2 / len(y),
                "Square each error first, and then add them up.",
            ),
            (lambda y, p: np.mean(y - p**2), "Brackets are missing round the error."),
            (lambda y, p: brier(y, p) ** 0.5, "The Brier score takes no square root."),
            (lambda y, p: brier(1 - y, p), "The classes are swapped."),
            (
                lambda y, p: np.mean((p >= 0.5) != y),
                "Use the probabilities, not labels cut at 0.5.",
            ),
            (lambda y, p: (p - y) ** 2, "Those are the separate cases. Take their mean."),
            (
                lambda y, p: -np.log(np.where(y, p, 1 - p)).mean(),
                "That is log loss. The Brier score squares the errors.",
            ),
            (lambda y, p: brier(y[:1], p[:1]) / len(y), EARLY_RETURN),
            (lambda y, p: brier(y[:1], p[:1]), EARLY_RETURN),
        ],
        "Return one number: the mean over the cases.",
        (is_share, "Each squared error lies between 0 and 1, so their mean does too."),
    ),
]
