"""Searches for the threshold that meets a constraint or maximises a measure."""

import math
from bisect import bisect_left
from collections.abc import Callable
from typing import Any

import numpy as np

from ..inputs.errors import InputError
from ..inputs.options import as_amount, as_choice, as_rate
from .point import Counts, OperatingPoint, Sweep
from .ranking import Ranking

Objective = Callable[[Counts[Any]], Any]

# Equal fractions of different counts can differ by this share after a few roundings.
_TIE = 8 * np.finfo(np.float64).eps

# The same for sums of fractional weights, which are rounded at every row: 0.1 + 0.2 > 0.3.
_WEIGHTED_TIE = 1e-12

OBJECTIVES: dict[str, Objective] = {
    "f1": lambda c: c.f1,
    # TPR + TNR times both class sizes, which is exact where the sum of rates is not.
    "youden": lambda c: 1.0 * c.tp * (c.fp + c.tn) + 1.0 * c.tn * (c.tp + c.fn),
    "closest": lambda c: -(c.fpr**2 + c.fnr**2),
    "mcc": lambda c: c.mcc,
    "accuracy": lambda c: c.accuracy,
}


class UnreachableError(InputError):
    """No threshold meets a target. `nearest` is the point that comes closest."""

    def __init__(self, message: str, nearest: OperatingPoint | None = None) -> None:
        super().__init__(message)
        self.nearest = nearest


def _unreachable(wanted: str, measure: str, best: float, point: OperatingPoint) -> UnreachableError:
    return UnreachableError(
        f"No threshold gives {wanted}. The best that can be had is {measure} {best:.6g}, "
        f"at threshold {point.threshold!r}.",
        point,
    )


class Search(Ranking):
    """Finding thresholds. On a tie the stricter one wins."""

    def at_eer(self) -> OperatingPoint:
        """Return the real threshold with the smallest gap between FPR and FNR."""
        self._require("EER", positives=True, negatives=True)
        key = self._crossing()
        pair = (self._just_stricter(key), self._at_key(key))
        first, second = (abs(self._imbalance(point.tp, point.fp)) for point in pair)
        noise = 0 if self.counts_rows else _WEIGHTED_TIE * self.n_positive * self.n_negative
        return pair[1] if second < first - noise else pair[0]

    def at_fpr(self, fpr: float) -> OperatingPoint:
        """Return the point of highest TPR among those with FPR at most `fpr`: TAR@FAR."""
        fpr = as_rate(fpr, "fpr")
        self._require("FPR", negatives=True)
        keys, most = self.positive.keys, fpr + self._slack(fpr)
        accepted, total = self.negative.accepted, self.n_negative
        at = bisect_left(keys, True, key=lambda key: accepted(float(key)) / total <= most)
        point = self._at_key(keys[at]) if at < len(keys) else self.strictest()
        if point.fpr > most:
            raise _unreachable(f"FPR at most {fpr:g}", "FPR", point.fpr, point)
        return point

    def at_tpr(self, tpr: float) -> OperatingPoint:
        """Return the strictest point with TPR at least `tpr`."""
        tpr = as_rate(tpr, "tpr")
        self._require("TPR", positives=True)
        side, total, least = self.positive, self.n_positive, tpr - self._slack(tpr)
        short = bisect_left(
            range(len(side.keys)), True, key=lambda at: side.weight_from(at) / total < least
        )
        return self._at_key(side.keys[short - 1]) if tpr else self.strictest()

    def at_precision(self, precision: float, *, prevalence: float | None = None) -> OperatingPoint:
        """Return the point of highest recall among those with at least this precision."""
        precision = as_rate(precision, "precision")
        self._require("Precision", positives=True, negatives=prevalence is not None)
        least = precision - self._slack(precision, prevalence)
        point = self._most_recall(lambda c: c.reweighted(prevalence).precision >= least)
        if point is None:
            # Among equally precise points, the one of highest recall is the one to offer.
            best = self.maximise(lambda c: c.precision, prevalence).reweighted(prevalence).precision
            nearest = self.at_precision(best, prevalence=prevalence)
            raise _unreachable(f"precision at least {precision:g}", "precision", best, nearest)
        return point

    def at_flagged(self, count: float, *, prevalence: float | None = None) -> OperatingPoint:
        """Return the point of highest recall among those that flag at most `count` rows."""
        count = as_amount(count, "count")
        both = prevalence is not None
        self._require("A count at a prevalence", positives=both, negatives=both)
        point = self._most_recall(lambda c: c.reweighted(prevalence).flagged <= count)
        if point is None:
            point = self.strictest()
            raise _unreachable(f"at most {count:g} flagged", "flagged", point.flagged, point)
        return point

    def best(
        self, metric: str = "f1", *, beta: float = 1.0, prevalence: float | None = None
    ) -> OperatingPoint:
        """Return the point that maximises a metric, re-weighted to `prevalence` if given.

        Parameters
        ----------
        metric : {"f1", "fbeta", "youden", "closest", "mcc", "accuracy"}
            "youden" is TPR - FPR, and "closest" is nearness to the ROC's corner (0, 1).
        """
        metric = as_choice(metric, "metric", [*OBJECTIVES, "fbeta"])
        both = prevalence is not None or metric in ("youden", "closest", "mcc")
        self._require(metric, positives=both, negatives=both)
        objective = OBJECTIVES.get(metric, lambda c: c.fbeta(beta))
        if metric in ("youden", "closest"):  # Prevalence leaves TPR and FPR as they are.
            prevalence = None
        point = self._best_step(objective, prevalence)
        if point is None or (metric == "mcc" and not point.mcc > _WEIGHTED_TIE):
            # At or below chance, a further false positive can raise MCC, so try every point.
            sweep = self._recounted(self.sweep().take(slice(1, None)))
            at = self._first_best(objective(sweep.reweighted(prevalence)))
            point = None if at is None else self.at(sweep.threshold[at])
        if point is None:
            raise UnreachableError(f"{metric} is undefined at every threshold of these scores.")
        return point

    def cheapest(
        self, fp_cost: float = 1, fn_cost: float = 1, prevalence: float | None = None
    ) -> OperatingPoint:
        """Return the point of lowest expected cost, with its counts as they are in the data."""
        costs = as_amount(fp_cost, "fp_cost"), as_amount(fn_cost, "fn_cost")
        both = prevalence is not None
        self._require("Cost at a prevalence", positives=both, negatives=both)
        return self.maximise(lambda c: -c.cost(*costs), prevalence)

    def maximise(self, objective: Objective, prevalence: float | None = None) -> OperatingPoint:
        """Return the best point for an objective that never gains from a false positive."""
        return self._best_step(objective, prevalence) or self.strictest()

    def _best_step(self, objective: Objective, prevalence: float | None) -> OperatingPoint | None:
        def best_of(steps: Sweep, _: np.ndarray) -> tuple[float, float]:
            values = objective(self._recounted(steps).reweighted(prevalence))
            at = self._first_best(values) or 0
            return values[at], steps.threshold[at]

        first = self.strictest()
        found = [(objective(first.reweighted(prevalence)), first.threshold)]
        found += self.over_steps(best_of)
        at = self._first_best(np.array([value for value, _ in found]))
        return None if at is None else self.at(found[at][1])

    def _most_recall(self, allowed: Objective) -> OperatingPoint | None:
        return self._best_step(lambda c: np.where(allowed(c), c.tp, math.nan), None)

    def _first_best(self, values: np.ndarray) -> int | None:
        """Return the first position that ties for the maximum, or None if all are undefined."""
        best, tie = np.fmax.reduce(values), _TIE if self.counts_rows else _WEIGHTED_TIE
        return None if math.isnan(best) else int(np.argmax(values >= best - abs(best) * tie))

    def _slack(self, rate: float, prevalence: float | None = None) -> float:
        """Return how far rounding may leave a rate of fractional counts from a target it meets."""
        exact = self.counts_rows and prevalence is None
        return 0.0 if exact else _WEIGHTED_TIE * min(rate, 1 - rate)

    def _imbalance(self, tp: Any, fp: Any) -> Any:
        """FPR - FNR times both class sizes, which is exact for whole counts."""
        return fp * self.n_positive - (self.n_positive - tp) * self.n_negative

    def _crossing(self) -> Any:
        """Return the strictest key at which FPR has reached FNR."""

        def not_reached(key: Any) -> bool:
            tp, fp = self.positive.at_or_above(key), self.negative.at_or_above(key)
            return self._imbalance(tp, fp) < 0

        few, many = sorted((self.positive.keys, self.negative.keys), key=len)
        end = bisect_left(few, True, key=not_reached)
        # Of the larger class, only the keys between two neighbours of the smaller are left to try.
        low = many.searchsorted(few[end - 1]) if end else 0
        high = many.searchsorted(few[end]) if end < len(few) else len(many)
        ends = (few, end), (many, bisect_left(many, True, low, high, key=not_reached))
        return max(keys[end - 1] for keys, end in ends if end)

    def _require(self, what: str, *, positives: bool = False, negatives: bool = False) -> None:
        for needed, total, name in (
            (positives, self.n_positive, "positive"),
            (negatives, self.n_negative, "negative"),
        ):
            if needed and not total:
                raise UnreachableError(f"{what} is undefined, because there are no {name} rows.")
