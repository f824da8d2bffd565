"""The likely mistake, from how a student's flags lie against the truth."""

import math
from collections.abc import Sequence

from lessonlib.formats import percent
from lessonlib.models.odds import logit
from lessonlib.practice.assignments.pricing import price
from lessonlib.practice.assignments.truth import Truth
from lessonlib.practice.judging.mistakes import CLEAR, REVERSED
from lessonlib.scoring.ranking import auc

SOUND = 90  # the least score of a model that needs no advice
LEAKING = 5  # standard errors: no student of thousands is accused by chance
NEAR, NEAR_HALF = 0.55, 0.35  # in log-odds, for a cut to count as at the threshold, or at 0.5

LEAK = (
    "You seem to have used the leak, the column {leak}. It was counted after past customers had "
    "left, so it gives away the past, and says nothing of customers who have yet to decide. Drop "
    "it, and fit again."
)
ADVICE = {
    "": "Your flags are close to the best possible, and show none of the usual mistakes.",
    "another firm": "The ids in your file are those of another student's firm, so none of your "
    "own customers was flagged. Start from your own new.csv.",
    "flagged everyone": "You flagged everyone. Check that you cut the chance of leaving, and not "
    "of staying, at the threshold that your two costs give.",
    "flagged no one": "You flagged no one. Check your threshold: swapped costs put it far too "
    "high. A model that leans on a leak may also see no risk in new customers.",
    "used the leak": LEAK,
    "used the leak and reversed the classes": f"{LEAK} {REVERSED}",
    "reversed the classes": "The customers whom you flagged are, on average, less likely to leave "
    f"than the rest. {REVERSED} If you wrote a rule by hand, check its direction in past.csv.",
    "no better than random": "Your flags pick out leavers no better than random ones would. Check "
    "that each is beside its own id, and that they come from your own firm's data: flags made "
    "for another firm do not carry over.",
    "left rows out": "Many customers have no row in your file, or a blank, so none of them was "
    "flagged. If you dropped rows with missing values, fill those values in instead.",
    "swapped the costs": "You seem to have swapped the two costs. You flagged {share} of the "
    "customers, only the surest leavers. The threshold is the cost of a false alarm divided by "
    "the sum of the two costs.",
    "cut at 0.5": "You seem to have cut at 0.5, as predict() does, or near it. You flagged "
    "{share} of the customers. A miss costs more than a false alarm, so work out the threshold "
    "from your costs.",
    "flagged too few": "You flagged {share} of the customers, which is too few for your costs. "
    "Check your threshold, and that you prepared new.csv as you did past.csv.",
    "flagged too many": "You flagged {share} of the customers, which is too many for your costs. "
    "Check your threshold. Class weights or resampling make probabilities too high: fit without "
    "them, and take the threshold from your costs.",
    "weak model": "You lost most by whom you flagged, and less by how many. Look again at missing "
    "values, codes and spellings, keep every column that is not a leak, and compare models on "
    "held-out rows.",
}


def _lean(flags: Sequence[bool], values: Sequence[float]) -> tuple[float, float]:
    """The AUC of the values for the flags, and its standard errors above one half."""
    area, n, flagged = auc(flags, values), len(flags), sum(flags)
    return area, (area - 0.5) / math.sqrt((n + 1) / (12 * flagged * (n - flagged)))


def likely_mistake(truth: Truth, flags: Sequence[bool], score: float, lacks_rows: bool) -> str:
    """A key of ADVICE."""
    if all(flags) or not any(flags):
        return "flagged everyone" if all(flags) else "flagged no one"
    # Among new customers the leak is independent of all else, so sound flags cannot follow it.
    if abs(leaning := _lean(flags, truth.leak_values)[1]) > LEAKING:
        return "used the leak" if leaning > 0 else "used the leak and reversed the classes"
    area, errors = _lean(flags, truth.chances)
    if abs(errors) < CLEAR and abs(area - 0.5) < 0.45:  # a handful of flags can still be extreme
        return "no better than random"
    if errors < 0:
        return "reversed the classes"
    if lacks_rows:  # which lowers the share that is flagged, as a high cut would
        return "left rows out"
    least = sorted(truth.chances)[-sum(flags)]  # where the truth would flag as many
    bill, as_many = price(truth, flags), price(truth, [p >= least for p in truth.chances])
    by_whom, by_number = bill.cost - as_many.cost, as_many.cost - bill.best
    if score < SOUND and by_whom > by_number:
        return "weak model"
    cut = logit(least)
    right = logit(truth.threshold)
    if cut > -right / 2:
        return "swapped the costs"
    if cut > -NEAR_HALF:
        return "cut at 0.5"
    if abs(cut - right) > NEAR or score < SOUND:
        return "flagged too few" if cut > right else "flagged too many"
    return ""


def advice(mistake: str, truth: Truth, flags: Sequence[bool]) -> str:
    return ADVICE[mistake].format(leak=repr(truth.leak), share=percent(sum(flags) / len(flags)))
