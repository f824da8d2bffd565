"""When each model last changed, so that it is not judged on what it once was."""

import numpy as np

from lessonlib.advice.cases.rows import totals
from lessonlib.advice.comparison.entries import Entry
from lessonlib.advice.comparison.luck import sample_of
from lessonlib.advice.periods.history import History
from lessonlib.advice.periods.latest import FEWEST
from lessonlib.advice.periods.shifts import FALSE_ALARMS, reach
from lessonlib.inputs import Counts, Flags, Floats

MATERIAL = 0.02  # in the gap between two AUCs


def _moves(
    placed: Floats, weight: Floats, variance: Floats, period: Counts, count: int
) -> tuple[Floats, Floats]:
    """For the cases of one outcome, and each split of the periods: how far each model's mean
    placement moves, and the covariance of that. Both are NaN if a side has too few cases."""
    each = np.array([totals(period, row, count) for row in (weight, variance, *placed * weight)])
    before = np.cumsum(each, axis=1)[:, :-1]
    sides = np.array([before, each.sum(axis=1, keepdims=True) - before])
    sizes = np.where(sides[:, 0] ** 2 > FEWEST * np.abs(sides[:, 1]) + 1e-6, sides[:, 0], np.nan)
    means, luck = sides[:, 2:] / sizes[:, None], np.sum(sides[:, 1] / sizes**2, axis=0)
    covariance = np.cov(placed, aweights=variance, ddof=0)
    return (means[1] - means[0]).T, luck[:, None, None] * covariance


def _turn(moves: Floats, covariance: Floats) -> tuple[int, Flags]:
    """The plainest split, and the models that clearly moved there, further than some other did."""
    splits, models = moves.shape
    each = np.einsum("sii->si", covariance)
    errors = np.sqrt(np.maximum(each[:, :, None] + each[:, None] - 2 * covariance, 1e-12))
    gaps = np.abs(moves[:, :, None] - moves[:, None])
    its_own = np.abs(moves[:, :, None]) >= np.abs(moves[:, None])
    plain = np.where(its_own & (gaps >= MATERIAL), gaps / errors, 0).max(axis=2)
    split = int(plain.max(axis=1).argmax())
    return split + 1, plain[split] > reach(FALSE_ALARMS / (splits * models * (models - 1)))


def _reranked(placed: Floats, history: History, start: int, stop: int) -> Counts:
    """For each model, the first of these periods since its AUC last moved against another's."""
    cases, period, none = history.cases, history.period - start, np.zeros(len(placed), np.intp)
    within, count = (period >= 0) & (history.period < stop), stop - start
    if count < 2:
        return none
    positives, negatives = (
        _moves(placed[:, rows], cases.weight[rows], cases.variance[rows], period[rows], count)
        for rows in (within & cases.labels, within & ~cases.labels)
    )
    split, moved = _turn(positives[0] + negatives[0], positives[1] + negatives[1])
    if not moved.any():
        return none
    turn = start + split
    sides = (_reranked(placed, history, *ends) for ends in [(start, turn), (turn, stop)])
    return np.asarray(np.max([turn * moved, *sides], axis=0))


def _risk_moved(history: History, models: int) -> int:
    """The first period since a lasting move, by a test that allows for there being many models."""
    outcomes = history.outcomes
    clear = any(each.drifts(FALSE_ALARMS / models) for each in (outcomes, outcomes.top))
    return history.first_used if clear else 0


def last_changes(entries: list[Entry]) -> list[int]:
    """For each model, the first period since it changed in a way that the others did not, or 0.

    That is a change in how well it ranks beside them, or else in the risk at its scores. A move
    in the base rate explains the second for all the models alike, so then only the first counts.
    """
    trials = [entry.trial for entry in entries if entry.trial]
    if len(trials) < 2:
        return [0] * len(entries)
    history = trials[0].history
    sample = sample_of(entries[0].entrant.listed, history.cases, history.order)
    placed = np.array([sample.placements(entry.entrant.listed) for entry in entries])
    found = _reranked(placed, history, 0, len(history.calendar.names))
    shared = history.outcomes.pooled().drifts()
    return [
        turn or (0 if shared else _risk_moved(trial.history, len(trials)))
        for turn, trial in zip(found.tolist(), trials, strict=True)
    ]
