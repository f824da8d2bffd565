import io

import numpy as np
import pandas as pd
import pytest

from lessonlib.advice.cells.hints import case_columns, count_columns
from lessonlib.advice.cells.table import table_of
from lessonlib.advice.files import TableFile

USED = ["y", "s"]


@pytest.fixture(params=["frame", "to_csv", "to_parquet"])
def hints(request):
    def hints(frame):
        if request.param == "frame":
            table = table_of(frame)
        else:
            getattr(frame, request.param)(file := io.BytesIO(), index=False)
            table = TableFile(io.BytesIO(file.getvalue())).labelled(USED)
        return count_columns(table, USED), case_columns(table, USED, label="y")

    return hints


def cases(rows, seed=0):
    random = np.random.default_rng(seed)
    score = random.beta(1, 4, rows).round(4)
    return random, pd.DataFrame({"y": (random.random(rows) < score).astype(int), "s": score})


@pytest.mark.parametrize("rows", [40, 300, 8000])
def test_ordinary_columns_raise_no_alarm(hints, rows):
    random, table = cases(rows)
    ordinary = table.assign(
        id=random.permutation(rows),
        n=range(rows),
        count=1,
        age=random.integers(18, 90, rows),
        region=random.choice(list("NESW"), rows),
        n_children=random.poisson(1, rows),
        weight=random.normal(75, 12, rows).round(),
        branch_id=random.integers(0, 40, rows),
        postcode=random.integers(1000, 1000 + rows, rows),
        days_overdue=np.where(table["y"], 90, 0) + random.integers(0, 60, rows),
        other_score=table["s"].round(2),
        recency=random.integers(0, 300, rows),
        frequency=random.poisson(3, rows),
        empty=None,
    )
    assert hints(ordinary) == ([], [])


@pytest.mark.parametrize("name", ["n", "Count", "num_cases", "Häufigkeit"])
def test_a_tally_is_noticed_whatever_it_is_called(hints, name):
    table = cases(3000)[1].round(1)
    assert hints(table.value_counts().reset_index(name=name)) == ([name], [])


@pytest.mark.parametrize("name", ["weight", "sampleWeight", "wt", "freq"])
def test_weights_are_noticed(hints, name):
    table = cases(300)[1]
    assert hints(table.assign(**{name: np.where(table["y"], 1, 10)})) == ([name], [])


@pytest.mark.parametrize(("rows", "repeats"), [(150, 10), (150, 2), (20_000, 2)])
def test_cases_scored_several_times_are_noticed_whatever_they_are_called(hints, rows, repeats):
    once = cases(rows)[1].rename_axis(".row").reset_index()
    table = pd.concat([once.assign(id=f"Repeat{i}") for i in range(repeats)], ignore_index=True)
    assert hints(table) == ([], [".row"])


def test_a_person_whose_outcomes_differ_is_noticed_by_name(hints):
    random, table = cases(600)
    assert hints(table.assign(PatientID=random.integers(0, 200, 600))) == ([], ["PatientID"])


def test_a_column_in_use_is_not_suggested():
    table = table_of(pd.concat([cases(100)[1].assign(id=range(100), weight=3)] * 2))
    assert count_columns(table, [*USED, "Weight"]) == []
    assert case_columns(table, [*USED, "ID"], label="y") == []
