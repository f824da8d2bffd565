"""What a marked question is, and how its variants are drawn."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from lessonlib.formats import significant, whole

Number = TypeVar("Number", bound=float)
ON_SITE = 8  # the most versions of a question that its page holds


def brief(value: float) -> str:
    """To three significant figures, without the zeros that would make an exact value look rounded.

    >>> brief(38), brief(0.25), brief(0.2496)
    ('38', '0.25', '0.250')
    """
    written = str(significant(value))
    exact = math.isclose(value, float(f"{value:.3g}"))
    return written.rstrip("0").rstrip(".") if exact and "." in written else written


@dataclass(frozen=True)
class Numeric:
    """A question with a number for an answer."""

    ask: str
    key: float
    working: str
    mistakes: Sequence[tuple[float, str]]
    """Each wrong answer that has a known cause, and what to tell the reader who gives it."""
    count: bool = False
    """Whether the answer is a whole number that must be exact."""

    @property
    def answer(self) -> str:
        return whole(self.key) if self.count else brief(self.key)

    def tolerance(self, value: float) -> float:
        """The furthest that rounding to two significant figures can take a value."""
        if self.count:
            return 0.01
        unit = 10.0 ** (math.floor(math.log10(abs(value))) - 1) if value else 1e-6
        return 0.5001 * unit

    @property
    def is_clear(self) -> bool:
        """Whether no answer could match two of the key and the mistakes."""
        return all(
            abs(a - b) > self.tolerance(a) + self.tolerance(b)
            for a, b in itertools.combinations(
                [self.key, *(value for value, _ in self.mistakes)], 2
            )
        )


@dataclass(frozen=True)
class MultipleChoice:
    """A question with options to choose from."""

    ask: str
    answer: str
    working: str
    mistakes: Sequence[tuple[str, str]]
    """Each wrong option, and what to tell the reader who picks it."""

    @property
    def options(self) -> list[str]:
        """In an order that gives nothing away, and is the same on every build."""
        options = [self.answer, *(text for text, _ in self.mistakes)]
        return Random(self.ask).sample(options, len(options))

    @property
    def is_clear(self) -> bool:
        """Whether the options all differ."""
        return len(set(self.options)) == len(self.options)


Question = Numeric | MultipleChoice
Maker = Callable[[Random], Question]


class Wider(Random):
    """Draws for worksheets, which may use numbers that the site never does."""


def choose(random: Random, usual: Sequence[Number], *, more: Iterable[Number]) -> Number:
    """One of the usual numbers or, on a worksheet, of these and more.

    Readers' saved progress refers to the site's versions, which a change to `usual` would alter.
    """
    return random.choice(sorted({*usual, *more}) if isinstance(random, Wider) else usual)


def hundredths(start: int, stop: int, step: int = 1) -> list[float]:
    """A range of per cents, as fractions.

    >>> hundredths(5, 8)
    [0.05, 0.06, 0.07]
    """
    return [n / 100 for n in range(start, stop, step)]


def variants(make: Maker) -> list[Question]:
    """The site's versions, without any in which a mistake could pass unnoticed."""
    random = Random(f"{make.__name__} 0")
    found: dict[str, Question] = {}
    for _ in range(50 * ON_SITE):
        if (made := make(random)).is_clear:
            found.setdefault(made.ask, made)
        if len(found) == ON_SITE:
            break
    if not found:
        raise ValueError(f"In {make.__name__}, a mistake always gives the same answer as another.")
    return list(found.values())
