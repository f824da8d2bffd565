"""The pieces that findings are made of, and how they write numbers."""

import re
from decimal import Decimal
from typing import NamedTuple

from lessonlib.advice.comparison.records import Comparison
from lessonlib.advice.evidence import Evidence
from lessonlib.advice.periods.records import OverTime
from lessonlib.advice.settings import Settings
from lessonlib.formats import between, number, percent, significant, visible

WHOM = {"flag_all": "everyone", "flag_none": "no one"}
SIZES = [(1e12, "trillion"), (1e9, "billion"), (1e6, "million")]


class Grid(NamedTuple):
    """A table."""

    caption: str
    rows: list[dict[str, str]]


class Section(NamedTuple):
    """A heading, with its paragraphs and tables."""

    heading: str
    parts: list[str | Grid]


def in_full(value: float) -> str:
    """Every digit of a threshold, since rounding it could flag other cases."""
    return str(float(value)).removesuffix(".0")


def _trimmed(figures: str) -> str:
    return re.sub(r"(\.\d*[1-9])0+$|\.0+$", r"\1", figures)


def how_many(count: float, figures: int = 2) -> str:
    """A count per 1,000.

    >>> how_many(412.4), how_many(2.0), how_many(0.437)
    ('412', '2', '0.44')
    """
    return _trimmed(significant(count, figures))


def rate(share: float) -> str:
    """A share, with figures however small it is.

    >>> rate(0.304), rate(0.05), rate(0.00398), rate(0.9996)
    ('30%', '5%', '0.4%', '99.96%')
    """
    return f"{how_many(100 * share)}%" if share < 0.1 else str(percent(share))


def as_typed(value: float) -> str:
    """A number that the reader gave, with no exponent.

    >>> as_typed(4e10), as_typed(1e-5), as_typed(1200.5)
    ('40,000,000,000', '0.00001', '1,200.5')
    """
    return f"{Decimal(f'{value:.10g}'):,f}"


def as_asked(share: float) -> str:
    """A share that the reader typed, in full."""
    return f"{as_typed(100 * share)}%"


class Amounts:
    """Writes amounts of about the size of a rule's `typical` cost, in the reader's unit."""

    def __init__(self, unit: str | None, typical: float) -> None:
        self.unit, self.typical = visible(unit or "").strip(), typical

    @property
    def size(self) -> tuple[float, str]:
        """What amounts are counted in, so that the rule's cost has few digits."""
        return next((size for size in SIZES if self.typical >= size[0]), (1, ""))

    @property
    def counted_in(self) -> str:
        """What a bare `amount` is in, if anything, to follow a heading."""
        many = f"{self.size[1]}s" if self.size[1] else ""
        name = " of ".join(filter(None, [many, self.unit]))
        return f", in {name}" if name else ""

    def _in_unit(self, figures: str) -> str:
        if not self.unit or self.unit[-1].isalpha():
            # "1 hours" would be wrong, and the singular of a reader's word cannot be known.
            one = figures == "1" and self.unit.endswith("s")
            return f"{'1.0' if one else figures} {self.unit}".strip()
        return re.sub("^−?", lambda minus: minus[0] + self.unit, figures)

    def amount(self, amount: float) -> str:
        """For a table, whose caption says what it is `counted_in`."""
        amount, cost = (x / self.size[0] for x in (amount, self.typical))
        if not cost:
            return _trimmed(significant(amount))
        places = max(0, 2 - Decimal(cost).adjusted())  # the rule's cost has three figures or more
        return number(amount, places) if amount else "0"

    def money(self, amount: float) -> str:
        """For a sentence."""
        return self._in_unit(f"{self.amount(amount)} {self.size[1]}".strip())

    def cost(self, amount: float) -> str:
        """One that the reader gave."""
        cents = self.unit and amount % 1 and round(amount, 2) == amount
        return self._in_unit(f"{amount:,.2f}" if cents else as_typed(amount))

    def ranged(self, amounts: tuple[float, float, float]) -> str:
        """An amount and its interval, for a table."""
        return between(amounts, self.amount) if any(amounts) else "0"

    def cost_row(
        self,
        rule: str,
        cost: float,
        saving: tuple[float, float, float] | None = None,
        *,
        allowed: bool = True,
    ) -> dict[str, str]:
        """A rule in a table of costs, with what ours saves over it."""
        return {
            "Rule": rule if allowed else f"{rule} (breaks a limit)",
            "Cost": self.amount(cost),
            "This rule saves": self.ranged(saving) if saving else "",
        }


class Words(Amounts):
    """Writes amounts and thresholds for one decision."""

    def __init__(
        self,
        evidence: Evidence,
        asked: Settings,
        comparison: Comparison | None = None,
        over_time: OverTime | None = None,
    ) -> None:
        super().__init__(asked["unit"], evidence.prices.held_out["cost"])
        self.evidence, self.asked = evidence, asked
        self.comparison, self.over_time = comparison, over_time

    @property
    def judged_later(self) -> bool:
        """Whether the costs come from later rows than the rule was chosen on."""
        return bool(self.over_time and self.over_time["judged_from"])

    @property
    def from_latest(self) -> bool:
        """Whether the rule, its counts and its pictures leave out the earlier rows."""
        return self.evidence.own_prices is not self.evidence.prices

    @property
    def thousand(self) -> str:
        """The cases that the rule's own counts are for."""
        return "1,000 cases" + " like the latest" * self.from_latest

    @property
    def steady(self) -> bool:
        return self.over_time is None or self.over_time["steady"]

    @property
    def needs_no_model(self) -> bool:
        return self.evidence.policy.name in WHOM

    @property
    def break_even(self) -> str:
        """The risk from which flagging pays."""
        even = self.evidence.cost_threshold
        return str(percent(even, 1)) if even > 0.999 else f"{_trimmed(significant(100 * even))}%"

    def everyone(self, threshold: float) -> bool | None:
        """True if this flags all these cases, False if none, and otherwise None."""
        low, high = self.evidence.scores.lowest, self.evidence.scores.highest
        if self.asked["lower_is_riskier"]:
            threshold, low, high = -threshold, -high, -low
        return True if threshold <= low else False if threshold > high else None

    def threshold(self, value: float) -> str:
        names = {True: "flag everyone", False: "flag no one", None: in_full(value)}
        return names[self.everyone(value)]

    def span(self, ends: list[float]) -> str:
        """A range of thresholds."""
        names = {True: "flagging everyone", False: "flagging no one"}
        low, high = (
            in_full(end) if (w := self.everyone(end)) is None else names[w] for end in ends
        )
        return f"from {low} to {high}" if low != high else ""
