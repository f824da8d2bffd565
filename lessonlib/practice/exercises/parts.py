"""What an exercise is made of, and the cases and hints that several share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Function = Callable[..., Any]

RANKED = {"y": [0, 1, 0, 0, 1, 1], "score": [0.12, 0.23, 0.34, 0.45, 0.56, 0.87]}
SHUFFLED = {"y": [1, 0, 1, 0, 0, 1, 0], "score": [0.62, 0.15, 0.91, 0.74, 0.48, 0.33, 0.26]}
EARLY_RETURN = "Only the first one is used. Is the return inside the loop?"
AT_THRESHOLD = "A score equal to the threshold is flagged: use >=."
NO_THRESHOLD = "The threshold is ignored, and 0.5 is used."
LOW_FLAGGED = "Low scores are flagged. Flag those at or above the threshold."
COSTS_SWAPPED = "The two costs are swapped."
LOG_OF_ZERO = "divide by zero encountered in log|math domain|expected a positive"
ZERO_OVER_ZERO = "invalid value|division by zero|empty slice|gives .*nan"


@dataclass(frozen=True)
class Exercise:
    """In `task` and `working`, backticks mark code."""

    solution: Function
    """Shown to the reader as it is written here, and named as the exercise is."""
    title: str
    task: str
    working: str
    cases: Sequence[Mapping[str, Any]]
    """Arguments by name."""
    mistakes: list[tuple[Function, str]]
    """A function that makes each, and its message."""
    form: str
    """What to say of an answer that has the wrong shape or type."""
    possible: tuple[Function, str]
    """A test that any answer must pass, given the answer and the case, and what to say if not."""
    hazards: Mapping[str, str] = field(default_factory=dict)
    """Patterns in the report of a failed case, and their cures."""
    tolerance: float = 1e-9
    exact: Function | None = None
    """A steadier answer than the solution's, where that draws at random."""

    @property
    def name(self) -> str:
        return self.solution.__name__

    @property
    def right(self) -> Function:
        return self.exact or self.solution

    @property
    def starter(self) -> str:
        return f"import numpy as np\n\ndef {self.name}({', '.join(self.cases[0])}):\n    ..."


def is_share(answer: Any, *_: Any) -> bool:
    return bool(np.all((answer >= 0) & (answer <= 1)))
