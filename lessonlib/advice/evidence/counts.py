"""Counts in the rows as they are, by the weights that they were given."""

import math
from typing import cast

import numpy as np

from lessonlib.advice.cases.reading import Groups
from lessonlib.advice.cases.rows import Cases, totals
from lessonlib.advice.evidence.ledger import share_interval
from lessonlib.advice.evidence.records import AtThreshold, Group
from lessonlib.advice.rule.lineup import Tally
from lessonlib.inputs import Floats


def count(total: float) -> float:
    """A whole number, if it is one."""
    return int(total) if float(total).is_integer() else float(total)


def at_threshold(cases: Cases, threshold: float) -> AtThreshold:
    """The four cells and their total cost."""
    labels, flags = cases.labels, cases.scores >= threshold
    missed = ~flags & labels
    cells = flags & labels, flags & ~labels, missed, ~flags & ~labels
    tp, fp, fn, tn = (count(cases.given[rows].sum()) for rows in cells)
    cost = cases.false_alarm * fp + math.fsum(cases.given[missed] * cases.miss[missed])
    return AtThreshold(tp=tp, fp=fp, fn=fn, tn=tn, cost=cost)


def by_group(cases: Cases, flags: Floats, groups: Groups) -> list[Group]:
    """The rule's results in each group that has any cases."""

    def total(of_rows: Floats) -> Floats:
        return totals(groups.codes, of_rows, len(groups.names))

    positives, negatives = cases.given * cases.labels, cases.given * ~cases.labels
    misses = positives - flags * positives
    tp, fp = total(flags * positives), total(flags * negatives)
    fn, tn = total(misses), total(negatives - flags * negatives)
    cost = cases.false_alarm * fp + total(misses * cases.miss)
    caught, missed = (
        Tally(total(cases.weight * part), total(cases.variance * part**2))
        for part in (flags * cases.labels, (1 - flags) * cases.labels)
    )
    size, recall = tp + fp + fn + tn, share_interval(caught, missed)
    counts = {"tn": tn, "fp": fp, "fn": fn, "tp": tp, "cases": size}
    with np.errstate(invalid="ignore"):
        rates = {
            "base_rate": (tp + fn) / size,
            "mean_score": cases.sign * total(cases.given * cases.scores) / size,
            "share_flagged": (tp + fp) / size,
            **dict(zip(("recall", "recall_low", "recall_high"), recall, strict=True)),
            "false_positive_rate": fp / (fp + tn),
            "precision": tp / (tp + fp),
            "cost_per_1000": 1000 * cost / size,
        }
    rows = [
        {"group": name}
        | {key: count(values[i]) for key, values in counts.items()}
        | {key: float(values[i]) for key, values in rates.items()}
        for i, name in enumerate(groups.names)
        if size[i]
    ]
    return cast(list[Group], rows)
