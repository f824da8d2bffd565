import csv
import gzip
import io
import lzma
import random
import subprocess
import sys
import tracemalloc
import zipfile

import numpy as np
import pytest

from lessonlib.advice.cells.columns import groups, outcomes
from lessonlib.advice.cells.numbers import numbers
from lessonlib.advice.cells.pieces import texts
from lessonlib.advice.files import TableFile, containers, decoding, delimited
from lessonlib.advice.files.regular import regular_batch
from lessonlib.inputs import InputError

TWO = ["état", "score"]


@pytest.fixture(params=[decoding.BLOCK, 700], ids=["one block", "many blocks"])
def blocks(request, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK", request.param)
    monkeypatch.setattr(delimited, "CELLS", request.param // 10)


def text(table, **how):
    return table.to_csv(lineterminator="\n", **({"index": False} | how))


def zipped(**files):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()


def percentages(table, mark):
    written = table["score"].map(lambda p: f"{100 * p:.2f} %".replace(".", mark))
    return text(table.assign(score=written), sep=";")


def from_r(table, sep):
    named = table.set_axis([str(i + 7) for i in table.index])
    return text(named, sep=sep, index=True, index_label=False, quoting=csv.QUOTE_NONNUMERIC)


def with_note(table, note):
    return text(table.assign(note=["", note, "ok"] * 100))


SAVED = {
    "clean": text,
    "tabs": lambda t: text(t, sep="\t"),
    "bars": lambda t: text(t, sep="|"),
    "spaces": lambda t: text(t, sep=" "),
    "aligned": lambda t: text(t, sep=";", quoting=csv.QUOTE_NONNUMERIC).replace(";", "   "),
    "semicolons": lambda t: text(t, sep=";", decimal=","),
    "quoted decimal commas": lambda t: text(t, decimal=","),
    "all quoted": lambda t: text(t, quoting=csv.QUOTE_ALL),
    "byte-order mark": lambda t: text(t).encode("utf-8-sig"),
    "UTF-16": lambda t: text(t).replace("\n", "\r\n").encode("utf-16"),
    "big-endian UTF-16": lambda t: ("\ufeff" + text(t)).encode("utf-16-be"),
    "old Mac lines": lambda t: text(t).replace("\n", "\r"),
    "no last newline": lambda t: text(t).strip(),
    "DOS ending": lambda t: text(t) + "\x1a",
    "percentages": lambda t: percentages(t, "."),
    "percentages with commas": lambda t: percentages(t, ","),
    "spaces and case": lambda t: (
        text(t).replace(",", " , ").replace("fidèle", " FIDÈLE", 9).replace("score", "Score ")
    ),
    "empty rows": lambda t: text(t).replace("\n", "\n\n , \n,,,,\n", 5) + "\n\n",
    "sep line": lambda t: "sep=;\n" + text(t, sep=";"),
    "notes over lines": lambda t: with_note(t, "Rang:\n12, High Street, Leeds, 5, 6"),
    "quotes in notes": lambda t: with_note(t, 'a 5" nail, "bent"'),
    "padding with NUL": lambda t: text(t).replace("Köln", "Köln\0\0", 9),
    "a long note": lambda t: with_note(t, "x").replace(",x", "," + "x" * 200_000, 1),
    "notes left off": lambda t: with_note(t, "x").replace(",\n", "\n"),
    "index": lambda t: text(t, index=True),
    "trailing separators": lambda t: text(t).replace("\n", ",\n").replace(",\n", "\n", 1),
    "NumPy's header": lambda t: "# " + text(t.drop(columns="id")),
    "NumPy's header and spaces": lambda t: "# " + text(t, sep=" "),
    "Markdown": lambda t: text(t, sep="|").replace("\n", "\n---|---|---|---|---\n", 1),
    "gzip": lambda t: gzip.compress(text(t).encode()),
    "zip": lambda t: zipped(scores=text(t)),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_table(clean, read, agrees, blocks, how):
    table = read(SAVED[how](clean))
    agrees(table)
    assert table.notes == []


NOTED = {
    "titles": (lambda t: '"Scores, by\nmonth"\nscore\n\n' + text(t), "2 rows above"),
    "a title like a case": (lambda t: "a,b,Threshold,0.5,1\n" + text(t), "Threshold 0.5"),
    "a title with the names": (lambda t: "état,score,loss,region\n" + text(t), "A row above"),
    "a summary": (lambda t: ",,fidèle,0.2,\n,,résilié,0.6,\n\n" + text(t), "2 rows above"),
    "totals": (lambda t: text(t) + "Total,,,,2760.5\n", "Row 302 was not counted, being totals"),
    "totals in every column": (lambda t: text(t) + "Sum,,75,76.8,2760\n\n", "totals"),
    "a summary of 0 or 1": (lambda t: text(t) + "Max,,résilié,0.99,9\nMin,,fidèle,0,1\n", "totals"),
    "totals with no label": (
        lambda t: text(t) + f",,résilié,{t['score'].sum():.2f},9\n",
        "Row 302 was not counted, being totals",
    ),
    "totals as an outcome": (lambda t: text(t) + ",,Average,0.3,92\n", "totals"),
    "subtotals": (lambda t: text(t).replace("\n150,", "\n,Köln total,,9.5,7\n150,"), "Row 151"),
    "a footer": (lambda t: text(t) + "\nSource: a, b, c, 3 May, e, f\n(300 rows)\n", "2 rows"),
    "formulas filled down": (lambda t: text(t) + "0,,,,0\n" * 40, "40 rows, from row 302"),
    "units": (lambda t: text(t).replace("\n", "\n,,,-,EUR\n", 1), "second heading"),
    "a comment": (lambda t: text(t).replace("\n150,", "\n# June\n150,"), "comment"),
    "two files joined": (lambda t: text(t[:99]) + text(t[99:]), "Row 101 was not counted"),
    "Windows": (lambda t: text(t).encode("cp1252"), "--encoding"),
    "R's row names": (lambda t: from_r(t, ","), "first column"),
    "R's write.table": (lambda t: from_r(t, " "), "first column"),
}


@pytest.mark.parametrize("how", NOTED)
def test_whatever_is_skipped_or_assumed_is_said(clean, read, agrees, blocks, how):
    save, words = NOTED[how]
    table = read(save(clean))
    agrees(table)
    (note,) = table.notes
    assert words in note


@pytest.mark.parametrize("place", [1, 2, 184, 250, 300])
def test_a_header_sorted_in_among_the_cases_loses_none(clean, read, agrees, blocks, place):
    header, *rows = text(clean).splitlines()
    table = read("\n".join([*rows[:place], header, *rows[place:]]))
    agrees(table)
    assert table.notes == [f"Row {place + 1} was not counted, being the header."]
    assert table.row(0) == 1


def test_cases_that_only_sound_like_totals_are_kept(clean, read, agrees):
    expected = clean.drop(columns="id").assign(region="Total")
    agrees(read(text(expected)), expected)


@pytest.mark.parametrize(
    "scores", [[0] * 20 + [5, 5], [1, -1] * 9 + [1] + [0] * 9 + [1], [1] * 20 + [99]]
)
def test_a_last_case_is_not_taken_for_a_sum(read, scores):
    content = "y,s\n" + "".join(f"{i % 2},{score}\n" for i, score in enumerate(scores))
    assert list(numbers(read(content, ["y", "s"]).column("s"))) == scores


def test_groups_named_once_are_filled_down(clean, read, agrees):
    expected = clean.sort_values("region")
    table = read(text(expected.assign(region=expected["region"].drop_duplicates())))
    agrees(table, expected)
    assert "filled down" in table.notes[0]


def test_a_blank_group_is_not_filled_down(clean, read, agrees):
    blanked = clean["region"].replace(clean["region"].drop_duplicates().iloc[1], "")
    expected = clean.assign(region=blanked.replace("", "(blank)"))
    agrees(read(text(clean.assign(region=blanked))), expected)


GOOD = "état,score\n" + "fidèle,0.1\nrésilié,0.7\n" * 150


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        (" \n,\n", "empty"),
        ("état,score\n", "no rows"),
        ("Title\n\nétat,risk\nfidèle,0.1\n", "The columns are 'état', 'risk'"),
        ("Model, holdout, March\na,b\n1,0.2\n0,0.1\n", "The columns are 'a', 'b'"),
        ("a b\n1 0.2\n0 0.1\n", "The columns are 'a', 'b'"),
        ("1,0.27\n0,0.43\n1,0.2\n", "no header"),
        ("état,0.27\nautre,0.43\nétat,0.2\n", "no header"),
        ("Title\n" * 250 + GOOD, "The header is in row 251"),
        ("état,Score ,SCORE\nfidèle,1,2\n", "2 columns"),
        ("Title\n\nétat,score\nfidèle,0.1\n\nrésilié,\n", "Row 6, column 'score', has no value"),
        (GOOD + "résilié,\n", "Row 302, column 'score', has no value"),
        (GOOD + ",0.3\n", "Row 302, column 'état', has no value"),
        (GOOD + "NA,NA\n", "Row 302, column 'état', holds 'NA'"),
        (GOOD + "résilié,high\n", "Row 302, column 'score', holds 'high'"),
        (GOOD + "résilié,inf\n", "Row 302"),
        (GOOD + "fidele,0.2\n", "Row 302, column 'état', holds 'fidele'"),
        (GOOD + "Remark,\nfidèle,0.1\n", "Row 302, column 'état', holds 'Remark'"),
        ("état,score\nfidèle,0.1\nfidèle,0.3\n", "holds only"),
        ("état,score\nfidèle,0.1\nparti,0.3\n", "Choose one of 'fidèle', 'parti'"),
        ("état,score\nfidèle,0,1\nrésilié,0,3\n", "Row 2 has more cells"),
        (GOOD + "fidèle,0,2\n", "Row 302 has more cells"),
        (GOOD + '"résilié,0.3\n', "Row 302 opens a quotation"),
        (GOOD.replace("\nr", '\n"r', 1), "Row 3 opens a quotation"),
        ('état,score,n\nfidèle,0.1,"a\nrésilié,0.3,b\nfidèle,0.2,5"\n', "Row 2 opens a quotation"),
        ("état,score,age\nfidèle,0.1,40\nrésilié,55\n", "Row 3 has fewer cells"),
        ('état,score,n\nfidèle,0.1,"a\nrésilié,0.3,b"\n', "Row 2 opens a quotation"),
        ("état,score,note\nfidèle,900,\nrésilié,1,200,\nfidèle,800,\n", "Row 3 has more cells"),
        ('"état,score"\n"fidèle,0.1"\n', "all in one cell"),
        (bytes(range(256)), "not text"),
        (GOOD.encode("utf-16-le"), "--encoding"),
        ("итог,score\n0,1\n".encode("cp1251"), "--encoding"),
        (b"PK\x03\x04 broken", "not a readable"),
        (gzip.compress(GOOD.encode())[:-20], "cut short"),
        (zipped(a=GOOD, b=GOOD), "neither a workbook nor one table"),
        (lzma.compress(GOOD.encode()), "packed archive"),
        ('[{"état": 1, "score": 0.5}]', "JSON"),
    ],
    ids=lambda value: value[-24:] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_gets_a_message_that_names_the_cause(read, blocks, content, message):
    with pytest.raises(InputError) as refusal:
        table = read(content, TWO)
        outcomes(table.column("état"), "résilié")
        numbers(table.column("score"))
    assert message in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_the_quick_cut_agrees_with_the_csv_module():
    choose, cut = random.Random(0), 0
    cells = ["a", "é", "", '"a,b"', '""', '"a""b"', '"""a"', 'a"b', '"a"b', '"a\nb"', '"', "1,2"]
    for _ in range(3000):
        block = "".join(",".join(choose.choices(cells, k=2)) + "\n" for _ in range(2))
        if batch := regular_batch(block, ",", 2):
            rows, cut = list(csv.reader(io.StringIO(block))), cut + 1
            assert [batch.cells(i, [0, 1]) for i in range(batch.size)] == rows
            assert texts(*batch.column(1)) == [row[1] for row in rows]
    assert cut > 200


@pytest.mark.parametrize(("encoding", "name"), [("cp1251", "Север"), ("shift_jis", "京都表")])
def test_another_encoding_is_never_guessed_and_can_be_named(read, encoding, name):
    content = f"y,s,g\n1,0.5,{name}\n0,0.2,{name}\n".encode(encoding)
    assert read(content, ["y", "s"]).notes == []
    (note,) = read(content, ["y", "s", "g"]).notes
    assert "cp1252" in note and "--encoding" in note
    table = read(content, ["y", "s", "g"], encoding=encoding)
    assert (groups(table.column("g"))[1], table.notes) == ([name], [])


def test_a_named_encoding_must_exist_and_fit(read):
    for name in ["klingon", "hex"]:
        with pytest.raises(InputError, match="no encoding"):
            read(GOOD, TWO, encoding=name)
    with pytest.raises(InputError, match=r"'K.ln,1' is not in utf-8"):
        read(GOOD.encode() + b"K\xf6ln,1\n", TWO, encoding="utf8")


def test_a_pipe_is_read_like_a_file(clean, agrees, tmp_path):
    path = tmp_path / "no extension"
    path.write_bytes(gzip.compress(text(clean).encode()))
    wanted = [*TWO, "loss", "region"]
    agrees(TableFile(path).labelled(wanted))
    copy = "import sys; sys.stdout.buffer.write(open(sys.argv[1], 'rb').read())"
    with subprocess.Popen([sys.executable, "-c", copy, path], stdout=subprocess.PIPE) as writer:
        agrees(TableFile(writer.stdout).labelled(wanted))


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda raw: zipped(a=raw)])
def test_the_limit_is_on_the_unpacked_size(read, monkeypatch, pack):
    monkeypatch.setattr(containers, "MOST_BYTES", 1000)
    with pytest.raises(InputError, match="limit"):
        read(pack(GOOD.encode()), TWO)


def test_running_out_of_memory_is_explained():
    class Starved(io.BytesIO):
        def readline(self, *_):
            raise MemoryError

    with pytest.raises(InputError, match="not enough memory"):
        TableFile(Starved(GOOD.encode())).labelled(TWO)


@pytest.mark.slow
def test_unused_columns_are_not_kept(read):
    header = "y,s," + ",".join(f"x{i}" for i in range(2000)) + "\n"
    content = (header + ("1,0.5," + "1234," * 1999 + "€\n") * 4000).encode()
    tracemalloc.start()
    table = read(content, ["y", "s"])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.all(numbers(table.column("s")) == 0.5) and len(table) == 4000
    assert peak < len(content)


def test_a_sheet_cannot_be_chosen_in_text(read):
    with pytest.raises(InputError, match="no sheets"):
        read(GOOD, TWO, sheet="Data")
