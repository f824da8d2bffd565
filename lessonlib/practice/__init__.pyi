from .assignments.marking import mark
from .assignments.setting import assign
from .checking import check
from .judging.problem import held_out
from .offering import exercise
from .page import question
from .worksheet import worksheet

__all__ = ["assign", "check", "exercise", "held_out", "mark", "question", "worksheet"]
