"""The rows behind a cell, most confident first."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from ..inputs.rows import Rows
from .point import OperatingPoint
from .side import key_type
from .sorting import sorted_with_order

CELLS = ("tn", "fp", "fn", "tp")

# Pairs kept for paging through each cell of `RankedPairs`: a pass over all pairs finds them.
_PAIRS_KEPT = 600


@dataclass(frozen=True, eq=False)
class Listing:
    """Positions of shape (n,), or (n, 2) for pairs, and their scores where there are any.

    `total` exceeds n where only the most confident are at hand.
    """

    rows: np.ndarray
    scores: np.ndarray | None
    total: int


class RankedRows:
    """Each class's rows in order of score, so that a cell at any threshold is a slice."""

    def __init__(self, rows: Rows, sign: int) -> None:
        self._sign, self._is_weighted = sign, rows.weight is not None
        self._ranked = cache(lambda positive: _ranked(rows, positive, sign))

    def listing(self, cell: str, point: OperatingPoint) -> Listing:
        """Return the rows of "tp", "fp", "fn" or "tn". Rows of zero weight are in none."""
        rows, scores = self._ranked(cell in ("tp", "fn"))
        if self._is_weighted:
            accepts = np.greater_equal if self._sign > 0 else np.less_equal
            with np.errstate(over="ignore"):
                cut = bisect_left(scores, True, key=lambda score: accepts(score, point.threshold))
        else:  # The counts hold even where joining two classes' scores widened one's float type.
            cut = int(point.fn if cell in ("tp", "fn") else point.tn)
        if cell in ("tp", "fp"):
            return Listing(rows[cut:][::-1], scores[cut:][::-1], len(rows) - cut)
        return Listing(rows[:cut], scores[:cut], cut)

    def positions(self, cell: str, point: OperatingPoint) -> np.ndarray:
        """Return every position in a cell."""
        return self.listing(cell, point).rows.copy()


def _ranked(rows: Rows, positive: bool, sign: int) -> tuple[np.ndarray, np.ndarray]:
    keep = rows.is_positive == positive
    positions = np.flatnonzero(keep if rows.weight is None else keep & (rows.weight > 0))
    scores = rows.score[positions]
    _, order = sorted_with_order(sign * scores.astype(key_type(scores)))
    return positions[order], scores[order]


class RankedPairs:
    """The same for pairs of embeddings, which may be too many to hold."""

    def __init__(self, pairs: Any) -> None:
        self._pairs = pairs
        self._extremes = cache(self._most_confident)

    def listing(self, cell: str, point: OperatingPoint) -> Listing:
        """Return the most confident pairs of a cell, as rows of the embeddings."""
        rows, scores = self._extremes(cell)
        total = getattr(point, cell)
        return Listing(rows[:total], scores[:total], total)

    def positions(self, cell: str, point: OperatingPoint) -> np.ndarray:
        """Return every pair in a cell, with shape (n, 2)."""
        listing = self.listing(cell, point)
        if len(listing.rows) == listing.total:
            return listing.rows.copy()
        return np.column_stack(self._pairs.worst(cell, point.threshold, listing.total)[:2])

    def _most_confident(self, cell: str) -> tuple[np.ndarray, np.ndarray]:
        everything = self._pairs.scores.sign * (-np.inf if cell in ("tp", "fp") else np.inf)
        first, second, scores = self._pairs.worst(cell, everything, _PAIRS_KEPT)
        return np.column_stack([first, second]), scores
