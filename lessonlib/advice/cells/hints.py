"""Columns that a user may have overlooked, judged on a sample of the rows."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lessonlib.advice.cells.numbers import amounts
from lessonlib.advice.cells.pieces import joined
from lessonlib.advice.cells.spelling import MISSING, canonical
from lessonlib.advice.cells.table import Sample, Table, nameless, place_of
from lessonlib.inputs import Floats, InputError

_UNITS = "(cases|rows|obs|observations|records|samples)"
COUNT = re.compile(
    rf"n|counts?|cnt|freq|frequency|anzahl|cases|(n|num|number|no|count)( of)? ?{_UNITS}|"
    r"(case|row|record) count"
)
WEIGHT = re.compile(
    r"(|sample|sampling|survey|case|row|obs|design|final|freq|frequency|person|[pf]) ?"
    r"(weights?|wt|wgt|wght)|ipw|iptw"
)
_TAG = "(id|no|nr|num|number|key|ref|code)"
CASE = re.compile(
    r"id|uid|uuid|mrn|(case|customer|cust|client|patient|subject|participant|person|user|member|"
    rf"account|applicant|borrower|student|employee|respondent|loan|policy) ?{_TAG}?"
)
FRACTION = re.compile(r"-?\d*[.,]\d*[1-9]\d*")


def _words(name: str) -> str:
    """
    >>> _words("sampleWeight"), _words(".N_obs")
    ('sample weight', 'n obs')
    """
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def _unused(table: Table, used: Sequence[str]) -> tuple[Sample, list[int]]:
    places = [place_of(name, table.names) for name in used]
    sample = table.draw(places)
    return sample, [i for i in sorted(sample) if i not in places and table.names[i] and sample[i]]


def _amounts(cells: list[str]) -> Floats | None:
    try:
        return amounts(nameless([joined(cells)]))
    except InputError:
        return None


def _is_tally(sample: Sample, place: int) -> bool:
    """Whether the other columns list most combinations of their values, once each."""
    others = [cells for i, cells in sample.items() if i != place]
    rows = len(sample[place])
    if not 1 < len(others) < 6 or rows < 6:
        return False
    combinations = math.prod(len(set(cells)) for cells in others)
    return len(set(zip(*others, strict=True))) == rows > 0.7 * combinations


def _weighs_bodies(values: Floats) -> bool:
    alike = values.std() < 0.35 * values.mean() and len(np.unique(values)) > 10
    return bool(alike and values.mean() > 2)


def count_columns(table: Table, used: Sequence[str]) -> list[str]:
    """Unused columns that likely hold counts or sampling weights."""
    sample, unused = _unused(table, used)
    names = list(map(_words, table.names[: len(sample)]))
    found = []
    for place in unused:
        name = _words(table.names[place])
        counts = COUNT.fullmatch(name) and "recency" not in names  # as a shop's "frequency"
        if not (counts or WEIGHT.fullmatch(name) or _is_tally(sample, place)):
            continue
        values = _amounts(sample[place])
        if values is None or np.all(values == 1):
            continue
        if WEIGHT.fullmatch(name):
            likely = name not in ("weight", "wt") or not _weighs_bodies(values)
        else:
            ranked = np.sort(values)
            serial = np.all(np.diff(ranked) > 0) and ranked[-1] - ranked[0] <= len(table)
            likely = not serial and not np.any(values % 1)
        if likely:
            found.append(table.names[place])
    return found


def _outcome_follows(sizes: dict[str, int], values: list[str], labels: list[str]) -> bool:
    """Whether rows that share a value share an outcome, as chance would not have them do."""
    first = dict(zip(reversed(values), reversed(labels), strict=True))
    mixed = {value for value, label in zip(values, labels, strict=True) if label != first[value]}
    repeated = [value for value, size in sizes.items() if size > 1]
    pure = [value for value in repeated if value not in mixed]
    if len(pure) < 0.98 * len(repeated) or len({first[value] for value in pure}) < 2:
        return False
    shares = [count / len(labels) for count in Counter(labels).values()]
    chances = (sum(share ** sizes[value] for share in shares) for value in pure)
    if sum(map(math.log, chances)) > math.log(1e-4):
        return False
    # A measure that decides the outcome changes it once along its range. An id does so often.
    along = [first[value] for value in sorted(sizes, key=lambda value: (len(value), value))]
    return sum(a != b for a, b in pairwise(along)) > 2


def case_columns(table: Table, used: Sequence[str], *, label: str) -> list[str]:
    """Unused columns that likely identify cases which recur over several rows."""
    sample, unused = _unused(table, [label, *used])
    outcomes = sample[place_of(label, table.names)]
    spellings = {text: canonical(text) for text in set(outcomes)}
    labels = [spellings[text] for text in outcomes]
    found = []
    for place in unused:
        values = [*map(str.strip, sample[place])]
        cases = {value: n for value, n in Counter(values).items() if value.lower() not in MISSING}
        sizes = cases.values()
        if len(cases) < 20 or max(sizes) > len(labels) / 10:
            continue
        # A sample holds both of two rows less often than it holds one.
        repeats = (sum(sizes) - len(sizes)) * len(table) / len(labels)
        if repeats < 0.05 * len(labels) or sum(size > 1 for size in sizes) < 3:
            continue
        if any(map(FRACTION.fullmatch, cases)):
            continue
        name = table.names[place]
        if CASE.fullmatch(_words(name)) or _outcome_follows(cases, values, labels):
            found.append(name)
    return found
