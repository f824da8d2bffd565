"""Marks on a pair of axes, at a size that fits a phone. A page scales the whole drawing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lessonlib.inputs import Floats
from lessonlib.show.pictures.axes import Axis, room
from lessonlib.show.pictures.placing import clearest, hatching
from lessonlib.show.style import (
    BOTTOM,
    DASHED,
    INSET,
    RIGHT,
    ROW,
    Spec,
    colour,
    config,
    heading,
    lettering,
)

WIDTH, HEIGHT, TOP = 340, 290, 12 + ROW
BOLD: Spec = {"strokeWidth": 2}
THIN: Spec = {"strokeWidth": 1.4}
DOTTED: Spec = {"strokeWidth": 1.4, "strokeDash": [1.5, 2.5]}


class Picture(NamedTuple):
    """Charts that share a caption. The description of each is its title."""

    specs: list[Spec]
    caption: str
    chapter: str
    """The one that says how to read them, such as part3/curves."""


def _fixed(mark: Spec, **pixels: float) -> Spec:
    place = {channel: {"value": float(at)} for channel, at in pixels.items()}
    return {"data": {"values": [{}]}, "mark": mark, "encoding": place}


def _columns(*columns: ArrayLike) -> Floats:
    """Side by side, without the rows where one is undefined."""
    rows = np.column_stack(np.broadcast_arrays(*(np.asarray(c, dtype=float) for c in columns)))
    return np.asarray(rows[np.isfinite(rows).all(axis=1)])


class Plot:
    """Each method adds a layer. Names are placed last, clear of all else."""

    def __init__(self, title: str, x: Axis, y: Axis, *, height: float = HEIGHT) -> None:
        self.left = INSET + (26 + round(y.widest) if y.ticks else 0)
        self.size = WIDTH - self.left - RIGHT, height - TOP - BOTTOM
        self.title, self.x, self.y = title, x.thinned(self.size[0], self.left, RIGHT), y
        self.layers: list[Spec] = []
        self.names: list[tuple[str, str, Floats]] = []
        self.keys: list[tuple[str, str, Spec]] = []
        self.strokes = [np.empty((0, 2, 2))]

    def _pixels(self, points: Floats) -> Floats:
        corner, far = np.array([[self.x.low, self.y.high], [self.x.high, self.y.low]])
        return np.asarray((points - corner) / (far - corner) * self.size)

    def _add(self, mark: Spec, fields: Sequence[str], rows: Floats) -> None:
        values = [dict(zip(fields, row, strict=True)) for row in rows.tolist()]
        encoding = {
            field: {"field": field} | ({} if "2" in field else {"type": "quantitative"})
            for field in fields
        }
        self.layers.append({"data": {"values": values}, "mark": mark, "encoding": encoding})

    def line(self, x: ArrayLike, y: ArrayLike, ink: str, style: Spec = BOLD) -> None:
        points = _columns(x, y)
        mark = {"type": "line", "color": colour(ink), "clip": True, "order": False}
        self._add(mark | {"strokeJoin": "round"} | style, ("x", "y"), points)
        self.strokes.append(self._pixels(np.stack([points[:-1], points[1:]], axis=1)))

    def level(self, y: float, ink: str, style: Spec = DASHED) -> None:
        """A line right across."""
        self.line([self.x.low, self.x.high], y, ink, style)

    def upright(self, x: float, ink: str, style: Spec = DASHED) -> None:
        """A line from bottom to top."""
        self.line(x, [self.y.low, self.y.high], ink, style)

    def ranges(
        self, x: ArrayLike, y: ArrayLike, x2: ArrayLike, y2: ArrayLike, ink: str, style: Spec = THIN
    ) -> None:
        """A stroke from each (x, y) to its (x2, y2)."""
        ends = _columns(x, y, x2, y2)
        mark = {"type": "rule", "color": colour(ink), "clip": True} | style
        self._add(mark, ("x", "y", "x2", "y2"), ends)
        self.strokes.append(self._pixels(ends.reshape(-1, 2, 2)))

    def dots(self, x: ArrayLike, y: ArrayLike, ink: str, *, size: int = 32) -> None:
        points = _columns(x, y)
        self._add(
            {"type": "circle", "color": colour(ink), "opacity": 1, "size": size}, "xy", points
        )
        self.strokes += [hatching(np.array([at - 4, at + 4])) for at in self._pixels(points)]

    def bars(
        self, name: str, x: Floats, x2: Floats, y: Floats, ink: str, *, opacity: float = 1
    ) -> None:
        """Bars that stand on zero, named in the key."""
        mark = {"type": "rect", "color": colour(ink), "opacity": opacity}
        self._add(mark, ("x", "y", "x2", "y2"), _columns(x, y, x2, 0))
        self.key(name, ink, {"strokeWidth": 10, "opacity": opacity})

    def shade(self, start: float, end: float) -> None:
        """A pale band from bottom to top."""
        mark = {"type": "rect", "color": colour("muted"), "opacity": 0.16, "clip": True}
        self._add(mark, ("x", "x2"), _columns(start, min(end, self.x.high)))

    def name(self, text: str, x: ArrayLike, y: ArrayLike, ink: str) -> None:
        """Write beside one of these points, which come best first."""
        if len(points := _columns(x, y)):
            self.names.append((text, ink, self._pixels(points)))

    def words(self, text: str, y: float, ink: str, *, right: bool = False) -> None:
        """Write at this height, against the left edge or the right."""
        down = round(self._pixels(np.array([self.x.low, y]))[1], 1)
        mark = lettering(ink) | {"text": text, "align": "right" if right else "left"}
        self.layers.append(_fixed(mark, x=self.size[0] * right, y=down))

    def key(self, text: str, ink: str, style: Spec = BOLD) -> None:
        """Name a line above the plot."""
        self.keys.append((text, ink, style))

    def _named(self) -> list[Spec]:
        layers, strokes = [], np.concatenate(self.strokes)
        halo = {"stroke": colour("paper"), "strokeWidth": 3, "strokeJoin": "round"}
        for text, ink, points in self.names:
            x, y, align, box, pointer = clearest(text, points, strokes, self.size)
            if pointer is not None:
                ends = dict(zip(("x", "y", "x2", "y2"), pointer.flat, strict=True))
                stroke = {"type": "rule", "color": colour(ink), "strokeWidth": 0.8}
                layers.append(_fixed(stroke, **ends))
            mark = lettering(ink) | {"text": text, "align": align}
            layers += [_fixed(mark | halo, x=x, y=y), _fixed(mark, x=x, y=y)]
            strokes = np.concatenate([strokes, hatching(box)])
        return layers

    def _keyed(self) -> tuple[list[Spec], int]:
        """The key's layers, and the height of its rows."""
        places, row, used = [], 0, 0.0
        for text, _, _ in self.keys:
            needed = 30 + room(text)
            if not row or used + needed > WIDTH:
                row, used = row + 1, 0.0
            places.append((INSET - self.left + used, row))
            used += needed
        layers = []
        for (text, ink, style), (x, own) in zip(self.keys, places, strict=True):
            y = ROW * (own - row) - 14
            layers.append(
                _fixed({"type": "rule", "color": colour(ink)} | style, x=x, x2=x + 18, y=y)
            )
            layers.append(_fixed(lettering(ink) | {"text": text}, x=x + 22, y=y))
        return layers, ROW * row

    def spec(self) -> Spec:
        key, keyed = self._keyed()
        top = TOP + keyed
        x = self.x.encoding("x", ticks=True, tickSize=3, tickColor=colour("muted"), labelPadding=2)
        axes = {"x": x, "y": self.y.encoding("y", titleX=INSET + 12 - self.left)}
        frame = {"data": {"values": []}, "mark": "point", "encoding": axes}
        title = _fixed(heading(self.title), x=INSET - self.left, y=14 - top)
        return {
            "$schema": "https://vega.github.io/schema/vega-lite/v6.json",
            "description": self.title,
            "width": self.size[0],
            "height": self.size[1],
            "padding": {"left": self.left, "right": RIGHT, "top": top, "bottom": BOTTOM},
            "autosize": "none",
            "background": "var(--ptd-ground, #fff)",
            "config": config(),
            "layer": [frame, *self.layers, *self._named(), *key, title],
        }
