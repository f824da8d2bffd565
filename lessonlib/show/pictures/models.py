"""The picture of several models."""

from lessonlib.advice.comparison.records import Model
from lessonlib.advice.decision import Decision
from lessonlib.show.pictures.ladder import Rung, ladder
from lessonlib.show.pictures.plot import Picture

NOTES = {"chosen": " (chosen)", "no_rule": " (no rule)"}


def _rung(model: Model) -> Rung:
    ink = "curve" if model["verdict"] == "chosen" else "line"
    extra = model["extra_cost"], model["extra_low"], model["extra_high"]
    return Rung(model["score"], ink, *extra, NOTES.get(model["verdict"], ""))


def model_pictures(found: Decision) -> list[Picture]:
    caption = found.findings.captions.comparison
    if not (found.comparison and caption):
        return []
    rungs = [_rung(model) for model in found.comparison["models"]]
    spec = ladder("Each model beside the chosen one", "Extra cost", rungs, 0, found.findings.size)
    return [Picture([spec], caption, "part3/choosing-a-threshold")]
