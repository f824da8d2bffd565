"""What to say under each picture."""

from typing import NamedTuple

from lessonlib.advice.findings import drift, models
from lessonlib.advice.findings.savings import rival
from lessonlib.advice.findings.wording import Words, rate
from lessonlib.formats import number, significant


class Captions(NamedTuple):
    """One for each picture. It is None if there is no such picture."""

    cost: str
    risk: str
    roc: str
    precision_recall: str
    comparison: str | None
    """For each model's `extra_cost` with its interval, in the order of `Comparison.models`."""
    over_time: str | None
    """For each period's `cost` beside the simple rules, and its `base_rate` and `reaching`."""


def _cost(say: Words) -> str:
    text = f"What mistakes would have cost{say.counted_in}, "
    text += "as more cases are flagged, the most worthwhile first. "
    text += "The dot is what to expect of this rule, with its range."
    if say.judged_later and not say.from_latest:
        text += " It comes from the later cases, so it need not lie on the curve."
    elif not say.evidence.limited:
        text += " A dip below it may be luck."
    if best := rival(say.evidence.own_prices):
        text += f" The dashed line is the cost of flagging {best[0]}."
    return text + (" Your limits rule out the shaded part." if say.evidence.margin else "")


def _risk(say: Words) -> str:
    evidence = say.evidence
    text = "Each dot is a band of similar scores, with the share that were positive and its 95% "
    text += "range. The solid line is the risk"
    text += " by score alone." if evidence.stakes_matter else " that the rule assumes."
    if evidence.scores.scale and evidence.method != "formula":  # or the solid line hides it
        text += " Scores that were true risks would lie on the sloping dashed line."
    if not isinstance(say.asked["cost_fn"], str):
        text += f" Flagging pays from a risk of {say.break_even}."
    return text


def caption_curves(say: Words) -> Captions:
    scores, counts = say.evidence.scores, say.evidence.prices.per_1000
    flags, catches = counts["flags"], counts["catches"]
    off = " It uses the costs too, so it need not lie on the curve." * bool(
        say.evidence.policy.by_cost
    )
    precision = f" This rule's precision is {rate(catches / flags)}." if flags else ""
    recall = f" This rule's recall is {rate(catches / (catches + counts['misses']))}."
    average = f"The average precision is {significant(scores.average_precision)}."
    which = " It shows the latest cases alone." * say.from_latest
    return Captions(
        cost=_cost(say) + which,
        risk=_risk(say) + which,
        roc="The share of positives caught (recall), against the share of other cases flagged. "
        f"The area under the curve (AUC) is {number(scores.auc, 3)}, where 1 is perfect."
        f"{recall}{off}{which}",
        precision_recall="The share of flags that are right (precision), as more of the positives "
        f"are caught. {average}{precision}{which}",
        comparison=models.caption(say),
        over_time=drift.caption(say),
    )
