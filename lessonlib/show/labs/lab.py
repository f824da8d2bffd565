"""A lab: controls, and Altair panels that look up what to draw in tables computed beforehand.

A table is a function whose parameters are named after controls. It is called here for every
combination of their values, so the browser does no arithmetic of its own.
"""

import inspect
import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from string import Formatter
from typing import Any

import numpy as np
import vl_convert

from lessonlib.show.displays import Display
from lessonlib.show.labs.controls import CONTROLS, Control, element_id
from lessonlib.show.labs.drawing import NARROW, WIDTH, Panel
from lessonlib.show.markup import render
from lessonlib.show.svg import as_image, small_svg
from lessonlib.show.widgets import script_json, widget

Columns = dict[str, Any]
Table = Callable[..., Columns]
DIGITS = 4  # of a drawn value, which is finer than a pixel


def corners() -> Columns:
    """A table for drawing the diagonal of a unit square."""
    return {"x": [0, 1]}


def _cells(values: Any) -> list[Any]:
    cells = np.atleast_1d(values).tolist()
    return [c if isinstance(c, str) else None if math.isnan(c) else round(c, DIGITS) for c in cells]


def _tabulate(table: Table, controls: Mapping[str, Control]) -> dict[str, Any]:
    by = list(inspect.signature(table).parameters)
    results = [table(*state) for state in itertools.product(*(controls[k].values for k in by))]
    start = 0
    for name in by:
        start = start * len(controls[name].values) + controls[name].position
    columns = {key: [_cells(result[key]) for result in results] for key in results[0]}
    # A column that never changes is sent once.
    columns = {k: v[:1] if v.count(v[0]) == len(v) else v for k, v in columns.items()}
    return {"by": by, "start": start, "columns": columns}


def _first_rows(table: Mapping[str, Any]) -> list[dict[str, Any]]:
    columns = {
        key: states[table["start"] % len(states)] for key, states in table["columns"].items()
    }
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def lab(
    name: str,
    *,
    title: str,
    alt_text: str,
    hint: str,
    panels: Sequence[Panel],
    tables: Sequence[Table],
    facts: Sequence[Table],
    readout: str,
    cells: str = "",
    lead: bool = False,
) -> Display:
    """Assemble a lab. Panels name `tables` as their data, and `readout` has a {field} per fact.

    `name` is its key in CONTROLS, and `hint` says in a line what can be dragged.
    `cells` is the caption for a confusion matrix of the facts tp, fn, fp and tn, if one is wanted.
    `lead` gives the first of two panels more of a phone's height.
    """
    controls = CONTROLS[name]
    by_name = {control.name: control for control in controls}
    drawn = {table.__name__: _tabulate(table, by_name) for table in tables}
    told = [_tabulate(table, by_name) for table in facts]
    datasets = {key: _first_rows(table) for key, table in drawn.items()}
    # On a phone, the second and third of three panels share a row.
    widths = [WIDTH, NARROW, NARROW] if len(panels) == 3 else [WIDTH] * len(panels)
    charts = [p.chart(w).to_dict(validate=False) for p, w in zip(panels, widths, strict=True)]
    specs = [
        vl_convert.vegalite_to_vega(chart | {"datasets": chart.get("datasets", {}) | datasets})
        for chart in charts
    ]
    values = {key: value for table in told for key, value in _first_rows(table)[0].items()}
    readings = {"facts": told, "labels": {control.name: control.labels for control in controls}}
    pictures = {"specs": specs, "tables": drawn, "handles": [panel.handles for panel in panels]}
    drawings = [
        small_svg(vl_convert.vega_to_svg(spec), f"{name}{i}") for i, spec in enumerate(specs)
    ]
    markup = render(
        "lab.html",
        id=element_id(name),
        hint=hint,
        title=title,
        alt=alt_text,
        drawings=drawings,
        controls=controls,
        readout=[(words, key) for words, key, _, _ in Formatter().parse(readout)],
        facts=values,
        cells=cells,
        lead=lead,
        readings=script_json(readings),
        pictures=script_json(pictures),
    )
    reading = readout.format_map(values)
    still = render("lab-still.html", images=map(as_image, drawings), alt=alt_text, reading=reading)
    return widget("lab", markup, still, f"Lab: {title}. {reading}")
