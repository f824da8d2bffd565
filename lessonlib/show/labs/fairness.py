"""A lab on giving each of two groups its own threshold."""

from functools import cache

import numpy as np

from lessonlib import data
from lessonlib.decisions.costs import Costs
from lessonlib.formats import percent, pounds, whole
from lessonlib.show.displays import Display
from lessonlib.show.labs.drawing import Axis, Panel
from lessonlib.show.labs.lab import Columns, lab

APPLICANTS = 200_000
EDGES = np.arange(36) / 50  # of the histograms' bars, so that every threshold falls on one
RATES = {
    "Share refused": "of all applicants",
    "False-positive rate": "repayers refused",
    "False-negative rate": "defaulters approved",
    "Precision": "refused who default",
}
ROWS = -np.arange(len(RATES))


def groups(*, fp: float = 1000, fn: float = 4000) -> Display:
    """Refuse a loan at or above a threshold on the true chance of default, one for each group.

    Refusing someone who would repay costs `fp` pounds, and lending to a defaulter costs `fn`.
    Every rate is an expected one, worked out from the true chances.

    >>> groups()  # doctest: +ELLIPSIS
    Lab: two groups, two thresholds. Gaps: refused...
    """
    costs = Costs(fp=fp, fn=fn)
    applicants = data.simulate_applicants(APPLICANTS, seed=1)
    risks = {g: rows.to_numpy() for g, rows in applicants.groupby("group")["true_probability"]}
    shares = {group: np.histogram(p, EDGES)[0] / len(p) for group, p in risks.items()}

    @cache
    def rates(group: str, cut: float) -> np.ndarray:
        p = risks[group]
        refused = p[p >= cut]
        alarms, misses = (1 - refused).sum() / (1 - p).sum(), 1 - refused.sum() / p.sum()
        return np.array([len(refused) / len(p), alarms, misses, refused.mean()])

    @cache
    def bill(group: str, cut: float) -> float:
        p = risks[group]
        return float(np.where(p >= cut, costs.fp * (1 - p), costs.fn * p).sum() / APPLICANTS)

    def spread(group: str, cut: float, floor: float) -> Columns:
        top = floor + shares[group] / max(map(max, shares.values()))
        refused = cut <= EDGES[:-1]
        bars = {"from": EDGES[:-1], "to": EDGES[1:], "floor": np.full(len(top), floor)}
        return bars | {"top": top, "shade": np.where(refused, 1, 0.3)}

    def line(cut: float, floor: float) -> Columns:
        return {"x": [cut, cut], "y": [floor + 0.75, floor]}

    def bars(group: str, cut: float, middle: float) -> Columns:
        found, y = rates(group, cut), ROWS + middle
        words = [f"{group} {percent(rate)}" for rate in found]
        box = {"zero": 0 * found, "rate": found, "low": y - 0.18, "high": y + 0.18}
        return box | {"y": y, "words": words}

    def spread_a(first: float) -> Columns:
        return spread("A", first, 1.05)

    def spread_b(second: float) -> Columns:
        return spread("B", second, 0)

    def line_a(first: float) -> Columns:
        return line(first, 1.05)

    def line_b(second: float) -> Columns:
        return line(second, 0)

    def bars_a(first: float) -> Columns:
        return bars("A", first, 0.2)

    def bars_b(second: float) -> Columns:
        return bars("B", second, -0.2)

    def grips(first: float, second: float) -> Columns:
        return {"first": first, "a": 1.8, "second": second, "b": 0.75}

    def names() -> Columns:
        return {"y": [1.3, 0.25], "words": ["Group A", "Group B"]}

    def measures() -> Columns:
        return {
            "above": ROWS + 0.2,
            "name": list(RATES),
            "below": ROWS - 0.2,
            "gloss": list(RATES.values()),
        }

    def facts(first: float, second: float) -> Columns:
        # Between the rounded rates, so that a gap agrees with the labels on its bars.
        a, b = (np.round(100 * rates(*each)) for each in [("A", first), ("B", second)])
        gaps = [f"{whole(gap)} point{'' if gap == 1 else 's'}" for gap in abs(a - b)]
        told = dict(zip(["refused", "fpr", "fnr", "precision"], gaps, strict=True))
        return told | {"cost": pounds(bill("A", first) + bill("B", second))}

    least = pounds(sum(bill(group, costs.threshold) for group in risks))
    spreads = Panel(
        "Those to the right of a line are refused",
        Axis("True chance of default", (0, EDGES[-1]), ".0%"),
        Axis("", (0, 2.05)),
        left=62,
    ).words("names", "words", "ink", y="y")
    compared = (
        Panel(
            "Can you make every pair equal?",
            Axis("", (0, 1.2)),
            Axis("", (ROWS[-1] - 0.45, 0.45)),
            left=126,
        )
        .words("measures", "name", "ink", y="above")
        .words("measures", "gloss", "muted", y="below")
    )
    for group, control, ink in [("a", "first", "curve"), ("b", "second", "line")]:
        spreads.boxes(f"spread_{group}", ("from", "to"), ("floor", "top"), ink, shade="shade")
        spreads.line(f"line_{group}", "x", "y", "gold")
        spreads.handle("grips", control, group, "gold", control, along="x")
        compared.boxes(f"bars_{group}", ("zero", "rate"), ("low", "high"), ink)
        compared.words(f"bars_{group}", "words", ink, x="rate", y="y")
    return lab(
        "groups",
        title="two groups, two thresholds",
        alt_text="The true chances of default in groups A and B, each cut by its own threshold, "
        "and four pairs of bars that compare the groups. Closing one gap leaves another open.",
        hint="Drag a ring to move that group's threshold.",
        panels=[spreads, compared],
        tables=[spread_a, spread_b, line_a, line_b, bars_a, bars_b, grips, names, measures],
        facts=[facts],
        readout="Gaps: refused {refused}, false positives {fpr}, false negatives {fnr}, precision "
        f"{{precision}}. Mistakes cost {{cost}} an applicant, against {least} at best.",
    )
