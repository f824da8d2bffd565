"""Newton's method for the logistic log loss."""

import numpy as np

from lessonlib.inputs import Floats
from lessonlib.models.odds import sigmoid

MOST_STEPS = 100


def total_log_loss(z: Floats, y: Floats, weights: Floats | float = 1) -> float:
    """Log loss from the scores themselves, which stays exact where a probability rounds to 1."""
    return float(np.sum(weights * (np.log1p(np.exp(-np.abs(z))) + (np.maximum(z, 0) - y * z))))


def curvature(design: Floats, p: Floats, weights: Floats | float = 1) -> Floats:
    """The second derivatives of the total log loss."""
    weighted = design * np.sqrt(weights * p * (1 - p))[:, None]
    return weighted.T @ weighted


def newton(
    design: Floats,
    y: Floats,
    *,
    weights: Floats | float = 1,
    penalty: Floats | float = 0,
    offset: Floats | float = 0,
) -> Floats | None:
    """The coefficients with the least penalised log loss, or None if the steps never settle."""

    def loss(z: Floats, beta: Floats) -> float:
        return total_log_loss(z, y, weights) + float(np.sum(penalty * beta**2)) / 2

    beta = np.zeros(design.shape[1])
    z = offset + design @ beta
    for _ in range(MOST_STEPS):
        p = sigmoid(z)
        gradient = design.T @ (weights * (p - y)) + penalty * beta
        step = np.linalg.solve(
            curvature(design, p, weights) + penalty * np.eye(len(beta)), gradient
        )
        if np.abs(step).max() < 1e-9 * (1 + np.abs(beta).max()):
            return np.asarray(beta - step)
        ceiling = loss(z, beta) * (1 + 1e-12)
        while loss(z := offset + design @ (beta - step), beta - step) > ceiling:
            step /= 2  # the step overshot
        beta = beta - step
    return None
