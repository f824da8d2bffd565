"""`check`, against costs worked by hand and drifts whose cause is known."""

import json
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.metrics import roc_auc_score
from statsmodels.stats.proportion import proportion_confint

import lessonlib as ll
from lessonlib.advice.typed import number
from tools.bench import drifts
from tools.bench.populations import population

COSTS = {"cost_fp": 40, "cost_fn": 600}
ELSEWHERE = {"label": "left", "score": "score", **COSTS}


def month(kind=None, size=0, rows=5000, seed=1):
    people = drifts.DRIFTS[kind](drifts.steady(), size) if kind else drifts.steady()
    return people.month(rows, np.random.default_rng(seed))


PAST, NOW = month(rows=10_000, seed=0), month()


def decide(table=PAST, **options):
    return ll.decide(table, **(ELSEWHERE | options))


RULE = decide()


def cost(table, flagged):
    return 1000 * np.mean(40 * (flagged & ~table["left"]) + 600 * (~flagged & table["left"]))


def hidden(table, known):
    return table.assign(left=table["left"].astype(float).where(known))


def test_a_steady_month_holds_and_its_figures_are_those_of_its_rows():
    found, flagged = ll.check(RULE, NOW), NOW["score"] >= RULE.recommended_threshold
    assert (found.holds, found.advice, found.warnings, found.moved) == (True, "keep", [], None)
    assert found.flagged == approx(flagged.mean())
    assert found.cost["estimate"] == approx(cost(NOW, flagged))
    assert found.promised["estimate"] == approx(RULE.held_out["cost"], rel=1e-5)
    for name, theirs in [("flag_all", NOW["score"] > -1), ("flag_none", NOW["score"] > 1)]:
        saving = cost(NOW, theirs) - cost(NOW, flagged)
        assert found.alternatives[name]["cost"] == approx(cost(NOW, theirs))
        assert found.alternatives[name]["saving"]["estimate"] == approx(saving)
    assert found.ranking["auc"] == approx(roc_auc_score(NOW["left"], NOW["score"]))
    assert found.findings.summary[-1].heading == "Advice"


def test_calibration_is_measured_on_the_cases_either_side_of_the_threshold():
    spread = NOW.assign(score=NOW["score"] + 1e-12 * np.arange(len(NOW))).sort_values("score")
    below = sum(spread["score"] < RULE.recommended_threshold)
    near, found = (
        spread[below - 500 : below + 500],
        ll.check(0.0625, spread, **ELSEWHERE).near_threshold,
    )
    assert (RULE.method, found["cases"]) == ("formula", 1000)
    assert found["assumed"] == approx(near["score"].mean())
    limits = proportion_confint(near["left"].sum(), 1000, method="wilson")
    assert list(found["found"].values()) == approx([near["left"].mean(), *limits])


@pytest.mark.parametrize(
    ("kind", "size", "advice"),
    [
        ("more leave", 0.9, "move"),
        ("more leave", -1.2, "move"),
        ("scores run high", 1.2, "move"),
        ("scores run low", 1.2, "move"),
        ("scores get noisy", 1.5, "refit"),
        ("a new reason to leave", 0.6, "refit"),
        ("the link weakens", 8, "refit"),
        ("other customers come", 2, "keep"),
    ],
)
def test_each_drift_gets_its_own_remedy(kind, size, advice):
    found = ll.check(RULE, month(kind, size))
    assert (found.holds, found.advice) == (False, advice)
    assert found.warnings and found.verdict.lower().startswith(advice)


def test_the_new_rule_is_near_the_truly_best_and_then_holds(tmp_path):
    path, people = tmp_path / "new.json", drifts.DRIFTS["more leave"](drifts.steady(), 0.9)
    found = ll.check(RULE, month("more leave", 0.9), save=path)
    best = min(map(people.cost, np.arange(0.01, 0.06, 0.002)))
    assert people.cost(found.remedy["threshold"]) < 1.02 * best < people.cost(0.0625) / 1.1
    assert ll.check(path, month("more leave", 0.9, seed=2)).holds


def test_without_outcomes_only_the_scores_are_judged():
    for table in (NOW[["score"]], hidden(NOW, NOW["score"] < 0)):
        found = ll.check(RULE, table)
        assert (found.holds, found.labelled, found.cost) == (True, 0, None)
    risen = month("scores run high", 0.6)[["score"]]
    found = ll.check(RULE, risen)
    assert (found.holds, found.alarms, found.movement["riskier"]) == (False, ["scores"], True)
    assert found.movement["reaching_now"] == approx(np.mean(risen["score"] >= 0.0625))
    edges = [-np.inf, *(band["end"] for band in found.movement["bands"][:-1]), np.inf]
    for name, table in [("then", PAST), ("now", risen)]:
        shares = np.histogram(table["score"], edges)[0] / len(table)
        assert [band[name] for band in found.movement["bands"]] == approx(shares, abs=1e-6)


def test_a_change_that_is_clear_but_tiny_raises_no_alarm():
    assert ll.check(decide(month(rows=100_000)), month("scores run high", 0.05, 100_000)).holds


def test_outcomes_that_are_mostly_of_flagged_cases_are_weighted_to_stand_for_all():
    table = month(rows=40_000)
    flagged = table["score"] >= RULE.recommended_threshold
    found = ll.check(RULE, hidden(table, flagged | (table.index % 5 == 0)))
    assert (found.holds, found.covered) == (True, 1)
    assert found.cost["estimate"] == approx(cost(table, flagged), rel=0.06)
    assert found.overall["found"]["estimate"] == approx(table["left"].mean(), rel=0.03)


def test_outcomes_of_flagged_cases_alone_price_the_flags_and_not_the_misses():
    flagged = NOW["score"] >= RULE.recommended_threshold
    found = ll.check(RULE, hidden(NOW, flagged))
    assert (found.holds, found.cost, list(found.alternatives)) == (True, None, ["flag_none"])
    saving = cost(NOW, flagged & False) - cost(NOW, flagged)
    assert found.alternatives["flag_none"]["saving"]["estimate"] == approx(saving)
    fewer = month("more leave", -1.2)
    found = ll.check(RULE, hidden(fewer, fewer["score"] >= RULE.recommended_threshold))
    assert found.advice == "move" and found.remedy["flags"] < 700 * found.flagged


FLAGGED = NOW["score"] >= RULE.recommended_threshold


@pytest.mark.parametrize(
    ("table", "doubts"),
    [
        (hidden(NOW, NOW["left"]), [(True, "positives"), (False, "positives")]),
        (hidden(NOW, NOW["left"] | FLAGGED), [(False, "positives")]),
        (NOW.assign(left=NOW["left"] & FLAGGED), [(False, "negatives")]),
        (NOW.assign(left=NOW["left"] & (FLAGGED | (NOW.index < 80))), [(False, "negatives")]),
        (NOW.assign(left=False), [(True, "negatives"), (False, "negatives")]),
    ],
    ids=[
        "blank for no",
        "misses alone come to light",
        "no for unflagged",
        "nearly so",
        "not filled in",
    ],
)
def test_outcomes_that_are_a_way_of_recording_are_queried_and_not_priced(table, doubts):
    found = ll.check(RULE, table)
    assert [(doubt["flagged"], doubt["only"]) for doubt in found.doubts] == doubts
    assert (found.alarms, found.advice, found.cost) == (["outcomes"], "keep", None)


@pytest.mark.parametrize(
    "limits", [{"min_recall": 0.8, "cost_fn": 120}, {"min_precision": 0.3}, {"capacity": 0.2}]
)
def test_the_wide_margin_of_a_small_file_is_no_drift(limits):
    rules = [decide(month(rows=700, seed=seed), **limits) for seed in range(10, 20)]
    checks = [ll.check(rule, month(seed=seed)) for seed, rule in enumerate(rules, 20)]
    assert sum(not found.holds for found in checks) <= 1
    assert any("allow a finer rule" in str(found.findings.summary) for found in checks)


@pytest.mark.parametrize("kind", ["votes of 100 trees", "unscored as 0", "unscored as 999"])
def test_zeros_and_codes_are_no_drift(kind):
    random, people = np.random.default_rng(0), population(kind, 0.03)
    tables = [
        pd.DataFrame(dict(zip(("left", "score"), people.file(5000, random), strict=True)))
        for _ in range(21)
    ]
    holds = [ll.check(decide(a, cost_fn=1200), b).holds for a, b in pairwise(tables)]
    assert np.mean(holds) >= 0.9


def test_a_rule_from_the_latest_rows_promises_what_they_cost():
    latest = month("more leave", 1.2, seed=5)
    history = pd.concat([PAST, latest], ignore_index=True)
    rule = decide(history.assign(period=history.index // 2500), date="period", capacity=0.2)
    found = ll.check(rule, month("more leave", 1.2, seed=6))
    theirs = cost(latest, latest["score"] >= rule.recommended_threshold)
    assert found.holds and found.promised["estimate"] == approx(theirs, rel=0.02)


def test_far_fewer_positives_are_no_credit_to_a_rule_that_has_no_room_to_move():
    found = ll.check(decide(capacity=0.05), month("more leave", -1.2))
    assert found.cost["high"] < found.promised["low"]
    assert (found.alarms, found.advice) == (["risk"], "keep")


def test_another_capacity_is_no_drift():
    found = ll.check(decide(capacity=0.1), NOW, capacity=0.3)
    assert (found.holds, found.flagged) == (True, approx(0.3))


@pytest.mark.parametrize(
    ("limits", "kind", "size"),
    [
        ({"capacity": 0.2}, "scores run high", 0.5),
        ({"min_recall": 0.95}, "scores run low", 1),
        ({"min_precision": 0.3}, "more leave", -0.8),
    ],
)
def test_a_broken_limit_is_named(limits, kind, size):
    rule = decide(**limits)
    assert ll.check(rule, NOW).holds
    found = ll.check(rule, table := month(kind, size))
    (limit,) = found.limits
    flagged, left = table["score"] >= rule.recommended_threshold, table["left"]
    share = {
        "capacity": flagged.mean(),
        "min_recall": flagged[left].mean(),
        "min_precision": left[flagged].mean(),
    }
    assert limit["found"]["estimate"] == approx(share[limit["name"]])
    assert (limit["broken"], found.advice) == (True, "move")


@pytest.mark.parametrize("rows", [1500, 20_000])
def test_a_count_in_a_batch_of_another_size_is_no_drift(rows):
    found = ll.check(decide(capacity=500, batch=5000), table := month(rows=rows))
    top = table["score"].rank(ascending=False, method="first") <= 500
    assert found.cost["estimate"] == approx(cost(table, top), rel=0.01)
    assert found.holds and found.cost["low"] < found.promised["estimate"] < found.cost["high"]


def test_counts_give_what_their_rows_would():
    rounded = NOW.round(2)
    tally = rounded.groupby(["score", "left"]).size().reset_index(name="n")
    ours, theirs = ll.check(RULE, tally, weight="n"), ll.check(RULE, rounded)
    assert (ours.rows, ours.holds) == (5000, theirs.holds)
    assert ours.cost == approx(theirs.cost)


def test_a_file_that_was_sampled_by_outcome_needs_its_base_rate():
    table = month(rows=20_000)
    sampled = table[table["left"] | (table.index % 5 == 0)]
    assert not ll.check(RULE, sampled).holds
    assert ll.check(RULE, sampled, base_rate=table["left"].mean()).holds


def test_a_score_that_runs_the_other_way_gives_the_same_check():
    def turned(table):
        return table.assign(score=1 - table["score"])

    drifted = month("more leave", 0.9)
    ours = ll.check(decide(turned(PAST), lower_is_riskier=True), turned(drifted))
    theirs = ll.check(RULE, drifted)
    assert (ours.alarms, ours.advice) == (theirs.alarms, theirs.advice)
    assert ours.cost == approx(theirs.cost)
    assert ours.remedy["threshold"] == approx(1 - theirs.remedy["threshold"], abs=0.002)


@pytest.mark.parametrize(
    "table",
    [NOW[:1], NOW[:12], NOW[~NOW["left"]], NOW[NOW["left"]], NOW.assign(score=0.3)],
    ids=["one row", "twelve rows", "no positives", "no negatives", "one score"],
)
@pytest.mark.parametrize("options", [{}, {"min_precision": 0.3}, {"capacity": 500}])
def test_an_odd_month_still_gets_advice(table, options):
    found = ll.check(decide(**options), table)
    assert json.loads(found.to_json())["holds"] == (len(table) < 100)
    assert "nan" not in str(found.findings.summary).lower()
    assert "undefined" not in str(found.findings.summary)


def test_a_threshold_from_elsewhere():
    assert ll.check(0.06, NOW, **ELSEWHERE).holds
    found = ll.check(0.5, NOW, **ELSEWHERE)
    assert (found.advice, found.promised, found.movement) == ("move", None, None)
    assert found.cost["estimate"] == approx(cost(NOW, NOW["score"] >= 0.5))
    assert found.remedy["threshold"] == approx(0.0625, abs=0.015)
    points = NOW.assign(score=500 - 100 * ll.logit(NOW["score"]))
    assert ll.check(770, points, lower_is_riskier=True, **ELSEWHERE).holds
    shuffled = NOW.assign(score=NOW["score"].to_numpy()[::-1])
    assert ll.check(0.0625, shuffled, **ELSEWHERE).advice == "refit"


def test_a_threshold_with_a_per_cent_sign_follows_the_scale_of_the_scores():
    for times in (1, 100):
        found = ll.check(number("6%"), NOW.assign(score=times * NOW["score"]), **ELSEWHERE)
        assert found.flagged == approx(np.mean(NOW["score"] >= 0.06))


@pytest.mark.parametrize(
    ("rule", "table", "options", "message"),
    [
        (0.5, NOW.assign(score=1 - NOW["score"]), ELSEWHERE, "--lower-is-riskier"),
        (
            0.5,
            NOW.assign(loss=600 * NOW["left"]),
            ELSEWHERE | {"cost_fn": "loss"},
            "gives the outcome away",
        ),
        (RULE, NOW.assign(left=np.where(NOW["left"], "yes", "no")), {}, "--positive"),
        (RULE, NOW, {"label": "gone"}, "no column 'gone'"),
        (RULE, NOW, {"label": "score"}, "both the label and the score"),
        (RULE, NOW, {"cost_fp": 10}, "keeps its costs"),
        (RULE, NOW[["score"]], {"base_rate": 0.1}, "outcome of every case"),
        (NOW, RULE, {}, "Give the rule first"),
        (0.5, NOW, {}, "give both costs"),
        (6, NOW, ELSEWHERE, "on another scale"),
        (0.5, hidden(NOW, NOW["score"] < 0), ELSEWHERE, "too few outcomes"),
    ],
)
def test_what_cannot_be_checked_is_refused(rule, table, options, message):
    with pytest.raises(ll.InputError, match=message):
        ll.check(rule, table, **options)


@pytest.mark.slow
def test_few_false_alarms_and_few_drifts_missed():
    months = pd.DataFrame([row for seed in range(40) for row in drifts.months(5000, seed)])
    steady = months["kind"] == "steady"
    assert months["holds"][steady].mean() >= 0.9
    assert months[~steady].groupby("kind")["holds"].mean().max() <= 0.1
