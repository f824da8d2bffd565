"""The pictures of several models, of periods and of a check."""

import json
from functools import cache

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from pytest import approx

import lessonlib as ll
from lessonlib import show
from lessonlib.show.memos import charts, is_memo
from tests.show.reading import drawn, faults, labels, limits, rows

PEOPLE = ll.data.simulate_churn(2000, seed=7)
Y, P = PEOPLE["churned"].to_numpy() == 1, PEOPLE["true_probability"].to_numpy()
NOISE = np.random.default_rng(0).normal(size=(20, len(Y)))
ODD = '"]+datum.x}</text><b>&amp; clip1 class="a" \x1b'
LONG = "W" * 30 + " boosted trees with every feature, tuned in version 2"
TABLE = pd.DataFrame({"y": Y, "p": P, "safety": 1 - P, ODD: ll.logit(P) + NOISE[0], LONG: NOISE[1]})
TABLE["rating"], TABLE["close"] = np.digitize(P, [0.05, 0.15]), 1e6 + P / 1000
for name, step in {"day": "4h", "hour": "40min", "year": "3D"}.items():
    TABLE[name] = pd.date_range("2024-01-01", periods=len(Y), freq=step)
LATER = TABLE.assign(p=P**0.7)
ASKED = {"label": "y", "score": "p", "cost_fp": 40, "cost_fn": 600}


def decided(table=TABLE, **options):
    return ll.decide(table, **ASKED | options)


def by_title(found):
    specs = json.loads(json.dumps(charts(found), allow_nan=False))
    return {spec["description"]: spec for spec in specs}


def page_of(found):
    return BeautifulSoup(show.memo_page(found), "html.parser")


@cache
def compared():
    return decided(score=[LONG, "p", ODD])


def test_each_models_extra_cost_is_beside_its_name_and_the_zero_line():
    *_, spec = charts(compared())
    models = compared().comparison["models"]
    assert [model["score"] for model in models] == ["p", ODD, LONG]
    dots = rows(spec, "circle")
    assert dots[:, 0] == approx([model["extra_cost"] for model in models])
    assert (np.diff(dots[:, 1]) < 0).all()
    ends = [[model["extra_low"], model["extra_high"]] for model in models[1:]]
    assert rows(spec, "rule", "--ptd-line")[:, ::2] == approx(np.array(ends))
    assert (drawn(spec, "rule", "muted")[:, ::2] == 0).all()
    assert limits(spec, "x")[0] < min(0, np.min(ends)) < np.max(ends) < limits(spec, "x")[1]


def test_a_models_name_stays_text_and_a_long_one_keeps_both_ends():
    page = page_of(compared())
    chosen, odd, long, _ = labels(page.select("svg")[-1])[-4:]
    assert chosen == "p (chosen)"
    assert odd.startswith('"]+datum.x}</text>') and odd.endswith('class="a" \\x1b')
    assert long.startswith("WWW") and long.endswith("version 2") and "…" in long
    assert not page.select("b")


def test_each_month_is_drawn_under_its_own_name():
    found = decided(date="day")
    specs, months = by_title(found), TABLE.groupby(TABLE["day"].dt.to_period("M"))
    rate, cost, cases = months["y"].mean(), specs["Cost over time"], specs["Cases over time"]
    assert drawn(cases, "circle") == approx(np.c_[range(len(rate)), rate])
    reaching = months["p"].agg(lambda p: np.mean(p >= found.recommended_threshold))
    assert drawn(cases, "--")[1:-1, 1] == approx(reaching)
    assert drawn(cost, "--")[1:-1, 1] == approx(40_000 * (1 - rate))
    assert drawn(cost, ":")[1:-1, 1] == approx(600_000 * rate)
    judged = [(i, p) for i, p in enumerate(found.over_time["periods"]) if p["judged"]]
    assert 0 < len(judged) < len(rate)
    assert drawn(cost, "circle").tolist() == [[i, p["cost"]] for i, p in judged]
    assert drawn(cost, "rule").tolist() == [
        [i, p["cost_low"], i, p["cost_high"]] for i, p in judged
    ]
    ticks = cost["layer"][0]["encoding"]["x"]["axis"]["values"]
    figure = page_of(found).select("figure")[-1]
    assert len(ticks) > 2 and len(figure.select("svg")) == 2
    assert labels(figure.svg)[: len(ticks)] == list(rate.index[ticks].strftime("%b %Y"))


def test_a_simple_rule_that_would_dwarf_the_rest_is_said_to_be_out_of_sight():
    written = labels(page_of(decided(date="day", cost_fn=30)).select("svg")[4])
    assert {"flag everyone (off the top)", "flag no one"} < set(written)
    svg = page_of(ll.check(0.5, TABLE, **ASKED | {"cost_fn": 30})).svg
    assert f"{40_000 * np.mean(~Y):,.0f} →" in labels(svg)


def test_a_check_draws_the_cost_the_risks_and_the_scores():
    rule = decided()
    found = ll.check(rule, LATER)
    specs, flagged = by_title(found), LATER["p"] >= rule.recommended_threshold
    now = 1000 * np.mean(40 * (flagged & ~Y) + 600 * (~flagged & Y))
    expected = [now, rule.held_out["cost"], 40_000 * np.mean(~Y), 600_000 * Y.mean()]
    assert rows(specs["Cost now"], "circle")[:, 0] == approx(expected, rel=1e-5)
    ends = [found.cost["low"], found.cost["high"]]
    assert drawn(specs["Cost now"], "rule", "curve")[0, ::2] == approx(ends)
    bands = [[each["forecast"], each["share"]] for each in found.calibration]
    assert drawn(specs["Risk now"], "circle").tolist() == bands
    edges = [-1, *(band["start"] for band in found.movement["bands"][1:]), 2]
    for ink, scores in (("muted", P), ("curve", LATER["p"])):
        shares = np.histogram(scores, edges)[0] / len(P)
        assert drawn(specs["Scores, then and now"], "rect", ink)[:, 1] == approx(shares)


def test_a_checks_page_leads_with_its_advice_and_may_be_replaced():
    found = ll.check(decided(), LATER)
    page = page_of(found)
    assert page.h1.text == "A check of the rule for 'p'"
    assert page.select_one(".byline + p").text == found.verdict
    assert is_memo(show.memo_page(found).encode())
    assert not is_memo(b"<title>A check of the rule for 'p'</title>")
    assert found.verdict in BeautifulSoup(show.memo(found).content, "html.parser").p.text


def test_a_check_has_only_the_pictures_that_its_file_allows():
    assert list(by_title(ll.check(decided(), LATER.drop(columns="y")))) == ["Scores, then and now"]
    assert list(by_title(ll.check(0.5, LATER, **ASKED))) == ["Cost now", "Risk now"]
    bare = ll.check(decided(TABLE.assign(p=0.1)), LATER.drop(columns="y"))
    assert "In pictures" not in page_of(bare).text


MANY = {f"model {number}": ll.logit(P) + noise for number, noise in enumerate(NOISE)}
CASES = {
    "odd names": compared,
    "twenty models": lambda: decided(TABLE.assign(**MANY), score=list(MANY)),
    "twins": lambda: decided(TABLE.assign(twin=P), score=["p", "twin"]),
    "weeks": lambda: decided(date="hour", capacity=0.2),
    "years of huge costs": lambda: decided(date="year", cost_fp=4e9, cost_fn=6e10),
    "too few to judge": lambda: decided(TABLE[:100], date="year"),
    "drift": lambda: ll.check(decided(capacity=0.2), LATER),
    "ratings": lambda: ll.check(decided(score="rating"), TABLE[:60]),
    "close scores": lambda: ll.check(decided(score="close"), TABLE),
    "safety": lambda: ll.check(decided(score="safety", lower_is_riskier=True), TABLE),
    "no positives": lambda: ll.check(decided(), TABLE[~Y]),
}


@pytest.mark.parametrize("case", CASES)
def test_words_are_inside_each_picture_and_clear_of_one_another(case):
    drawings = page_of(CASES[case]()).select("svg")
    assert drawings
    assert [fault for svg in drawings for fault in faults(svg)] == []
    assert not {"undefined", "NaN", "nan"} & {text for svg in drawings for text in labels(svg)}
