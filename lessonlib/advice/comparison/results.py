"""Every model beside the chosen one."""

from typing import NamedTuple

import numpy as np

from lessonlib.advice.comparison.entries import Entrant, Entry
from lessonlib.advice.comparison.luck import Estimates, Z, sample_of
from lessonlib.advice.comparison.picking import pick
from lessonlib.advice.comparison.records import Comparison, Model, Verdict
from lessonlib.advice.evidence.prices import Prices, allowing
from lessonlib.advice.risk.estimate import stated_curve
from lessonlib.advice.rule.policy import apply_rule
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


def _as_stated(entry: Entry) -> Interval:
    """What cutting at the formula's threshold would add, if the scores could be taken as risks."""
    found, risk = entry.appraisal, entry.chosen.risk
    if not risk.scale or risk.method == "formula":
        return UNKNOWN
    cases = found.ledger.cases
    rule = Rule(stated_curve(cases, risk.scale), cases.false_alarm, True, bar=0)
    seen = found.ledger.saving(found.flags, flags := rule.flags(cases.scores, cases.miss))
    extra = found.ledger.cost(flags).estimate - _cost(entry)
    return Interval(extra, min(seen.low, extra), max(seen.high, extra))


def _verdict(extra: Interval, auc_gap: Interval, as_stated: Interval) -> Verdict:
    if extra.low > 0:
        return "ranks_worse" if auc_gap.low > 0 else "costs_more"
    return "miscalibrated" if as_stated.low > 0 >= auc_gap.low else "tie"


def _model(name: str, entry: Entry | None, extra: Interval, auc: float, gap: Interval) -> Model:
    own, policy, as_stated = UNKNOWN, None, UNKNOWN
    if entry:
        chosen, held, as_stated = entry.chosen, entry.appraisal.prices.held_out, _as_stated(entry)
        own, ours = Interval(held["cost"], held["low"], held["high"]), chosen.ours
        policy = apply_rule(chosen.cases, chosen.risk.scale, ours.rule, limited=ours.limited)
    return Model(
        score=name,
        verdict=_verdict(extra, gap, as_stated) if entry else "no_rule",
        policy=policy.name if policy else None,
        threshold=policy.threshold if policy else np.nan,
        lot=policy.lot if policy else None,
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


def _extras(entries: list[Entry], winner: int, counted: Estimates) -> list[Interval]:
    reach, errors = counted.reach(), counted.apart[winner]
    return [
        _extra(e, entries[winner], error, reach) for e, error in zip(entries, errors, strict=True)
    ]


class Outcome(NamedTuple):
    winner: Entry
    prices: Prices
    """With the allowance for being picked."""
    comparison: Comparison | None


def compare(entrants: list[Entrant], entries: list[Entry]) -> Outcome:
    """`entries` are those of the entrants that have a rule."""
    if len(entrants) == 1:
        return Outcome(entries[0], entries[0].appraisal.prices, None)
    shared = min((entry.appraisal for entry in entries), key=lambda found: len(found.rows))
    sample = sample_of(entrants[0].listed, shared.ledger.cases, shared.rows)
    aucs, turns = sample.aucs([one.listed for one in entrants]), [one.turn for one in entrants]
    places = [turns.index(entry.entrant.turn) for entry in entries]
    best, allowance, counted = pick(entries, sample, aucs.values[places])
    ruled = dict(
        zip(places, zip(entries, _extras(entries, best, counted), strict=True), strict=True)
    )
    gaps, models = np.array(aucs.gaps())[:, places[best]], []
    for i, one in enumerate(entrants):
        entry, extra = ruled.get(i, (None, UNKNOWN))
        name, gap = str(one.asked["score"]), Interval(*gaps[:, i])
        models.append(_model(name, entry, extra, aucs.values[i], gap))
    chosen, winner = models.pop(places[best]), entries[best]
    chosen["verdict"] = "chosen"
    models.sort(key=lambda model: np.nan_to_num(model["cost"], nan=np.inf))

    prices, cases = winner.appraisal.prices, winner.chosen.cases
    if not np.ptp(winner.appraisal.flags):  # A rule that needs no model owes nothing to one.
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
