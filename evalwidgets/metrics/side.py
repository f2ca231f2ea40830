"""One class's scores, sorted once so that every count is a binary search."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..inputs.arrays import EXACT_INTEGERS
from .sorting import ranks, sort_in_place, sorted_with_order, tie_edges

# Rows in a block: its temporaries stay in the cache, and memory stays flat.
BLOCK = 20_000


@dataclass(frozen=True, eq=False)
class Side:
    """Sorted keys with their weights. A key is a score, negated if low scores are positive.

    `tail[i]` is the weight of `keys[i:]`; it is None when every row counts once. `precision` is
    the type in which NumPy compares the user's own array with a Python float.
    """

    keys: np.ndarray
    tail: np.ndarray | None
    precision: type[np.floating[Any]]

    @classmethod
    def sort(
        cls,
        scores: np.ndarray,
        weights: np.ndarray | None,
        key_type: np.dtype[Any],
        sign: int,
        *,
        alone: bool = False,
    ) -> "Side":
        """Sort `scores`, which the caller gives up, dropping rows of zero weight.

        `alone` says that no other large sort runs beside this one.
        """
        precision = scores.dtype.type if scores.dtype.kind == "f" else np.float64
        if not len(scores):  # An empty list is float64, which may be wider than the keys.
            precision = np.float32
        keys = scores.astype(key_type, copy=False)
        if sign < 0:
            np.negative(keys, out=keys)
        if weights is None:
            sort_in_place(keys, alone=alone)
            return cls(keys, None, precision)
        if not weights.all():
            keys, weights = keys[weights > 0], weights[weights > 0]
        keys, order = sorted_with_order(keys)
        tail = np.zeros(len(keys) + 1, weights.dtype)
        weights.take(order, out=tail[:-1], mode="clip")
        # Summed from the strict end, where small counts need their digits.
        np.cumsum(tail[::-1], out=tail[::-1])
        return cls(keys, tail, precision)

    @cached_property
    def total(self) -> Any:
        """The number of rows, or their weight."""
        return self.weight_from(0)

    @property
    def counts_rows(self) -> bool:
        """Whether every weight is a whole number of rows."""
        return self.tail is None or self.tail.dtype.kind == "i"

    def weight_from(self, position: Any) -> Any:
        """Return the weight of `keys[position:]`, for a Python int or an array of positions."""
        if self.tail is None:
            return len(self.keys) - position
        return self.tail.item(position) if isinstance(position, int) else self.tail.take(position)

    def weights(self) -> np.ndarray:
        """Return each key's own weight."""
        return -np.diff(self.weight_from(np.arange(len(self.keys) + 1)))

    def moments(self) -> tuple[float, float]:
        """Return the mean and the variance of the keys."""
        keys = self.keys.astype(np.float64, copy=False)
        weights = None if self.tail is None else self.weights()
        with np.errstate(over="ignore", invalid="ignore"):
            mean = np.average(keys, weights=weights)
            return float(mean), float(np.average((keys - mean) ** 2, weights=weights))

    def at_or_above(self, key: Any) -> Any:
        """Return the weight at or above one key, which has the keys' own type."""
        return self.weight_from(int(self.keys.searchsorted(key)))

    def above(self, key: Any) -> Any:
        """Return the weight strictly above one key, which has the keys' own type."""
        return self.weight_from(int(self.keys.searchsorted(key, "right")))

    def next_above(self, key: Any) -> Any:
        """Return the lowest key strictly above `key`, or None."""
        position = self.keys.searchsorted(key, "right")
        return self.keys[position] if position < len(self.keys) else None

    def accepted(self, limit: Any) -> Any:
        """Return the weight for which NumPy finds `key >= limit`, for a float or an array."""
        return self.weight_from(self.cut(limit))

    def cut(self, limit: Any) -> Any:
        """Return the position of the first key that `limit` accepts, for a float or an array."""
        keys = self._as_compared
        # Searching for a Python float would make NumPy convert the whole array.
        position = keys.searchsorted(np.asarray(self.rounded(limit), keys.dtype))
        return position if position.ndim else int(position)

    @cached_property
    def _as_compared(self) -> np.ndarray:
        """The keys as a threshold meets them: NumPy rounds huge integers to float64 first."""
        return self.keys.astype(np.float64) if self.keys.dtype.itemsize > 8 else self.keys

    def rounded(self, limit: Any) -> Any:
        """Return `limit` in the user's own type, infinite if it is too large for it."""
        if isinstance(limit, float) and abs(limit) < 65_504:  # The largest float16.
            return self.precision(limit)
        with np.errstate(over="ignore"):
            # Calling the type would make a scalar of a one-item array in NumPy 2.0.
            return np.asarray(limit, self.precision)[()]

    def positions(self, keys: np.ndarray) -> np.ndarray:
        """Return how many of this side's keys lie below each of the ascending `keys`."""
        return ranks(keys, self.keys)

    def below_and_half_tied(self, keys: np.ndarray) -> np.ndarray:
        """Return the weight below each of the ascending `keys`, plus half the weight tied."""
        first = self.positions(keys)
        below = np.subtract(self.total, self.weight_from(first), dtype=np.float64)
        (tied,) = (self.keys.take(first, mode="clip") == keys).nonzero()
        if len(tied):
            past = self.keys.searchsorted(keys[tied], "right")
            below[tied] += (self.weight_from(first[tied]) - self.weight_from(past)) / 2
        return below

    def blocks(self) -> list[tuple[int, int]]:
        """Return (start, stop) of stretches that cover the keys and split no tie."""
        size = len(self.keys)
        if size <= BLOCK:
            return [(0, size)] if size else []
        starts = list(dict.fromkeys(self.keys.searchsorted(self.keys[::BLOCK]).tolist()))
        return list(zip(starts, [*starts[1:], size], strict=True))

    def distinct(self, start: int, stop: int) -> tuple[np.ndarray, np.ndarray]:
        """Return a block's distinct keys, and the weight from each on and from `stop` on."""
        keys = self.keys[start:stop]
        if (edges := tie_edges(keys)) is None:
            return keys, self.weight_from(np.arange(start, stop + 1))
        return keys.take(edges[:-1]), self.weight_from(edges + start)

    def keys_reaching(self, weight: np.ndarray) -> np.ndarray:
        """Return, for each amount, the highest key that has at least that weight from it on."""
        if self.tail is None:
            rank = np.ceil(weight).astype(np.intp)
        else:
            amounts = weight if self.tail.dtype.kind == "f" else np.ceil(weight).astype(np.int64)
            rank = self.tail[::-1].searchsorted(amounts)
        return self.keys.take(len(self.keys) - rank, mode="clip")


def key_type(*samples: np.ndarray) -> np.dtype[Any]:
    """Return the narrowest float type that sorts fast and holds every score exactly."""
    kind = np.dtype(np.float32)
    for sample in samples:
        if sample.dtype.kind == "f":
            needed = sample.dtype
        elif len(sample) and max(-int(sample.min()), int(sample.max())) > EXACT_INTEGERS:
            needed = np.dtype(np.longdouble)
        else:
            needed = np.dtype(np.float64)
        kind = np.promote_types(kind, needed)
    return kind
