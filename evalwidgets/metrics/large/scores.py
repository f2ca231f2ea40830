"""`ReducedScores`: exact answers from one whole class and the runs of the other."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from ...inputs.chunks import ScoreChunks
from ...inputs.errors import InputError
from ...inputs.options import as_direction, as_number, as_open_rate
from ..point import OperatingPoint, ratio
from ..scores import Scores
from . import reduction
from .runs import Runs, require_unchanged


def chunked_scores(classes: Sequence[ScoreChunks], direction: str) -> Scores:
    """Return the `Scores` of the positive and the negative chunks, reduced only if need be."""
    sign = 1 if as_direction(direction) == ">=" else -1
    sides = reduction.reduced_sides(classes[0], classes[1], sign)
    scores = object.__new__(ReducedScores if any(isinstance(s, Runs) for s in sides) else Scores)
    scores.direction = direction
    scores.positive, scores.negative = sides
    return scores


class ReducedScores(Scores):
    """Scores of which one class is too large to keep, and is held as `Runs`.

    The ROC is straight along a run, so its area, its crossing and every optimum of a measure
    that gains from a true positive and loses from a false one need nothing more. A point inside
    a run takes a pass over the data, after which that run's thresholds are known for good.
    `sweep()` and `roc()` give the known thresholds, which hold every corner of the curve.
    """

    is_reduced = True

    @property
    def _runs(self) -> Runs:
        runs = self.positive if isinstance(self.positive, Runs) else self.negative
        assert isinstance(runs, Runs)
        return runs

    def at(self, threshold: float) -> OperatingPoint:
        """Return the point at `threshold`, or at the nearest one whose counts are known.

        It never reads the data. The point's `threshold` is the one that its counts belong to.
        """
        threshold, runs = as_number(threshold, "threshold"), self._runs
        limit = self.sign * threshold
        if (run := runs.split_by(limit)) is None:
            return super().at(threshold)
        low = runs.keys[run]
        stricter = min(key for side in self.sides if (key := side.next_above(low)) is not None)
        nearest = min(stricter, low, key=lambda key: abs(float(key) - limit))
        return super().at(self._threshold(nearest))

    def exactly_at(self, threshold: float) -> OperatingPoint:
        """Return the point at this very threshold, with a pass if its counts are not known."""
        run = self._runs.split_by(self.sign * as_number(threshold, "threshold"))
        if run is not None:
            self._open(run)
        return self.at(threshold)

    def neighbour(self, threshold: float, *, higher: bool) -> float:
        """Return the nearest higher, or lower, known threshold that changes a count."""
        return super().neighbour(self.at(threshold).threshold, higher=higher)

    def at_eer(self) -> OperatingPoint:
        """Return the real threshold with the smallest gap between FPR and FNR."""
        if self.has_both_classes:
            self._open_from(self._crossing())
        return super().at_eer()

    def at_tpr(self, tpr: float) -> OperatingPoint:
        """Return the strictest point with TPR at least `tpr`."""
        self._open_from(self.sign * super().at_tpr(tpr).threshold)
        return super().at_tpr(tpr)

    def at_flagged(self, count: float, *, prevalence: float | None = None) -> OperatingPoint:
        """Return the point of highest recall among those that flag at most `count` rows."""
        point = super().at_flagged(count, prevalence=prevalence)
        if self._runs is self.positive and point.fn:
            # Part of the first run left out may still fit.
            self._open(int(self.positive.keys.searchsorted(self.sign * point.threshold)) - 1)
        return super().at_flagged(count, prevalence=prevalence)

    def roc(self, drop_intermediate: bool = True) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return exact points that trace the whole ROC, without some inside straight stretches."""
        if not drop_intermediate:
            raise InputError(
                "drop_intermediate=False asks for every threshold, and these scores are too many "
                "to keep. Leave it True for the same curve through fewer points."
            )
        return super().roc()

    def average_precision_at(self, prevalence: float | None) -> float:
        """Return the average precision if a share `prevalence` of rows were positive.

        Where the positives are reduced, this takes a pass for every `MAX_KEPT` of them, because
        precision changes along a run, in steps that depend on its ties.
        """
        if self._runs is self.negative or not self.n_negative:
            return super().average_precision_at(prevalence)
        if prevalence is not None:
            prevalence = as_open_rate(prevalence, "prevalence")
        if prevalence not in self._average_precisions:
            self._average_precisions[prevalence] = self._average_precision_by_passes(prevalence)
        return self._average_precisions[prevalence]

    @cached_property
    def _average_precisions(self) -> dict[float | None, float]:
        return {}

    def _average_precision_by_passes(self, prevalence: float | None) -> float:
        runs, total, weight = self._runs, 0.0, 0
        # The preview counts rows, as memory does, where the runs count weight.
        sample, n_passes = (
            runs.source.preview().keys,
            runs.source.chunks.n_rows // reduction.MAX_KEPT,
        )
        cuts = runs.highs.searchsorted(sample[:: math.ceil(len(sample) / (n_passes + 1))][1:])
        for start, stop in pairwise(np.unique(np.r_[0, cuts, len(runs.keys)]).tolist()):
            inside = runs.source.between(runs.keys[start], runs.highs[stop - 1])
            weight += inside.total
            for block in inside.blocks():
                keys, tp = inside.distinct(*block)
                fp = self.negative.weight_from(self.negative.positions(keys))
                steps = self._descending(keys, tp[:-1] + runs.weight_from(stop), fp)
                total += steps.reweighted(prevalence).precision @ -np.diff(tp)[::-1]
        require_unchanged(math.isclose(weight, self.n_positive, rel_tol=1e-10))
        return ratio(total, self.n_positive)

    def _open_from(self, key: Any) -> None:
        """Open the run that starts at `key`, if one does."""
        keys = self._runs.keys
        if (
            key <= float(keys[-1])
            and keys[run := int(keys.searchsorted(keys.dtype.type(key)))] == key
        ):
            self._open(run)

    def _open(self, run: int) -> None:
        # One assignment after the pass, so that an interrupt leaves the old runs in place.
        name = "positive" if self._runs is self.positive else "negative"
        setattr(self, name, self._runs.opened(run))
