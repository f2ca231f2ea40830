"""The four counts of a decision, and every rate that follows from them."""

import math
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

import numpy as np

from ..inputs.options import as_amount, as_open_rate

Value = TypeVar("Value", float, np.ndarray)


def ratio(numerator: Any, denominator: Any) -> Any:
    """Divide numbers or arrays, with 0/0 as NaN and no warning."""
    if isinstance(numerator, np.ndarray) or isinstance(denominator, np.ndarray):
        with np.errstate(invalid="ignore", divide="ignore"):
            return numerator / denominator
    return float(numerator / denominator) if denominator else math.nan


@dataclass(frozen=True)
class Counts(Generic[Value]):
    """Counts at one threshold or at many. Each formula serves numbers and arrays alike."""

    threshold: Value
    tp: Value
    fp: Value
    fn: Value
    tn: Value

    @property
    def total(self) -> Value:
        """All rows."""
        return self.tp + self.fp + self.fn + self.tn

    @property
    def flagged(self) -> Value:
        """Rows called positive: TP + FP."""
        return self.tp + self.fp

    @property
    def tpr(self) -> Value:
        """True positive rate, also `recall` and `tar`: TP / (TP + FN)."""
        return ratio(self.tp, self.tp + self.fn)

    @property
    def fpr(self) -> Value:
        """False positive rate, also `far`: FP / (FP + TN)."""
        return ratio(self.fp, self.fp + self.tn)

    @property
    def fnr(self) -> Value:
        """False negative rate, also `frr`: FN / (TP + FN)."""
        return ratio(self.fn, self.tp + self.fn)

    @property
    def tnr(self) -> Value:
        """True negative rate, also `specificity`: TN / (FP + TN)."""
        return ratio(self.tn, self.fp + self.tn)

    recall = tar = tpr
    far = fpr
    frr = fnr
    specificity = tnr

    @property
    def precision(self) -> Value:
        """TP / (TP + FP)."""
        return ratio(self.tp, self.flagged)

    @property
    def npv(self) -> Value:
        """Negative predictive value: TN / (TN + FN)."""
        return ratio(self.tn, self.tn + self.fn)

    @property
    def accuracy(self) -> Value:
        """(TP + TN) / all rows."""
        return ratio(self.tp + self.tn, self.total)

    @property
    def balanced_accuracy(self) -> Value:
        """The mean of TPR and TNR."""
        return (self.tpr + self.tnr) / 2

    @property
    def hter(self) -> Value:
        """Half total error rate: the mean of FPR and FNR."""
        return (self.fpr + self.fnr) / 2

    @property
    def f1(self) -> Value:
        """2TP / (2TP + FP + FN)."""
        doubled = 2 * self.tp
        return ratio(doubled, doubled + self.fp + self.fn)

    def fbeta(self, beta: float) -> Value:
        """The F-score that counts recall `beta` times as much as precision."""
        squared = as_amount(beta, "beta") ** 2
        hits = (1 + squared) * self.tp
        return ratio(hits, hits + squared * self.fn + self.fp)

    @property
    def mcc(self) -> Value:
        """Matthews correlation coefficient."""
        # As floats, because the product of four margins overflows int64 from 110,000 rows.
        tp, fp, fn, tn = (1.0 * count for count in (self.tp, self.fp, self.fn, self.tn))
        return ratio(tp * tn - fp * fn, ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5)

    def cost(self, fp_cost: float = 1, fn_cost: float = 1) -> Value:
        """The expected cost of one row."""
        return ratio(fp_cost * self.fp + fn_cost * self.fn, self.total)

    def reweighted(self, prevalence: float | None) -> Self:
        """Return the counts expected of as many rows if a share `prevalence` were positive."""
        if prevalence is None:
            return self
        prevalence = as_open_rate(prevalence, "prevalence")
        positives, negatives = self.total * prevalence, self.total * (1 - prevalence)
        return replace(
            self,
            tp=positives * self.tpr,
            fp=negatives * self.fpr,
            fn=positives * self.fnr,
            tn=negatives * self.tnr,
        )


@dataclass(frozen=True)
class OperatingPoint(Counts[float]):
    """What one threshold does. Counts are whole unless weights are not; 0/0 is NaN.

    >>> point = OperatingPoint(threshold=0.5, tp=3, fp=1, fn=1, tn=5)
    >>> point.precision, point.accuracy
    (0.75, 0.8)
    """


@dataclass(frozen=True)
class Sweep(Counts[np.ndarray]):
    """Many operating points as arrays, from the strictest threshold to the loosest."""

    def __len__(self) -> int:
        return len(self.tp)

    def take(self, keep: np.ndarray | slice) -> "Sweep":
        """Return the points that an index, mask or slice picks."""
        return Sweep(*(a[keep] for a in (self.threshold, self.tp, self.fp, self.fn, self.tn)))
