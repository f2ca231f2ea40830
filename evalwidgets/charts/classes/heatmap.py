"""The matrix itself: shaded cells with their text, totals in the margins and a colour bar."""

import math
from dataclasses import replace

import numpy as np

from ...text import numbers
from ...text.names import shortened, width
from ..formulas import cells_of
from ..marks import (
    INK,
    MUTED,
    Areas,
    Axis,
    Chart,
    Frame,
    Lines,
    Mark,
    Raster,
    Texts,
    points,
    rectangle,
)
from ..palette import CELL_COLORS
from .block import Block, drawn_cells
from .setting import READABLE, Moment, Place, Setting
from .shading import Shading
from .window import Window

_LETTER = 0.58  # The width of a digit, as a share of the font's size.
_NAME_ROOM = 17
_SMALLEST_TEXT = 8
_TINTS = {"tp": 0.3, "fn": 0.3, "fp": 0.26, "tn": 0.09}


class Heatmap:
    """Positions count cells from the top left corner of the window."""

    def __init__(self, setting: Setting) -> None:
        self.setting, self.words = setting, setting.words
        self.drawn = drawn_cells(setting)
        values = self.drawn.values if len(self.drawn.values) else np.ones(1)
        full_scale = setting.normalize in ("true", "pred") and not setting.mistakes_only
        high = 1.0 if full_scale else float(values.max())
        self.shading = Shading(float(values.min()), high, setting.log_scale, setting.shades)
        names = [setting.name_of(setting.label_at(at)) for at in range(self.drawn.size)]
        self.names = shortened(names, _NAME_ROOM)
        self._window: Window | None = None

    def at(self, moment: Moment) -> Chart:
        """Describe the window, with the active class's four areas tinted and its cell outlined."""
        self._look_at(moment.window)
        shades, *rest = self._still.marks
        return replace(
            self._still, marks=(shades, self._tints(moment), *rest, self._outlines(moment))
        )

    def place_at(self, window: Window, x: float, y: float) -> Place | None:
        """Return the cell at a position. In an overview, it is the largest under the pointer."""
        if not 0 <= min(x, y) <= max(x, y) < window[2]:
            return None
        self._look_at(window)
        row, column = self._block.cells[:, int(y) // self._block.pool, int(x) // self._block.pool]
        return self.setting.label_at(row), self.setting.label_at(column)

    def _look_at(self, window: Window) -> None:
        if window != self._window:
            self._window, self._block = window, Block.of(self.setting, self.drawn, window)
            self._still = self._chart(window)

    def _chart(self, window: Window) -> Chart:
        top, left, size = window
        side = min(380, max(210, 40 * self.drawn.size))
        pixel = size / side
        pixels = self.shading.colors(self.shading.level(self._block.values))
        reach = len(pixels) * self._block.pool
        border = Lines([rectangle(0, size, 0, size)], [MUTED], width=0.6, opacity=0.6)
        marks: list[Mark] = [
            Raster(pixels, 0, reach, reach, 0),
            border,
            self._cell_texts(window, pixels, side),
        ]
        above, beside = 2, 2
        if self.setting.totals:
            totals, above, beside = self._totals(window, side)
            marks += totals
        if self.setting.colorbar:
            bar, room = self._colorbar(size + (beside + 8) * pixel, size, pixel)
            marks, beside = marks + bar, beside + 8 + room

        step = 1 if size <= READABLE else math.ceil(size / 16)
        longest = max(map(width, self.names))
        slanted = longest * 11 * _LETTER > step / pixel - 4
        x_ticks, y_ticks = (
            tuple((at + 0.5, self.names[start + at]) for at in range(0, size, step))
            for start in (left, top)
        )
        x = Axis(
            -2 * pixel, size + beside * pixel, self.words("axis.predicted"), x_ticks, False, slanted
        )
        y = Axis(size + 2 * pixel, -above * pixel, self.words("axis.true"), y_ticks, False)
        name_room = round(longest * 11 * _LETTER)
        margins = {
            "top": 30,
            "right": 4,
            "bottom": 44 + slanted * round(0.8 * name_room),
            "left": 38 + name_room,
        }
        frame = Frame(
            width=side + 2 + beside + margins["left"] + margins["right"],
            height=side + 2 + above + margins["top"] + margins["bottom"],
            fixed=True,
            **margins,
        )
        title = self.words(f"normalize.title.{self.setting.normalize or 'none'}")
        if self.setting.mistakes_only:
            title = self.words("matrix.mistakes_title", title=title)
        return Chart("matrix", title, x, y, tuple(marks), frame=frame)

    def _text(self, value: float) -> str:
        if math.isnan(value):
            return "–"
        return numbers.rate(value, 2) if self.setting.normalize and value else numbers.count(value)

    def _cell_texts(self, window: Window, pixels: np.ndarray, side: int) -> Texts:
        """Write in each cell whose text fits. Zeros are written only in a small matrix."""
        top, left, size = window
        values, cutoff = self._block.values, self.setting.hide_below
        written = ~(values <= (cutoff if cutoff is not None else -1 if size <= 12 else 0))
        written &= size <= READABLE
        rows, columns = np.nonzero(written)
        if self.setting.mistakes_only:
            keep = (rows + top != columns + left) | (values[rows, columns] > 0)
            rows, columns = rows[keep], columns[keep]
        texts = [self._text(value) for value in values[rows, columns]]
        font, fits = _fitted(texts, side / size, largest=15 if size < 5 else 12)
        colors = self.shading.text_colors(pixels[rows, columns])
        if self.setting.shades is None:
            colors = [MUTED if text == "0" else c for text, c in zip(texts, colors, strict=True)]
        at = points(columns + 0.5, rows + 0.5)[:, fits]
        return Texts(at, [texts[i] for i in fits], [colors[i] for i in fits], font)

    def _totals(self, window: Window, side: int) -> tuple[list[Mark], int, int]:
        """Return the totals, with the pixels that they take above and beside the matrix."""
        top, left, size = window
        cells, pixel = self.setting.confusion.matrix.shown, size / side
        at = np.arange(size if size <= READABLE else 0)
        by_row, by_column = (
            [numbers.count(total) for total in totals[self.setting.arranged[start + at]]]
            for totals, start in ((cells.row_totals, top), (cells.column_totals, left))
        )
        font, fits = _fitted(by_column, side / size, largest=11)
        if len(fits) < len(at):
            fits = []
        marks: list[Mark] = [
            Texts(points(size + 6 * pixel, at + 0.5), by_row, [MUTED] * len(at), 10.5, "start"),
            Texts(
                points(at[fits] + 0.5, -9 * pixel),
                by_column[: len(fits)],
                [MUTED] * len(fits),
                font,
            ),
        ]
        longest = len(numbers.count(cells.row_totals.max()))
        return marks, 18, 8 + round(longest * 10.5 * _LETTER)

    def _colorbar(self, left: float, size: int, pixel: float) -> tuple[list[Mark], int]:
        """Return the bar, which starts at `left`, and the pixels that it takes."""
        strip = self.shading.colors(np.linspace(1, 0, 64)[:, None])
        values = self.shading.ticks()
        if not self.setting.normalize and self.shading.high >= 2:
            values = [
                *(float(round(value)) if value >= 1 else value for value in values[:-1]),
                values[-1],
            ]
        texts = [
            numbers.number(v, 2) if self.setting.normalize else numbers.count(v) for v in values
        ]
        heights = size * (1 - self.shading.level(np.array(values)))
        heights = np.clip(heights, 5 * pixel, size - 5 * pixel)
        marks: list[Mark] = [
            Raster(strip, left, left + 10 * pixel, size, 0),
            Texts(points(left + 14 * pixel, heights), texts, [MUTED] * len(texts), 10.5, "start"),
        ]
        return marks, 16 + round(max(map(len, texts)) * 10.5 * _LETTER)

    def _box(
        self, moment: Moment, rows: tuple[float, float], columns: tuple[float, float]
    ) -> np.ndarray:
        top, left, size = moment.window
        return rectangle(*np.clip([*np.subtract(columns, left), *np.subtract(rows, top)], 0, size))

    def _tints(self, moment: Moment) -> Areas:
        """Tint the true class's row as misses, its column as false alarms and the rest as TN."""
        place = moment.active
        if place is None or not self.setting.confusion.is_class(place[0]):
            return Areas([], [], [])
        at = self.setting.spot(place)[0]
        spans = (0, at), (at, at + 1), (at + 1, self.drawn.size)
        names = ("tn", "fp", "tn"), ("fn", "tp", "fn"), ("tn", "fp", "tn")
        lit = cells_of(moment.metric)
        parts = [
            (self._box(moment, rows, columns), cell)
            for rows, cells in zip(spans, names, strict=True)
            for columns, cell in zip(spans, cells, strict=True)
        ]
        strength = {c: (0.45 if c in lit else 0) if lit else _TINTS[c] for c in _TINTS}
        return Areas(
            [box for box, _ in parts],
            [CELL_COLORS[c] for _, c in parts],
            [strength[c] for _, c in parts],
        )

    def _outlines(self, moment: Moment) -> Lines:
        top, left, size = moment.window
        grow = max(0, size / 110 - 0.5)  # In an overview, one cell is too small to find.
        boxes = [
            self._box(moment, (row - grow, row + 1 + grow), (column - grow, column + 1 + grow))
            for row, column in map(
                self.setting.spot, filter(None, (moment.selected, moment.hovered))
            )
            if top <= row < top + size and left <= column < left + size
        ]
        return Lines(boxes, [INK] * len(boxes), width=2)


def _fitted(texts: list[str], room: float, largest: float) -> tuple[float, list[int]]:
    """Return the largest font in which all texts fit `room` pixels, and those that then do."""
    longest = max(map(len, texts), default=1)
    font = max(_SMALLEST_TEXT, min(largest, room * 0.7, (room - 3) / (longest * _LETTER)))
    return round(font, 1), [i for i, t in enumerate(texts) if len(t) * font * _LETTER <= room - 1]
