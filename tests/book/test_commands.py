"""The commands that the book prints for the bank's job do what its Python does."""

import re
import shlex
import subprocess
import sys

import pandas as pd
import pytest

import lessonlib as ll
from tools import ROOT

TEXT = (ROOT / "book/part4/a-rules-life.md").read_text("utf-8")


@pytest.mark.slow
def test_the_banks_job_with_the_commands_alone(tmp_path):
    calls = ll.data.scored_calls()
    past, may = (
        calls[calls["date"] < "2009-05"],
        calls[calls["date"].between("2009-05", "2009-05-31")],
    )
    past.to_csv(tmp_path / "past.csv", index=False)
    may.to_csv(tmp_path / "may.csv", index=False)
    may.drop(columns="bought").to_csv(tmp_path / "new.csv", index=False)
    commands = [
        shlex.split(c.replace("\\\n", "")) for c in re.findall(r"(?s)```sh\n(.*?)```", TEXT)
    ]
    assert [command[1] for command in commands] == ["decide", "decide", "apply", "check", "check"]
    for command in commands:
        done = subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stderr

    costs = {"cost_fp": ll.data.CALL_COST, "cost_fn": ll.data.SALE_LOST, "capacity": 0.3}
    found = ll.decide(past, label="bought", positive="yes", score="full", date="date", **costs)
    assert ll.SavedRule.load(tmp_path / "rule.json") == found.saved
    flagged = pd.read_excel(tmp_path / "calls.xlsx")
    assert flagged["flag"].tolist() == ll.apply(found, may).flags.tolist()
