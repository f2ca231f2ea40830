"""Intervals from redrawn counts, at a cost that does not grow with the rows.

Under the Bayesian bootstrap the share of a class that passes a threshold is a beta variable, so
it is drawn as one. Half a row is added to each count (Jeffreys' prior), without which a count of
zero would never vary.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from ...inputs.options import as_open_rate, as_rate
from ..point import Counts, OperatingPoint
from ..scores import Scores
from ..search import Objective, UnreachableError
from ..side import Side
from .interval import Interval, percentile_limits

RESAMPLES = 2000


class Dependence(NamedTuple):
    """How far rows are from independent at one threshold.

    `positive` and `negative` are design effects: how many rows of the class are worth one
    independent row. `correlation` is that between the sampling errors of TPR and of FPR.
    """

    positive: float = 1.0
    negative: float = 1.0
    correlation: float = 0.0


class Resampling(ABC):
    """Intervals for one `Scores`. A subclass says what is sampled: rows, or identities.

    Each answer depends only on its arguments and the seed, never on earlier calls.
    """

    #: The `method` of intervals from draws, and of those for plain proportions.
    _drawn: str
    _plain: str

    def __init__(self, scores: Scores, level: float = 0.95, seed: int = 0) -> None:
        self.scores, self.level, self.seed = scores, as_open_rate(level, "level"), seed

    def rates(
        self,
        point: OperatingPoint,
        metrics: Iterable[str] | Mapping[str, Objective],
        prevalence: float | None = None,
    ) -> dict[str, Interval]:
        """Return an interval for each metric at a threshold that was fixed beforehand.

        Parameters
        ----------
        point : OperatingPoint
            The raw counts, not re-weighted.
        metrics : names of `point`'s attributes, or a dict of functions of counts
            A dict serves metrics with parameters: `{"cost": lambda counts: counts.cost(1, 5)}`.
        prevalence : float, optional
            The intervals are then for `point.reweighted(prevalence)`.
        """
        shown, draws, intervals = point.reweighted(prevalence), None, {}
        for name in metrics:
            formula: Objective = metrics[name] if isinstance(metrics, Mapping) else attrgetter(name)
            trials = self._trials(point, getattr(Counts, name, None), prevalence)
            method = self._drawn if trials is None else self._plain
            # A rate within one class needs no prevalence, and so no rows of the other class.
            estimate = formula(shown if trials is None else point)
            if why := self._why_none(estimate):
                intervals[name] = Interval.none(method, why)
            elif trials is not None:
                limits = self._proportion_limits(estimate, trials)
                intervals[name] = Interval.around(estimate, *limits, method)
            else:
                draws = draws or self._draw_counts(point).reweighted(prevalence)
                intervals[name] = self._percentile(estimate, formula(draws))
        return intervals

    @abstractmethod
    def auc(self) -> Interval:
        """Return an interval for the AUC."""

    def eer(self) -> Interval:
        """Return an interval for the EER."""
        eer = self.scores.eer
        if why := self._why_none(eer):
            return Interval.none(self._drawn, why)
        tpr, fpr = self._draw_rates(self._generator(), self._point(1 - eer, eer))
        # Each draw shifts the curve to pass through its own rates. Find where it then crosses.
        curve = self.scores.outline()
        before_shift = np.interp(1 - tpr - fpr, curve.fpr - curve.fnr, curve.fpr)
        return self._percentile(eer, before_shift + fpr - eer)

    def tar_at(self, far: float) -> Interval:
        """Return an interval for TAR@FAR that allows for the threshold's own uncertainty.

        There is none for a `far` below 1 / negatives, which is beyond the data.
        """
        far = as_rate(far, "far")
        try:
            tar = self.scores.at_fpr(far).tpr
        except UnreachableError:
            tar = math.nan
        if why := self._why_none(tar):
            return Interval.none(self._drawn, why)
        if far < 1 / self.scores.n_negative:
            return Interval.none(self._drawn, "few_rows")
        return self._percentile(tar, self._draw_tpr_at(far, tar, self._tpr_above))

    def band(self, fpr: np.ndarray) -> tuple[np.ndarray, np.ndarray] | None:
        """Return the low and high limits of the ROC's height at each FPR, or None if it has none.

        The limits are pointwise: each holds at the level, not the whole band at once. Each FPR
        has its own draws, so a hundred or so are the right number to ask for.
        """
        if self._why_none(self.scores.eer):
            return None
        curve = self.scores.outline()
        rates, positions = np.unique(fpr, return_inverse=True)
        limits = np.empty((2, len(rates)))
        for at, tpr in enumerate(np.interp(rates, curve.fpr, curve.tpr)):
            draws = self._draw_tpr_at(rates[at], tpr, self._tpr_on_polyline)
            low, high = percentile_limits(draws, self.level)
            limits[:, at] = min(low, tpr), max(high, tpr)
        return limits[0, positions], limits[1, positions]

    @abstractmethod
    def _proportion_limits(self, rate: float, trials: float) -> tuple[float, float]:
        """Return the limits for a proportion of so many independent trials."""

    @abstractmethod
    def _dependence(self, point: OperatingPoint) -> Dependence:
        """Return how the rows depend on each other at the point's threshold."""

    @abstractmethod
    def _draw_prevalence(self, generator: np.random.Generator, point: OperatingPoint) -> Any:
        """Return the share of positive rows in each resample."""

    def _why_none(self, estimate: float) -> str | None:
        if math.isnan(estimate):
            return "undefined"
        return None if self.scores.counts_rows else "weights"

    def _trials(self, point: OperatingPoint, metric: Any, prevalence: float | None) -> float | None:
        """Return the independent trials behind a property of `Counts`, if it is a proportion."""
        if metric in (Counts.tpr, Counts.fnr):
            return (point.tp + point.fn) / self._dependence(point).positive
        if metric in (Counts.fpr, Counts.tnr):
            return (point.fp + point.tn) / self._dependence(point).negative
        return None

    def _generator(self) -> np.random.Generator:
        return np.random.default_rng(self.seed)

    def _percentile(self, estimate: float, draws: np.ndarray) -> Interval:
        return Interval.around(estimate, *percentile_limits(draws, self.level), self._drawn)

    def _point(self, tpr: float, fpr: float) -> OperatingPoint:
        """Return the counts at a place on the curve, which no threshold need attain."""
        return OperatingPoint(
            math.nan, *_cells(self.scores.n_positive, self.scores.n_negative, tpr, fpr)
        )

    def _draw_rates(
        self, generator: np.random.Generator, point: OperatingPoint, correlation_sign: int = 1
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the TPR and the FPR of each resample, at the point's threshold."""
        positive, negative, correlation = self._dependence(point)
        tpr = generator.beta(point.tp / positive + 0.5, point.fn / positive + 0.5, RESAMPLES)
        fpr = generator.beta(point.fp / negative + 0.5, point.tn / negative + 0.5, RESAMPLES)
        if not correlation:
            return tpr, fpr
        # Pairing the draws in the order of two correlated normals leaves each one's spread as is.
        first, noise = generator.standard_normal((2, RESAMPLES))
        second = correlation_sign * correlation * first + math.sqrt(1 - correlation**2) * noise
        tpr[first.argsort()], fpr[second.argsort()] = np.sort(tpr), np.sort(fpr)
        return tpr, fpr

    def _draw_counts(self, point: OperatingPoint) -> Counts[Any]:
        generator = self._generator()
        tpr, fpr = self._draw_rates(generator, point)
        positives = point.total * self._draw_prevalence(generator, point)
        return Counts(point.threshold, *_cells(positives, point.total - positives, tpr, fpr))

    def _draw_tpr_at(
        self, fpr: float, tpr: float, tpr_at_rank: Callable[[np.ndarray], np.ndarray]
    ) -> np.ndarray:
        """Return each resample's TPR at `fpr`, where the data have `tpr`."""
        generator = self._generator()
        # The draw for FPR says where the true threshold lies among these negatives. The more of
        # them pass it, the lower the true FPR is beside ours, which turns the correlation round.
        drawn_tpr, passing = self._draw_rates(generator, self._point(tpr, fpr), -1)
        ranks, positions = np.unique(
            np.floor(passing * self.scores.n_negative), return_inverse=True
        )
        # The threshold lies anywhere between two neighbouring negatives.
        moved = generator.uniform(tpr_at_rank(ranks)[positions], tpr_at_rank(ranks + 1)[positions])
        # The positives' own noise is added on the arcsine scale, where it is the same at any TPR.
        angle = _angle(moved) + _angle(drawn_tpr) - _angle(tpr)
        return np.sin(angle.clip(0, math.pi / 2)) ** 2

    def _tpr_above(self, rank: np.ndarray) -> np.ndarray:
        """Return the TPR just above the negative of each rank, which is 1 for the highest."""
        positive, negative = self.scores.positive, self.scores.negative
        above, _ = _above_and_tied(positive, negative.keys_reaching(rank))
        return np.where(rank > negative.total, 1.0, (rank > 0) * above / positive.total)

    def _tpr_on_polyline(self, rank: np.ndarray) -> np.ndarray:
        """Return the ROC's height at the negative of each rank: it slopes through tied scores."""
        positive, negative = self.scores.positive, self.scores.negative
        keys = negative.keys_reaching(rank)
        above, tied = _above_and_tied(negative, keys)
        rise = _above_and_tied(positive, keys)[1] / positive.total
        return (self._tpr_above(rank) + rise * ((rank - 0.5 - above) / tied).clip(0)).clip(max=1)


def _cells(positives: Any, negatives: Any, tpr: Any, fpr: Any) -> tuple[Any, Any, Any, Any]:
    """Return TP, FP, FN and TN."""
    return positives * tpr, negatives * fpr, positives * (1 - tpr), negatives * (1 - fpr)


def _angle(rate: Any) -> Any:
    return np.arcsin(np.sqrt(rate))


def _above_and_tied(side: Side, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    above = side.weight_from(side.keys.searchsorted(keys, "right"))
    return above, side.weight_from(side.keys.searchsorted(keys)) - above
