"""The numbers on a matrix: in its cells, in its margins and beside its colour bar."""

import math

import numpy as np

from ...text import numbers
from ..marks import MUTED, Mark, Raster, Texts, points
from .layout import BAR, GAP, MARGIN_TEXT, SMALLEST_TEXT, Layout, text_width
from .setting import READABLE, Setting
from .shading import Shading
from .window import Window

# In a larger matrix than this, zeros would drown the mistakes.
_ZEROS_UP_TO = 12


def cell_texts(
    setting: Setting, shading: Shading, values: np.ndarray, window: Window, side: int
) -> Texts:
    """Write each of the window's `values` whose text fits its cell."""
    top, left, size = window
    cutoff = setting.hide_below
    if cutoff is None:
        cutoff = -1 if size <= _ZEROS_UP_TO else 0
    written = ~(values <= cutoff) & (size <= READABLE)  # This way round, NaN is written.
    if setting.mistakes_only:
        written &= ~np.eye(len(values), k=top - left, dtype=bool) | (values > 0)
    rows, columns = np.nonzero(written)
    values, room = values[written], side / size
    texts = [_cell_text(value, shares=bool(setting.normalize)) for value in values]
    if setting.normalize and text_width("0.000", SMALLEST_TEXT) > room - 1:
        texts = [{"0": "0", "1.00": "1"}.get(text, text.removeprefix("0")) for text in texts]
    colors = shading.text_colors(values)
    font, fits = _fitted(texts, room, largest=15 if size < 5 else 12)
    at = points(columns + 0.5, rows + 0.5)[:, fits]
    return Texts(at, [texts[i] for i in fits], [colors[i] for i in fits], font)


def totals(setting: Setting, layout: Layout, window: Window) -> list[Mark]:
    """Write the totals beside the rows and, if all of them fit, above the columns."""
    top, left, size = window
    cells, pixel = setting.confusion.matrix.shown, size / layout.side
    at = np.arange(size if size <= READABLE else 0)
    by_row = [numbers.count(n) for n in cells.row_totals[setting.arranged[top + at]]]
    by_column = [numbers.count(n) for n in cells.column_totals[setting.arranged[left + at]]]
    font, fits = _fitted(by_column, layout.side / size - 3, largest=MARGIN_TEXT)
    if len(fits) < len(at):
        by_column = []
    above, heights = -9 * pixel, at + 0.5
    if by_row:
        by_row, heights = [*by_row, setting.words("matrix.total")], np.append(heights, above)
    return [
        _muted(points(size + GAP * pixel, heights), by_row),
        Texts(points(at[: len(by_column)] + 0.5, above), by_column, [MUTED] * len(by_column), font),
    ]


def colorbar(shading: Shading, layout: Layout, size: int) -> list[Mark]:
    """Draw the bar beyond the totals of a window of `size`."""
    pixel = size / layout.side
    left = size + (layout.beside + GAP) * pixel
    values, texts = shading.ticks()
    heights = np.clip(size * (1 - shading.level(values)), 5 * pixel, size - 5 * pixel)
    return [
        Raster(shading.colors(np.linspace(1, 0, 64)[:, None]), left, left + BAR * pixel, size, 0),
        _muted(points(left + (BAR + GAP - 2) * pixel, heights), texts),
    ]


def _muted(at: np.ndarray, texts: list[str]) -> Texts:
    return Texts(at, texts, [MUTED] * len(texts), MARGIN_TEXT, "start")


def _cell_text(value: float, *, shares: bool) -> str:
    if math.isnan(value):
        return "–"
    return numbers.rate(value, 2) if shares and value else numbers.count(value)


def _fitted(texts: list[str], room: float, largest: float) -> tuple[float, list[int]]:
    """Return the largest font for the texts that can fit `room` pixels, and which those are."""
    widths = np.array([text_width(text, 1) for text in texts])
    fits = np.flatnonzero(widths * SMALLEST_TEXT <= room - 1)
    font = min(largest, room * 0.7, 0.8 * room / widths[fits].max(initial=0.1))
    return round(max(SMALLEST_TEXT, font), 1), fits.tolist()
