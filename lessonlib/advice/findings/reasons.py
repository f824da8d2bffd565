"""How the rule was worked out."""

from collections.abc import Iterator

from lessonlib.advice.cases.reading import Source
from lessonlib.advice.evidence.scores import Scores
from lessonlib.advice.findings.wording import Grid, Words, as_typed, rate
from lessonlib.formats import number, significant, whole

PLENTY = 50  # of each outcome, before matching them is evidence of calibration


def _formula(say: Words) -> str:
    asked = say.asked
    start = "Flagging a case pays when its risk is at least the cost of a false alarm divided by"
    if isinstance(miss := asked["cost_fn"], str):
        return f"{start} the sum of that and the case's own cost of a miss."
    alarm, missed = as_typed(asked["cost_fp"]), as_typed(miss)
    return f"{start} the sum of both costs: {alarm} ÷ ({alarm} + {missed}) = {say.break_even}."


def _fault(say: Words) -> str:
    """How the scores differ from risks, as far as the outcomes show."""
    scores, actual = say.evidence.scores, say.evidence.prices.per_1000["base_rate"]
    if scores.mean_forecast is None:
        return "Your scores rank the cases, but are not risks themselves."
    error = (actual * (1 - actual)) * sum(1 / n for n in scores.independent) ** 0.5
    if abs(scores.mean_forecast - actual) > 2 * error and rate(scores.mean_forecast) != rate(
        actual
    ):
        return (
            f"Your scores run {'high' if scores.mean_forecast > actual else 'low'}: as risks they "
            f"average {rate(scores.mean_forecast)}, but {rate(actual)} of cases are positive."
        )
    return "The outcomes do not show that your scores can be taken as risks just as they stand."


def _reading(say: Words) -> str:
    evidence, scores = say.evidence, say.evidence.scores
    if evidence.method == "base_rate":
        return (
            "The scores seem to say nothing about the outcome, so the share of positives decides."
        )
    if evidence.stakes_matter:
        return (
            "Among cases with the same score, the cost of a miss seems to go with the outcome. So "
            "each case's risk was estimated from its score and its cost together."
        )
    if evidence.method == "recalibrated":
        return f"{_fault(say)} So the risk at each score was estimated from the outcomes."
    if min(scores.independent) >= PLENTY:
        return "Your scores match the outcomes (they are calibrated), so they are used as risks."
    return (
        "The outcomes are too few to show that your scores are calibrated, but no curve fitted to "
        "them does better, so the scores are used as risks."
    )


def give_reason(say: Words) -> str:
    """A few sentences on how the scores were read."""
    scale = say.evidence.scores.scale
    said = [
        _formula(say),
        "The scores are read as percentages." if scale == 100 else "",
        "They are read as the chance of a negative."
        if scale and say.asked["lower_is_riskier"]
        else "",
        _reading(say),
        "Your limits then move the rule." if say.evidence.limited else "",
    ]
    return " ".join(filter(None, said))


def notes(say: Words, source: Source) -> Iterator[str]:
    """What was skipped or assumed."""
    yield from source.table.notes
    asked, scores = say.asked, say.evidence.scores
    if source.weights_are:
        kind, other = "counts of cases", "sampling"
        if source.weights_are == "sampling":
            kind, other = "sampling weights", "counts"
        unsure = not asked["weights_are"] and source.whole_weights
        cure = f" If they are not, give --weights-are {other}." if unsure else ""
        yield f"The numbers in {asked['weight']!r} are taken as {kind}.{cure}"
    if asked["case"] or source.weights_are == "sampling":
        positives, negatives = map(whole, scores.independent)
        yield (
            f"As evidence, the {whole(scores.rows)} rows are worth {positives} independent "
            f"positives and {negatives} negatives."
        )


def _calibration(scores: Scores, base: float) -> dict[str, str]:
    if scores.brier is None:
        return {}
    bins, guess = scores.calibration, significant(base * (1 - base))
    off = sum(not b["low"] <= b["forecast"] <= b["high"] for b in bins)
    return {
        "Brier score": f"{significant(scores.brier)} (guessing: {guess})",
        "Calibration": f"{off} of {len(bins)} bins miss their 95% interval",
    }


def measures(say: Words) -> Grid:
    """How good the scores are, and where tuning would cut them."""
    scores, base = say.evidence.scores, say.evidence.prices.per_1000["base_rate"]
    counts = f"{whole(scores.positives)} of {whole(scores.rows)}"
    weighted = " by weight" * (abs(scores.positives / scores.rows - scores.base_rate) > 1e-12)
    precision = f"{significant(scores.average_precision)} (guessing: {significant(base)})"
    facts = {
        "Positives in the file": f"{counts} ({rate(scores.base_rate)}{weighted})",
        "AUC": f"{number(scores.auc, 3)} (guessing: 0.5)",
        "Average precision": precision,
        **_calibration(scores, base),
        "Cheapest threshold in hindsight": say.threshold(say.evidence.tuned_threshold),
    }
    caption = "For the analyst." + " All but the first are for the latest cases." * say.from_latest
    return Grid(caption, [{"Measure": k, "Value": v} for k, v in facts.items()])
