"""What moving the threshold would do."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lessonlib.advice.cases.reading import Source
from lessonlib.advice.cases.rows import totals
from lessonlib.advice.cells.table import Table
from lessonlib.advice.checkup.measures import Audit
from lessonlib.advice.checkup.outcomes import Judged
from lessonlib.advice.checkup.records import Remedy
from lessonlib.advice.evidence import gather_evidence
from lessonlib.advice.evidence.appraisal import appraise
from lessonlib.advice.later.batch import Batch
from lessonlib.advice.later.revising import revised
from lessonlib.advice.risk.curves import uncertain_risks
from lessonlib.advice.rule.chosen import Chosen, choose
from lessonlib.advice.rule.rounding import shorten
from lessonlib.advice.rule.rules import saving
from lessonlib.advice.saved.keeping import keep
from lessonlib.advice.saved.rule import SavedRule
from lessonlib.advice.settings import Settings
from lessonlib.errors import InputError
from lessonlib.inputs import Floats
from lessonlib.models.odds import logit, sigmoid

FEWEST = 5  # of each outcome, to choose a rule on


class Rechosen(NamedTuple):
    """What `decide` makes of the later cases."""

    make_rule: Callable[[], SavedRule] | None
    """None if it gives no rule, as when the scores run backwards or cannot keep the limits. Making
    one takes all its evidence, and most checks never use it."""
    remedy: Remedy | None
    useful: bool
    """Whether the scores still say anything about the outcome."""
    rival: str | None = None
    """A simple rule that the new one differs from, and does not clearly beat."""


def _least_saving(chosen: Chosen, change: Floats, expected: float) -> float:
    """Over the curves that the outcomes allow."""
    cases, bins = chosen.cases, chosen.risk.bins
    bin_of = bins.holding(cases.scores)
    stakes = totals(bin_of, change * cases.weight * (cases.miss + cases.false_alarm))
    drawn = 1000 * chosen.risk.plausible @ stakes / cases.total
    return float(expected + np.quantile(drawn, 0.05) - drawn.mean())


def choose_again(audit: Audit, judged: Judged, table: Table, asked: Settings) -> Rechosen | None:
    """None if either outcome is too rare to choose on."""
    cases, scale = audit.cases, audit.rule.columns.scale
    if min(cases.positives, cases.total - cases.positives) < FEWEST:
        return None
    fits = scale and np.all(np.abs(cases.sign * cases.scores / scale - 0.5) <= 0.5)
    asked = asked | {"scale": "other"}  # what the scores are is settled, so do not stop to ask
    try:
        chosen = choose(cases, judged.rows, [scale] if scale and fits else [], asked)
    except InputError:
        return Rechosen(None, None, useful=False)
    own, policy = appraise(chosen), chosen.policy(chosen.ours.rule)

    def make_rule() -> SavedRule:
        source = Source(table, judged.rows, negative="", weights_are=judged.weights_are)
        rule = keep(chosen, gather_evidence(chosen, own, source), asked, source)
        return revised(rule, columns=revised(audit.rule.columns, oversampled=cases.known_rate))

    change = own.flags - audit.flags
    expected = own.ledger.expected(change, own.ledger.savings)
    remedy = Remedy(
        flags=own.prices.per_1000["flags"],
        threshold=None if policy.by_cost else policy.threshold,
        saving=expected,
        least_saving=_least_saving(chosen, change, expected),
    )
    rival = next((name for name in own.prices.unbeaten if name != policy.name), None)
    return Rechosen(make_rule, remedy, chosen.risk.method != "base_rate", rival)


def which_way(batch: Batch, gap: float) -> Remedy:
    """If every case's log-odds were out by as much as those of the known cases are."""
    rule = batch.rule.fitted
    risks = uncertain_risks(batch.rule.curve, batch.scores, batch.miss)
    pays = saving(sigmoid(logit(risks) + gap), rule.false_alarm, batch.miss) >= 0
    share = min(batch.share(pays), batch.room / float(batch.sizes.sum()))
    return Remedy(flags=1000 * share, threshold=None, saving=None, least_saving=None)


def within_room(batch: Batch) -> Remedy | None:
    """Where the capacity runs out, if it does."""
    if batch.share(batch.chances) == batch.share(batch.reaching):
        return None
    sure, threshold = batch.scores[batch.chances == 1], None
    if len(sure) and not batch.rule.fitted.own_costs:
        threshold = batch.rule.sign * shorten(np.sort(batch.scores), sure.min(), exact=True)
    flags = 1000 * batch.share(batch.chances)
    return Remedy(flags=flags, threshold=threshold, saving=None, least_saving=None)
