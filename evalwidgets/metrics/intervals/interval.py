"""An interval, or the reason why there is none."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Interval:
    """A confidence interval and the method behind it."""

    low: float
    high: float
    method: str
    why_none: str | None = None

    @classmethod
    def none(cls, method: str, why: str) -> "Interval":
        """Return the absence of an interval."""
        return cls(math.nan, math.nan, method, why)
