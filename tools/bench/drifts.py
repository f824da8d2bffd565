"""Months of simulated customers, steady or drifting, and how often `check` raises the alarm."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from numpy.random import Generator
from scipy.optimize import brentq
from scipy.special import expit, logit

from lessonlib import check, data, decide
from lessonlib.inputs import Floats

from .measure import Result

SIZE, MONTH = 100_000, 5000
ADDED = 0.2  # to the cost, by each drift


class Customers(NamedTuple):
    """Their scores and true risks, as log-odds, and how likely each is to turn up."""

    scores: Floats
    risks: Floats
    often: Floats

    def month(self, rows: int, random: Generator) -> pd.DataFrame:
        who = random.choice(SIZE, rows, p=self.often / self.often.sum())
        left = random.random(rows) < expit(self.risks[who])
        return pd.DataFrame({"left": left, "score": expit(self.scores[who])})

    def cost(self, threshold: float) -> float:
        risks, flagged = expit(self.risks), expit(self.scores) >= threshold
        each = np.where(flagged, data.OFFER_COST * (1 - risks), data.LOSS_COST * risks)
        return float(np.average(each, weights=self.often))


@cache
def steady() -> Customers:
    people = data.scored_churn(SIZE, seed=11)
    scores, risks = (logit(people[name].to_numpy()) for name in ("p_hat", "true_probability"))
    return Customers(scores, risks, np.ones(SIZE))


NOISE, LOT = np.random.default_rng(0).normal(size=SIZE), np.random.default_rng(1).random(SIZE)
DRIFTS: dict[str, Callable[[Customers, float], Customers]] = {
    "more leave": lambda c, d: c._replace(risks=c.risks + d),
    "scores run high": lambda c, d: c._replace(scores=c.scores + d),
    "scores run low": lambda c, d: c._replace(scores=c.scores - d),
    "scores get noisy": lambda c, d: c._replace(scores=c.scores + d * NOISE),
    "the link weakens": lambda c, d: c._replace(risks=c.risks - d / 4 * (c.risks - c.risks.mean())),
    "some scores are lost": lambda c, d: c._replace(scores=np.where(d / 8 > LOT, -4, c.scores)),
    "a new reason to leave": lambda c, d: c._replace(risks=np.where(d / 8 > LOT, 0, c.risks)),
    "other customers come": lambda c, d: c._replace(often=expit(-d * abs(c.scores + 2.7))),
}


def drifted(kind: str, threshold: float) -> Customers:
    """By just as much as adds a fifth to the cost of this threshold."""
    wanted = (1 + ADDED) * steady().cost(threshold)
    size = brentq(lambda d: DRIFTS[kind](steady(), d).cost(threshold) - wanted, 0, 4, xtol=1e-3)
    return DRIFTS[kind](steady(), size)


def months(rows: int, seed: int, steady_months: int = 4) -> list[dict[str, object]]:
    """One rule, chosen on this many rows, checked on some steady months and one of each drift."""
    random = np.random.default_rng([rows, seed])
    costs = {"cost_fp": data.OFFER_COST, "cost_fn": data.LOSS_COST}
    found = decide(steady().month(rows, random), label="left", score="score", **costs)  # type: ignore[arg-type]
    results = []
    for kind in ["steady"] * steady_months + [*DRIFTS]:
        people = steady() if kind == "steady" else drifted(kind, found.recommended_threshold)
        checked = check(found, people.month(MONTH, random))
        results.append({"kind": kind, "holds": checked.holds, "advice": checked.advice})
    return results


def drifts() -> Iterator[Result]:
    for rows in (1000, 5000, 20_000):
        runs = Parallel(-1)(delayed(months)(rows, seed) for seed in range(200))
        holds = pd.DataFrame([row for run in runs for row in run]).groupby("kind")["holds"].mean()
        name, missed = f"A rule from {rows:,} rows", holds.drop("steady")
        yield Result(f"{name}: false alarms", 100 * (1 - holds["steady"]), "the limit", 10, 1, "%")
        yield Result(f"{name}: drifts missed", 100 * missed.mean(), "the limit", 10, 1, "%")
        yield Result(
            f"… of the worst kind, {missed.idxmax()}", 100 * missed.max(), "the limit", 10, 1, "%"
        )
