from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from lessonlib.practice import worksheet


def files():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "seeds", [["1-3"], ["3", "1", "2"], ["1-2", "2-3"], [" 1 – 3 "], ["3-1"], ["01-03"]]
)
def test_each_seed_gets_its_sheet_and_the_keys_are_kept_apart(run, seeds):
    for _ in range(2):
        assert run("worksheet", "--out=a/b", *(f"--seed={seed}" for seed in seeds)).status == 0
    expected = {}
    for seed in (1, 2, 3):
        sheet, key = worksheet(seed=seed)
        expected[f"a/b/sheets/worksheet-{seed}.html"] = sheet.encode()
        expected[f"a/b/keys/worksheet-{seed}-key.html"] = key.encode()
    written = files()
    for side, kind in enumerate(["worksheets", "keys"]):
        together = BeautifulSoup(written.pop(f"a/b/{kind}-1-3.html"), "html.parser")
        singles = [BeautifulSoup(worksheet(seed=seed)[side], "html.parser") for seed in (1, 2, 3)]
        assert [part.text.split() for part in together.select("section")] == [
            page.main.text.split() for page in singles
        ]
    assert written == expected


@pytest.mark.parametrize(
    "other",
    ["keys/worksheet-3-key.html", "sheets/worksheet-3.html", "keys", "sheets/worksheet-3.html/x"],
)
def test_nothing_is_written_if_anything_is_in_the_way(run, other):
    Path(other).parent.mkdir(parents=True, exist_ok=True)
    Path(other).write_bytes(b"mine")
    before = set(Path().rglob("*"))
    result = run("worksheet", "--seed=1-3")
    assert result.status == 1
    assert "Move it" in result.err
    assert (set(Path().rglob("*")), files()) == (before, {other: b"mine"})


@pytest.mark.parametrize(
    ("options", "said"),
    [
        *((f"--seed={seed}", "such as 1-120") for seed in ["-1", "1-", "1,000", "1.5", "", "x"]),
        ("--seed=0-1000", "at most 1,000"),
        ("--seed=1-600 --seed=601-1200", "at most 1,000"),
        (f"--seed=1-{10**30}", "at most 1,000"),
        ("--seed=1-3 --questions=201", "1 to 200"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_cure(run, options, said):
    result = run("worksheet", *options.split())
    assert result.status == 1
    assert said in result.err
    assert not list(Path().iterdir())


@pytest.mark.parametrize("chapters", [["16"], ["16", "16-16"]])
def test_a_sheet_keeps_to_its_chapters(run, chapters):
    assert run("worksheet", "--seed=1", *(f"--chapter={c}" for c in chapters)).status == 0
    sheet = Path("worksheet-1.html").read_text("utf-8")
    assert "Chapters: 16." in sheet
    assert "sensitivity" in sheet  # which Chapter 16 teaches
    assert "AUC" not in sheet  # which comes in the next, in the same topic
    assert "Brier" not in sheet


@pytest.mark.parametrize(
    ("chapter", "words"), [("22", "no marked questions"), ("99", "from: 1, 2"), ("x", "--chapter")]
)
def test_a_chapter_with_no_questions_is_refused(run, chapter, words):
    result = run("worksheet", "--seed=1", "--chapter=3", f"--chapter={chapter}")
    assert (result.status > 0, words in result.err, files()) == (True, True, {})


def test_a_range_passes_over_chapters_with_no_questions(run):
    assert run("worksheet", "--seed=1", "--chapter=3-10").status == 0
    assert "Chapters: 3, 6." in Path("worksheet-1.html").read_text("utf-8")
