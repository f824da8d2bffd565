"""A rule that a release saved still opens whole, and makes the decisions that it made then.

Each `rule-vN` folder holds rules, and simulated cases with a column of flags from each of them.
"""

import json
from pathlib import Path

import pandas as pd
import pytest

import lessonlib as ll

RULES = sorted(Path(__file__).parent.glob("rule-v*/*.json"))


@pytest.mark.parametrize("path", RULES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_saved_rule(path):
    cases = path.with_name("flags.csv")
    assert ll.apply(path, cases).flags.tolist() == pd.read_csv(cases)[path.stem].tolist()
    assert json.loads(ll.SavedRule.load(path).to_json()) == json.loads(path.read_bytes())
    assert ll.check(path, cases).holds
