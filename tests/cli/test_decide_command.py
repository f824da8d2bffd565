import gzip
import io
import json
import os
import subprocess
import sys
from datetime import date
from pathlib import Path

import pandas as pd
import pytest
from bs4 import BeautifulSoup

import lessonlib as ll
from lessonlib import repository
from lessonlib.cli import main

NEW = ll.data.scored_churn(300)
CLEAN = pd.DataFrame(
    {"état": NEW["churned"].map({1: "résilié", 0: "fidèle"}), "score": NEW["p_hat"].round(4)}
)
TEXT = CLEAN.to_csv(index=False, lineterminator="\n")
ASK = {"label": "état", "score": "score", "positive": "résilié", "cost_fp": 40, "cost_fn": 600}
OPTIONS = [f"--{name.replace('_', '-')}={value}" for name, value in ASK.items()]


def save(content):
    Path("in").write_bytes(content if isinstance(content, bytes) else content.encode())
    return "in"


def test_a_file_gives_what_python_gives(run):
    result = run("decide", save(TEXT), *OPTIONS, "--json")
    assert (result.status, result.err) == (0, "")
    assert json.loads(result.out) == ll.decide(CLEAN, **ASK).to_dict()


def test_a_bad_file_gets_one_message(run):
    result = run("decide", save(TEXT + "fidèle,high\n"), *OPTIONS, "--json")
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert "Row 302, column 'score'" in result.err


@pytest.mark.parametrize("cost", ["1.200", "1,200", "0", "-3", "nan", "5%"])
def test_an_unclear_cost_is_refused(run, cost):
    assert run("decide", save(TEXT), *OPTIONS[:-1], f"--cost-fn={cost}").status == 2
    assert run("decide", "in", *OPTIONS[:-1], "--cost-fn=1200").status == 0


def test_another_encoding_can_be_named(run):
    text = TEXT.replace("état", "итог").replace("résilié", "ушёл").replace("fidèle", "остался")
    options = [
        *OPTIONS[3:],
        "--score=score",
        "--label=итог",
        "--positive=ушёл",
        "--encoding=cp1251",
        "--json",
    ]
    result = run("decide", save(text.encode("cp1251")), *options)
    assert json.loads(result.out)["positives"] == NEW["churned"].sum()


def test_a_missing_file(run):
    assert "No such file" in run("decide", "absent.csv", *OPTIONS).err


LINKS_NEED_RIGHTS = pytest.mark.skipif(sys.platform == "win32", reason="symlinks need privileges")


@pytest.mark.parametrize("name", ["in", pytest.param("link.html", marks=LINKS_NEED_RIGHTS)])
def test_the_input_is_never_overwritten(run, name):
    file = save(TEXT)
    if name != file:
        Path(name).symlink_to(file)
    assert "overwrite" in run("decide", "in", *OPTIONS, f"--report={name}").err
    assert Path("in").read_bytes() == TEXT.encode()


@pytest.mark.parametrize("page", ["<html>My site</html>", "<footer>Made by lessonlib, a worksheet"])
def test_nothing_is_overwritten_but_a_memo(run, page):
    Path("index.html").write_text(page)
    assert "not a memo" in run("decide", save(TEXT), *OPTIONS, "--report=index.html").err
    assert Path("index.html").read_text() == page


def test_an_earlier_memo_is_replaced_whole_or_not_at_all(run, monkeypatch):
    assert run("decide", save(TEXT), *OPTIONS, "--report=m.html").status == 0
    earlier, write = Path("m.html").read_bytes(), Path.write_bytes
    assert f"{date.today():%B %Y}. From 300 past cases in in.".encode() in earlier

    def fill_the_disk(path, content):
        write(path, content[:100])
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_the_disk)
        assert (
            "'m.html': No space" in run("decide", "in", *OPTIONS, "--unit=$", "--report=m.html").err
        )
    assert Path("m.html").read_bytes() == earlier
    assert sorted(path.name for path in Path().iterdir()) == ["in", "m.html"]
    assert run("decide", "in", *OPTIONS, "--unit=$", "--report=m.html").status == 0
    assert b"$600" in Path("m.html").read_bytes()


def test_a_report_with_nowhere_to_go_is_refused_before_the_work(run):
    assert "does not exist" in run("decide", "absent.csv", *OPTIONS, "--report=no/m.html").err


@pytest.mark.parametrize(
    "again", [["--label=other"], ["--cost-fn=5"], ["--lower-is-riskier", "--higher-is-riskier"]]
)
def test_no_argument_is_dropped(run, again):
    result = run("decide", save(TEXT), *OPTIONS, *again)
    assert (result.status, "given more than once" in result.err) == (2, True)


def test_costs_in_two_currencies_are_refused(run):
    assert "one unit" in run("decide", save(TEXT), *OPTIONS[:3], "--cost-fp=$4", "--cost-fn=£9").err


def test_a_unit_or_a_column_in_another_currency_is_refused(run):
    save(CLEAN.assign(loss=[f"¥{500 + i}" for i in range(300)]).to_csv(index=False))
    for costs, clash in [
        ("--cost-fp=£4 --cost-fn-column=loss", True),
        ("--cost-fp=¥4 --cost-fn-column=loss", False),
        ("--cost-fp=£4 --cost-fn=9 --unit=$", True),
        ("--cost-fp=£4 --cost-fn=9 --unit=pounds", False),
    ]:
        assert ("one unit" in run("decide", "in", *OPTIONS[:3], *costs.split()).err) == clash


@pytest.mark.parametrize(
    ("odd", "said"),
    [
        ({"label": None}, "label must be the name of one column"),
        ({"score": CLEAN["score"]}, "score must be the name of one column"),
        ({"group": ["état", "score"]}, "group must be the name of one column"),
        ({"cost_fn": CLEAN["score"]}, "one amount, or the name of a column"),
        ({"weight": "Score"}, "both the score and the weight"),
        ({"case": "score"}, "both the score and the case"),
    ],
)
def test_each_purpose_needs_the_name_of_its_own_column(odd, said):
    with pytest.raises(ll.InputError, match=said):
        ll.decide(CLEAN, **ASK | odd)


@LINKS_NEED_RIGHTS
def test_a_report_replaces_neither_a_pipe_nor_a_loop_of_links(run):
    os.mkfifo("pipe.html")
    Path("loop.html").symlink_to("loop.html")
    for name in ("pipe.html", "loop.html"):
        assert "not an ordinary file" in run("decide", save(TEXT), *OPTIONS, f"--report={name}").err


def test_standard_input_is_read_and_what_was_skipped_is_said(monkeypatch, capsys):
    piped = gzip.compress(f"Scores for May\n\n{TEXT}".encode())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped)))
    monkeypatch.setattr(sys, "argv", ["lessonlib", "decide", "-", *OPTIONS])
    with pytest.raises(SystemExit):
        main()
    out = capsys.readouterr().out
    assert ll.decide(CLEAN, **ASK).rule in out
    assert "'Scores for May'" in out


def test_a_closed_standard_input_is_named(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", None)
    monkeypatch.setattr(sys, "argv", ["lessonlib", "decide", "-", *OPTIONS])
    with pytest.raises(SystemExit):
        main()
    assert "Standard input is closed" in capsys.readouterr().err


def test_the_options_about_the_score_reach_it(run):
    table = CLEAN.assign(score=100 - 100 * CLEAN["score"], n=2, id=range(300))
    options = (
        "--scale=Percent --lower-is-riskier --weight=n --weights-are=sampling --case=id --json"
    )
    asked = {"scale": "percent", "lower_is_riskier": True, "weights_are": "sampling"}
    result = run("decide", save(table.round(2).to_csv(index=False)), *OPTIONS, *options.split())
    expected = ll.decide(table.round(2), **ASK, **asked, weight="n", case="id")
    assert json.loads(result.out) == expected.to_dict()


def test_running_out_of_memory_is_one_message(run, monkeypatch):
    def exhausted(*_, **__):
        raise MemoryError

    monkeypatch.setattr(ll, "decide", exhausted)
    assert "not enough memory" in run("decide", save(TEXT), *OPTIONS).err


def test_help_loads_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-m", "lessonlib", "decide", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "--lower-is-riskier" in done.stdout
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "pandas", "rich", "pydantic"}


def test_the_answer_comes_in_order_and_options_reach_it(run):
    out = run("decide", save(TEXT), *OPTIONS, "--capacity=10%").out
    places = [out.index(part) for part in ("The rule", "What it saves", "What could go", "How it")]
    assert places == sorted(places)
    assert "at most 10% of cases" in out


@pytest.mark.parametrize("scores", [CLEAN["score"], ll.logit(NEW["p_hat"])], ids=["p", "margins"])
def test_the_memo_stands_alone_and_text_stays_text(run, scores):
    nasty = "<script>[bold]\x1b[31m$x$"
    content = CLEAN.assign(score=scores, **{"<b>": nasty}).to_csv(index=False)
    book = "--book-url=https://example.org/book"
    result = run("decide", save(content), *OPTIONS, "--group=<b>", "--report=memo.html", book)
    assert "\x1b" not in result.out
    assert "[bold]" in result.out
    memo = BeautifulSoup(Path("memo.html").read_text("utf-8"), "html.parser")
    assert nasty.replace("\x1b", "\\x1b") in memo.get_text()
    assert not memo.select("script, b, link, [src]")
    links = [figure.a["href"] for figure in memo.select("figure:has(svg)")]
    assert len(links) == 4
    for link in links:
        chapter = link.removeprefix("https://example.org/book/").replace(".html", ".md")
        assert (Path(__file__).parents[2] / chapter).exists()


def test_the_books_address_comes_from_the_install(tmp_path, monkeypatch):
    class Installed:
        def read_text(self, _):
            return json.dumps({"url": url})

    monkeypatch.setattr(repository, "distributions", lambda name: [Installed()])
    url = "https://github.com/Owner/the.book.git"
    assert repository.book_address() == "https://owner.github.io/the.book/"
    url = tmp_path.as_uri()
    assert repository.book_address() is None


def test_a_path_gives_what_a_frame_gives_and_the_rule_is_saved(run):
    assert run("decide", save(TEXT), *OPTIONS, "--save=a.json").err == "Wrote a.json\n"
    found = ll.decide("in", **ASK, save="b.json")
    assert found.to_dict() == ll.decide(CLEAN, **ASK).to_dict()
    assert Path("a.json").read_text("utf-8") == Path("b.json").read_text("utf-8")
    assert ll.SavedRule.load("a.json") == found.saved
    with pytest.raises(ll.InputError, match="how to read a path"):
        ll.decide(CLEAN, **ASK, sheet="May")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--save=in", "overwrite the input"),
        ("--save=m.html --report=./m.html", "overwrite the report"),
        ("--save=notes.txt", "not a saved rule"),
        ("--save=no/rule.json", "does not exist"),
    ],
)
def test_a_rule_with_nowhere_to_go_is_refused_before_the_work(run, options, said):
    Path("notes.txt").write_text("Mine")
    assert said in run("decide", save("not a table"), *OPTIONS, *options.split()).err
    assert sorted(path.read_text() for path in Path().iterdir()) == ["Mine", "not a table"]


def test_several_scores_and_dates_reach_it(run):
    table = CLEAN.assign(other=CLEAN["score"].round(1), day=["01/02/2024", "01/03/2024"] * 150)
    options = [*OPTIONS, "--score=other", "--date=day", "--date-order=day-first"]
    asked = ASK | {"score": ["score", "other"], "date": "day", "date_order": "day-first"}
    result = run("decide", save(table.to_csv(index=False)), *options, "--json")
    assert json.loads(result.out) == ll.decide(table, **asked).to_dict()
    out = run("decide", "in", *options, "--report=m.html").out
    for text in (out, Path("m.html").read_text("utf-8")):
        assert text.index("It is a tie") < text.index("Flag a case") < text.rindex("Mar 2024")
