"""Scores of pairs of vectors that are the same to the last bit, however they are computed.

A matrix product's rounding depends on its shape, its threads and the processor. A pair scored
on two passes could then fall on both sides of a threshold. So each vector is split into pieces
of 26 bits, whose products and sums float64 holds without any rounding. One piece serves float32
embeddings, and two serve float64.
"""

from collections.abc import Callable

import numpy as np

DIRECTIONS = {"cosine": ">=", "euclidean": "<="}

# A squared distance under this share of the squared lengths has lost too many digits.
_NEAR = 2.0**-10
# Values gathered at a time for a list of pairs.
_GATHERED = 2**17


class Vectors:
    """Embeddings prepared for a metric. Scores have the embeddings' own type."""

    def __init__(self, vectors: np.ndarray, metric: str) -> None:
        self.dtype, self._is_cosine = vectors.dtype, metric == "cosine"
        values = vectors.astype(np.float64)
        if self._is_cosine:
            values /= abs(values).max(axis=1, keepdims=True)  # Or tiny values square to zero.
            values /= np.linalg.norm(values, axis=1, keepdims=True)
        else:
            # Distances cancel less near the origin. A median keeps whole numbers whole.
            values -= np.quantile(values[:: len(values) // 1024 + 1], 0.5, axis=0, method="lower")
        self._high = _leading_bits(values)
        self._low = _leading_bits(values - self._high) if self.dtype == np.float64 else None
        if not self._is_cosine:
            rows = np.arange(len(vectors))
            self._vectors, self._squares = vectors, self._dot(rows, rows)

    def scores(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Score rows against rows: two equal lists, or a column against a row for all pairs."""
        dot = self._dot(first, second)
        if self._is_cosine:
            scores = dot.astype(self.dtype, copy=False)
            return scores.clip(-1, 1, out=scores)
        lengths = self._squares[first] + self._squares[second]
        dot *= -2
        squared = np.add(dot, lengths, out=dot)
        lengths *= _NEAR
        if (near := squared < lengths).any():
            pairs = (rows[near] for rows in np.broadcast_arrays(first, second))
            squared[near] = self._in_batches(self._squared_difference, *pairs)
        return np.sqrt(squared, out=squared).astype(self.dtype, copy=False)

    def _dot(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        def product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
            if first.ndim == 2:
                return left[first[:, 0]] @ right[second[0]].T
            return self._in_batches(lambda a, b: np.vecdot(left[a], right[b]), first, second)

        dot = product(self._high, self._high)
        if self._low is not None:
            dot += product(self._high, self._low) + product(self._low, self._high)
        return dot

    def _squared_difference(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        difference = np.subtract(self._vectors[first], self._vectors[second], dtype=np.float64)
        return np.square(difference).sum(axis=1)

    def _in_batches(
        self, work: Callable[..., np.ndarray], first: np.ndarray, second: np.ndarray
    ) -> np.ndarray:
        step = _GATHERED // self._high.shape[1] + 1
        batches = (slice(start, start + step) for start in range(0, len(first), step))
        return np.concatenate([work(first[batch], second[batch]) for batch in batches])


def _leading_bits(values: np.ndarray) -> np.ndarray:
    """Round each row to whole steps of a power of two, at most 1.4 * 2**26 steps in length.

    By Cauchy-Schwarz, any partial sum of two such rows' products is then below 2**53 steps.
    """
    step = np.frexp(np.linalg.norm(values, axis=1, keepdims=True) / 1.4)[1] - 26
    return np.ldexp(np.rint(np.ldexp(values, -step)), step)
