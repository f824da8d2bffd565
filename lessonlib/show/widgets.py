"""Give an interactive element its style and script, unless the book's site will supply them."""

import json
import os
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from lessonlib.show.displays import Display
from lessonlib.show.markup import render

WEB = files("lessonlib.show") / "web"
STILL = "still"  # its key in an output's metadata


@cache
def vega_script() -> str:
    """Vega, from vl-convert. The function keeps its top-level names out of the page's."""
    import vl_convert

    bundle = vl_convert.javascript_bundle()  # type: ignore[call-arg]
    return f"(() => {{{bundle}\n}})();"


def script_json(content: object) -> str:
    """Data to put in a script element, safe whatever text it holds."""
    text = json.dumps(content, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return text.replace("<", "\\u003c")


def on_site() -> bool:
    """Whether this is the book's own build, and not a reader's notebook."""
    return bool(os.environ.get("LESSONLIB_SITE"))


@dataclass(frozen=True, repr=False)
class SiteWidget(Display):
    """The site shows the content, and the chapter's download shows the still."""

    still: str

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, str]]:
        return super()._repr_mimebundle_(), {STILL: self.still}


def widget(kind: str, markup: str, still: str, text: str) -> Display:
    """A "lab" or a "question". In a notebook it carries all that it needs, and uses no network.

    There it starts as `still`, which has no controls, and a script puts `markup` in its place. So
    a notebook that runs no scripts shows nothing that looks as if it should work.
    """
    if on_site():
        return SiteWidget("text/html", markup, text, still)
    style, script = ((WEB / f"{kind}.{ending}").read_text("utf-8") for ending in ("css", "js"))
    if kind == "lab":
        script = f"if (!window.vegaEmbed) {{{vega_script()}}}\n{script}"
    markup, script = (part.replace("</script", "<\\/script") for part in (markup, script))
    html = render("widget.html", still=still, markup=markup, style=style, script=script)
    return Display("text/html", html, text)
