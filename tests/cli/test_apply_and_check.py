"""A rule's life on the command line, on the bank's calls."""

import json
from pathlib import Path

import pandas as pd
import pytest

import lessonlib as ll

CALLS = ll.data.scored_calls()
MONTH = CALLS["date"].dt.strftime("%Y-%m")
APRIL, MAY = CALLS[MONTH == "2009-04"], CALLS[MONTH == "2009-05"]
COLUMNS = ["--label", "bought", "--positive", "yes", "--score", "full"]
COSTS = ["--cost-fp", "1", "--cost-fn", "4"]


@pytest.fixture
def bank(run):
    APRIL.to_csv("april.csv", index=False)
    MAY.to_csv("may.csv", index=False)
    MAY.drop(columns="bought").to_csv("new.csv", index=False)
    asked = ["--capacity", "1,000", "--batch", "5000", "--save", "rule.json"]
    assert run("decide", "april.csv", *COLUMNS, *COSTS, *asked).status == 0
    return run


def test_apply_copies_the_file_and_flags_as_python_does(bank):
    result = bank("apply", "rule.json", "new.csv", "--out", "calls.csv")
    assert (result.status, result.err) == (0, "Wrote calls.csv\n")
    assert "Rows flagged: 1,000 of 5,575" in result.out
    flagged = pd.read_csv("calls.csv")
    assert flagged.drop(columns="flag").equals(pd.read_csv("new.csv"))
    assert flagged["flag"].tolist() == ll.apply("rule.json", MAY).flags.tolist()


def test_check_exits_cleanly_whether_or_not_the_rule_holds(bank):
    for name, table, holds in [("april.csv", APRIL, True), ("may.csv", MAY, False)]:
        result = bank("check", "rule.json", name, "--json")
        assert (result.status, json.loads(result.out)["holds"]) == (0, holds)
        assert json.loads(result.out) == ll.check("rule.json", table).to_dict()


def test_check_says_that_may_lost_money_and_ends_with_its_advice(bank):
    result = bank("check", "rule.json", "may.csv", "--report", "may.html", "--save", "next.json")
    called = ll.apply("rule.json", MAY).flags == 1
    sales = sum(MAY["bought"][called] == "yes")
    lost = 1000 * ((1000 - sales) - 4 * sales) / len(MAY)
    assert f"Flagging no one would have cost {lost:.0f} less" in result.out
    assert "Refit the model" in result.out.rpartition("Advice")[2]
    assert "Refit the model" in Path("may.html").read_text("utf-8")
    assert ll.apply("next.json", MAY).flags.sum() < 1000


def test_no_rule_is_written_when_there_is_no_new_one(bank):
    result = bank("check", "rule.json", "april.csv", "--save", "next.json")
    assert "no new rule" in result.err and not Path("next.json").exists()


def test_a_threshold_from_elsewhere(bank):
    result = bank("check", "may.csv", "--threshold", "5%", *COLUMNS, *COSTS, "--json")
    assert json.loads(result.out)["flagged"] == pytest.approx((MAY["full"] >= 0.05).mean())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("apply new.csv rule.json --out a.csv", "not a saved rule"),
        ("apply gone.json new.csv --out a.csv", "cannot use 'gone.json'"),
        ("apply rule.json new.csv --out a.xls", ".csv or .xlsx"),
        ("apply rule.json new.csv --out may.csv", "would overwrite"),
        ("apply rule.json new.csv --out no/a.csv", "folder that does not exist"),
        ("apply rule.json new.csv --out a.csv --capacity 2.5", "neither a share nor"),
        ("check may.csv", "a saved rule and then the file"),
        ("check rule.json may.csv --threshold 0.5", "a saved rule and then the file"),
        ("check rule.json may.csv --cost-fn 9", "keeps its costs"),
        ("check rule.json may.csv --save april.csv", "not a saved rule"),
        ("check rule.json may.csv --save may.csv", "rule would overwrite the input"),
        ("check rule.json may.csv --save a.html --report a.html", "would overwrite the report"),
    ],
)
def test_a_mistake_gets_a_message_and_changes_no_file(bank, arguments, message):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = bank(*arguments.split())
    assert result.status and message in result.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
