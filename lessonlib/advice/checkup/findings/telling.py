"""What the measurements show."""

from collections.abc import Iterator

from lessonlib.advice.checkup.measures import LIKELY, is_off
from lessonlib.advice.checkup.records import Calibration, Range
from lessonlib.advice.checkup.verdict import MISSED, Alarm, Verdict
from lessonlib.advice.findings.wording import WHOM, Amounts, Grid, as_asked, rate
from lessonlib.advice.later.movement import CLEAR, describe_movement, has_moved
from lessonlib.advice.saved.rule import SavedRule
from lessonlib.formats import between, number, percent, whole


def ends(found: Range) -> tuple[float, float, float]:
    return found["estimate"], found["low"], found["high"]


class Telling(Amounts):
    """Writes the amounts of one check, and gathers the paragraphs that raise an alarm."""

    def __init__(self, rule: SavedRule, verdict: Verdict) -> None:
        self.rule, self.verdict, self.seen = rule, verdict, verdict.seen
        typical = self.seen.cost or self.seen.promised
        super().__init__(rule.costs.unit, typical["estimate"] if typical else 0)
        self.warnings: list[str] = []

    def about(self, alarm: Alarm, text: str) -> str:
        if alarm in self.verdict.alarms:
            self.warnings.append(text)
        return text


def basis(say: Telling) -> str:
    seen, label = say.seen, say.rule.columns.label
    text = f"Of the cases in this file ({whole(seen.rows)}), it flags {rate(seen.flagged)}."
    if not seen.labelled:
        return f"{text} None has an outcome in {label!r}, so only the scores can be checked."
    if seen.doubts:
        return text
    if seen.labelled == seen.rows and seen.covered:
        return f"{text} All have a known outcome."
    text += f" The outcome is known for {whole(seen.labelled)} of them"
    if not seen.covered:
        return f"{text}, which is too few to use."
    part = f", which can stand for only {rate(seen.covered)} of the cases" * (seen.covered < 1)
    return (
        f"{text}{part}. We assume that a missing outcome is like the known ones of similar score."
    )


def doubts(say: Telling) -> Iterator[str]:
    for doubt in say.seen.doubts:
        which = f"the {whole(doubt['cases'])} {'' if doubt['flagged'] else 'un'}flagged cases"
        text = (
            f"Of {which} with an outcome, hardly any are positive, though many should be. If "
            "nobody found out their outcomes, leave those blank."
        )
        if doubt["only"] == "positives":
            text = (
                f"Of {which} with an outcome, hardly any are negative, and other cases are blank. "
                "If a blank means a negative, write that in. If positives come to light first, "
                "keep only the cases that are old enough for either outcome to be known."
            )
        yield say.about("outcomes", f"{text} These outcomes were not used.")


def scores(say: Telling) -> Iterator[str]:
    if not (found := say.seen.movement):
        return
    for text in describe_movement(found):
        yield say.about("scores", text)
    if not has_moved(found):
        yield (
            f"There is no clear change in the scores. {rate(found['reaching_now'])} reach the "
            f"threshold, against {rate(found['reaching_then'])} when the rule was chosen."
        )


def _against_promise(say: Telling, cost: Range) -> str:
    promised = say.seen.promised
    text = f"Mistakes cost {say.money(cost['estimate'])} per 1,000 cases"
    text += f" (a 95% range is {say.money(cost['low'])} to {say.money(cost['high'])})"
    if not promised:
        return f"{text}."
    text += f", where {say.money(promised['estimate'])} was promised."
    if say.verdict.dearer:
        return say.about("cost", f"{text} That is more than luck would explain.")
    if cost["estimate"] <= promised["estimate"]:
        return text
    return f"{text} The difference {'is small' if say.verdict.cleared else 'could be luck'}."


def _table(say: Telling, cost: Range) -> Grid:
    own = {"This rule": cost, "As promised": say.seen.promised}
    rows = [say.cost_row(name, found["estimate"]) for name, found in own.items() if found]
    for name, other in say.seen.alternatives.items():
        theirs, saving = other["cost"] or 0, ends(other["saving"])
        rows.append(say.cost_row(f"Flag {WHOM[name]}", theirs, saving, allowed=other["allowed"]))
    return Grid(f"Per 1,000 cases{say.counted_in}, with 95% ranges in brackets.", rows)


def _against_simple(say: Telling) -> Iterator[str]:
    for name, other in say.seen.alternatives.items():
        (saving, low, high), whom = ends(other["saving"]), WHOM[name]
        cheaper = f"Flagging {whom} would have cost {say.money(-saving)} less per 1,000 cases"
        if high < 0 and other["allowed"]:
            yield say.about("beaten", f"{cheaper}.")
        elif high < 0:
            yield f"{cheaper}, but your limits rule that out. Ask whether they can be eased."
        elif other["allowed"] and low <= 0 < high:
            yield f"There is no clear gain over flagging {whom}, which needs no model."
        elif low > 0 and not say.seen.cost:
            yield f"The rule saved {say.money(saving)} per 1,000 cases over flagging {whom}."


def costs(say: Telling) -> Iterator[str | Grid]:
    seen = say.seen
    if seen.cost:
        yield _against_promise(say, seen.cost)
    elif seen.covered:
        yield (
            "The whole cost cannot be measured, as some bands of scores have too few outcomes. To "
            "measure it, find out the outcomes of a random few cases, flagged or not."
        )
    yield from _against_simple(say)
    if seen.remedy and (saving := seen.remedy["saving"]) and "waste" in say.verdict.alarms:
        text = f"Another threshold should cost {say.money(saving)} less per 1,000 cases."
        yield say.about("waste", text)
    if seen.cost:
        yield _table(say, seen.cost)


def limits(say: Telling) -> Iterator[str]:
    seen, capacity = say.seen, say.rule.limits.capacity or 1
    said = {
        "capacity": ("The capacity is", "of the cases reach the threshold"),
        "min_recall": ("The floor on recall is", "of the positives were caught"),
        "min_precision": ("The floor on precision is", "of the flags were right"),
    }
    for limit in seen.limits:
        (name, what), found = said[limit["name"]], limit["found"]["estimate"]
        missed = found > limit["limit"] if limit["name"] == "capacity" else found < limit["limit"]
        text = f"{name} {as_asked(limit['limit'])}, {'but' if missed else 'and'} "
        text += f"{percent(found, 1)} {what}."
        if limit["broken"]:
            yield say.about("limit", f"{text} That breaks it by more than luck would explain.")
        else:
            yield text + " That could be luck." * missed
    if seen.reaching > seen.flagged:
        room = f"the capacity of {whole(capacity)} cases" if capacity > 1 else "the capacity"
        yield f"The flags are kept within {room}, and the figures here are for those flags."


def _calibration(say: Telling, where: str, found: Calibration, errors: float = CLEAR) -> str:
    text = f"{where}, {between(ends(found['found']), rate)} were positive"
    if found["assumed"] is None:
        return f"{text}."
    who = "earlier cases with these scores suggest" if say.seen.promised else "the scores say"
    return f"{text}, {'but' if is_off(found, errors) else 'and'} {who} {rate(found['assumed'])}."


def risks(say: Telling) -> Iterator[str]:
    seen, costs = say.seen, say.rule.costs
    if seen.overall:
        where = "Of all the cases" if seen.covered == 1 else "Of the cases that can be judged"
        yield say.about("risk", _calibration(say, where, seen.overall))
    if seen.spared and "misses" in say.verdict.alarms:
        yield say.about("misses", _calibration(say, "Of those not flagged", seen.spared, MISSED))
    if seen.near:
        where = f"Of the {whole(seen.near['cases'])} with outcomes that are nearest the threshold"
        text = _calibration(say, where, seen.near)
        if not isinstance(costs.miss, str):
            text += (
                f" Flagging pays from {rate(costs.false_alarm / (costs.false_alarm + costs.miss))}."
            )
        yield text
    if found := seen.ranking:
        text = (
            f"The AUC, which says how well the scores put cases in order, is {number(found['auc'])}"
        )
        if found["assumed"] is None:
            yield f"{text}."
        else:
            worse = say.verdict.ranks_worse(LIKELY if say.verdict.alarms else CLEAR)
            assumed = f"{'but' if worse else 'and'} the rule assumes {number(found['assumed'])}"
            yield say.about("ranking", f"{text}, {assumed}.")
