"""`ClassScores`: a score matrix seen as one two-class problem for each class."""

from functools import cached_property
from typing import Any

import numpy as np

from ..inputs.classes import ClassRows, class_rows
from ..inputs.errors import InputError
from ..inputs.options import as_choice, as_direction
from ..inputs.rows import Rows
from ..parallel import each
from .matrix import AVERAGES, Mean
from .scores import Scores


class ClassScores:
    """One column of scores a class. Each column is sorted when it is first needed.

    Examples
    --------
    >>> y_score = [[0.8, 0.1, 0.1], [0.3, 0.4, 0.3], [0.2, 0.5, 0.3], [0.1, 0.2, 0.7]]
    >>> scores = ClassScores.from_predictions(["a", "b", "c", "c"], y_score)
    >>> scores.one_vs_rest("c").auc
    0.875
    """

    def __init__(self, rows: ClassRows, direction: str = ">=") -> None:
        self.rows, self.direction = rows, as_direction(direction)
        self._sorted: dict[int, Scores] = {}

    @classmethod
    def from_predictions(
        cls,
        y_true: Any,
        y_score: Any,
        *,
        score_labels: Any = None,
        sample_weight: Any = None,
        direction: str = ">=",
        data: Any = None,
    ) -> "ClassScores":
        """Take labels, one-hot or indicator truth, and scores of shape (rows, classes).

        Columns follow `score_labels`, else a frame's column names where those are the labels,
        else the sorted labels. Scores are ranked as they are: logits get no softmax.
        """
        rows = class_rows(
            y_true, y_score, score_labels=score_labels, sample_weight=sample_weight, data=data
        )
        return cls(rows, direction)

    def __repr__(self) -> str:
        return f"ClassScores({len(self.labels):,} classes, {len(self.rows.truth):,} rows)"

    @property
    def labels(self) -> tuple[Any, ...]:
        """The class of each column."""
        return self.rows.classes

    def one_vs_rest(self, label: Any) -> Scores:
        """Return a class's own column, with that class positive and all others negative."""
        return self._scores(self._column(label))

    def one_vs_one(self, positive: Any, negative: Any) -> Scores:
        """Return the rows of two classes, scored by the first's column less the second's.

        That margin is what decides between the two when the largest score wins.
        """
        if positive == negative:
            raise InputError(f"one_vs_one needs two different classes, got {positive!r} twice.")
        first, second = (self.rows.one_vs_rest(self._column(c)) for c in (positive, negative))
        keep = np.flatnonzero(first.is_positive != second.is_positive)
        first, against = first.take(keep), second.score[keep]
        if not (len(keep) if first.weight is None else first.weight.any()):
            raise InputError(f"Neither {positive!r} nor {negative!r} has rows. Pick another pair.")
        margin = np.zeros(len(keep))  # Equal scores tie, infinite ones too.
        np.subtract(first.score, against, out=margin, where=first.score != against, dtype=float)
        rows = Rows(first.is_positive, margin, first.weight)
        return Scores.from_rows(rows, direction=self.direction)

    @cached_property
    def per_class(self) -> list[Scores]:
        """`one_vs_rest` of each of `labels`."""

        def measured(column: int) -> Scores:
            scores = self._scores(column)
            _ = scores.auc  # Found while the sorted column is still in the cache.
            return scores

        return each(measured, range(len(self.labels)), self.rows.columns.size)

    @cached_property
    def micro(self) -> Scores:
        """Every (row, class) pair pooled into one two-class problem."""
        rows, size = self.rows, len(self.labels)
        truth = rows.truth.T if rows.truth.ndim == 2 else np.arange(size)[:, None] == rows.truth
        weight = None if rows.weight is None else np.tile(rows.weight, size)
        pooled = Rows(truth.ravel(), rows.columns.ravel(), weight)
        return Scores.from_rows(pooled, direction=self.direction)

    def auc(self, average: str = "macro") -> float:
        """Return the "macro", "micro" or "weighted" AUC. Classes with no AUC are left out."""
        return self.mean("auc", average).value

    def mean(self, metric: str, average: str = "macro") -> Mean:
        """Average "auc" or "eer" over the classes, and say how many were left out."""
        metric = as_choice(metric, "metric", ("auc", "eer"))
        if as_choice(average, "average", AVERAGES) == "micro":
            return Mean(getattr(self.micro, metric))
        support = np.array([scores.n_positive for scores in self.per_class])
        values = np.array([getattr(scores, metric) for scores in self.per_class])
        return Mean.of(values, support if average == "weighted" else None)

    def macro_roc(self) -> tuple[np.ndarray, np.ndarray]:
        """Return FPR and mean TPR over the classes. Its area is the macro AUC.

        Vertical steps stay vertical, which interpolating each curve onto a grid gets wrong.
        """
        defined = [scores for scores in self.per_class if scores.has_both_classes]
        if not defined:
            return np.zeros(0), np.zeros(0)
        start, stop, rise = np.concatenate([_rises(scores) for scores in defined], axis=1)
        fpr = np.unique(np.r_[0.0, 1.0, start, stop])
        first, last = fpr.searchsorted(np.array([start, stop]))
        upright = first == last
        jump = np.bincount(first[upright], rise[upright], len(fpr))
        slope = rise[~upright] / (stop - start)[~upright]
        turns = np.bincount(first[~upright], slope, len(fpr))
        turns = turns - np.bincount(last[~upright], slope, len(fpr))
        climb = np.r_[0.0, np.cumsum(turns)[:-1] * np.diff(fpr)]
        tpr = np.cumsum(np.column_stack([climb, jump]).ravel()) / len(defined)
        return np.repeat(fpr, 2), np.clip(tpr, 0, 1)

    def _column(self, label: Any) -> int:
        return self.labels.index(as_choice(label, "label", self.labels))

    def _scores(self, column: int) -> Scores:
        if column not in self._sorted:
            rows = self.rows.one_vs_rest(column)
            self._sorted[column] = Scores.from_rows(rows, direction=self.direction)
        return self._sorted[column]


def _rises(scores: Scores) -> np.ndarray:
    """Return the FPR at which each rise of a ROC curve starts and stops, and its height."""
    keys, tp = scores.positive.distinct(0, len(scores.positive.keys))
    negative = scores.negative
    start = negative.weight_from(negative.keys.searchsorted(keys, "right"))
    stop = negative.weight_from(negative.positions(keys))
    return np.array([start / negative.total, stop / negative.total, -np.diff(tp) / tp[0]])
