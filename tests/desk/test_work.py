"""The Python behind the page "In your browser". tests/browser/test_desk.py runs it in the page."""

import gzip
import io
import itertools
import json
import re

import pandas as pd
import pytest
import typer
from bs4 import BeautifulSoup

from lessonlib import data
from lessonlib.advice.files import TableFile
from lessonlib.cli import app
from lessonlib.desk import uploads, work
from tools import ROOT
from tools.extension.theme import pyodide
from tools.extension.theme.desk import markup

KEYS = itertools.count()
CHURN = data.scored_churn(800).to_csv(index=False).encode()
PLAIN = {"label": "churned", "score": ["p_hat"], "cost-fp": "40", "cost-fn": "600"}


def run(job, content, key=None, **form):
    picked = {"step": "choose", "file": {"key": key or next(KEYS), "name": "a.csv"}}
    return work(job, json.dumps(picked | form), lambda: content, None, lambda _: None)


def workbook(**sheets):
    with pd.ExcelWriter(stream := io.BytesIO(), engine="xlsxwriter") as book:
        for name, table in sheets.items():
            table.to_excel(book, sheet_name=name, index=False)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("command", "step"), [("decide", "choose"), ("apply",) * 2, ("check",) * 2]
)
def test_each_option_of_a_command_has_a_control(command, step):
    options = [each.opts[0] for each in typer.main.get_command(app).commands[command].params]
    panel = BeautifulSoup(markup("", "page"), "html.parser").select_one(f"#desk-{step}")
    controls = {f"--{box['data-field']}" for box in panel.select("[data-field]")}
    outputs = {"--json", "--report", "--save", "--out", "--book-url"}
    assert {option for option in options if option.startswith("--")} - controls <= outputs


@pytest.mark.parametrize(
    ("header", "guesses"),
    [
        ("left,x,risk,age,date", ("left", "risk", "date")),
        ("is_male,outcome,age,Risk Score,birth date", ("outcome", None, None)),
        ("y_pred,y_true,p,n,day", ("y_true", "p", None)),
        ("member,left,a,b,c", (None, "a", None)),
    ],
)
def test_a_column_is_guessed_only_if_it_has_no_rival(header, guesses):
    second = (lambda i: "ab"[i % 2]) if ",x," in header else (lambda i: i % 2)
    rows = [f"{i % 3 % 2},{second(i)},0.{i},{i},2024-03-{i}" for i in range(11, 29)]
    found = run("survey", "\n".join([header, *rows]).encode())["guesses"]
    assert (found["label"], found["score"], found["date"]) == guesses


@pytest.mark.parametrize(
    ("no", "yes", "guess"),
    [("0", "1", "1"), ("No", "Yes", "Yes"), ("FALSE", "TRUE", "TRUE"), ("good", "bad", None)],
)
def test_the_positive_is_guessed_only_from_a_yes_and_a_no(no, yes, guess):
    text = "y,risk\n" + f"{no},0.1\n" * 5000 + f"{yes},0.9\n"
    column = run("survey", text.encode())["columns"][0]
    assert (set(column["outcomes"]), column["positive"]) == ({no, yes}, guess)


def test_a_workbook_offers_its_sheets_and_the_chosen_ones_columns():
    notes, cases = pd.DataFrame({"about": ["Made in May"]}), data.scored_churn(50)
    content = workbook(Notes=notes, May=cases, June=cases[["churned", "p_hat"]])
    found = run("survey", content, key=-1)
    assert (found["sheets"], found["guesses"]["sheet"]) == (["Notes", "May", "June"], "May")
    june = run("survey", None, key=-1, sheet="June")["columns"]
    assert [column["name"] for column in june] == ["churned", "p_hat"]


def test_another_cost_reads_nothing_again(monkeypatch):
    first = run("choose", CHURN, key=-2, **PLAIN)
    monkeypatch.setattr(TableFile, "_opened", None)
    second = run("choose", None, key=-2, **PLAIN | {"cost-fn": "100"})
    assert [json.loads(each["rule"])["costs"]["miss"] for each in (first, second)] == [600, 100]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"score": []}, "score"),
        ({"cost-fp": " "}, "cost-fp"),
        ({"cost-fp": "$4", "cost-fn": "£9"}, "cost-fn"),
        ({"cost-fn-column": "tenure"}, "cost-fn"),
        ({"capacity": "-3"}, "capacity"),
        ({"batch": "500"}, "batch"),
        ({"base-rate": "100%"}, "base-rate"),
        ({"positive": "maybe"}, "positive"),
        ({"label": "tenure"}, "label"),
        ({"date": "true_probability"}, "date"),
        ({"encoding": "morse"}, "encoding"),
    ],
)
def test_a_problem_names_the_control_that_mends_it(change, field):
    assert run("choose", CHURN, **PLAIN | change)["fields"][0] == field


def test_the_limits_count_what_a_file_unpacks_to(monkeypatch):
    sheet = workbook(Cases=data.scored_churn(800))
    assert "problem" not in run("survey", gzip.compress(CHURN)) | run("survey", sheet)
    for limit, most, content in [
        ("MOST_BYTES", len(CHURN) - 1, gzip.compress(CHURN)),
        ("MOST_ROWS", 500, CHURN.replace(b"\n", b"\r")),
        ("MOST_IN_WORKBOOK", 2 * len(sheet), sheet),
    ]:
        with monkeypatch.context() as patch:
            patch.setattr(uploads, limit, most)
            found = run("survey", content)
        assert re.search("more than .* the limit of this page", found["problem"])


def test_parquet_is_refused_with_a_cure():
    found = run("survey", data.scored_churn(50).to_parquet())
    assert (found["fields"][0], "as CSV" in found["problem"]) == ("file", True)


def test_the_page_has_the_versions_that_the_command_is_tested_with():
    page, command = (
        set(re.findall(r"(?m)^[\w-]+==\S+", file.read_text("utf-8")))
        for file in (pyodide.WHEELS, ROOT / "requirements.txt")
    )
    assert [pin.split("==")[0] for pin in page - command] == ["numpy"]
