"""Slow and plain answers in exact fractions, sharing no code with the package.

An undefined value is None here, and `same` matches it with the package's NaN.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import numpy as np


def share(part, whole):
    return Fraction(part) / whole if whole else None


def same(value, exact):
    """Whether a float from the package is the exact value, or NaN where that is undefined."""
    if exact is None:
        return math.isnan(value)
    return math.isclose(value, exact, rel_tol=1e-10, abs_tol=1e-12)


def counts_of(point):
    return point.tp, point.fp, point.fn, point.tn


def table_of(point):
    return [[point.tn, point.fp], [point.fn, point.tp]]


@dataclass(frozen=True)
class Point:
    threshold: float
    tp: Fraction
    fp: Fraction
    fn: Fraction
    tn: Fraction

    def rate(self, name):
        """The exact value of the `OperatingPoint` attribute `name`."""
        tp, fp, fn, tn = counts_of(self)
        if name == "mcc":
            signed = self.rate("signed_mcc_squared")
            return None if signed is None else math.copysign(math.sqrt(abs(signed)), signed)
        lead, positives, negatives = tp * tn - fp * fn, tp + fn, fp + tn
        margins = positives * negatives * (tp + fp) * (tn + fn)
        return share(
            *{
                "tpr": (tp, positives),
                "fnr": (fn, positives),
                "fpr": (fp, negatives),
                "tnr": (tn, negatives),
                "precision": (tp, tp + fp),
                "npv": (tn, tn + fn),
                "accuracy": (tp + tn, positives + negatives),
                "balanced_accuracy": (tp * negatives + tn * positives, 2 * positives * negatives),
                "f1": (2 * tp, 2 * tp + fp + fn),
                "signed_mcc_squared": (lead * abs(lead), margins),
            }[name]
        )

    def merit(self, metric):
        """A value that `Scores.best(metric)` maximises."""
        if metric == "youden":
            return self.rate("tpr") - self.rate("fpr")
        if metric == "closest":
            return -(self.rate("fpr") ** 2 + self.rate("fnr") ** 2)
        return self.rate("signed_mcc_squared" if metric == "mcc" else metric)

    def at_prevalence(self, prevalence):
        """The shares of the four outcomes if a share `prevalence` of rows were positive."""
        if prevalence is None:
            return self
        p = Fraction(prevalence)
        tpr, fpr = self.rate("tpr"), self.rate("fpr")
        return Point(self.threshold, p * tpr, (1 - p) * fpr, p * (1 - tpr), (1 - p) * (1 - fpr))


def first_best(points, merit):
    """The first point of the highest merit, skipping those where it is None."""
    return max((point for point in points if merit(point) is not None), key=merit, default=None)


class Oracle:
    """A two-class problem, answered by trying every threshold and every pair."""

    def __init__(self, positive, negative, direction=">=", weights=(None, None)):
        self.sign = 1 if direction == ">=" else -1
        self.sides = []
        for scores, weight in zip((positive, negative), weights, strict=True):
            weight = np.ones(len(scores), int) if weight is None else np.asarray(weight)
            exact = np.array([Fraction(w) for w in weight[weight > 0].tolist()], dtype=object)
            self.sides.append((np.asarray(scores)[weight > 0], exact))
        self.n_positive, self.n_negative = (sum(weight) for _, weight in self.sides)
        self.has_both_classes = bool(self.n_positive and self.n_negative)

    @classmethod
    def from_rows(cls, is_positive, score, direction=">=", weight=None):
        hit, score = np.asarray(is_positive, bool), np.asarray(score)
        weight = np.ones(len(hit), int) if weight is None else np.asarray(weight)
        return cls(score[hit], score[~hit], direction, (weight[hit], weight[~hit]))

    def _point(self, threshold, accepts):
        tp, fp = (sum(weight[accepts(scores)]) for scores, weight in self.sides)
        return Point(threshold, tp, fp, self.n_positive - tp, self.n_negative - fp)

    def at(self, threshold):
        """The counts from NumPy's own comparison with a Python float."""
        compare = np.greater_equal if self.sign > 0 else np.less_equal
        with np.errstate(over="ignore"):
            return self._point(threshold, lambda scores: compare(scores, float(threshold)))

    def _distinct(self):
        found = {score for scores, _ in self.sides for score in scores.tolist()}
        return sorted(found, reverse=self.sign > 0)

    def points(self):
        """The point past every score and the point at each score, the strictest first."""
        return [self.at(float(t)) for t in [self.sign * math.inf, *self._distinct()]]

    def curve(self):
        """The corners of the ROC curve from (0, 0), by the scores' exact values."""

        def from_on(t):
            return lambda scores: np.array(
                [self.sign * score >= self.sign * t for score in scores.tolist()], bool
            )

        none = Point(self.sign * math.inf, 0, 0, self.n_positive, self.n_negative)
        return [none, *(self._point(t, from_on(t)) for t in self._distinct())]

    def auc(self):
        positive, negative = (list(zip(s.tolist(), w, strict=True)) for s, w in self.sides)
        doubled = sum(
            v * w * (1 if p == n else 2 * (self.sign * p > self.sign * n))
            for p, v in positive
            for n, w in negative
        )
        return share(doubled, 2 * self.n_positive * self.n_negative)

    def average_precision(self, prevalence=None):
        total = sum(
            (b.tp - a.tp) * b.at_prevalence(prevalence).rate("precision")
            for a, b in pairwise(self.curve())
        )
        return share(total, self.n_positive)

    def eer(self):
        if not self.has_both_classes:
            return None
        corners = [(p.rate("fpr"), p.rate("fpr") - p.rate("fnr")) for p in self.curve()]
        (x, gap), (next_x, next_gap) = next(pair for pair in pairwise(corners) if pair[1][1] >= 0)
        return x + (next_x - x) * gap / (gap - next_gap)

    def at_eer(self):
        return first_best(self.points(), lambda p: -abs(p.rate("fpr") - p.rate("fnr")))

    def most_recall(self, allowed):
        return first_best(filter(allowed, self.points()), lambda p: p.tp)

    # A target such as 1 / 3 arrives as a float, so rates are rounded before they meet it.
    def at_fpr(self, target):
        return self.most_recall(lambda p: float(p.rate("fpr")) <= target)

    def at_tpr(self, target):
        return next(p for p in self.points() if float(p.rate("tpr")) >= target)

    def at_precision(self, target, prevalence=None):
        return self.most_recall(
            lambda p: p.tp + p.fp and float(p.at_prevalence(prevalence).rate("precision")) >= target
        )

    def best(self, metric, prevalence=None):
        return first_best(self.points(), lambda p: p.at_prevalence(prevalence).merit(metric))

    def cheapest(self, fp_cost=1, fn_cost=1, prevalence=None):
        def saving(point):
            point = point.at_prevalence(prevalence)
            return -(Fraction(fp_cost) * point.fp + Fraction(fn_cost) * point.fn)

        return first_best(self.points(), saving)

    def min_dcf(self, p_target=0.01, c_miss=1, c_fa=1):
        if not self.has_both_classes:
            return None
        miss, alarm = c_miss * Fraction(p_target), c_fa * (1 - Fraction(p_target))
        costs = [miss * p.rate("fnr") + alarm * p.rate("fpr") for p in self.points()]
        return min(miss, *costs) / min(miss, alarm)  # Accepting nothing always counts.


def confusion(y_true, y_pred, labels, weight=None):
    """The matrix as lists, with a last row and column if `labels` leaves classes out."""
    labels = list(labels)
    size = len(labels) + any(label not in labels for label in [*y_true, *y_pred])
    counts = [[0] * size for _ in range(size)]
    for row, pair in enumerate(zip(y_true, y_pred, strict=True)):
        true, predicted = (labels.index(c) if c in labels else len(labels) for c in pair)
        counts[true][predicted] += 1 if weight is None else Fraction(weight[row])
    return counts


def one_vs_rest(y_true, y_pred, label, weight=None):
    hits = ([entry == label for entry in side] for side in (y_true, y_pred))
    (tn, fp), (fn, tp) = confusion(*hits, [False, True], weight)
    return Point(math.nan, tp, fp, fn, tn)
