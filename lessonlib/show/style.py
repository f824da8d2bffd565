"""The book's style for Vega-Lite, as plain dicts, which the labs and the memo's pictures share."""

from typing import Any

from lessonlib.show.palette import THEMES

Spec = dict[str, Any]
"""A Vega-Lite specification, or a part of one."""

RIGHT, BOTTOM = 18, 38
ROW = 18  # the height of the title, and of a row of the key
INSET = 8  # of both from the panel's left edge
DASHED: Spec = {"strokeWidth": 1.4, "strokeDash": [4, 3]}
FONT = "PTD Sans, Helvetica, Arial, sans-serif"


def colour(name: str) -> str:
    """A palette colour that follows the page's theme, where there is one."""
    return f"var(--ptd-{name}, {THEMES[name][0]})"


def lettering(ink: str, size: int = 12) -> Spec:
    """A mark for words."""
    return {"type": "text", "color": colour(ink), "fontSize": size, "font": FONT, "align": "left"}


def heading(title: str) -> Spec:
    """A mark for a panel's title."""
    return lettering("ink", 14) | {"text": title, "fontWeight": 600}


def config() -> Spec:
    """Light axes, with grid lines across only."""
    words = {"labelFont": FONT, "titleFont": FONT, "labelFontSize": 12, "titleFontSize": 12.5}
    inks = {"labelColor": colour("muted"), "titleColor": colour("ink")}
    lines = {"gridColor": colour("faint"), "domainColor": colour("muted"), "ticks": False}
    spacing = {"labelPadding": 5, "labelOverlap": "parity", "labelSeparation": 3}
    return {
        "aria": False,
        "view": {"stroke": None},
        "axis": words | inks | lines | spacing | {"titleFontWeight": 400},
        "axisX": {"grid": False, "titleY": 21, "labelFlush": False},
        "axisY": {"titleX": -40},
    }
