"""A lab on gradient descent."""

from functools import cache

import numpy as np
import pandas as pd

from lessonlib import data
from lessonlib.formats import number, whole
from lessonlib.models.descent import gradient_descent
from lessonlib.models.logistic import fit_logistic
from lessonlib.models.odds import sigmoid
from lessonlib.scoring.losses import log_loss
from lessonlib.show.displays import Display
from lessonlib.show.labs.controls import STEPS, grid
from lessonlib.show.labs.drawing import Axis, Panel, share
from lessonlib.show.labs.lab import Columns, lab

LEVELS = (0.51, 0.535, 0.58, 0.65, 0.76, 0.95)  # of log loss, for the contours


def _contours(x: np.ndarray, y: np.ndarray, intercept: float, slope: float) -> Columns:
    """The loss is convex, so each ray from its lowest point crosses each level once."""
    angles, radii = np.linspace(0, 2 * np.pi, 73), np.linspace(0, 20, 400)
    across, up = np.cos(angles), np.sin(angles)
    z = intercept + slope * x + radii[:, None] * (up[:, None] + across[:, None] * x)[:, None]
    rays = (np.logaddexp(0, z) - y * z).mean(axis=-1)
    reach = np.array([np.interp(LEVELS, losses, radii) for losses in rays]).T
    points = {"slope": slope + reach * across, "intercept": intercept + reach * up}
    gaps = np.full(len(LEVELS), np.nan)
    return {key: np.column_stack([rings, gaps]).ravel().round(3) for key, rings in points.items()}


def descent() -> Display:
    """Gradient descent on the twenty customers' standardised tenure, one step at a time.

    >>> descent()  # doctest: +ELLIPSIS
    Lab: gradient descent. At step 2 the log loss is 0.535...
    """
    customers = data.twenty_customers()
    tenure, y = customers["tenure"].to_numpy(), customers["churned"].to_numpy()
    months = np.array(grid(0, 64, 4))
    x, drawn_at = ((values - tenure.mean()) / tenure.std() for values in (tenure, months))
    best = fit_logistic(x, y)
    lowest = log_loss(y, best.fitted)

    @cache
    def walk(rate: float) -> pd.DataFrame:
        rows = gradient_descent(x, y, rate=rate, steps=STEPS).rename(columns={"x": "slope"})
        return rows.reset_index(names="step")

    def contours() -> Columns:
        return _contours(x, y, best.intercept, best.slope)

    def bottom() -> Columns:
        return {"slope": best.slope, "intercept": best.intercept, "log_loss": lowest}

    def known() -> Columns:
        return {"x": tenure, "left": np.where(y, 1, np.nan), "stayed": np.where(y, np.nan, 0)}

    def route(rate: float) -> Columns:
        return {key: walk(rate)[key].to_numpy() for key in ("step", "log_loss")}

    def first(rate: float) -> Columns:
        return {key: walk(rate)[key][1] for key in ("slope", "intercept")}

    def path(rate: float, steps: float) -> Columns:
        taken = walk(rate).head(int(steps) + 1)
        return {key: taken[key].to_numpy().round(3) for key in ("slope", "intercept")}

    def here(rate: float, steps: float) -> Columns:
        return {key: walk(rate)[key][int(steps)] for key in walk(rate).columns}

    def curves(rate: float, steps: float) -> Columns:
        now = here(rate, steps)
        p = sigmoid(now["intercept"] + now["slope"] * drawn_at)
        return {"x": months, "now": p.round(3), "best": best.predict(drawn_at)}

    def facts(rate: float, steps: float) -> Columns:
        now = here(rate, steps)
        coefficients = {key: number(now[key]) for key in ("intercept", "slope")}
        return {"step": f"step {whole(steps)}", "loss": number(now["log_loss"], 3)} | coefficients

    return lab(
        "descent",
        title="gradient descent",
        alt_text="The path of the search on a contour map of the loss, the loss at each step, and "
        "the curve so far beside the best one. A low rate crawls and a high rate zigzags.",
        hint="Drag a ring to change the rate or to take steps.",
        panels=[
            Panel(
                "The path on the loss's contours",
                Axis("Slope", (-5, 0.5)),
                Axis("Intercept", (-2.1, 2.5), ticks=(-2, -1, 0, 1, 2)),
            )
            .contour("contours", "slope", "intercept", "muted")
            .icons("bottom", "slope", "intercept", "ink", fit=(20, 10), hollow=True)
            .line("path", "slope", "intercept", "curve")
            .dots("path", "slope", "intercept", "curve", size=28)
            .handle("first", "slope", "intercept", "gold", "rate", along="x")
            .dots("here", "slope", "intercept", "ink", size=60)
            .key("path", "curve")
            .key_icon("now", "ink")
            .key_icon("after step 1", "gold")
            .key_icon("lowest loss", "ink", hollow=True),
            Panel(
                "The loss",
                Axis("Steps", (0, STEPS), ticks=(0, 10, 20)),
                Axis("Log loss", (0.45, 1), ".1f", (0.5, 0.7, 0.9)),
            )
            .rule("bottom", "ink", y="log_loss")
            .line("route", "step", "log_loss", "curve")
            .handle("here", "step", "log_loss", "curve", "steps", along="x")
            .key("lowest", "ink", faint=True),
            Panel("The curve", Axis("Tenure (months)", (0, 64)), share("Forecast"))
            .line("curves", "x", "best", "ink", faint=True, smooth=True)
            .line("curves", "x", "now", "curve", smooth=True)
            .dots("known", "x", "left", "positive", size=35)
            .dots("known", "x", "stayed", "negative", size=25)
            .key("so far", "curve")
            .key("best", "ink", faint=True),
        ],
        tables=[contours, bottom, known, route, first, path, here, curves],
        facts=[facts],
        readout="At {step} the log loss is {loss}, with intercept {intercept} and slope {slope}. "
        f"The lowest possible loss is {number(lowest, 3)}.",
    )
