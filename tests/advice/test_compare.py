"""Several columns of scores, against simulated truth and against each column on its own."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from sklearn.metrics import roc_auc_score

import lessonlib as ll
from lessonlib.advice.comparison import picking
from tools.bench.worlds import contest, scored_by

ASK = {"label": "y", "cost_fp": 1, "cost_fn": 6}


def models(rows=3000, seed=0):
    random = np.random.default_rng(seed)
    trait = random.normal(size=rows)
    risk = expit(-2.4 + 1.4 * trait)
    return pd.DataFrame(
        {
            "y": 1 * (random.random(rows) < risk),
            "true": risk,
            "high": expit(logit(risk) + 2),
            "margin": 50 * trait - 7,
            "noisy": trait + 1.5 * random.normal(size=rows),
            "useless": random.normal(size=rows),
            "backwards": -trait,
        }
    )


TABLE = models()


def compare(*scores, table=TABLE, **options):
    return ll.decide(table, score=list(scores), **ASK | options)


def by_name(found):
    return {model["score"]: model for model in found.comparison["models"]}


def section(found, heading):
    return " ".join(dict(found.findings.summary)[heading])


def test_one_score_has_no_comparison():
    alone = ll.decide(TABLE, score="true", **ASK)
    assert compare("true").to_dict() == alone.to_dict()
    assert (alone.comparison, alone.findings.captions.comparison) == (None, None)


def test_a_clear_winner_is_as_it_would_be_alone():
    found, alone = compare("noisy", "true", "useless"), compare("true")
    assert found.comparison["allowance"] == 0
    assert found.to_dict() | {"comparison": None} == alone.to_dict()
    assert found.saved == alone.saved
    assert [m["verdict"] for m in found.comparison["models"]] == ["chosen", *["ranks_worse"] * 2]
    assert section(found, "Which model").startswith("Use 'true'.")


def test_each_model_has_the_rule_and_cost_that_it_has_alone():
    for name, model in by_name(compare("noisy", "margin", "high")).items():
        alone = compare(name)
        assert model["threshold"] == alone.recommended_threshold
        assert model["cost"] == pytest.approx(alone.held_out["cost"])
        assert model["auc"] == pytest.approx(roc_auc_score(TABLE["y"], TABLE[name]))


def test_the_gaps_are_paired():
    both = by_name(compare("noisy", "true"))
    loser, y = both["noisy"], TABLE["y"]
    each = [np.where(TABLE[n] >= both[n]["threshold"], 1 - y, 6 * y) for n in ("noisy", "true")]
    gaps = 1000 * (each[0] - each[1])
    error = gaps.std() / len(gaps) ** 0.5
    assert loser["extra_cost"] == pytest.approx(gaps.mean(), abs=error / 2)
    assert loser["extra_high"] - loser["extra_low"] == pytest.approx(3.92 * error, rel=0.12)
    published = ll.auc_difference(y, TABLE["true"], TABLE["noisy"], adjust=False)
    ours = loser["auc_gap"], loser["auc_gap_low"], loser["auc_gap_high"]
    assert ours == pytest.approx(tuple(published), abs=1e-4)


@pytest.mark.parametrize("seed", range(4))
def test_a_distorted_copy_is_only_miscalibrated(seed):
    table = models(seed=seed)
    found = compare("high", "margin", "true", table=table)
    verdicts = {name: model["verdict"] for name, model in by_name(found).items()}
    assert verdicts == {"true": "chosen", "high": "miscalibrated", "margin": "tie"}
    y, high = table["y"], by_name(found)["high"]
    as_it_stands = 1000 * np.where(table["high"] >= 1 / 7, 1 - y, 6 * y).mean()
    assert high["cost"] + high["extra_as_stated"] == pytest.approx(as_it_stands)
    assert found.findings.summary[0].parts[0].startswith("It is a tie")
    assert "'high' is only miscalibrated" in section(found, "Which model")


@pytest.mark.parametrize("seed", range(4, 10))
def test_luck_in_the_thresholds_never_parts_one_ranking(seed):
    """The margin's own threshold is made right wherever it differs from the formula's."""
    table = models(seed=seed)
    cuts = [compare(name, table=table).recommended_threshold for name in ("true", "margin")]
    apart = (table["true"] >= cuts[0]) != (table["margin"] >= cuts[1])
    table.loc[apart, "y"] = 1 * (table["margin"] >= cuts[1])[apart]
    found = compare("margin", "high", "true", table=table)
    assert {*found.comparison["tied"], found.settings["score"]} == {"margin", "high", "true"}
    if compare("true", table=table).method == "formula":
        assert found.settings["score"] == "true"


def test_scores_that_are_capped_at_the_top_are_another_ranking():
    table = models(8000)
    table["capped"] = table["margin"].clip(upper=table["margin"].quantile(0.9))
    found = compare("capped", "margin", table=table, capacity=0.03)
    assert (found.settings["score"], found.comparison["tied"]) == ("margin", [])


def test_the_threshold_of_a_count_is_that_in_its_sentence():
    found = compare("noisy", "true", capacity=50)
    assert f"at least {found.comparison['models'][0]['threshold']} " in found.rule


def test_identical_columns_tie_and_the_first_named_is_used():
    table = TABLE.assign(copy=TABLE["noisy"])
    for names in [("copy", "noisy"), ("noisy", "copy")]:
        found = compare(*names, table=table, min_recall=0.9)
        assert (found.settings["score"], found.comparison["tied"]) == (names[0], [names[1]])
        assert found.held_out == compare("noisy", min_recall=0.9).held_out
        assert "they flag the same cases" in repr(found)


@pytest.mark.parametrize("limits", [{}, {"min_recall": 0.9}])
def test_neither_the_order_of_the_options_nor_that_of_the_rows_matters(limits):
    table = scored_by([0.7] * 4, 800, np.random.default_rng(1)).round(1)
    names = list(table.columns[1:])
    found = compare(*names, table=table, **limits)
    assert found.comparison["allowance"] > 0
    again = compare(*names[::-1], table=table.sample(frac=1, random_state=0), **limits)
    assert again.to_dict() == found.to_dict()


def test_the_allowance_reaches_the_cost_the_savings_and_the_saved_rule():
    table = scored_by([0.7] * 6, 800, np.random.default_rng(2))
    found = compare(*table.columns[1:], table=table)
    alone, added = compare(found.settings["score"], table=table), found.comparison["allowance"]
    assert added > 0
    assert found.held_out["cost"] == pytest.approx(alone.held_out["cost"] + added)
    assert found.saved.promised.cost == pytest.approx(found.held_out["cost"], rel=1e-5)
    assert found.held_out["recall"] < alone.held_out["recall"]
    for name, other in found.alternatives.items():
        assert other["saving"] == pytest.approx(alone.alternatives[name]["saving"] - added)


def test_counts_are_as_good_as_rows_and_repeats_add_nothing():
    table = models(600)
    tripled = table.loc[table.index.repeat(3)].reset_index(names="id")

    def gaps(found):
        loser = by_name(found)["noisy"]
        return [loser[f"{kind}_{end}"] for kind in ("extra", "auc_gap") for end in ("low", "high")]

    counted = compare("true", "noisy", table=table.assign(n=3), weight="n", weights_are="counts")
    assert gaps(counted) == pytest.approx(gaps(compare("true", "noisy", table=tripled)))
    repeated = compare("true", "noisy", table=tripled, case="id")
    assert gaps(repeated) == pytest.approx(gaps(compare("true", "noisy", table=table)), rel=0.02)


def test_own_costs_lots_and_groups_are_the_winners():
    random = np.random.default_rng(0)
    table = TABLE.assign(
        rating=(TABLE["margin"] / 50).round(),
        loss=random.choice([3, 9], len(TABLE)),
        shop=random.choice(["a", "b"], len(TABLE)),
    )
    asked = {"table": table, "cost_fn": "loss", "group": "shop", "capacity": 0.1}
    found, alone = compare("useless", "rating", **asked), compare("rating", **asked)
    assert found.lot
    assert (found.lot, found.groups, found.saved) == (alone.lot, alone.groups, alone.saved)
    assert by_name(found)["rating"]["lot"] == found.lot


def test_a_reversed_column_is_named_unless_it_may_be_luck():
    with pytest.raises(ll.InputError, match="if it is only 'backwards', turn that column round"):
        compare("true", "backwards")
    table = TABLE.assign(
        unlucky=TABLE["useless"] - TABLE["useless"].groupby(TABLE["y"]).transform("mean")
    )
    table["unlucky"] -= 0.14 * table["y"]
    table["also"] = table["unlucky"]
    for names in [("unlucky",), ("unlucky", "also")]:
        with pytest.raises(ll.InputError, match="only luck"):
            compare(*names, table=table)
    assert compare("unlucky", "true", table=table).settings["score"] == "true"


def test_a_model_that_cannot_keep_the_limits_is_set_aside():
    found = compare("useless", "true", min_precision=0.4, cost_fn=20)
    loser = found.to_dict()["comparison"]["models"][1]
    assert (loser["score"], loser["verdict"], loser["cost"]) == ("useless", "no_rule", None)
    assert "No other model can promise" in section(found, "Which model")
    with pytest.raises(ll.InputError, match=r"No model can promise the limits\. For 'true'"):
        compare("noisy", "true", "useless", min_precision=0.99, min_recall=0.5)


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (["true", "noisy", " TRUE"], "'true' is given as a score more than once"),
        ([], "from 1 to 20 columns"),
        (["true"] * 21, "from 1 to 20 columns"),
        (["true", "y"], "both the label and the score"),
        (["true", "absent"], "no column 'absent'"),
        (["true", None], "name of one column"),
    ],
)
def test_a_bad_list_of_scores_gets_a_message(names, said):
    with pytest.raises(ll.InputError, match=said):
        compare(*names)


def contests(fidelities, rows, files, **limits):
    return pd.DataFrame([contest(fidelities, rows, s, **limits) for s in range(files)]).mean()


@pytest.mark.slow
@pytest.mark.parametrize("limits", [{}, {"min_recall": 0.9}])
def test_the_best_of_ten_equal_models_is_not_flattered(limits):
    found = contests([0.7] * 10, 1000, 60, **limits)
    assert found["allowance"] > 0.025
    assert abs(found["bias"]) < 0.016
    assert min(found["covered"], found["saving covered"]) >= 0.9
    assert found["clear"] <= 0.1
    assert found["held"] >= 0.88


def test_the_allowance_removes_the_bias_of_picking_the_least():
    """Ten equal means with unit errors: the least is too low by 1.54 on average."""
    luck = np.kron(np.ones((2, 2)), np.eye(10))
    stated = []
    for seen in np.random.default_rng(0).normal(size=(300, 10)):
        both = picking.Estimates(np.tile(seen, 2), luck)
        stated.append(seen.min() + picking.flattery(both, seen, int(seen.argmin())))
    assert np.mean(stated) == pytest.approx(0, abs=0.15)
