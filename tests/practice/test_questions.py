import math
import re
from collections import defaultdict

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from statsmodels.stats.proportion import proportion_confint

from lessonlib.data import twelve_students
from lessonlib.practice.bank import QUESTIONS
from lessonlib.practice.bank.chapters import CHAPTERS
from lessonlib.practice.questions import Numeric, variants
from lessonlib.practice.worksheet import unseen
from tests.practice import part4
from tools import ROOT, contents

BOOK = "".join(p.read_text("utf-8") for p in (ROOT / "book").rglob("*.md"))

# Each key, worked out afresh from the numbers that the reader sees, in the order they appear.
SOLVERS = part4.SOLVERS | {
    "base_rate": lambda left, stayed: left / (left + stayed),
    "majority_baseline": lambda p: p,
    "outcome_variance": lambda p, *_: p - p * p,
    "log_loss_of_a_stayer": lambda p: -math.log(1 - p),
    "line_reaches_zero": lambda start, drop: start / drop,
    "break_even": lambda fp, fn: 1 / (1 + fn / fp),
    "cost_of_flagging": lambda p, fp, _: fp - p * fp,
    "squashed_cut": lambda z: (1 + math.tanh(z / 2)) / 2,
    "implied_ratio": lambda t: 1 / t - 1,
    "hinge_loss": lambda z: max(0, 1 + z),
    "bayes_floor": lambda share, low, high: share * low + (1 - share) * (1 - high),
    "posterior": lambda prior, ratio: prior * ratio / (prior * ratio + 1 - prior),
    "score_to_probability": lambda z: (1 + math.tanh(z / 2)) / 2,
    "probability_to_log_odds": lambda p: math.log(p) - math.log(1 - p),
    "tipping_point": lambda intercept, slope: -intercept / slope,
    "record_likelihood": lambda a, b, c: a * b * (1 - c),
    "gradient_step": lambda _, x, rate: rate * x / 2,
    "compound_odds_ratio": lambda beta, days: math.exp(beta) ** days,
    "risk_after": lambda p, ratio: p * ratio / (1 - p + p * ratio),
    "recall": lambda tp, fp, fn, tn: tp / (tp + fn),
    "precision": lambda tp, fp, fn, tn: tp / (tp + fp),
    "false_positive_rate": lambda tp, fp, fn, tn: fp / (fp + tn),
    "positive_result": lambda se, sp, p: se * p / (se * p + (1 - sp) * (1 - p)),
    "auc_by_pairs": lambda *s: sum((a > b) + (a >= b) for a in s[:2] for b in s[2:]) / 12,
    "brier_score": lambda a, b: ((1 - a) ** 2 + b**2) / 2,
    "undo_rebalancing": lambda p, rate: p * rate / (p * rate + (1 - p) * (1 - rate)),
    "total_cost": lambda _, fp, fn, alarm, miss: fp * alarm + fn * miss,
    "partial_success": lambda offer, works, loss: offer / (works * loss),
    "benefit": lambda t, tp, fp, *_: tp - fp * t / (1 - t),
    "flag_everyone": lambda n, buyers, call, miss: min((n - buyers) * call, buyers * miss),
}


def what_accuracy_implies(accuracy, rate):
    """Try every rule on 100 cases, and see how many positives those of this accuracy catch."""
    positives, right = round(100 * rate), round(100 * accuracy)
    catches = {tp for tp in range(positives + 1) if 0 <= right - tp <= 100 - positives}
    if catches == {0}:
        return "flagging nobody"
    return "may or may not" if 0 in catches else "It finds"


def default_slope(hours_in_a_block, _):
    students = twelve_students()
    blocks = students[["hours"]].to_numpy() / hours_in_a_block
    fit = LogisticRegression(solver="newton-cholesky", tol=1e-8).fit(blocks, students["passed"])
    return f"{fit.coef_.item():.2f}"


def verdict_on_a_bin(cases, forecast, positives):
    low, high = proportion_confint(positives, cases, method="wilson")
    return "too low" if forecast < low else "too high" if forecast > high else "chance"


# The same for multiple choice. Each gives words that the right option has and the others lack.
CHOOSERS = part4.CHOOSERS | {
    "accuracy_trap": what_accuracy_implies,
    "which_model": lambda *losses: f"Model {'ABC'[np.argmin(losses[1::2])]}",
    "default_penalty": default_slope,
    "guessing_precision": lambda rate: f"{rate:.2f}",
    "auc_after_scaling": lambda auc, factor: f"stays at {auc:.2f}" if factor != 1 else "Neither",
    "read_a_bin": verdict_on_a_bin,
    "hidden_threshold": lambda p, cut: f"{cut * p / (cut * p + (1 - cut) * (1 - p)):.2f}",
    "spare_capacity": lambda _, worthwhile, room: f"{min(worthwhile, room):.0f}",
    "drifted": lambda _, forecast, rate: "Recalibrate" if forecast != rate else "Nothing",
}


def versions(name):
    """All that the site or a worksheet can show."""
    return [*variants(QUESTIONS[name]), *unseen(name)]


def numbers_in(text):
    found = re.findall(r"(−?\d+(?:,\d{3})*(?:\.\d+)?)(%?)", text)
    return [float(n.replace("−", "-").replace(",", "")) / (100 if p else 1) for n, p in found]


@pytest.mark.parametrize("name", SOLVERS)
def test_the_key_answers_the_question_as_it_is_worded(name):
    for made in versions(name):
        assert made.key == pytest.approx(SOLVERS[name](*numbers_in(made.ask))), made.ask


@pytest.mark.parametrize("name", CHOOSERS)
def test_the_right_option_answers_the_question_as_it_is_worded(name):
    for made in versions(name):
        words = CHOOSERS[name](*numbers_in(made.ask))
        assert [option for option in made.options if words in option] == [made.answer], made.ask


@pytest.mark.parametrize("name", QUESTIONS)
def test_no_mistake_is_marked_right_and_each_has_a_cause(name):
    assert len(variants(QUESTIONS[name])) >= 3
    for made in versions(name):
        assert made.mistakes
        for wrong, cause in made.mistakes:
            assert cause.endswith(".")
            if isinstance(made, Numeric):
                for typed in (wrong, wrong if made.count else float(f"{wrong:.2g}")):
                    assert abs(typed - made.key) > made.tolerance(made.key)
            else:
                assert wrong != made.answer
        if isinstance(made, Numeric):
            rounded = round(made.key) if made.count else float(f"{made.key:.2g}")
            assert abs(rounded - made.key) <= made.tolerance(made.key)


@pytest.mark.parametrize("name", QUESTIONS)
@pytest.mark.slow
def test_no_number_that_starts_with_a_vowel_follows_a(name):
    for made in versions(name):
        assert not re.search(r"\b[Aa] £?(8|1[18]\b)", f"{made.ask} {made.working}")


def test_worksheets_know_each_chapters_questions():
    asked = defaultdict(list)
    for page in contents.pages():
        for name in re.findall(r'(?m)^question\("(\w+)"', (ROOT / page.file).read_text("utf-8")):
            asked[(page.parent or page).number].append(name)
    assert asked == CHAPTERS, "Correct lessonlib/practice/bank/chapters.py."


def test_every_question_is_in_the_book_once():
    assert sorted(re.findall(r'question\("(\w+)"\)', BOOK)) == sorted(QUESTIONS)
    assert len(QUESTIONS) >= 30


def test_a_question_whose_mistake_cannot_be_told_apart_is_refused():
    with pytest.raises(ValueError, match="same answer"):
        variants(lambda _: Numeric("?", key=0.5, working="", mistakes=[(0.503, "No.")]))


@pytest.mark.parametrize(
    ("key", "count", "shown", "near", "far"),
    [
        (0.2468, False, "0.247", 0.25, 0.24),
        (38, False, "38", 38, 39),
        (0.25, False, "0.25", 0.25, 0.26),
        (0.2496, False, "0.250", 0.25, 0.24),
        (100, False, "100", 100, 110),
        (0, False, "0", 0, 0.001),
        (40, True, "40", 40, 41),
    ],
)
def test_how_a_key_is_shown_and_how_near_an_answer_must_be(key, count, shown, near, far):
    made = Numeric("?", key=key, working="", mistakes=[], count=count)
    assert made.answer == shown
    assert abs(near - key) <= made.tolerance(key) < abs(far - key)
