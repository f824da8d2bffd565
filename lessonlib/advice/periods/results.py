"""The results by period, and what drifted."""

from collections.abc import Iterator

import numpy as np

from lessonlib.advice.cases.rows import Cases, totals
from lessonlib.advice.evidence.appraisal import Appraisal
from lessonlib.advice.evidence.counts import count
from lessonlib.advice.evidence.ledger import share_interval
from lessonlib.advice.evidence.prices import Prices
from lessonlib.advice.periods.failures import beaten_by, broken
from lessonlib.advice.periods.history import History
from lessonlib.advice.periods.judging import Trial
from lessonlib.advice.periods.records import Drift, Measure, OverTime, Period
from lessonlib.advice.periods.shifts import Tallies, ranks_of, tally_shares
from lessonlib.advice.periods.spread import with_wider_cost, with_wider_savings
from lessonlib.advice.risk.estimate import deployed
from lessonlib.advice.rule.lineup import Tally
from lessonlib.inputs import Floats


def _means(history: History, of_rows: Floats) -> Floats:
    weight = history.cases.weight
    return totals(history.period, weight * of_rows) / totals(history.period, weight)


def _measures(history: History, reaching: Floats) -> dict[Measure, tuple[Tallies, Floats]]:
    """For each: what is tested, and the figure for each period."""
    cases, outcomes, period = history.cases, history.outcomes, history.period
    return {
        "base_rate": (outcomes.pooled(), _means(history, cases.labels.astype(float))),
        "risk": (outcomes, deployed(outcomes.at_like_scores(), cases)),
        "top_risk": (outcomes.top, deployed(outcomes.top.at_like_scores(), cases)),
        "scores": (
            tally_shares(cases, period, ranks_of(cases)),
            _means(history, cases.sign * cases.scores),
        ),
        "reaching": (tally_shares(cases, period, reaching), _means(history, reaching)),
    }


def _drift(measures: dict[Measure, tuple[Tallies, Floats]], names: list[str]) -> Iterator[Drift]:
    for measure, (tallies, figures) in measures.items():
        if tallies.drifts():
            earlier, later = tallies.plainest()
            before, after = figures[[earlier, later]].tolist()
            yield Drift(
                measure=measure,
                earlier=names[earlier],
                later=names[later],
                before=before,
                after=after,
            )


def _base_rates(cases: Cases, history: History) -> tuple[Floats, Floats, Floats]:
    positives, negatives = (
        Tally(*(totals(history.period, each * rows) for each in (cases.weight, cases.variance)))
        for rows in (cases.labels, ~cases.labels)
    )
    return share_interval(positives, negatives)


def _periods(trial: Trial, found: list[Appraisal], reaching: Floats) -> Iterator[Period]:
    history, cases, judged = trial.history, trial.history.cases, len(trial.promised)
    sizes, rates = totals(history.period, history.listed.counts), _base_rates(cases, history)
    expected, shares = deployed(history.outcomes.expected(), cases), _means(history, reaching)
    scores, unrationed = _means(history, cases.sign * cases.scores), np.zeros(len(reaching))
    unrationed[history.order] = trial.unrationed
    for i, each in enumerate(found):
        own, others, shown = each.prices.held_out, each.prices.alternatives, i in trial.promised
        flagged, cost, low, high = (
            figure if shown else np.nan
            for figure in (
                each.prices.per_1000["flags"] / 1000,
                own["cost"],
                own["low"],
                own["high"],
            )
        )
        yield Period(
            name=history.calendar.names[i],
            start=history.calendar.spans[i][0],
            end=history.calendar.spans[i][1],
            cases=count(sizes[i]),
            base_rate=float(rates[0][i]),
            base_rate_low=float(rates[1][i]),
            base_rate_high=float(rates[2][i]),
            expected_rate=float(expected[i]),
            mean_score=float(scores[i]),
            reaching=float(shares[i]),
            judged=shown,
            flagged=flagged,
            cost=cost,
            cost_low=low,
            cost_high=high,
            flag_all=others["flag_all"]["cost"],
            flag_none=others["flag_none"]["cost"],
            broke=broken(each, unrationed[each.rows], history.limits, judged)
            if trial.promised.get(i)
            else [],
            lost_to=beaten_by(each, judged) if shown else None,
        )


def review(trial: Trial, later: Prices) -> tuple[OverTime, Prices]:
    """The results by period, and the prices on the `later` rows with ranges for a new period."""
    history, cases, names = trial.history, trial.history.cases, trial.history.calendar.names
    reaching = trial.chosen.standing.flags(cases.scores, cases.miss)
    found = [trial.appraise_period(period) for period in range(len(names))]
    periods = list(_periods(trial, found, reaching))
    drift, first = list(_drift(_measures(history, reaching), names)), history.first_used
    over_time = OverTime(
        unit=history.calendar.unit,
        periods=periods,
        judged_from=next((each["name"] for each in periods if each["judged"]), None),
        judged_cases=sum(each["cases"] for each in periods if each["judged"]),
        chosen_from=names[first],
        chosen_cases=sum(each["cases"] for each in periods[first:]),
        chosen_cost=trial.own.prices.held_out["cost"],
        drift=drift,
        steady=not (drift or any(each["broke"] or each["lost_to"] for each in periods)),
    )
    if trial.simple is not None:
        found = [*map(trial.as_delivered().appraise_period, range(len(names)))]
    own, each_period = trial.own.prices, [each.prices for each in found]
    prices = later._replace(per_1000=own.per_1000)
    prices = with_wider_cost(prices, each_period, own if first else None, drifting=bool(drift))
    if over_time["steady"]:
        return over_time, prices
    judged = [each_period[period] for period in trial.promised]
    return over_time, with_wider_savings(prices, judged if len(judged) > 1 else each_period)
