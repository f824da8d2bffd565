"""The two commands, as a teacher and a learner type them."""

from pathlib import Path

import pandas as pd


def flag_everyone(folder, out):
    pd.read_csv(f"{folder}/new.csv").assign(flag=1).to_csv(out, index=False)


def test_a_class(run):
    Path("roster.csv").write_text("student\nada\nbo\n")
    status, out, _ = run("assign", "roster.csv", "--out", "firms")
    assert status == 0
    assert "Never hand out firms/TEACHER-ONLY" in out
    Path("in").mkdir()
    flag_everyone("firms/ada", "in/ada.csv")
    flag_everyone("firms/ada", "in/cy.csv")
    status, out, _ = run("mark", "firms", "in", "--out", "marks.csv")
    assert status == 0
    assert "1 marked, 1 missing" in out and "cy.csv' is named for nobody" in out
    assert "No file was found for 'bo'." in out and "(missing)" not in out
    assert pd.read_csv("marks.csv")["student"].tolist() == ["ada", "bo"]
    assert sorted(p.name for p in Path("marks-feedback").iterdir()) == ["ada.html", "bo.html"]
    for arguments, words in [
        (["firms", "in", "--out", "roster.csv"], "exists"),
        (["firms", "in", "--out", "marks.xlsx"], "ends in .csv"),
        (["firms", "nowhere"], "There is no 'nowhere'"),
        (["in", "firms"], "Name the folder that lessonlib assign wrote"),
    ]:
        status, _, error = run("mark", *arguments)
        assert status == 1 and words in error


def test_a_learner_alone(run):
    assert "mine/me/brief.html" in run("assign", "--out", "mine").out
    flag_everyone("mine/me", "anything.csv")
    assert "Score: 0.0 out of 100. You flagged everyone." in run("mark", "mine", "anything.csv").out
