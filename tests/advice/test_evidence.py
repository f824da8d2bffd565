"""The figures of `decide`, against the same ones worked out row by row."""

import json
import subprocess
import sys
from typing import get_args, get_type_hints

import numpy as np
import pandas as pd
import polars as pl
import pytest
from pytest import approx
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

import lessonlib as ll

PEOPLE = ll.data.simulate_churn(20_000, seed=3)
Y, P = PEOPLE["churned"].to_numpy() == 1, PEOPLE["true_probability"].to_numpy()
TABLE = pd.DataFrame({"y": Y, "s": P, "contract": PEOPLE["contract"]})


def decide(table=TABLE, **options):
    return ll.decide(table, label="y", score="s", **({"cost_fp": 40, "cost_fn": 600} | options))


def paid(flagged, y=Y):
    """What each row costs, scaled so that the mean is the cost per 1,000."""
    return 1000 * (40 * (flagged & ~y) + 600 * (~flagged & y))


def test_the_figures_match_scikit_learn():
    found = json.loads(decide().to_json())
    tn, fp, fn, tp = metrics.confusion_matrix(Y, P >= 1 / 16).ravel()
    assert (found["rows"], found["positives"], found["cost_threshold"]) == (len(Y), Y.sum(), 1 / 16)
    cells = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    assert found["at_cost_threshold"] == cells | {"cost": 40 * fp + 600 * fn}
    assert found["auc"] == approx(metrics.roc_auc_score(Y, P))
    assert found["average_precision"] == approx(metrics.average_precision_score(Y, P))
    assert found["brier"] == approx(metrics.brier_score_loss(Y, P))
    assert found["per_1000"]["flags"] == approx(1000 * np.mean(P >= 1 / 16))
    assert found["warnings"] == found["notes"] == []


@pytest.mark.parametrize("places", [1, 2, 9])
def test_the_calibration_table_is_the_librarys(places):
    expected = ll.calibration_table(Y, P.round(places), equal="count")
    found = pd.DataFrame(decide(TABLE.assign(s=P.round(places))).calibration)
    pd.testing.assert_frame_equal(found, expected)


def test_any_kind_of_frame_gives_the_same():
    narrow = pl.from_pandas(TABLE[["y", "s"]].round(2)).with_columns(pl.col("s").cast(pl.Float32))
    assert decide(narrow).to_json() == decide(TABLE.round(2)).to_json()


def test_the_rule_for_other_costs_and_what_ours_would_then_waste():
    for other, miss in zip(decide().other_costs, (300, 1200), strict=True):
        best = 40 / (40 + miss)
        ours, theirs = (np.where(t <= P, 40 * (1 - P), miss * P).mean() for t in (1 / 16, best))
        assert (other["miss_times"], other["threshold"]) == (miss / 600, approx(best, rel=1e-3))
        assert other["flags"] == approx(1000 * np.mean(best <= P), abs=0.5)
        assert other["extra_cost"] == approx(1000 * (ours - theirs), rel=1e-3)


def test_with_many_rows_the_held_out_figures_are_those_of_the_rule():
    found = decide()
    flagged = found.recommended_threshold <= P
    caught, reach = np.sum(flagged & Y), 1.96 * paid(flagged).std() / len(Y) ** 0.5
    expected = {
        "cost": paid(flagged).mean(),
        "low": paid(flagged).mean() - reach,
        "high": paid(flagged).mean() + reach,
        "recall": metrics.recall_score(Y, flagged),
        "recall_low": proportion_confint(caught, Y.sum(), method="wilson")[0],
        "precision": metrics.precision_score(Y, flagged),
        "precision_low": proportion_confint(caught, flagged.sum(), method="wilson")[0],
    }
    assert {key: found.held_out[key] for key in expected} == approx(expected, rel=0.005)


@pytest.mark.parametrize("scale", [1, 100])
def test_each_alternative_is_priced_and_compared_on_the_same_rows(scale):
    found = decide(TABLE.assign(s=scale * P))
    ours = paid(found.recommended_threshold <= scale * P)
    for name, flagged in {"flag_all": P >= 0, "flag_none": P > 1, "one_half": P >= 0.5}.items():
        other, saved = found.alternatives[name], paid(flagged) - ours
        reach = 1.96 * saved.std() / len(Y) ** 0.5
        assert other["cost"] == approx(paid(flagged).mean())
        assert other["saving"] == approx(saved.mean(), rel=0.01)
        assert other["saving"] - other["saving_low"] == approx(reach, rel=0.1)
        assert other["saving_high"] - other["saving"] == approx(reach, rel=0.1)


def test_every_column_of_the_groups():
    found = decide(group="contract")
    assert [row["group"] for row in found.groups] == sorted(set(TABLE["contract"]))
    for row in found.groups:
        inside = (TABLE["contract"] == row["group"]).to_numpy()
        y, flagged = Y[inside], P[inside] >= found.recommended_threshold
        tn, fp, fn, tp = metrics.confusion_matrix(y, flagged).ravel()
        low, high = proportion_confint(tp, tp + fn, method="wilson")
        expected = {
            "group": row["group"],
            **{"tn": tn, "fp": fp, "fn": fn, "tp": tp},
            "cases": len(y),
            "base_rate": y.mean(),
            "mean_score": P[inside].mean(),
            "share_flagged": flagged.mean(),
            "recall": flagged[y].mean(),
            "recall_low": low,
            "recall_high": high,
            "false_positive_rate": flagged[~y].mean(),
            "precision": y[flagged].mean(),
            "cost_per_1000": paid(flagged, y).mean(),
        }
        assert row == approx(expected)


def test_the_nearly_as_good_range_ends_where_the_true_cost_nears_five_percent_more():
    found = decide()
    costs = [
        np.where(t <= P, 40 * (1 - P), 600 * P).mean() for t in (1 / 16, *found.nearly_as_good)
    ]
    assert all(1.02 < cost / costs[0] < 1.05 for cost in costs[1:])


def test_the_cheapest_threshold_in_hindsight():
    votes = P.round(3)
    costs = pd.Series({t: paid(votes >= t).mean() for t in np.unique(votes)})
    assert decide(TABLE.assign(s=votes)).tuned_threshold == costs.idxmin()


def test_each_record_has_the_keys_that_its_type_declares():
    found = decide(
        TABLE.assign(miss=np.resize([60, 900], len(Y))), cost_fn="miss", group="contract"
    )
    checked = []
    for name, kind in get_type_hints(ll.Decision).items():
        value = getattr(found, name)
        if isinstance(value, list) and value:
            value, (kind,) = value[0], get_args(kind)
        if isinstance(value, dict):
            assert list(value) == list(get_type_hints(kind))
            checked.append(name)
    assert {"held_out", "calibration", "groups", "thresholds_by_cost"} <= set(checked)


WITHOUT_PANDAS = """
import io, sys
for name in ["pandas", "scipy", "sklearn", "matplotlib", "pyarrow", "narwhals", "pydantic"]:
    sys.modules[name] = None
import lessonlib
from lessonlib.advice.files import TableFile
table = TableFile(io.BytesIO(sys.stdin.buffer.read()))
asked = dict(cost_fp=40, cost_fn=600, group="contract", capacity=0.3)
print(lessonlib.decide(table, label="y", score="s", **asked).to_json())
"""


def test_reading_choosing_and_judging_need_no_compiled_package_but_numpy():
    table = TABLE[:2000].round(5)
    command = [sys.executable, "-c", WITHOUT_PANDAS]
    printed = subprocess.check_output(command, input=table.to_csv(index=False), text=True)
    assert json.loads(printed) == decide(table, group="contract", capacity=0.3).to_dict()
