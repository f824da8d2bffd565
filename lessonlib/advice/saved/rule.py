"""A saved rule, and its JSON."""

import json
import re
from os import PathLike
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import numpy as np

from lessonlib.advice.risk.curves import FittedCurve, StatedCurve
from lessonlib.advice.rule.rules import Draw, Rule
from lessonlib.advice.saved.parts import (
    AtThreshold,
    Bounds,
    BySaving,
    Columns,
    Costs,
    Curve,
    Lot,
    Part,
    Promised,
)
from lessonlib.advice.settings import Settings
from lessonlib.errors import InputError
from lessonlib.saving import check_place, save

VERSION = 1
MOST_BYTES = 1_000_000
NUMBERS = re.compile(r"(?m)\[\n[-+.,e\d\s]+\]")


class _Stamp(msgspec.Struct):
    format: Literal["lessonlib rule"]
    version: int


def _stamp(content: bytes) -> _Stamp | None:
    try:
        return msgspec.convert(json.loads(content[:MOST_BYTES]), _Stamp)
    except (ValueError, RecursionError):
        return None


def check_rule_place(path: Path) -> None:
    """A rule replaces an earlier rule, and no other file."""
    check_place(path)
    if path.exists() and path.stat().st_size and not _stamp(_start_of(path)):
        raise InputError(
            f"The rule would overwrite {str(path)!r}, which is not a saved rule. Give --save "
            "another name, or move that file."
        )


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MOST_BYTES)


class SavedRule(Part, frozen=True, kw_only=True):
    """All that `apply` and `check` need. It holds no row of the data that it was chosen on."""

    format: Literal["lessonlib rule"]
    version: int
    rule: str
    """In words, for whoever opens the file. Nothing is decided by it."""
    flag: AtThreshold | BySaving
    lot: Lot | None = None
    seed: Annotated[int, msgspec.Meta(ge=0, lt=2**32)]
    """For drawing lots."""
    columns: Columns
    costs: Costs
    limits: Bounds
    promised: Promised | None = None
    risk: Curve | None = None
    """None if the scores are taken as risks, as they stand."""

    def __post_init__(self) -> None:
        by_saving = isinstance(self.flag, BySaving)
        if by_saving and not isinstance(self.costs.miss, str):
            raise ValueError("A rule by saving needs a column of costs")
        if (by_saving or self.promised) and not (self.risk or self.columns.scale):
            raise ValueError("The rule needs a curve of risk, or a scale")
        for scores in (self.risk and self.risk.scores, self.promised and self.promised.edges):
            if np.any(np.diff(scores or []) * self.sign <= 0):
                raise ValueError("Its scores must run from the safest to the riskiest")
        if (capacity := self.limits.capacity or 1) > 1 and capacity % 1:
            raise ValueError("The capacity must be a share, or a whole number of cases")

    @property
    def sign(self) -> int:
        return -1 if self.columns.lower_is_riskier else 1

    @property
    def fitted(self) -> Rule:
        """The rule for scores that have been turned, if need be, so that higher is riskier."""
        sign, scale, lot = self.sign, self.columns.scale or 1, None
        curve: FittedCurve | StatedCurve = StatedCurve(min(0, sign * scale), scale)
        if self.risk:
            scores, *rest = map(np.array, msgspec.structs.astuple(self.risk))
            curve = FittedCurve(sign * scores, *rest)
        if self.lot:
            lot = Draw(sign * self.lot.score, self.lot.miss_cost, self.lot.share)
        if isinstance(self.flag, BySaving):
            return Rule(curve, self.costs.false_alarm, True, self.flag.least, lot, self.flag.bonus)
        return Rule(curve, self.costs.false_alarm, False, sign * self.flag.threshold, lot)

    @property
    def settings(self) -> Settings:
        """What to ask `decide` for, to choose such a rule again."""
        columns, limits = self.columns, self.limits
        return Settings(
            label=columns.label,
            score=columns.score,
            positive=columns.positive,
            cost_fp=self.costs.false_alarm,
            cost_fn=self.costs.miss,
            capacity=limits.capacity,
            batch=limits.batch,
            min_recall=limits.min_recall,
            min_precision=limits.min_precision,
            base_rate=None,
            group=None,
            scale=None,
            lower_is_riskier=columns.lower_is_riskier,
            weight=columns.weight,
            weights_are=columns.weights_are,
            case=columns.case,
            unit=self.costs.unit,
            date=None,
            date_order=None,
        )

    def to_json(self) -> str:
        """What `decide --save` writes. Each list of numbers is on one line."""
        text = json.dumps(msgspec.to_builtins(self), indent=2, ensure_ascii=False, allow_nan=False)
        return NUMBERS.sub(lambda found: json.dumps(json.loads(found[0])), text) + "\n"

    @classmethod
    def from_json(cls, content: bytes | str) -> "SavedRule":
        raw = content.encode() if isinstance(content, str) else content
        if not (stamp := _stamp(raw)):
            raise InputError(
                "This is not a saved rule, or it is damaged. Make one with `lessonlib decide` and "
                "--save, and name it before the file of cases."
            )
        if stamp.version != VERSION:
            raise InputError(
                f"The rule is in version {stamp.version} of its format, and this lessonlib reads "
                f"version {VERSION}. Upgrade lessonlib."
            )
        try:
            # Encoding turns NaN and Infinity into null, which no number may be.
            return msgspec.json.decode(msgspec.json.encode(json.loads(raw)), type=cls)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise InputError(f"The saved rule is damaged: {error}. Save it again.") from None

    def save(self, path: str | PathLike[str]) -> None:
        """Write it whole or not at all."""
        check_rule_place(Path(path))
        save(Path(path), self.to_json().encode(errors="replace"))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "SavedRule":
        return cls.from_json(_start_of(Path(path)))

    def __repr__(self) -> str:
        return self.rule
