"""The pictures of a rule on later cases."""

import numpy as np

from lessonlib.advice.checkup.records import Range
from lessonlib.advice.checkup.result import Checkup
from lessonlib.advice.findings.wording import WHOM, how_many
from lessonlib.show.pictures.axes import Axis, shares
from lessonlib.show.pictures.ladder import Rung, ladder
from lessonlib.show.pictures.plot import Picture, Plot
from lessonlib.show.pictures.rule import draw_bins
from lessonlib.show.style import DASHED, Spec

OUTSIDE = " (outside your limits)"


def _rung(name: str, ink: str, cost: Range) -> Rung:
    return Rung(name, ink, cost["estimate"], cost["low"], cost["high"])


def _costs(found: Checkup) -> Spec:
    """It closes in on the rule and the better simple rule, where the other would dwarf them."""
    assert found.cost
    rungs = [_rung("The rule, on these cases", "curve", found.cost)]
    if found.promised:
        rungs.append(_rung("What was promised", "gold", found.promised))
    simple = [
        Rung(f"Flag {WHOM[name]}", "muted", cost, note=OUTSIDE * (not rule["allowed"]))
        for name, rule in found.alternatives.items()
        if (cost := rule["cost"]) is not None
    ]
    near = max(*(rung.high for rung in rungs), min((rung.cost for rung in simple), default=0))
    size, mark = found.findings.size, found.cost["estimate"]
    return ladder("Cost now", "Cost", rungs + simple, mark, size, reach=4 * near or np.inf)


def _risk(found: Checkup) -> Spec:
    bins = [each for each in found.calibration if each["cases"] > 0]
    top = min(1.0, 1.1 * max(max(each["forecast"], each["high"]) for each in bins))
    across, up = shares("Risk that the rule assumes", top), shares("Share that were positive", top)
    plot = Plot("Risk now", across, up)
    plot.line([0, 1], [0, 1], "muted", DASHED)
    draw_bins(plot, bins)
    along = top * np.linspace(0.8, 0.2, 7)
    plot.name("as assumed", along, along, "muted")
    return plot.spec()


def _edges(scores: list[float]) -> dict[float, str]:
    """At 1, 2 and so on, each with the fewest figures that tell it from the others."""
    for figures in range(2, 18):
        written = [how_many(score, figures) for score in scores]
        if len(set(written)) == len(scores):
            break
    return dict(enumerate(written, start=1))


def _scores(found: Checkup) -> Spec:
    """Each band is as wide as the next, and the scores that part them are written between."""
    assert found.movement
    bands = found.movement["bands"]
    edges = _edges([band["start"] for band in bands[1:] if band["start"] is not None])
    then, now = np.array([[band["then"], band["now"]] for band in bands]).T
    up = shares("Share of cases", min(1.0, 1.05 * max(*then, *now)))
    plot = Plot("Scores, then and now", Axis("Score, safest first", 0, len(bands), edges), up)
    starts = np.arange(len(bands), dtype=float)
    plot.bars("when chosen", starts + 0.12, starts + 0.5, then, "muted", opacity=0.4)
    plot.bars("now", starts + 0.5, starts + 0.88, now, "curve")
    return plot.spec()


# Each picture, and the chapter on how to read it.
PICTURES = {
    "costs": (_costs, "part3/choosing-a-threshold"),
    "risk": (_risk, "part3/calibration"),
    "scores": (_scores, "part4/in-service"),
}


def checkup_pictures(found: Checkup) -> list[Picture]:
    """One for each caption, since the findings know which the outcomes allow."""
    captions = found.findings.captions
    return [
        Picture([draw(found)], captions[name], chapter)
        for name, (draw, chapter) in PICTURES.items()
        if name in captions
    ]
