"""The margin on the limits, when a model may win just because it passed them by luck."""

from dataclasses import replace

import numpy as np

from lessonlib.advice.cases.listing import Listing, arrange
from lessonlib.advice.comparison.luck import Estimates, sample_of
from lessonlib.advice.risk.bins import NORMAL
from lessonlib.advice.rule.chosen import limits_of
from lessonlib.advice.rule.limits import Limits
from lessonlib.advice.settings import Settings


def aucs_of(models: list[Listing], asked: Settings) -> Estimates:
    """On all the rows."""
    return sample_of(models[0], *arrange(models[0], asked)).aucs(models)


def shared_limits(models: list[Listing], asked: Settings) -> Limits:
    """With a margin that holds at once for all the models that rank about as well as the best.

    Luck at one threshold is shared less than that of the AUCs, so its correlation is taken as the
    square of theirs. Copies of one model need no more margin than it does.
    """
    limits = limits_of(asked).with_margin()
    if len(models) == 1 or not limits.count or limits.z is None:
        return limits
    aucs = aucs_of(models, asked)
    spreads = np.sqrt(np.diag(aucs.covariance))
    near = np.flatnonzero((aucs.gaps().high.min(axis=1) >= 0) & (spreads > 0))
    if not aucs.apart[np.ix_(near, near)].any():
        return limits
    together = aucs.covariance[np.ix_(near, near)] / np.outer(spreads[near], spreads[near])
    errors = Estimates(np.zeros(len(near)), together**2).errors()
    z = np.quantile(errors.max(axis=1), NORMAL.cdf(limits.z))
    return replace(limits, z=max(limits.z, float(z)))
