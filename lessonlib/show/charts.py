"""The standard pictures of a classifier, each as a panel that can be drawn on further."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from lessonlib.inputs import Column, as_count, as_table
from lessonlib.scoring.baselines import base_rate
from lessonlib.scoring.curves import precision_recall_curve, roc_curve
from lessonlib.scoring.sweep import some_steps
from lessonlib.show.figures import panel
from lessonlib.show.marks import label
from lessonlib.show.palette import CURVE, MUTED

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def thin(curve: pd.DataFrame, most: int = 300) -> pd.DataFrame:
    """Evenly spaced rows of a curve, and all its first few, where it moves fastest.

    >>> len(thin(pd.DataFrame({"x": range(10_000)}))) <= 300
    True
    """
    curve, most = as_table(curve, "curve"), as_count(most, "most", low=2)
    return curve.take(some_steps(len(curve), most))


def _square_panel(xlabel: str, ylabel: str, title: str, top: float = 1) -> "Axes":
    """A panel with a share on each axis, from 0 to `top`."""

    def write(share: float) -> str:
        return f"{100 * share:.3g}%"

    ax = panel(xlabel, ylabel, title=title, x=write, y=write, height=3.3)
    ax.set(xlim=(-0.02 * top, 1.02 * top), ylim=(-0.02 * top, 1.02 * top))
    return ax


def roc_panel(y: Column, score: Column, *, title: str = "ROC curve") -> "Axes":
    """The ROC curve, above the diagonal that guessing would give.

    >>> roc_panel([0, 1], [0.2, 0.7]).get_ylabel()
    'Recall'
    """
    curve = thin(roc_curve(y, score))
    ax = _square_panel("False-positive rate", "Recall", title)
    ax.plot([0, 1], [0, 1], color=MUTED, linestyle="--", linewidth=0.9)
    label(ax, 0.6, 0.6, "guessing", MUTED, side="below right")
    ax.plot(curve["false_positive_rate"], curve["recall"], color=CURVE)
    return ax


def precision_recall_panel(
    y: Column, score: Column, *, title: str = "Precision-recall curve"
) -> "Axes":
    """The precision-recall curve as steps, above the base rate that guessing would give.

    >>> precision_recall_panel([0, 1], [0.2, 0.7]).get_ylabel()
    'Precision'
    """
    curve, rate = thin(precision_recall_curve(y, score)), base_rate(y)
    ax = _square_panel("Recall", "Precision", title)
    ax.axhline(rate, color=MUTED, linestyle="--", linewidth=0.9)
    label(ax, 0, rate, "guessing", MUTED, side="above right")
    precision = curve["precision"].to_numpy()
    ax.step(np.r_[0, curve["recall"]], np.r_[precision[0], precision], color=CURVE)
    return ax


def reliability_panel(
    bins: pd.DataFrame, *, title: str = "", colour: str = CURVE, top: float = 1
) -> "Axes":
    """A reliability diagram of a `calibration_table`, with intervals and a histogram of cases.

    >>> from lessonlib import calibration_table
    >>> reliability_panel(calibration_table([0, 1], [0.2, 0.7])).get_xlabel()
    'Forecast'
    """
    bins = as_table(bins, "bins")
    ax = _square_panel("Forecast", "Share that were positive", title, top)
    used = bins[bins["cases"] > 0]
    widths = used["end"] - used["start"]
    if np.allclose(widths, 1 / len(bins)) and len(bins) > 1:
        heights = 0.2 * top * used["cases"] / used["cases"].max()
        ax.bar(used["start"], heights, 0.94 * widths, align="edge", color=MUTED, alpha=0.25)
    ax.plot([0, top], [0, top], color=MUTED, linestyle="--", linewidth=0.9)
    ax.vlines(used["forecast"], used["low"], used["high"], color=colour, linewidth=1.2)
    ax.plot(used["forecast"], used["share"], "o", color=colour, markersize=4)
    return ax
