"""Intervals for rows that were sampled independently."""

import math
from typing import Any

import numpy as np

from ..point import Counts, OperatingPoint
from .bootstrap import RESAMPLES, Dependence, Resampling
from .delong import auc_interval
from .interval import Interval, critical_z


class RowResampling(Resampling):
    """Intervals for independent rows. Whole-number weights count as repeated rows.

    Plain proportions get Wilson's interval, the AUC gets DeLong's, and the rest a bootstrap.

    Examples
    --------
    >>> from evalwidgets.metrics.scores import Scores
    >>> scores = Scores(positive=range(10, 30), negative=range(15))
    >>> recall = RowResampling(scores).rates(scores.at(15), ["recall"])["recall"]
    >>> round(recall.low, 2), round(recall.high, 2), recall.method
    (0.53, 0.89, 'wilson')
    """

    _drawn, _plain = "bootstrap", "wilson"

    def auc(self) -> Interval:
        """Return DeLong's interval for the AUC."""
        return auc_interval(self.scores, self.level)

    def _proportion_limits(self, rate: float, trials: float) -> tuple[float, float]:
        # Wilson's score interval. Importing `scipy.stats` for it would stall the first drag.
        pull = critical_z(self.level) ** 2 / trials
        centre, reach = rate + pull / 2, math.sqrt(pull * rate * (1 - rate) + pull**2 / 4)
        return max((centre - reach) / (1 + pull), 0.0), min((centre + reach) / (1 + pull), 1.0)

    def _dependence(self, point: OperatingPoint) -> Dependence:
        return Dependence()

    def _draw_prevalence(self, generator: np.random.Generator, point: OperatingPoint) -> Any:
        return generator.beta(point.tp + point.fn + 1, point.fp + point.tn + 1, RESAMPLES)

    def _trials(self, point: OperatingPoint, metric: Any, prevalence: float | None) -> float | None:
        across_classes: dict[Any, float] = {
            Counts.precision: point.flagged,
            Counts.npv: point.tn + point.fn,
            Counts.accuracy: point.total,
        }
        if prevalence is None and metric in across_classes:
            return across_classes[metric]
        return super()._trials(point, metric, prevalence)
