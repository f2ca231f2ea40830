"""`ConfusionMatrix`: counts of true against predicted classes, and what follows from them."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..inputs.chunks import is_chunked
from ..inputs.classes import Predictions, counted, merged_classes, predictions
from ..inputs.options import as_choice, as_count
from ..inputs.survey import chunked_predictions
from .cells import Cells
from .large.matrix import counted_chunks
from .point import OperatingPoint, Sweep, ratio

AVERAGES = ("macro", "micro", "weighted")
NORMALIZATIONS = ("true", "pred", "all")


@dataclass(frozen=True)
class Mean:
    """An average over classes, and how many classes it left out as undefined."""

    value: float
    left_out: int = 0

    @classmethod
    def of(cls, values: np.ndarray, weights: np.ndarray | None = None) -> "Mean":
        """Average the values that are defined."""
        defined = ~np.isnan(values)
        kept = (np.ones(len(values)) if weights is None else weights)[defined]
        return cls(ratio((values[defined] * kept).sum(), kept.sum()), int((~defined).sum()))


class ConfusionMatrix:
    """Counts with truth in the rows and predictions in the columns.

    Classes that `labels=` leaves out of `from_predictions` gather in a last "other" row and
    column. Accuracy, MCC and kappa still come from every class, and averages from those listed.

    Parameters
    ----------
    counts : array-like of shape (classes, classes)
    labels : sequence, optional
        The class of each row and column: by default a frame's own names, else 0, 1, 2 and so on.

    Examples
    --------
    >>> matrix = ConfusionMatrix([[5, 1], [2, 2]], labels=["cat", "dog"])
    >>> matrix.accuracy, matrix.one_vs_rest("dog").recall
    (0.7, 0.5)
    """

    #: Every class, those that `labels=` named first, and their filled cells.
    classes: tuple[Any, ...]
    n_listed: int
    cells: Cells

    def __init__(self, counts: Any, labels: Any = None) -> None:
        self._count(counted(counts, labels))

    @classmethod
    def from_predictions(
        cls,
        y_true: Any,
        y_pred: Any,
        *,
        labels: Any = None,
        sample_weight: Any = None,
        data: Any = None,
    ) -> "ConfusionMatrix":
        """Count labels. Classes follow `labels`, else a categorical's own order, else sort."""
        options = {"labels": labels, "sample_weight": sample_weight, "data": data}
        if is_chunked(y_true, y_pred, sample_weight, data):
            return cls.from_rows(counted_chunks(chunked_predictions(y_true, y_pred, **options)))
        return cls.from_rows(predictions(y_true, y_pred, **options))

    @classmethod
    def from_rows(cls, rows: Predictions) -> "ConfusionMatrix":
        """Count rows that `inputs` has checked."""
        matrix = cls.__new__(cls)
        matrix._count(rows)
        return matrix

    def _count(self, rows: Predictions) -> None:
        self.classes, self.n_listed = rows.classes, rows.n_listed
        self.cells = Cells.count(rows.true, rows.predicted, rows.weight, len(rows.classes))

    def __repr__(self) -> str:
        return f"ConfusionMatrix({len(self.labels):,} classes, {self.total:,} rows)"

    @property
    def has_other(self) -> bool:
        """Whether `labels=` left classes out."""
        return self.n_listed < len(self.classes)

    @property
    def labels(self) -> list[Any]:
        """The class of each row and column of `counts`."""
        other = "other"
        while other in self.classes:
            other += " classes"
        return [*self.classes[: self.n_listed], *[other] * self.has_other]

    @cached_property
    def shown(self) -> Cells:
        """The filled cells of `counts`."""
        if not self.has_other:
            return self.cells
        return self.cells.regrouped(np.minimum(np.arange(self.cells.size), self.n_listed))

    @cached_property
    def counts(self) -> np.ndarray:
        """The matrix, read-only."""
        counts = self.shown.dense()
        counts.flags.writeable = False
        return counts

    @property
    def total(self) -> float:
        """The number of rows, or their weight."""
        return self.cells.total

    @cached_property
    def correct(self) -> float:
        """The number of rows whose prediction is their true class, or their weight."""
        return self.cells.values[self.cells.rows == self.cells.columns].sum().item()

    @property
    def accuracy(self) -> float:
        """The share of rows that are correct."""
        return ratio(self.correct, self.total)

    @property
    def balanced_accuracy(self) -> float:
        """The mean recall of the classes that have true rows."""
        return Mean.of(self.per_class.recall).value

    @property
    def mcc(self) -> float:
        """Matthews correlation coefficient, in Gorodkin's form for any number of classes."""
        true, predicted = self.cells.row_totals, self.cells.column_totals
        spread = _pairs_apart(true, true) * _pairs_apart(predicted, predicted)
        return ratio(self._agreement_over_chance(), math.sqrt(spread))

    @property
    def kappa(self) -> float:
        """Cohen's kappa."""
        apart = _pairs_apart(self.cells.row_totals, self.cells.column_totals)
        return ratio(self._agreement_over_chance(), apart)

    def _agreement_over_chance(self) -> float:
        by_chance = (1.0 * self.cells.row_totals * self.cells.column_totals).sum()
        return float(self.correct) * self.total - by_chance

    @cached_property
    def per_class(self) -> Sweep:
        """Each of `classes` against the rest, as arrays. There is no threshold: it is NaN."""
        cells = self.cells
        mistakes = cells.where(cells.rows != cells.columns)
        tp, fp, fn = cells.diagonal, mistakes.column_totals, mistakes.row_totals
        # With fractional weights, the subtraction can leave a trace where the answer is 0.
        touched = np.bincount(np.r_[cells.rows, mistakes.columns], minlength=cells.size)
        tn = np.where(touched < len(cells.values), np.maximum(cells.total - tp - fp - fn, 0), 0)
        return Sweep(np.full(cells.size, math.nan), tp, fp, fn, tn)

    def normalized(self, over: str) -> np.ndarray:
        """Return shares of each "true" row, each "pred" column, or "all". An empty one is NaN."""
        index = np.arange(self.shown.size)
        over = as_choice(over, "normalize", NORMALIZATIONS)
        return ratio(self.counts, self.shown.denominators(over, index[:, None], index[None, :]))

    def one_vs_rest(self, label: Any) -> OperatingPoint:
        """Return the counts with one class positive and all others negative."""
        at, each = self.classes.index(as_choice(label, "label", self.classes)), self.per_class
        return OperatingPoint(math.nan, *(c.item(at) for c in (each.tp, each.fp, each.fn, each.tn)))

    def average(self, metric: str, how: str = "macro") -> float:
        """Average "precision", "recall", "specificity" or "f1" over the listed classes.

        A class with true rows that is never predicted counts as precision 0. Other undefined
        values are left out; `mean` also says how many.
        """
        return self.mean(metric, how).value

    def mean(self, metric: str, how: str = "macro") -> Mean:
        """Return `average`, with the number of classes it left out."""
        metric = as_choice(metric, "metric", ("precision", "recall", "specificity", "f1"))
        each = self.per_class.take(slice(self.n_listed))
        if as_choice(how, "average", AVERAGES) == "micro":
            sums = (count.sum().item() for count in (each.tp, each.fp, each.fn, each.tn))
            return Mean(getattr(OperatingPoint(math.nan, *sums), metric))
        values, support = getattr(each, metric), each.tp + each.fn
        if metric == "precision":
            values = np.where(np.isnan(values) & (support > 0), 0.0, values)
        return Mean.of(values, support if how == "weighted" else None)

    def most_confused(self, n: int = 10) -> list[tuple[Any, Any, float]]:
        """Return the `n` largest mistakes as (true, predicted, count), earlier classes first."""
        cells = self.cells.where(self.cells.rows != self.cells.columns)
        order = np.argsort(-cells.values, kind="stable")[: as_count(n, "n")]
        return [
            (self.classes[cells.rows[i]], self.classes[cells.columns[i]], cells.values.item(i))
            for i in order
        ]

    def merged(self, merge: Any) -> "ConfusionMatrix":
        """Return the matrix with classes joined, as in `{"vehicle": ["car", "truck"]}`."""
        groups, cells = merged_classes(self.classes, merge), self.cells
        listed = int(groups.codes[: self.n_listed].max()) + 1
        true, predicted = groups.codes[cells.rows], groups.codes[cells.columns]
        return self.from_rows(Predictions(true, predicted, groups.classes, listed, cells.values))


def _pairs_apart(first: np.ndarray, second: np.ndarray) -> float:
    """Return the number of pairs, one row from each tally, whose classes differ."""
    return float((1.0 * first * (second.sum() - second)).sum())
