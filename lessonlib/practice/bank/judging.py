"""Questions on the confusion matrix, the curves and calibration."""

from random import Random

import lessonlib as ll
from lessonlib.practice.questions import MultipleChoice, Numeric, brief, choose, hundredths
from lessonlib.show import listing, number, percent


def _cells(random: Random) -> tuple[ll.Confusion, str]:
    tp, fp, fn = (random.randrange(*span, 5) for span in [(40, 120), (60, 240), (10, 60)])
    c = ll.Confusion(tp=tp, fp=fp, fn=fn, tn=1000 - tp - fp - fn)
    return c, f"A rule gives TP = {c.tp}, FP = {c.fp}, FN = {c.fn} and TN = {c.tn}."


def recall(random: Random) -> Numeric:
    c, given = _cells(random)
    return Numeric(
        f"{given} What is its recall?",
        key=c.recall,
        working=f"Of the {c.positives} positives, it flags {c.tp}.",
        mistakes=[
            (c.precision, "That is precision: you divided by the flagged cases."),
            (c.accuracy, "That is accuracy. Recall looks only at the positives."),
            (c.tp / c.n, "You divided by all the cases. Divide by the positives."),
        ],
    )


def precision(random: Random) -> Numeric:
    c, given = _cells(random)
    return Numeric(
        f"{given} What is its precision?",
        key=c.precision,
        working=f"Of the {c.flagged} flagged cases, {c.tp} are positive.",
        mistakes=[
            (c.recall, "That is recall: you divided by the positives."),
            (c.accuracy, "That is accuracy. Precision looks only at the flagged cases."),
        ],
    )


def false_positive_rate(random: Random) -> Numeric:
    """False-positive rate."""
    c, given = _cells(random)
    return Numeric(
        f"{given} What is its false-positive rate?",
        key=c.false_positive_rate,
        working=f"Of the {c.negatives} negatives, it flags {c.fp}.",
        mistakes=[
            (
                1 - c.precision,
                "That is the share of flags that are false. Divide by the negatives.",
            ),
            (c.specificity, "That is specificity. Take it from 1."),
            (c.fp / c.n, "You divided by all the cases. Divide by the negatives."),
        ],
    )


def positive_result(random: Random) -> Numeric:
    """What a positive result means."""
    rate = choose(random, [0.02, 0.04, 0.05], more=hundredths(1, 10))
    found = random.choice([0.7, 0.8, 0.85])
    cleared = random.choice([0.9, 0.95])
    return Numeric(
        f"A test has sensitivity {percent(found)} and specificity {percent(cleared)}. The "
        f"prevalence is {percent(rate)}. What is the chance that someone who tests positive is "
        "ill?",
        key=ll.precision_at(rate, recall=found, specificity=cleared),
        working=f"In 1,000 people it finds {brief(1000 * rate * found)} who are ill, and flags "
        f"{brief(1000 * (1 - rate) * (1 - cleared))} who are not. Divide the first by the sum.",
        mistakes=[
            (found, "That is the chance of a positive result if you are ill: the other way round."),
            (
                ll.precision_at(0.5, recall=found, specificity=cleared),
                "That would be right if half of those tested were ill.",
            ),
            (
                rate * found,
                "That is the chance of being ill and flagged. Divide by the chance of a flag.",
            ),
        ],
    )


def auc_by_pairs(random: Random) -> Numeric:
    """AUC by counting pairs."""
    scores = random.sample(range(1, 10), 4)
    ours, theirs = sorted(scores[:2]), sorted([*scores[2:], scores[0]])
    value = ll.auc([1, 1, 0, 0, 0], ours + theirs)
    return Numeric(
        f"The positives score {listing(ours)}. The negatives score {listing(theirs)}. What is the "
        "AUC?",
        key=value,
        working=f"Of the 6 pairs, the positive wins {round(6 * value - 0.5)} and ties 1, which "
        "counts half.",
        mistakes=[
            (value - 1 / 12, "A tie counts half, and you counted it as a loss."),
            (value + 1 / 12, "A tie counts half, and you counted it as a win."),
            (1 - value, "That is the chance that the negative scores higher."),
        ],
    )


def guessing_precision(random: Random) -> MultipleChoice:
    """Average precision with no information."""
    rate = random.randrange(2, 20)
    flat = ll.average_precision([1] * rate + [0] * (100 - rate), [0] * 100)
    return MultipleChoice(
        f"Positives make up {rate}% of the cases. What average precision does a constant score "
        "get?",
        answer=number(flat),
        working="A score with no information flags a fair sample, so its precision is the base "
        "rate.",
        mistakes=[
            (number(0.5), "That is its AUC. Average precision has a different baseline."),
            (number(1 - flat), "That is the majority baseline's accuracy."),
            (number(0), "Some of the flagged cases are positive by luck."),
        ],
    )


def auc_after_scaling(random: Random) -> MultipleChoice:
    """AUC after scaling."""
    value, factor = random.randrange(70, 95) / 100, random.choice([0.5, 0.8, 0.9])
    return MultipleChoice(
        f"A calibrated model has an AUC of {number(value)}. You multiply all its forecasts by "
        f"{factor}. What happens?",
        answer=f"The AUC stays at {number(value)}, and the calibration is spoilt.",
        working="The order is the same, and AUC sees nothing else. But every forecast is now too "
        "low.",
        mistakes=[
            (
                f"The AUC falls to {number(value * factor)}.",
                "AUC depends only on the order of the cases.",
            ),
            (
                "Neither the AUC nor the calibration changes.",
                "The outcomes have not changed, so the forecasts are now too low.",
            ),
        ],
    )


def brier_score(random: Random) -> Numeric:
    p = [random.randrange(5, 10) / 10, random.randrange(1, 7) / 10]
    score = ll.brier([1, 0], p)
    return Numeric(
        f"A customer who left was given {p[0]}, and one who stayed was given {p[1]}. What is the "
        "Brier score?",
        key=score,
        working=f"Average the squared errors, {number((1 - p[0]) ** 2)} and {number(p[1] ** 2)}.",
        mistakes=[
            (2 * score, "That is the total. Take the mean."),
            ((1 - p[0] + p[1]) / 2, "That is the mean absolute error. Square each error first."),
            (ll.log_loss([1, 0], p), "That is the log loss."),
        ],
    )


def read_a_bin(random: Random) -> MultipleChoice:
    """Reading a calibration bin."""
    forecast, cases = random.choice([0.3, 0.4, 0.6, 0.7]), random.choice([10, 20, 1000, 2000])
    seen = round(cases * (forecast + random.choice([-0.1, 0.1])))
    _, low, high = ll.wilson_interval(seen, cases)
    verdicts = ["The forecasts are too low.", "The forecasts are too high.", "It could be chance."]
    right = 0 if forecast < low else 1 if forecast > high else 2
    causes = [
        "Forecasts are too low when they fall below the interval for the observed share.",
        "Forecasts are too high when they lie above the interval for the observed share.",
        "With so many cases, the gap is far too large for chance.",
    ]
    return MultipleChoice(
        f"In one bin, {cases:,} cases had a mean forecast of {percent(forecast)}, and {seen:,} "
        "were positive. What should you conclude?",
        answer=verdicts[right],
        working=f"The 95% interval for the true share runs from {percent(low)} to {percent(high)}.",
        mistakes=[(verdicts[i], causes[i]) for i in range(3) if i != right],
    )
