"""One pass over scored pairs, kept as a histogram for each identity in bounded memory."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ..ranking import Ranking

Block = tuple[np.ndarray, np.ndarray, np.ndarray]

# More identities share this many rows at random. Groups are as independent as their members.
_MOST_GROUPS = 1024
_EDGES_PER_CLASS = 96
_LOOKUP_CELLS = 2**14
# Pairs tallied at a time, so that temporaries stay small whatever the size of a block.
_PIECE = 2**17


@dataclass(frozen=True)
class Tallies:
    """Counts of shape (identities, bins), with the bins from the most accepted to the least.

    `impostor` counts each pair under both of its identities. `matchings` counts each once, in a
    row that gathers pairs of identities with no identity in common.
    """

    genuine: np.ndarray
    impostor: np.ndarray
    matchings: np.ndarray


def tally(scores: Ranking, blocks: Iterable[Block], n_identities: int, seed: int) -> Tallies:
    """Count the pairs of `blocks`, leaving out those whose score is NaN."""
    bins = _Bins(_edges(scores))
    size = min(n_identities, _MOST_GROUPS)
    row_start = np.random.default_rng(seed).permutation(n_identities) % size * bins.count
    genuine, impostor, matchings = np.zeros((3, 2 * size * bins.count), np.int64)
    for score, first, second in _pieces(blocks):
        found = bins.of(scores.sign * score.astype(np.float64))
        first_cell = found + row_start[first]
        same = np.broadcast_to(first == second, found.shape)
        np.add.at(genuine, first_cell[same], 1)
        found[same] = bins.ignored
        # Row i + j, wrapped round below, pairs every identity with one other at most.
        for table, start in (
            (impostor, row_start[first]),
            (impostor, row_start[second]),
            (matchings, row_start[first] + row_start[second]),
        ):
            np.add.at(table, (found + start).ravel(), 1)
    wrapped = (t.reshape(2, size, bins.count).sum(axis=0) for t in (genuine, impostor, matchings))
    return Tallies(*(table[:, bins.ignored - 1 :: -1] for table in wrapped))


def _edges(scores: Ranking) -> np.ndarray:
    """Return keys that cut each class at even steps of the logit, and so finely in its tails."""
    keys = []
    for side in scores.sides:
        logits = np.linspace(-1, 1, _EDGES_PER_CLASS) * math.log(2 * side.total)
        keys.append(side.keys_reaching(side.total / (1 + np.exp(logits))))
    return np.unique(np.concatenate(keys).astype(np.float64))


def _pieces(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        score = np.broadcast_arrays(*block)[0]
        step = max(_PIECE * len(score) // max(score.size, 1), 1)
        for start in range(0, len(score), step):
            rows = slice(start, start + step)
            # Identities stay as narrow as they came: looking them up is then nearly free.
            first, second = (
                part[rows] if part.ndim == score.ndim and len(part) > 1 else part
                for part in block[1:]
            )
            yield score[rows], first, second


class _Bins:
    """`searchsorted` through a lookup table, which is several times faster on unsorted keys."""

    def __init__(self, edges: np.ndarray) -> None:
        self.edges, self.ignored, self.count = edges, len(edges) + 1, len(edges) + 2
        finite = edges[np.isfinite(edges)]
        self.low, high = (float(finite[0]), float(finite[-1])) if len(finite) else (0.0, 0.0)
        self.scale = _LOOKUP_CELLS / min(max(high - self.low, 1e-300), 1e300)
        cells = self._cells(edges)
        self.table = cells.searchsorted(np.arange(_LOOKUP_CELLS + 2))
        self.table[cells] = -1  # A cell that holds an edge cannot tell the bin.
        self.table[-1] = self.ignored

    def of(self, keys: np.ndarray) -> np.ndarray:
        """Return the number of edges at or below each key, or `ignored` for NaN."""
        found = self.table.take(self._cells(keys))
        unsure = found < 0
        found[unsure] = self.edges.searchsorted(keys[unsure], "right")
        return found

    def _cells(self, keys: np.ndarray) -> np.ndarray:
        with np.errstate(over="ignore"):
            cells = ((keys - self.low) * self.scale).clip(0, _LOOKUP_CELLS)
        return np.fmin(cells, _LOOKUP_CELLS + 1, out=cells).astype(np.intp)  # NaN goes last.
