"""Two classes' sorted scores, and the counts that any threshold gives on them."""

import math
from bisect import bisect_left
from collections.abc import Callable
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from ..inputs.options import as_number
from ..parallel import each
from .point import OperatingPoint, Sweep
from .side import BLOCK, Side
from .sorting import tie_edges

Result = TypeVar("Result")

# Points taken from each class for drawing, at each of three spacings.
_OUTLINE_POINTS = 1200

_NONE = np.array([math.inf]), np.array([0]), np.array([0])


class Ranking:
    """Counting at thresholds. `Scores` adds the measures and the searches for a threshold."""

    positive: Side
    negative: Side
    direction: str

    @property
    def sign(self) -> int:
        """1 where high scores are positive and -1 where low ones are: key = sign * score."""
        return 1 if self.direction == ">=" else -1

    @property
    def n_positive(self) -> Any:
        """The number of positive rows, or their total weight."""
        return self.positive.total

    @property
    def n_negative(self) -> Any:
        """The number of negative rows, or their total weight."""
        return self.negative.total

    @property
    def has_both_classes(self) -> bool:
        """Whether there is a curve: without both classes, AUC and EER are NaN."""
        return bool(self.n_positive and self.n_negative)

    @property
    def counts_rows(self) -> bool:
        """Whether counts are whole numbers of rows, as they are without fractional weights."""
        return self.positive.counts_rows and self.negative.counts_rows

    @property
    def sides(self) -> list[Side]:
        """The classes that have rows."""
        return [side for side in (self.positive, self.negative) if len(side.keys)]

    @property
    def extent(self) -> tuple[float, float]:
        """The lowest and the highest score."""
        ends = [self._threshold(side.keys[end]) for side in self.sides for end in (0, -1)]
        return min(ends), max(ends)

    @property
    def are_probabilities(self) -> bool:
        """Whether the scores lie from 0 to 1 and high ones are positive."""
        low, high = self.extent
        return self.sign > 0 and low >= 0 and high <= 1

    def at(self, threshold: float) -> OperatingPoint:
        """Return the counts of `score >= threshold`, or `<=`, exactly as NumPy compares them."""
        threshold = as_number(threshold, "threshold")
        limit = self.sign * threshold
        tp, fp = self.positive.accepted(limit), self.negative.accepted(limit)
        return OperatingPoint(threshold, tp, fp, self.n_positive - tp, self.n_negative - fp)

    def strictest(self) -> OperatingPoint:
        """Return the point that accepts nothing, or as little as can be if a score is infinite."""
        with np.errstate(over="ignore"):
            past = max(
                float(np.nextafter(side.precision(side.keys[-1]), side.precision(math.inf)))
                for side in self.sides
            )
        return self._at_key(past)

    def neighbour(self, threshold: float, *, higher: bool) -> float:
        """Return the nearest higher, or lower, threshold that changes a count, if one does."""
        limit = self.sign * threshold
        if higher == (self.sign > 0):
            point = self._just_stricter(limit)
            changes = self._rejected(self.sign * point.threshold) > self._rejected(limit)
            return point.threshold if changes else threshold
        rejected = [side.keys[cut - 1] for side in self.sides if (cut := side.cut(limit))]
        return self._threshold(max(rejected)) if rejected else threshold

    def sweep(self, *, drop_intermediate: bool = False) -> Sweep:
        """Return every distinct operating point, from an infinite threshold that accepts none.

        `drop_intermediate` leaves out points in the middle of an evenly spaced straight run.
        """
        sides = self.positive, self.negative
        rows = len(sides[0].keys) + len(sides[1].keys)
        cuts = (
            [*np.unique(np.concatenate([s.keys[::BLOCK] for s in sides]))[1:]]
            if rows > BLOCK
            else []
        )

        def on_block(bounds: tuple[Any, Any]) -> tuple[np.ndarray, ...]:
            low, high = bounds
            if low is not None:  # From one key lower, which the block's first bend depends on.
                low = max(s.keys[at - 1] for s in sides if (at := s.keys.searchsorted(low)))
            keys, tp, fp = self._points_between(low, high)
            keep = np.ones(len(keys), bool)
            if drop_intermediate:
                rise, run = tp[:-1] - tp[1:], fp[:-1] - fp[1:]
                np.logical_or(rise[1:] != rise[:-1], run[1:] != run[:-1], out=keep[1:])
            keep[0] = low is None
            keep[-1] |= high is None
            (kept,) = keep.nonzero()
            return keys.take(kept), tp.take(kept), fp.take(kept)

        return self._from_none(*each(on_block, list(pairwise([None, *cuts, None])), rows))

    def _points_between(self, low: Any, high: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the distinct keys from `low` to below `high`, and TP and FP at each and at `high`.

        None stands for either end.
        """
        (positives, tp), (negatives, fp) = (
            side.distinct(
                0 if low is None else int(side.keys.searchsorted(low)),
                len(side.keys) if high is None else int(side.keys.searchsorted(high)),
            )
            for side in (self.positive, self.negative)
        )
        keys = np.concatenate([positives, negatives])
        order = keys.argsort(kind="stable")  # One pass: it merges the two sorted runs.
        keys, below = keys.take(order), np.arange(len(keys) + 1)
        positives_below = np.zeros(len(below), np.intp)
        (order < len(positives)).cumsum(out=positives_below[1:])
        if (edges := tie_edges(keys)) is not None:
            keys, below, positives_below = keys.take(edges[:-1]), edges, positives_below.take(edges)
        return keys, tp.take(positives_below), fp.take(below - positives_below)

    def outline(self, max_fpr: float = 1.0) -> Sweep:
        """Return a few thousand exact points of `sweep()`, enough to draw it on any axes.

        They are spread evenly in each class, more densely in its tails, and again up to `max_fpr`.
        The time does not grow with the rows.
        """
        samples = []
        for side in self.sides:
            if len(side.keys) <= 3 * _OUTLINE_POINTS:
                samples.append(side.keys)
                continue
            even = np.linspace(0, 1, _OUTLINE_POINTS)
            tail = np.geomspace(min(1 / len(side.keys), 1 / max(side.total, 1)), 1, _OUTLINE_POINTS)
            shares = np.concatenate([even, even * max_fpr, tail, 1 - tail])
            samples += [side.keys_reaching(shares * side.total), side.keys[:2], side.keys[-2:]]
        keys = np.unique(np.concatenate(samples))
        tp, fp = (s.weight_from(s.positions(keys)) for s in (self.positive, self.negative))
        return self._from_none((keys, tp, fp))

    def over_steps(self, work: Callable[[Sweep, np.ndarray], Result]) -> list[Result]:
        """Apply `work` to blocks of the points where TP rises, the strictest block first.

        `work` gets the block's points and how much TP rises at each. Every measure that gains
        from a true positive and loses from a false one has its optimum among these points.
        """

        def on_block(block: tuple[int, int]) -> Result:
            keys, tp = self.positive.distinct(*block)
            fp = self.negative.weight_from(self.negative.positions(keys))
            return work(self._descending(keys, tp[:-1], fp), (tp[:-1] - tp[1:])[::-1])

        return each(on_block, self.positive.blocks()[::-1], len(self.positive.keys))

    def _threshold(self, key: Any) -> float:
        return self.sign * float(key) + 0.0  # Adding zero turns -0.0 into 0.0.

    def _at_key(self, key: Any) -> OperatingPoint:
        return self.at(self._threshold(key))

    def _rejected(self, key: Any) -> int:
        """Return how many keys a threshold at `key` rejects, whatever their weights."""
        return self.positive.cut(float(key)) + self.negative.cut(float(key))

    def _just_stricter(self, key: Any) -> OperatingPoint:
        """Return the loosest point that rejects more than `key` does, else the strictest."""
        now = self._rejected(key)
        found = [(s.keys, bisect_left(s.keys, now + 1, key=self._rejected)) for s in self.sides]
        higher = [keys[at] for keys, at in found if at < len(keys)]
        return self._at_key(min(higher)) if higher else self.strictest()

    def _recounted(self, sweep: Sweep) -> Sweep:
        """Return `sweep` with the counts that `at` gives for its thresholds.

        They differ only where scores are finer than a threshold can tell apart: integers beyond
        2**53, or one class in a wider float type than the other.
        """
        sides = self.sides
        if sides[0].precision is sides[-1].precision and sides[0].keys.dtype.itemsize <= 8:
            return sweep
        keys = self.sign * sweep.threshold[::-1].astype(np.float64)
        return self._descending(keys, self.positive.accepted(keys), self.negative.accepted(keys))

    def _descending(self, keys: np.ndarray, tp: np.ndarray, fp: np.ndarray) -> Sweep:
        """Return the points at ascending `keys` in a sweep's order, the strictest first."""
        thresholds = keys[::-1] if self.sign > 0 else 0.0 - keys[::-1]
        tp, fp = tp[::-1], fp[::-1]
        return Sweep(thresholds, tp, fp, self.n_positive - tp, self.n_negative - fp)

    def _from_none(self, *blocks: tuple[np.ndarray, ...]) -> Sweep:
        """Join ascending blocks of (keys, TP, FP), and add the point that accepts none."""
        keys, tp, fp = (np.concatenate(parts) for parts in zip(*blocks, _NONE, strict=True))
        return self._descending(keys.astype(np.float64, copy=False), tp, fp)
