"""What the results of the commands share."""

import json
import math
from dataclasses import dataclass, fields
from typing import Any


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    value = value.item() if hasattr(value, "item") else value
    return None if isinstance(value, float) and not math.isfinite(value) else value


@dataclass(frozen=True, repr=False)
class Result:
    """Fields that are not compared are for Python alone."""

    def to_dict(self) -> dict[str, Any]:
        """Every result, in plain Python types. A rate that is undefined is None."""
        return {f.name: _plain(getattr(self, f.name)) for f in fields(self) if f.compare}

    def to_json(self) -> str:
        """What the command prints with `--json`."""
        return json.dumps(self.to_dict(), indent=2, allow_nan=False)
