"""One curve view, with the marker riding on it. ROC, PR, DET and TAR differ only in their axes."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from ...metrics.point import Counts, OperatingPoint, Sweep
from ...metrics.scores import Scores
from ...text.names import shortened
from ..marks import INK, Areas, Chart, Dots, Handle, Key, Lines, Mark, points
from ..paths import cut, guides, path
from ..scales import Scale, linear
from .series import Series, model_series
from .setting import Moment, Plot, Setting

_BAND_POINTS = 60
_NAME_WIDTH = 28


class Curve(Plot):
    """A rate against another, over all thresholds."""

    name: ClassVar[str]
    x_metric: ClassVar[str] = "fpr"
    y_metric: ClassVar[str] = "tpr"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.series = self.choose_series()
        self.x, self.y = self.scales()
        self.paths = [self.curve(series.scores) for series in self.series]
        self._axes = self.x.axis(self.label(self.x_metric)), self.y.axis(self.label(self.y_metric))
        backdrop, keys = self.backdrop()
        self._marks = (*backdrop, *self._band(), *self.lines())
        self._legend = (*self.series_keys(), *keys)
        self._title = self.title()

    def choose_series(self) -> list[Series]:
        """Return the curves to draw."""
        return model_series(self.setting)

    def scales(self) -> tuple[Scale, Scale]:
        """Return the two scales."""
        return linear(0, self.setting.zoom), linear()

    def figure(self, scores: Scores) -> str:
        """Return the number that sums up a curve, with its name."""
        return self.words("figure.auc", value=self.words.rate(scores.auc))

    def title(self) -> str:
        """Return the view's name and the picked curve's figure."""
        return f"{self.words(f'view.{self.name}')} · {self.figure(self.setting.scores)}"

    def label(self, metric: str) -> str:
        """Return the label of a rate's axis."""
        return self.words(f"axis.{metric}")

    def backdrop(self) -> tuple[Sequence[Mark], Sequence[Key]]:
        """Return what lies behind the curves, and its entries in the legend."""
        return (), ()

    def rates(self, counts: Counts[Any]) -> tuple[Any, Any]:
        """Return the two rates of one point or of many."""
        return getattr(counts, self.x_metric), getattr(counts, self.y_metric)

    def curve(self, scores: Scores) -> np.ndarray:
        """Return a system's curve, ready to draw."""
        return self.drawn(*self.rates(self.outline(scores)))

    def outline(self, scores: Scores) -> Sweep:
        """Return a system's points for drawing."""
        own = scores is self.setting.scores
        return self.setting.outline if own else scores.outline(self.setting.zoom)

    def drawn(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Return a polyline of rates as far as the axes go."""
        return path(*cut(x, y, self.x.high), self.x, self.y)

    def placed(self, chosen: Sequence[OperatingPoint]) -> np.ndarray:
        """Return where points lie, with NaN for those beyond the axes."""
        x, y = np.array([self.rates(point) for point in chosen]).reshape(-1, 2).T
        x = np.where((x > self.x.high) | (y > self.y.high), np.nan, x)
        return points(self.x.place(x), self.y.place(y))

    def lines(self) -> list[Mark]:
        """Return the curves: the picked one bold, and the others with their own thresholds."""
        picked, *others = self.series
        marks: list[Mark] = []
        if others:
            marks.append(Lines(self.paths[1:], [s.color for s in others], width=1.4, opacity=0.85))
        if marked := [
            (s.scores.at(s.threshold), s.color) for s in others if s.threshold is not None
        ]:
            marks.append(Dots(self.placed([p for p, _ in marked]), [c for _, c in marked], size=7))
        return [*marks, Lines(self.paths[:1], [picked.color], width=2.4)]

    def eer_dots(self) -> Dots:
        """Return a diamond where each curve has equal error rates."""
        eers = [series.scores.eer for series in self.series]
        at = self.placed([OperatingPoint(np.nan, 1 - eer, eer, eer, 1 - eer) for eer in eers])
        return Dots(at, [series.color for series in self.series], size=9, shape="diamond")

    def eer_keys(self) -> list[Key]:
        """Return the diamonds' entry in the legend, if the picked curve has one."""
        key = Key(self.words("metric.eer"), self.series[0].color, "diamond")
        return [key] if self.setting.scores.has_both_classes else []

    def series_keys(self) -> list[Key]:
        """Return a legend entry for each curve, unless there is only the one."""
        if len(self.setting.study) == 1:
            return []
        return self.named_keys()

    def named_keys(self) -> list[Key]:
        """Return each curve's name, cut to fit a legend, with its figure."""
        names = shortened([series.name for series in self.series], _NAME_WIDTH)
        return [
            Key(f"{name} · {self.figure(series.scores)}", series.color)
            for name, series in zip(names, self.series, strict=True)
        ]

    def moving(self, point: OperatingPoint) -> Sequence[Mark]:
        """Return what follows the threshold besides the marker."""
        return ()

    def at(self, moment: Moment) -> Chart:
        x, y = self.rates(moment.point)
        inside = x <= self.x.high and y <= self.y.high
        # An undefined precision waits at the top; a ring says that the point is not really there.
        x, y = float(self.x.place(np.nan_to_num(x))), float(self.y.place(np.nan_to_num(y, nan=1)))
        marker = Dots(points(x, y), [INK], size=12, shape="dot" if inside else "ring")
        marks = (*self._marks, *self.moving(moment.point), marker)
        return Chart(self.name, self._title, *self._axes, marks, self._legend, Handle(x, y))

    def threshold_at(self, x: float, y: float) -> float:
        thresholds, across, up = self._choices
        return float(thresholds[np.hypot(across - self.x.share(x), up - self.y.share(y)).argmin()])

    @cached_property
    def _choices(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The thresholds that can be chosen, with their shares of the two axes."""
        sweep = self.setting.outline.take(~np.isnan(self.setting.outline.threshold))
        x, y = self.rates(sweep)
        x, y = np.nan_to_num(x), np.nan_to_num(y, nan=1)
        keep = (x <= self.x.high) & (y <= self.y.high)
        keep = keep if keep.any() else ~keep
        across, up = self.x.share(self.x.place(x[keep])), self.y.share(self.y.place(y[keep]))
        return sweep.threshold[keep], across, up

    def _band(self) -> list[Mark]:
        """Return the 95% band around the picked curve, where FPR is on the horizontal axis."""
        if not self.setting.intervals or self.x_metric != "fpr":
            return []
        # The data cannot tell apart rates below one negative's share.
        least = min(1 / max(self.setting.scores.n_negative, 1), self.x.high)
        places = np.linspace(self.x.place(least), self.x.place(self.x.high), _BAND_POINTS)
        band = self.setting.system.intervals.band(np.clip(self.x.backward(places), 0, 1))
        if band is None:
            return []
        tpr = np.r_[band[0], band[1][::-1]]
        heights = self.y.place(tpr if self.y_metric == "tpr" else 1 - tpr)
        polygon = points(np.r_[places, places[::-1]], heights)[:, ~np.isnan(heights)]
        return [Areas([polygon], [self.series[0].color], [0.25])]

    def guides(self, *lines: tuple[Sequence[float], Sequence[float]]) -> Lines:
        """Return faint dashed lines through the given rates."""
        return guides([self.drawn(np.asarray(x, float), np.asarray(y, float)) for x, y in lines])
