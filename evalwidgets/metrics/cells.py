"""A square matrix of counts kept as its filled cells, so that 10,000 classes cost little."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..parallel import each

# Rows counted at a time, so that their cell numbers stay in the cache.
_BLOCK = 131_072


def _sums(bins: np.ndarray, weights: np.ndarray | None, size: int) -> np.ndarray:
    """Return `bincount`, as integers where the weights are."""
    sums = np.bincount(bins, weights, size)
    return sums if weights is None else sums.astype(weights.dtype, copy=False)


@dataclass(frozen=True, eq=False)
class Cells:
    """The cells of a `size` by `size` matrix that are not zero, row by row."""

    rows: np.ndarray
    columns: np.ndarray
    values: np.ndarray
    size: int

    @classmethod
    def count(
        cls, rows: np.ndarray, columns: np.ndarray, weights: np.ndarray | None, size: int
    ) -> "Cells":
        """Add up the weight that falls in each cell."""

        def numbers(part: slice) -> np.ndarray:
            cell = np.multiply(rows[part], size, dtype=np.intp)
            cell += columns[part]
            return cell

        def dense(part: slice) -> np.ndarray:
            if size == 2 and weights is None:  # `bincount` is slow where most rows share a bin.
                true, called = rows[part] != 0, columns[part] != 0
                both, ones, calls = map(np.count_nonzero, (true & called, true, called))
                return np.array([len(true) - ones - calls + both, calls - both, ones - both, both])
            return _sums(numbers(part), None if weights is None else weights[part], size * size)

        if size * size > max(4 * len(rows), 2**16):
            cells, which = np.unique(numbers(slice(None)), return_inverse=True)
            values = _sums(which, weights, len(cells))
        else:
            step = max(_BLOCK, 4 * size * size)
            parts = [slice(start, start + step) for start in range(0, len(rows) or 1, step)]
            values = np.sum(each(dense, parts, len(rows)), axis=0)
            cells = np.arange(size * size)
        filled = np.flatnonzero(values)
        return cls(cells[filled] // size, cells[filled] % size, values[filled], size)

    def regrouped(self, group: np.ndarray) -> "Cells":
        """Return the matrix in which class i has become class `group[i]`."""
        return Cells.count(group[self.rows], group[self.columns], self.values, int(group.max()) + 1)

    def where(self, keep: np.ndarray) -> "Cells":
        """Return the matrix with only the cells that `keep` marks."""
        return Cells(self.rows[keep], self.columns[keep], self.values[keep], self.size)

    def at(self, row: int, column: int) -> float:
        """Return one cell."""
        start, stop = self.rows.searchsorted([row, row + 1])
        return self.values[start:stop][self.columns[start:stop] == column].sum().item()

    def dense(self) -> np.ndarray:
        """Return the whole matrix."""
        matrix = np.zeros((self.size, self.size), self.values.dtype)
        matrix[self.rows, self.columns] = self.values
        return matrix

    @cached_property
    def total(self) -> float:
        """The sum of all cells."""
        return self.values.sum().item()

    @cached_property
    def row_totals(self) -> np.ndarray:
        """The sum of each row."""
        return _sums(self.rows, self.values, self.size)

    @cached_property
    def column_totals(self) -> np.ndarray:
        """The sum of each column."""
        return _sums(self.columns, self.values, self.size)

    @cached_property
    def diagonal(self) -> np.ndarray:
        """The cell of each class with itself."""
        return self.where(self.rows == self.columns).row_totals

    def denominators(self, over: str, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """Return what the given cells are shares of: their row, their column or everything."""
        if over == "all":
            return np.asarray(self.total)
        return self.row_totals[rows] if over == "true" else self.column_totals[columns]
