"""`EmbeddingPairs`: pairs of embeddings, scored in blocks and never all at once."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Self

import numpy as np

from ..inputs.chunks import Chunks, ScoreChunks
from ..inputs.embeddings import as_embeddings
from ..inputs.options import as_choice, as_count, as_number
from ..inputs.rows import Rows
from ..inputs.survey import PREVIEW_ROWS
from .large import reduction
from .large.fold import fold
from .large.pairings import Grid, Listed, Pairing
from .large.scores import chunked_scores
from .large.vectors import DIRECTIONS, Vectors
from .scores import Scores

# A block of this many rows squared is sorted at once, and is one task on Dask.
_BLOCK = 4096
# A tile of this many rows squared is scored at once, in the processor's cache.
_TILE = 512
# The fewest extreme pairs that a pass brings back, so that asking for a few more needs no other.
_EXTREMES = 256

#: The first rows, the second rows and the scores of some pairs.
Pairs = tuple[np.ndarray, np.ndarray, np.ndarray]


@dataclass(frozen=True, kw_only=True)
class PairRows(Rows):
    """Scored pairs. `pair_index[i]` holds the two rows of pair i."""

    pair_index: np.ndarray


class EmbeddingPairs:
    """Pairs of embeddings, genuine where both have the same identity.

    By default every pair is scored once. A pair's score is the same to the last bit wherever it
    appears. It is float32 for float32 and float16 embeddings, and otherwise float64.

    Parameters
    ----------
    embeddings : array-like of shape (rows, dimensions)
        No vector may be zero or hold NaN.
    identities : array-like of shape (rows,)
    metric : {"cosine", "euclidean"}
        Cosine similarity accepts high scores, and Euclidean distance low ones.
    pairs : array-like of shape (pairs, 2), optional
        Score only these rows against each other. With a gallery, the second is a row of it.
    gallery, gallery_identities : array-like, optional
        Score `embeddings` as probes against these, and not against each other.
    use_dask : bool
        Spread the blocks on Dask's current scheduler.

    Examples
    --------
    >>> pairs = EmbeddingPairs([[1, 0], [1, 1], [4, 4]], ["a", "a", "b"], metric="euclidean")
    >>> pairs.rows.pair_index.tolist(), pairs.rows.score.round(2).tolist()
    ([[0, 1], [0, 2], [1, 2]], [1.0, 5.0, 4.24])
    >>> pairs.scores
    Scores(1 positive, 2 negative, direction='<=')
    """

    def __init__(
        self,
        embeddings: Any,
        identities: Any,
        *,
        metric: str = "cosine",
        pairs: Any = None,
        gallery: Any = None,
        gallery_identities: Any = None,
        use_dask: bool = False,
    ) -> None:
        self.metric = as_choice(metric, "metric", DIRECTIONS)
        self.direction, self._use_dask = DIRECTIONS[self.metric], use_dask
        self._given = given = as_embeddings(
            embeddings,
            identities,
            pairs=pairs,
            gallery=gallery,
            gallery_identities=gallery_identities,
        )
        self._vectors = Vectors(given.vectors, self.metric)
        self._extremes: dict[tuple[bool, bool], tuple[int, Pairs]] = {}
        # In order of identity, genuine pairs gather in a few tiles, and the rest need no mask.
        order, start = given.identity.argsort(kind="stable"), given.gallery_start
        self._pairing: Pairing
        if given.pairs is not None:
            self._pairing = Listed(*given.pairs.T)
        elif start:
            self._pairing = Grid(order[order < start], order[order >= start])
        else:
            self._pairing = Grid(order, order, triangle=True)

    def __repr__(self) -> str:
        return f"EmbeddingPairs({len(self._pairing):,} pairs, metric={self.metric!r})"

    @property
    def n_identities(self) -> int:
        """The number of distinct identities, the gallery's included."""
        return int(self._given.identity.max()) + 1

    @cached_property
    def scores(self) -> Scores:
        """The genuine and the impostor scores."""
        return self._scores_of(self._pairing)

    @cached_property
    def rows(self) -> PairRows | None:
        """Every pair, or None if there are too many to keep.

        They come as `pairs=` listed them, or else by first row and then by second row.
        """
        if len(self._pairing) > reduction.MAX_KEPT:
            return None
        pairing, identity = self._pairing, self._given.identity
        if isinstance(pairing, Grid):
            pairing = Grid(np.sort(pairing.first), np.sort(pairing.second), pairing.triangle)
        tiles = [_kept(self._vectors, tile, tile.is_pair()) for tile in pairing.split(_TILE)]
        first, second, score = map(np.concatenate, zip(*tiles, strict=True))
        if isinstance(pairing, Grid):
            order = first.argsort(kind="stable")
            first, second, score = first[order], second[order], score[order]
        index = np.column_stack([first, second - self._given.gallery_start])
        return PairRows(identity[first] == identity[second], score, None, (0, 1), pair_index=index)

    def identity_blocks(self) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """Yield scores with the first and the second identity, as arrays that broadcast together.

        Each pair comes once, and entries that are not pairs are NaN. Identities are numbered
        from 0 to `n_identities - 1`.
        """
        for tile in self._pairing.split(_TILE):
            first, second = tile.index()
            score = np.where(tile.is_pair(), self._vectors.scores(first, second), np.nan)
            yield score, self._given.identity[first], self._given.identity[second]

    def worst(self, cell: str, threshold: float, n: int) -> Pairs:
        """Return the first rows, second rows and scores of up to `n` pairs in a cell.

        `cell` is "fp", "fn", "tp" or "tn". Those farthest from the threshold come first. The
        first call for a cell takes a pass, and other thresholds then need none.
        """
        cell = as_choice(cell, "cell", ("fp", "fn", "tp", "tn"))
        threshold, n = as_number(threshold, "threshold"), as_count(n, "n")
        genuine, accepted = cell in ("tp", "fn"), cell in ("tp", "fp")
        is_similarity = self.direction == ">="
        first, second, score = self._most_extreme(genuine, accepted == is_similarity, n)
        with np.errstate(over="ignore"):
            passes = score >= threshold if is_similarity else score <= threshold
        keep = np.flatnonzero(passes == accepted)[:n]
        if isinstance(self._pairing, Grid):
            first, second = np.minimum(first, second), np.maximum(first, second)
        return first[keep], second[keep] - self._given.gallery_start, score[keep]

    def by_group(self, groups: Any, gallery_groups: Any = None) -> dict[Any, Self]:
        """Return the pairs within each group, given one label an embedding.

        A gallery needs `gallery_groups` too. A group with no pair inside it is left out.
        """
        labels = self._given.groups(groups, gallery_groups)
        return {
            label: self._only(pairing)
            for code, label in enumerate(labels.classes)
            if len(pairing := self._pairing.within(labels.codes == code))
        }

    def _only(self, pairing: Pairing) -> Self:
        """Return some of the pairs, sharing the vectors."""
        part = copy(self)
        part._pairing, part._extremes = pairing, {}
        for cached in ("scores", "rows"):
            part.__dict__.pop(cached, None)
        return part

    def _scores_of(self, pairing: Pairing) -> Scores:
        identity = self._given.identity
        drawn = pairing.drawn(min(len(pairing), PREVIEW_ROWS), np.random.default_rng(0))
        preview, n_genuine = self._vectors.scores(*drawn.index()), pairing.n_genuine(identity)
        classes = [
            ScoreChunks(
                partial(_class_scores, self._vectors, identity, genuine),
                self._blocks(pairing, genuine),
                self._use_dask,
                n_genuine if genuine else len(pairing) - n_genuine,
                preview,
            )
            for genuine in (True, False)
        ]
        return chunked_scores(classes, self.direction)

    def _blocks(self, pairing: Pairing, genuine: bool) -> list[tuple[Any]]:
        identity = self._given.identity
        return [(b,) for b in pairing.split(_BLOCK) if not genuine or b.n_genuine(identity)]

    def _most_extreme(self, genuine: bool, highest: bool, n: int) -> Pairs:
        if self._extremes.get((genuine, highest), (-1,))[0] < n:
            n = max(n, _EXTREMES)
            read = partial(
                _class_extremes, self._vectors, self._given.identity, genuine, highest, n
            )
            # A class with no block still needs one, to give arrays of no pairs.
            blocks = self._blocks(self._pairing, genuine) or [(next(self._pairing.split(1)),)]
            found = fold(Chunks(read, blocks, self._use_dask), tuple, partial(_top, highest, n))
            self._extremes[genuine, highest] = n, found
        return self._extremes[genuine, highest][1]


def _class_tiles(identity: np.ndarray, genuine: bool, block: Pairing) -> Iterator[tuple[Any, Any]]:
    """Yield each tile that has pairs of a class, with the mask of those, or True for all."""
    for tile in block.split(_TILE):
        if tile.n_genuine(identity):
            first, second = tile.index()
            yield tile, ((identity[first] == identity[second]) == genuine) & tile.is_pair()
        elif not genuine:
            yield tile, tile.is_pair()


def _class_scores(
    vectors: Vectors, identity: np.ndarray, genuine: bool, block: Pairing
) -> tuple[np.ndarray, None]:
    n_genuine = block.n_genuine(identity)
    scores, filled = np.empty(n_genuine if genuine else len(block) - n_genuine, vectors.dtype), 0
    for tile, mask in _class_tiles(identity, genuine, block):
        found = vectors.scores(*tile.index())
        found = found.ravel() if mask is True else found[mask]
        scores[filled : filled + len(found)] = found
        filled += len(found)
    return scores, None


def _kept(vectors: Vectors, tile: Pairing, mask: Any) -> Pairs:
    """Return the rows and the scores of the entries that `mask` marks."""
    first, second = tile.index()
    first, second, score, mask = np.broadcast_arrays(
        first, second, vectors.scores(first, second), mask
    )
    return first[mask], second[mask], score[mask]


def _class_extremes(
    vectors: Vectors, identity: np.ndarray, genuine: bool, highest: bool, n: int, block: Pairing
) -> Pairs:
    best: Pairs = np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0, vectors.dtype)
    for tile, mask in _class_tiles(identity, genuine, block):
        first, second, score = np.broadcast_arrays(*tile.index(), vectors.scores(*tile.index()))
        if len(best[2]) == n:
            mask = mask & (score > best[2][-1] if highest else score < best[2][-1])
        at = np.nonzero(np.broadcast_to(mask, score.shape))
        best = _top(highest, n, best, (first[at], second[at], score[at]))
    return best


def _top(highest: bool, n: int, *found: Any) -> Pairs:
    """Return the `n` most extreme of some pairs, in order."""
    first, second, score = map(np.concatenate, zip(*found, strict=True))
    order = (-score if highest else score).argsort(kind="stable")[:n]
    return first[order], second[order], score[order]
