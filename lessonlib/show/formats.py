"""The number formats, under this package's name: its stub can list only its own modules."""

from lessonlib.formats import *  # noqa: F403
