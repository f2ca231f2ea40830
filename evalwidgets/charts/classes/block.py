"""A square of the matrix, reduced to no more squares than the screen can show."""

import math
from dataclasses import dataclass

import numpy as np

from ...metrics.cells import Cells
from ...metrics.point import ratio
from .setting import Setting
from .window import Window

# The most squares along a side: two pixels each.
_SQUARES = 190


def drawn_cells(setting: Setting) -> Cells:
    """Return the filled cells where they are drawn, as counts or shares."""
    cells = setting.confusion.matrix.shown
    values = cells.values
    if setting.normalize:
        values = ratio(values, cells.denominators(setting.normalize, cells.rows, cells.columns))
    drawn = Cells(setting.drawn_at[cells.rows], setting.drawn_at[cells.columns], values, cells.size)
    # The corner of "other" holds mistakes too, so it stays.
    correct = (cells.rows == cells.columns) & (cells.rows < setting.confusion.matrix.n_listed)
    return drawn.where(~correct) if setting.mistakes_only else drawn


@dataclass(frozen=True, eq=False)
class Block:
    """Each square covers `pool` by `pool` cells, and shows the largest of them.

    `values` is NaN where a share is undefined. `cells` holds each square's row and column.
    """

    values: np.ndarray
    cells: np.ndarray
    pool: int

    @classmethod
    def of(cls, setting: Setting, drawn: Cells, window: Window) -> "Block":
        """Reduce the cells inside `window`."""
        top, left, size = window
        pool = math.ceil(size / _SQUARES)
        starts = np.arange(0, size, pool)
        cells = np.array(np.meshgrid(top + starts, left + starts, indexing="ij"))
        values = np.zeros(cells.shape[1:])
        if setting.normalize and pool == 1:
            rows, columns = setting.arranged[cells]
            totals = setting.confusion.matrix.shown.denominators(setting.normalize, rows, columns)
            values = np.where(totals > 0, values, np.nan)
        rows, columns = drawn.rows - top, drawn.columns - left
        inside = drawn.where((np.minimum(rows, columns) >= 0) & (np.maximum(rows, columns) < size))
        squares = (inside.rows - top) // pool, (inside.columns - left) // pool
        np.maximum.at(values, squares, inside.values.astype(np.float64))
        largest = inside.values == values[squares]
        cells[:, *(s[largest] for s in squares)] = inside.rows[largest], inside.columns[largest]
        return cls(values, cells, pool)
