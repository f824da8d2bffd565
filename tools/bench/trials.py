"""Run `decide` on files from a known population, and measure it against the truth."""

import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lessonlib import Decision, InputError, decide
from lessonlib.inputs import Flags, Floats
from tools.bench.populations import Population, population


class Setting(NamedTuple):
    """A false alarm costs 1."""

    rows: int
    rate: float
    miss: float


def files(kind: str, setting: Setting, count: int) -> Iterator[tuple[Flags, Floats]]:
    random = np.random.default_rng(zlib.crc32(f"{kind} {tuple(setting)}".encode()))
    return (population(kind, setting.rate).file(setting.rows, random) for _ in range(count))


def advice(labels: Flags, scores: Floats, miss: float, **options: Any) -> Decision:
    table = pd.DataFrame({"y": labels, "s": scores})
    return decide(table, label="y", score="s", cost_fp=1, cost_fn=miss, **options)


def tuned(labels: Flags, scores: Floats, miss: float) -> float:
    """Plain tuning: halfway between the scores at which the file would have been cheapest."""
    values, place = np.unique(scores, return_inverse=True)
    missed = np.append(0, np.cumsum(np.bincount(place, np.where(labels, miss, -1))))
    return float(np.r_[-np.inf, (values[1:] + values[:-1]) / 2, np.inf][missed.argmin()])


def flags(people: Population, found: Decision) -> Floats:
    """Everyone's chance of being flagged."""
    chances = (people.scores >= found.recommended_threshold).astype(float)
    if found.lot:
        chances[people.scores == found.lot["score"]] = found.lot["share"]
    return chances


def by_default(kind: str, setting: Setting, count: int) -> pd.DataFrame:
    """A row for each file. If `decide` stops to ask, it is told the truth."""
    people, miss, rows = population(kind, setting.rate), setting.miss, []
    costs, best = people.costs(miss), people.best_threshold(miss)

    def cost(threshold: Any) -> Any:
        return costs[np.searchsorted(people.scores, threshold)]

    for labels, scores in files(kind, setting, count):
        try:
            found, asked = advice(labels, scores, miss), False
        except InputError:
            scale = "percent" if kind == "percentages" else "other"
            found, asked = advice(labels, scores, miss, scale=scale, lower_is_riskier=False), True
        true, stated = cost(found.recommended_threshold), found.held_out
        near = np.searchsorted(people.scores, found.nearly_as_good or [])
        cuts = np.searchsorted(people.scores, people.scores[near[0] : near[1] : 50])
        low, high = np.searchsorted(people.scores, found.threshold_interval)
        rows.append(
            {
                "ours": true / cost(best) - 1,
                "tuned": cost(tuned(labels, scores, miss)) / cost(best) - 1,
                "asked": asked,
                "formula": found.method == "formula",
                "cost covered": stated["low"] <= true <= stated["high"],
                "threshold covered": low <= np.searchsorted(people.scores, best) <= high,
                "range true": costs[np.r_[near, cuts]].max() <= 1.05 * true,
            }
        )
    return pd.DataFrame(rows)


def with_limit(kind: str, setting: Setting, count: int, **limits: float) -> pd.DataFrame:
    """A row for each file: whether a rule was given, and whether it keeps the limits in truth."""
    people, rows = population(kind, setting.rate), []
    for labels, scores in files(kind, setting, count):
        try:
            found = advice(labels, scores, setting.miss, lower_is_riskier=False, **limits)
        except InputError:
            rows.append({"given": False, "held": True})
            continue
        chances = flags(people, found)
        caught, flagged = np.mean(chances * people.risks), chances.mean()
        held = (
            flagged <= limits.get("capacity", 1)
            and caught >= limits.get("min_recall", 0) * people.risks.mean()
            and caught >= limits.get("min_precision", 0) * flagged
        )
        rows.append({"given": found.policy == "threshold", "held": held})
    return pd.DataFrame(rows)
