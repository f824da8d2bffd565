"""Keep the limits with a margin, or say what it would take."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lessonlib.advice.rule.choosing import Chooser
from lessonlib.advice.rule.limits import Limits
from lessonlib.advice.rule.lineup import Matrix, Tally
from lessonlib.advice.rule.rules import Rule
from lessonlib.formats import listing, percent, whole
from lessonlib.inputs import InputError

MOST_TIMES = 1000  # A file that would have to grow more than this is beyond help.
FEWEST_CAUGHT = 0.02  # of the positives, for a rule to be worth gathering cases for
SPARE = 0.84  # standard errors, so that four larger files in five would pass, and not just half


class NoPromiseError(InputError):
    """No rule on these scores can promise the limits."""


class Promise(NamedTuple):
    """A rule that keeps the limits on new cases."""

    rule: Rule
    limited: bool
    """Whether the limits moved it."""
    positives_needed: int | None
    """If only flagging everyone or no one can be promised, how many positives would allow more."""


def _positives_needed(chooser: Chooser, limits: Limits) -> int | None:
    """How many a like file would need before some threshold kept the limits, if any would."""
    cases, lineup = chooser.cases, chooser.lineup
    # The cells as the curve would have them, without the luck of these outcomes.
    parts = cases.weight * chooser.risks, cases.weight * (1 - chooser.risks)
    expected = [add(part) for part in parts for add in (lineup.running, lineup.remaining)]
    pieces = [seen.least_piece for seen in chooser.seen]

    def enough(times: float) -> bool:
        larger = [Tally(times * e, times * e * p, p) for e, p in zip(expected, pieces, strict=True)]
        places, allowed = chooser.allowed(limits, Matrix(*larger))
        recall = np.interp(places, np.arange(len(lineup.bars)), expected[0] / expected[0][-1])
        useful = recall >= (FEWEST_CAUGHT if limits.precision else 0)
        return bool((allowed & useful)[1:-1].any())

    low, high = 1.0, float(MOST_TIMES)
    if not enough(high):
        return None
    while high > 1.01 * low:
        middle = (low * high) ** 0.5
        low, high = (low, middle) if enough(middle) else (middle, high)
    # If this many should have been enough, these rows were unlucky, and only many more will tell.
    return math.ceil((high if low > 1 else 2) * cases.positives)


def _refusal(chooser: Chooser, limits: Limits) -> NoPromiseError:
    named = [
        f"a capacity of {percent(limits.capacity, 1)}" if limits.capacity < 1 else "",
        f"recall of {percent(limits.recall, 1)}" if limits.recall else "",
        f"precision of {percent(limits.precision, 1)}" if limits.precision else "",
    ]
    asked, which = listing(filter(None, named)), "a limit" if limits.count > 1 else "the limit"
    if needed := _positives_needed(chooser, replace(limits, z=(limits.z or 0) + SPARE)):
        return NoPromiseError(
            f"With {whole(chooser.cases.positives)} positives, no threshold can promise {asked} on "
            f"new cases. About {whole(needed)} positives would do. Relax {which}, or gather more."
        )
    cure = f"Relax {which}"
    if limits.count == 1:  # which is precision, since some rule always keeps either of the others
        most = math.floor(100 * (limits.precision + limits.room(chooser.seen)["precision"].max()))
        cure += f": the most that these rows can promise is {most}%"
    return NoPromiseError(f"No threshold on these scores can promise {asked}. {cure}.")


def promise(chooser: Chooser, limits: Limits) -> Promise:
    """`limits` have their margin."""
    rule, by_risk = chooser.best(limits), chooser.with_bonus(max([0, *chooser.bonuses(limits)]))
    if rule is None:
        raise _refusal(by_risk, limits)
    limited = rule is not chooser.free
    bare = chooser.best(replace(limits, z=None))
    forced = limited and np.isinf(rule.bar) and not rule.lot and bare and bare.bar != rule.bar
    return Promise(rule, limited, _positives_needed(by_risk, limits) if forced else None)
