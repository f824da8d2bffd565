"""Simulate a firm. Its costs, its true model, its leak and its rows all follow from the secret."""

import hmac
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq

from lessonlib.advice.cells.spelling import canonical
from lessonlib.inputs import Floats
from lessonlib.models.odds import sigmoid
from lessonlib.practice.assignments.truth import Truth

PAST, NEW = 10_000, 2_000  # customers
# Every firm has the same spread of log-odds, and the same base rate for its threshold. So all
# are about equally hard, though their effects differ in direction. Balanced class weights and a
# cut at 0.5 act like a cut at the base rate, which must be far enough off for the costs to matter.
SPREAD, RATE_TO_THRESHOLD = 1.5, 0.6
# An effect's size varies little, or the same short cut would cost one student more than another.
SIZES = 0.9, 1.1
SUBTLE = 0.5  # scales the two effects that a plain fit cannot follow: a curve, and a blank
THRESHOLDS = 0.15, 0.20
NO_AGE = 999
CATEGORIES = {
    "plan": ["basic", "standard", "premium"],
    "region": ["north", "south", "east", "west"],
}
COUNTS = {
    "letters": "Letters and emails that the firm sent about the account",
    "calls": "Telephone calls about the account, made or received",
    "edits": "Changes that staff made to the account's record",
}
"""Any one of these is the leak, so that its name is no use to another student."""

Columns = dict[str, NDArray[Any]]


class Firm(NamedTuple):
    truth: Truth
    past: list[list[str]]
    """Rows of text, with the header first."""
    new: list[list[str]]


def _stream(secret: str, student: str, purpose: str) -> np.random.Generator:
    """Each purpose has its own, so that the numbers on show say nothing of the hidden ones."""
    digest = hmac.digest(
        bytes.fromhex(secret), f"{purpose}:{canonical(student)}".encode(), "sha256"
    )
    return np.random.default_rng(int.from_bytes(digest))


def _customers(rng: np.random.Generator, n: int) -> Columns:
    """What the firm knows on the review day. NaN is a value that was not recorded."""
    age, rating = rng.normal(46, 14, n).clip(18, 90).round(), rng.binomial(9, 0.6, n) + 1
    return {
        "months": np.ceil(rng.lognormal(3, 0.7, n).clip(max=180)),
        "bill": rng.gamma(9, 5, n).round(2),
        "age": np.where(rng.random(n) < 0.06, np.nan, age),
        "rating": np.where(rng.random(n) < 0.25, np.nan, rating),
        **{name: rng.choice(levels, n) for name, levels in CATEGORIES.items()},
        **{name: rng.negative_binomial(6, 2 / 3, n) for name in COUNTS},
    }


def _chances(rng: np.random.Generator, customers: Columns, leak: str, rate: float) -> Floats:
    """They depend only on what the files show, so a student could in principle reach the best."""
    subtle = [np.log(customers["months"]), np.isnan(customers["rating"])]
    terms = [*subtle, *(customers[name] for name in ("bill", "age", "rating"))]
    for name, levels in CATEGORIES.items():
        places = np.unique(customers[name], return_inverse=True)[1]
        terms.append(rng.permutation(len(levels))[places])
    terms += [customers[name] for name in COUNTS if name != leak]
    design = np.column_stack(terms)
    design = np.nan_to_num((design - np.nanmean(design, axis=0)) / np.nanstd(design, axis=0))
    design[:, : len(subtle)] *= SUBTLE
    signs = rng.choice([-1, 1], len(terms))
    # The counts are skewed. If they pulled together, some firms would have many more sure leavers.
    signs[-1] = -signs[-2]
    z = design @ (rng.uniform(*SIZES, len(terms)) * signs)
    z *= SPREAD / z.std()
    intercept = brentq(lambda shift: sigmoid(z + shift).mean() - rate, -10, 10)
    return np.asarray(sigmoid(z + intercept).round(4))


def _as_exported(rng: np.random.Generator, customers: Columns) -> Columns:
    """Text, with a code for an unknown age, blank ratings, and categories typed by hand."""
    written: Columns = {}
    for name, values in customers.items():
        if name in CATEGORIES:
            styles = [
                values,
                np.char.title(values),
                np.char.upper(values),
                np.char.add(values, " "),
            ]
            written[name] = np.choose(rng.choice(4, len(values), p=[0.7, 0.2, 0.05, 0.05]), styles)
        else:
            blank = str(NO_AGE) if name == "age" else ""
            written[name] = np.array([f"{v:g}" if v == v else blank for v in values.tolist()])
    return written


def simulate(secret: str, student: str, folder: str) -> Firm:
    costs, model, rows, fates, mess = (
        _stream(secret, student, purpose) for purpose in ("costs", "model", "rows", "fates", "mess")
    )
    cost_fp = int(costs.integers(20, 81))
    cost_fn = 5 * round(cost_fp * (1 / costs.uniform(*THRESHOLDS) - 1) / 5)
    leak = str(costs.choice(list(COUNTS)))
    customers = _customers(rows, PAST + NEW)
    chances = _chances(model, customers, leak, RATE_TO_THRESHOLD * cost_fp / (cost_fp + cost_fn))

    # Closing an account adds to the leak. No new customer has left yet, and no outcome is ever
    # drawn for one, so in new.csv the column looks usable and says nothing.
    left = fates.random(PAST) < chances[:PAST]
    customers[leak][:PAST] += left * (4 + fates.poisson(2, PAST))
    outcomes = np.where(mess.random(PAST) < 0.02, "", left.astype(int).astype(str))

    ids = [f"C{10**7 + number}" for number in mess.choice(9 * 10**7, PAST + NEW, replace=False)]
    header, table = (
        ["id", *customers],
        np.column_stack([ids, *_as_exported(mess, customers).values()]),
    )
    order = mess.permutation(np.append(np.arange(PAST), mess.choice(PAST, PAST // 40)))
    past = np.column_stack([table[:PAST], outcomes])[order]
    hidden = chances[PAST:].tolist(), customers[leak][PAST:].tolist()
    return Firm(
        Truth(student, folder, cost_fp, cost_fn, leak, ids[PAST:], *hidden),
        [[*header, "left"], *past.tolist()],
        [header, *table[PAST:].tolist()],
    )
