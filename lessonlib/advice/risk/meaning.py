"""Stop and ask, where the outcomes show that a score may not mean what was assumed."""

import numpy as np

from lessonlib.advice.risk.bins import Bins, mid_ranks
from lessonlib.advice.settings import Settings, option
from lessonlib.inputs import InputError
from lessonlib.scoring.intervals import wilson_interval

# In standard errors: enough to doubt an assumed direction, and enough to doubt a stated one.
DOUBTFUL, WRONG = -2.0, -3.5
LOWER = option("--lower-is-riskier", "lower_is_riskier=True")
HIGHER = option("--higher-is-riskier", "lower_is_riskier=False")
PROBABILITY = option("--scale probability", 'scale="probability"')


class ReversedError(InputError):
    """The scores seem to run the other way."""


def lean(bins: Bins) -> float:
    """By how many standard errors the positives rank above the negatives (the rank-sum test).

    Codes are left out, since their place among the scores means nothing.
    """
    cases, positives = bins.cases * ~bins.codes, bins.positives * ~bins.codes
    ranks, rate = mid_ranks(cases) - 0.5, positives.sum() / cases.sum()
    variance = rate * (1 - rate) * (cases @ ranks**2)
    return float(ranks @ positives / variance**0.5) if variance > 1e-12 else 0.0


def _like_confidence(bins: Bins) -> bool:
    """Whether the scores run from about a half to about 1, and the lowest are toss-ups."""
    low, high = bins.values[[0, -1]] / (1 if bins.values[-1] <= 1 else 100)
    if not (0.5 <= low < 0.65 and 0.9 < high <= 1 and bins.cases.sum() >= 20):
        return False
    least = np.cumsum(bins.cases) - bins.cases < 0.1 * bins.cases.sum()
    share = wilson_interval(bins.positives[least].sum(), bins.cases[least].sum())
    return bool((share.high > 0.3 and share.low < 0.7) or lean(bins) < DOUBTFUL)


def check_meaning(bins: Bins, asked: Settings) -> None:
    score, stated = asked["score"], asked["lower_is_riskier"]
    if asked["scale"] is None and not stated and _like_confidence(bins):
        raise InputError(
            f"Column {score!r} never falls below a half, so it looks like confidence in the "
            "predicted class. Convert it: keep it where the positive class was predicted, and "
            "take it from 1 (or 100) where the other was. If it already is the chance of a "
            f"positive, give {PROBABILITY}, or --scale percent or other."
        )
    check_direction(bins, asked)


def check_direction(bins: Bins, asked: Settings) -> None:
    score, stated = asked["score"], asked["lower_is_riskier"]
    if lean(bins) < (DOUBTFUL if stated is None else WRONG):
        side, cure = ("higher", HIGHER) if stated else ("lower", LOWER)
        luck = f" If you are sure that it is only luck, give {HIGHER}."
        raise ReversedError(
            f"The scores look reversed: cases in which {asked['label']!r} is "
            f"{asked['positive']!r} tend to have a {side} {score!r}. If that is so, give {cure}. "
            "If the other outcome is the one to detect, name it with --positive."
            + (luck if lean(bins) >= WRONG else "")
        )


def unsettled_scale(asked: Settings) -> InputError:
    percent = option("--scale percent", 'scale="percent"')
    return InputError(
        f"Column {asked['score']!r} may or may not hold percentages. These outcomes do not settle "
        f"it, and the rule depends on it. Give {percent}, --scale probability or --scale other."
    )
