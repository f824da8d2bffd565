"""A saved rule: what its file holds, and what becomes of a damaged one."""

import json
import pickle
import re

import numpy as np
import pytest

import lessonlib as ll

PEOPLE = ll.data.scored_churn(3000, seed=4)
Y, P = PEOPLE["churned"].to_numpy(), PEOPLE["p_hat"].to_numpy()
MISS = np.random.default_rng(0).lognormal(6, 1, len(Y))


@pytest.fixture(scope="module")
def saved(decide):
    return decide(Y, ll.logit(P), {"miss": MISS}, cost_fn="miss", capacity=0.3).saved


def test_it_is_small_readable_and_holds_no_value_of_any_case(saved):
    text = saved.to_json()
    assert len(text) < 5000 and text.count("\n") < 60
    assert json.loads(text)["version"] == 1
    assert json.loads(text)["rule"].startswith("Flag a case when 's' is at least")
    numbers = np.array(re.findall(r"-?\d+\.\d+", text), dtype=float)
    for column in (ll.logit(P), MISS):
        assert np.abs(numbers[:, None] / column - 1).min() > 1e-10


def test_it_comes_back_from_json_a_file_and_a_pickle(saved, tmp_path):
    saved.save(tmp_path / "rule.json")
    assert ll.SavedRule.load(tmp_path / "rule.json") == saved
    assert pickle.loads(pickle.dumps(saved)) == saved


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_opens_after_an_editor_has_saved_it(saved, encoding):
    assert ll.SavedRule.from_json(saved.to_json().replace("\n", "\r\n").encode(encoding)) == saved


def test_the_order_of_the_rows_changes_nothing(decide):
    turned = decide(Y[::-1], ll.logit(P)[::-1], capacity=0.3).saved
    assert turned.to_json() == decide(Y, ll.logit(P), capacity=0.3).saved.to_json()


def damaged(saved, path, value):
    whole = part = json.loads(saved.to_json())
    *outer, last = path.split(".")
    for name in outer:
        part = part[name]
    part.pop(last) if value is ... else part.update({last: value})
    return json.dumps(whole)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("version", 2, "version 2 .* Upgrade"),
        ("format", "other", "not a saved rule"),
        ("flag", ..., "damaged.*flag"),
        ("flag.least", "high", "damaged.*least"),
        ("flag.least", float("nan"), "damaged.*least"),
        ("costs.false_alarm", -1, "damaged.*false_alarm"),
        ("costs.miss", 600, "needs a column of costs"),
        ("limits.capcity", 0.1, "damaged.*capcity"),
        ("limits.capacity", 2.5, "whole number"),
        ("risk.scores", [1.0], "differ in length"),
        ("risk", ..., "needs a curve"),
        ("promised.shares", [1.0], "a share for each band"),
        ("columns.lower_is_riskier", True, "safest to the riskiest"),
    ],
)
def test_a_damaged_rule_is_refused_with_the_cause(saved, path, value, message):
    with pytest.raises(ll.InputError, match=message):
        ll.SavedRule.from_json(damaged(saved, path, value))


@pytest.mark.parametrize("content", [b"", b"y,s\n1,0.2\n", b"[1]", b"\xff\x00\x81", b"[" * 10**5])
def test_another_file_is_not_a_rule(content):
    with pytest.raises(ll.InputError, match="not a saved rule"):
        ll.SavedRule.from_json(content)


def test_it_replaces_a_rule_and_no_other_file(saved, tmp_path):
    saved.save(path := tmp_path / "rule.json")
    saved.save(path)
    path.write_text('{"name": "my package"}')
    with pytest.raises(ll.InputError, match="not a saved rule"):
        saved.save(path)
    assert path.read_text() == '{"name": "my package"}'
