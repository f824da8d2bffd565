"""Every model beside the chosen one."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lessonlib.advice.comparison.changes import last_changes
from lessonlib.advice.comparison.entries import Entrant, Entry
from lessonlib.advice.comparison.records import Comparison, Model, Verdict
from lessonlib.advice.comparison.rounds import Round, play
from lessonlib.advice.evidence.ledger import Z
from lessonlib.advice.evidence.prices import Prices, allowing
from lessonlib.advice.periods.spread import cost_of
from lessonlib.advice.risk.curves import StatedCurve
from lessonlib.advice.rule.rules import Rule
from lessonlib.scoring.intervals import Interval

UNKNOWN = Interval(np.nan, np.nan, np.nan)


def _cost(entry: Entry) -> float:
    return entry.appraisal.prices.held_out["cost"]


def _extra(entry: Entry, winner: Entry, error: float, reach: float) -> Interval:
    """The ledger's interval is honest when mistakes are few, and the `error` when cases repeat.

    The estimate has each model's own corrections, for which the interval is only ever widened.
    """
    ours = winner.appraisal
    seen, low, high = ours.ledger.saving(ours.flags, entry.flags[ours.rows])
    down, up = (reach * max(each / Z, error) for each in (seen - low, high - seen))
    extra = _cost(entry) - _cost(winner)
    return Interval(extra, min(seen, extra) - down, max(seen, extra) + up)


def _as_stated(entry: Entry, twin: Entry | None) -> Interval:
    """What cutting at the formula's threshold would add, if the scores could be taken as risks.

    Beside a calibrated `twin`, with the same ranking, their distortion is in no doubt.
    """
    found, risk = entry.appraisal, entry.chosen.risk
    if not risk.scale or risk.method == "formula":
        return UNKNOWN
    cases = found.ledger.cases
    rule = Rule(StatedCurve.on(risk.scale, cases.sign), cases.false_alarm, True, bar=0)
    seen = found.ledger.saving(found.flags, flags := rule.flags(cases.scores, cases.miss))
    extra = found.ledger.cost(flags).estimate - _cost(entry)
    sure = twin is not None and twin.chosen.risk.method == "formula"
    return Interval(extra, extra if sure else min(seen.low, extra), max(seen.high, extra))


def _verdict(extra: Interval, auc_gap: Interval, as_stated: Interval) -> Verdict:
    if extra.low > 0:
        return "ranks_worse" if auc_gap.low > 0 else "costs_more"
    return "miscalibrated" if as_stated.low > 0 >= auc_gap.low else "tie"


def _model(
    name: str,
    entry: Entry | None,
    extra: Interval,
    auc: float,
    gap: Interval,
    twin: Entry | None = None,
) -> Model:
    own, policy, as_stated = UNKNOWN, None, UNKNOWN
    if entry:
        own, as_stated = cost_of(entry.appraisal.prices), _as_stated(entry, twin)
        policy = entry.chosen.policy(entry.chosen.standing)
    return Model(
        score=name,
        verdict=_verdict(extra, gap, as_stated) if entry else "no_rule",
        policy=policy.name if policy else None,
        threshold=policy.threshold if policy else np.nan,
        lot=policy.lot if policy else None,
        drifted_from=None,
        compared_from=None,
        cost=own.estimate,
        low=own.low,
        high=own.high,
        extra_cost=float(extra.estimate),
        extra_low=float(extra.low),
        extra_high=float(extra.high),
        auc=float(auc),
        auc_gap=float(gap.estimate),
        auc_gap_low=float(gap.low),
        auc_gap_high=float(gap.high),
        extra_as_stated=as_stated.estimate,
    )


def _models(entrants: list[Entrant], held: Round, best: int, *, last: bool) -> Iterator[Model]:
    """Those that a round settles. The last also has those with no rule."""
    aucs, turns = held.sample.aucs([one.listed for one in entrants]), [e.turn for e in entrants]
    places = [turns.index(entry.entrant.turn) for entry in held.entries]
    gaps, counted = np.array(aucs.gaps())[:, places[best]], held.picked.counted
    reach, errors = held.picked.reach, counted.apart[best]
    for place, one in enumerate(entrants):
        name, auc, gap = str(one.asked["score"]), aucs.values[place], Interval(*gaps[:, place])
        if place not in places:
            if last:
                yield _model(name, None, UNKNOWN, auc, gap)
        elif (i := places.index(place)) in held.settled:
            extra = _extra(held.entries[i], held.entries[best], errors[i], reach)
            twin = held.entries[best] if held.picked.alike[i, best] else None
            if twin:  # so either could be cut where the other is
                extra, gap = _with_zero(extra), _with_zero(gap)
            yield _model(name, held.entries[i], extra, auc, gap, twin) | {
                "compared_from": held.first
            }


def _with_zero(seen: Interval) -> Interval:
    return Interval(seen.estimate, min(seen.low, 0), max(seen.high, 0))


class Outcome(NamedTuple):
    winner: Entry
    prices: Prices
    """With the allowance for being picked."""
    comparison: Comparison | None


def _prices(entry: Entry) -> Prices:
    if entry.trial and entry.trial.simple is not None:
        return entry.trial.as_delivered().appraise_later().prices
    return entry.appraisal.prices


def compare(entrants: list[Entrant], entries: list[Entry]) -> Outcome:
    """`entries` are those of the entrants that have a rule."""
    if len(entrants) == 1:
        return Outcome(entries[0], _prices(entries[0]), None)
    changes = last_changes(entries)
    rounds = play(entries, changes)
    best, allowance = rounds[-1].picked[:2]
    named = {
        model["score"]: model
        for held in rounds
        for model in _models(entrants, held, best, last=held is rounds[-1])
    }
    for entry, change in zip(entries, changes, strict=True):
        if entry.trial and change:
            period = entry.trial.history.calendar.names[change]
            named[str(entry.entrant.asked["score"])]["drifted_from"] = period
    winner = entries[best]
    chosen = named.pop(str(winner.entrant.asked["score"]))
    chosen["verdict"] = "chosen"
    models = sorted(named.values(), key=lambda m: np.nan_to_num(m["extra_cost"], nan=np.inf))

    prices, cases = _prices(winner), winner.chosen.cases
    if not np.ptp(winner.own.flags):  # A rule that needs no model owes nothing to one.
        allowance = 0
    if allowance:
        each_catch = np.average(cases.miss, weights=cases.weight * cases.labels) + cases.false_alarm
        prices = allowing(prices, allowance, float(each_catch))
    comparison = Comparison(
        chosen=chosen["score"],
        tied=[model["score"] for model in models if model["verdict"] in ("tie", "miscalibrated")],
        allowance=allowance,
        models=[chosen, *models],
    )
    return Outcome(winner, prices, comparison)
