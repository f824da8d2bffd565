"""The tool on the page "In your browser": its markup, its script and its examples."""

import json
import shutil
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader
from sphinx.application import Sphinx

from lessonlib import data, decide
from lessonlib.desk import uploads
from tools.extension.theme import FILES, pyodide
from tools.extension.theme.bundles import bundle
from tools.extension.theme.licences import Licence, Owner

PLACE, DESK = '<div class="desk"></div>', '<div class="desk"'
SCRIPT = "desk.js"
PAST, NEW, LATER, RULE = "calls.csv", "may.csv", "may-outcomes.csv", "calls-rule.json"
CAPACITY = 0.3
COLUMNS: dict[str, Any] = {
    "label": "bought",
    "positive": "yes",
    "score": ["full", "basic"],
    "date": "date",
}
TYPED = {
    "cost-fp": str(data.CALL_COST),
    "cost-fn": str(data.SALE_LOST),
    "capacity": f"{CAPACITY:.0%}",
}
EXAMPLES = {
    "choose": {"file": PAST, "values": COLUMNS | TYPED},
    "apply": {"file": NEW, "rule": RULE, "values": {}},
    "check": {"file": LATER, "rule": RULE, "values": {}},
}
LIMITS = (
    f"The page takes a file of up to {uploads.MOST_BYTES // 10**6} MB, and CSV of up to "
    f"{uploads.MOST_ROWS:,} rows. For a larger file, or for Parquet, use the commands."
)


def write_examples(folder: Path) -> None:
    """The bank's calls before May 2009, the rule chosen on them, and the calls of that May."""
    calls = data.scored_calls()
    month = calls["date"].dt.strftime("%Y-%m")
    past, may = calls[month < "2009-05"], calls[month == "2009-05"]
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in {PAST: past, NEW: may.drop(columns="bought"), LATER: may}.items():
        table.to_csv(folder / name, index=False, lineterminator="\n")
    costs: dict[str, Any] = {"cost_fp": data.CALL_COST, "cost_fn": data.SALE_LOST}
    decide(folder / PAST, **COLUMNS, **costs, capacity=CAPACITY, save=folder / RULE)


def markup(site: str, page: str) -> str:
    """The tool's HTML. `site` is the book's address, if it has one."""
    settings = {
        "packages": pyodide.names(),
        "examples": EXAMPLES,
        "mostBytes": uploads.MOST_BYTES,
        "tooLarge": uploads.too_large(),
    }
    # Sphinx's own templates escape block by block, and macros cannot be imported from a block.
    template = Environment(loader=FileSystemLoader(FILES), autoescape=True).get_template(
        "desk.html"
    )
    return template.render(settings=json.dumps(settings), limits=LIMITS, site=site, pagename=page)


def dress(app: Sphinx, context: dict[str, Any]) -> None:
    """Put the tool in its place on a page, and the files that it needs in the site."""
    tool = markup(app.config.html_baseurl, context["pagename"])
    context["body"] = context["body"].replace(PLACE, tool)
    write_examples(app.outdir / "_static/examples")
    shutil.copyfile(bundle(SCRIPT), app.outdir / "_static" / SCRIPT)
    app.add_css_file("desk.css", priority=650)
    for script in ("python.js", SCRIPT):
        app.add_js_file(script, loading_method="defer")


def owned() -> list[Owner]:
    credit = (
        "Made from the bank marketing data, whose makers and licence are under the data’s credits."
    )
    examples = [f"examples/{name}" for name in (PAST, NEW, LATER, RULE)]
    return [
        Owner("The script of the page “In your browser”", [SCRIPT], []),
        Owner("That page’s examples", examples, [Licence("The bank’s calls", credit)]),
    ]
