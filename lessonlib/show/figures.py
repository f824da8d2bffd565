"""Figures made of panels that are narrow enough for a phone, and that carry their own alt text."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from lessonlib.inputs import InputError
from lessonlib.show.displays import Display
from lessonlib.show.markup import render
from lessonlib.show.palette import CURVE, FAINT, GOLD, INK, LINE, MUTED
from lessonlib.show.svg import inline_svg

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WIDTH = 4.0
"""In inches. At this width Matplotlib's ten-point text is still readable on a phone."""


def panel(
    xlabel: str = "",
    ylabel: str = "",
    *,
    title: str = "",
    x: Callable[[float], str] | None = None,
    y: Callable[[float], str] | None = None,
    height: float = 2.9,
) -> "Axes":
    """Matplotlib axes in the book's style. `x` and `y` format the ticks.

    >>> from lessonlib.show import percent
    >>> panel("Tenure (months)", "Chance of leaving", y=percent).get_xlabel()
    'Tenure (months)'
    """
    from matplotlib.figure import Figure  # slow to import, and needed only for drawing

    ax = Figure(figsize=(WIDTH, height), layout="constrained").add_subplot()
    ax.set_prop_cycle(color=[CURVE, LINE, GOLD, MUTED])
    ax.set_xlabel(xlabel, color=INK)
    ax.set_ylabel(ylabel, color=INK)
    ax.set_title(title, loc="left", fontsize=10.5, fontweight="bold", color=INK)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(MUTED)
    ax.tick_params(which="both", color=MUTED, labelcolor=MUTED, labelsize=9.5)
    ax.locator_params(nbins=6, steps=[1, 2, 5, 10])
    ax.grid(axis="y", color=FAINT, linewidth=0.6)
    ax.set_axisbelow(True)
    if x:
        ax.xaxis.set_major_formatter(lambda value, _: x(value))
    if y:
        ax.yaxis.set_major_formatter(lambda value, _: y(value))
    return ax


def figure(*panels: "Axes", alt: str, caption: str) -> Display:
    """Show panels side by side, or stacked where the page is narrow.

    `alt` tells someone who cannot see the figure what it shows. `caption` gives its message.

    >>> ax = panel("x", "y")
    >>> _ = ax.plot([0, 1], [0, 1])
    >>> figure(ax, alt="A rising line.", caption="y grows with x.")
    Figure: A rising line.
    """
    from matplotlib.figure import Figure

    if not panels or not alt.strip() or not caption.strip():
        raise InputError("A figure needs at least one panel, alt text and a caption.")
    drawn = []
    for position, ax in enumerate(panels):
        if legend := ax.get_legend():
            legend.set_frame_on(False)
        assert isinstance(ax.figure, Figure)
        drawn.append(inline_svg(ax.figure, salt=f"{alt}{position}"))
    html = render("figure.html", drawings=drawn, alt=alt, caption=caption)
    return Display("text/html", html, f"Figure: {alt}")
