"""The memo's SVG, and the same memo where a browser does the drawing."""

import json
import subprocess
import sys
from base64 import b64decode
from xml.etree import ElementTree

import pandas as pd
import pytest
import vl_convert
from bs4 import BeautifulSoup

import lessonlib as ll
from lessonlib import show
from lessonlib.show.memos import charts
from tests.show.reading import curves, labels
from tests.show.test_memo import TABLE, memo
from tools.extension.export.plain_outputs import plain_html


def test_drawings_that_are_given_take_the_charts_places():
    found, page, _ = memo()
    places = [f'<span data-chart="{number}"></span>' for number in range(4)]
    given = show.memo_page(found, book="https://example.org/a&b", drawings=places)
    for number, svg in enumerate(page.select("svg")):
        given = given.replace(places[number], str(svg))
    assert BeautifulSoup(given, "html.parser") == page
    assert places[3] in show.memo(found, drawings=places).content
    with pytest.raises(ll.InputError, match="4 charts"):
        show.memo(found, drawings=places[:3])


def test_two_memos_on_one_page_do_not_clip_each_other():
    ids = [tag["id"] for page in (memo()[1], memo("margin")[1]) for tag in page.select("svg [id]")]
    assert len(set(ids)) == len(ids) > 0
    for svg in memo()[1].select("svg"):
        used = {tag["clip-path"] for tag in svg.select("[clip-path]")}
        assert used == {f"url(#{tag['id']})" for tag in svg.select("[id]")}


def test_making_the_drawings_small_moves_nothing():
    _, page, specs = memo()
    for spec, small in zip(specs.values(), page.select("svg"), strict=True):
        whole = BeautifulSoup(vl_convert.vegalite_to_svg(spec), "html.parser").svg
        assert labels(small) == labels(whole)
        assert len(str(small)) < len(str(whole))
        for ours, vegas in zip(curves(small), curves(whole), strict=True):
            gaps = abs(ours[:, None] - vegas).max(axis=2)
            assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 0.051


AS_IN_THE_BROWSER = """
import sys
absent = ["pandas", "scipy", "sklearn", "matplotlib", "altair", "narwhals", "vl_convert"]
sys.modules.update(dict.fromkeys([*absent, "pyarrow"]))

import json
import lessonlib as ll
from lessonlib.show import memo, memos

found = ll.decide(sys.argv[1], **json.loads(sys.argv[2]))
made = []
for result in (found, ll.check(found, sys.argv[1])):
    places = ["<i></i>"] * len(memos.charts(result))
    made.append([memos.charts(result), memo(result, drawings=places).content])
    made.append(memos.memo_page(result, drawings=places))
print(json.dumps(made))
"""


def test_the_memo_is_the_same_without_the_packages_that_a_browser_lacks(tmp_path):
    days = pd.date_range("2024-01-01", periods=len(TABLE))
    TABLE.assign(day=days).to_csv(file := tmp_path / "past.csv", index=False)
    asked = {"label": "y", "score": ["p", "rating"], "date": "day", "cost_fp": 40, "cost_fn": 600}
    command = [sys.executable, "-c", AS_IN_THE_BROWSER, file, json.dumps(asked)]
    found, expected = ll.decide(file, **asked), []
    for result, count in ((found, 7), (ll.check(found, file), 3)):
        places = ["<i></i>"] * count
        expected.append([charts(result), show.memo(result, drawings=places).content])
        expected.append(show.memo_page(result, drawings=places))
    assert json.loads(subprocess.check_output(command, text=True)) == expected


def test_every_name_that_the_package_lists_is_there():
    assert {"figure", "memo", "palette", "percent", "table"} < set(show.__all__)
    assert [name for name in show.__all__ if not callable(getattr(show, name))] == ["palette"]


def test_a_download_shows_each_chart_as_an_image_of_its_own():
    found, _, specs = memo()
    shown = BeautifulSoup(plain_html(show.memo(found).content), "html.parser")
    assert not shown.svg
    for title, image in zip(specs, shown.select("figure img"), strict=True):
        svg = ElementTree.fromstring(b64decode(image["src"].split(",")[1]))
        assert image["alt"].startswith(title) and title in svg.itertext()
