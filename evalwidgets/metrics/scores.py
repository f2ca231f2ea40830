"""`Scores`: everything that can be asked of a two-class scorer."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from ..inputs.chunks import is_chunked
from ..inputs.options import as_amount, as_direction, as_open_rate
from ..inputs.rows import Rows, binary_rows, two_samples
from ..inputs.survey import chunked_binary_rows, chunked_samples
from ..parallel import each
from .intervals.delong import auc_interval
from .point import OperatingPoint, ratio
from .search import Search
from .side import Side, key_type

# Rows split at a time: `compress` holds an index of eight bytes for each row that it keeps.
_SPLIT_BLOCK = 65_536


class Scores(Search):
    """The scores of positive and of negative rows, sorted once.

    A row is called positive when `score >= threshold`, or `score <= threshold` with
    `direction="<="`. With one class only, counts work and AUC and EER are NaN.

    Parameters
    ----------
    positive, negative : array-like of shape (rows,)
        Any real numbers, infinite ones too, but no NaN. Dask arrays and columns are read in
        chunks, and a class of over 10 million rows is then reduced: see `is_reduced`.
    direction : {">=", "<="}
        Use "<=" for distances.
    data : frame, optional
        Lets any array argument be a column name.

    Examples
    --------
    >>> scores = Scores(positive=[0.35, 0.8], negative=[0.1, 0.4])
    >>> scores.auc, scores.eer
    (0.75, 0.5)
    >>> scores.at(0.4)
    OperatingPoint(threshold=0.4, tp=1, fp=1, fn=1, tn=1)
    """

    #: Positive and negative trials of a score file that gave no score. They enter no rate.
    failed: tuple[int, int] = (0, 0)
    #: Whether one class was too large to keep, so that `at` snaps and some answers take a pass.
    is_reduced = False

    def __new__(
        cls, positive: Any = None, negative: Any = None, *, direction: str = ">=", data: Any = None
    ) -> "Scores":
        if not is_chunked(positive, negative, data):
            return super().__new__(cls)
        from .large.scores import chunked_scores  # It builds on this module.

        direction = as_direction(direction)
        return chunked_scores(
            chunked_samples(data, positive=positive, negative=negative), direction
        )

    def __init__(
        self, positive: Any, negative: Any, *, direction: str = ">=", data: Any = None
    ) -> None:
        if is_chunked(positive, negative, data):
            return  # `__new__` has built it, as only the rows can tell which class it takes.
        self.direction = as_direction(direction)
        samples = two_samples(data, positive=positive, negative=negative)
        kind = key_type(*(sample for sample in samples if len(sample)))
        self._sort(lambda at: (samples[at].copy(), None), kind, sum(map(len, samples)))

    @classmethod
    def from_predictions(
        cls,
        y_true: Any,
        y_score: Any,
        *,
        pos_label: Any = None,
        sample_weight: Any = None,
        direction: str = ">=",
        score_labels: Any = None,
        data: Any = None,
    ) -> "Scores":
        """Split scores by their true labels.

        `y_score` is one column, or `predict_proba`'s columns. `pos_label` is inferred only for
        {0, 1}, {-1, 1} and booleans. Rows of zero weight are as good as absent.
        """
        direction = as_direction(direction)
        options = {
            "pos_label": pos_label,
            "sample_weight": sample_weight,
            "score_labels": score_labels,
            "data": data,
        }
        if is_chunked(y_true, y_score, sample_weight, data):
            from .large.scores import chunked_scores

            return chunked_scores(chunked_binary_rows(y_true, y_score, **options), direction)
        return cls.from_rows(binary_rows(y_true, y_score, **options), direction=direction)

    @staticmethod
    def from_embeddings(
        embeddings: Any,
        identities: Any,
        *,
        metric: str = "cosine",
        pairs: Any = None,
        gallery: Any = None,
        gallery_identities: Any = None,
        use_dask: bool = False,
    ) -> "Scores":
        """Score every pair of embeddings once. Pairs of one identity are the positives.

        `metric` is "cosine" or "euclidean", and sets the direction. `pairs` lists the only rows
        to compare, as shape (pairs, 2). With a `gallery`, the embeddings are probes against it.
        `use_dask` spreads the blocks on Dask's current scheduler.
        """
        from .embeddings import EmbeddingPairs

        return EmbeddingPairs(
            embeddings,
            identities,
            metric=metric,
            pairs=pairs,
            gallery=gallery,
            gallery_identities=gallery_identities,
            use_dask=use_dask,
        ).scores

    @classmethod
    def from_rows(
        cls, rows: Rows, *, direction: str = ">=", failed: tuple[int, int] = (0, 0)
    ) -> "Scores":
        """Sort rows that `inputs` has checked."""
        scores = cls.__new__(cls)
        scores.direction, scores.failed = as_direction(direction), failed

        def side(at: int) -> tuple[np.ndarray, np.ndarray | None]:
            mask = ~rows.is_positive if at else rows.is_positive
            weights = None if rows.weight is None else _picked(rows.weight, mask)
            return _picked(rows.score, mask), weights

        scores._sort(side, key_type(rows.score), len(rows.score))
        return scores

    def _sort(self, side: Callable[[int], tuple[Any, Any]], kind: np.dtype[Any], rows: int) -> None:
        """Sort new arrays of scores and weights: `side(0)` the positive, `side(1)` the negative."""

        def sort(at: int) -> Side:
            scores, weights = side(at)
            return Side.sort(scores, weights, kind, self.sign, alone=len(scores) > 0.8 * rows)

        self.positive, self.negative = each(sort, [0, 1], rows)

    def __repr__(self) -> str:
        return (
            f"Scores({self.n_positive:,} positive, {self.n_negative:,} negative, "
            f"direction={self.direction!r})"
        )

    @cached_property
    def auc(self) -> float:
        """The area under the ROC curve: the share of pairs in the right order, ties as half."""
        if not self.has_both_classes:
            return math.nan
        few, many = sorted(self.sides, key=lambda side: len(side.keys))

        def pairs_won(block: tuple[int, int]) -> float:
            keys, weight_from = few.distinct(*block)
            beaten = many.below_and_half_tied(keys)
            beaten *= weight_from[:-1] - weight_from[1:]
            return float(beaten.sum())

        pairs = self.n_positive * self.n_negative
        won = min(math.fsum(each(pairs_won, few.blocks(), len(few.keys))), pairs)
        return (won if few is self.positive else pairs - won) / pairs

    @cached_property
    def average_precision(self) -> float:
        """The mean of the precision at each positive row, with no interpolation."""
        return self.average_precision_at(None)

    def average_precision_at(self, prevalence: float | None) -> float:
        """Return the average precision if a share `prevalence` of rows were positive."""
        sums = self.over_steps(lambda s, rise: (s.reweighted(prevalence).precision * rise).sum())
        return ratio(math.fsum(sums), self.n_positive)

    @cached_property
    def eer(self) -> float:
        """The rate at which the ROC polyline crosses FPR = FNR. No threshold need attain it."""
        if not self.has_both_classes:
            return math.nan
        key = self._crossing()
        fp_before, fp_after = self.negative.above(key), self.negative.at_or_above(key)
        before = self._imbalance(self.positive.above(key), fp_before)
        after = self._imbalance(self.positive.at_or_above(key), fp_after)
        return (fp_before * after - fp_after * before) / ((after - before) * self.n_negative)

    @cached_property
    def d_prime(self) -> float:
        """The gap between the class means over the root of their mean variance."""
        if not self.has_both_classes or not all(map(math.isfinite, self.extent)):
            return math.nan
        (mean_p, var_p), (mean_n, var_n) = (side.moments() for side in self.sides)
        return ratio(mean_p - mean_n, math.sqrt((var_p + var_n) / 2))

    @property
    def failure_rate(self) -> float:
        """The share of all trials that gave no score: failures to acquire."""
        return sum(self.failed) / (sum(self.failed) + self.n_positive + self.n_negative)

    def exactly_at(self, threshold: float) -> OperatingPoint:
        """Return `at(threshold)`, but never snapped: reduced scores take a pass if need be."""
        return self.at(threshold)

    def roc(self, drop_intermediate: bool = True) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return FPR, TPR and thresholds as scikit-learn's `roc_curve` does.

        The curve starts at (0, 0), with an infinite threshold. `drop_intermediate` leaves out
        points in the middle of an evenly spaced straight run.
        """
        sweep = self.sweep(drop_intermediate=drop_intermediate)
        return sweep.fpr, sweep.tpr, sweep.threshold

    def auc_interval(self, level: float = 0.95) -> tuple[float, float]:
        """Return DeLong's interval for the AUC on the logit scale, or NaNs where there is none."""
        interval = auc_interval(self, level)
        return interval.low, interval.high

    def min_dcf(self, p_target: float = 0.01, c_miss: float = 1, c_fa: float = 1) -> float:
        """Return the lowest detection cost, as a share of that of accepting all or none."""
        p_target = as_open_rate(p_target, "p_target")
        c_miss, c_fa = as_amount(c_miss, "c_miss", zero=False), as_amount(c_fa, "c_fa", zero=False)
        if not self.has_both_classes:
            return math.nan
        cost = self.cheapest(c_fa, c_miss, p_target).reweighted(p_target).cost(c_fa, c_miss)
        return min(cost / min(c_miss * p_target, c_fa * (1 - p_target)), 1.0)


def _picked(values: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """Return `values[mask]`, which `compress` finds eight times faster on shuffled rows."""
    if len(values) <= _SPLIT_BLOCK:
        return values.compress(mask)
    picked, filled = np.empty(np.count_nonzero(mask), values.dtype), 0
    for start in range(0, len(values), _SPLIT_BLOCK):
        (kept,) = mask[start : start + _SPLIT_BLOCK].nonzero()
        into = picked[filled : (filled := filled + len(kept))]
        values[start : start + _SPLIT_BLOCK].take(kept, out=into, mode="clip")
    return picked
