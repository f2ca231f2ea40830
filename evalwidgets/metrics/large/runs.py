"""The commoner class, kept as runs of scores between which no score of the rarer class falls."""

import math
import operator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from ...inputs.chunks import ScoreChunks
from ...inputs.errors import InputError
from ..side import Side
from .fold import fold

#: A chunk as it is read: scores, and their weights or None.
Chunk = tuple[np.ndarray, np.ndarray | None]


@dataclass(frozen=True, eq=False)
class Source:
    """Where one class's keys come from, on any pass."""

    chunks: ScoreChunks
    key_type: np.dtype[Any]
    sign: int

    def preview(self) -> Side:
        """Return a small sample, which may hold the other class's keys too."""
        return Side.sort(self.chunks.preview.copy(), None, self.key_type, self.sign)

    def whole(self) -> Side:
        """Read every row into memory."""
        found: list[Chunk] = [(self.chunks.preview[:0], None)]
        if self.chunks.n_rows:
            found = fold(self.chunks, lambda chunk: [chunk], operator.add)
        scores, weights = _joined(found)
        require_unchanged(len(scores) == self.chunks.n_rows)
        return Side.sort(scores, weights, self.key_type, self.sign)

    def between(self, low: Any, high: Any) -> Side:
        """Read the distinct keys from `low` to `high`, both included, with their weights."""
        work = partial(_between, self.key_type, self.sign, low, high)
        return Side.sort(*_joined(fold(self.chunks, work, operator.add)), self.key_type, 1)

    def moments(self) -> tuple[float, float]:
        """Read every row for the mean and the variance of the keys."""
        found = fold(self.chunks, _moments, operator.add)
        weights, means, variances = np.array(found).T
        with np.errstate(over="ignore", invalid="ignore"):
            mean = np.average(means, weights=weights)
            spread = np.average(variances + (means - mean) ** 2, weights=weights)
        return self.sign * float(mean), float(spread)


@dataclass(frozen=True, eq=False, kw_only=True)
class Runs(Side):
    """A `Side` whose key i stands for all rows from `keys[i]` to `highs[i]`, both real keys.

    Counts are exact at every threshold but those above a run's key and at or below its high.
    The lowest and the highest run each hold one value.
    """

    highs: np.ndarray
    source: Source

    def moments(self) -> tuple[float, float]:
        """Return the mean and the variance of the rows, which takes a pass."""
        return self.source.moments()

    def split_by(self, limit: float) -> int | None:
        """Return the run whose rows lie on both sides of `key >= limit`, if there is one."""
        key = self.keys.dtype.type(self.rounded(limit))
        run = int(self.keys.searchsorted(key)) - 1
        return run if run >= 0 and key <= self.highs[run] else None

    def opened(self, run: int) -> "Runs":
        """Return these runs with one replaced by its distinct keys, which takes a pass."""
        low, high = self.keys[run], self.highs[run]
        if low == high:
            return self
        inside = self.source.between(low, high)
        keys, weight_from = inside.distinct(0, len(inside.keys))
        from_low, above = self.weight_from(run), self.weight_from(run + 1)
        same_weight = math.isclose(above + inside.total, from_low, rel_tol=1e-10)
        require_unchanged(len(keys) > 1 and (keys[0], keys[-1]) == (low, high) and same_weight)

        def spliced(old: Any, new: np.ndarray) -> np.ndarray:
            return np.concatenate([old[:run], new, old[run + 1 :]])

        # Rounding in fractional weights must not move a count that was already given.
        tail = np.r_[from_low, np.minimum(weight_from[1:-1] + above, from_low)]
        return replace(
            self,
            keys=spliced(self.keys, keys),
            highs=spliced(self.highs, keys),
            tail=spliced(self.tail, tail),
        )


def require_unchanged(same: bool) -> None:
    """Raise unless a pass found what an earlier one did."""
    if not same:
        raise InputError(
            "The scores changed between two passes over them, so no count can be trusted. "
            "Seed whatever is random in them, or call .persist() first, and start again."
        )


def distinct_weights(side: Side, start: int, stop: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the distinct keys of `side.keys[start:stop]`, and the weight of each."""
    keys, weight_from = side.distinct(start, stop)
    return keys.copy(), -np.diff(weight_from)  # A view would keep the whole chunk alive.


def _joined(found: list[Any]) -> Chunk:
    scores, weights = zip(*found, strict=True)
    return np.concatenate(scores), None if weights[0] is None else np.concatenate(weights)


def _between(key_type: np.dtype[Any], sign: int, low: Any, high: Any, chunk: Chunk) -> list[Chunk]:
    scores, weights = chunk[0].astype(key_type, copy=False), chunk[1]
    low, high = sorted([sign * low, sign * high])
    inside = np.flatnonzero((scores >= low) & (scores <= high))
    side = Side.sort(scores[inside], None if weights is None else weights[inside], key_type, sign)
    return [distinct_weights(side, 0, len(inside))]


def _moments(chunk: Chunk) -> list[tuple[float, float, float]]:
    """Return a chunk's weight, mean and variance, or nothing if it is empty."""
    scores, weights = chunk
    if not len(scores):
        return []
    with np.errstate(over="ignore", invalid="ignore"):
        scores = scores.astype(np.float64, copy=False)
        mean = np.average(scores, weights=weights)
        scores -= mean
        variance = np.average(np.square(scores, out=scores), weights=weights)
    return [(len(scores) if weights is None else weights.sum(), mean, variance)]
