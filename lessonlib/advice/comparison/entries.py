"""Each model's own rule, by the same method, costs and limits."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lessonlib.advice.cases.listing import Listing, arrange
from lessonlib.advice.comparison.margins import aucs_of, shared_limits
from lessonlib.advice.evidence.appraisal import Appraisal, appraise
from lessonlib.advice.periods.calendar import Calendar
from lessonlib.advice.periods.history import first_to_judge, history_of
from lessonlib.advice.periods.judging import Trial, try_out
from lessonlib.advice.risk.meaning import ReversedError, check_direction
from lessonlib.advice.rule.chosen import Chosen, choose
from lessonlib.advice.rule.limits import Limits
from lessonlib.advice.rule.promising import NoPromiseError
from lessonlib.advice.settings import Settings
from lessonlib.inputs import Counts, Floats, InputError


class Entrant(NamedTuple):
    """A column of scores."""

    asked: Settings
    listed: Listing
    scales: Sequence[int]
    turn: int
    """How many were named before it."""


class Entry(NamedTuple):
    """One that has a rule."""

    entrant: Entrant
    chosen: Chosen
    appraisal: Appraisal
    flags: Floats
    """For every row of the listing."""
    trial: Trial | None

    @property
    def own(self) -> Appraisal:
        """The delivered rule, on the rows that it was chosen on."""
        return self.trial.own if self.trial else self.appraisal


def _listed(flags: Floats, order: Counts, listed: Listing) -> Floats:
    found = np.zeros(len(listed.scores))
    found[order] = flags
    return found


def _enter(one: Entrant, calendar: Calendar | None, limits: Limits, asked: Settings) -> Entry:
    listed = one.listed
    if calendar is None:
        found = appraise(chosen := choose(*arrange(listed, asked), one.scales, asked, limits))
        return Entry(one, chosen, found, _listed(found.flags, found.rows, listed), None)
    history = history_of(listed, calendar, one.scales, asked, limits)
    trial = try_out(history, first_to_judge(listed, calendar))
    flags = _listed(trial.flags, history.order, listed)
    return Entry(one, trial.chosen, trial.appraise_later(), flags, trial)


def _light(entry: Entry) -> Entry:
    """Without its chooser's running totals, which for many models would fill the memory."""
    chosen = replace(entry.chosen, chooser=replace(entry.chosen.chooser))
    return entry._replace(chosen=chosen, trial=entry.trial and entry.trial._replace(chosen=chosen))


def enter(entrants: list[Entrant], calendar: Calendar | None) -> list[Entry]:
    """Those that can promise the limits. If none can, it stops."""
    asked, models = entrants[0].asked, [one.listed for one in entrants]
    limits, entries, refusals = shared_limits(models, asked), [], []
    if len(entrants) == 1:
        return [_enter(entrants[0], calendar, limits, asked)]
    for one in entrants:
        # Among many, a useless score may look reversed by luck, so the direction counts as stated.
        stated = one.asked | {"lower_is_riskier": bool(asked["lower_is_riskier"])}
        try:
            entries.append(_light(_enter(one, calendar, limits, stated)))
        except NoPromiseError as error:
            refusals.append(f"For {one.asked['score']!r}, which ranks best: {error}")
        except ReversedError as error:
            raise InputError(
                f"{error} All the scores must run the same way, so if it is only "
                f"{one.asked['score']!r}, turn that column round or leave it out."
            ) from None
    if not entries:
        best = int(aucs_of(models, asked).values.argmax())
        raise NoPromiseError(f"No model can promise the limits. {refusals[best]}")
    likeliest = max(entries, key=lambda entry: entry.chosen.risk.lean)
    check_direction(likeliest.chosen.risk.bins, likeliest.entrant.asked)
    return entries
