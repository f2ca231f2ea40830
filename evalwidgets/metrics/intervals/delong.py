"""DeLong's variance of the AUC: an interval for one model, and a paired test of two.

A row's placement is the weight of the other class that it outscores, with ties as half. The AUC
is a mean of placements, so its variance follows from theirs (DeLong, DeLong and Clarke-Pearson,
Biometrics 44, 1988).
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...inputs.arrays import aligned
from ...inputs.options import as_direction, as_open_rate
from ...inputs.rows import Rows, binary_rows
from ...parallel import each
from ..ranking import Ranking
from ..side import Side, key_type
from ..sorting import sorted_with_order
from .interval import Interval, critical_z, logit_interval


@dataclass(frozen=True)
class AucComparison:
    """The paired DeLong test of two models on the same rows.

    Attributes
    ----------
    difference : float
        The first model's AUC minus the second's.
    interval : (low, high)
        For the difference.
    z, p_value : float
        The test of equal AUCs, two-sided.
    why_none : str or None
        Why `interval`, `z` and `p_value` are NaN, in the codes of `Interval`.
    """

    difference: float
    interval: tuple[float, float] = (math.nan, math.nan)
    z: float = math.nan
    p_value: float = math.nan
    why_none: str | None = None


def auc_interval(scores: Ranking, level: float) -> Interval:
    """Return DeLong's interval on the logit scale. Whole-number weights count as repeated rows."""
    level = as_open_rate(level, "level")
    if why := _why_none(scores.n_positive, scores.n_negative, scores.counts_rows):
        return Interval.none("delong", why)
    placement, positive_spread = _placement_moments(scores.positive, scores.negative)
    _, negative_spread = _placement_moments(scores.negative, scores.positive)
    variance = _variance(positive_spread, negative_spread, scores.n_positive, scores.n_negative)
    return logit_interval(placement / scores.n_negative, variance, level, "delong")


def compare_auc(
    y_true: Any,
    score_a: Any,
    score_b: Any,
    *,
    pos_label: Any = None,
    sample_weight: Any = None,
    direction: str = ">=",
    level: float = 0.95,
    data: Any = None,
) -> AucComparison:
    """Test whether two models that scored the same rows differ in AUC: the paired DeLong test.

    Parameters
    ----------
    y_true : array-like of shape (rows,)
    score_a, score_b : array-like of shape (rows,), or `predict_proba`'s columns
    pos_label : label, optional
        Inferred only for {0, 1}, {-1, 1} and booleans.
    sample_weight : array-like of shape (rows,), optional
        Whole numbers count as repeated rows. Other weights give the difference but no test.
    direction : {">=", "<="}
        Use "<=" where both models give distances.
    level : float
        The confidence level of the interval.
    data : frame, optional
        Lets any array argument be a column name.

    Examples
    --------
    >>> result = compare_auc([0, 0, 1, 1], [1, 2, 3, 4], [1, 3, 2, 4])
    >>> result.difference, round(result.p_value, 2)
    (0.25, 0.48)
    """
    y_true, score_a, score_b, sample_weight = aligned(
        data, y_true=y_true, score_a=score_a, score_b=score_b, sample_weight=sample_weight
    )
    a, b = (
        binary_rows(y_true, score, pos_label=pos_label, sample_weight=sample_weight, name=name)
        for name, score in (("score_a", score_a), ("score_b", score_b))
    )
    return compare_rows(a, b, direction, level)


def compare_rows(a: Rows, b: Rows, direction: str = ">=", level: float = 0.95) -> AucComparison:
    """Compare two models whose checked rows have the same truth and weights."""
    sign = 1 if as_direction(direction) == ">=" else -1
    level = as_open_rate(level, "level")
    weight = np.ones(len(a.score), np.int64) if a.weight is None else a.weight
    classes = [np.flatnonzero(a.is_positive), np.flatnonzero(~a.is_positive)]
    weights = [weight.take(members) for members in classes]
    n_positive, n_negative = (part.sum().item() for part in weights)
    why = _why_none(n_positive, n_negative, weight.dtype.kind == "i")
    if why == "undefined":
        return AucComparison(math.nan, why_none=why)

    of_a, of_b = each(lambda rows: _row_placements(rows, classes, sign), [a, b], len(a.score))
    gain, positive_spread = _moments(of_a[0] - of_b[0], weights[0])
    _, negative_spread = _moments(of_a[1] - of_b[1], weights[1])
    difference = gain / n_negative
    if why or not (positive_spread or negative_spread):
        return AucComparison(difference, why_none=why or "no_variance")

    error = math.sqrt(_variance(positive_spread, negative_spread, n_positive, n_negative))
    reach, z = critical_z(level) * error, difference / error
    interval = (max(difference - reach, -1.0), min(difference + reach, 1.0))
    return AucComparison(difference, interval, z, math.erfc(abs(z) / math.sqrt(2)))


def _why_none(n_positive: float, n_negative: float, counts_rows: bool) -> str | None:
    if not (n_positive and n_negative):
        return "undefined"
    if not counts_rows:
        return "weights"
    return "few_rows" if min(n_positive, n_negative) < 2 else None


def _variance(positive: float, negative: float, n_positive: int, n_negative: int) -> float:
    """Return the variance of an AUC from that of each class's placements."""
    return positive / n_negative**2 / (n_positive - 1) + negative / n_positive**2 / (n_negative - 1)


def _moments(values: np.ndarray, weights: np.ndarray) -> tuple[float, float]:
    """Return the weighted mean and variance."""
    total = weights.sum()
    mean = (values * weights).sum() / total
    return float(mean), float(((values - mean) ** 2 * weights).sum() / total)


def _placement_moments(side: Side, other: Side) -> tuple[float, float]:
    """Return the mean and variance of a class's placements, pooled from blocks to save memory."""

    def of_block(block: tuple[int, int]) -> tuple[float, float, float]:
        keys, weight_from = side.distinct(*block)
        weights = weight_from[:-1] - weight_from[1:]
        return weights.sum(), *_moments(other.below_and_half_tied(keys), weights)

    sizes, means, within = np.array(each(of_block, side.blocks(), len(side.keys))).T
    mean, between = _moments(means, sizes)
    return mean, between + float(np.average(within, weights=sizes))


def _row_placements(rows: Rows, classes: list[np.ndarray], sign: int) -> list[np.ndarray]:
    """Return the placements of the rows of each class, in the rows' own order."""
    keys = sign * rows.score.astype(key_type(rows.score), copy=False)
    ranked = [sorted_with_order(keys.take(members)) for members in classes]
    placements = []
    for own, other in ((0, 1), (1, 0)):
        rivals, order = ranked[other]
        weights = None if rows.weight is None else rows.weight.take(classes[other].take(order))
        side = Side.sort(rivals, weights, keys.dtype, 1)
        ascending, order = ranked[own]
        placed = np.empty(len(order))
        placed[order] = side.below_and_half_tied(ascending)
        placements.append(placed)
    return placements
