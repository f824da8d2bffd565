"""When a rule should not be trusted."""

from collections.abc import Iterator

from lessonlib.advice.cases.reading import Source
from lessonlib.advice.evidence.scores import Scores
from lessonlib.advice.findings.wording import WHOM, Words, in_full, rate
from lessonlib.advice.risk.meaning import DOUBTFUL
from lessonlib.advice.settings import Settings
from lessonlib.formats import whole

FEW = 50  # Below this many of a class, a rate within it is uncertain by over ten points.
WORTH_A_BAND = 0.1  # The share of the cost that a rule other than a threshold must save.

ASSUMED = (
    "All of this assumes that the model was not built on these cases, and that future cases will "
    "be like them."
)


def overlooked(source: Source) -> Iterator[str]:
    """Doubts about how the file was read, which come before the rule."""
    for name in source.likely_counts:
        yield (
            f"Column {name!r} looks like counts or weights, but each row was taken as one case. "
            "If it is, this rule is wrong: run again, and name the column with --weight."
        )
    for name in source.likely_cases:
        yield (
            f"Column {name!r} seems to show the same cases on several rows. If so, the ranges here "
            "are too narrow: run again, and name the column with --case."
        )


def undated(source: Source) -> Iterator[str]:
    for name in source.likely_dates[:1]:
        yield (
            f"Column {name!r} looks like dates. If it says when each case arose, name it with "
            "--date, to see whether the rule would have held as time passed."
        )


def _too_few(scores: Scores) -> Iterator[str]:
    for name, count in zip(("positives", "negatives"), scores.independent, strict=True):
        if round(count) < FEW:
            yield (
                f"Too few {name}: with only {whole(count)}, the rule and its cost are rough. "
                "Gather more cases."
            )


def _codes(say: Words) -> Iterator[str]:
    scores, policy = say.evidence.scores, say.evidence.policy
    for code in scores.codes:
        side = code.score - policy.threshold
        flagged = side <= 0 if say.asked["lower_is_riskier"] else side >= 0
        does, pays = "flags" if flagged else "does not flag", "would" if code.pays else "would not"
        cure = f" The rule {does} them, but flagging them {pays} pay: decide on them separately."
        yield (
            f"{rate(code.share)} of cases have a score of exactly {in_full(code.score)}, which "
            f"looks like a code for a missing score. Of those, {rate(code.positive)} are positive."
            + (cure if code.pays == (not flagged) and not policy.by_cost else "")
        )
    if scores.codes:
        return
    if scores.scale is None and 0 < scores.outside <= 0.1 * scores.rows and scores.distinct > 10:
        some = (
            "1 does not, in"
            if scores.outside == 1
            else f"{whole(scores.outside)} do not, the first in"
        )
        yield (
            f"Nearly all the scores lie between 0 and 1, but {some} row {scores.first_outside}. "
            "Correct any slips."
        )
    if scores.beyond_a_threshold > WORTH_A_BAND:
        yield (
            "The risk does not rise steadily with the score, so no threshold makes full use of it. "
            "Look at the picture of the risk, and have the model refitted."
        )


def _odd_scores(scores: Scores, asked: Settings) -> Iterator[str]:
    if scores.lean < DOUBTFUL and asked["lower_is_riskier"] is not None:
        yield "The scores look reversed, but were read in the direction that you gave. Check it."
    if scores.distinct == 1:
        yield "Every score is the same, so no threshold can tell the cases apart."
    elif scores.distinct == 2:
        yield (
            "The scores look like hard labels: they take only two values. Export the model's "
            "probabilities, so that there are thresholds to choose from."
        )
    elif scores.auc > 0.999:
        yield (
            "The scores part the outcomes almost perfectly. Check for leakage: the model may have "
            "seen these cases, or something that is known only afterwards."
        )


def _no_gain(say: Words) -> Iterator[str]:
    for name, whom in WHOM.items():
        if say.evidence.policy.name == name:
            why = "Within your limits" if say.evidence.limited else "At these costs"
            yield f"{why}, these cases show no gain from using the model. The rule flags {whom}."
        elif name in say.evidence.prices.unbeaten:
            yield f"No clear gain over flagging {whom}, which needs no model."


def cautions(say: Words) -> Iterator[str]:
    """Each reason to doubt the rule, the gravest first, with what to do about it."""
    yield from _odd_scores(say.evidence.scores, say.asked)
    yield from _codes(say)
    yield from _too_few(say.evidence.scores)
    yield from _no_gain(say)
