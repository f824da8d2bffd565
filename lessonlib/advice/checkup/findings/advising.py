"""What to do about it."""

from collections.abc import Iterator

from lessonlib.advice.checkup.findings.telling import Telling
from lessonlib.advice.checkup.measures import LIKELY
from lessonlib.advice.checkup.verdict import HARMFUL, TELLING
from lessonlib.advice.findings.cautions import FEW
from lessonlib.advice.findings.wording import WHOM, how_many, in_full
from lessonlib.advice.later.wording import in_words
from lessonlib.advice.saved.rule import SavedRule
from lessonlib.formats import percent

AGAIN = "Check again with the next batch."
INPUTS = "First make sure that no input is broken, and that the model has not been changed."
OUTCOMES = (
    "Only outcomes can show whether the rule is still sound, so check again when you have them."
)


def _why(say: Telling) -> str:
    """The gravest alarm, in a few words."""
    alarm, overall = next((a for a in say.verdict.alarms if a != "outcomes"), ""), say.seen.overall
    if alarm == "beaten":
        return f"flagging {WHOM[say.verdict.beaten_by[0]]} would have cost less"
    if alarm == "risk" and overall:
        return f"{'more' if overall['gap'] > 0 else 'fewer'} cases were positive than it assumes"
    return {
        "limit": "it breaks a limit",
        "cost": "it cost more than it promised",
        "ranking": "the scores put cases in a worse order",
        "misses": "it misses more positives than it did",
        "scores": "the cases are unlike those that it was chosen on",
    }.get(alarm, "another threshold would cost less")


def headline(say: Telling) -> str:
    verdict, seen = say.verdict, say.seen
    if verdict.advice == "move":
        return f"Move the threshold. The rule does not hold: {_why(say)}."
    if verdict.advice == "refit" and seen.rechosen:
        return f"Refit the model. The rule does not hold: {_why(say)}."
    if verdict.advice == "refit":
        return "Plan to refit the model: these cases are unlike those that it was judged on."
    if seen.doubts:
        return "Keep the rule for now, but look at the outcomes: some cannot be used as they stand."
    if verdict.unexplained and seen.movement:
        what = "scores have" if seen.movement["scores_moved"] else "share that it flags has"
        return f"Keep the rule for now, but do not count on its promise: the {what} moved."
    if verdict.alarms:
        return (
            "Keep the rule, but do not count on its promise: no other threshold is clearly better."
        )
    if not seen.cost:
        return "Keep the rule: it holds, as far as these cases can show."
    return "Keep the rule: it holds on these cases."


def _keep(say: Telling) -> Iterator[str]:
    seen, verdict = say.seen, say.verdict
    if seen.doubts:
        yield "Mend them, and check again. If they are right, much has changed, so choose afresh."
    elif verdict.unexplained:
        yield f"{INPUTS} {OUTCOMES}"
    elif verdict.alarms and seen.cost:
        yield f"Plan for about {say.money(seen.cost['estimate'])} per 1,000 cases. {AGAIN}"
    elif verdict.alarms:
        yield f"Its cost is no longer what was promised, and may be higher. {AGAIN}"
    elif not seen.covered:
        yield (
            "Outcomes can change while the scores stay as they were, and only outcomes will show "
            "that. Check again when you have some."
        )
    elif seen.cost and seen.promised and not verdict.cleared:
        yield f"These outcomes do not rule out a cost {percent(HARMFUL)} above the promise. {AGAIN}"
    elif min(seen.evidence) < TELLING:
        yield f"So few outcomes would show only a large fault. {AGAIN}"
    if verdict.improvable and seen.remedy and (saving := seen.remedy["saving"]):
        yield (
            f"These further cases allow a finer rule, which should save {say.money(saving)} per "
            "1,000. To get it, choose again on all the cases together."
        )


def _new_rule(say: Telling, rule: SavedRule) -> str:
    seen = say.seen
    text = f"{in_words(rule)} That flags {_flags(say)}."
    if rival := seen.rechosen and seen.rechosen.rival:
        text += f" Even so, it shows no clear gain over flagging {WHOM[rival]}."
    if min(seen.evidence) < FEW:
        text += " It rests on few outcomes, so it is rough."
    return text


def _flags(say: Telling) -> str:
    new = say.seen.remedy["flags"] if say.seen.remedy else 0
    old = how_many(1000 * say.seen.flagged)
    return f"{how_many(new)} per 1,000 cases, where this one flags {old}"


def _move(say: Telling) -> Iterator[str]:
    seen, moved = say.seen, say.verdict.moved
    if not (remedy := seen.remedy):
        yield "Gather more outcomes, and choose it again."
        return
    if moved:
        yield f"These cases give a new rule. {_new_rule(say, moved)}"
        yield (
            "The new rule suits cases like these. If this batch was unusual, choose again on "
            "several batches, with their dates. Otherwise, keep the new rule with --save."
        )
    elif remedy["threshold"] is not None:
        yield (
            f"The room now runs out at a score of {in_full(remedy['threshold'])}. {INPUTS} When "
            "you have outcomes for these cases, choose again."
        )
    else:
        yield (
            f"The outcomes suggest a rule that flags about {_flags(say)}. They cannot place it "
            "exactly, so gather more, across all the scores, and choose again."
        )


def _refit(say: Telling) -> Iterator[str]:
    again = say.seen.rechosen
    if not again:
        yield f"{INPUTS} {OUTCOMES}"
        return
    if say.verdict.ranks_worse(LIKELY):
        why = "The scores put cases in a worse order than they did, which no threshold can repair."
    elif again.useful:
        why = "The scores miss more positives than they did, and no threshold repairs that."
    elif again.make_rule:
        why = "The scores say little or nothing about these outcomes."
    else:
        backwards = say.seen.ranking and say.seen.ranking["auc"] < 0.5
        fault = "run the wrong way" if backwards else "cannot promise your limits"
        why = f"On these outcomes, the scores {fault}."
    yield f"{why} {INPUTS}"
    if moved := say.verdict.moved:
        better = "Until then, a new rule should cost less."
        yield f"{better} {_new_rule(say, moved)} Keep it with --save."


def steps(say: Telling) -> Iterator[str]:
    return {"keep": _keep, "move": _move, "refit": _refit}[say.verdict.advice](say)
