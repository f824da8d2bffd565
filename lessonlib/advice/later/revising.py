"""The rule that a reader names, with whatever they say is different this time."""

from os import PathLike
from typing import Any, TypeVar

from msgspec import Struct, structs

from lessonlib.advice.decision import Decision
from lessonlib.advice.saved.rule import SavedRule
from lessonlib.advice.settings import checked_capacity
from lessonlib.errors import InputError

RuleLike = SavedRule | Decision | str | PathLike[str]
P = TypeVar("P", bound=Struct)
FIXED = (
    "A saved rule keeps its costs, and how its scores are read. To change those, choose a rule "
    "again with `lessonlib decide`, or check its threshold alone with --threshold."
)


def rule_of(given: object) -> SavedRule:
    if isinstance(given, Decision):
        return given.saved
    if isinstance(given, str | PathLike):
        return SavedRule.load(given)
    if not isinstance(given, SavedRule):
        raise InputError(
            "Give the rule first: the path of a saved rule, or what `decide` returned, and not "
            f"a {type(given).__name__}."
        )
    return given


def revised(part: P, **changes: Any) -> P:
    """A change that is None was not asked for."""
    return structs.replace(part, **{k: v for k, v in changes.items() if v is not None})


def with_columns(rule: SavedRule, score: str | None, miss: float | str | None) -> SavedRule:
    """For a file that has other names for them."""
    if miss is not None and not (isinstance(miss, str) and isinstance(rule.costs.miss, str)):
        raise InputError(FIXED)
    columns, costs = revised(rule.columns, score=score), revised(rule.costs, miss=miss)
    return revised(rule, columns=columns, costs=costs)


def with_capacity(rule: SavedRule, capacity: float | None) -> SavedRule:
    """A capacity that is given is rationed among all the cases that are worth flagging."""
    if (capacity := checked_capacity(capacity)) is None:
        return rule
    rule = revised(rule, limits=revised(rule.limits, capacity=capacity))
    return structs.replace(rule, flag=rule.uncapped, lot=None) if rule.uncapped else rule
