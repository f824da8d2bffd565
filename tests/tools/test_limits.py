"""A given is held to the limits in its comment."""

import pytest

from lessonlib import InputError
from tools.extension.export.limits import checks


def run(cell):
    exec(f"import numpy as np\n{cell}\n", names := {})
    return names


def check(written, comment, typed):
    """The book has `written` for the given, and the reader has put `typed` in its place."""
    exec(checks(f"x = {written}  # {comment}"), run(f"x = {typed}"))


@pytest.mark.parametrize(
    ("comment", "allowed", "refused"),
    [
        ("step 5: a rate, 0.002 to 0.9", ["0.002", "0.9", "np.float32(0.5)"], ["0", "0.91", "5"]),
        ("to compare with 0.5: 0 to 1", ["0", "1"], ["-0.1", "True", "None", "[0.5]", "np.nan"]),
        ("pounds (above 0), for one test", ["0.01", "10**30"], ["0", "np.inf", "1j"]),
        ("above 0, below 1", ["0.999"], ["0", "1"]),
        ("0.5 to below 1", ["0.5"], ["0.49", "1"]),
        ("with no study; -20 to -1", ["-20", "-1"], ["-21", "0"]),
        ("above 0, up to 1,000,000", ["1e6"], ["1_000_001"]),
        ("a whole number, 300 to 20,000", ["300", "np.int64(20_000)"], ["299", "20_001", "500.0"]),
        ("a whole number, 200 or more", ["200"], ["199"]),
        ("another whole number gives others", ["0"], ["-1", "1.5"]),
    ],
)
def test_a_number(comment, allowed, refused):
    for typed in allowed:
        check(1, comment, typed)
    for typed in refused:
        with pytest.raises(InputError, match=r"^x is .*, but must be a"):
            check(1, comment, typed)


@pytest.mark.parametrize(
    ("comment", "allowed", "refused"),
    [
        ("chances, 0 to 1", ["[]", "[0, 1]"], ["0.5", "[0.5, 2]", "[[0.5]]", "np.array(0.5)"]),
        ("one or more cuts, 0 to 1", ["[0.5]", "np.linspace(0, 1, 9)"], ["[]"]),
        ("two cuts, 0 to 1", ["[0, 1]"], ["[0]", "[0, 0.5, 1]"]),
        ("up to three whole numbers, 1 to 20", ["[]", "[1, 2, 3]"], ["[1, 2, 3, 4]", "[0]"]),
    ],
)
def test_a_list(comment, allowed, refused):
    for typed in allowed:
        check([], comment, typed)
    for typed in refused:
        with pytest.raises(InputError, match=r"^x (is|has) "):
            check([], comment, typed)


@pytest.mark.parametrize(
    ("comment", "typed", "cure"),
    [
        ("0 to 1", "30", "For 30%, write 0.3."),
        ("0.001 to 0.45", "2.5", "For 2.5%, write 0.025."),
        ("0.1 to 2", "30", "at most 2."),
        ("above 0", "1,500", "not 1,500 or 0,5."),
        ("above 0", "'£40'", "no quotation marks or units."),
        ("a whole number", "5000 / 10", "with // in place of /."),
    ],
)
def test_a_common_slip_is_given_its_cure(comment, typed, cure):
    with pytest.raises(InputError) as error:
        check(1, comment, typed)
    assert str(error.value).endswith(cure)


@pytest.mark.parametrize("name", ["seed", "split_seed"])
def test_a_seed_stops_short_of_numpys_limit_whatever_is_added_to_it(name):
    code = checks(f"{name} = 1  # a whole number, 0 or more")
    exec(code, names := run(f"{name} = 4_000_000_000"))
    exec(f"np.random.RandomState({name} + 1_000_000)", names)
    for typed in ("2**32", "2**32 - 1", "10**400", "-1"):
        with pytest.raises(InputError, match="at least 0 and at most 4,000,000,000"):
            exec(code, run(f"{name} = {typed}"))


def test_a_misspelt_name_is_noticed():
    with pytest.raises(InputError, match="loss has no value"):
        exec(checks("loss = 1  # above 0"), run("los = 1"))


def test_a_given_with_no_stated_limit_is_left_alone():
    assert checks("name = 'a'  # any\nx = 1") == ""
