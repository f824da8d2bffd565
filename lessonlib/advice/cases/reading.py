"""Take the cases out of a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from lessonlib.advice.cases import weighting
from lessonlib.advice.cases.dated import date_columns
from lessonlib.advice.cases.listing import Listing
from lessonlib.advice.cells import columns, hints, numbers
from lessonlib.advice.cells.table import NO_ROWS, Cells, Table
from lessonlib.advice.settings import Settings, WeightKind
from lessonlib.inputs import Counts, Flags, Floats, InputError

MOST_GROUPS = 100


class Groups(NamedTuple):
    """Each case's group, as a place in `names`."""

    codes: Counts
    names: list[str]


@dataclass(frozen=True, eq=False)
class Source:
    """What else the table says about its cases."""

    table: Table
    positions: Counts
    """Where each case is in the table."""
    negative: str
    """The outcome that is not positive, as the table spells it."""
    weights_are: WeightKind | None
    whole_weights: bool = False
    groups: Groups | None = None
    likely_counts: Sequence[str] = ()
    likely_cases: Sequence[str] = ()
    likely_dates: Sequence[str] = ()
    """These three name unused columns that seem to hold counts, repeated ids and dates."""

    def first_row(self, among: Flags) -> object:
        """The label of the earliest row that holds one of these cases, if there are any."""
        return self.table.row(self.positions[among].min()) if among.any() else None


def wanted_columns(asked: Settings) -> dict[str, str]:
    """The name of the column for each purpose."""
    named = {
        "the label": asked["label"],
        "the score": asked["score"],
        "the cost of a miss": asked["cost_fn"] if isinstance(asked["cost_fn"], str) else None,
        "the weight": asked["weight"],
        "the case": asked["case"],
        "the group": asked["group"],
        "the date": asked["date"],
    }
    return {purpose: name for purpose, name in named.items() if name is not None}


def _columns(table: Table, asked: Settings) -> dict[str, Cells]:
    found = {purpose: table.column(name) for purpose, name in wanted_columns(asked).items()}
    label = found["the label"].name
    for purpose, cells in found.items():
        if cells.name == label and purpose not in ("the label", "the group"):
            raise InputError(
                f"{label!r} is both the label and {purpose}. Name two different columns."
            )
    if not len(table):
        raise InputError(NO_ROWS)
    return found


def possible_scales(table: Table, listed: Listing, asked: Settings) -> tuple[int, ...]:
    """The scores that might mean certainty: 1 for probabilities and 100 for percentages."""
    cells = table.column(asked["score"])
    if asked["scale"] == "other":
        return ()
    if asked["scale"] is None:
        return (1,) if numbers.written_as_percent(cells) else (1, 100)
    top = 100 if asked["scale"] == "percent" and not numbers.written_as_percent(cells) else 1
    cure = "Correct it or, if the scores are on another scale, give --scale other."
    problem = f"holds {{}}, which is not a {asked['scale'].replace('percent', 'percentage')}"
    scores = -listed.scores if asked["lower_is_riskier"] else listed.scores
    cells.refuse((scores < 0) | (scores > top), problem, cure)
    return (top,)


def miss_costs(cells: Cells, negative: Flags) -> Floats:
    miss = numbers.amounts(cells)
    safe = miss[negative]
    if not safe.any() or (len(safe) >= weighting.ENOUGH and np.ptp(safe) == 0 < np.ptp(miss)):
        raise InputError(
            f"Column {cells.name!r} is {safe[0]:g} for every negative, so it gives the outcome "
            "away. Give what each case would cost if it were a missed positive, as known before "
            "the decision."
        )
    return miss


def _weights(cells: Cells, labels: Flags, asked: Settings) -> Floats:
    weights = numbers.amounts(cells)
    if not (weights[labels].any() and weights[~labels].any()):
        raise InputError(
            f"Column {cells.name!r} is 0 for every row of one outcome. Include cases of both."
        )
    if asked["weights_are"] == "counts":
        cells.refuse(weights % 1 > 0, "holds {}, which is not a count", "Give whole numbers.")
    return weights


def _groups(cells: Cells, order: Counts) -> Groups:
    codes, names = columns.groups(cells)
    if len(names) > MOST_GROUPS:
        raise InputError(
            f"Column {cells.name!r} has {len(names):,} values. Merge them into at most "
            f"{MOST_GROUPS} groups."
        )
    return Groups(codes[order], names)


def _turned(cells: Cells, asked: Settings) -> Floats:
    return numbers.numbers(cells) * (-1 if asked["lower_is_riskier"] else 1)


def read_scores(table: Table, asked: Settings) -> Floats:
    """A further model's, as a `Listing` holds them."""
    return _turned(_columns(table, asked)["the score"], asked)


def read_listing(table: Table, asked: Settings, positive: object) -> Listing:
    """The cases in a table, checked."""
    found = _columns(table, asked)
    labels = columns.outcomes(found["the label"], positive)
    scores = _turned(found["the score"], asked)
    if "the cost of a miss" in found:
        miss = miss_costs(found["the cost of a miss"], ~labels)
    else:
        miss = np.full(len(labels), float(asked["cost_fn"]))
    given = kind = None
    if "the weight" in found:
        given = _weights(found["the weight"], labels, asked)
        kind = asked["weights_are"] or weighting.kind_of(given, labels, scores)
    case = columns.identities(found["the case"]) if "the case" in found else None
    return Listing(labels, scores, miss, given, kind, case)


def describe_source(
    table: Table, listed: Listing, order: Counts, asked: Settings, rivals: Sequence[str] = ()
) -> Source:
    """`order` is where each of the arranged cases is in the table. `rivals` are other scores."""
    used, kind = [*wanted_columns(asked).values(), *rivals], listed.weights_are
    drawn = cache(table.draw)  # as every hint looks at the same sample
    table = replace(table, draw=lambda places: drawn(tuple(sorted({*places}))))
    return Source(
        table=table,
        positions=order,
        negative=table.column(asked["label"]).text(int(listed.labels.argmin())).strip(),
        weights_are=kind,
        whole_weights=kind is not None and not np.any(listed.weights % 1),
        groups=None if asked["group"] is None else _groups(table.column(asked["group"]), order),
        likely_counts=[] if kind else hints.count_columns(table, used),
        likely_cases=[] if asked["case"] else hints.case_columns(table, used, label=asked["label"]),
        likely_dates=[] if asked["date"] else date_columns(table, used),
    )
