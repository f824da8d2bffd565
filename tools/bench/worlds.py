"""Simulated cases with several models, or with dates, and the truth about a rule on them."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.special import expit, logit, ndtri

from lessonlib import Decision, decide
from lessonlib.inputs import Floats

NORMAL = ndtri((np.arange(4000) + 0.5) / 4000)
LEVEL, SLOPE, MISS = -2.4, 1.4, 6  # about 14% are positive, and a false alarm costs 1


def _advice(table: pd.DataFrame, **options: Any) -> Decision:
    return decide(table, label="y", cost_fp=1, cost_fn=MISS, **options)


def _flags(found: Decision, scores: Floats) -> Floats:
    return np.asarray(scores >= found.recommended_threshold, dtype=float)


def _cost(flags: Floats, risks: Floats) -> float:
    return float(1000 * np.mean(flags * (1 - risks) + (1 - flags) * risks * MISS))


@lru_cache
def risks_given(fidelity: float) -> Floats:
    """At each of the `NORMAL` scores, if they have this correlation with the trait at work."""
    traits = fidelity * NORMAL[:, None] + (1 - fidelity**2) ** 0.5 * NORMAL[10::20]
    return np.asarray(expit(LEVEL + SLOPE * traits).mean(axis=1))


def scored_by(fidelities: Sequence[float], rows: int, random: Generator) -> pd.DataFrame:
    """Outcomes `y`, and a column of scores for each model, which sees the trait through noise."""
    trait = random.normal(size=rows)
    table = {"y": 1.0 * (random.random(rows) < expit(LEVEL + SLOPE * trait))}
    for i, fidelity in enumerate(fidelities):
        table[f"m{i}"] = fidelity * trait + (1 - fidelity**2) ** 0.5 * random.normal(size=rows)
    return pd.DataFrame(table)


def dated_contest(fidelities: Sequence[float], rows: int, seed: int) -> dict[str, Any]:
    """What is said of models that never change, over a year."""
    table = scored_by(fidelities, rows, random := np.random.default_rng(seed))
    names, table["month"] = list(table.columns[1:]), random.integers(MONTHS, size=rows)
    found = _advice(table, score=names, date="month").comparison
    assert found
    return {
        "clear": any(model["extra_low"] > 0 for model in found["models"]),
        "drifted": any(model["drifted_from"] for model in found["models"]),
    }


def contest(fidelities: Sequence[float], rows: int, seed: int, **options: Any) -> dict[str, Any]:
    """One file's comparison, beside the truth."""
    table = scored_by(fidelities, rows, np.random.default_rng(seed))
    found = _advice(table, score=list(table.columns[1:]), **options)
    assert found.comparison
    models, own, saved = found.comparison["models"], found.held_out, found.alternatives["flag_all"]
    fidelity = fidelities[int(found.comparison["chosen"][1:])]
    risks, flags = risks_given(fidelity), _flags(found, NORMAL)
    true, caught = _cost(flags, risks), float(np.mean(flags * risks))
    cheapest = min(models, key=lambda model: model["cost"])["score"]
    return {
        "bias": own["cost"] / true - 1,
        "allowance": found.comparison["allowance"] / true,
        "covered": own["low"] <= true <= own["high"],
        "saving covered": saved["saving_low"]
        <= _cost(np.ones(len(risks)), risks) - true
        <= saved["saving_high"],
        "clear": any(model["extra_low"] > 0 for model in models),
        "tie": bool(found.comparison["tied"]),
        "best": fidelity == max(fidelities),
        "cheapest is best": fidelities[int(cheapest[1:])] == max(fidelities),
        "held": flags.mean() <= options.get("capacity", 1)
        and caught >= options.get("min_recall", 0) * risks.mean()
        and caught >= options.get("min_precision", 0) * flags.mean(),
    }


MONTHS = 12
STEPS = np.arange(MONTHS + 1)
# For each month, and the one after the last: what is added to the log-odds, and their slope.
PATHS: dict[str, Callable[[Generator], tuple[Any, Any]]] = {
    "steady": lambda r: (0, SLOPE),
    "a trend": lambda r: (r.choice([-1, 1]) * 0.12 * (STEPS - 6), SLOPE),
    "a step": lambda r: (r.choice([-1.0, 1]) * (r.integers(4, 11) <= STEPS), SLOPE),
    "wandering": lambda r: (np.cumsum(r.normal(0, 0.3, len(STEPS))), SLOPE),
    "odd months": lambda r: (r.normal(0, 0.4, len(STEPS)), SLOPE),
    "a fading model": lambda r: (0.05 * STEPS, SLOPE * (1 - STEPS / 15)),
}


def dated(path: str, rows: int, random: Generator) -> tuple[pd.DataFrame, Floats]:
    """A year of cases, and the next month's risk at each of the `NORMAL` scores."""
    shifts, slopes = (np.broadcast_to(each, len(STEPS)) for each in PATHS[path](random))
    month, score = random.integers(MONTHS, size=rows), random.normal(size=rows)
    days = (month + 12 * 54).astype("M8[M]").astype("M8[D]") + random.integers(28, size=rows)
    y = random.random(rows) < expit(LEVEL + shifts[month] + slopes[month] * score)
    table = pd.DataFrame({"y": 1 * y, "s": score, "day": days})
    return table, expit(LEVEL + shifts[-1] + slopes[-1] * NORMAL)


def next_month(path: str, rows: int, seed: int, **options: Any) -> dict[str, Any]:
    """One file's rule in the month that follows, beside the rule from all its rows."""
    table, risks = dated(path, rows, np.random.default_rng(seed))
    found = _advice(table, score="s", date="day", **options)
    assert found.over_time
    true, least = (
        _cost(_flags(found, NORMAL), risks),
        _cost(1.0 * (logit(risks) > -np.log(MISS)), risks),
    )
    pooled = _advice(table[["y", "s"]], score="s", **options)
    return {
        "warned": not found.over_time["steady"],
        "bias": found.held_out["cost"] / true - 1,
        "covered": found.held_out["low"] <= true <= found.held_out["high"],
        "extra": true / least - 1,
        "pooled": _cost(_flags(pooled, NORMAL), risks) / least - 1,
    }
