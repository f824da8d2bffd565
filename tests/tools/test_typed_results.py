"""The check for typed results, from source text to results."""

import inspect
from pathlib import Path
from typing import SupportsFloat

import pytest

from lessonlib import formats
from tools import lint
from tools.extension.checks.typed import find_typed_results


def typed(source):
    return [result.text for result in find_typed_results(source)]


def located(source):
    return [(result.line, result.text) for result in find_typed_results(source)]


def cell(code, tags=""):
    options = f":tags: [{tags}]\n" if tags else ""
    return f"```{{code-cell}} ipython3\n{options}{code}\n```\n"


CLEAN_PROSE = r"""
Code the classes as 0 and 1, or as −1 and +1 (±1): a 0/1 column of 0s and 1s, and 0-1 loss.
The output leaves [0, 1], so we cut at 0.5. A probability of 1 means certainty.
Some fall below 0% or above 100%, though a chance lies between 0% and 100%.
F1, L2, HC3, R², type II, CC BY 4.0, Python 3.11, float64, UTF-8 and a 2×2 table.
See Chapter 4, Step 3, Exercise 2, Problem 1, Experiment 5, Figure 2 and section 4.2.
Steps 2, 3 and 4 follow §4.4 and ch. 7–8.
King and Zeng (2001), *Political Analysis* 9(2), 137–163. doi:10.1093/pan.a004868
Hastie et al., 2009, 2nd edition, pp. 119–128 (Elkan, 2001). Springer, 2021.
[The guide](https://example.org/1.9/page-42) and <https://example.org/42>.
Write a 200-word answer, or 150–250 words, in 25 minutes (10 marks).
Deaths per 1,000, with a 95% interval.
Three failures, two classes, six steps, four cells and two forecasters.
Two of the three failures are easy to miss. One of the customers is new.
Take two customers with the same tenure, and drop half the leavers.
Our twenty customers, these twenty customers and the twelve students pass through it.
The twenty customers stay the same. A third failure follows.
## Step 2: fit the line
## 3. Predictions at the edges
12. An item
Call `fit(x, steps=200)` with `threshold=0.3`, or a column of `0` and `1`.
It gets {eval}`percent(rate, 1)` and {eval}`number(rate, places=1)`.
{eval}`number(sigmoid(2))`, {eval}`whole(counts[3])`, {eval}`pounds(cost.loc[0.3, "at 40"])`
{eval}`rates.round(2)` and {eval}`f"{rate:.2f}"` and {eval}`percent(1 - rate)`
$P(y = 1 \mid x) \ge 0.5$, $p(1 - p) \le 1/4$, $\tfrac14$, $\frac{1}{4}$, $x_{12}^3$
$F_1 = 2 \cdot PR / (P + R)$, $\sigma(0) = 0.5$, $y \in \{0,1\}$ and $R^2 = 1 - a/b$
All three fail for the same reason. The slope is 0 at the peak. It misses one thing.
No model is 100% sure, though it may come close to 100%. Use 5-fold cross-validation.
Moro, S. (2014). *Decision Support Systems*, 62, 22–31. CC-BY-4.0.
{cite:t}`cox-1958{p. 215}` gives the model.
<!-- 84% in a comment -->
"""


@pytest.mark.parametrize("source", CLEAN_PROSE.strip().split("\n"))
def test_good_prose_is_left_alone(source):
    assert typed(source) == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("It gets **84%** right, at £40 each, on 5,000.", ["84%", "£40", "5,000"]),
        ("It falls to −0.12, or .35, or 1.0, or 1%.", ["−0.12", ".35", "1.0", "1%"]),
        ("In Step 3, 12 leave.", ["12"]),
        ("At this step 84% are right.", ["84%"]),
        ("There are 2000 rows.", ["2000"]),
        ("The AUC is 0.5.", ["0.5"]),
        ("The AUC of the line is 0.5.", ["0.5"]),
        ("TP = 1, with 0 false positives.", ["1", "0"]),
        ("In this table 20 leave.", ["20"]),
        ("A student with 59 marks.", ["59"]),
        ("The line gets eight wrong.", ["gets eight wrong"]),
        ("Only one customer is misclassified.", ["Only one customer is misclassified"]),
        ("An accuracy of 100%.", ["100%"]),
        ("It is above 0% and 100% of the leavers are caught.", ["100%"]),
        ("A Brier score of 0.", ["0"]),
        ("An average mark of 59 marks.", ["59"]),
        ("It misses 1 leaver.", ["1"]),
        ("It prints `0.84`.", ["0.84"]),
        ("Eight students pass.", ["Eight students pass"]),
        ("Twelve students pass.", ["Twelve students pass"]),
        ("It finds two thirds of the leavers.", ["two thirds"]),
        ("One in eight leaves.", ["One in eight"]),
        ("Some twelve per cent go.", ["twelve per cent"]),
        ("They are nine times as likely to go.", ["nine times"]),
        ("Seven of the twenty customers left.", ["Seven of the twenty customers"]),
        ("Four are misclassified.", ["Four are misclassified"]),
        ("$p = 0.35$ and $n = 20$ and $e^{-1.7}$", ["0.35", "20", "1.7"]),
        (r"$\mathrm{TP} = 2$", ["2"]),
        (r"$\frac{7}{20}$ of $5{,}000$", ["7", "20", "5{,}000"]),
        ("{math}`p = 0.35`", ["0.35"]),
        ("{eval}`percent(0.84)`", ["0.84"]),
        ("{eval}`show.percent(round(-0.84, 1))`", ["-0.84"]),
        ("{eval}`percent(17 / 20)`", ["17 / 20"]),
        ("{eval}`'84%'`", ["84%"]),
        ('{eval}`f"{0.84:.0%}"`', ["0.84"]),
        ('{eval}`maths(rf"p = {number(p)} + 0.35")`', ["0.35"]),
        ("[84% of them](other.md) and {term}`a 12% rate <base rate>`", ["84%", "12%"]),
        ('<img alt="84% right" width="400">', ["84%"]),
        ("| Step | Marks | AUC | Label |\n|-|-|-|-|\n| 2 | 10 | 0.5 | 1 |", ["0.5"]),
        ("```\naccuracy: 0.84\n```", ["0.84"]),
        ("```pycon\n>>> auc(y, p, n=20)\n0.84\n```", ["0.84"]),
        ("```python\nx = fit(steps=200)\n0.84\n```", ["0.84"]),
        ("```\nlessonlib decide --cost 40\n```\n```bash\nhead -n 20 a.csv\n```", []),
    ],
)
def test_results_in_markdown(source, expected):
    assert typed(source) == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('figure(ax, alt="It peaks at 0.25", caption=f"{x:.2f} of 20")', ["0.25", "20"]),
        ('ax.annotate("0.84", (3, 4), color="0.35")', ["0.84"]),
        ('ax.plot(x, y, "C3", label="0.3", color="#123456")', ["0.3"]),
        (r'ax.set_title(r"$x_3 = 0.35$")', ["0.35"]),
        ('note = "0.84"\nprint(note)', ["0.84"]),
        ('notes = ["eight students pass"]', ["eight students pass"]),
        (r'maths(rf"\frac{{1}}{{4}} + {x} = 0.35")', ["0.35"]),
        ('print("accuracy", 0.84)', ["0.84"]),
        ("0.84", ["0.84"]),
        ('table(pd.DataFrame({"AUC": [0.84, 0.91]}))', ["0.84"]),
        ('table(pd.DataFrame({"Cut": [0.2, 0.3], "Cost": costs}))', []),
        ('%matplotlib inline\nprint("84%")', ["84%"]),
        ('assert x > 0.8, "above 80% here"  # about 84%', []),
        ('print(f"{x:8.3f}", "{:.2f}".format(x), "%.3f" % x, rows["top 10"])', []),
        ('rows.query("tenure > 24").round(2)', []),
        ('def f():\n    """Return 3 bands."""\n    return 3', []),
        ("cost = 40\npounds(cost * misses)", []),
    ],
)
def test_results_in_cells(code, expected):
    assert typed(cell(code)) == expected


def test_a_removed_cell_shows_its_strings_but_not_its_output():
    assert typed(cell('print("84%")\nalt = "It gets 91%"', "remove-cell")) == ["91%"]


PAGE = """\
---
jupytext: {format_version: 0.13}
---

# Right 11% of the time

A wrapped {eval}`percent(rate,
1)` and then
12% on the third line.

| Rule | Accuracy |
|---|---|
| Line | 13% |

::::{dropdown} Why 14%?
:class: wide-99

:::{admonition} Inside
- A list
  with 15%
:::

$$
a = b \\\\[4pt]
c = 16
$$
::::

```{figure} plot-99.png
:width: 400
:alt: It gets 18%

A caption with 19%.
```

![It gets 20%](plot-99.png)

```{code-cell} ipython3
:tags: [hide-input]

figure(
    alt=f"It starts at {start} "
    "and ends at 21%",
)
```
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_each_result_has_its_own_line(newline):
    assert located(PAGE.replace("\n", newline)) == [
        (5, "11%"),
        (9, "12%"),
        (13, "13%"),
        (15, "14%"),
        (20, "15%"),
        (25, "16"),
        (31, "18%"),
        (33, "19%"),
        (36, "20%"),
        (43, "21%"),
    ]


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("It gets 84%.", "{eval}`percent(name)`"),
        ("It costs £40.", "{eval}`pounds(name)`"),
        ("Eight students pass.", "{eval}`words(name)`"),
        ("# The 620 leavers", "Reword the heading"),
        ("$p = 0.35$", "{eval}`maths("),
        ("It gets 84%.", "Compute it"),
        ("The risk nearly doubles.", "claim("),
        (cell("rate = 0.893\npercent(rate)"), "Compute it from the data"),
    ],
)
def test_the_message_says_what_to_write(source, advice):
    (result,) = find_typed_results(source)
    assert advice in result.message


def sentences(name):
    return (Path(__file__).with_name("sentences") / name).read_text("utf-8").splitlines()


def test_dates_citations_names_and_conventions_stay_typed():
    assert [sentence for sentence in sentences("innocent.txt") if typed(sentence)] == []


def test_results_are_caught_even_if_they_look_like_those():
    assert [sentence for sentence in sentences("slips.txt") if not typed(sentence)] == []


@pytest.mark.parametrize(
    ("text", "quoted", "expected"),
    [
        ("The cost falls by a third.", "the cost falls by a third", []),
        ("The *risk* nearly\ndoubles.", "Risk nearly doubles", []),
        ("At {eval}`cut` it catches all but two.", "at … it catches all but two", []),
        ("So `decide` halves the bill.", "so decide halves the bill", []),
        (cell('figure(ax, alt="The bill is halved.")'), "the bill is halved", []),
        ("The cost falls by a third here.", "the cost … here", ["a third"]),
        ("The cost falls by a third.", "the cost rises by a third", ["a third"]),
        ("For most of us the bill is halved.", "for … the bill is halved", []),
        ("The cost falls by a third.", "the cost falls", ["a third"]),
        ("The cost falls by a third.", "the cost falls by …", ["a third"]),
        ("The cost doubles. The risk doubles.", "the risk doubles", ["doubles"]),
        ("The cost falls by 33%.", "the cost falls by 33%", ["33%"]),
        ("Eight students pass.", "eight students pass", ["Eight students pass"]),
    ],
)
def test_a_comparison_in_words_may_stay_if_a_claim_quotes_it(text, quoted, expected):
    assert typed(cell(f'claim(new < old, "{quoted}")', "remove-cell") + f"\n{text}") == expected


@pytest.mark.parametrize(
    ("code", "tags", "caught"),
    [
        ("rate = 0.893", "", True),
        ("rate: float = 893 / 1000", "remove-cell", True),
        ("n, rate = len(y), 0.893", "", True),
        ('rate = 0.893\nprint(f"{rate:.1%}")\nrate = 0.9', "", True),
        ('rate = 0.893\ntable({"Accuracy": [rate]})', "", True),
        ('rate = 0.893\nclaim(rate > 0.8, "it is high")', "remove-cell", True),
        ("rate = 0.893", "givens", False),
        ("rate = 0.893\nodds = rate / (1 - rate)", "", False),
        ("rate = 0.893\nrows = simulate(share=rate)", "", False),
        ('rate = 0.893\nrows.query(f"p > {rate}")', "", False),
        ('rate = 0.893\nnew = pd.DataFrame({"x": [rate]})', "", False),
        ("rate = 0\nfor p in ps:\n    rate += p", "", False),
        ("rate = y.mean()", "", False),
    ],
)
def test_a_typed_number_that_is_named_and_only_printed(code, tags, caught):
    found = typed(cell(code, tags) + "\nIt is {eval}`percent(rate)`.")
    assert {text.partition(" =")[0] for text in found} == ({"rate"} if caught else set())


def test_an_escape_exempts_its_phrase_and_nothing_else():
    page = "<!-- not a result: the 737 fleet -->\n\nAll the\n737 fleet flew.\nThere are 737 rows."
    assert located(page) == [(5, "737")]


@pytest.mark.parametrize("number", ["84%", "thirty"])
def test_an_escape_must_be_more_than_a_number(number):
    escape, result = find_typed_results(f"<!-- not a result: {number} -->\n\nIt gets {number}.")
    assert "only a number" in escape.message
    assert (result.line, result.text) == (3, number)


def test_an_unused_escape_is_a_result():
    (result,) = find_typed_results("Text.\n\n<!-- not a result: the 737 fleet -->")
    assert result.line == 3
    assert "exempts nothing" in result.message


def test_the_command_reports_file_and_line(tmp_path, capsys):
    clean, bad = tmp_path / "clean.md", tmp_path / "bad.md"
    clean.write_text("---\nversion: 0.13\n---\n# Step 2\n", encoding="utf-8-sig")
    bad.write_text("# Title\n\nIt gets 84%.\n")
    assert lint.main([str(clean)]) == 0
    assert lint.main([str(tmp_path)]) == 1
    assert capsys.readouterr().out.startswith(f'{bad}:3: typed result "84%".')
    assert lint.main([str(tmp_path / "missing.md")]) == 2
    assert "missing.md: cannot be read" in capsys.readouterr().err


def test_a_typed_result_fails_the_build_until_it_is_computed(tiny_book):
    opening = "# One\n\n" + cell("right = sum([40, 44])")
    book = tiny_book({"one": opening + "\n:::{dropdown} Answer\nIt gets 84 right.\n:::\n"})
    build = book.build()
    assert build.returncode != 0
    assert f'{book.where("one", "gets 84")} WARNING: typed result "84"' in build.stdout
    book.page("one", opening + "\nIt gets {eval}`right` right.\n")
    build = book.build()
    assert build.returncode == 0, build.stdout


@pytest.mark.parametrize(
    ("code", "refused"),
    [
        ("offer = 40", False),
        ("cut = 0.25", False),
        ("total_cost = 207880", True),
        ("loss = 0.31", True),
    ],
)
def test_a_round_cost_or_cut_is_a_given_wherever_it_is_named(code, refused):
    page = cell(code, "remove-cell") + f"\nIt is {{eval}}`number({code.split()[0]})`."
    assert typed(page) == [code] * refused


NUMBER_FORMATS = [
    name
    for name, write in inspect.getmembers(formats, inspect.isfunction)
    if name[0] != "_" and write.__annotations__.get("value") is SupportsFloat
]


@pytest.mark.parametrize("name", NUMBER_FORMATS)
def test_no_format_of_the_library_hides_a_typed_number(name):
    assert typed(f"It is {{eval}}`{name}(84.5)`.")
