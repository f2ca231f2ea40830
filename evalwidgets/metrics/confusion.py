"""A confusion matrix together with the rows and the scores behind it."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..inputs.chunks import is_chunked
from ..inputs.classes import ClassRows, Predictions, merged_classes
from ..inputs.confusion import are_probabilities, positive_class, scored_predictions
from ..inputs.errors import InputError
from .class_scores import ClassScores
from .listing import Listing
from .matrix import AVERAGES, ConfusionMatrix, Mean
from .scores import Scores

_RATES = ("precision", "recall", "specificity", "f1")
_SCORED = ("auc", "eer")


@dataclass(frozen=True, eq=False)
class Confusion:
    """`rows` is None for a matrix made from counts or from Dask, and `scores` is optional.

    `positive` is the positive one of two classes, where that is known.
    """

    matrix: ConfusionMatrix
    rows: Predictions | None = None
    scores: ClassScores | None = None
    positive: Any = None

    @classmethod
    def from_predictions(
        cls,
        y_true: Any,
        y_pred: Any = None,
        *,
        y_score: Any = None,
        labels: Any = None,
        score_labels: Any = None,
        pos_label: Any = None,
        sample_weight: Any = None,
        data: Any = None,
    ) -> "Confusion":
        """Take `ConfusionMatrixWidget`'s data arguments. `y_true` may be a finished matrix."""
        counting = {"labels": labels, "sample_weight": sample_weight, "data": data}
        rows = scores = None
        if isinstance(y_true, ConfusionMatrix):
            if any(value is not None for value in (y_pred, y_score, *counting.values())):
                raise InputError("Counts have no rows, so they take no other data argument.")
            matrix = y_true
        elif is_chunked(y_true, y_pred, y_score, sample_weight, data):
            if y_score is not None:
                raise InputError("y_score needs rows in memory. With Dask, pass only y_pred.")
            matrix = ConfusionMatrix.from_predictions(y_true, y_pred, **counting)
        else:
            rows, columns = scored_predictions(
                y_true, y_pred, y_score, score_labels=score_labels, pos_label=pos_label, **counting
            )
            matrix = ConfusionMatrix.from_rows(rows)
            scores = ClassScores(columns) if columns else None
        positive = positive_class(matrix.classes, pos_label)
        return cls(matrix, rows, scores, None if matrix.has_other else positive)

    def merged(self, merge: Any) -> "Confusion":
        """Join classes. A group scores the sum of its probabilities, or its largest other score."""
        if not merge:
            return self
        matrix, groups = self.matrix.merged(merge), merged_classes(self.matrix.classes, merge)
        rows = self.rows and replace(
            self.rows,
            true=groups.codes[self.rows.true],
            predicted=groups.codes[self.rows.predicted],
            classes=matrix.classes,
            n_listed=matrix.n_listed,
        )
        becomes = {
            c: groups.classes[i] for c, i in zip(self.matrix.classes, groups.codes, strict=True)
        }
        scores = self.scores and ClassScores(_merged_columns(self.scores.rows, becomes))
        return Confusion(matrix, rows, scores)

    @cached_property
    def labels(self) -> list[Any]:
        """The class of each row and column."""
        return self.matrix.labels

    @cached_property
    def position(self) -> dict[Any, int]:
        """The row and column of each class. Those that `labels=` left out share the last."""
        listed = self.matrix.n_listed
        found = {label: min(at, listed) for at, label in enumerate(self.matrix.classes)}
        return found | {self.labels[-1]: len(self.labels) - 1}

    def is_class(self, label: Any) -> bool:
        """Tell a real class from "other"."""
        return self.position[label] < self.matrix.n_listed

    def class_scores(self, label: Any) -> Scores | None:
        """Return a class against the rest, if it has a column of scores."""
        has_column = self.scores is not None and label in self.scores.labels
        return self.scores.one_vs_rest(label) if self.scores and has_column else None

    def listing(self, true: Any, predicted: Any) -> Listing | None:
        """Return the rows of a cell, most confident first where there are scores."""
        rows = self.rows
        if rows is None:
            return None
        keep = np.minimum(rows.true, rows.n_listed) == self.position[true]
        keep &= np.minimum(rows.predicted, rows.n_listed) == self.position[predicted]
        found = np.flatnonzero(keep if rows.weight is None else keep & (rows.weight > 0))
        if self.scores is None:
            return Listing(found, None, len(found))
        column_of = {label: column for column, label in enumerate(self.scores.labels)}
        columns = np.array([column_of.get(c, -1) for c in rows.classes])[rows.predicted[found]]
        confidence = np.where(columns < 0, math.nan, self.scores.rows.columns[columns, found])
        order = np.argsort(-confidence, kind="stable")
        return Listing(found[order], confidence[order], len(found))

    @cached_property
    def per_class(self) -> dict[str, np.ndarray]:
        """Support and each metric, with an entry for each listed class."""
        each = self.matrix.per_class.take(slice(self.matrix.n_listed))
        table = {"support": each.tp + each.fn} | {rate: getattr(each, rate) for rate in _RATES}
        if self.scores:
            by_label = dict(zip(self.scores.labels, self.scores.per_class, strict=True))
            listed = self.labels[: self.matrix.n_listed]
            for name in _SCORED:
                table[name] = np.array([getattr(by_label.get(c), name, math.nan) for c in listed])
        return table

    def mean(self, metric: str, how: str) -> Mean:
        """Average a column of `per_class` over the listed classes."""
        table = self.per_class
        if metric == "support":
            return Mean(table["support"].sum().item())
        if metric in _RATES:
            return self.matrix.mean(metric, how)
        if how == "micro":
            return self._listed_scores.mean(metric, how) if self._listed_scores else Mean(math.nan)
        return Mean.of(table[metric], table["support"] if how == "weighted" else None)

    @cached_property
    def _listed_scores(self) -> ClassScores | None:
        if self.scores is None or not self.matrix.has_other:
            return self.scores
        rows = self.scores.rows
        kept = [at for at, c in enumerate(rows.classes) if c in self.position and self.is_class(c)]
        if not kept:
            return None
        classes = tuple(rows.classes[at] for at in kept)
        truth = rows.truth[:, None] == np.array(kept)
        return ClassScores(ClassRows(truth, rows.columns[kept], classes, rows.weight))

    def macro_roc(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the mean ROC curve of the listed classes."""
        scores = self._listed_scores
        return scores.macro_roc() if scores else (np.zeros(0), np.zeros(0))

    def averages(self) -> dict[str, dict[str, Mean]]:
        """Return the macro, micro and weighted mean of each column of `per_class`."""
        return {how: {name: self.mean(name, how) for name in self.per_class} for how in AVERAGES}


def _merged_columns(rows: ClassRows, becomes: dict[Any, Any]) -> ClassRows:
    targets = [becomes.get(label, label) for label in rows.classes]
    position = {label: at for at, label in enumerate(dict.fromkeys(targets))}
    codes = np.array([position[label] for label in targets])
    join = np.add if are_probabilities(rows.columns) else np.maximum
    columns = np.array([join.reduce(rows.columns[codes == at]) for at in range(len(position))])
    return ClassRows(codes[rows.truth], columns, tuple(position), rows.weight)
