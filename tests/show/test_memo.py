"""The memo's pictures, against the data that they are drawn from."""

import json
from functools import cache

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from pytest import approx
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

import lessonlib as ll
from lessonlib import show
from lessonlib.show.memos import charts
from tests.show.reading import drawn, faults, labels, layers, limits, titles

PEOPLE = ll.data.simulate_churn(250, seed=7)  # few enough that no curve is thinned
Y = PEOPLE["churned"].to_numpy() == 1
P = PEOPLE["true_probability"].to_numpy() + 1e-9 * np.arange(len(Y))  # with no ties
MISS = np.resize([100, 2000], len(Y))
TABLE = pd.DataFrame({"y": Y, "p": P, "margin": ll.logit(P), "miss": MISS})
TABLE = TABLE.assign(safety=1 - P, rating=np.digitize(P, [0.05, 0.15]))


@cache
def memo(score="p", **options):
    """The decision, its page, and the specification of each picture by title."""
    found = ll.decide(TABLE, label="y", score=score, **({"cost_fp": 40, "cost_fn": 600} | options))
    page = BeautifulSoup(show.memo_page(found, book="https://example.org/a&b"), "html.parser")
    specs = json.loads(json.dumps(charts(found), allow_nan=False))
    return found, page, {spec["description"]: spec for spec in specs}


def point(flagged, miss=600):
    return [1000 * flagged.mean(), 1000 * np.mean(40 * (flagged & ~Y) + miss * (~flagged & Y))]


def test_the_cost_curve_and_the_better_simple_rule():
    ax = memo()[2]["Cost curve"]
    expected = np.array([point(t <= P) for t in [np.inf, *np.unique(P)[::-1]]])
    assert drawn(ax, "-") == approx(expected)
    assert drawn(ax, "--")[:, 1] == approx(min(expected[0, 1], expected[-1, 1]))
    assert not layers(ax, "rect")


def test_with_a_cost_for_each_case_the_curve_follows_the_rules_own_order():
    found, _, axes = memo(cost_fn="miss")
    on_curve = point(found.threshold_for(MISS) <= P, MISS)
    assert approx(on_curve) in drawn(axes["Cost curve"], "-").tolist()


OPTIONS = [
    {},
    {"base_rate": 0.02},
    {"capacity": 0.2},
    {"min_recall": 0.9, "cost_fn": 60},
    {"cost_fn": "miss"},
    {"weight": "miss", "weights_are": "sampling"},
    {"score": "safety", "lower_is_riskier": True},
    {"score": "rating", "capacity": 0.15},
]


@pytest.mark.parametrize("options", OPTIONS, ids=lambda options: "-".join(options) or "plain")
def test_every_picture_marks_the_rule_where_the_text_puts_it(options):
    found, page, axes = memo(**options)
    own, counts = found.held_out, found.per_1000
    false_positive_rate = counts["false_alarms"] / (1000 - 1000 * counts["base_rate"])
    marks = {
        "Cost curve": [counts["flags"], own["cost"]],
        "ROC curve": [false_positive_rate, own["recall"]],
        "Precision-recall curve": [own["recall"], own["precision"]],
    }
    for title, (x, y) in marks.items():
        ax = axes[title]
        assert drawn(ax, "circle")[0] == approx([x, y])
        assert limits(ax, "x")[0] <= x <= limits(ax, "x")[1] and y <= limits(ax, "y")[1]
    assert drawn(axes["Precision-recall curve"], "--")[:, 1] == approx(counts["base_rate"])
    if found.policy == "threshold" and not found.lot:
        assert approx(marks["Precision-recall curve"]) in drawn(ax, "-").tolist()
    assert "1e" not in "".join(text.get_text() for text in page.select("svg text"))


EXTREMES = [{"base_rate": 0.002}, {"cost_fn": 90_000}, {"cost_fn": 0.01}, {"cost_fp": 1e-7}]


@pytest.mark.parametrize("options", [*OPTIONS, *EXTREMES], ids=str)
def test_words_are_inside_each_picture_and_clear_of_the_curves(options):
    drawings = memo(**options)[1].select("svg")
    assert [faults(svg) for svg in drawings] == [[]] * 4
    assert all("this rule" in drawings[each].text for each in (0, 2))


def test_large_costs_are_drawn_in_millions_and_the_unit_is_in_the_caption():
    _, page, axes = memo(cost_fp=40_000, cost_fn=600_000, unit="$x^$ 円")
    ax = axes["Cost curve"]
    assert titles(ax)[1] == "Cost per 1,000, in millions"
    ticks = layers(ax, "point")[0]["encoding"]["y"]["axis"]["values"]
    assert ticks[1] > 1e6
    assert " ".join(f"{tick / 1e6:g}" for tick in ticks) in " ".join(labels(page.svg))
    assert "in millions of $x^$ 円," in page.figcaption.text


def test_a_capacity_is_drawn_and_the_benchmark_keeps_it():
    found, page, axes = memo(capacity=0.2)
    assert drawn(axes["Cost curve"], "rect") == approx(np.array([[found.per_1000["flags"], 1000]]))
    assert drawn(axes["Cost curve"], "--")[:, 1] == approx(point(P > 1)[1])
    assert "flagging no one. Your limits rule out the shaded part" in page.figcaption.get_text()


def test_the_roc_curve():
    _, page, axes = memo()
    ax = axes["ROC curve"]
    across, up, _ = metrics.roc_curve(Y, P, drop_intermediate=False)
    assert titles(ax) == ("False-positive rate", "Recall")
    assert drawn(ax, "-") == approx(np.c_[across, up])
    assert f"(AUC) is {metrics.roc_auc_score(Y, P):.3f}," in page.select("figcaption")[2].text


@pytest.mark.parametrize("rate", [Y.mean(), 0.3])
def test_the_precision_recall_curve_is_for_deployment(rate):
    _, page, axes = memo(base_rate=rate)
    ax, weights = axes["Precision-recall curve"], np.where(Y, rate / Y.sum(), (1 - rate) / sum(~Y))
    precision, recall, _ = metrics.precision_recall_curve(Y, P, sample_weight=weights)
    assert titles(ax) == ("Recall", "Precision")
    steps = drawn(ax, "-")
    assert steps[1::2] == approx(np.c_[recall, precision][-2::-1])
    assert steps[::2] == approx(np.c_[recall[1:], precision[:-1]][::-1])
    average = metrics.average_precision_score(Y, P, sample_weight=weights)
    assert f"is {average:.3f}." in page.select("figcaption")[3].text


@pytest.mark.parametrize(
    ("score", "title", "across"),
    [
        ("p", "Reliability diagram", np.sort(P)),
        ("margin", "Risk by rank", np.arange(0.5, 250) / 250),
    ],
    ids=["probabilities", "margins"],
)
def test_the_risk_in_each_tenth_of_the_cases_and_where_it_pays(score, title, across):
    found, _, axes = memo(score)
    ax, tenths = axes[title], Y[P.argsort()].reshape(10, 25)
    expected = np.c_[across.reshape(10, 25).mean(axis=1), tenths.mean(axis=1)]
    assert drawn(ax, "circle") == approx(expected)
    ends = np.column_stack(proportion_confint(tenths.sum(axis=1), 25, method="wilson"))
    assert drawn(ax, "rule")[:, 1::2] == approx(ends, abs=1e-9)
    assert drawn(ax, ":")[:, 1] == approx(1 / 16)
    cut = drawn(ax, "--", "gold")[0, 0]
    assert np.mean(across >= cut) == approx(found.per_1000["flags"] / 1000)
    assert np.interp(cut, *drawn(ax, "-").T) == approx(1 / 16, rel=0.05)


def test_each_picture_links_to_its_own_chapter():
    chapters = ["choosing-a-threshold", "calibration", "curves", "curves"]
    assert [link["href"] for link in memo()[1].select("figcaption > a")] == [
        f"https://example.org/a&b/book/part3/{chapter}.html" for chapter in chapters
    ]


def test_the_page_leads_with_the_rule_and_prices_the_simple_rules():
    found, page, _ = memo()
    assert [p.get_text() for p in page.select("p.rule")] == [found.rule]
    costs = {row.th.get_text(): row.td.get_text() for row in page.tbody.select("tr")}
    assert costs["Flag everyone"] == f"{point(P >= 0)[1]:,.0f}"
    assert costs["Flag no one"] == f"{point(P > 1)[1]:,.0f}"


def test_in_a_notebook_the_memo_is_one_line_that_markdown_cannot_break_up():
    html = show.memo(memo()[0]).content
    assert "\n" not in html
    assert "  " not in html
    shown = BeautifulSoup(html, "html.parser")
    assert [h.text for h in shown.select(".memo > h3")] == [h.text for h in memo()[1].select("h2")]
    assert not shown.select("a")


def test_a_rule_from_the_latest_rows_is_drawn_among_those_rows_alone():
    calls = ll.data.scored_calls().query("date < '2009-05-01'")
    asked = {"label": "bought", "positive": "yes", "score": "full", "date": "date"}
    found = ll.decide(calls, cost_fp=1, cost_fn=4, capacity=0.3, **asked)
    latest = calls.sort_values("date")[-int(found.over_time["chosen_cases"]) :]
    bought, called = latest["bought"] == "yes", latest["full"] >= found.recommended_threshold
    assert len(latest) < len(calls)
    spec = json.loads(json.dumps(charts(found)[0]))
    assert drawn(spec, "--")[:, 1] == approx(4000 * bought.mean())
    cost = 1000 * np.mean((called & ~bought) + 4 * (bought & ~called))
    assert drawn(spec, "circle")[0] == approx([1000 * called.mean(), cost], rel=0.02)
    assert "per 1,000 cases like the latest" in found.rule
