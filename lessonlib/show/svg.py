"""SVG from Matplotlib and Vega, made fit to sit inside a page and follow its colours."""

import hashlib
import io
import re
from base64 import b64encode
from itertools import pairwise
from typing import TYPE_CHECKING

from lessonlib.show.palette import INK, PAPER, THEMES

if TYPE_CHECKING:
    from matplotlib.figure import Figure

HALO = "halo"
"""Give a text this `gid` to outline it in the page's colour, so that it reads over a line."""

PIXELS_PER_INCH = 100
VARIABLES = {light: f"var(--ptd-{name}, {light})" for name, (light, _) in THEMES.items()}
VARIABLES |= {"#000000": VARIABLES[INK], "#ffffff": VARIABLES[PAPER]}


def inline_svg(drawing: "Figure", *, salt: str) -> str:
    """The drawing as an `<svg>` element. `salt` keeps its ids apart from other drawings'."""
    import matplotlib

    buffer = io.StringIO()
    ids = hashlib.sha256(salt.encode()).hexdigest()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": ids}):
        drawing.savefig(buffer, format="svg", transparent=True)
    # Matplotlib's stylesheet would apply to the whole page, and its metadata holds the time.
    body = buffer.getvalue().split("</defs>", 1)[1]
    body = body.replace(
        f'<g id="{HALO}">',
        f'<g style="paint-order: stroke; stroke: {PAPER}; stroke-width: 3px">',
    )
    body = re.sub(r"<[^>]+>", lambda tag: _tidy(tag[0]), body)
    body = re.sub(r">\s*\n\s*<", "><", body).strip()
    width, height = drawing.get_size_inches()
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {72 * width:g} {72 * height:g}" '
        f'width="{PIXELS_PER_INCH * width:g}" height="{PIXELS_PER_INCH * height:g}" '
        f'aria-hidden="true" style="fill: {VARIABLES[INK]}; stroke-linejoin: round; '
        f'background: var(--ptd-ground, #fff)">{body}'
    )


def small_svg(svg: str, salt: str) -> str:
    """Vega's drawing, which looks the same in fewer bytes. `salt` keeps its ids from others'."""
    clips = {old: f"{salt}-{i}" for i, old in enumerate(re.findall(r'<clipPath id="(\w+)"', svg))}

    def shorten(tag: re.Match[str]) -> str:
        short = re.sub(r' (?:class|role|aria-[a-z]+|pointer-events)="[^"]*"', "", tag[0])
        # A tenth of a pixel is fine enough.
        short = re.sub(r' (?:d|transform|[xy]2)="[^"]*"', lambda at: _to_tenths(at[0]), short)
        short = re.sub(r'(?<= d=")M[\d.,L-]+(?=")', lambda line: _in_steps(line[0]), short)
        return re.sub(r"\bclip\d+\b", lambda found: clips[found[0]], short)

    return re.sub(r"<[^>]+>", shorten, svg)


def _in_steps(line: str) -> str:
    """Each point as a step from the last, since the steps along a curve are short and repeat."""
    start, *_ = corners = line[1:].split("L")
    points = [[float(number) for number in corner.split(",")] for corner in corners]
    steps = [f"l{x - u:.1f},{y - v:.1f}" for (u, v), (x, y) in pairwise(points) if (u, v) != (x, y)]
    return _to_tenths(f"M{start}{''.join(steps)}")


def as_image(svg: str) -> str:
    """A drawing as an address for `<img>`, which notebooks show where they strip an `<svg>`."""
    # An image inherits no font from the page, and dark ink needs a pale ground in a dark theme.
    style = "<style>svg{background:#fff;font-family:Helvetica,Arial,sans-serif}</style>"
    styled = svg.replace(">", f">{style}", 1)
    return f"data:image/svg+xml;base64,{b64encode(styled.encode()).decode()}"


def _tidy(tag: str) -> str:
    tag = re.sub(r'^<g id="[^"]*"', "<g", tag).replace("xlink:href", "href")
    tag = re.sub(r'font-family: [^;"]*;? ?', "", tag)
    tag = re.sub(r"(: )(#[0-9a-f]{6})\b", lambda m: m[1] + VARIABLES.get(m[2], m[2]), tag)
    tag = re.sub(r' transform="rotate\(-?0 [^)]*\)"', "", re.sub(r"\s+", " ", tag))
    if "scale(" in tag:
        return tag
    # A marker's outline is tiny, and keeps a hundredth of a point. A tenth will do for a place.
    if not tag.startswith("<path id="):
        tag = re.sub(r' (?:d|x|y)="[^"]*"', lambda place: _to_tenths(place[0]), tag)
    return re.sub(r"(\.\d\d)\d+", r"\1", tag)


def _to_tenths(numbers: str) -> str:
    def rounded(found: re.Match[str]) -> str:
        return f"{float(found[0]):.1f}".removesuffix(".0")

    return re.sub(r"\d+\.\d+(?:e-\d+)?", rounded, numbers)
