"""Orders of the classes that make a large matrix easier to read."""

import numpy as np

from .cells import Cells
from .matrix import ConfusionMatrix

ORDERS = ("given", "support", "f1", "cluster")


def class_order(matrix: ConfusionMatrix, order: str) -> np.ndarray:
    """Return the positions in `matrix.labels` in one of `ORDERS`. "other" stays last.

    "support" puts the largest class first, and "f1" the worst.
    """
    listed = matrix.n_listed
    each = matrix.per_class.take(slice(listed))
    if order == "cluster":
        cells = matrix.cells
        first = _clustered(cells.where((cells.rows < listed) & (cells.columns < listed)), listed)
    else:
        keys = {"given": np.arange(listed), "support": -(each.tp + each.fn), "f1": each.f1}
        first = keys[order].argsort(kind="stable")
    return np.r_[first, np.arange(listed, matrix.shown.size)]


def _clustered(cells: Cells, size: int) -> np.ndarray:
    """Join classes into chains, the most confused pair first (single linkage).

    Each join turns the two chains so that the pair sits as close as it can. Work grows with the
    filled cells, where a distance matrix would need the square of the classes.
    """
    mistakes = cells.where(cells.rows != cells.columns)
    rows, columns = mistakes.rows, mistakes.columns
    shares = mistakes.values / (cells.row_totals[rows] + cells.row_totals[columns])
    pairs = Cells.count(np.minimum(rows, columns), np.maximum(rows, columns), shares, cells.size)
    strongest = np.argsort(-pairs.values, kind="stable")[: 50 * size]
    chains = [[at] for at in range(size)]
    for a, b in zip(pairs.rows[strongest].tolist(), pairs.columns[strongest].tolist(), strict=True):
        if len(chains[a]) < len(chains[b]):
            a, b = b, a
        long, short = chains[a], chains[b]
        if long is short:
            continue
        if short.index(b) > len(short) / 2 - 0.5:
            short.reverse()
        if long.index(a) < len(long) / 2 - 0.5:
            long[:0] = short[::-1]
        else:
            long += short
        for member in short:
            chains[member] = long
    distinct = {id(chain): chain for chain in chains}.values()
    return np.concatenate(sorted(distinct, key=len, reverse=True))
