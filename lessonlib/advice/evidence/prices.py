"""The delivered rule beside the simple ones."""

from typing import NamedTuple, cast

import numpy as np

from lessonlib.advice.evidence.ledger import Ledger, share_interval
from lessonlib.advice.evidence.records import (
    BLUNT,
    Alternative,
    Alternatives,
    Blunt,
    HeldOut,
    Per1000,
)
from lessonlib.advice.rule.limits import Limits
from lessonlib.inputs import Flags, Floats
from lessonlib.scoring.intervals import Interval

CURVE_WORTH = 2
"""Beside a count of cases of the rarer outcome, the fitted curve is trusted as this many."""


class Prices(NamedTuple):
    """What a rule does, what it costs, and what it saves."""

    per_1000: Per1000
    held_out: HeldOut
    alternatives: Alternatives

    @property
    def unbeaten(self) -> list[Blunt]:
        """The rules that need no model, keep the limits, and do not clearly cost more."""
        others = self.alternatives
        return [n for n in BLUNT if others[n]["allowed"] and others[n]["saving_low"] <= 0]


def per_1000(ledger: Ledger, flags: Floats) -> Per1000:
    """The cells as they would be in deployment."""
    catches, misses, false_alarms = (
        1000 * kind.total(chances) / ledger.cases.total
        for kind, chances in [
            (ledger.positives, flags),
            (ledger.positives, 1 - flags),
            (ledger.negatives, flags),
        ]
    )
    return {
        "flags": catches + false_alarms,
        "catches": catches,
        "misses": misses,
        "false_alarms": false_alarms,
        "base_rate": ledger.base_rate,
    }


def _steadied(ledger: Ledger, flags: Floats, theirs: Flags, seen: Interval) -> tuple[float, float]:
    """The curve's share of the say in what these flags save, and what it adds to their cost.

    Where the two rules differ on few positives, or few negatives, the count of them is mostly luck.
    """
    cases, apart = ledger.cases, np.abs(flags - theirs) * ledger.cases.weight
    positives = float(apart @ ledger.risks)
    rarer = min(positives / cases.mix[1], (apart.sum() - positives) / cases.mix[0])
    say = CURVE_WORTH / (CURVE_WORTH + rarer)
    return say, say * (seen.estimate - ledger.expected(flags - theirs, ledger.savings))


def _moved(seen: Interval, by: float, say: float) -> Interval:
    """The interval is only ever widened."""
    estimate, low, high = seen
    centre, kept = estimate + by, (1 - say) ** 0.5
    ends = centre - kept * (estimate - low), centre + kept * (high - estimate)
    return Interval(centre, min(low, ends[0]), max(high, ends[1]))


def allowing(prices: Prices, allowance: float, each_catch: float) -> Prices:
    """With a further allowance for luck, which is taken to have turned false alarms into catches.

    `each_catch` is what one such turn saves.
    """
    counts, own = prices.per_1000.copy(), prices.held_out.copy()
    spared = 1000 - counts["flags"] - counts["misses"]
    lucky = max(0.0, min(allowance / each_catch, counts["catches"], spared))
    kept = 1 - lucky / counts["catches"] if lucky else 1
    counts["catches"] -= lucky
    counts["misses"] += lucky
    counts["false_alarms"] += lucky
    own["cost"] += allowance
    own["high"] += allowance
    for name in ("recall", "recall_low", "precision", "precision_low"):
        own[name] *= kept
    others = {
        name: other
        | {"saving": other["saving"] - allowance, "saving_low": other["saving_low"] - allowance}
        for name, other in cast(dict[str, Alternative], prices.alternatives).items()
    }
    return Prices(counts, own, cast(Alternatives, others))


def simple_cuts(half: float) -> dict[str, float]:
    """The threshold of each simple rule. `half` is the score of a half."""
    return {"flag_all": -np.inf, "flag_none": np.inf, "one_half": half}


def price(ledger: Ledger, flags: Floats, limits: Limits, half: float, luck: float | None) -> Prices:
    """`luck` is how much choosing on these rows flatters a rule, or None if it was not."""
    scores = ledger.cases.scores
    simple = {name: scores >= cut for name, cut in simple_cuts(half).items()}
    seen = {name: ledger.saving(flags, theirs) for name, theirs in simple.items()}
    counted, say, extra = ledger.cost(flags), 1.0, 0.0
    # A rule that is one of these costs what that one does.
    if luck is not None and not any(np.array_equal(flags, theirs) for theirs in simple.values()):
        say, extra = max(_steadied(ledger, flags, simple[name], seen[name]) for name in BLUNT)
        lead = min(seen[name].estimate for name in BLUNT) - extra
        extra = max(extra + max(0.0, min((1 - say) * luck, lead / 2)), -counted.estimate)

    others = {}
    for name, flagged in simple.items():
        theirs = flagged.astype(float)
        saving, counts = _moved(seen[name], -extra, say), per_1000(ledger, theirs)
        others[name] = Alternative(
            cost=ledger.cost(theirs).estimate,
            saving=saving.estimate,
            saving_low=saving.low,
            saving_high=saving.high,
            allowed=limits.allow(
                counts["catches"] / 1000, counts["flags"] / 1000, ledger.base_rate
            ),
        )
    cost, caught = _moved(counted, extra, say), ledger.positives.tally(flags)
    recall = share_interval(caught, ledger.positives.tally(1 - flags))
    precision = share_interval(caught, ledger.negatives.tally(flags))
    held_out = HeldOut(
        cost=cost.estimate,
        low=max(cost.low, 0),
        high=cost.high,
        recall=float(recall.estimate),
        recall_low=float(recall.low),
        precision=float(precision.estimate),
        precision_low=float(precision.low),
    )
    return Prices(per_1000(ledger, flags), held_out, cast(Alternatives, others))
