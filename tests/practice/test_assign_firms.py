"""Sound work scores high on every firm, and each classic mistake scores low and is named."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.tree import DecisionTreeClassifier

from lessonlib.practice import assign, mark
from lessonlib.practice.assignments.firms import simulate

STUDENTS = [f"s{i}" for i in range(8)]
SECRET = "ab" * 32


def prepared(table):
    features = table.drop(columns=["id", "left"], errors="ignore").assign(
        months=np.log(table["months"]),
        age=table["age"].replace(999, np.nan),
        unrated=table["rating"].isna(),
        plan=table["plan"].str.strip().str.lower(),
        region=table["region"].str.strip().str.lower(),
    )
    return pd.get_dummies(features.fillna({"age": 46, "rating": 6})).astype(float)


def unlogged(table):
    return prepared(table).assign(months=table["months"])


def attempts(folder):
    """What a student might do, from their own folder and nothing else."""
    brief = (folder / "brief.html").read_text("utf-8")
    fp, fn = map(int, re.findall(r"costs £(\d+)", brief))
    (leak,) = re.findall(r"<th>(\w+)</th><td>[^<]*up to the export", brief)
    past = pd.read_csv(folder / "past.csv").drop_duplicates().dropna(subset="left")
    new = pd.read_csv(folder / "new.csv")

    def forecast(dropped, model=None, prepare=prepared, **options):
        model = model or LogisticRegression(solver="newton-cholesky", **options)
        model.fit(prepare(past).drop(columns=dropped), past["left"])
        return model.predict_proba(prepare(new).drop(columns=dropped))[:, 1]

    p, leaky, cut = forecast([leak]), forecast([]), fp / (fp + fn)
    noise = np.random.default_rng(fn).normal(size=len(p))
    return {
        "id": new["id"],
        "sound": p >= cut,
        "plain": forecast([leak, "unrated"], prepare=unlogged) >= cut,
        "weighted": forecast([leak], class_weight="balanced") >= cut,
        "weighted and half": forecast([leak], class_weight="balanced") >= 0.5,
        "tree": forecast([leak], DecisionTreeClassifier(random_state=0)) >= cut,
        "half": p >= 0.5,
        "leak": leaky >= cut,
        "leak and half": leaky >= 0.5,
        "leak inverted": leaky < cut,
        "inverted": p < cut,
        "wrong column": 1 - p >= cut,
        "swapped": p >= fn / (fp + fn),
        "everyone": p >= 0,
        "no one": p < 0,
        "random": noise > 0,
        "low cut": p >= cut / 3,
        "high cut": p >= 1.8 * cut,
        "noisy": np.log(p / (1 - p)) + noise >= np.log(fp / fn),
    }


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    (root / "roster.csv").write_text("\n".join(["student", *STUDENTS]))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("secrets.token_hex", lambda _: SECRET)
        done = assign(root / "roster.csv", out=root / "firms")
    return done, {student: attempts(folder) for student, folder in done.folders.items()}


def marked(course, folder, flags, ids=lambda student: student):
    done, work = course
    for student in STUDENTS:
        table = pd.DataFrame({"id": work[ids(student)]["id"], "flag": flags(student)})
        table.to_csv(folder / f"{student}.csv", index=False)
    return mark(done.teachers_file.parent, folder, out=folder / "marks.csv")


def test_sound_work_scores_high_and_about_the_same_on_every_firm(course, tmp_path):
    marks = marked(course, tmp_path, lambda student: course[1][student]["sound"])
    scores = [result.score for result in marks.students.values()]
    assert 97 < min(scores) <= max(scores) < min(scores) + 2
    assert {(m.mistake, *m.notes, *m.private) for m in marks.students.values()} == {("",)}


def test_a_plain_fit_fares_about_the_same_on_every_firm(course, tmp_path):
    marks = marked(course, tmp_path, lambda student: course[1][student]["plain"])
    scores = [result.score for result in marks.students.values()]
    assert 90 < min(scores) <= max(scores) < min(scores) + 7


@pytest.mark.parametrize(
    ("attempt", "most", "mistake", "words"),
    [
        ("half", 60, "cut at 0.5", "cut at 0.5"),
        ("leak", 35, "used the leak", "used the leak"),
        ("leak and half", 20, "used the leak", "used the leak"),
        ("leak inverted", 0, "used the leak and reversed the classes", "reversed"),
        ("inverted", 0, "reversed the classes", "reversed"),
        ("wrong column", 0, "reversed the classes", "reversed"),
        ("swapped", 15, "swapped the costs", "swapped the two costs"),
        ("everyone", 0, "flagged everyone", "flagged everyone"),
        ("no one", 0, "flagged no one", "flagged no one"),
        ("random", 0, "no better than random", "no better than random"),
        ("low cut", 80, "flagged too many", "too many"),
        ("high cut", 92, "flagged too few", "too few"),
        ("noisy", 80, "weak model", "whom you flagged"),
        ("tree", 40, "weak model", "whom you flagged"),
        ("weighted", 10, "flagged too many", "Class weights"),
        ("weighted and half", 90, "flagged too many", "Class weights"),  # it ignores the costs
    ],
)
def test_a_mistake_scores_lower_and_is_named(course, tmp_path, attempt, most, mistake, words):
    marks = marked(course, tmp_path, lambda student: course[1][student][attempt])
    for student, result in marks.students.items():
        assert result.score <= most
        assert result.mistake == mistake
        page = (marks.feedback / f"{student}.html").read_text("utf-8")
        assert words in page
        assert not re.search(rf"C\d{{8}}|{SECRET}", page)


@pytest.mark.parametrize("own_ids", [False, True])
def test_copied_flags_score_nothing(course, tmp_path, own_ids):
    flags = course[1]["s0"]["sound"]
    marks = marked(course, tmp_path, lambda _: flags, lambda s: s if own_ids else "s0")
    source, *copies = marks.students.values()
    assert source.score > 97
    for result in copies:
        assert result.score == 0
        assert "another" in result.advice
        assert "identical to 's0'" in result.private[-1]
        assert "s0" not in (marks.feedback / f"{result.student}.html").read_text("utf-8")


def test_costs_and_the_scale_against_a_calculation_in_numpy(course, tmp_path):
    marks = marked(course, tmp_path, lambda student: course[1][student]["half"])
    for firm in json.loads(course[0].teachers_file.read_bytes())["firms"]:
        p, fp, fn = np.array(firm["chances"]), firm["cost_fp"], firm["cost_fn"]
        rules = [course[1][firm["student"]]["half"], p >= 0, p < 0, p >= fp / (fp + fn)]
        own, everyone, no_one, best = (fp * (1 - p) @ f + fn * p @ ~f for f in rules)
        simple, result = min(everyone, no_one), marks.students[firm["student"]]
        assert result.bill == pytest.approx((own, simple, best))
        assert result.score == pytest.approx(100 * (simple - own) / (simple - best), abs=0.051)


def test_the_leak_tells_of_the_past_and_nothing_of_the_new(course):
    firms = json.loads(course[0].teachers_file.read_bytes())["firms"]
    assert len({firm["leak"] for firm in firms}) > 1
    for firm in firms:
        folder = course[0].folders[firm["student"]]
        past, new = pd.read_csv(folder / "past.csv"), pd.read_csv(folder / "new.csv")
        assert past.duplicated().any() and past["left"].isna().any()
        past = past.dropna(subset="left")
        assert roc_auc_score(past["left"], past[firm["leak"]]) > 0.9
        assert abs(np.corrcoef(new[firm["leak"]], firm["chances"])[0, 1]) < 0.08
        assert [*new, "left"] == [*past] and not set(new["id"]) & set(past["id"])
        for hint in (new.index, new["id"].str[1:].astype(int)):
            assert abs(np.corrcoef(hint, firm["chances"])[0, 1]) < 0.08


def test_the_true_effects_follow_the_secret_and_the_student():
    def effects(secret, student):
        firm = simulate(secret, student, student)
        new = pd.DataFrame(firm.new[1:], columns=firm.new[0])[["months", "bill"]].astype(float)
        return new.corrwith(pd.Series(firm.truth.chances)).to_numpy()

    assert (effects(SECRET, "a") == effects(SECRET, "a")).all()
    by_secret = [effects(f"{i:064x}", "a") for i in range(6)]
    by_student = [effects(SECRET, student) for student in STUDENTS[:6]]
    for found in (by_secret, by_student):
        assert np.ptp(found, axis=0).min() > 0.2  # sampling alone would give about 0.06
