"""The pictures of a rule's results as time passed."""

from collections.abc import Mapping

import numpy as np

from lessonlib.advice.decision import Decision
from lessonlib.inputs import Floats
from lessonlib.show.pictures.axes import Axis, costs, named, shares
from lessonlib.show.pictures.plot import DOTTED, THIN, Picture, Plot
from lessonlib.show.style import DASHED, Spec

COSTS = ("cost", "cost_low", "cost_high", "flag_all", "flag_none")
SHARES = ("base_rate", "base_rate_low", "base_rate_high", "reaching")


def _estimates(plot: Plot, name: str, ink: str, middle: Floats, low: Floats, high: Floats) -> None:
    places = np.arange(len(middle))
    plot.line(places, middle, ink, THIN)
    plot.ranges(places, low, places, high, ink)
    plot.dots(places, middle, ink, size=32 if len(places) < 30 else 12)
    if np.isfinite(middle).any():
        plot.key(name, ink, THIN)


def _beside(plot: Plot, name: str, ink: str, style: Spec, values: Floats) -> None:
    """It runs level to each edge, so that a single period has a line too."""
    places = np.r_[plot.x.low, np.arange(len(values)), plot.x.high]
    plot.line(places, np.pad(values, 1, "edge"), ink, style)
    plot.key(name if (values <= plot.y.high).any() else f"{name} (off the top)", ink, style)


def _cost(time: Axis, each: Mapping[str, Floats], size: tuple[float, str]) -> Spec:
    """It closes in on the rule and the better simple rule, where the other would dwarf them."""
    near = np.nanmax([each["cost_high"], np.fmin(each["flag_all"], each["flag_none"])])
    top = min(np.nanmax([each[name] for name in COSTS]), 2 * near)
    plot = Plot("Cost over time", time, costs(0, 1.05 * top or 1, size))
    _estimates(plot, "the rule", "curve", each["cost"], each["cost_low"], each["cost_high"])
    _beside(plot, "flag everyone", "muted", DASHED, each["flag_all"])
    _beside(plot, "flag no one", "muted", DOTTED, each["flag_none"])
    return plot.spec()


def _shares(time: Axis, each: Mapping[str, Floats]) -> Spec:
    top = min(1, 1.05 * np.nanmax([each[name] for name in SHARES]))
    plot = Plot("Cases over time", time, shares("Share of cases", top))
    _estimates(plot, "were positive", "positive", *(each[name] for name in SHARES[:3]))
    _beside(plot, "reach the threshold", "gold", DASHED, each["reaching"])
    return plot.spec()


def period_pictures(found: Decision) -> list[Picture]:
    caption = found.findings.captions.over_time
    if not (found.over_time and caption):
        return []
    periods = found.over_time["periods"]
    unit = found.over_time["unit"].capitalize()
    time = named(unit, [period["name"].removeprefix(f"{unit} of ") for period in periods])
    each = {name: np.array([p.get(name) for p in periods], float) for name in (*COSTS, *SHARES)}
    specs = [_cost(time, each, found.findings.size), _shares(time, each)]
    return [Picture(specs, caption, "part4/in-service")]
