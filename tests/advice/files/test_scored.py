import io
import random

import pandas as pd
import pytest

from lessonlib.advice.cells.columns import known_outcomes
from lessonlib.advice.cells.numbers import numbers
from lessonlib.advice.cells.table import table_of
from lessonlib.advice.files import TableFile, delimited
from lessonlib.inputs import InputError

SCORES = [round(0.03 + 0.031 * i, 3) for i in range(30)]
NAMED = "name,score,left\n" + "".join(
    f"Firm {chr(65 + i % 26)},{s},\n" for i, s in enumerate(SCORES)
)
NUMBERED = "id,score,left\n" + "".join(f"{i},{s},1\n" for i, s in enumerate(SCORES))
LONE = "score\n" + "".join(f"{s}\n" for s in SCORES)


def file(content):
    return TableFile(io.BytesIO(content if isinstance(content, bytes) else content.encode()))


def scores(content, name="score"):
    table = file(content).scored([name], ["left"])
    assert list(table.rows) == list(file(content).scored([name]).rows)
    return list(numbers(table.column(name))), " ".join(table.notes)


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (NAMED, ""),
        (LONE, ""),
        (LONE.replace(".", ","), ""),
        (LONE.replace("\n", ";\n").replace(".", ","), ""),
        (pd.DataFrame({"score": SCORES}).to_csv(), ""),
        (pd.DataFrame({"score": SCORES}).to_csv(index_label=False, sep=" "), "first column"),
        ("Scores, for May\n\n" + LONE, "A row above"),
        (LONE.replace("0.34\n", "0.34\n\n"), "Row 13 was not counted, being empty"),
        (LONE + f"{sum(SCORES):.3f}\n", "totals"),
        ("Score\nRun,2024\n\n" + NAMED, "2 rows above"),
        ("Year,2024,\n" + NAMED, "A row above"),
        (NAMED + f"Total,{sum(SCORES):.2f},\n", "totals"),
        (NAMED + f"Grand Total,{sum(SCORES):.2f},\nAverage,0.48,\n", "2 rows"),
        (NAMED + f"Min,{min(SCORES)},\nMax,{max(SCORES)},\n", "2 rows"),
        (NAMED + "Total,,12\n", "totals"),
        (NAMED.replace("Firm M", f"East total,{sum(SCORES[:12]):.3f},\nFirm M"), "Row 14"),
        (NUMBERED + "Max,0.99,1\n", "totals"),
        (NAMED + "\nSource: our model, May\n(30 rows)\n", "2 rows"),
        (f"```\n{NAMED}```\n", "A row above"),
        (NUMBERED + "Confidential\n", "below the table"),
        (NUMBERED + "0,,0\n" * 5, "5 rows"),
        (NAMED.replace("\n", "\n,(0-1),\n", 1), "second heading"),
        (NAMED.replace("Firm M", "name,score,left\nFirm M"), "the header"),
        (NUMBERED[14:].replace("\n2,", "\nid,score,left\n2,"), "the header"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_file_with_no_outcomes_gives_its_cases(content, note):
    found, notes = scores(content)
    assert found == SCORES
    assert note in notes and bool(note) == bool(notes)


def test_a_lone_column_may_have_spaces_in_its_name_and_numbers():
    assert scores("risk score\n12 %\n50 %\n", "risk score") == ([0.12, 0.5], "")


@pytest.mark.parametrize("name", ["Total Ltd", "Max", "Min", "Total", "Count Basie", "Mean"])
@pytest.mark.parametrize("score", [0.25, max(SCORES)])
def test_a_customer_who_sounds_like_a_summary_is_a_case(name, score):
    found, notes = scores(f"{NAMED}{name},{score},\n")
    assert found == [*SCORES, score]
    assert ("Row 32 was counted as a case" in notes) == (name in ("Total", "Mean"))
    assert scores(NAMED.replace("\n", f"\n{name},{score},\n", 1)) == ([score, *SCORES], "")


def test_a_customer_called_total_may_match_an_average_by_chance():
    choose = random.Random(0)
    rows = [
        (choose.choice(["Total", *"ABCDE"]), choose.randrange(40, 60) / 100) for _ in range(999)
    ]
    content = pd.DataFrame(rows, columns=["name", "score"]).to_csv(index=False)
    assert scores(content)[0] == [score for _, score in rows]


def test_an_address_over_two_lines_is_one_case():
    assert scores('score,at\n0.5,"Flat 2\n12, High Street"\n0.7,x\n') == ([0.5, 0.7], "")
    with pytest.raises(InputError, match="Row 2 opens a quotation"):
        scores('score,at\n0.5,"a\n0.6,b"\n0.7,x\n')


@pytest.mark.parametrize(
    ("content", "row"),
    [
        *((f"{NAMED}{last}\n", 32) for last in ["Jo Bloggs,,", "Total Ltd,,", "Max", "Jo,high,"]),
        *((f"{NUMBERED}{last}\n", 32) for last in ["30,,", "30", "0,,", "C30,,", ",,1", "30,NA,"]),
        (NUMBERED + "30,,\n\nSource: us\n", 32),
        (LONE + "NA\n", 32),
        (LONE + "high\n", 32),
        *((NAMED.replace("\n", f"\nJo,{cell},\n", 1), 2) for cell in ["", "-", "pending"]),
    ],
    ids=lambda value: str(value)[-12:],
)
def test_a_case_with_no_score_is_never_dropped(content, row):
    with pytest.raises(InputError, match=f"Row {row}, column 'score'"):
        scores(content)


@pytest.mark.parametrize("save", ["to_excel", "to_parquet"])
def test_other_kinds_of_file(save):
    def saved(**columns):
        getattr(pd.DataFrame(columns), save)(content := io.BytesIO(), index=False)
        return content.getvalue()

    assert scores(saved(score=SCORES)) == (SCORES, "")
    assert scores(saved(score=SCORES, left=[1] + [None] * 29)) == (SCORES, "")
    with pytest.raises(InputError, match=r"Row 3[12], column 'score', has no value"):
        scores(saved(id=range(31), score=[*SCORES, None]))


@pytest.mark.parametrize(
    ("content", "message"),
    [(LONE[6:], "no header"), (NAMED.replace("score", "my score"), "are 'name', 'my score'")],
)
def test_a_missing_score_column_is_explained(content, message):
    with pytest.raises(InputError, match=message):
        scores(content)


def test_a_few_outcomes_are_not_filled_down():
    table = file(NAMED.replace(",\n", ",yes\n", 1) + "Jo,0.5,no\n").scored(["score"], ["left", "x"])
    assert (table.has(" LEFT"), table.has("x")) == (True, False)
    assert known_outcomes(table.column("left"), "yes")[1].sum() == 2


def test_a_pipe_is_read_once_and_recent_reads_are_remembered(monkeypatch):
    class Pipe(io.BytesIO):
        def seekable(self):
            return False

    reads, gather = [], delimited.gather
    monkeypatch.setattr(delimited, "gather", lambda *given: reads.append(1) or gather(*given))
    piped = TableFile(Pipe(NUMBERED.encode()))
    for _ in range(2):
        for table in (piped.scored(["score"]), piped.labelled(["left", "score"])):
            assert (len(table), table.notes) == (30, [])
            table.notes.append("changed")
    assert len(reads) == 2


def column(*cells):
    return table_of(pd.DataFrame({"y": cells, "n": 1})).column("y")


@pytest.mark.parametrize(
    ("cells", "positive", "negative", "expected"),
    [
        (["Yes", "no ", "", "NA", "Pending"], "yes", "no", "10???"),
        ([1.0, None, 0.0], "1", "0", "1?0"),
        ([True, False], "1", None, "10"),
        (["0", ""], "1", None, "0?"),
        (["", "unknown"], "yes", "no", "??"),
        (["left", "stayed", "?"], "left", None, "10?"),
        (["fraud", "none", ""], "fraud", "none", "10?"),
        (["severe", "None", ""], "severe", None, "10?"),
        (["+", "-", ""], "+", None, "10?"),
    ],
)
def test_outcomes_may_not_be_known_yet(cells, positive, negative, expected):
    labels, known = known_outcomes(column(*cells), positive, negative)
    assert list(labels) == [mark == "1" for mark in expected]
    assert list(known) == [mark != "?" for mark in expected]


@pytest.mark.parametrize(
    ("cells", "negative"),
    [(["0", "1"], "no"), (["0", "1"], None), (["0", "0"], None), (["yes", "no", "maybe"], None)],
)
def test_another_spelling_is_not_taken_for_the_negative_class(cells, negative):
    with pytest.raises(InputError, match="--positive"):
        known_outcomes(column(*cells), "yes", negative)
