"""Whether `decide` is honest about several models, and about cases that drift."""

from collections.abc import Callable, Iterator
from typing import Any

import pandas as pd
from joblib import Parallel, delayed

from lessonlib import InputError

from .measure import Result
from .worlds import PATHS, contest, dated_contest, next_month

EQUAL, ROWS = 0.7, 1000
LIMITS = {
    "a capacity": {"capacity": 0.1},
    "a recall floor": {"min_recall": 0.9},
    "a precision floor": {"min_precision": 0.3},
}


def _means(trial: Callable[..., dict[str, Any]], files: int, *args: Any, **options: Any) -> Any:
    """Over the files that are given a rule."""

    def run(seed: int) -> dict[str, Any]:
        try:
            return trial(*args, seed, **options)
        except InputError:
            return {}

    return pd.DataFrame(Parallel(-1)(map(delayed(run), range(files)))).astype(float).mean()


def _share(name: str, share: float, limit: float) -> Result:
    return Result(name, 100 * share, "the limit", limit, 1, "%")


def _honesty(name: str, found: Any) -> Iterator[Result]:
    bare = 100 * abs(found["bias"] - found["allowance"])
    yield Result(f"{name}: bias", 100 * abs(found["bias"]), "no allowance", bare, 0.5, "%")
    yield _share("… the cost's interval misses", 1 - found["covered"], 7)
    yield _share("… the saving's interval misses", 1 - found["saving covered"], 7)
    yield _share("… one is said to be clearly worse", found["clear"], 7)


def _models(files: int) -> Iterator[Result]:
    for count in (2, 10, 20):
        yield from _honesty(f"{count} equal models", _means(contest, files, [EQUAL] * count, ROWS))
    for name, limits in LIMITS.items():
        found = _means(contest, files, [EQUAL] * 10, ROWS, **limits)
        yield from _honesty(f"10 equal models with {name}", found)
        yield _share("… the limit fails on new cases", 1 - found["held"], 10)
    clear = _means(contest, files, [0.95, 0.5, 0.5], 3 * ROWS)
    yield _share("One model is far better: it is called a tie", clear["tie"], 5)
    yield _share("… the allowance, as a share of the cost", clear["allowance"], 0.1)
    close = _means(contest, 4 * files, [0.75, 0.65], ROWS)
    ours, counted = 100 * (1 - close[["best", "cheapest is best"]])
    yield Result("Of two close models, the worse is picked", ours, "by counting", counted, 1, "%")


def _dates(files: int) -> Iterator[Result]:
    for rows in (600, 12_000):
        found = _means(next_month, files, "steady", rows)
        yield _share(f"A steady year of {rows:,} rows gets a warning", found["warned"], 5)
        yield _share("… the cost's interval misses", 1 - found["covered"], 7)
        yield _share("… bias", abs(found["bias"]), 3)
    found = _means(dated_contest, files, [EQUAL] * 4, 2 * ROWS)
    yield _share("Of 4 equal models with dates, one is said to be clearly worse", found["clear"], 7)
    yield _share("… one is said to have drifted", found["drifted"], 7)
    for path in [*PATHS][1:]:
        found = _means(next_month, files // 2, path, 12_000)
        ours, pooled = 100 * found[["extra", "pooled"]]
        limit = 1.5 if path in ("odd months", "a fading model") else 0.5  # where pooling is best
        yield Result(f"Next month's extra cost after {path}", ours, "all rows", pooled, limit, "%")
        yield _share("… there is no warning", 1 - found["warned"], 10)
        yield _share("… the cost's range misses that month", 1 - found["covered"], 10)


def choices(files: int = 200) -> Iterator[Result]:
    yield from _models(files)
    yield from _dates(files)
