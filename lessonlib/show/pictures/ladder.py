"""Costs one above another, each with its name and its interval, beside a line to compare with."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lessonlib.advice.findings.wording import how_many
from lessonlib.formats import visible
from lessonlib.show.pictures.axes import Axis, costs, room
from lessonlib.show.pictures.plot import TOP, WIDTH, Plot
from lessonlib.show.style import BOTTOM, DASHED, INSET, RIGHT, Spec

STEP = 42  # the height of a rung


class Rung(NamedTuple):
    """A figure that it does not have is NaN."""

    name: str
    ink: str
    cost: float
    low: float = np.nan
    high: float = np.nan
    note: str = ""
    """To follow the name, which is shortened to leave room for it."""


def _fitted(rung: Rung) -> str:
    """A long name loses its middle, since names that are alike tend to differ at an end."""
    name = short = str(visible(rung.name))
    keep = min(len(name) // 2, 40)
    while room(short + rung.note) > WIDTH - INSET - RIGHT:
        short, keep = f"{name[:keep]}…{name[-keep:]}", keep - 1
    return short + rung.note


def ladder(
    title: str,
    what: str,
    rungs: Sequence[Rung],
    mark: float,
    size: tuple[float, str],
    *,
    reach: float = np.inf,
) -> Spec:
    """The first rung is at the top. A dashed line runs down at `mark`, broken by the names.

    A cost beyond `reach` is written and not drawn.
    """
    cost, low, high = np.array([[rung.cost, rung.low, rung.high] for rung in rungs]).T
    cost[cost > reach] = np.nan
    least, most = (extreme(np.r_[0, cost, low, high]) for extreme in (np.nanmin, np.nanmax))
    edge = 0.04 * (most - least) or 1
    across, heights = (
        costs(least - edge, most + edge, size, what),
        -np.arange(len(rungs), dtype=float),
    )
    up = Axis("", heights[-1] - 0.35, 0.65, {})
    plot = Plot(title, across, up, height=TOP + STEP * len(rungs) + BOTTOM)
    tracks = heights[np.isfinite(cost)]
    plot.ranges(across.low, tracks, across.high, tracks, "faint")
    plot.ranges(mark, heights + 0.22, mark, heights - 0.34, "muted", DASHED)
    for height, rung in zip(heights, rungs, strict=True):
        plot.words(_fitted(rung), height + 0.42, "ink")
        plot.ranges(rung.low, height, rung.high, height, rung.ink, {"strokeWidth": 2})
        if rung.cost > reach:
            plot.words(f"{how_many(rung.cost / size[0], 3)} →", height, rung.ink, right=True)
        else:
            plot.dots(rung.cost, height, rung.ink, size=70)
    return plot.spec()
