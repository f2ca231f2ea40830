"""What the pointer adds to a matrix: a class's four areas, and an outline round the cell."""

import numpy as np

from ..formulas import cells_of
from ..marks import INK, PAPER, Areas, Lines, rectangle
from ..palette import CELL_COLORS
from .setting import Moment, Setting
from .window import Window, holds

_TINTS = {"tp": 0.3, "fn": 0.3, "fp": 0.26, "tn": 0.09}
_LIT = 0.45

# A class's row and column cut the matrix into nine parts.
_PARTS = ("tn", "fp", "tn", "fn", "tp", "fn", "tn", "fp", "tn")


def tints(setting: Setting, moment: Moment) -> Areas:
    """Tint the true class's row as misses, its column as false alarms and the rest as TN."""
    place = moment.active
    if place is None or not setting.confusion.is_class(place[0]):
        return Areas([], [], [])
    at = setting.spot(place)[0]
    spans = (0, at), (at, at + 1), (at + 1, len(setting.arranged))
    lit = cells_of(moment.metric)
    return Areas(
        [_box(moment.window, rows, columns) for rows in spans for columns in spans],
        [CELL_COLORS[cell] for cell in _PARTS],
        [_LIT * (cell in lit) if lit else _TINTS[cell] for cell in _PARTS],
    )


def outlines(setting: Setting, moment: Moment, side: int) -> Lines:
    """Outline the pinned and the hovered cell of a square that is `side` pixels wide."""
    pixel = moment.window[2] / side
    grow = max(0, 3.5 * pixel - 0.5)  # In an overview, one cell is too small to find.
    rings = {INK: grow}
    if setting.shades is not None:  # Any one colour is lost on some colour map.
        rings[PAPER] = grow + 2 * pixel
    spots = [setting.spot(place) for place in (moment.selected, moment.hovered) if place]
    boxes = [
        _box(moment.window, (row - by, row + 1 + by), (column - by, column + 1 + by))
        for row, column in spots
        if holds(moment.window, (row, column))
        for by in rings.values()
    ]
    return Lines(boxes, [*rings] * (len(boxes) // len(rings)), width=2)


def _box(window: Window, rows: tuple[float, float], columns: tuple[float, float]) -> np.ndarray:
    top, left, size = window
    return rectangle(*np.clip([*np.subtract(columns, left), *np.subtract(rows, top)], 0, size))
