from . import palette
from .charts import precision_recall_panel, reliability_panel, roc_panel, thin
from .diagrams import steps
from .displays import maths, source
from .figures import figure, panel
from .formats import (
    Text,
    between,
    listing,
    number,
    percent,
    points,
    pounds,
    price,
    significant,
    whole,
    words,
)
from .marks import label, mark_threshold, outcomes, shade_impossible
from .memos import memo, memo_page
from .tables import confusion_table, table

__all__ = [
    "Text",
    "between",
    "confusion_table",
    "figure",
    "label",
    "listing",
    "mark_threshold",
    "maths",
    "memo",
    "memo_page",
    "number",
    "outcomes",
    "palette",
    "panel",
    "percent",
    "points",
    "pounds",
    "precision_recall_panel",
    "price",
    "reliability_panel",
    "roc_panel",
    "shade_impossible",
    "significant",
    "source",
    "steps",
    "table",
    "thin",
    "whole",
    "words",
]
