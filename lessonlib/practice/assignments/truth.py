"""The teacher's file. It holds all that marking needs, so that marking simulates nothing."""

from pathlib import Path
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct

from lessonlib.errors import InputError
from lessonlib.saving import save

TEACHERS_FILE = "TEACHER-ONLY-do-not-hand-out.json"
FORMAT, VERSION = "lessonlib assignment", 1

Cost = Annotated[int, Meta(gt=0)]


class Truth(Struct, frozen=True):
    """One student's firm. The lists follow the rows of their new.csv."""

    student: str
    folder: Annotated[str, Meta(pattern=r"\A[^./\\:][^/\\:]*\Z")]
    cost_fp: Cost
    cost_fn: Cost
    leak: str
    ids: list[str]
    chances: list[Annotated[float, Meta(ge=0, le=1)]]
    leak_values: list[int]

    def __post_init__(self) -> None:
        if not len(set(self.ids)) == len(self.ids) == len(self.chances) == len(self.leak_values):
            raise ValueError("The lists do not match")

    @property
    def threshold(self) -> float:
        return self.cost_fp / (self.cost_fp + self.cost_fn)


class _Stamp(Struct):
    format: str
    version: int


class Assignment(_Stamp):
    secret: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
    firms: list[Truth]

    def save(self, folder: Path) -> None:
        save(folder / TEACHERS_FILE, msgspec.json.encode(self) + b"\n")
        (folder / TEACHERS_FILE).chmod(0o600)

    @classmethod
    def load(cls, folder: Path) -> Self:
        path = folder / TEACHERS_FILE
        if not path.is_file():
            raise InputError(
                f"There is no {TEACHERS_FILE} in {str(folder)!r}. Name the folder that "
                "lessonlib assign wrote, and put that file back if you moved it."
            )
        content = path.read_bytes()
        try:
            stamp = msgspec.json.decode(content, type=_Stamp)
            if (stamp.format, stamp.version) == (FORMAT, VERSION):
                return msgspec.json.decode(content, type=cls)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise InputError(
                f"{str(path)!r} is damaged ({error}). Put back a copy of it."
            ) from None
        raise InputError(
            f"{str(path)!r} is in version {stamp.version} of the format {stamp.format!r}, and this "
            f"lessonlib reads version {VERSION} of {FORMAT!r}. Upgrade lessonlib."
        )
