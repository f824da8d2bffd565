"""Axes whose ticks are chosen and written here, so that the room they need is known."""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from unicodedata import east_asian_width

from lessonlib.advice.findings.wording import how_many
from lessonlib.show.style import Spec

MOST_TICKS = 7


def room(text: str) -> float:
    """The width of some words in a wide font, since the reader's is not known."""
    broad = sum(c in "mwMW%@…" or east_asian_width(c) in "WF" for c in text)
    narrow = sum(c in " ,.'ijlt" for c in text)
    return 7.6 * len(text) + 4.4 * broad + sum(map(str.isupper, text)) - 3 * narrow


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
        return max(map(room, self.ticks.values()), default=0)

    def thinned(self, length: float, before: float, after: float) -> "Axis":
        """With the ticks that can be written side by side along this length and its margins."""
        scale = length / (self.high - self.low)

        def fits(place: float) -> bool:
            at = scale * (place - self.low)
            return room(self.ticks[place]) / 2 <= min(before + at, length + after - at)

        places = list(filter(fits, self.ticks))
        gap = scale * (places[1] - places[0]) if len(places) > 1 else length
        every = math.ceil((self.widest + 6) / gap)
        first = places.index(0) % every if 0 in places else 0
        return replace(self, ticks={place: self.ticks[place] for place in places[first::every]})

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
            "axis": axis | style if self.title else None,
        }


def numbers(title: str, low: float, high: float, write: Callable[[float], str]) -> Axis:
    """An axis with ticks at round numbers."""
    ticks = _round_numbers(low, high, MOST_TICKS)
    return Axis(title, low, high, {tick: write(tick) for tick in ticks})


def shares(title: str, top: float = 1, *, low: float = 0) -> Axis:
    """From 0% to `top`, with a little room at each end for a line that runs along it."""
    edge = 0.02 * top
    return numbers(title, min(low, -edge), top + edge, lambda at: f"{how_many(100 * at, 3)}%")


def named(title: str, names: Sequence[str]) -> Axis:
    """A place for each name, at 0, 1, 2 and so on."""
    return Axis(title, -0.5, len(names) - 0.5, dict(enumerate(names)))


def costs(low: float, high: float, size: tuple[float, str], what: str = "Cost") -> Axis:
    """Costs per 1,000 cases, counted in the `size` that the memo's text uses."""
    title = f"{what} per 1,000, in {size[1]}s" if size[1] else f"{what} per 1,000 cases"
    return numbers(title, low, high, lambda cost: how_many(cost / size[0], 3))
