"""Altair marks in the book's style. A panel is drawn to fit a phone, and lab.js resizes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import altair as alt

from lessonlib.show.style import (
    BOTTOM,
    DASHED,
    INSET,
    RIGHT,
    ROW,
    colour,
    config,
    heading,
    lettering,
)

WIDTH, NARROW, HEIGHT = 320, 180, 200
LEFT = 56
LETTER = 5.8  # the mean width of a letter of the key, in Helvetica
SHADE = 0.9  # the opacity of a cell whose value is 1


def _icon(ink: str, *, hollow: bool) -> dict[str, Any]:
    shape = "triangle-up" if ink == "positive" else "circle"
    paint = {"stroke": colour(ink), "strokeWidth": 1.2, "fill": colour("paper" if hollow else ink)}
    return {"type": "point", "shape": shape, "opacity": 1} | paint


def _fixed(mark: dict[str, Any], **pixels: float) -> alt.Chart:
    place: dict[str, Any] = {channel: alt.value(at) for channel, at in pixels.items()}
    return alt.Chart(alt.InlineData([{}]), mark=alt.MarkDef(**mark)).encode(**place)


@dataclass(frozen=True)
class Axis:
    """An axis. With no limits it runs from zero to the largest value drawn.

    One with no title is not drawn.
    """

    title: str
    limits: tuple[float, float] | None
    format: str = ",~f"
    ticks: Sequence[float] | None = None
    log: bool = False

    def encoding(self, field: str) -> dict[str, Any]:
        scale: dict[str, Any] = {"type": "log"} if self.log else {}
        if self.limits:
            scale |= {"domain": list(self.limits), "nice": False}
        ticks = {"tickCount": 4} if self.ticks is None else {"values": list(self.ticks)}
        axis = {"title": self.title, "format": self.format} | ticks if self.title else None
        return {"field": field, "type": "quantitative", "scale": scale, "axis": axis}


def share(title: str) -> Axis:
    """An axis from 0% to 100%."""
    return Axis(title, (0, 1), ".0%", (0, 0.25, 0.5, 0.75, 1))


class Panel:
    """Marks on a pair of axes. Each method names a table and its columns, and returns the panel."""

    def __init__(self, title: str, x: Axis, y: Axis, *, left: int = LEFT) -> None:
        self.title, self.x, self.y, self.left = title, x, y, left
        self.layers: list[alt.Chart] = []
        self.handles: list[dict[str, Any]] = []
        self.keyed = 0.0  # the width of the key so far

    def _add(
        self, table: str, x: str | None, y: str | None, mark: dict[str, Any], **more: Any
    ) -> "Panel":
        channels = [alt.X(**self.x.encoding(x))] if x else []
        upright = [alt.Y(**self.y.encoding(y))] if y else []
        layer = alt.Chart(alt.NamedData(table), mark=alt.MarkDef(**mark))
        self.layers.append(layer.encode(*channels, *upright, **more))
        return self

    def line(
        self, table: str, x: str, y: str, ink: str, *, faint: bool = False, smooth: bool = False
    ) -> "Panel":
        mark = {"type": "line", "color": colour(ink), "clip": True, "order": False}
        shape = {"interpolate": "monotone" if smooth else "linear"}
        return self._add(table, x, y, mark | shape | (DASHED if faint else {"strokeWidth": 2.2}))

    def area(self, table: str, x: str, y: str, ink: str, *, steps: bool = False) -> "Panel":
        mark = {"type": "area", "color": colour(ink), "opacity": 0.45, "clip": True}
        return self._add(table, x, y, mark | {"interpolate": "step" if steps else "monotone"})

    def dots(self, table: str, x: str, y: str, ink: str, *, size: int = 90) -> "Panel":
        shape = "triangle-up" if ink == "positive" else "circle"
        mark = {"type": "point", "filled": True, "opacity": 1, "color": colour(ink)}
        return self._add(table, x, y, mark | {"size": size, "shape": shape})

    def contour(self, table: str, x: str, y: str, ink: str) -> "Panel":
        """A thin line, which breaks at each missing value."""
        mark = {"type": "line", "color": colour(ink), "clip": True, "order": False}
        return self._add(table, x, y, mark | {"strokeWidth": 0.7})

    def icons(
        self, table: str, x: str, y: str, ink: str, *, fit: tuple[int, int], hollow: bool = False
    ) -> "Panel":
        """One icon to a case, sized so that `fit` of them would fill the plot across and up."""
        size = {"expr": f"pow(min(width / {fit[0]}, height / {fit[1]}) * 0.9 - 1.5, 2)"}
        return self._add(table, x, y, _icon(ink, hollow=hollow) | {"size": size})

    def boxes(
        self,
        table: str,
        x: tuple[str, str],
        y: tuple[str, str],
        ink: str,
        *,
        shade: str | float = 1,
    ) -> "Panel":
        """Rectangles between pairs of columns. `shade` is from 0 to 1, or a column of such."""
        scale = alt.Scale(domain=[0, 1], range=[0, SHADE])
        opacity = (
            alt.Opacity(f"{shade}:Q", scale=scale, legend=None)
            if isinstance(shade, str)
            else alt.value(SHADE * shade)
        )
        mark = {"type": "rect", "color": colour(ink)}
        return self._add(table, x[0], y[0], mark, x2=f"{x[1]}:Q", y2=f"{y[1]}:Q", opacity=opacity)

    def words(self, table: str, column: str, ink: str, *, x: str | None = None, y: str) -> "Panel":
        """Words that start just after x. With no x they are in the left margin."""
        place = {"dx": 5} if x else {"x": INSET - self.left}
        return self._add(table, x, y, lettering(ink) | place, text=f"{column}:N")

    def rule(self, table: str, ink: str, *, x: str | None = None, y: str | None = None) -> "Panel":
        return self._add(table, x, y, {"type": "rule", "color": colour(ink), "clip": True} | DASHED)

    def handle(
        self, table: str, x: str, y: str, ink: str, *moves: str, along: Literal["x", "y", "xy"]
    ) -> "Panel":
        """A dot to drag. The controls in `moves` take the stops that put it nearest the pointer."""
        self.handles.append({"table": table, "x": x, "y": y, "moves": moves, "along": along})
        mark = {"type": "point", "filled": True, "opacity": 1, "color": colour(ink), "size": 90}
        return self._add(table, x, y, mark)

    def key(self, text: str, ink: str, *, faint: bool = False) -> "Panel":
        """Name a line in a row above the plot, where nothing that moves can cross it."""
        x = INSET - self.left + self.keyed
        line = {"type": "rule", "color": colour(ink)} | (DASHED if faint else {"strokeWidth": 2.2})
        self.layers.append(_fixed(line, x=x, x2=x + 12, y=-15))
        self.layers.append(_fixed(lettering(ink) | {"text": text}, x=x + 16, y=-15))
        self.keyed += 26 + LETTER * len(text)
        return self

    def key_icon(self, text: str, ink: str, *, hollow: bool = False) -> "Panel":
        """Name a kind of icon in the key."""
        return self._swatch(text, ink, _icon(ink, hollow=hollow) | {"size": 70})

    def key_shade(self, text: str, ink: str, shade: float) -> "Panel":
        """Name a shade of `boxes` in the key."""
        square = {"type": "square", "color": colour(ink), "opacity": SHADE * shade, "size": 130}
        return self._swatch(text, "ink", square, gap=8)

    def _swatch(self, text: str, ink: str, mark: dict[str, Any], gap: int = 0) -> "Panel":
        x = INSET - self.left + self.keyed
        self.layers.append(_fixed(mark, x=x + 5, y=-15).properties(name=f"key{len(self.layers)}"))
        self.layers.append(_fixed(lettering(ink) | {"text": text}, x=x + 14, y=-15))
        self.keyed += 22 + gap + LETTER * len(text)
        return self

    def note(self, table: str, column: str, ink: str) -> "Panel":
        """Words that follow the controls, level with the title at the right."""
        place = {"x": {"expr": "width"}, "y": {"expr": "14 - padding.top"}, "align": "right"}
        mark: dict[str, Any] = lettering(ink) | place
        layer = alt.Chart(alt.NamedData(table), mark=alt.MarkDef(**mark))
        self.layers.append(layer.encode(text=f"{column}:N"))
        return self

    def chart(self, width: int) -> alt.LayerChart:
        top = 12 + ROW * (2 if self.keyed else 1)
        bottom = BOTTOM if self.x.title else INSET
        return alt.LayerChart(
            layer=[*self.layers, _fixed(heading(self.title), x=INSET - self.left, y=14 - top)],
            width=width - self.left - RIGHT,
            height=HEIGHT - top - bottom,
            padding={"left": self.left, "right": RIGHT, "top": top, "bottom": bottom},
            autosize="none",
            background="transparent",
            config=config(),
        )
