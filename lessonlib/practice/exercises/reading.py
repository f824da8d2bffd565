"""An exercise on what a fitted coefficient means."""

from typing import Any

import numpy as np

from lessonlib.practice.exercises.parts import Exercise, is_share


def apply_odds_ratio(p: Any, ratio: Any) -> Any:
    odds = ratio * p / (1 - p)
    return odds / (1 + odds)


EXERCISES: list[Exercise] = [
    Exercise(
        apply_odds_ratio,
        "Apply an odds ratio",
        "A case has probability `p`, and then something multiplies its odds by `ratio`. Return "
        "its new probability.",
        "Turn the probability into odds, multiply, and turn the odds back. The result stays below "
        "1, however large the ratio is.",
        [{"p": 0.2, "ratio": 3}, {"p": 0.9, "ratio": 2}, {"p": 0.4, "ratio": 0.25}],
        [
            (lambda p, r: p * r, "That treats it as a risk ratio. Multiply the odds, not p."),
            (
                lambda p, r: min(p * r, 1),
                "That treats it as a risk ratio. Multiply the odds, not p.",
            ),
            (
                lambda p, r: r * p / (1 - p),
                "Those are the new odds. Turn them back into a probability.",
            ),
            (lambda p, r: p * r / (1 + p * r), "Turn p into odds before you multiply."),
            (
                lambda p, r: apply_odds_ratio(p, 1 / r),
                "Multiply the odds by the ratio. Do not divide.",
            ),
            (
                lambda p, r: 1 - apply_odds_ratio(p, r),
                "That is the chance of no. The odds go on top.",
            ),
            (lambda p, r: apply_odds_ratio(1 - p, r), "The odds are upside down: p goes on top."),
            (lambda p, r: apply_odds_ratio(p, np.exp(r)), "On the log-odds scale, add log(ratio)."),
            (
                lambda p, r: apply_odds_ratio(p, 1 + r * (1 - p) / p),
                "Multiply the odds by the ratio. Do not add it.",
            ),
            (lambda p, r: r * p / (1 - p - r * p), "To go back, divide by 1 + odds, not 1 - odds."),
            (lambda p, r: 2 * r * p / (1 - p), "Brackets are missing round 1 + odds."),
            (lambda p, r: p, "The ratio is ignored."),
        ],
        "Return one number: the new probability.",
        (is_share, "A probability lies between 0 and 1."),
    ),
]
