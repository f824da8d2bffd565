"""Find the clearest place for a name. All is in pixels, across and down from the plot's corner."""

from typing import NamedTuple

import numpy as np

from lessonlib.inputs import Floats
from lessonlib.show.pictures.axes import room

TALL = 17  # a line of words, with a little room above and below
# Directions across and down, best first, and then how far to go in one.
CORNERS = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])
SLANTS = [CORNERS * slant for part in (0.55, 0.3) for slant in ((1, part), (part, 1))]
SIDES = np.concatenate([CORNERS, [(1, 0), (-1, 0), (0, 1), (0, -1)], *SLANTS])
NEAR, FAR = (5, 11), (20, 32, 48, 70)


class Place(NamedTuple):
    """Where a name is written, and its box as two opposite corners."""

    x: float
    y: float
    align: str
    box: Floats
    pointer: Floats | None
    """The ends of a stroke from the point to the name, if they are far apart."""


def _beside(point: Floats, side: Floats, gap: float, text: str) -> Place:
    half, signs = np.array([room(text), TALL]) / 2, np.sign(side)
    edge = point + side * (gap if side.all() else gap + 3)
    middle = edge + signs * half
    align = ("right", "center", "left")[int(signs[0]) + 1]
    pointer = np.array([point, edge]).round(1) if gap in FAR else None
    box = np.array([middle - half, middle + half])
    return Place(round(edge[0], 1), round(middle[1], 1), align, box, pointer)


def _covered(box: Floats, strokes: Floats) -> float:
    """The length of the strokes, each a pair of points, that lies in the box."""
    start, step = strokes[:, 0], strokes[:, 1] - strokes[:, 0]
    # How far along each stroke it meets each edge of the box.
    meets = (box[:, None] - start) / np.where(step == 0, 1e-9, step)
    enters, leaves = meets.min(axis=0).max(axis=1), meets.max(axis=0).min(axis=1)
    inside = (leaves.clip(0, 1) - enters.clip(0, 1)).clip(0)
    return float(inside @ np.hypot(*step.T))


def hatching(box: Floats) -> Floats:
    """Strokes that fill a box, to keep names off it."""
    heights = np.linspace(box[0, 1], box[1, 1], 8)
    return np.array([[(box[0, 0], height), (box[1, 0], height)] for height in heights])


def clearest(text: str, points: Floats, strokes: Floats, size: tuple[float, float]) -> Place:
    """Inside the plot and beside one of the points, the first of the places that cover least."""

    def faults(place: Place) -> tuple[float, float]:
        outside = (place.box.clip(0, size) - place.box).round()
        return float(abs(outside).sum()), round(_covered(place.box, strokes))

    best: list[Place] = []
    for gap in (*NEAR, *FAR):
        places = [_beside(point, side, gap, text) for point in points for side in SIDES]
        best = [min(best + places, key=faults)]
        if not any(faults(best[0])):
            break
    return best[0]
