"""The coding exercises, in the book's order. They need NumPy alone, so a page can run them."""

from lessonlib.errors import InputError
from lessonlib.practice.exercises import (
    acting,
    calibration,
    counting,
    deciding,
    explaining,
    fitting,
    foundations,
    learning,
    preparing,
    ranking,
    reading,
    resampling,
    scales,
)
from lessonlib.practice.exercises.parts import Exercise

EXERCISES: dict[str, Exercise] = {
    each.name: each
    for module in (
        foundations,
        scales,
        fitting,
        reading,
        counting,
        ranking,
        resampling,
        calibration,
        deciding,
        preparing,
        learning,
        explaining,
        acting,
    )
    for each in module.EXERCISES
}


def named(name: str) -> Exercise:
    if name not in EXERCISES:
        raise InputError(f"There is no exercise {name!r}. Choose from: {', '.join(EXERCISES)}.")
    return EXERCISES[name]
