"""Rosters as people save them, and setting an assignment a second time."""

import json
import shutil

import openpyxl
import pytest

from lessonlib import InputError
from lessonlib.practice import assign, mark
from lessonlib.practice.assignments.roster import read_roster

NAMES = ["Ada King", "Lee, Zoë", "007"]


def roster(folder, text, encoding="utf-8"):
    (folder / "roster.csv").write_bytes(text.encode(encoding))
    return folder / "roster.csv"


def students(path):
    return read_roster(path, "student", None, None)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "student\nAda King\nLee, Zoë\n007",
        'Autumn class, room 4\r\n\r\n STUDENT \r\nAda  King \r\n\r\n"Lee, Zoë"\r\n007\r\n',
        "Student list;\nGroup;Student\n1;Ada King\n;\n2;Lee, Zoë\nGroup;Student\n1;007\n",
        "student\temail\nAda King\ta@b.c\nLee, Zoë\n\tno name\n007\t\n",
        'Student,Quiz\n  Points Possible,10\nAda King,\n"Lee, Zoë",\n="007",\nTotal,3\n',
        'student,role\nAda King,Student\n"Lee, Zoë",Student\n\'007,Student\n',
    ],
)
def test_text(tmp_path, text, encoding):
    assert students(roster(tmp_path, text, encoding))[0] == NAMES


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in [["Autumn"], [], ["Student", "Year"], *([name, 2] for name in [*NAMES, 20240001])]:
        sheet.append(row)
    book.save(tmp_path / "roster.xlsx")
    assert students(tmp_path / "roster.xlsx") == ([*NAMES, "20240001"], [])


def test_a_repeated_student_gets_one_firm(tmp_path):
    found, notes = students(roster(tmp_path, "student\nZoë\nZOË\nZoe\u0308\nZoe\n"))
    assert found == ["Zoë", "Zoe"]
    assert "rows 2, 3, 4" in notes[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("student\n", "no rows"),
        ("student,email\n,a@b.c\n", "is empty"),
        ("Student Name\nAda King\n", "no column 'student'.*'Student Name'.*--column"),
        ("Name,Role\nDr Ho,Teacher\nAda,Student\nBo,Student\n", "are 'Name', 'Role'.*--column"),
        ("Name,Role\nAda,Student\nDr Ho,Teacher\nBo,Student\n", "are 'Name', 'Role'.*--column"),
        ("student\n2.02401E+11\n", "Row 2 .* a spreadsheet has lost"),
        ("student\nAda\n#N/A\n", "Row 3 .* a spreadsheet has lost"),
        ("student,email\nAda,a@b.c\nada,d@e.f\n", "rows 2, 3, whose other columns differ"),
        ("student,email\nKing, Ada,a@b.c\n", "Row 2 has more cells"),
        ('student,email\nAda,"a@b.c\nBo,d@e.f\n', "never closes"),
        ('student\n"Ada\nBo"\n', "several lines"),
        pytest.param("\n".join(["student", *map(str, range(2001))]), "limit", id="too many"),
    ],
)
def test_a_roster_that_is_refused_writes_nothing(tmp_path, text, words):
    with pytest.raises(InputError, match=words):
        assign(roster(tmp_path, text), out=tmp_path / "firms")
    assert not (tmp_path / "firms").exists()


def test_names_stay_text(tmp_path):
    plain = ["J. R. O'Neil", "王芳", "a_b", "a.b@c.uk"]
    odd = ["..", "../x", "a/b", "a\\b", "nul.txt", "Jr.", "=1+1", "<b>\x1b", "é" * 300, "é" * 301]
    odd.append("teacher-only-do-not-hand-out.json")
    done = assign(roster(tmp_path, "\n".join(["student", *plain, *odd])), out=tmp_path / "firms")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["firms", "roster.csv"]
    assert {*(tmp_path / "firms").iterdir()} == {*done.folders.values(), done.teachers_file}
    assert len({*done.folders.values()}) == len(plain + odd)
    assert [name for name, path in done.folders.items() if path.name == name] == plain
    assert "<b>" not in (done.folders["<b>\x1b"] / "brief.html").read_text("utf-8")
    for folder in done.folders.values():
        first = (folder / "new.csv").read_text().splitlines()[1].split(",")[0]
        (folder / f"{folder.name}.csv").write_text(f"id,flag\n{first},1\n")
    marks = mark(tmp_path / "firms", tmp_path / "firms", out=tmp_path / "marks.csv")
    assert {result.status for result in marks.students.values()} == {"marked"}
    gradebook = (tmp_path / "marks.csv").read_text("utf-8-sig")
    assert "\n'=1+1," in gradebook and "\n王芳," in gradebook and "\x1b" not in gradebook


def test_the_secret_is_random_and_in_no_folder_of_a_student(tmp_path):
    one, other = assign(out=tmp_path / "one"), assign(out=tmp_path / "other")
    handed = contents(one.folders["me"])
    assert not {*handed.values()} & {*contents(other.folders["me"]).values()} - {
        handed[one.folders["me"] / "brief.html"]  # two firms may have the same costs
    }
    secret = json.loads(one.teachers_file.read_bytes())["secret"]
    assert secret.encode() not in b"".join(handed.values())
    assert one.teachers_file.stat().st_mode & 0o077 == 0


def test_a_late_student_changes_nothing_else(tmp_path):
    out = tmp_path / "firms"
    first = assign(roster(tmp_path, "student\nAda\nBo\n"), out=out)
    (out / "Ada" / "brief.html").write_text("The teacher's own words")
    before = contents(out)
    truth = json.loads(before.pop(first.teachers_file))
    shutil.rmtree(out / "Bo")
    assert assign(roster(tmp_path, "student\nCy\nBO\nada\n"), out=out).added == ["Cy"]
    assert "'Ada', 'Bo'" in assign(roster(tmp_path, "student\nCy\n"), out=out).notes[0]
    assert before.items() <= contents(out).items()
    after = json.loads(first.teachers_file.read_bytes())
    assert after["firms"].pop()["student"] == "Cy"
    assert after == truth


def test_a_roster_that_was_saved_again_gives_nobody_a_second_firm(tmp_path):
    out = tmp_path / "firms"
    assign(roster(tmp_path, "student\n0071\nZoë\n"), out=out)
    done = assign(roster(tmp_path, "student\n71\nZoe\n72\n"), out=out)
    assert list(done.folders) == ["0071", "Zoë", "72"]
    assert ["taken for '0071', 'Zoë'" in note for note in done.notes] == [True]
    assert assign(roster(tmp_path, "student\nZoë\nZoe\n"), out=out).added == ["Zoe"]


def test_a_forgotten_roster_adds_no_learner_to_a_class(tmp_path):
    assign(roster(tmp_path, "student\nAda\n"), out=tmp_path / "firms")
    with pytest.raises(InputError, match="Give its roster"):
        assign(out=tmp_path / "firms")


def test_a_lost_file_is_not_replaced_by_that_of_another_firm(tmp_path, monkeypatch):
    lost = assign(out=tmp_path).folders["me"] / "past.csv"
    lost.unlink()
    monkeypatch.setattr("lessonlib.practice.assignments.firms.SPREAD", 2)
    assert "are missing" in assign(out=tmp_path).notes[0]
    assert not lost.exists()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "TEACHER-ONLY"),
        (b'{"format": "lessonlib assig', "damaged"),
        (b'{"format": "lessonlib assignment", "version": 2}', "version 2 .* Upgrade"),
    ],
)
def test_without_a_good_teachers_file_nothing_is_touched(tmp_path, content, words):
    path = assign(out=tmp_path).teachers_file
    path.write_bytes(content) if content else path.unlink()
    before = contents(tmp_path)
    with pytest.raises(InputError, match=words):
        assign(out=tmp_path)
    with pytest.raises(InputError, match=words):
        mark(tmp_path, tmp_path, out=tmp_path / "marks.csv")
    assert contents(tmp_path) == before


def test_a_folder_that_is_someone_elses_is_not_used(tmp_path):
    (tmp_path / "ME").mkdir()
    with pytest.raises(InputError, match="already taken"):
        assign(out=tmp_path)
