"""What the rules from earlier rows cost on later ones."""

from typing import NamedTuple

import numpy as np

from lessonlib.advice.cases.listing import arrange
from lessonlib.advice.evidence.appraisal import Appraisal, appraise
from lessonlib.advice.evidence.ledger import Ledger
from lessonlib.advice.evidence.prices import price, simple_cuts
from lessonlib.advice.periods.history import History
from lessonlib.advice.rule.chosen import Chosen
from lessonlib.advice.rule.rationing import rationed
from lessonlib.inputs import Flags, Floats


class Trial(NamedTuple):
    """One model through time. The flags are in the order of the history's cases."""

    history: History
    chosen: Chosen
    own: Appraisal
    """The delivered rule, on the rows that it was chosen on."""
    promised: dict[int, bool]
    """For each period that was judged, whether its rule could promise the limits."""
    flags: Floats
    """In a period that was not judged, these are the delivered rule's."""
    unrationed: Floats
    simple: Floats | None
    """If the delivered rule is a simple one, its flags in every period."""

    def as_delivered(self) -> "Trial":
        """For pricing the rule. A simple one is priced as itself, over which it saves nothing."""
        return self if self.simple is None else self._replace(flags=self.simple)

    def appraise_rows(self, rows: Flags, base_rate: float | None) -> Appraisal:
        history, risk = self.history, self.chosen.risk
        cases, order = arrange(history.listed.take(rows), history.asked | {"base_rate": base_rate})
        places, risks = np.flatnonzero(rows)[order], risk.curve.risk(cases.scores, cases.miss)
        ledger = Ledger(cases, risks)
        flags, half = self.flags[places], cases.as_score(0.5, risk.scale)
        prices = price(ledger, flags, history.limits, half, None)
        return Appraisal(ledger, history.order[places], flags, prices)

    def appraise_later(self) -> Appraisal:
        """On the periods that were judged, if there are any."""
        if not self.promised:
            return self.own
        later = self.history.period >= min(self.promised)
        return self.appraise_rows(later, self.history.asked["base_rate"])

    def appraise_period(self, period: int) -> Appraisal:
        """If a base rate was given, the periods keep their differences around it."""
        cases, rows = self.history.cases, self.history.period == period
        rate = float(np.average(cases.labels[rows], weights=cases.weight[rows]))
        return self.appraise_rows(rows, rate if cases.known_rate and 0 < rate < 1 else None)


def _simple(chosen: Chosen, flags: Floats, scores: Floats) -> Floats | None:
    """Which scores are flagged by the simple rule that the delivered one comes to, if it does."""
    cases = chosen.cases
    for cut in simple_cuts(cases.as_score(0.5, chosen.risk.scale)).values():
        if np.array_equal(flags, cases.scores >= cut):
            return (scores >= cut).astype(float)
    return None


def try_out(history: History, first: int | None) -> Trial:
    """Decide each period from the `first` as `apply` would, by a rule from those before it."""
    chosen, cases, count = history.delivered(), history.cases, len(history.calendar.names)
    own = appraise(chosen)
    own = own._replace(rows=history.order[history.period >= history.first_used][own.rows])
    flags = chosen.ours.rule.flags(cases.scores, cases.miss)
    unrationed, promised = flags.copy(), {}
    for period in range(first or count, count):
        rule, promised[period] = history.rule_before(period)
        rows = history.period == period
        scores, miss, sizes = cases.scores[rows], cases.miss[rows], cases.weight[rows]
        flags[rows] = rationed(rule, scores, miss, sizes, history.limits.capacity * sizes.sum())
        unrationed[rows] = rule.flags(scores, miss)
    return Trial(
        history, chosen, own, promised, flags, unrationed, _simple(chosen, own.flags, cases.scores)
    )
