"""`apply`, against the decisions that the memo describes, worked by hand."""

import json

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest

import lessonlib as ll


def customers(rows, seed):
    people = ll.data.scored_churn(rows, seed=seed)
    p, miss = people["p_hat"], np.random.default_rng(seed).lognormal(6, 1, rows).round(2)
    scores = {"p": p, "percent": 100 * p, "margin": ll.logit(p), "points": 600 - 40 * ll.logit(p)}
    rating = np.digitize(p, [0.02, 0.05, 0.1, 0.25])
    return pd.DataFrame({"y": people["churned"], **scores, "rating": rating, "miss": miss})


PAST, NEW = customers(3000, 4), customers(2000, 5).drop(columns="y")


def decide(score="p", table=PAST, **options):
    return ll.decide(table, label="y", score=score, **({"cost_fp": 40, "cost_fn": 600} | options))


def flags(found, table=NEW, **options):
    """By way of the file's text."""
    return ll.apply(ll.SavedRule.from_json(found.saved.to_json()), table, **options).flags


@pytest.mark.parametrize("score", ["p", "percent", "margin", "points", "rating"])
@pytest.mark.parametrize(
    "options",
    [{}, {"min_recall": 0.95}, {"cost_fn": "miss"}, {"cost_fn": "miss", "min_precision": 0.3}],
    ids=["plain", "recall", "own costs", "own costs and precision"],
)
def test_it_makes_the_decisions_that_the_memo_describes(score, options):
    found = decide(score, lower_is_riskier=score == "points", **options)
    for table in (PAST, NEW):
        cut = found.threshold_for(table["miss"]) if "cost_fn" in options else None
        cut = found.recommended_threshold if cut is None else cut
        expected = table[score] <= cut if score == "points" else table[score] >= cut
        assert flags(found, table).tolist() == expected.astype(int).tolist()
    assert 1000 * flags(found, PAST).mean() == pytest.approx(found.per_1000["flags"])


def test_a_score_exactly_at_the_threshold_is_flagged():
    found = decide()
    assert found.recommended_threshold == 0.0625
    assert flags(found, pd.DataFrame({"p": [0.0625, 0.06249999]})).tolist() == [1, 0]


@pytest.mark.parametrize("own", [False, True])
@pytest.mark.parametrize(("alarm", "expected"), [(1e-4, 1), (1e9, 0)])
def test_flagging_everyone_or_no_one_holds_for_any_score(own, alarm, expected):
    found = decide("margin", cost_fp=alarm, cost_fn="miss" if own else 600)
    odd = pd.DataFrame({"margin": [-1e9, 0, 1e9], "miss": [0, 5, 1e12]})
    assert flags(found, odd).tolist() == [expected] * 3


def test_a_lot_picks_its_share_of_the_tie_at_random_and_always_the_same():
    found = decide("rating", capacity=0.25)
    picked, tied = flags(found, PAST), (PAST["rating"] == found.lot["score"]).to_numpy()
    assert picked[tied].sum() == round(found.lot["share"] * tied.sum())
    assert (picked[~tied] == (PAST["rating"] > found.lot["score"])[~tied]).all()
    first, last = np.array_split(picked[tied], 2)
    assert abs(first.mean() - last.mean()) < 0.15
    assert (picked == flags(found, PAST)).all()


@pytest.mark.parametrize("score", ["p", "rating"])
@pytest.mark.parametrize("rows", [700, 2000])
def test_a_count_is_kept_exactly_and_goes_to_the_highest_scores(score, rows):
    new = NEW[:rows]
    picked = flags(decide(score, capacity=150), new) == 1
    assert picked.sum() == 150
    assert new[score][picked].min() >= new[score][~picked].max()


def test_with_own_costs_a_count_goes_where_it_saves_most():
    found = decide(capacity=100, cost_fn="miss")
    assert found.method == "formula"
    gain = NEW["p"] * NEW["miss"] - (1 - NEW["p"]) * 40
    assert set(np.flatnonzero(flags(found))) == set(gain.nlargest(100).index)


def test_spare_room_is_not_spent_on_cases_that_do_not_pay():
    few = NEW[:200]
    applied = ll.apply(decide(capacity=150), few)
    assert applied.flags.tolist() == (few["p"] >= 0.0625).astype(int).tolist()
    assert "room for 150" in applied.notes[0]


def test_a_share_is_kept_when_the_scores_rise_unless_it_is_lifted():
    found, risen = decide("margin", capacity=0.29), NEW[:100].assign(margin=NEW["margin"] + 1)
    applied = ll.apply(found, risen)
    assert set(np.flatnonzero(applied.flags)) == set(risen["margin"].nlargest(29).index)
    assert "the capacity is 29%" in applied.warnings[0] and "check" in applied.warnings[1]
    assert flags(found, risen, capacity=1).sum() == flags(decide("margin"), risen).sum()
    assert ll.apply(found, NEW).warnings == []


@pytest.mark.parametrize("score", ["p", "rating"])
def test_more_room_than_the_rule_was_chosen_for_is_used(score):
    assert flags(decide(score, capacity=0.1), capacity=600).sum() == 600
    assert flags(decide(score, capacity=0.1), capacity=0.1).sum() == 200


def test_a_new_score_above_a_lot_is_flagged():
    found = decide("rating", capacity=0.1)
    assert found.lot["score"] == PAST["rating"].max()
    new = pd.DataFrame({"rating": [4.5, 5, 3.5] + [0] * 100})
    assert flags(found, new)[:3].tolist() == [1, 1, 0]
    assert "when 'rating' is above 4, and by lot" in ll.apply(found, new).summary


def test_a_column_of_costs_keeps_its_currency():
    found = decide(table=PAST.assign(miss=PAST["miss"].map("£{:.2f}".format)), cost_fn="miss")
    with pytest.raises(ll.InputError, match="one unit"):
        flags(found, NEW.assign(miss=NEW["miss"].map("${:.2f}".format)))


def test_the_rule_for_another_model_is_queried_and_not_given_more_room():
    (warning,) = ll.apply(decide("margin", capacity=0.3), NEW, score="points").warnings
    assert warning.startswith("Is this the right rule")


def test_rows_that_are_counts_take_their_own_room():
    tally = PAST.groupby(["rating", "y"]).size().reset_index(name="n")
    found = decide("rating", tally, weight="n", capacity=500)
    new = pd.DataFrame({"rating": [4, 3, 3, 0], "n": [300, 150, 150, 900]})
    assert flags(found, new) @ new["n"] == 450


def test_an_edited_threshold_takes_effect_and_is_what_is_said():
    edited = json.loads(decide().saved.to_json())
    edited["flag"]["threshold"] = 0.3
    applied = ll.apply(ll.SavedRule.from_json(json.dumps(edited)), NEW)
    assert applied.flags.sum() == sum(NEW["p"] >= 0.3)
    assert "at least 0.3." in applied.summary
    edited["flag"]["threshold"] = 30
    with pytest.raises(ll.InputError, match="another scale"):
        ll.SavedRule.from_json(json.dumps(edited))


def test_percentages_may_gain_or_lose_their_sign_but_not_their_scale():
    signed = pd.DataFrame({"percent": ["6.25%", "6.2%", "80%"]})
    assert flags(decide("percent"), signed).tolist() == [1, 0, 1]
    signed = NEW["percent"].map("{}%".format).to_frame()
    found = decide("percent", scale="other")
    assert flags(found, signed).tolist() == flags(found).tolist()
    for made, given, cure in [("percent", "p", "Multiply"), ("p", "percent", "Divide")]:
        with pytest.raises(ll.InputError, match=f"another scale. {cure}"):
            flags(decide(made, scale="other"), score=given)
    with pytest.raises(ll.InputError, match="Divide percentages by 100"):
        flags(decide("p"), score="percent")
    with pytest.raises(ll.InputError, match="Multiply them by 100"):
        flags(decide("percent"), score="p")


def test_a_frame_gets_a_flag_for_each_of_its_rows():
    rows = {"id": ["a", None, "c"], "p": [0.5, None, 0.01]}
    for frame in (pd.DataFrame(rows), pl.DataFrame(rows)):
        assert flags(decide(), frame).tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (NEW.drop(columns="p"), {}, "no column 'p'.*--score"),
        (NEW.drop(columns="miss"), {}, "no column 'miss'.*--cost-fn-column"),
        (NEW.assign(p=NEW["p"].mask(NEW.index == 7)), {}, "Row 7, column 'p', has no value"),
        (NEW[:0], {}, "no rows"),
        (NEW, {"cost_fn": 500}, "keeps its costs"),
        (NEW, {"capacity": 2.5}, "whole number"),
        (NEW, {"out": "flagged.csv"}, "Only a file can be copied"),
    ],
)
def test_what_cannot_be_flagged_is_refused(table, options, message):
    with pytest.raises(ll.InputError, match=message):
        flags(decide(cost_fn="miss"), table, **options)


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "new.csv").write_text("name;P;zip\n=1+1;0,5;007\nBo;0,01;010\n")
    return path


def test_one_call_writes_the_copy(file):
    ll.apply(decide(), file, out=file.with_name("out.csv"))
    lines = file.with_name("out.csv").read_text().splitlines()
    assert lines == ["name;P;zip;flag", "'=1+1;0,5;007;1", "Bo;0,01;010;0"]
    ll.apply(decide(), str(file), out=file.with_name("out.XLSX"))
    sheet = openpyxl.load_workbook(file.with_name("out.XLSX")).active
    assert [(c.value, c.data_type) for c in sheet[2]] == [
        ("=1+1", "s"),
        (0.5, "n"),
        ("007", "s"),
        (1, "n"),
    ]


def test_the_copy_replaces_an_earlier_one_and_no_other_file(file):
    before, out = file.read_bytes(), file.with_name("out.csv")
    for _ in range(2):
        ll.apply(decide(), file, out=out)
    for source, target in [(file, file), (out, out), (out, file)]:
        with pytest.raises(ll.InputError, match=r"overwrite|--flag-column"):
            ll.apply(decide(), source, out=target)
    assert file.read_bytes() == before
    assert out.read_text().count("flag") == 1


def test_a_file_whose_flags_are_its_own_is_refused(file):
    (out := file.with_name("out.csv")).write_text(content := "name,flag\nAl,VIP\nBo,\n")
    with pytest.raises(ll.InputError, match="is not a flagged file"):
        ll.apply(decide(), file, out=out)
    assert out.read_text() == content


@pytest.mark.parametrize("column", ["y", "notes"])
def test_what_was_typed_into_an_earlier_copy_is_kept(file, column):
    file.write_text("name,p,y\nAl,0.5,\nBo,0.01,0\n")
    out, content = file.with_name("out.csv"), f"name,p,{column},flag\nAl,0.5,1,1\nBo,0.01,0,0\n"
    for number in (1, 2):
        out.write_text(content)
        assert f"out-earlier-{number}.csv" in ll.apply(decide(), file, out=out).notes[-1]
        assert out.with_name(f"out-earlier-{number}.csv").read_text() == content
    assert not ll.apply(decide(), file, out=out).notes


def test_a_flagged_workbook_that_has_gained_a_sheet_is_kept(file):
    for _ in range(2):
        ll.apply(decide(), file, out=(out := file.with_name("out.xlsx")))
    book = openpyxl.load_workbook(out)
    book.create_sheet("Notes").append(["to do"])
    book.save(out)
    ll.apply(decide(), file, out=out)
    assert "Notes" in openpyxl.load_workbook(out.with_stem("out-earlier-1")).sheetnames
