"""Exercises on the loss, and on going down it."""

from functools import partial
from typing import Any

import numpy as np

from lessonlib.practice.exercises.parts import (
    EARLY_RETURN,
    LOG_OF_ZERO,
    Exercise,
    Function,
)
from lessonlib.practice.exercises.scales import sigmoid


def log_loss(y: Any, p: Any) -> Any:
    return -np.log(np.where(y == 1, p, 1 - p)).mean()


def gradient_step(X: Any, y: Any, beta: Any, rate: Any) -> Any:
    p = 1 / (1 + np.exp(-X @ beta))
    gradient = X.T @ (p - y) / len(y)
    return beta - rate * gradient


def _clipped(digits: int, y: Any, p: Any) -> Any:
    return log_loss(y, np.clip(p, 0.1**digits, 1 - 0.1**digits))


def _padded(digits: int, y: Any, p: Any) -> Any:
    return -np.log(np.where(y == 1, p, 1 - p) + 0.1**digits).mean()


def _losses(y: Any, p: Any) -> Any:
    return -np.log(np.where(y == 1, p, 1 - p))


def _stepped(forecast: Function, X: Any, y: Any, beta: Any, rate: float) -> Any:
    """A step in which `forecast` takes the sigmoid's place."""
    return beta - rate * X.T @ (forecast(X @ beta) - y) / len(y)


def _change(X: Any, y: Any, beta: Any, rate: float) -> Any:
    return gradient_step(X, y, beta, rate) - beta


EXERCISES: list[Exercise] = [
    Exercise(
        log_loss,
        "Log loss",
        "`y` is an array of outcomes, 0 or 1, and `p` holds the probabilities that were forecast. "
        "Return the mean log loss. A forecast that is certain and right should cost nothing. "
        "Do not clip `p`.",
        "Choose the probability of what happened before you take the logarithm. The textbook "
        "formula, with its two terms, multiplies zero by the logarithm of zero.",
        [
            {"y": [1, 0, 1], "p": [0.9, 0.2, 0.6]},
            {"y": [0, 0], "p": [0.99, 0.5]},
            {"y": [1, 0], "p": [1.0, 0.0]},
            {"y": [1, 0], "p": [1e-30, 0.5]},
        ],
        [
            (lambda y, p: -log_loss(y, p), "The minus sign is missing."),
            (lambda y, p: len(y) * log_loss(y, p), "That is the total. Take the mean."),
            (lambda y, p: log_loss(y, p) / np.log(2), "Use the natural logarithm, not base 2."),
            (
                lambda y, p: log_loss(y, p) / np.log(10),
                "Use the natural logarithm, not base 10.",
            ),
            (
                lambda y, p: -np.mean(y * np.log(p)),
                "The negatives are left out. They pay -log(1 - p).",
            ),
            (lambda y, p: log_loss(1 - y, p), "The classes are swapped."),
            (_losses, "Those are the losses of the separate cases. Take their mean."),
            (lambda y, p: -_losses(y, p), "Take the mean over the cases, and change its sign."),
            (
                lambda y, p: -_losses(y, p).sum(),
                "Take the mean, not the total, and change its sign.",
            ),
            (lambda y, p: _losses(y, p)[0], EARLY_RETURN),
            (lambda y, p: _losses(y, p)[0] / len(y), EARLY_RETURN),
            (lambda y, p: _losses(y, p)[-1] / len(y), "Only the last case counts. Add with +=."),
            (lambda y, p: -np.log(p).mean(), "y is ignored. A negative pays -log(1 - p)."),
            (
                lambda y, p: np.mean(_losses(y, p) * (2 * y - 1)),
                "The minus sign covers only the positives' term. Put brackets round both terms.",
            ),
            (
                lambda y, p: -np.log(np.exp(-_losses(y, p)).mean()),
                "Take the logarithm of each probability first, and then the mean.",
            ),
            (lambda y, p: np.mean((y - p) ** 2), "That is the Brier score. Log loss takes logs."),
            *(
                (
                    partial(guarded, digits),
                    "Clipping p, or adding a little to it, changes the loss.",
                )
                for guarded in (_clipped, _padded)
                for digits in range(5, 17)
            ),
        ],
        "Return one number: the mean over the cases.",
        (lambda loss, *_: loss >= 0, "A loss is never negative. Check your signs and brackets."),
        {
            rf"1\.0, 0\.0.*(?:{LOG_OF_ZERO})": "log(0) is "
            "undefined, even if it is then multiplied by 0. Pick the probability of what happened "
            "first, then take its log.",
            LOG_OF_ZERO: "That is log(0), yet no p here is 0 or 1. Are y and p swapped?",
            "invalid value encountered in log": "That is the logarithm of a negative number. Take "
            "it of p or of 1 - p, and put the minus sign outside.",
        },
    ),
    Exercise(
        gradient_step,
        "One step of gradient descent",
        "`X` has a row for each case, and its first column is all ones. `y` holds the outcomes, "
        "and `beta` a logistic model's coefficients. Return the coefficients after one step down "
        "the mean log loss, at the learning rate `rate`.",
        "Each case's error is `p - y`. `X.T @` multiplies the errors by each feature and adds "
        "them up, and dividing makes that a mean. The gradient points uphill, so subtract it.",
        [
            {
                "X": [[1.0, -1.0], [1.0, 0.0], [1.0, 2.0]],
                "y": [0, 1, 1],
                "beta": [0.5, -1.0],
                "rate": 0.3,
            },
            {
                "X": [[1.0, 2.0], [1.0, -3.0], [1.0, 1.0], [1.0, 0.5]],
                "y": [1, 0, 0, 0],
                "beta": [-0.2, 0.4],
                "rate": 2,
            },
            {
                "X": [[1.0, 0.5, -1.0], [1.0, 2.0, 3.0]],
                "y": [1, 0],
                "beta": [0.1, 0.7, -0.3],
                "rate": 0.5,
            },
        ],
        [
            (
                lambda X, y, b, rate: gradient_step(X, y, b, -rate),
                "That step goes uphill. The error is p - y, and the gradient is subtracted.",
            ),
            (
                lambda X, y, b, rate: gradient_step(X, y, b, rate * len(y)),
                "That is the gradient of the total loss. Divide by the number of cases.",
            ),
            (
                lambda X, y, b, rate: gradient_step(X, y, b, rate * len(y) / len(b)),
                "Divide by the number of cases, not the number of coefficients.",
            ),
            (lambda X, y, b, rate: gradient_step(X, y, b, 1), "The learning rate is ignored."),
            (
                lambda X, y, b, rate: gradient_step(X, y, b, 2 * rate),
                "The step is twice too long. The gradient of log loss has no 2 in it.",
            ),
            (
                lambda X, y, b, rate: -_change(X, y, b, 1),
                "That is the gradient. Return beta after a step against it.",
            ),
            (_change, "That is the change in beta. Return the new beta."),
            (lambda *case: -_change(*case), "That is the step. Subtract it from beta."),
            (lambda X, y, b, rate: b, "beta has not moved. Return the new coefficients."),
            (partial(_stepped, lambda z: z), "Pass X @ beta through the sigmoid to get p."),
            (
                partial(_stepped, lambda z: sigmoid(-z)),
                "The sigmoid's sign is flipped: it has exp(-z).",
            ),
            (partial(_stepped, lambda z: z >= 0), "Use the probabilities, not labels cut at 0.5."),
            (
                lambda X, y, b, rate: b - rate * np.mean(sigmoid(X @ b) - y),
                "Multiply each error by the case's features, so that each coefficient has its own "
                "slope.",
            ),
            (
                lambda X, y, b, rate: b + _change(X, y, b, rate).mean(),
                "Average over the cases only, with axis=0. Each coefficient has its own slope.",
            ),
            (
                lambda X, y, b, rate: b + _change(X, y, b, rate).sum(),
                "Add up over the cases only, with axis=0. Each coefficient has its own slope.",
            ),
            (
                lambda X, y, b, rate: b + _change(X, y, b, rate).mean() * len(y),
                "X.T @ errors has one total for each coefficient. Divide it by len(y), and take "
                "no mean.",
            ),
        ],
        "Return an array with one value for each coefficient.",
        (
            lambda beta, *_: np.isfinite(beta).all(),
            "Each coefficient should be an ordinary number.",
        ),
        {
            "matmul|not aligned|broadcast": "The shapes do not fit. X @ beta has a value "
            "for each case, "
            "and X.T @ errors has one for each coefficient. * does not multiply matrices.",
            "'sigmoid' is not defined": "Each exercise stands alone. "
            "Write 1 / (1 + np.exp(-z)) here.",
        },
    ),
]
