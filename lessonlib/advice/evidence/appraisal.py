"""A rule's decisions on the rows that judge it, and what they cost."""

from typing import NamedTuple

from lessonlib.advice.evidence.doubts import Doubts
from lessonlib.advice.evidence.ledger import Ledger
from lessonlib.advice.evidence.prices import Prices, price
from lessonlib.advice.rule.chosen import Chosen
from lessonlib.inputs import Counts, Floats


class Appraisal(NamedTuple):
    """All is in the order of the ledger's cases."""

    ledger: Ledger
    rows: Counts
    """Where each case is in the listing."""
    flags: Floats
    prices: Prices


def appraise(chosen: Chosen) -> Appraisal:
    """On the rows that the rule was chosen on."""
    cases, chooser, rule = chosen.cases, chosen.chooser, chosen.ours.rule
    ledger = Ledger(cases, chooser.risks)
    luck = Doubts(chooser, chosen.risk, chosen.limits).luck
    flags, half = rule.flags(cases.scores, cases.miss), cases.as_score(0.5, chosen.risk.scale)
    return Appraisal(ledger, chosen.order, flags, price(ledger, flags, chosen.limits, half, luck))
