"""An assignment that a release set is still marked as it was then.

Each `assignment-vN` folder holds a teacher's file, simulated submissions and their marks.
"""

from pathlib import Path

import pandas as pd
import pytest

from lessonlib.practice import mark

SAMPLES = sorted(Path(__file__).parent.glob("assignment-v*"))


@pytest.mark.parametrize("folder", SAMPLES, ids=lambda folder: folder.name)
def test_a_saved_assignment(folder, tmp_path):
    mark(folder, folder / "submissions", out=tmp_path / "marks.csv")
    then, now = (pd.read_csv(place / "marks.csv") for place in (folder, tmp_path))
    assert then["score"].between(1, 99).any()
    pd.testing.assert_frame_equal(now.drop(columns="notes"), then.drop(columns="notes"))
