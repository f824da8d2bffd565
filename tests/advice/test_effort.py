"""Work that is slow on a large file is done once. Counting it needs no clock."""

import cProfile
import io
import os
import pstats
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import lessonlib as ll
from lessonlib.advice.cases.listing import Listing, arrange
from lessonlib.advice.files import TableFile

TABLE = ll.data.scored_churn(2000)[["churned", "p_hat"]]
ASK = {"label": "churned", "score": "p_hat", "cost_fp": 40, "cost_fn": 600}


def counted(task, *arguments, **options):
    """The result, and how often each function was called, by its module and name."""
    profile, calls = cProfile.Profile(), Counter()
    result = profile.runcall(task, *arguments, **options)
    for (path, _, name), (_, times, *_) in pstats.Stats(profile).stats.items():
        calls[f"{Path(path).stem}.{name}"] += times
    return result, calls


def test_decide_sorts_the_cases_and_prices_each_outcome_once():
    _, calls = counted(ll.decide, TABLE, **ASK)
    assert (calls["listing.arrange"], calls["rows.unseen"], calls["prices.price"]) == (1, 2, 1)


@pytest.mark.parametrize(("threshold", "advice", "made"), [(1 / 16, "keep", 0), (0.5, "move", 1)])
def test_check_sorts_once_and_makes_a_rule_only_to_offer_it(threshold, advice, made):
    found, calls = counted(ll.check, threshold, TABLE, **ASK)
    assert (found.advice, calls["listing.arrange"], calls["keeping.keep"]) == (advice, 1, made)


def test_a_wide_header_is_not_gone_through_for_every_column_that_is_looked_up():
    wide = TABLE[:200].reindex(columns=[*TABLE, *map("x{}".format, range(1000))], fill_value=1)
    file = TableFile(io.BytesIO(wide.to_csv(index=False).encode()))
    _, calls = counted(ll.decide, file, **ASK)
    assert 1000 < calls["spelling.canonical"] < 6 * 1000


THREADS = """
import atexit, threadpoolctl
from lessonlib.cli import main
@atexit.register
def report():
    pools = threadpoolctl.ThreadpoolController().select(internal_api="openblas")
    print([pool["num_threads"] for pool in pools.info()])
main()
"""


def test_the_command_does_its_sums_on_one_thread():
    asked = ["decide", "-", *(f"--{name.replace('_', '-')}={it}" for name, it in ASK.items())]
    unset = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}
    command, table = [sys.executable, "-c", THREADS, *asked], TABLE.to_csv(index=False)
    printed = subprocess.check_output(command, input=table, text=True, env=unset)
    assert printed.splitlines()[-1] in ("[1]", "[]")  # Apple's NumPy has no OpenBLAS


@pytest.mark.parametrize("digits", [0, 2, 9])
def test_the_quick_sort_is_by_score_then_outcome_then_row(digits):
    random = np.random.default_rng(digits)
    scores, labels = random.normal(size=70_000).round(digits), random.random(70_000) < 0.3
    asked = {"lower_is_riskier": None, "cost_fp": 1, "base_rate": None}
    _, order = arrange(Listing(labels, scores, np.ones(70_000)), asked)
    assert np.array_equal(order, np.lexsort((labels, scores)))
