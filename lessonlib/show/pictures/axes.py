"""Axes whose ticks are chosen and written here, so that the room they need is known."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass

from lessonlib.advice.findings.wording import how_many
from lessonlib.show.style import Spec

LETTER = 7.2  # the mean width of a letter in a wide font, since the reader's is not known
MOST_TICKS = 7


def _round_numbers(low: float, high: float, most: int) -> list[float]:
    power = math.floor(math.log10((high - low) / most))
    for digit in (1, 2, 5, 10, 20, 50):
        step = digit * 10.0**power
        counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        if len(counts) <= most:
            break
    return [float(f"{count * digit}e{power}") for count in counts]


@dataclass(frozen=True)
class Axis:
    """An axis from `low` to `high`, with words at each of its ticks."""

    title: str
    low: float
    high: float
    ticks: dict[float, str]

    @property
    def widest(self) -> float:
        """The room that its longest label takes."""
        return LETTER * max(map(len, self.ticks.values()), default=0)

    def thinned(self, length: float) -> "Axis":
        """With no more ticks than can be written side by side along this length."""
        places = list(self.ticks)
        if len(places) < 2:
            return self
        gap = length * (places[1] - places[0]) / (self.high - self.low)
        every = math.ceil((self.widest + 6) / gap)
        first = places.index(0) % every if 0 in places else 0
        kept = {place: self.ticks[place] for place in places[first::every]}
        return Axis(self.title, self.low, self.high, kept)

    def encoding(self, field: str, **style: object) -> Spec:
        """As JSON, the labels are literals of Vega's language, whatever text they hold."""
        places, labels = list(self.ticks), json.dumps(list(self.ticks.values()))
        written = f"{labels}[indexof({json.dumps(places)}, datum.value)]"
        axis: Spec = {"title": self.title, "values": places, "labelExpr": written}
        axis |= {"tickCount": len(places), "labelOverlap": False}  # or Vega would drop some
        return {
            "field": field,
            "type": "quantitative",
            "scale": {"domain": [float(self.low), float(self.high)], "nice": False, "zero": False},
            "axis": axis | style if self.ticks else None,
        }


def numbers(title: str, low: float, high: float, write: Callable[[float], str]) -> Axis:
    """An axis with ticks at round numbers."""
    ticks = _round_numbers(low, high, MOST_TICKS)
    return Axis(title, low, high, {tick: write(tick) for tick in ticks})


def shares(title: str, top: float = 1, *, low: float = 0) -> Axis:
    """From 0% to `top`, with a little room at each end for a line that runs along it."""
    room = 0.02 * top
    return numbers(title, min(low, -room), top + room, lambda at: f"{how_many(100 * at, 3)}%")


def costs(low: float, high: float, size: tuple[float, str], what: str = "Cost") -> Axis:
    """Costs per 1,000 cases, counted in the `size` that the memo's text uses."""
    title = f"{what} per 1,000, in {size[1]}s" if size[1] else f"{what} per 1,000 cases"
    return numbers(title, low, high, lambda cost: how_many(cost / size[0], 3))
