"""Everything that the site passes on has an owner, whose licence the footer leads to."""

import re
import tomllib
from importlib.metadata import distribution

import pytest
from bs4 import BeautifulSoup

from tools.extension.theme import desk, licences, pyodide, pyodide_licences


@pytest.fixture(scope="module")
def book(tiny_book):
    cell = "from lessonlib.practice import exercise\nexercise('brier')"
    one = f"# One\n\n```{{code-cell}} ipython3\n{cell}\n```\n"
    book = tiny_book({"one": one, "two": f"# Two\n\n{desk.PLACE}\n"})
    result = book.build()
    assert (result.returncode, result.stdout) == (0, "")
    return book


def test_every_static_file_has_an_owner(book):
    static = book.site / "_static"
    assert licences.unowned(static) == [], "Give each an owner in theme/licences.py."
    assert all((static / file).exists() for owner in licences.owners() for file in owner.files)


def test_a_new_file_has_none(tmp_path):
    for name in ("vega.js", "stranger.js"):
        (tmp_path / name).touch()
    assert licences.unowned(tmp_path) == ["stranger.js"]


def test_the_footer_leads_to_the_texts(book):
    link = BeautifulSoup(book.html("one"), "html.parser").footer.select_one("p a")["href"]
    page = BeautifulSoup((book.site / "book" / link).read_text("utf-8"), "html.parser")
    text = page.article.get_text()
    for words in [
        "The Predict, Then Decide contributors",
        "SIL OPEN FONT LICENSE",
        "Luca Ongaro",
        "Interactive Data Lab",
        "Mike Bostock",
        "Permission to use, copy, modify",
        "Hans Hofmann",
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION LICENSE",
        "Emscripten authors",
        "Rich Felker",
        "NumPy Developers",
        "Marijn Haverbeke",
        "John McNamara",
        "Leonard Richardson",
        "Copyright (c) 2016 Johann Tuffe",
        "markupsafe",
    ]:
        assert words in text


def test_every_library_that_vl_convert_can_bundle_is_listed():
    """Its binary holds each library under a path such as /npm/d3-array@3.2.4."""
    package = distribution("vl-convert-python")
    (binary,) = [path for path in package.files if path.suffix in (".so", ".pyd")]
    inside = {name.decode() for name in re.findall(rb"/npm/([\w.-]+)@\d", binary.read_binary())}
    listed = tomllib.loads(licences.BUNDLED.read_text("utf-8"))["vega"]
    assert "vega-lite" in inside
    assert inside - {name for entry in listed for name in entry["libraries"]} == set()


def test_the_libraries_that_show_in_pyodide_are_listed():
    """Each is known by a name that it leaves in the runtime. OpenSSL is not there today."""
    signs = {
        "Emscripten": b"emscripten_",
        "MiniLZ4": b"MiniLZ4",
        "libc++abi": b"__cxa_throw",
        "zlib": b"inflateInit",
        "bzip2": b"BZ2_bzCompress",
        "liblzma": b"lzma_code",
        "Zstandard": b"ZSTD_compress",
        "SQLite": b"sqlite3_open",
        "Expat": b"PyInit_pyexpat",
        "libffi": b"ffi_call",
        "libmpdec": b"libmpdec",
        "HACL*": b"Hacl_Hash",
        "mimalloc": b"mimalloc: ",
        "hiwire": b"hiwire_new",
        "error-stack-parser": b"ErrorStackParser",
        "OpenSSL": b"OPENSSL_init",
    }
    runtime = b"".join(path.read_bytes() for at, path in pyodide.copied().items() if ".asm." in at)
    listed = {name for each in licences.bundled("pyodide") for name in each.title.split(", ")}
    assert {name for name, sign in signs.items() if sign in runtime} == listed & set(signs)


def test_each_rust_library_in_a_wheel_has_a_text_for_each_licence_that_binds_it():
    signs = {
        "MIT": "The above copyright notice and this permission notice",
        "Apache-2.0": "Version 2.0, January 2004",
        "BSD-3-Clause": "Neither the name of",
        "Unicode-3.0": "UNICODE LICENSE V3",
        "Zlib": "Altered source versions must be plainly marked",
    }
    inside = [(wheel, c) for wheel in pyodide.wheels() for c in pyodide_licences.crates(wheel)]
    assert "calamine" in [crate["name"] for _, crate in inside]
    for wheel, crate in inside:
        copies = licences.bundled(wheel.name.split("-")[0])
        text = "".join(each.text for each in copies if crate["name"] in each.title.split(", "))
        for choice in crate["licenses"][0]["expression"].split(" AND "):
            offered = signs.keys() & re.findall(r"[\w.-]+", choice)
            assert any(signs[name] in text for name in offered), (crate["name"], choice)
