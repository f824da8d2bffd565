"""What to do about it."""

from collections.abc import Iterator

from lessonlib.advice.checkup.findings.telling import WHOM, Telling
from lessonlib.advice.checkup.measures import LIKELY
from lessonlib.advice.checkup.verdict import HARMFUL, TELLING
from lessonlib.advice.findings.wording import how_many, in_full
from lessonlib.advice.later.wording import in_words
from lessonlib.formats import percent

AGAIN = "Check again with the next batch."
INPUTS = "First make sure that no input is broken, and that the model has not been changed."
OUTCOMES = (
    "Only outcomes can show whether the rule is still sound, so check again when you have them."
)


def headline(say: Telling) -> str:
    verdict, seen = say.verdict, say.seen
    if verdict.advice == "move":
        return "Move the threshold: the rule does not hold on these cases."
    if verdict.advice == "refit" and seen.rechosen:
        return "Refit the model: the rule does not hold on these cases."
    if verdict.advice == "refit":
        return "Plan to refit the model: these cases are unlike those that it was judged on."
    if verdict.unexplained:
        return "Keep the rule for now, but do not count on its promise: the scores have moved."
    if verdict.alarms:
        return (
            "Keep the rule, but do not count on its promise: no other threshold is clearly better."
        )
    if not seen.cost:
        return "Keep the rule: it holds, as far as these cases can show."
    return "Keep the rule: it holds on these cases."


def _keep(say: Telling) -> Iterator[str]:
    seen, verdict = say.seen, say.verdict
    if verdict.unexplained:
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


def _no_gain(say: Telling) -> str:
    rival = say.seen.rechosen and say.seen.rechosen.rival
    return f" Even so, it shows no clear gain over flagging {WHOM[rival]}." if rival else ""


def _move(say: Telling) -> Iterator[str]:
    seen, moved = say.seen, say.verdict.moved
    if not (remedy := seen.remedy):
        yield "Gather more outcomes, and choose it again."
        return
    flags = f"{how_many(remedy['flags'])} per 1,000 cases, where this one flags "
    flags += how_many(1000 * seen.flagged)
    if moved:
        yield f"These cases give a new rule. {in_words(moved)} That flags {flags}.{_no_gain(say)}"
        yield (
            "Save it (--save) to use it. It suits cases like these, so if this batch was unusual, "
            "choose again on several batches, with their dates."
        )
    elif remedy["threshold"] is not None:
        yield (
            f"The room now runs out at a score of {in_full(remedy['threshold'])}. {INPUTS} When "
            "you have outcomes for these cases, choose again."
        )
    else:
        yield (
            f"The outcomes suggest a rule that flags about {flags}. They cannot place it exactly, "
            "so gather more, across all the scores, and choose again."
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
    elif again.rule:
        why = "The scores say little or nothing about these outcomes."
    else:
        why = "On these outcomes, the scores run the wrong way or cannot promise your limits."
    yield f"{why} {INPUTS}"
    if moved := say.verdict.moved:
        better = "Until then, this rule should cost less, and you can save it (--save)."
        yield f"{better} {in_words(moved)}{_no_gain(say)}"


def steps(say: Telling) -> Iterator[str]:
    return {"keep": _keep, "move": _move, "refit": _refit}[say.verdict.advice](say)
