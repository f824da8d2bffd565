"""A rule through time, against simulated truth and against rules chosen by hand on earlier rows."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import lessonlib as ll
from tools.bench.worlds import next_month

ASK = {"label": "y", "score": "s", "cost_fp": 1, "cost_fn": 6}


def months(shifts, rows=1000, seed=0, moves=0, slopes=1.4):
    """`shifts` are added to each month's log-odds, and `moves` to its scores."""
    random = np.random.default_rng(seed)
    month = np.repeat(np.arange(len(shifts)), rows)
    shift, move, slope = (np.broadcast_to(x, len(shifts))[month] for x in (shifts, moves, slopes))
    score = random.normal(move)
    days = (month + 12 * 54).astype("M8[M]").astype("M8[D]") + random.integers(28, size=len(month))
    y = random.random(len(month)) < expit(-2.4 + shift + slope * score)
    return pd.DataFrame({"y": 1 * y, "s": score, "day": days})


def over_time(table, **options):
    return ll.decide(table, date="day", **ASK | options)


def drifted(found):
    return {drift["measure"] for drift in found.over_time["drift"]}


def costs(table, flags):
    return 1000 * np.where(flags, 1 - table["y"], 6 * table["y"])


STEADY, STEPPED = months([0] * 5), months([0, 0, 0, 1.5, 1.5])


def test_each_period_is_decided_by_the_rows_before_it():
    found, later = over_time(STEADY), []
    first, *rest = found.over_time["periods"]
    assert (first["name"], first["judged"], len(rest)) == ("Jan 2024", False, 4)
    for period in rest:
        rule = ll.decide(STEADY[STEADY["day"] < period["start"]], **ASK)
        rows = STEADY[STEADY["day"].between(period["start"], period["end"])]
        later.append(costs(rows, rows["s"] >= rule.recommended_threshold))
        assert period["cost"] == pytest.approx(later[-1].mean())
        assert period["flag_none"] == pytest.approx(6000 * rows["y"].mean())
        assert period["reaching"] == pytest.approx(
            (rows["s"] >= found.recommended_threshold).mean()
        )
    assert found.held_out["cost"] == pytest.approx(np.mean(later))
    everyone = 1000 * (1 - STEADY["y"][1000:].mean())
    assert found.alternatives["flag_all"]["saving"] == pytest.approx(everyone - np.mean(later))


def test_steady_rows_are_all_used_and_get_no_warning():
    found, undated = over_time(STEADY, min_recall=0.8), ll.decide(STEADY, **ASK, min_recall=0.8)
    assert (found.rule, found.warnings, found.margin) == (undated.rule, [], undated.margin)
    assert found.over_time["steady"]
    assert (undated.over_time, undated.findings.captions.over_time) == (None, None)


def test_after_a_step_the_rule_comes_from_the_rows_since():
    found, since = over_time(STEPPED, min_recall=0.5), STEPPED[3000:]
    alone = ll.decide(since, **ASK, min_recall=0.5)
    assert found.rule == alone.rule.replace("1,000 cases", "1,000 cases like the latest")
    assert (found.over_time["chosen_from"], found.rows) == ("Apr 2024", 5000)
    assert found.held_out["high"] >= alone.held_out["high"]
    assert found.per_1000["base_rate"] == pytest.approx(since["y"].mean())
    assert found.saved.flag == alone.saved.flag
    assert found.findings.summary[0].parts == found.warnings[:1]
    assert "only the 2,000 cases from Apr 2024 on" in found.warnings[1]
    assert found.to_dict()["margin"]["confidence"] is None
    assert "90% sure" not in str(found.findings.summary)


def test_only_a_short_warning_comes_before_the_rule():
    found = over_time(months([0, 0, 0, -2], moves=[0, 0, 0, 0.8]), capacity=0.3)
    sections = dict(found.findings.summary)
    assert list(sections)[:2] == ["Read this first", "The rule"]
    (warning,) = sections["Read this first"]
    assert "may not last" in warning and len(warning.split()) <= 30
    assert "Apr 2024" in sections["What could go wrong"][0]


def test_one_odd_month_after_another_is_no_reason_to_drop_rows():
    found = over_time(months([0.7, -0.7] * 4))
    assert ("risk" in drifted(found), found.over_time["chosen_from"]) == (True, "Jan 2024")
    assert all(
        found.held_out["low"] < period["cost"] < found.held_out["high"]
        for period in found.over_time["periods"]
        if period["judged"]
    )


def test_scores_that_move_with_the_risk_keep_the_rule_but_break_the_capacity():
    found = over_time(months([0] * 4, moves=[0, 0, 0, 0.8]), capacity=0.3)
    assert drifted(found) == {"base_rate", "scores", "reaching"}
    assert found.over_time["chosen_from"] == "Jan 2024"
    assert [period["broke"] for period in found.over_time["periods"]] == [[], [], [], ["capacity"]]
    assert found.over_time["periods"][-1]["flagged"] == pytest.approx(0.3)
    assert "capacity of 30% in Apr 2024" in found.warnings[1]


def test_a_count_keeps_its_share_of_each_period():
    found = over_time(months([0] * 4, moves=[0, 0, 0, 0.8]), capacity=50, batch=500)
    judged = [period for period in found.over_time["periods"] if period["judged"]]
    assert [period["flagged"] for period in judged] == pytest.approx([0.1] * 3)
    assert not any(period["broke"] for period in judged)


def test_a_model_that_fades_is_caught_though_the_base_rate_holds():
    found = over_time(months([0, 0, 0, 0.55], 3000, slopes=[1.4, 1.4, 1.4, 0.2]), min_recall=0.7)
    assert "top_risk" in drifted(found)
    assert "base_rate" not in drifted(found)
    assert found.over_time["periods"][-1]["broke"] == ["min_recall"]


def test_a_period_that_loses_to_a_simple_rule_is_named():
    found = over_time(months([0, 0, 0, -2]))
    assert [period["lost_to"] for period in found.over_time["periods"]] == [None] * 3 + [
        "flag_none"
    ]
    assert "cost more than flagging no one in Apr 2024" in found.warnings[1]
    assert "not yet known" in found.warnings[1]


def test_a_simple_rule_saves_nothing_over_itself():
    found = over_time(STEPPED, cost_fn=100_000)
    own = found.alternatives["flag_all"]
    assert found.policy == "flag_all"
    assert (own["saving"], own["saving_low"], own["saving_high"]) == (0, 0, 0)
    assert found.held_out["cost"] == own["cost"]


def test_a_simple_rule_is_not_charged_to_the_periods_before_it():
    table = months([0, 0, 0, 0, 5])
    found, before = over_time(table, cost_fn=20), over_time(table[:4000], cost_fn=20)
    assert (found.policy, before.policy) == ("flag_all", "threshold")
    ours, theirs = ([p["cost"] for p in each.over_time["periods"][1:3]] for each in (found, before))
    assert ours == pytest.approx(theirs)
    own = found.alternatives["flag_all"]
    assert (own["saving"], own["saving_low"], own["saving_high"]) == (0, 0, 0)


def test_a_rule_that_gained_in_every_period_is_said_to_gain():
    found = over_time(months([0] * 6 + [2] * 2, 600), cost_fn=15)
    gains = [p["flag_none"] - p["cost"] for p in found.over_time["periods"] if p["judged"]]
    own = found.alternatives["flag_none"]
    assert 0 < own["saving_low"] < min(gains) < max(gains) < own["saving_high"]
    assert "No clear gain over flagging no one" not in str(found.warnings)
    assert "is for a new month" in str(found.findings.summary)
    assert "95% sure that each saving" not in str(found.findings.summary)


def test_the_range_reaches_below_zero_where_some_of_the_banks_weeks_lost():
    calls = ll.data.scored_calls()
    asked = {"label": "bought", "positive": "yes", "cost_fp": 1, "cost_fn": 4, "capacity": 0.3}
    found = ll.decide(calls[calls["date"] < "2009-05-01"], score="full", date="date", **asked)
    assert any(p["cost"] > p["flag_none"] for p in found.over_time["periods"])
    assert found.alternatives["flag_none"]["saving_low"] < 0


def rivals(shifts=(0,) * 6):
    """Beside `s`, one model is noisier, and two lose half or all of their last month to noise."""
    table, random = months(shifts, 1500), np.random.default_rng(9)
    noise = random.normal(size=(3, len(table)))
    last = table.index >= len(table) - 1500
    return table.assign(
        noisy=table["s"] + 0.5 * noise[0],
        halved=np.where(last & (noise[1] > 0), noise[2], table["s"]),
        broken=np.where(last, noise[2], table["s"]),
    )


@pytest.mark.parametrize("name", ["halved", "broken"])
def test_a_model_that_broke_is_named_and_compared_on_the_periods_since(name):
    table = rivals()
    found = over_time(table, score=[name, "noisy"])
    chosen, loser = found.comparison["models"]
    assert (chosen["score"], chosen["drifted_from"]) == ("noisy", None)
    assert (loser["verdict"], loser["drifted_from"]) == ("ranks_worse", "Jun 2024")
    june, rule = table[7500:], ll.decide(table[:7500], **ASK | {"score": name})
    paid = costs(june, june[name] >= rule.recommended_threshold).mean()
    assert loser["cost"] == pytest.approx(paid)
    assert f"{name!r} drifted: from Jun 2024" in found.findings.choice[0]
    assert "no clear drift" not in str(found.findings.summary)


def test_a_broken_model_does_not_cut_short_the_comparison_of_the_rest():
    found = over_time(rivals(), score=["broken", "noisy", "s"])
    since = {model["score"]: model["compared_from"] for model in found.comparison["models"]}
    assert since == {"s": None, "noisy": None, "broken": "Jun 2024"}
    assert found.settings["score"] == "s"


def test_a_change_in_the_base_rate_is_not_one_in_a_model():
    found = over_time(rivals([0] * 5 + [1.2]), score=["noisy", "s"])
    assert "base_rate" in drifted(found)
    assert not any(m["drifted_from"] or m["compared_from"] for m in found.comparison["models"])


@pytest.mark.parametrize("seed", range(3))
def test_over_time_a_calibrated_model_beats_its_distortion(seed):
    table = months([0] * 4, seed=seed)
    table = table.assign(s=expit(1.4 * table["s"] - 2.4), high=expit(1.4 * table["s"] - 0.4))
    models = over_time(table, score=["high", "s"]).comparison["models"]
    assert [(m["score"], m["verdict"]) for m in models] == [
        ("s", "chosen"),
        ("high", "miscalibrated"),
    ]


@pytest.mark.parametrize(
    ("day", "rows"), [("2099-12-31", 500), ("1900-01-01", 3000), ("2025-09-01", 1)]
)
def test_a_date_far_from_the_rest_is_refused(day, rows):
    table = STEADY.copy()
    table.loc[table.index[7 : 7 + rows], "day"] = pd.Timestamp(day)
    with pytest.raises(ll.InputError, match=f"Row 7.*{day}.*far from the other dates"):
        over_time(table)


def test_two_spells_far_apart_are_both_real():
    table = STEADY.copy()
    table.loc[4000:, "day"] += pd.DateOffset(years=5)
    assert over_time(table).over_time["periods"][-1]["name"] == "May 2029"


def test_nearly_empty_periods_do_not_decide_the_unit():
    table = STEADY[:2000].copy()
    table.loc[[5, 6], "day"] = pd.to_datetime(["2023-12-20", "2024-03-10"])
    assert over_time(table).over_time["unit"] == "week"


def test_row_order_does_not_matter():
    table = STEPPED.assign(s=STEPPED["s"].round(), w=1 + np.arange(5000) % 3 / 2)
    asked = {"weight": "w", "capacity": 0.2, "base_rate": 0.1}
    shuffled = table.sample(frac=1, random_state=0)
    assert over_time(shuffled, **asked).to_dict() == over_time(table, **asked).to_dict()


def test_counts_are_as_good_as_rows():
    table = STEPPED.assign(s=STEPPED["s"].round(1))
    tallied = table.value_counts().reset_index(name="n")
    found, listed = over_time(tallied, weight="n"), over_time(table)
    assert found.held_out == pytest.approx(listed.held_out)
    assert found.warnings == listed.warnings


def test_repeats_of_a_case_are_no_evidence_of_drift():
    table = months([0] * 4, 150, seed=3).reset_index(names="id")
    repeated = table.loc[table.index.repeat(20)]
    assert drifted(over_time(repeated))
    assert over_time(repeated, case="id").over_time["steady"]


def test_a_given_base_rate_is_that_of_the_later_rows():
    found = over_time(STEADY, base_rate=0.02)
    assert found.alternatives["flag_none"]["cost"] == pytest.approx(120)


def test_models_are_compared_on_the_later_rows():
    table = STEADY.assign(fading=np.where(STEADY.index < 1000, STEADY["s"] + 9 * STEADY["y"], 0.0))
    found = over_time(table, score=["fading", "s"])
    chosen, loser = found.comparison["models"]
    assert (chosen["score"], loser["verdict"], loser["auc"]) == (
        "s",
        "ranks_worse",
        pytest.approx(0.5),
    )
    assert found.held_out == over_time(STEADY).held_out


@pytest.mark.parametrize(
    ("days", "unit", "first", "count"),
    [
        (pd.date_range("2024-03-04", periods=10), "day", "4 Mar 2024", 10),
        (pd.date_range("2024-03-06", periods=60), "week", "Week of 4 Mar 2024", 9),
        (pd.date_range("2023-12-01", periods=2, freq="MS"), "month", "Dec 2023", 2),
        (pd.date_range("2020-02-01", periods=1200), "quarter", "Q1 2020", 14),
        (pd.date_range("1965-07-01", periods=3, freq="12MS"), "year", "1965", 3),
        ([3, 4, 5, 7], "period", "Period 3", 4),
        (range(100), "period", "Periods 0 to 4", 20),
    ],
)
def test_periods_have_names_that_people_know(days, unit, first, count):
    table = STEADY[:2400].assign(day=np.resize(np.array(days), 2400))
    found = over_time(table).over_time
    assert (found["unit"], found["periods"][0]["name"], len(found["periods"])) == (
        unit,
        first,
        count,
    )
    assert sum(period["cases"] for period in found["periods"]) == 2400


def test_a_period_may_have_one_outcome_or_one_row():
    odd = pd.DataFrame(
        {"y": [0, 0, 1], "s": 0.1, "day": pd.to_datetime(["2024-06-01"] * 2 + ["2024-07-09"])}
    )
    found = over_time(pd.concat([STEADY, odd]))
    assert [period["base_rate"] for period in found.over_time["periods"][-2:]] == [0, 1]
    assert found.over_time["steady"]


def test_too_few_early_rows_are_said_to_be():
    table = STEADY[:1000].assign(day=["2024-01-01"] * 20 + ["2024-02-01"] * 980)
    found = over_time(table)
    assert found.over_time["judged_from"] is None
    assert found.held_out == pytest.approx(ll.decide(table, **ASK).held_out)
    assert "could not be judged on later cases" in found.warnings[0]


@pytest.mark.parametrize(
    ("day", "options", "said"),
    [
        (["2024-01-01 09:00", "2024-01-01 17:00"] * 2500, {}, "only one date"),
        (np.where(STEADY["y"], "2024-02-01", "2024-01-01"), {}, "gives the outcome away"),
        (["01/02/2024", "01/03/2024"] * 2500, {}, "--date-order"),
        (STEADY["day"], {"date_order": "first"}, "date_order must be one of"),
        (STEADY["day"], {"score": "day"}, "both the score and the date"),
    ],
)
def test_dates_that_cannot_be_used_get_a_message(day, options, said):
    with pytest.raises(ll.InputError, match=said):
        over_time(STEADY.assign(day=day), **options)


def test_the_order_of_day_and_month_can_be_given():
    table = STEADY.assign(day=["01/02/2024", "01/03/2024"] * 2500)
    for order, last in [("day-first", "Mar 2024"), ("month-first", "3 Jan 2024")]:
        assert over_time(table, date_order=order).over_time["periods"][-1]["name"] == last


@pytest.mark.parametrize(
    ("name", "values", "suggested"),
    [
        ("called", STEADY["day"], True),
        ("called", STEADY["day"].dt.strftime("%d/%m/%Y"), True),
        ("run_date", STEADY["day"].dt.strftime("%Y%m%d"), True),
        ("date_of_birth", STEADY["day"], False),
        ("exported", "2024-06-01", False),
        ("income", 45_000 + np.arange(5000), False),
        ("months", np.arange(5000) % 72, False),
        ("shop", ["York", "March"] * 2500, False),
    ],
)
def test_an_unused_column_of_dates_is_suggested(name, values, suggested):
    found = ll.decide(STEADY[["y", "s"]].assign(**{name: values}), **ASK)
    assert any("--date" in note for note in found.notes) == suggested


def test_the_banks_april_rule_comes_with_a_warning():
    calls = ll.data.scored_calls()
    april = calls[calls["date"].between("2009-04-01", "2009-04-30")]
    asked = {"label": "bought", "positive": "yes", "cost_fp": 1, "cost_fn": 4, "capacity": 0.3}
    found = ll.decide(april, score=["basic", "full"], date="date", **asked)
    assert found.comparison["chosen"] == "full"
    assert found.warnings[0].startswith("The cases drift over time, so")


def years(path, rows, files):
    return pd.DataFrame([next_month(path, rows, seed) for seed in range(files)]).mean()


@pytest.mark.slow
def test_steady_years_are_seldom_warned_of_and_their_cost_is_honest():
    found = years("steady", 1200, 60)
    assert found["warned"] <= 0.05
    assert found["covered"] >= 0.9
    assert abs(found["bias"]) < 0.04


@pytest.mark.slow
def test_after_a_trend_the_rule_beats_one_from_all_the_rows():
    found = years("a trend", 6000, 12)
    assert found["warned"] == 1
    assert found["extra"] < found["pooled"] / 3
