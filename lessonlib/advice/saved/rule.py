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
    uncapped: AtThreshold | BySaving | None = None
    """What to flag by under another capacity, if this one is built into `flag` and `lot`."""
    seed: Annotated[int, msgspec.Meta(ge=0, lt=2**32)]
    """For drawing lots."""
    columns: Columns
    costs: Costs
    limits: Bounds
    promised: Promised | None = None
    risk: Curve | None = None
    """As the outcomes showed it. This and `promised` are None for a threshold from elsewhere."""

    def __post_init__(self) -> None:
        for flag in (self.flag, self.uncapped):
            if isinstance(flag, BySaving) and not isinstance(self.costs.miss, str):
                raise ValueError("A rule by saving needs a column of costs")
        if not self.risk and (self.promised or isinstance(self.flag, BySaving)):
            raise ValueError("The rule needs a curve of risk")
        for scores in (self.risk and self.risk.scores, self.promised and self.promised.edges):
            if np.any(np.diff(scores or []) * self.sign <= 0):
                raise ValueError("Its scores must run from the safest to the riskiest")
        if (capacity := self.limits.capacity or 1) > 1 and capacity % 1:
            raise ValueError("The capacity must be a share, or a whole number of cases")

    @property
    def sign(self) -> int:
        return -1 if self.columns.lower_is_riskier else 1

    @property
    def _stated(self) -> StatedCurve:
        return StatedCurve.on(self.columns.scale or 1, self.sign)

    @property
    def curve(self) -> FittedCurve | StatedCurve:
        """The risks to expect, for scores that are turned if need be so that higher is riskier."""
        if not self.risk:
            return self._stated
        scores, *rest = map(np.array, msgspec.structs.astuple(self.risk))
        return FittedCurve(self.sign * scores, *rest)

    @property
    def fitted(self) -> Rule:
        """The rule for those scores."""
        flag, alarm, lot = self.flag, self.costs.false_alarm, None
        if self.lot:
            lot = Draw(self.sign * self.lot.score, self.lot.miss_cost, self.lot.share)
        if isinstance(flag, AtThreshold):
            return Rule(self.curve, alarm, False, self.sign * flag.threshold, lot)
        curve = self._stated if flag.as_stated else self.curve
        return Rule(curve, alarm, True, flag.least, lot, flag.bonus)

    def check_threshold(self) -> None:
        """Refuse one that is plainly on another scale than the scores."""
        scale, flag = self.columns.scale, self.flag
        if scale and isinstance(flag, AtThreshold) and abs(flag.threshold / scale - 0.5) > 0.52:
            raise InputError(
                f"The scores run from 0 to {scale}, so a threshold of {flag.threshold:g} is on "
                "another scale. Give it on the scale of the scores."
            )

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
    def from_json(cls, content: bytes | str, name: str = "This") -> "SavedRule":
        raw = content.encode() if isinstance(content, str) else content
        if not (stamp := _stamp(raw)):
            raise InputError(
                f"{name} is not a saved rule, or it is damaged. A rule is the .json file that "
                "`lessonlib decide` saves."
            )
        if stamp.version != VERSION:
            raise InputError(
                f"The rule is in version {stamp.version} of its format, and this lessonlib reads "
                f"version {VERSION}. Upgrade lessonlib."
            )
        try:
            # Encoding turns NaN and Infinity into null, which no number may be.
            rule = msgspec.json.decode(msgspec.json.encode(json.loads(raw)), type=cls)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise InputError(f"The saved rule is damaged: {error}. Save it again.") from None
        rule.check_threshold()
        return rule

    def save(self, path: str | PathLike[str]) -> None:
        """Write it whole or not at all."""
        check_rule_place(Path(path))
        save(Path(path), self.to_json().encode(errors="replace"))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "SavedRule":
        return cls.from_json(_start_of(Path(path)), repr(str(path)))

    def __repr__(self) -> str:
        return self.rule
