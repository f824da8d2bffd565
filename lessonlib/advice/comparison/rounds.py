"""Compare models on the periods since any that is still in the running last changed."""

from typing import NamedTuple

import numpy as np

from lessonlib.advice.comparison.entries import Entry
from lessonlib.advice.comparison.luck import Sample, sample_of
from lessonlib.advice.comparison.picking import Pick, pick


class Round(NamedTuple):
    """All the models that have a rule, on the same rows."""

    first: str | None
    """The period that these start in, if a change has cut them short."""
    entries: list[Entry]
    sample: Sample
    picked: Pick
    settled: list[int]
    """The models whose verdict comes from these rows."""


def _since(entry: Entry, start: int) -> Entry:
    if not (trial := entry.trial) or start <= min(trial.promised, default=start):
        return entry
    trial = trial._replace(promised={p: kept for p, kept in trial.promised.items() if p >= start})
    return entry._replace(trial=trial, appraisal=trial.appraise_later())


def play(entries: list[Entry], changes: list[int]) -> list[Round]:
    """The last round picks the winner.

    A model that has clearly lost since it changed drops out, so that the rest are compared on all
    the periods that speak for them.
    """
    running = [*range(len(entries))]
    rounds: list[Round] = []
    while True:
        start = max(changes[i] for i in running)
        field = [_since(entry, start) for entry in entries]
        trial, first = field[0].trial, None
        if trial and field[0] is not entries[0]:
            first = trial.history.calendar.names[start]
        shared = min((entry.appraisal for entry in field), key=lambda found: len(found.rows))
        sample = sample_of(entries[0].entrant.listed, shared.ledger.cases, shared.rows)
        picked = pick(field, sample, running)
        latest = [i for i in running if changes[i] == start]
        rest = [i for i in running if i not in latest]
        if not first or len(rest) < 2 or np.isin(latest, picked.unbeaten).any():
            return [*rounds, Round(first, field, sample, picked, running)]
        rounds.append(Round(first, field, sample, picked, latest))
        running = rest
