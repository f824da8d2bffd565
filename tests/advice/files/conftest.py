import io

import numpy as np
import pandas as pd
import pytest

from lessonlib.advice.cells.columns import groups, outcomes
from lessonlib.advice.cells.numbers import amounts, numbers
from lessonlib.advice.files import TableFile

WANTED = ["état", "score", "loss", "region"]


@pytest.fixture(scope="session")
def clean():
    """Simulated cases."""
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "id": range(1, 301),
            "region": random.choice(["Köln", "Nan", "North East"], 300),
            "état": random.choice(["fidèle", "résilié"], 300),
            "score": random.random(300).round(4),
            "loss": random.lognormal(6.5, 1, 300).round(2),
        }
    )


@pytest.fixture
def read():
    def read(content, wanted=WANTED, **options):
        raw = content if isinstance(content, bytes) else content.encode()
        return TableFile(io.BytesIO(raw), **options).labelled(wanted)

    return read


@pytest.fixture
def agrees(clean):
    """Check that a table holds just the cases expected."""

    def agrees(table, expected=clean):
        assert list(outcomes(table.column("état"), "résilié")) == list(
            expected["état"] == "résilié"
        )
        assert list(numbers(table.column("score"))) == list(expected["score"])
        assert list(amounts(table.column("loss"))) == list(expected["loss"])
        codes, names = groups(table.column("region"))
        assert [names[code] for code in codes] == list(expected["region"])

    return agrees
