"""Drawing a grid of squares cheaply: a few polygons, under lines in the colour of the page."""

import numpy as np

from ..charts.marks import PAPER, Lines, points, rectangle


def rulings(columns: int, rows: int, width: float) -> Lines:
    """Return the lines between squares, as one path that runs back along the grid's edges."""
    upright = [(x, y) for x in range(columns + 1) for y in (0, rows, 0)]
    level = [(x, y) for y in range(rows + 1) for x in (columns, 0, columns)]
    return Lines([points(*np.transpose(upright + level))], [PAPER], width=width)


def run_of_squares(start: int, stop: int, rows: int) -> np.ndarray:
    """Return the outline of squares `start` to `stop`, which fill columns of `rows` from y = 0.

    >>> run_of_squares(1, 3, 5).T.tolist()
    [[0.0, 1.0], [1.0, 1.0], [1.0, 3.0], [0.0, 3.0], [0.0, 1.0]]
    """
    if start == stop:
        return points([], [])
    (left, first), (right, last) = divmod(start, rows), divmod(stop - 1, rows)
    if left == right:
        return rectangle(left, left + 1, first, last + 1)
    x = [left, left + 1, left + 1, right + 1, right + 1, right, right, left, left]
    return points(x, [first, first, 0, 0, last + 1, last + 1, rows, rows, first])
