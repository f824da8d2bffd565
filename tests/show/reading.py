"""Read numbers back from a picture's specification, and places from its SVG."""

import re
from itertools import combinations

import numpy as np
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, Bbox

DASHES = {None: "-", (4, 3): "--", (1.5, 2.5): ":"}


def layers(spec, style, ink=""):
    """Those of a type of mark, or lines of a style: "-" is solid, "--" dashed and ":" dotted."""

    def matches(mark):
        mark = {"type": mark} if isinstance(mark, str) else mark
        dash = tuple(mark.get("strokeDash", ())) or None
        kind = DASHES[dash] if mark["type"] == "line" else mark["type"]
        return kind == style and ink in mark.get("color", "")

    return [
        layer
        for layer in spec["layer"]
        if matches(layer["mark"]) and "field" in layer["encoding"]["x"]
    ]


def drawn(spec, style, ink=""):
    """The rows of the one such layer, as x, y, x2 and y2."""
    (layer,) = layers(spec, style, ink)
    channels = [layer["encoding"].get(channel) for channel in ("x", "y", "x2", "y2")]
    fields = [channel["field"] for channel in channels if channel]
    return np.array([[row[field] for field in fields] for row in layer["data"]["values"]])


def rows(spec, style, ink=""):
    """The rows of all such layers."""
    each = [drawn({"layer": [layer]}, style) for layer in layers(spec, style, ink)]
    return np.concatenate([some for some in each if len(some)])


def limits(spec, channel):
    return spec["layer"][0]["encoding"][channel]["scale"]["domain"]


def titles(spec):
    axes = [spec["layer"][0]["encoding"][channel]["axis"] for channel in "xy"]
    return tuple(axis and axis["title"] for axis in axes)


def labels(svg):
    return [text.text for text in svg.select("text")]


def _numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+(?:e-\d+)?", text)]


def _transform(tag):
    whole = Affine2D()
    for each in [tag, *tag.parents]:
        for kind, numbers in re.findall(r"(\w+)\((.*?)\)", each.get("transform", ""))[::-1]:
            (whole.translate if kind == "translate" else whole.rotate_deg)(*_numbers(numbers))
    return whole


def curves(svg):
    """The points of each line, in pixels."""
    for path in svg.select("[clip-path] > path[stroke]"):
        points = np.reshape(_numbers(path["d"]), (-1, 2))
        yield _transform(path).transform(points.cumsum(axis=0) if "l" in path["d"] else points)


def _box(text):
    """In DejaVu Sans, which is as wide as a reader's font is likely to be."""
    bold = {"weight": "bold"} if text.get("font-weight") == "600" else {}
    size = _numbers(text["font-size"])[0]
    ink = TextPath((0, 0), text.text.replace("$", r"\$"), size, prop=bold).get_extents()
    start = -ink.x1 * {"start": 0, "middle": 0.5, "end": 1}[text["text-anchor"]]
    corners = [[start + ink.x0, -ink.y1], [start + ink.x1, -ink.y0]]
    return Bbox(np.sort(_transform(text).transform(corners), axis=0))


def faults(svg):
    """Words that leave the drawing, or touch a line or other words."""
    frame = Bbox.from_bounds(0, 0, float(svg["width"]), float(svg["height"]))
    plot = svg.select_one("clippath rect") or svg
    inner = Bbox.from_bounds(0, 0, float(plot["width"]), float(plot["height"]))
    inner = inner.transformed(_transform(svg.g))
    words = [(text.text, _box(text)) for text in svg.select("text:not([stroke])")]
    found = [f"{a} meets {b}" for (a, one), (b, two) in combinations(words, 2) if one.overlaps(two)]
    lines = [Path(points) for points in curves(svg)]
    for text, box in words:
        if not (frame.contains(*box.p0) and frame.contains(*box.p1)):
            found.append(f"{text} is cut off")
        if box.overlaps(inner) and any(line.intersects_bbox(box, filled=False) for line in lines):
            found.append(f"{text} is crossed")
    return found
