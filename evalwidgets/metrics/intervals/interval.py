"""An interval or the reason why there is none, and the ways of making one."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np


@dataclass(frozen=True)
class Interval:
    """A two-sided confidence interval.

    Attributes
    ----------
    low, high : float
        Both are NaN where no right interval exists.
    method : {"wilson", "bootstrap", "delong", "identities"}
    why_none : {None, "weights", "few_rows", "few_identities", "no_variance", "undefined"}
        Why there is none: the weights are not counts; there are too few rows, or identities;
        the data show no spread to measure; or the figure itself is undefined.
    """

    low: float
    high: float
    method: str
    why_none: str | None = None

    @classmethod
    def none(cls, method: str, why: str) -> "Interval":
        """Return the absence of an interval."""
        return cls(math.nan, math.nan, method, why)

    @classmethod
    def around(cls, estimate: float, low: float, high: float, method: str) -> "Interval":
        """Return the limits, stretched to hold the estimate. Equal limits are no interval."""
        if not low < high:
            return cls.none(method, "no_variance")
        return cls(float(min(low, estimate)), float(max(high, estimate)), method)


def critical_z(level: float) -> float:
    """Return how many standard deviations either way hold a share `level` of a normal."""
    return -NormalDist().inv_cdf((1 - level) / 2)


def percentile_limits(draws: np.ndarray, level: float) -> tuple[float, float]:
    """Return the limits of the middle share `level` of the draws."""
    ordered = np.sort(draws)  # Several times faster than `np.quantile` at this size.
    outside = max(round((len(draws) + 1) * (1 - level) / 2) - 1, 0)
    return ordered[outside], ordered[-1 - outside]


def logit_interval(rate: float, variance: float, level: float, method: str) -> Interval:
    """Return the normal interval for the logit of `rate`, mapped back to lie within 0 to 1."""
    if not 0 < rate < 1:
        return Interval.none(method, "no_variance")
    centre = math.log(rate / (1 - rate))
    reach = critical_z(level) * math.sqrt(variance) / (rate * (1 - rate))
    low, high = ((1 + math.tanh(logit / 2)) / 2 for logit in (centre - reach, centre + reach))
    return Interval.around(rate, low, high, method)
