"""Fit small logistic models with normal priors, and weigh each by its evidence."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from lessonlib.inputs import Floats
from lessonlib.models.newton import curvature, newton, total_log_loss
from lessonlib.models.odds import sigmoid

# Three points that give the mean of a smooth function of a normal variable (Gauss–Hermite).
NODES, NODE_WEIGHTS = np.array([-(3**0.5), 0, 3**0.5]), np.array([1, 4, 1]) / 6


class Term(NamedTuple):
    """A feature of each bin, and the standard deviation of its coefficient's prior."""

    feature: Floats
    spread: float


@dataclass(frozen=True, eq=False)
class Reading:
    """One way to turn scores into log-odds: a first guess, and terms that may correct it."""

    name: str
    prior: float
    """How likely it is before the outcomes are seen, beside the other readings."""
    guess: Floats
    terms: list[Term] = field(default_factory=list)
    scale: int | None = None
    """The score that it takes to mean certainty, if it takes the scores at their word."""


@dataclass(frozen=True, eq=False)
class Fit:
    """A reading's posterior, which Laplace's method takes to be normal."""

    reading: Reading
    coefficients: Floats
    """In standard deviations of their priors."""
    log_odds: Floats
    doubt: Floats
    """This, times independent standard normals, is the error in the log-odds."""
    support: float
    """The log of the prior times the chance that it gave to the outcomes."""

    @property
    def risk(self) -> Floats:
        """The posterior mean in each bin."""
        error = np.sqrt(np.square(self.doubt).sum(axis=1))
        return np.asarray(sigmoid(self.log_odds[:, None] + np.outer(error, NODES)) @ NODE_WEIGHTS)


def fit(reading: Reading, cases: Floats, positives: Floats) -> Fit:
    columns = [term.feature * term.spread for term in reading.terms]
    design, share = np.reshape(columns, (len(columns), len(cases))).T, positives / cases
    beta = np.zeros(len(columns))
    if columns:
        found = newton(design, share, weights=cases, penalty=1, offset=reading.guess)
        beta = beta if found is None else found
    log_odds = reading.guess + design @ beta
    sizes, axes = np.linalg.eigh(curvature(design, sigmoid(log_odds), cases))
    sizes = 1 + np.maximum(sizes, 0)  # the priors add 1
    surprise = total_log_loss(log_odds, share, cases) + (beta @ beta + np.log(sizes).sum()) / 2
    # The symmetric root, since the axes' signs differ between machines and would change the draws.
    doubt = design @ (axes / np.sqrt(sizes) @ axes.T)
    return Fit(reading, beta, log_odds, doubt, np.log(reading.prior) - surprise)


def weigh(fits: Sequence[Fit]) -> Floats:
    """The posterior probability of each, given that one of them is right."""
    support = np.array([one.support for one in fits])
    weights = np.exp(support - support.max())
    return np.asarray(weights / weights.sum())


def average(fits: Sequence[Fit]) -> Floats:
    """The posterior mean of the risk in each bin."""
    return np.asarray(weigh(fits) @ np.array([one.risk for one in fits]))


def draw(fits: Sequence[Fit], count: int) -> Floats:
    """Rows of log-odds that the outcomes leave plausible. The same fits give the same rows."""
    which = np.searchsorted(np.cumsum(weigh(fits)), (np.arange(count) + 0.5) / count)
    widest = max(one.doubt.shape[1] for one in fits)
    noise = np.random.RandomState(0).standard_normal((count, widest))
    noise[1::2] = -noise[::2]
    return np.vstack(
        [
            one.log_odds + noise[which == i, : one.doubt.shape[1]] @ one.doubt.T
            for i, one in enumerate(fits)
        ]
    )


def standardised(values: Floats, weights: Floats) -> Floats:
    gaps = values - np.average(values, weights=weights)
    return np.asarray(gaps / (np.average(gaps**2, weights=weights) ** 0.5 or 1))
