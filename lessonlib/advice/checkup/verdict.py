"""From the measurements to one piece of advice.

Many things are measured, and by luck one is often a little out. So each must be both clear and
large before it counts.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from lessonlib.advice.checkup.examining import Examined
from lessonlib.advice.checkup.measures import LIKELY, is_off
from lessonlib.advice.checkup.records import Advice
from lessonlib.advice.evidence.ledger import Z
from lessonlib.advice.later.movement import CLEAR, has_moved, is_far
from lessonlib.advice.saved.rule import SavedRule

Alarm = Literal[
    "outcomes", "limit", "beaten", "cost", "risk", "misses", "ranking", "scores", "waste"
]

DEARER = 2.2  # standard errors, for the cost alone to raise the alarm
MISSED = 1.9  # and for the misses, which are few and often make up much of the cost
SAFE = 2.3  # standard errors, for the cost to excuse a change
MATERIAL, DEAR, HARMFUL = 0.05, 0.08, 0.2  # shares of the cost
WORTH_A_MOVE = 0.02  # of the cost, or of the cases
DROP = 0.02  # in the AUC
TELLING = 30  # of each outcome, before matching the rule's risks counts in its favour


@dataclass(frozen=True)
class Verdict:
    """Whether the rule holds, why not, and what to do."""

    seen: Examined

    def _excess(self, over: float) -> float:
        """By how many standard errors the cost is above the promise and this share more."""
        cost, promised = self.seen.cost, self.seen.promised
        if not (cost and promised):
            return 0
        gap = cost["estimate"] - (1 + over) * promised["estimate"]
        ours, theirs = (
            (cost["low"], promised["high"]) if gap > 0 else (cost["high"], promised["low"])
        )
        spread = (ours - cost["estimate"]) ** 2 + (
            (1 + over) * (theirs - promised["estimate"])
        ) ** 2
        return float(Z * gap / max(spread**0.5, 1e-300))

    @property
    def dearer(self) -> bool:
        return self._excess(0) > DEARER and self._excess(DEAR) > 0

    @property
    def cleared(self) -> bool:
        """Whether the outcomes show that whatever has changed has done the cost little harm."""
        return self._excess(HARMFUL) < -SAFE and not self.dearer

    @property
    def misses_more(self) -> bool:
        spared = self.seen.spared
        more = spared and self.seen.promised and spared["gap"] > 0
        return bool(more and is_off(spared, MISSED) and self._excess(MATERIAL) >= 0)

    def ranks_worse(self, errors: float = CLEAR) -> bool:
        found = self.seen.ranking
        if not found or found["assumed"] is None:
            return False
        return found["assumed"] - found["auc"] >= DROP and found["errors"] > errors

    def _saves(self, share: float, which: Literal["saving", "least_saving"]) -> bool:
        remedy, cost = self.seen.remedy, self.seen.cost
        saved = remedy[which] if remedy else None
        return bool(saved is not None and cost and saved > share * cost["estimate"])

    @property
    def improvable(self) -> bool:
        return self._saves(MATERIAL, "saving") and self._saves(MATERIAL / 5, "least_saving")

    @property
    def beaten_by(self) -> list[str]:
        others = self.seen.alternatives
        return [name for name, it in others.items() if it["allowed"] and it["saving"]["high"] < 0]

    @cached_property
    def alarms(self) -> list[Alarm]:
        """The gravest first."""
        seen, unclear = self.seen, not self.cleared
        # A threshold from elsewhere made no claim about the risks.
        risk = seen.promised is not None and is_off(seen.overall)
        # With far fewer positives, a low cost is no credit to the rule.
        halved = bool(seen.overall and abs(seen.overall["gap"]) > math.log(2))
        changed = risk or is_off(seen.near) or has_moved(seen.movement) or self.dearer
        raised: dict[Alarm, bool] = {
            "outcomes": bool(seen.doubts),
            "beaten": bool(self.beaten_by),
            "limit": any(limit["broken"] for limit in seen.limits),
            "cost": self.dearer,
            "ranking": unclear and self.ranks_worse(),
            "risk": risk and (unclear or halved),
            "misses": unclear and self.misses_more,
            "scores": unclear and has_moved(seen.movement),
            # More cases allow a finer rule and a smaller margin, which is no fault in this one.
            "waste": self.improvable and (changed or seen.promised is None),
        }
        return [alarm for alarm, is_raised in raised.items() if is_raised]

    @property
    def _can_move(self) -> bool:
        seen = self.seen
        if not seen.remedy:
            return False
        if seen.remedy["saving"] is not None:
            return self._saves(WORTH_A_MOVE, "saving")
        further = abs(seen.remedy["flags"] / 1000 - seen.flagged) > WORTH_A_MOVE
        return further and is_off(seen.overall, LIKELY)

    @property
    def unexplained(self) -> bool:
        """Whether the scores have moved, with too few outcomes to show what that means."""
        return "scores" in self.alarms and min(self.seen.evidence) < TELLING

    @cached_property
    def moved(self) -> SavedRule | None:
        """The rule to use from now on or, if the model must be refitted, until then."""
        wanted = self.advice == "move" or (self.advice == "refit" and self._can_move)
        again = self.seen.rechosen
        return again.make_rule() if wanted and again and again.make_rule else None

    @cached_property
    def advice(self) -> Advice:
        seen, alarms = self.seen, self.alarms
        if not alarms:
            return "keep"
        if self.ranks_worse(LIKELY) or (seen.rechosen and not seen.rechosen.useful):
            return "refit"
        same = seen.remedy and seen.rechosen and abs(seen.remedy["flags"] - 1000 * seen.flagged) < 1
        if self._can_move or "limit" in alarms or ("beaten" in alarms and not same):
            return "move"
        # No threshold does better, so the model is at fault or the cases are just harder.
        far = self.unexplained and is_far(seen.movement)
        return "refit" if far or "misses" in alarms else "keep"
