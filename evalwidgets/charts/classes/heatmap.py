"""The matrix itself: shaded cells with their text, totals in the margins and a colour bar."""

from dataclasses import replace
from functools import lru_cache

from ..marks import MUTED, Chart, Lines, Mark, Raster, rectangle
from .block import Block, drawn_cells
from .highlight import outlines, tints
from .layout import Layout
from .lettering import cell_texts, colorbar, totals
from .setting import Moment, Place, Setting
from .shading import Shading
from .window import Window


class Heatmap:
    """Positions count cells from the top left corner of the window."""

    def __init__(self, setting: Setting) -> None:
        self.setting, self.drawn = setting, drawn_cells(setting)
        self.shading = Shading.of(setting, self.drawn.values)
        self.layout = Layout(setting, self.shading.ticks()[1])
        self._look_at = lru_cache(1)(self._window_chart)

    def at(self, moment: Moment) -> Chart:
        """Describe the window, with the active class's four areas tinted and its cell outlined."""
        _, chart = self._look_at(moment.window)
        shades, *rest = chart.marks
        outlined = outlines(self.setting, moment, self.layout.side)
        return replace(chart, marks=(shades, tints(self.setting, moment), *rest, outlined))

    def place_at(self, window: Window, x: float, y: float) -> Place | None:
        """Return the cell at a position. In an overview, it is the largest under the pointer."""
        if not 0 <= min(x, y) <= max(x, y) < window[2]:
            return None
        block, _ = self._look_at(window)
        row, column = block.cells[:, int(y) // block.pool, int(x) // block.pool]
        return self.setting.label_at(row), self.setting.label_at(column)

    def _window_chart(self, window: Window) -> tuple[Block, Chart]:
        setting, shading, layout, size = self.setting, self.shading, self.layout, window[2]
        block = Block.of(setting, self.drawn, window)
        reach = len(block.values) * block.pool
        marks: list[Mark] = [
            Raster(shading.colors(shading.level(block.values)), 0, reach, reach, 0),
            Lines([rectangle(0, size, 0, size)], [MUTED], width=0.6, opacity=0.6),
            cell_texts(setting, shading, block.values, window, layout.side),
            *(totals(setting, layout, window) if setting.totals else ()),
            *(colorbar(shading, layout, size) if setting.colorbar else ()),
        ]
        title = setting.words(f"normalize.title.{setting.normalize or 'none'}")
        if setting.mistakes_only:
            title = setting.words("matrix.mistakes_title", title=title)
        x, y, frame = layout.axes(window)
        return block, Chart("matrix", title, x, y, tuple(marks), frame=frame)
