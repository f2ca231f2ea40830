"""The one reduction: keep the rarer class, and count the other between its scores."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from ...inputs.chunks import ScoreChunks
from ...inputs.errors import InputError
from ..side import Side, key_type
from .fold import fold
from .runs import Chunk, Runs, Source, distinct_weights, require_unchanged

#: The most rows of one class that are held in memory, and so the limit on the rarer class.
MAX_KEPT = 10_000_000

# Thresholds counted for the commoner class's own sake, at each of four spacings.
_MARKS = 4096
# Rows set aside from each end of the commoner class, shared among its chunks.
_END_ROWS = 2**16


@dataclass(frozen=True, eq=False)
class Tally:
    """The weight, lowest key and highest key in each bin. Tallies of any rows add up.

    `ends` holds each chunk's most extreme keys and their weights, which are in no bin yet.
    """

    weights: np.ndarray
    lows: np.ndarray
    highs: np.ndarray
    ends: list[tuple[np.ndarray, np.ndarray]]
    n_rows: int

    @classmethod
    def of(cls, side: Side, edges: np.ndarray, start: int, stop: int) -> "Tally":
        """Bin `side.keys[start:stop]`. Each bin but the first starts at one of `edges`."""
        bounds = np.r_[start, side.positions(edges).clip(start, stop), stop]
        weight_from = side.weight_from(bounds)
        keys = side.keys if len(side.keys) else np.zeros(1, side.keys.dtype)
        filled = bounds[:-1] < bounds[1:]
        lows = np.where(filled, keys.take(bounds[:-1], mode="clip"), math.inf)
        highs = np.where(filled, keys.take(bounds[1:] - 1, mode="clip"), -math.inf)
        return cls(weight_from[:-1] - weight_from[1:], lows, highs, [], len(side.keys))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.weights + other.weights,
            np.minimum(self.lows, other.lows),
            np.maximum(self.highs, other.highs),
            self.ends + other.ends,
            self.n_rows + other.n_rows,
        )


def reduced_sides(positive: ScoreChunks, negative: ScoreChunks, sign: int) -> list[Side]:
    """Return both classes: whole where one has at most `MAX_KEPT` rows, and else as `Runs`."""
    if min(positive.n_rows, negative.n_rows) > MAX_KEPT:
        raise InputError(
            f"There are {positive.n_rows:,} positive (genuine) and {negative.n_rows:,} negative "
            f"(impostor) rows, and the limit on the rarer class is {MAX_KEPT:,}. "
            "Pass fewer rows of one class, or scores that are already in memory."
        )
    kind = key_type(*(chunks.preview for chunks in (positive, negative) if chunks.n_rows))
    sources = [Source(chunks, kind, sign) for chunks in (positive, negative)]
    rare, common = sorted(sources, key=lambda source: source.chunks.n_rows)
    if common.chunks.n_rows <= MAX_KEPT:
        return [source.whole() for source in sources]
    if kind.itemsize > 8:
        raise InputError("Integer scores past 2**53 cannot be reduced. Convert them to float.")
    kept = rare.whole()
    runs = _runs(common, kept.keys)
    return [kept if source is rare else runs for source in sources]


def _runs(source: Source, rare_keys: np.ndarray) -> Runs:
    preview, kind = source.preview(), source.key_type
    edges = _edges(rare_keys, preview)
    n_ends = math.ceil(_END_ROWS / len(source.chunks.parts))
    tally = fold(source.chunks, partial(_tally, edges, source.sign, n_ends), Tally.__add__)
    require_unchanged(tally.n_rows == source.chunks.n_rows)

    # The keys set aside stay as they are beyond all binned keys, where no other row is unseen.
    keys, weights = (np.concatenate(arrays) for arrays in zip(*tally.ends, strict=True))
    ends = Side.sort(keys, weights, kind, 1)
    start = int(ends.keys.searchsorted(tally.lows.min()))
    stop = max(start, int(ends.keys.searchsorted(tally.highs.max(), "right")))
    tally += Tally.of(ends, edges, start, stop)
    below, above = distinct_weights(ends, 0, start), distinct_weights(ends, stop, len(ends.keys))
    filled = tally.lows <= tally.highs
    weights = np.concatenate([below[1], tally.weights[filled], above[1]])
    return Runs(
        np.concatenate([below[0], tally.lows[filled], above[0]]),
        np.append(np.cumsum(weights[::-1])[::-1], 0),
        preview.precision,
        highs=np.concatenate([below[0], tally.highs[filled], above[0]]),
        source=source,
    )


def _edges(rare_keys: np.ndarray, preview: Side) -> np.ndarray:
    """Return where bins start: each mark has a bin of its own, and so has each gap between two."""
    tail = np.geomspace(1 / preview.total, 1, _MARKS)
    shares = np.concatenate([np.linspace(0, 1, _MARKS), tail, 1 - tail])
    quantiles = preview.keys_reaching(shares * preview.total)
    with np.errstate(over="ignore", invalid="ignore"):
        # Even steps reach past the preview, into tails that are too thin for it.
        low, high = preview.keys[[1 % preview.total, -2 % preview.total]].astype(np.float64)
        even = np.linspace(1.5 * low - high / 2, 1.5 * high - low / 2, _MARKS)
        marks = [rare_keys, quantiles, even[np.isfinite(even)]]
        if preview.precision is not rare_keys.dtype.type:
            marks.append(rare_keys.astype(preview.precision))  # As this class compares with them.
        keys: Any = np.concatenate(marks, dtype=rare_keys.dtype)
        return np.unique(np.concatenate([keys, np.nextafter(keys, math.inf)]))


def _tally(edges: np.ndarray, sign: int, n_ends: int, chunk: Chunk) -> Tally:
    side = Side.sort(*chunk, edges.dtype, sign)
    size = start = stop = len(side.keys)
    if size > 2 * n_ends:
        start = int(side.keys.searchsorted(side.keys[n_ends - 1], "right"))
        stop = max(start, int(side.keys.searchsorted(side.keys[-n_ends])))
    ends = [distinct_weights(side, 0, start), distinct_weights(side, stop, size)]
    return replace(Tally.of(side, edges, start, stop), ends=ends)
