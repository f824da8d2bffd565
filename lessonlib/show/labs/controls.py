"""Each lab's controls, and the starting points that a chapter's "Try it" can ask for."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from lessonlib import data
from lessonlib.errors import InputError
from lessonlib.formats import Text, listing, number, percent, pounds, whole
from lessonlib.show.displays import Display
from lessonlib.show.markup import render
from lessonlib.show.widgets import on_site, script_json


@dataclass(frozen=True)
class Control:
    """A slider over numbers, or a menu of words."""

    name: str
    label: str
    values: Sequence[Any]
    start: Any
    write: Callable[[Any], str] = number

    @property
    def labels(self) -> list[str]:
        return [self.write(value) for value in self.values]

    @property
    def position(self) -> int:
        return self.find(self.start)

    def find(self, value: Any) -> int:
        """The position of the stop with this value."""
        for position, stop in enumerate(self.values):
            words = isinstance(stop, str) or isinstance(value, str)
            if stop == value if words else math.isclose(stop, value, abs_tol=1e-9):
                return position
        raise InputError(f"{self.name} has no stop at {value!r}. It has {listing(self.values)}.")


def grid(low: float, high: float, step: float) -> list[float]:
    """Evenly spaced values that include both ends."""
    return [round(low + i * step, 6) + 0.0 for i in range(round((high - low) / step) + 1)]


_tenths = partial(number, places=1)
_SEPARATION = Control("separation", "Separation", grid(0.5, 4, 0.5), 1.5, _tenths)
STEPS = 20  # the most that the lab of gradient descent takes
CONTROLS = {
    "accuracy_trap": [Control("rate", "Base rate", grid(0.01, 0.5, 0.01), 0.2, percent)],
    "bayes": [
        _SEPARATION,
        Control("prior", "Prior", [0.02, 0.05, *grid(0.1, 0.9, 0.1)], 0.5, percent),
    ],
    "break_the_line": [
        Control("tenure", "Tenure (months)", grid(0, 200, 5), 40, whole),
        Control("outcome", "The extra customer", ["Stayed", "Left"], "Stayed", str),
    ],
    "calibration": [
        Control("slope", "Log-odds stretch", [0.25, 0.5, 0.75, 1, 1.5, 2, 2.5, 3], 1),
        Control("shift", "Log-odds shift", grid(-3, 3, 0.5), 0, _tenths),
    ],
    "costs": [
        Control("fp", "A false alarm", [10, 20, 40, 80, 150, 300, 600], data.OFFER_COST, pounds),
        Control("fn", "A miss", [40, 80, 150, 300, 600, 1200, 2400], data.LOSS_COST, pounds),
    ],
    "descent": [
        Control("rate", "Learning rate", [0.2, 0.5, 1, *grid(2, 16, 2)], 2, "{:g}".format),
        Control("steps", "Steps taken", grid(0, STEPS, 1), 2, whole),
    ],
    "groups": [
        Control("first", "Threshold for A", grid(0.04, 0.5, 0.02), 0.2, percent),
        Control("second", "Threshold for B", grid(0.04, 0.5, 0.02), 0.2, percent),
    ],
    "icons": [
        Control("cut", "Threshold", grid(20, 80, 5), 50, whole),
        Control("rate", "Base rate", [0.05, *grid(0.1, 0.5, 0.1)], 0.2, percent),
    ],
    "losses": [
        Control("forecast", "Your forecast", grid(0.01, 0.99, 0.01), 0.5, percent),
        Control("truth", "True chance", grid(0.1, 0.9, 0.1), 0.2, percent),
    ],
    "sigmoid": [
        Control("intercept", "Intercept", grid(-8, 2, 0.5), -1, _tenths),
        Control("slope", "Slope", grid(-0.2, 1, 0.05), 0.1),
    ],
    "threshold": [
        Control("cut", "Threshold", grid(-1.5, 4, 0.1), 1, _tenths),
        Control("prevalence", "Prevalence", [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5], 0.3, percent),
        _SEPARATION,
    ],
    "trees": [
        Control("depth", "Depth", [1, 2, 3, 4, 5, 6, 8, 10, 12], 2, whole),
        Control("trees", "Number of trees", [1, 2, 5, 10, 20, 50], 1, whole),
    ],
}


def element_id(lab: str) -> str:
    """Not lab-NAME, which the heading "Lab: name" above it may have taken."""
    return f"{lab.replace('_', '-')}-lab"


def starting_point(lab: str, /, **settings: float | str) -> Display | Text:
    """Where to set a lab's controls, in words. The site adds a button that sets them.

    A control that is not named is where the lab first has it.

    >>> print(starting_point("bayes", prior=0.05))
    Starting point: separation = 1.5, prior = 5%.
    """
    if lab not in CONTROLS:
        raise InputError(f"There is no lab called {lab!r}. There are {listing(CONTROLS)}.")
    controls = CONTROLS[lab]
    names = [control.name for control in controls]
    if unknown := [name for name in settings if name not in names]:
        raise InputError(f"The lab has no control {unknown[0]!r}. It has {listing(names)}.")
    stops = {c.name: c.find(settings.get(c.name, c.start)) for c in controls}
    parts = [
        f"{c.label[0].lower()}{c.label[1:]} = {c.labels[stops[c.name]].lower()}" for c in controls
    ]
    words = f"Starting point: {', '.join(parts)}."
    if not on_site():
        return Text(words)
    markup = render("lab-start.html", id=element_id(lab), stops=script_json(stops), words=words)
    return Display("text/html", markup, words)
