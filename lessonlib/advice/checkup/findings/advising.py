"""What to do about it."""

from collections.abc import Iterator

from lessonlib.advice.checkup.findings.telling import Telling
from lessonlib.advice.checkup.measures import LIKELY
from lessonlib.advice.checkup.verdict import HARMFUL, TELLING
from lessonlib.advice.findings.wording import how_many, in_full
from lessonlib.advice.later.wording import in_words
from lessonlib.formats import percent

AGAIN = "Check again with the next batch."
INPUTS = "First look for a broken input or a changed model, which no new rule will mend."


def headline(say: Telling) -> str:
    verdict, seen = say.verdict, say.seen
    if verdict.advice == "move":
        return "Move the threshold: the rule does not hold on these cases."
    if verdict.advice == "refit":
        return (
            "Refit the model: the rule does not hold on these cases."
            if seen.rechosen
            else ("Plan to refit the model: these cases are unlike those that it was judged on.")
        )
    if verdict.alarms:
        return "Keep the rule, but not its promise: no other threshold should do clearly better."
    if not seen.cost:
        return "Keep the rule: it holds, as far as these cases can show."
    return "Keep the rule: it holds on these cases."


def _keep(say: Telling) -> Iterator[str]:
    seen, verdict = say.seen, say.verdict
    if verdict.alarms and seen.cost:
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


def _move(say: Telling) -> Iterator[str]:
    seen, moved = say.seen, say.verdict.moved
    if not (remedy := seen.remedy):
        yield "Gather more outcomes, and choose it again with `lessonlib decide`."
        return
    flags = f"{how_many(remedy['flags'])} per 1,000 cases, where this one flags "
    flags += how_many(1000 * seen.flagged)
    if moved:
        yield f"These cases give a new rule. {in_words(moved)} That flags {flags}."
        yield (
            "Give --save to keep it. It suits cases like these, so if this batch was unusual, "
            "choose on more batches with `lessonlib decide` and --date."
        )
    elif remedy["threshold"] is not None:
        yield (
            f"The room now runs out at a score of {in_full(remedy['threshold'])}. {INPUTS} When "
            "you have outcomes for these cases, choose again with `lessonlib decide`."
        )
    else:
        yield (
            f"The outcomes suggest a rule that flags about {flags}. They cannot place it exactly, "
            "so gather more, across all the scores, and choose again with `lessonlib decide`."
        )


def _refit(say: Telling) -> Iterator[str]:
    again = say.seen.rechosen
    if not again:
        yield f"{INPUTS} The rule may still be sound: check again when you have more outcomes."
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
        yield f"Until then, this rule should cost less, and --save keeps it. {in_words(moved)}"


def steps(say: Telling) -> Iterator[str]:
    return {"keep": _keep, "move": _move, "refit": _refit}[say.verdict.advice](say)
