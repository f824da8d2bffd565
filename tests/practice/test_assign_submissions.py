"""Submissions as students send them. Bo's file is always perfect, and must always be marked."""

import io
import json
import zipfile

import pandas as pd
import pytest

from lessonlib import InputError
from lessonlib.practice import assign, mark

RECEIPT = "Week 4_zl12_attempt_2026-03-01-10-00-59.txt"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    (root / "roster.csv").write_text("student\nZoë Lee\nBo\n", "utf-8")
    done = assign(root / "roster.csv", out=root)
    best = []
    for firm in json.loads(done.teachers_file.read_bytes())["firms"]:
        flags = [int(p * firm["cost_fn"] >= (1 - p) * firm["cost_fp"]) for p in firm["chances"]]
        best.append(pd.DataFrame({"id": firm["ids"], "flag": flags}))
    return root, *best


@pytest.fixture
def best(course):
    return course[1]


@pytest.fixture
def hand_in(course, tmp_path):
    def hand_in(files):
        for name, content in {"Bo.csv": course[2], **files}.items():
            path = tmp_path / "in" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, bytes):
                path.write_bytes(content)
            else:
                (content.to_excel if path.suffix == ".xlsx" else content.to_csv)(path, index=False)
        marks = mark(course[0], tmp_path / "in", out=tmp_path / "marks.csv")
        zoe, bo = pd.read_csv(tmp_path / "marks.csv", keep_default_na=False, dtype=str).itertuples()
        assert (zoe.student, bo.student, bo.score) == ("Zoë Lee", "Bo", "100.0")
        return zoe, marks.notes

    return hand_in


@pytest.mark.parametrize(
    "name",
    [
        "ZOË LEE.CSV",
        "Zoe\u0308 Lee.xlsx",
        "zoe_lee (1).csv",
        "Zoë Lee.csv.csv",
        "Zoë Lee/flags.csv",
        "upload 17/Zoë Lee.csv",
        "group 2/Zoë Lee/work/flags.csv",
        "leezoe_LATE_4021_77310_Zoë Lee-1.csv",
        "leezoe_4021_77310_flags.csv",
        "3141-592 - Zoë Lee - Mar 1, 2026 1000 AM/flags.csv",
        "Zoë Lee_5512_assignsubmission_file_/flags.csv",
        "Z Lee_5512_assignsubmission_file_Zoë Lee.csv",
        "Week 4_zl12_attempt_2026-03-01-10-00-59_Zoë Lee.csv",
        "3141-592 - Zoë Lee - Mar 1, 2026 1000 AM - flags.csv",
    ],
)
def test_names(hand_in, best, name):
    zoe, strays = hand_in({name: best, "._Zoë Lee.csv": b"\0", RECEIPT: b"Name: Z"})
    assert (zoe.score, zoe.notes, strays) == ("100.0", "", [])


@pytest.mark.parametrize(
    "saved",
    [
        lambda t: t.rename(columns=str.upper).to_csv(sep=";").encode("utf-8-sig"),
        lambda t: t.sample(frac=1, random_state=0).to_csv(sep="\t").encode("utf-16"),
        lambda t: t.to_csv(sep=" ", index=False).lower().encode(),
        lambda t: t.astype({"flag": bool}).assign(p=0.3).to_csv().encode(),
        lambda t: t.astype({"flag": float})[["flag", "id"]],
        lambda t: t.assign(flag=t["flag"].map({1: "Yes", 0: " no"})),
        lambda t: t.assign(flag=t["flag"].map({1: "T", 0: "F"})),
        lambda t: b"My flags\n\n" + t.to_csv(index=False).encode() + b"\nTotal,812\n",
        lambda t: t.assign(flag=t["flag"].map("{:.0E}".format)),
    ],
)
def test_forms(hand_in, best, saved):
    zoe, _ = hand_in({"Zoë Lee.csv": saved(best)})
    assert (zoe.score, zoe.status, zoe.notes) == ("100.0", "marked", "")


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        (lambda t: t[t["flag"] == 1], "no row were counted as not flagged"),
        (lambda t: pd.concat([t, t[:3]]), "counted once: 3"),
        (lambda t: pd.concat([t, t[:1].assign(id="X9")]), "left out: 'X9'"),
        (lambda t: t.assign(flag=t["flag"].map({1: "1", 0: ""})), "Blank flags"),
    ],
)
def test_what_is_marked_with_a_note(hand_in, best, saved, words):
    zoe, _ = hand_in({"Zoë Lee.csv": saved(best)})
    assert (zoe.score, zoe.mistake) == ("100.0", "")
    assert words in zoe.notes


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        (lambda t: t.assign(flag=0.25), "not probabilities"),
        (lambda t: t.assign(flag="=1+1"), "has the flag '=1+1'"),
        (lambda t: t.assign(flag=""), "No row has both"),
        (lambda t: t.assign(id=t.index), "No id is in new.csv"),
        (lambda t: t[["flag"]], "no column 'id'"),
        (lambda t: pd.concat([t, t.assign(flag=1 - t["flag"])]), "with another flag"),
        (lambda t: t[:0], "no rows"),
        (lambda t: b"", "empty"),
        (lambda t: bytes(range(256)) * 9, "not text"),
        (lambda t: b"PK\x03\x04 cut short", "not a readable"),
        (lambda t: b"\xd0\xcf\x11\xe0 cut short", "not a readable"),
        (lambda t: b"id,flag\n" * 700_000, "larger than 5 MB"),
    ],
)
def test_what_cannot_be_marked(hand_in, best, saved, words):
    zoe, _ = hand_in({"Zoë Lee.csv": saved(best)})
    assert (zoe.score, zoe.status) == ("", "malformed")
    assert words in zoe.notes


def test_dropped_rows_are_not_taken_for_a_high_cut(hand_in, best):
    assert hand_in({"Zoë Lee.csv": best[:600]})[0].mistake == "left rows out"
    blanked = best.assign(flag=best["flag"].where(best.index < 600))
    assert hand_in({"Zoë Lee.csv": blanked})[0].mistake == "left rows out"


def test_sorted_files_that_flag_as_many_are_not_copies(course, tmp_path):
    for name, table in zip(["Zoë Lee", "Bo"], course[1:], strict=True):
        table.assign(flag=table.index < 700).to_csv(tmp_path / f"{name}.csv")
    marks = mark(course[0], tmp_path, out=tmp_path / "marks.csv")
    assert [(m.status, m.private) for m in marks.students.values()] == [("marked", [])] * 2


def test_code_is_not_run(hand_in, tmp_path):
    zoe, _ = hand_in({"Zoë Lee.py": f"open({str(tmp_path / 'ran')!r}, 'w')".encode()})
    assert zoe.status == "malformed"
    assert not (tmp_path / "ran").exists()


def test_a_file_named_for_nobody_goes_by_its_ids_unless_one_bears_the_name(hand_in, best):
    zoe, strays = hand_in({"flags.csv": best})
    assert (zoe.score, strays) == ("100.0", [])
    assert "'flags.csv' was matched by its ids" in zoe.notes
    zoe, (stray,) = hand_in({"flags.csv": best.assign(flag=1), "Zoë Lee.csv": best})
    assert (zoe.score, zoe.notes) == ("100.0", "")
    assert "flags.csv" in stray and "'Zoë Lee'" in stray


@pytest.mark.parametrize(
    ("students", "name"),
    [
        (["12", "121"], "12 (1).csv"),
        (["Ann", "Ann 2"], "Ann (2).csv"),
        (["Wei Li", "Li Wei"], "liwei_4021_77310_Wei Li.csv"),
        (["0071", "710"], "71.csv"),
    ],
)
def test_a_file_does_not_go_to_a_student_with_a_similar_name(tmp_path, students, name):
    (tmp_path / "roster.csv").write_text("\n".join(["student", *students]))
    folder = assign(tmp_path / "roster.csv", out=tmp_path).folders[students[0]]
    pd.read_csv(folder / "new.csv").assign(flag=1).to_csv(tmp_path / name)
    marks = mark(tmp_path, tmp_path / name, out=tmp_path / "marks.csv").students.values()
    assert [(m.status, m.private) for m in marks] == [("marked", []), ("missing", [])]


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        (lambda t: t.assign(flag=0.25), "not probabilities"),
        (lambda t: t.rename(columns={"flag": "guess"}), "no column 'flag'"),
    ],
)
def test_a_faulty_file_with_the_wrong_name_is_not_called_missing(hand_in, best, saved, words):
    zoe, strays = hand_in({"submission.csv": saved(best)})
    assert (zoe.status, strays) == ("malformed", [])
    assert words in zoe.notes


def test_files_that_are_nobodys_are_explained_briefly(hand_in):
    essays = {f"essay {n}.pdf": b"%PDF" for n in range(9)}
    _, (damaged, others) = hand_in({"class.zip": b"PK", **essays})
    assert "'class.zip'" in damaged and "damaged" in damaged
    assert "'essay 0.pdf'" in others and "6 more" in others


def test_the_rest_of_a_students_folder_does_not_hide_the_cause(hand_in, course, best):
    files = {
        f"Zoë Lee/{path.name}": path.read_bytes() for path in (course[0] / "Zoë Lee").iterdir()
    }
    files |= {"Zoë Lee/essay.txt": b"I dropped calls.", "Zoë Lee/work.csv": best.assign(flag=0.2)}
    zoe, _ = hand_in(files)
    assert zoe.notes.startswith("'work.csv' cannot be marked") and "new.csv" not in zoe.notes


@pytest.mark.parametrize("changed", [False, True])
def test_feedback_does_not_name_a_sender_who_copied(hand_in, best, tmp_path, changed):
    copy = best.assign(flag=1) if changed else best
    zoe, _ = hand_in({"leez_1_2_Zoë Lee.csv": best, "youngcy_3_4_Zoë Lee.csv": copy})
    assert "youngcy" in zoe.notes
    assert "youngcy" not in (tmp_path / "marks-feedback" / "Zoë Lee.html").read_text("utf-8")


def test_a_platform_knows_better_than_a_file_name_who_sent_it(hand_in, course):
    zoe, _ = hand_in({"Zoë Lee_5512_assignsubmission_file_/Bo.csv": course[2]})
    assert (zoe.score, zoe.mistake) == ("0.0", "another firm")


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def test_a_zip_of_the_class_with_a_zip_inside(course, tmp_path):
    zoe, bo = (table.to_csv() for table in course[1:])
    own = zipped({"work/flags.csv": zoe, "fit.py": "", "__MACOSX/work/._flags.csv": "?"})
    (tmp_path / "all.zip").write_bytes(zipped({"Zoë Lee.zip": own, "../class/Bo.csv": bo}))
    marks = mark(course[0], tmp_path / "all.zip", out=tmp_path / "marks.csv")
    assert [(m.score, m.notes, m.private) for m in marks.students.values()] == [(100, [], [])] * 2
    assert {path.stem for path in tmp_path.iterdir()} == {"all", "marks", "marks-feedback"}


def test_a_damaged_zip_stops_nobody_else(hand_in, best):
    zoe, _ = hand_in({"Zoë Lee.zip": zipped({"flags.csv": best.to_csv()})[:-40]})
    assert zoe.status == "malformed" and "damaged" in zoe.notes


def test_several_files_for_one_student(hand_in, best):
    zoe, _ = hand_in(
        {"Zoë Lee.csv": best, "Zoë Lee.xlsx": best, "Zoë Lee/p.csv": best.assign(flag=0.2)}
    )
    assert zoe.score == "100.0"
    assert "Several files" in zoe.notes and "'p.csv' cannot be marked" in zoe.notes
    zoe, _ = hand_in({"Zoë Lee (2).csv": best.assign(flag=1)})
    assert (zoe.score, zoe.status) == ("", "duplicated")


@pytest.mark.parametrize("name", ["marks.csv", "marks-feedback/Bo.html"])
def test_only_earlier_marks_are_replaced(hand_in, best, tmp_path, name):
    hand_in({})
    assert hand_in({"Zoë Lee.csv": best})[0].score == "100.0"
    (tmp_path / name).write_text("student,score,essay\n")
    with pytest.raises(InputError, match="not as lessonlib mark wrote it"):
        hand_in({})
    assert (tmp_path / name).read_text() == "student,score,essay\n"


def test_marking_one_late_file_does_not_wipe_the_class(hand_in, course, best, tmp_path):
    hand_in({})
    kept = [tmp_path / "marks.csv", tmp_path / "marks-feedback" / "Bo.html"]
    before = [path.read_bytes() for path in kept]
    best.to_csv(late := tmp_path / "Zoë Lee.csv")
    with pytest.raises(InputError, match="no file here: 'Bo'"):
        mark(course[0], late, out=kept[0])
    assert [path.read_bytes() for path in kept] == before


def test_a_weakly_backward_rule_is_not_said_to_flag_the_safest(hand_in, best, tmp_path):
    flags = best["flag"].where(best.index % 3 == 0, 1 - best["flag"])  # wrong two times in three
    assert hand_in({"Zoë Lee.csv": best.assign(flag=flags)})[0].mistake == "reversed the classes"
    page = (tmp_path / "marks-feedback" / "Zoë Lee.html").read_text("utf-8")
    assert "on average, less likely" in page


def test_of_several_unreadable_files_only_the_teacher_learns_the_names(hand_in, best, tmp_path):
    chances = best.assign(flag=0.3)
    zoe, _ = hand_in({"Zoë Lee/flags.csv": chances, "Zoë Lee/from Kim.csv": chances})
    assert zoe.status == "malformed"
    assert "from Kim.csv" in zoe.notes
    feedback = (tmp_path / "marks-feedback/Zoë Lee.html").read_text("utf-8")
    assert "cannot be marked" in feedback
    assert "Kim" not in feedback
