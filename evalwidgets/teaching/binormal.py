"""Two normal distributions of scores, with exact rates in place of a sample's."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..metrics.point import OperatingPoint, Sweep

_CASES = 1000
_DEVIATIONS = np.linspace(-7, 7, 281)
_erfc = np.vectorize(math.erfc, otypes=[float])


def _beyond(deviations: Any) -> Any:
    """The share of a standard normal distribution above a value."""
    return _erfc(deviations / math.sqrt(2)) / 2


@dataclass(frozen=True)
class Binormal:
    """Negatives score N(0, 1), and positives, a share `balance`, N(separation, spread²).

    >>> round(Binormal(separation=1, spread=1, balance=0.5).auc, 4)
    0.7602
    """

    separation: float
    spread: float
    balance: float

    @property
    def auc(self) -> float:
        """The chance that a positive outscores a negative."""
        return float(_beyond(-self.separation / math.hypot(1, self.spread)))

    @cached_property
    def average_precision(self) -> float:
        """The area under the precision-recall curve."""
        return float(np.trapezoid(self.sweep.precision, self.sweep.recall))

    @cached_property
    def sweep(self) -> Sweep:
        """The counts expected of 1,000 cases, at thresholds spread over both bells."""
        thresholds = np.unique(np.r_[_DEVIATIONS, self.separation + self.spread * _DEVIATIONS])
        return Sweep(thresholds[::-1], *self._counts(thresholds[::-1]))

    def at(self, threshold: float) -> OperatingPoint:
        """Return the counts expected of 1,000 cases."""
        return OperatingPoint(threshold, *map(float, self._counts(threshold)))

    def _counts(self, threshold: Any) -> tuple[Any, Any, Any, Any]:
        positives, negatives = _CASES * self.balance, _CASES * (1 - self.balance)
        tp = positives * _beyond((threshold - self.separation) / self.spread)
        fp = negatives * _beyond(threshold)
        return tp, fp, positives - tp, negatives - fp
