"""One model's cases in time, and the rules that its earlier rows would have led to."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lessonlib.advice.cases.listing import Listing, arrange
from lessonlib.advice.cases.rows import Cases, totals
from lessonlib.advice.periods.calendar import Calendar
from lessonlib.advice.periods.latest import first_to_use
from lessonlib.advice.periods.shifts import Tallies, tally_outcomes
from lessonlib.advice.risk.estimate import estimate_risk
from lessonlib.advice.rule.chosen import Chosen, choose, chooser_for, standing_rule
from lessonlib.advice.rule.limits import Limits
from lessonlib.advice.rule.promising import NoPromiseError, promise
from lessonlib.advice.rule.rules import Rule
from lessonlib.advice.settings import Settings
from lessonlib.inputs import Counts

TO_CHOOSE, TO_JUDGE = 10, 5  # cases of each outcome, at least
EARLY = 0.2  # the share of the cases that is only chosen on, where that leaves enough to judge


def first_to_judge(listed: Listing, calendar: Calendar) -> int | None:
    """The first period with enough cases before it to choose on, and from it on to judge by."""
    each = np.array(
        [totals(calendar.of_rows, listed.counts * rows) for rows in (listed.labels, ~listed.labels)]
    )
    before = np.cumsum(each, axis=1) - each
    onward = each.sum(axis=1, keepdims=True) - before
    fit = np.flatnonzero((before.min(axis=0) >= TO_CHOOSE) & (onward.min(axis=0) >= TO_JUDGE))
    if not len(fit):
        return None
    early = before.sum(axis=0)[fit] / each.sum()
    usable = np.flatnonzero(early <= max(1 - EARLY, early[0]))
    return int(fit[min(np.searchsorted(early, EARLY), usable[-1])])


@dataclass(frozen=True, eq=False)
class History:
    """All is in the order of the `cases`."""

    listed: Listing
    cases: Cases
    order: Counts
    """Where each case was in the listing that was given."""
    period: Counts
    calendar: Calendar
    scales: Sequence[int]
    asked: Settings
    limits: Limits

    @cached_property
    def outcomes(self) -> Tallies:
        return tally_outcomes(self.cases, self.period)

    @cached_property
    def first_used(self) -> int:
        """The first period that the delivered rule is chosen on."""
        return first_to_use(self.outcomes)

    def delivered(self) -> Chosen:
        latest = arrange(self.listed.take(self.period >= self.first_used), self.asked)
        try:
            return choose(*latest, self.scales, self.asked, self.limits, settled=True)
        except NoPromiseError as error:
            if not self.first_used:
                raise
            raise NoPromiseError(
                f"The risk at a score has moved, so only the cases from "
                f"{self.calendar.spans[self.first_used][0]} on were used. {error}"
            ) from None

    def rule_before(self, period: int) -> tuple[Rule, bool]:
        """The rule from earlier rows, and whether they could promise the limits.

        If they are too few, it is the rule that just meets the limits on them.
        """
        first = first_to_use(self.outcomes[:period])
        earlier = self.listed.take((self.period >= first) & (self.period < period))
        cases, _ = arrange(earlier, self.asked)
        chooser = chooser_for(cases, estimate_risk(cases, self.scales, self.asked, settled=True))
        with suppress(NoPromiseError):
            if not (ours := promise(chooser, self.limits)).positives_needed:
                return standing_rule(chooser, self.limits, ours.rule), True
        bare = replace(self.limits, z=None)
        if rule := chooser.best(bare):
            return standing_rule(chooser, bare, rule), False
        return replace(chooser.free, bar=np.inf), False


def history_of(
    listed: Listing, calendar: Calendar, scales: Sequence[int], asked: Settings, limits: Limits
) -> History:
    """What the scores mean is settled once, on all the rows."""
    cases, order = arrange(listed, asked)
    scale = estimate_risk(cases, scales, asked).scale
    settled = [scale] if scale else []
    period = calendar.of_rows[order]
    return History(listed.take(order), cases, order, period, calendar, settled, asked, limits)
