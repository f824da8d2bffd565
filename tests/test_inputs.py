"""Awkward inputs get the right answer, or an error that names the cause."""

import math

import numpy as np
import pandas as pd
import pytest

import lessonlib as ll
from lessonlib.show import percent

Y = [0, 0, 1, 1]
SCORES = [0.1, 0.4, 0.35, 0.8]
COSTS = ll.Costs(fp=1, fn=5)
TAKE_LABELS_AND_SCORES = {
    "auc": ll.auc,
    "average_precision": ll.average_precision,
    "log_loss": ll.log_loss,
    "brier": ll.brier,
    "confusion": lambda y, s, **k: ll.confusion(y, s, threshold=0.4, **k),
    "sweep": lambda y, s, **k: ll.sweep(y, s, **k).tp.tolist(),
    "roc": lambda y, s, **k: ll.roc_curve(y, s, **k).to_json(),
    "pr": lambda y, s, **k: ll.precision_recall_curve(y, s, **k).to_json(),
    "calibration": lambda y, s, **k: ll.calibration_table(y, s, **k).to_json(),
    "cheapest": lambda y, s, **k: ll.cheapest_threshold(y, s, COSTS, **k),
    "f1": ll.f1_threshold,
    "benefit": lambda y, s, **k: ll.net_benefit(y, s, thresholds=0.2, **k).to_json(),
    "groups": lambda y, s, **k: ll.subgroup_table(y, s, [1, 2, 1, 2], threshold=0.4, **k).to_json(),
}
each = pytest.mark.parametrize(
    "measure", TAKE_LABELS_AND_SCORES.values(), ids=list(TAKE_LABELS_AND_SCORES)
)


@each
def test_every_coding_and_container_gives_the_same(measure):
    expected = measure([0, 0, 1, 1], SCORES)
    for y in ([False, False, True, True], [-1, -1, 1, 1], [0.0, 0.0, 1.0, 1.0]):
        assert measure(np.array(y), np.array(SCORES)) == expected
    assert measure(pd.Series([0, 0, 1, 1], dtype="Int64"), pd.Series(SCORES)) == expected
    words = pd.Series(["stay", "stay", "churn", "churn"], dtype="category")
    assert measure(words, SCORES, positive="churn") == expected
    assert measure([1, 1, 0, 0], SCORES, positive=0) == expected


@each
@pytest.mark.parametrize(
    ("y", "score", "cause"),
    [
        (["stay", "stay", "churn", "churn"], SCORES, "positive="),
        ([1, 1, 2, 2], SCORES, "positive="),
        ([0, 1, 2, 1], SCORES, "3 different values"),
        ([0, 0, 1, 1], [0.1, math.nan, 0.3, 0.8], "missing"),
        ([0, None, 1, 1], SCORES, "missing"),
        ([0, 0, 1, 1], [0.1, math.inf, 0.3, 0.8], "infinite"),
        ([], [], "no rows"),
        ([0, 1, 1], SCORES, "3 rows"),
        (pd.Series([0, 0, 1, 1]), pd.Series(SCORES, index=[3, 2, 1, 0]), "line up"),
        ([0, 0, 1, 1], [[1 - p, p] for p in SCORES], r"score\[:, 1\]"),
        ([0, 0, 1, 1], ["0.1", "0.4", "0.3", "0.8"], "must hold numbers"),
    ],
)
def test_bad_input_is_refused_with_its_cause(measure, y, score, cause):
    with pytest.raises(ll.InputError, match=cause):
        measure(y, score)


def test_the_positive_class_must_be_among_the_labels():
    y = ["stay", "stay", "churn", "churn"]
    assert ll.auc(y, SCORES, positive="churn") == 0.75
    with pytest.raises(ValueError, match="not among the labels"):
        ll.auc(y, SCORES, positive="Churn")


def test_tied_scores():
    assert ll.auc([1, 0, 0, 0], [0.5] * 4) == 0.5
    assert ll.average_precision([1, 0, 0, 0], [0.5] * 4) == 0.25


def test_one_class_only():
    for needs_both in (ll.auc, lambda y, x: ll.fit_logistic(x, y)):
        with pytest.raises(ll.InputError, match="only one class, with no negative case"):
            needs_both([1, 1, 1], [0.2, 0.5, 0.9])
    cells = ll.confusion([1, 1, 1], [0.2, 0.5, 0.9], threshold=0.5)
    assert (cells.tp, cells.fp, cells.fn, cells.tn) == (2, 0, 1, 0)
    assert percent(cells.specificity) == "undefined"


@pytest.mark.parametrize("dtype", [int, bool, np.uint8, np.float16, np.float32, float])
def test_certainty_is_never_clipped(dtype):
    assert ll.log_loss([1, 0], np.array([0, 0], dtype)) == math.inf
    assert ll.log_loss([1, 0], np.array([1, 0], dtype)) == 0


def test_scores_that_are_not_probabilities():
    assert ll.auc([0, 1], [0.2, 1.3]) == 1
    for needs_probabilities in (ll.log_loss, ll.brier, ll.calibration_table):
        with pytest.raises(ll.InputError, match="between 0 and 1"):
            needs_probabilities([0, 1], [0.2, 1.3])


def test_a_table_of_one_column_is_a_column():
    assert ll.auc(pd.DataFrame({"y": [0, 0, 1, 1]}), np.c_[SCORES]) == 0.75


def test_one_number_is_one_row():
    assert ll.gradient_descent(3, [1], rate=1, steps=1)["x"][1] == 1.5


def test_the_first_missing_value_is_found_even_among_words():
    with pytest.raises(ll.InputError, match=r"2 missing .* position 1\."):
        ll.base_rate(["stay", math.nan, "stay", math.nan], positive="churn")
    with pytest.raises(ll.InputError, match=r"position 2 of column 0\."):
        ll.fit_line([[1, 2], [2, 1], [math.nan, 5], [4, 4]], [0, 0, 1, 1])


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        ([[1, 2], [3], [4, 5], [6, 7]], "differ in length"),
        ({"a": [1, 2, 3, 4], "b": [1, 2]}, "4 rows but column 'b' has 2"),
        (pd.DataFrame(np.eye(4)[:, :3], columns=list("abb")), "two columns called 'b'"),
        (np.ones((4, 1, 1)), "must be a table"),
        (np.ones((4, 0)), "must be a table"),
        (np.eye(4), "more rows"),
    ],
)
def test_features_of_the_wrong_shape_are_refused(X, cause):
    with pytest.raises(ll.InputError, match=cause):
        ll.fit_logistic(X, [0, 1, 0, 1])


@pytest.mark.parametrize(
    "use",
    [
        lambda y, **k: ll.fit_line(SCORES, y, **k).slope,
        lambda y, **k: ll.fit_penalised(SCORES, y, penalty=1, **k).slope,
        lambda y, **k: ll.gradient_descent(SCORES, y, rate=1, steps=1, **k).to_json(),
        lambda y, **k: ll.calibration_line(y, SCORES, **k).slope,
        lambda y, **k: ll.variance_bands(y, SCORES, cuts=[0.5], **k).to_json(),
        lambda y, **k: ll.recall_threshold(y, SCORES, floor=1, **k),
        lambda y, **k: ll.precision_threshold(y, SCORES, floor=1, **k),
        lambda y, **k: ll.cost_curve(y, SCORES, COSTS, **k).to_json(),
        lambda y, **k: ll.case_costs(y, [0, 1, 0, 1], fp=1, fn=5, **k).tolist(),
    ],
)
def test_the_class_named_as_positive_is_the_one_used(use):
    assert use([1, 1, 0, 0], positive=0) == use([0, 0, 1, 1])


WORLD = ll.TwoNormals(positive_mean=1)
# Each of these takes a number from 0 to 1, ends included.
TAKE_A_SHARE = {
    "probability": ll.odds,
    "threshold": ll.implied_cost_ratio,
    "recall floor": lambda x: ll.recall_threshold(Y, SCORES, floor=x),
    "precision floor": lambda x: ll.precision_threshold(Y, SCORES, floor=x),
    "capacity": lambda x: ll.capacity_threshold(SCORES, share=x),
    "cut for a recall": WORLD.cut_for,
    "crossing": lambda x: ll.fit_logistic(SCORES, Y).crossing(x),
    "base rate": lambda x: ll.precision_at(x, recall=0.8, specificity=0.9),
    "recall": lambda x: ll.precision_at(0.1, recall=x, specificity=0.9),
    "specificity": lambda x: ll.precision_at(0.1, recall=0.8, specificity=x),
}
# And each of these a number strictly between them.
TAKE_AN_OPEN_SHARE = {
    "prior": lambda x: ll.TwoNormals(positive_mean=1, prior=x),
    "level": lambda x: ll.wilson_interval(1, 2, level=x),
    "old base rate": lambda x: ll.shift_base_rate(0.5, old=x, new=0.1),
    "new base rate": lambda x: ll.shift_base_rate(0.5, old=0.1, new=x),
}


def refused(use, values):
    """Those of the values that raise an InputError."""
    found = []
    for value in values:
        try:
            use(value)
        except ll.InputError:
            found.append(value)
    return found


@pytest.mark.parametrize("name", TAKE_A_SHARE)
def test_a_share_runs_from_zero_to_one(name):
    assert refused(TAKE_A_SHARE[name], [-0.01, 0, 1, 1.01]) == [-0.01, 1.01]


@pytest.mark.parametrize("name", TAKE_AN_OPEN_SHARE)
def test_some_shares_cannot_be_zero_or_one(name):
    assert refused(TAKE_AN_OPEN_SHARE[name], [0, 0.01, 0.99, 1]) == [0, 1]


def reported(positives=2, accuracy=0.5, recall=0.5):
    return ll.Confusion.from_accuracy(n=10, positives=positives, accuracy=accuracy, recall=recall)


# Each limit, with values just inside it and values just outside.
LIMITS = {
    "odds ratio": (lambda x: ll.apply_odds_ratio(0.5, x), [0.01], [0, math.inf]),
    "penalty": (lambda x: ll.fit_penalised(SCORES, Y, penalty=x), [0.01], [0, math.inf]),
    "positive mean": (lambda x: ll.TwoNormals(positive_mean=x), [0.01], [0]),
    "rate": (lambda x: ll.gradient_descent(SCORES, Y, rate=x, steps=1), [0], [-0.01]),
    "steps": (lambda x: ll.gradient_descent(SCORES, Y, rate=1, steps=x), [0], [-1, 1.5]),
    "bins": (lambda x: ll.calibration_table(Y, SCORES, bins=x), [1], [0, 2.5]),
    "equal": (lambda x: ll.calibration_table(Y, SCORES, equal=x), ["count"], ["size"]),
    "cuts": (lambda x: ll.variance_bands(Y, SCORES, cuts=[0.5, x]), [0.51], [0.5, 0.4]),
    "successes": (lambda x: ll.wilson_interval(x, 10), [0, 10], [-1, 11]),
    "values for a mean": (ll.mean_interval, [[1, 2]], [[1]]),
    "cell": (lambda x: ll.Confusion(tp=x, fp=1, fn=1, tn=1), [0], [-1, 0.5]),
    "reported recall": (lambda x: reported(recall=x), [0, 1], [-0.01, 1.01]),
    "reported accuracy": (lambda x: reported(recall=0, accuracy=x), [0], [-0.01]),
    "reported perfection": (lambda x: reported(recall=1, accuracy=x), [1], [1.01]),
    "reported positives": (lambda x: reported(positives=x), [0], [-1]),
    "net benefit": (lambda x: ll.net_benefit(Y, SCORES, thresholds=x), [0, 0.99], [1]),
    "false alarm": (lambda x: ll.Costs(fp=x, fn=5, tn=1), [1], [0.99]),
    "miss": (lambda x: ll.Costs(fp=5, fn=x, tp=1), [1], [0.99]),
    "action": (lambda x: ll.Costs.every_action(action=x, miss=0.5), [0, 0.5], [-0.01, 0.51]),
    "success": (lambda x: ll.Costs.every_action(action=1, miss=5, success=x), [1], [1.01]),
    "a case's false alarm": (lambda x: ll.case_thresholds(fp=[x], fn=1), [0], [-0.01]),
    "a case's miss": (lambda x: ll.case_thresholds(fp=1, fn=[x]), [0], [-0.01]),
    "a case's two costs": (lambda x: ll.case_thresholds(fp=0, fn=[1, x]), [0.01], [0]),
}


@pytest.mark.parametrize("name", LIMITS)
def test_each_limit_is_in_the_right_place(name):
    use, inside, outside = LIMITS[name]
    assert refused(use, inside + outside) == outside


def test_a_range_is_stated_in_full_and_never_ends_at_inf():
    with pytest.raises(ll.InputError, match=r"from 0 to 4294967295, not 4294967296\."):
        ll.data.simulate_churn(10, seed=2**32)
    with pytest.raises(ll.InputError, match=r"from 1 up, not 0\."):
        ll.calibration_table(Y, SCORES, bins=0)
