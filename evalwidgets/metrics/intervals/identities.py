"""Intervals for verification pairs, which depend on each other through shared identities.

The identity is the unit that was sampled. How much a rate moves when each identity is left out
gives its variance, and so the number of independent pairs that the data are worth. Intervals are
then those of that many independent pairs, which keeps them right where errors are few.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

import numpy as np

from ..point import OperatingPoint, ratio
from ..scores import Scores
from .bootstrap import Dependence, Resampling
from .interval import Interval, critical_z, logit_interval
from .tallies import Block, Tallies, tally

FEWEST_IDENTITIES = 10

# Fewer errors than this cannot show how errors cluster.
_FEWEST_ERRORS = 10


class IdentityResampling(Resampling):
    """Intervals that treat identities, not pairs, as independent.

    Parameters
    ----------
    scores : Scores
        The genuine and impostor scores of the same pairs as `blocks`.
    blocks : callable
        Returns an iterable of (score, first identity, second identity): arrays that broadcast
        together. A pair is genuine when its identities are equal, and is left out when its score
        is NaN. It is called once, when the first interval is asked for.
    n_identities : int
        Identities are codes from 0 to `n_identities - 1`.
    """

    _drawn = _plain = "identities"

    def __init__(
        self,
        scores: Scores,
        blocks: Callable[[], Iterable[Block]],
        n_identities: int,
        level: float = 0.95,
        seed: int = 0,
    ) -> None:
        super().__init__(scores, level, seed)
        self._blocks, self._n_identities = blocks, n_identities

    def auc(self) -> Interval:
        """Return an interval for the AUC, on the logit scale."""
        if why := self._why_none(self.scores.auc):
            return Interval.none(self._drawn, why)
        tallies = self._tallies
        # The AUC is the mean over impostors of the TPR there, and over genuines of 1 - FPR.
        tpr, fpr = (_share_above(table) for table in (tallies.genuine, tallies.impostor))
        genuine, impostor, shared = _influences(tallies, -fpr[:, None], tpr[:, None])
        variance = self._variance(genuine + impostor, shared).item()
        return logit_interval(self.scores.auc, variance, self.level, self._drawn)

    @cached_property
    def _tallies(self) -> Tallies:
        return tally(self.scores, self._blocks(), self._n_identities, self.seed)

    @cached_property
    def _has_few_identities(self) -> bool:
        tables = (self._tallies.genuine, self._tallies.impostor)
        return any(0 < table.any(axis=1).sum() < FEWEST_IDENTITIES for table in tables)

    @cached_property
    def _by_threshold(self) -> tuple[tuple[np.ndarray, np.ndarray], ...]:
        """Each field of `Dependence` as a curve over TP, FP and their sum, to interpolate in."""
        tallies = self._tallies
        accepts = np.tri(tallies.genuine.shape[1]).T
        genuine, impostor, shared = _influences(tallies, accepts, accepts)
        tp, fp = (table.sum(axis=0).cumsum() for table in (tallies.genuine, tallies.matchings))
        of_tpr, of_fpr = self._variance(genuine, 0.0), self._variance(impostor, shared)
        correlation = ratio((genuine * impostor).sum(axis=0), np.sqrt(of_tpr * of_fpr))
        return (
            _design_effects(tp, of_tpr),
            _design_effects(fp, of_fpr),
            (tp + fp, np.nan_to_num(correlation).clip(-1, 1)),
        )

    def _variance(self, influence: np.ndarray, shared: Any) -> np.ndarray:
        """Return the variance of each column's statistic, raised for its own uncertainty."""
        from scipy.special import stdtrit

        squares, size = influence**2, np.count_nonzero(influence, axis=0).clip(2)
        total = squares.sum(axis=0)
        # What belongs to a pair of identities is in both of their sums, so take it out once.
        variance = np.maximum(total * size / (size - 1) - shared, shared)
        # Satterthwaite's degrees of freedom: few, when few identities make most of the errors.
        unevenness = np.nan_to_num(ratio((squares**2).sum(axis=0), total**2)) - 1 / size
        freedom = 2 / np.maximum(unevenness, 2 / (size - 1))
        return variance * (stdtrit(freedom, (1 + self.level) / 2) / critical_z(self.level)) ** 2

    def _proportion_limits(self, rate: float, trials: float) -> tuple[float, float]:
        # Clopper and Pearson's limits. Errors that cluster are too skewed for Wilson's.
        from scipy.special import betaincinv

        hits, misses, outside = rate * trials, (1 - rate) * trials, (1 - self.level) / 2
        low = betaincinv(hits, misses + 1, outside) if hits else 0.0
        return low, betaincinv(hits + 1, misses, 1 - outside) if misses else 1.0

    def _dependence(self, point: OperatingPoint) -> Dependence:
        places = (point.tp, point.fp, point.flagged)
        curves = zip(places, self._by_threshold, strict=True)
        return Dependence(*(float(np.interp(place, *curve)) for place, curve in curves))

    def _draw_prevalence(self, generator: np.random.Generator, point: OperatingPoint) -> Any:
        # The protocol sets the share of genuine pairs; chance does not.
        return np.asarray((point.tp + point.fn) / point.total)

    def _why_none(self, estimate: float) -> str | None:
        why = super()._why_none(estimate)
        return why or ("few_identities" if self._has_few_identities else None)


def _share_above(table: np.ndarray) -> np.ndarray:
    """Return the share of a class above each bin, with the bin itself as half."""
    counts = table.sum(axis=0)
    return (counts.cumsum() - counts / 2) / counts.sum()


def _influences(
    tallies: Tallies, genuine_values: np.ndarray, impostor_values: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return how far each identity pulls each class's mean of values given as (bins, columns).

    The third result is the variance that comes from pairs of identities, not from single ones.
    """

    def pull(table: np.ndarray, values: np.ndarray, each_once: np.ndarray) -> np.ndarray:
        pairs = max(each_once.sum(), 1)
        return table @ (values - each_once.sum(axis=0) @ values / pairs) / pairs

    return (
        pull(tallies.genuine, genuine_values, tallies.genuine),
        pull(tallies.impostor, impostor_values, tallies.matchings),
        (pull(tallies.matchings, impostor_values, tallies.matchings) ** 2).sum(axis=0),
    )


def _design_effects(accepted: np.ndarray, variance: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return counts accepted, and how many times the binomial variance the rate has at each.

    Thresholds with few errors are left out, and so take the value of the nearest with enough.
    """
    total = float(accepted[-1])
    errors = np.minimum(accepted, total - accepted)
    if not errors.any():
        return np.zeros(1), np.ones(1)
    enough = errors >= min(_FEWEST_ERRORS, errors.max())
    rate = accepted[enough] / total
    return accepted[enough], np.maximum(variance[enough] * total / (rate * (1 - rate)), 1.0)
