"""An exercise on how far to trust a result."""

from functools import partial
from typing import Any

import numpy as np

from lessonlib.practice.exercises.parts import (
    Exercise,
    Function,
)


def bootstrap_interval(cost: Any, draws: Any) -> Any:
    rng = np.random.default_rng()
    means = []
    for _ in range(draws):
        resample = rng.choice(cost, size=len(cost), replace=True)
        means.append(resample.mean())
    return np.percentile(means, [2.5, 97.5])


def _resampled(
    cost: Any, draws: int, *, size: int = 0, tail: float = 2.5, measure: Function = np.mean
) -> Any:
    resamples = np.random.default_rng(0).choice(cost, (5 * draws, size or len(cost)))
    return np.percentile(measure(resamples, axis=1), [tail, 100 - tail])


def _is_wide(ends: Any, cost: Any, _: int) -> bool:
    """Whether each end lies between one and three standard errors from the mean."""
    reach = (ends - cost.mean()) * [-1, 1] / (cost.std() / len(cost) ** 0.5)
    return bool(np.all((reach > 1) & (reach < 3)))


EXERCISES: list[Exercise] = [
    Exercise(
        bootstrap_interval,
        "A bootstrap interval",
        "`cost` is an array of what each case cost. Resample it `draws` times, and return "
        "`low, high`: the ends of the middle 95% of the resamples' means. The checker allows for "
        "the luck of your draws.",
        "Each resample is as large as the data, and is drawn with replacement, so some cases "
        "appear twice and others not at all. The interval leaves out 2.5% of the means at each "
        "end.",
        [
            {"cost": [0.0, 1.3, 2.1, 3.7, 5.2, 8.9, 14.6, 21.4, 30.5, 47.8], "draws": 10_000},
            {
                "cost": [61.2, 17.5, 70.3, 44.9, 66.1, 52.7, 58.4, 35.6, 68.8, 27.3, 63.9, 71.6],
                "draws": 10_000,
            },
        ],
        [
            (
                lambda cost, _: [cost.mean()] * 2,
                "Every resample has the same mean. Draw with replacement, and take the mean of "
                "the resample.",
            ),
            (partial(_resampled, tail=5), "That is the middle 90%. Leave out 2.5% at each end."),
            (
                lambda cost, _: np.percentile(cost, [2.5, 97.5]),
                "That is the spread of single cases. Take the percentiles of the resamples' means.",
            ),
            (
                partial(_resampled, size=1),
                "That is the spread of single cases. Each resample needs len(cost) cases, and its "
                "own mean.",
            ),
            (
                lambda cost, draws: _resampled(cost, draws, size=len(cost) // 2),
                "Each resample should be as large as the data.",
            ),
            (lambda *case: _resampled(*case)[::-1], "Return the low end first."),
            (partial(_resampled, measure=np.median), "Take each resample's mean, not its median."),
            *(
                (
                    lambda cost, _, ddof=ddof: (
                        cost.mean()
                        + np.array([-1.96, 1.96]) * cost.std(ddof=ddof) / len(cost) ** 0.5
                    ),
                    "That is the normal curve's interval, which is symmetric. Take percentiles of "
                    "the means.",
                )
                for ddof in (0, 1)
            ),
        ],
        "Return two numbers, as in: return low, high.",
        (
            _is_wide,
            "Each end should be about two standard errors from the mean. Draw each resample "
            "afresh, with len(cost) cases. np.percentile counts from 0 to 100, and "
            "np.quantile from 0 to 1.",
        ),
        {
            "Quantiles must be": "np.quantile counts from 0 to 1. "
            "np.percentile counts from 0 to 100.",
            "larger sample|larger than population": "Draw with replacement, "
            "len(cost) cases at a time.",
        },
        tolerance=0.8,
        exact=_resampled,
    ),
]
