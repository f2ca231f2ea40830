"""The two classes' scores, positives above the axis and negatives below."""

from collections.abc import Sequence

import numpy as np

from ...metrics.point import ratio
from ...text.names import shortened
from ..formulas import cells_of
from ..marks import INK, MUTED, PAPER, Areas, Axis, Frame, Lines, Mark, Texts, points, rectangle
from ..palette import CELL_COLORS
from ..paths import stepped
from ..score_scale import END_ROOM
from .along import Along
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
        edges, shares, discrete = self._bins(across)
        # A few tall bars would leave the mistakes, which matter most, too flat to see.
        rooted = not discrete and shares.max() > 0.25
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
        spans = ((across.start, x), (x, across.stop))
        parts = {
            cell: rectangle(*span, 0, top)
            for span, cells in zip(spans, self._left_to_right, strict=True)
            for cell, top in zip(cells, (1, -1), strict=True)
        }
        opacities = [1 if not lit or cell in lit else 0.18 for cell in parts]
        colors = [CELL_COLORS[cell] for cell in parts]
        return Areas(list(parts.values()), colors, opacities), *self._front

    def _bins(self, across: Axis) -> tuple[np.ndarray, np.ndarray, bool]:
        """Return bin edges, each class's share in each bin, and whether scores take few values."""
        scores, sign = self.setting.scores, self.setting.scores.sign
        values = self.setting.outline.threshold[1:]
        rows = sum(len(side.keys) for side in scores.sides)
        span = across.stop - across.start
        discrete = len(values) <= 24 or len(values) <= min(130, rows / 4)
        if discrete:
            # A bar starts at its score and extends to the accepted side, so that the line at
            # that score, which accepts it, does not cut it in two.
            places = np.unique(self.x.place(values))
            gap = np.diff(places).min(initial=span)
            width = np.clip(0.8 * gap, 0.006 * span, 0.8 * END_ROOM * span)
            places = np.clip(
                places, across.start + width * (sign < 0), across.stop - width * (sign > 0)
            )
            edges = np.unique(np.r_[across.start, places, places + sign * width, across.stop])
            at = np.clip(self.x.place(values), places[0], places[-1]) + sign * span * 1e-9
            outline = self.setting.outline
            counts = [
                np.histogram(at, edges, weights=np.diff(c))[0] for c in (outline.tp, outline.fp)
            ]
        else:
            # Edges on the ends of the scores themselves, with one bin beyond each end.
            inner = span * END_ROOM / (1 + 2 * END_ROOM)
            bins = 20 if rows < 400 else 40 if rows < 20_000 else 80
            edges = np.linspace(across.start + inner, across.stop - inner, bins + 1)
            cuts = [scores.at(float(value)) for value in self.x.backward(edges[1:-1])]
            counts = [
                sign * -np.diff([*ends[::sign][:1], *inside, *ends[::sign][1:]])
                for ends, inside in (
                    ((scores.n_positive, 0), [cut.tp for cut in cuts]),
                    ((scores.n_negative, 0), [cut.fp for cut in cuts]),
                )
            ]
            edges[[0, -1]] = np.where(
                np.isinf(scores.extent), [across.start, across.stop], edges[[0, -1]]
            )
        shares = np.nan_to_num([ratio(count, count.sum()) for count in counts])
        return edges, shares, discrete

    def _labels(self, across: Axis) -> Texts:
        """Name each cell in its corner."""
        texts = [self.words(f"cell.{cell}") for cells in self._left_to_right for cell in cells]
        x = across.start + (across.stop - across.start) * np.repeat([0.08, 0.92], 2)
        return Texts(points(x, [0.92, -0.92] * 2), texts, [INK] * 4)
