"""A deck takes its results from a chapter, follows it, and fails at its own line when it cannot."""

import re

import pytest
from bs4 import BeautifulSoup

CHAPTER = """\
# Eggs

```{code-cell} ipython3
from lessonlib import claim
from lessonlib.practice import question
from lessonlib.practice.guesses import guess
from lessonlib.show import figure, panel, table, whole

boxes = 7
eggs = 6 * boxes
print(f"{boxes} boxes hold {eggs}")
```

## Counting

:::{admonition} Guess first
:class: guess

Is the number of eggs even?
:::

```{code-cell} ipython3
:tags: [remove-cell]

guess("parity", {"Odd": eggs % 2 == 1, "Even": eggs % 2 == 0})
claim(eggs > boxes, "There are more eggs than boxes")
```

There are more eggs than boxes: {eval}`whole(eggs)`, in [these boxes](#eating).

```{code-cell} ipython3
:tags: [remove-input]

table({"Kind": ["Boxes", "Eggs"], "Count": [boxes, eggs], "Left": [0, 0]}, caption="The stock now.")
```

```{code-cell} ipython3
:tags: [remove-input]

panels = [panel("Day", title) for title in ("Laid", "Sold")]
for ax in panels:
    ax.plot([0, 1], [0, eggs], "o-")
figure(*panels, alt="Two rising lines.", caption="The stock over time.")
```

## Eating

```{code-cell} ipython3
:tags: [remove-input]

eggs -= 2
question("break_even")
```

We are left with {eval}`whole(eggs)`.
"""
NOTES = "\n:::{notes}\nSay so.\n:::\n"


def block(name, words="", body=""):
    return f"```{{{name}}} {words}\n{body}\n```\n\n"


def deck(**slides):
    opening = "# A deck\n\n" + block("from", "book/one.md") + NOTES
    return opening + "".join(f"\n## {title}\n\n{text}{NOTES}" for title, text in slides.items())


SOUND = deck(
    Ask=block("guess", "parity"),
    Tell=block("answer") + block("exhibit", "over time", ":panels: 2"),
    Again=block("exhibit", "over time"),
    Code=block("cell", "6 * boxes"),
    Nested="- Shown\n\n  ```{notes}\n  Private\n  ```\n",
    Check=block("question", "break_even"),
    Working=block("answer"),
    Before=block("from", "book/one.md#counting")
    + "We have {value}`whole(eggs)`.\n\n"
    + block("claims", "", "more eggs than boxes"),
    Table=block("exhibit", "stock now", ":rows: 2\n:columns: 1, 2"),
    After=block("from", "book/one.md#eating") + block("passage", "We are left"),
)


def slides(book):
    page = BeautifulSoup((book.site / "slides/deck.html").read_bytes(), "html.parser")
    return {slide["id"]: slide for slide in page.select(".slides > section")}


def words(slide, selector=".body"):
    return " ".join(" ".join(part.get_text() for part in slide.select(selector)).split())


@pytest.fixture(scope="module")
def book(tiny_book):
    book = tiny_book({"one": CHAPTER})
    book.write("slides/deck.md", SOUND)
    built = book.build(env={"GITHUB_REPOSITORY": "owner/name"})
    assert built.returncode == 0, built.stdout
    return book


def test_each_kind_of_piece_is_the_chapters_own(book):
    shown = slides(book)
    assert words(shown["nested"]) == "Shown"
    assert words(shown["before"]) == "We have 42."
    assert words(shown["after"]) == "We are left with 40."
    assert words(shown["table"], "th, td") == "Kind Count Eggs 42"
    assert "7 boxes hold 42" in words(shown["code"], ".cell_output")
    assert "eggs = 6 * boxes" in words(shown["code"], ".cell_input")
    assert "Sold" in words(shown["tell"], "svg")
    assert "Laid" not in words(shown["tell"], "svg")
    assert "The stock over time." in words(shown["tell"], "aside.notes")


def test_the_first_slide_tells_students_where_the_book_is(book):
    assert words(slides(book)["a-deck"]) == "owner.github.io/name"


def test_an_answer_is_on_the_next_slide_and_not_before(book):
    shown = slides(book)
    assert words(shown["ask"], ".head, .body") == "Ask Is the number of eggs even? Odd Even"
    assert words(shown["tell"], ".verdict") == "Answer B: Even"
    false_alarm, miss = map(int, re.findall(r"£(\d+)", words(shown["check"])))
    answer = float(words(shown["working"], ".verdict").removeprefix("Answer: "))
    assert answer == pytest.approx(false_alarm / (false_alarm + miss), rel=0.01)


def test_a_figure_that_is_shown_twice_shares_no_id(book):
    ids = [part["id"] for slide in slides(book).values() for part in slide.select("svg [id]")]
    assert len(set(ids)) == len(ids) > 0
    again = str(slides(book)["again"])
    assert set(re.findall(r'(?:url\(|href=")#([^)"]+)', again)) <= set(
        re.findall(r'id="(.*?)"', again)
    )


def test_a_deck_follows_its_chapter_in_a_rebuild_and_in_a_page_build(tiny_book):
    book = tiny_book({"one": CHAPTER})
    text = deck(Count=block("from", "book/one.md#counting") + "We have {value}`whole(eggs)`.\n")
    book.write("slides/deck.md", text)
    assert book.build().returncode == 0
    book.page("one", CHAPTER.replace("boxes = 7", "boxes = 9"))
    assert book.build().returncode == 0
    assert words(slides(book)["count"]) == "We have 54."

    assert book.build("--page", "slides/deck.md").returncode == 0
    assert ">54<" in (book.root / "_build/page/html/slides/deck.html").read_text("utf-8")

    book.page("one", CHAPTER.replace("boxes = 7", "boxes = unknown"))
    (problem,) = re.findall(r"\S+ WARNING", book.build().stdout)
    assert problem.startswith("book/one.md")


FAULTS = {
    block("exhibit", "no such words"): 'has no figure or table with "no such words"',
    block("exhibit", "The stock"): "more than one figure or table",
    block("exhibit", "over time", ":panels: 3"): "has only 2 panels",
    block("exhibit", "stock over", ":columns: 1"): "has only 0 columns",
    "It is {value}`whole(eggs)`.\n": 'more than one value of whole(eggs): "42" and "40"',
    "It is {value}`whole(egg)`.\n": "Did you mean whole(eggs)?",
    "It was 42 eggs.\n": 'typed result "42"',
    block("lab", "costs"): 'has no lab "costs"',
    block("claims", "", "fewer eggs than boxes"): 'makes no claim "fewer eggs than boxes"',
    block("answer", "dozen"): "asks nothing",
    block("guess", "parity"): "must show its {answer}",
    block("from", "book/one.md#cooking"): 'has no section "cooking"',
    block("from", "book/none.md"): "is not a page",
    block("from", "book/one.md") + "Fine.\n": None,
    NOTES + "\n### Inner\n": "one heading",
    block("guess", "parity", "First?") + block("guess", "parity", "Second?"): "Ask one thing",
    block("answer"): None,
    block("question", "break_even"): "must show its {answer}",
}


def test_a_lab_cannot_be_shown_twice(tiny_book):
    cell = block("code-cell", "ipython3", "from lessonlib.show import labs\nlabs.losses()")
    book = tiny_book({"one": "# One\n\n" + cell})
    book.write("slides/deck.md", deck(A=block("lab", "losses"), B=block("lab", "losses")))
    assert re.findall(r"WARNING: (.*)", book.build().stdout) == [
        "A deck can hold each lab only once."
    ]


def test_each_fault_is_reported_once_at_its_line(tiny_book):
    book = tiny_book({"one": CHAPTER, "two": "# Two\n\n" + block("lab", "costs") + NOTES})
    titles = [f"Slide{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    text = deck(**dict(zip(titles, FAULTS, strict=False))).replace(NOTES, "\n", 1)
    book.write("slides/deck.md", text)
    report = book.build().stdout
    found = re.findall(r"slides/deck\.md:(\d+): WARNING: (.*)", report)
    expected = {1: "needs {notes}"}
    for fault, message in FAULTS.items():
        if message:
            within = re.search("fewer|###|```.*\nSecond", fault)
            at = text.index(fault) + (within.start() if within else 0)
            expected[text.count("\n", 0, at) + 1] = message
    assert sorted(int(line) for line, _ in found) == sorted(expected), report
    for line, message in found:
        assert expected[int(line)] in message
    for name in ("lab", "notes"):
        assert f"{book.where('two', name)} WARNING: {{{name}}} works only in a deck" in report
