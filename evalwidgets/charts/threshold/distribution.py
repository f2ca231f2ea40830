"""The two classes' scores, positives above the axis and negatives below."""

from collections.abc import Sequence

import numpy as np

from ...text.names import shortened
from ..formulas import cells_of
from ..marks import INK, MUTED, PAPER, Areas, Axis, Frame, Lines, Mark, Texts, points, rectangle
from ..palette import CELL_COLORS
from ..paths import stepped
from .along import Along
from .histogram import histogram
from .setting import Moment, Setting

_TALLEST = 0.84  # Leaves room for the labels in the corners.
_SHORTEST = 0.018  # So that a single row still shows.


class Distribution(Along):
    """Histograms whose four parts, cut by the threshold, have the colours of the four cells.

    Four coloured rectangles lie behind a sheet with the histograms cut out of it. A move then
    changes eight corners, and no histogram is sent again.
    """

    name = "distribution"
    frame = Frame(left=30)

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.x = setting.scale
        across = self.x.axis(self.words("axis.score"), grid=False)
        self.histogram = histogram(setting)
        edges, shares = self.histogram.edges, self.histogram.shares
        # A few tall bars would leave the mistakes, which matter most, too flat to see.
        rooted = not self.histogram.is_discrete and shares.max() > 0.25
        heights = (shares / shares.max()) ** (0.5 if rooted else 1) * _TALLEST
        heights = np.where(shares > 0, np.maximum(heights, _SHORTEST), 0)
        self.title = self.words("distribution.rooted" if rooted else "view.distribution")
        negative, positive = shortened(setting.class_names, 13)
        up = Axis(-1, 1, f"← {negative}\N{EM SPACE}{positive} →", grid=False)
        self.axes = across, up

        sheets = []
        for height, sign in zip(heights, (1, -1), strict=True):
            x, y = stepped(edges, sign * height)
            beyond = 2 * x[[-1, 0]] - x[[0, -1]]  # Past the axes, so that no seam shows.
            x = np.r_[beyond[1], x[0], x, x[-1], beyond[0], beyond]
            sheets.append(points(x, np.r_[0, 0, y, 0, 0, 2 * sign, 2 * sign]))
        self._left_to_right = (("fn", "tn"), ("tp", "fp"))[:: setting.scores.sign]
        self._front = (
            Areas(sheets, [PAPER] * 2, [0.9] * 2),
            Lines([points([across.start, across.stop], 0)], [MUTED], width=1),
            self._labels(across),
        )

    def behind(self, moment: Moment, x: float) -> Sequence[Mark]:
        across, lit = self.axes[0], cells_of(moment.hovered)
        cuts = self.histogram.divide(x, moment.point, self.setting.scores.sign)
        parts = {
            cell: rectangle(min(end, cut), max(end, cut), 0, top)
            for end, cells in zip((across.start, across.stop), self._left_to_right, strict=True)
            for cell, cut, top in zip(cells, cuts, (1, -1), strict=True)
        }
        opacities = [1 if not lit or cell in lit else 0.18 for cell in parts]
        colors = [CELL_COLORS[cell] for cell in parts]
        return Areas(list(parts.values()), colors, opacities), *self._front

    def _labels(self, across: Axis) -> Texts:
        """Name each cell in its corner."""
        texts = [self.words(f"cell.{cell}") for cells in self._left_to_right for cell in cells]
        x = across.start + (across.stop - across.start) * np.repeat([0.08, 0.92], 2)
        return Texts(points(x, [0.92, -0.92] * 2), texts, [INK] * 4)
