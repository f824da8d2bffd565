"""Exercises on moving between probability and log-odds."""

from typing import Any

import numpy as np

from lessonlib.practice.exercises.parts import EARLY_RETURN, LOG_OF_ZERO, Exercise, is_share


def logit(p: Any) -> Any:
    return np.log(p / (1 - p))


def sigmoid(z: Any) -> Any:
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1, small) / (1 + small)


EXERCISES: list[Exercise] = [
    Exercise(
        logit,
        "Log-odds",
        "`p` is an array of probabilities, each above 0 and below 1. Return the log-odds of each.",
        "The odds are the chance of yes over the chance of no. Their natural logarithm is 0 at a "
        "probability of one half, and has no bound on either side.",
        [{"p": [0.5, 0.8]}, {"p": [0.1, 0.25, 0.99]}, {"p": [0.001, 0.6]}],
        [
            (lambda p: p / (1 - p), "Those are the odds. Take their logarithm."),
            (lambda p: -logit(p), "The odds are upside down: p goes on top."),
            (np.log, "That is the logarithm of the probability. Find the odds first."),
            (lambda p: logit(p) / np.log(10), "Use the natural logarithm, not base 10."),
            (lambda p: logit(p) / np.log(2), "Use the natural logarithm, not base 2."),
            (lambda p: np.log(p) / (1 - p), "Divide first, and take the logarithm of the result."),
            (
                lambda p: np.log(p) / np.log(1 - p),
                "The logarithm of a ratio is the difference of the logarithms, not their ratio.",
            ),
            (lambda p: np.log(p * (1 - p)), "The odds divide p by 1 - p. They do not multiply."),
            (lambda p: np.log(p / (1 + p)), "The chance of no is 1 - p, not 1 + p."),
            (sigmoid, "That is the sigmoid, which goes the other way."),
            (lambda p: logit(p[0]), EARLY_RETURN),
            (lambda p: logit(p[:1]), EARLY_RETURN),
        ],
        "Return one value for each probability.",
        (
            lambda z, p: np.all(np.sign(z) == np.sign(p - 0.5)),
            "Log-odds are negative below a probability of 0.5, zero there, and positive above it.",
        ),
        {
            f"{LOG_OF_ZERO}|invalid value": "The odds should be positive. "
            "Are there brackets round 1 - p?"
        },
    ),
    Exercise(
        sigmoid,
        "The sigmoid",
        "`z` is an array of scores. Return `1 / (1 + exp(-z))` for each, without overflowing on "
        "extreme ones.",
        "For a negative score, multiply the top and the bottom by `exp(z)`. Both forms then need "
        "only the exponential of a number that is not positive.",
        [{"z": [0.0, 2.0]}, {"z": [-3.0, 0.5, 1.0]}, {"z": [-1000.0, 1000.0]}],
        [
            (lambda z: sigmoid(-z), "The sign is flipped: the formula has exp(-z)."),
            (np.exp, "Those are the odds. Divide by one plus the odds."),
            (lambda z: 1 + np.exp(-z), "Brackets are missing round 1 + exp(-z)."),
            (lambda z: np.exp(-z), "That is only exp(-z). Add 1, and divide 1 by the sum."),
            (lambda z: 1 / np.exp(-z) + 1, "Brackets are missing round exp(-z) + 1."),
            (lambda z: 1 / (1 + np.exp(-abs(z))), "A negative score needs its own numerator."),
            (lambda z: 1 / (1 - np.exp(z)), "The minus sign belongs inside: 1 + exp(-z)."),
            (lambda z: 1 / (1 + 10**-z), "The base is e, not 10. Use np.exp."),
            (lambda z: 1 / (1 + 2**-z), "The base is e, not 2. Use np.exp."),
            (lambda z: z > 0, "Those are labels. Return the probabilities."),
            (lambda z: z >= 0, "Those are labels. Return the probabilities."),
            (lambda z: sigmoid(z[0]), EARLY_RETURN),
            (lambda z: sigmoid(z[:1]), EARLY_RETURN),
        ],
        "Return one probability for each score.",
        (is_share, "A probability lies between 0 and 1."),
        {
            "overflow|math range error": "The exponential of a large number overflows. Take "
            "exp(-abs(z)) only, and write the formula for each sign of z in terms of it.",
            "divide by zero": "The denominator is 1 + exp(-z), which is never zero.",
        },
    ),
]
