"""Views with the threshold on the horizontal axis, where it is a line to drag."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from ...metrics.calibration import calibration
from ...metrics.point import Counts
from ...text import numbers
from ..formulas import value_of
from ..marks import INK, MUTED, Axis, Chart, Dots, Frame, Handle, Key, Lines, Mark, points
from ..palette import CELL_COLORS, series_color
from ..paths import guides, path, stepped
from ..scales import Scale, linear
from ..score_scale import threshold_at
from .setting import Moment, Plot, Setting

_BINS = 10


class Along(Plot):
    """Anything against the threshold."""

    name: ClassVar[str]
    x: Scale
    title: str
    axes: tuple[Axis, Axis]
    legend: tuple[Key, ...] = ()
    frame = Frame()

    @abstractmethod
    def behind(self, moment: Moment, x: float) -> Sequence[Mark]:
        """Return what lies behind the threshold's line, which stands at `x`."""

    def in_front(self, moment: Moment, x: float) -> Sequence[Mark]:
        """Return what lies in front of the line."""
        return ()

    def at(self, moment: Moment) -> Chart:
        x, up = float(self.x.place(moment.point.threshold)), self.axes[1]
        line = Lines([points(x, [up.start, up.stop])], [INK], width=2)
        marks = (*self.behind(moment, x), line, *self.in_front(moment, x))
        return Chart(self.name, self.title, *self.axes, marks, self.legend, Handle(x), self.frame)

    def threshold_at(self, x: float, y: float) -> float:
        return threshold_at(self.x, self.x.share(x))


class Metrics(Along):
    """Any metrics against the threshold, each with a dot on the line."""

    name = "metrics"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.x, self.colors = setting.scale, self.choose()
        outline = setting.outline.take(~np.isnan(setting.outline.threshold))
        curves = self.values(outline)
        self.y = self.y_scale(curves)
        # A point's counts hold from its own threshold until the next, looser one.
        ends = np.array([-np.inf, np.inf])[:: -setting.scores.sign]
        edges = np.r_[ends[0], outline.threshold[1:], ends[1]]
        paths = [path(*stepped(edges, curve), self.x, self.y) for curve in curves]
        self.axes = self.x.axis(self.words("axis.threshold")), self.y.axis(self.y_label())
        self.title = setting.marked(self.words(f"view.{self.name}"))
        self.marks: list[Mark] = [Lines(paths, list(self.colors.values()))]
        beta = f"{setting.assume.beta:g}"
        self.legend = tuple(
            Key(self.words(f"metric.{m}", beta=beta), c) for m, c in self.colors.items()
        )

    def choose(self) -> dict[str, str]:
        """Return the metrics to draw, with their colours."""
        return {metric: series_color(index) for index, metric in enumerate(self.setting.metrics)}

    def values(self, counts: Counts[Any]) -> list[Any]:
        """Return each metric at one point or at many."""
        counts = counts.reweighted(self.setting.prevalence)
        return [value_of(counts, metric, self.setting.assume.beta) for metric in self.colors]

    def y_scale(self, curves: list[np.ndarray]) -> Scale:
        """Return a scale that holds the curves: MCC alone can be negative."""
        return linear(-1.0 if any((curve < -0.02).any() for curve in curves) else 0.0)

    def y_label(self) -> str:
        """Return the label of the vertical axis."""
        return ""

    def behind(self, moment: Moment, x: float) -> Sequence[Mark]:
        return self.marks

    def in_front(self, moment: Moment, x: float) -> Sequence[Mark]:
        heights = self.y.place(np.array(self.values(moment.point)))
        return [Dots(points(x, heights), list(self.colors.values()), size=9)]


class Errors(Metrics):
    """FPR and FNR against the threshold, crossing at the EER."""

    name = "errors"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        scores = setting.scores
        self.title = self.words("view.errors")
        if scores.has_both_classes:
            point = scores.at_eer()
            threshold = point.threshold
            if point.fpr < point.fnr:  # The two staircases cross at the next looser score.
                threshold = scores.neighbour(threshold, higher=scores.sign < 0)
            crossing = points(self.x.place(threshold), scores.eer)
            self.marks.append(Dots(crossing, [series_color(0)], size=10, shape="diamond"))
            figure = self.words("figure.eer", value=numbers.rate(scores.eer))
            self.legend += (Key(figure, series_color(0), "diamond"),)

    def choose(self) -> dict[str, str]:
        return {"fpr": CELL_COLORS["fp"], "fnr": CELL_COLORS["fn"]}

    def y_label(self) -> str:
        return self.words("axis.error_rate")


class Cost(Metrics):
    """The expected cost of a row against the threshold, with its minimum."""

    name = "cost"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        assume = setting.assume
        best = setting.scores.cheapest(assume.fp_cost, assume.fn_cost, setting.prevalence)
        cost = self.values(best)[0]
        self.marks.append(Dots(points(self.x.place(best.threshold), cost), [MUTED], 11, "ring"))
        self.legend = (
            Key(self.words("key.lowest_cost", value=numbers.number(cost)), MUTED, "ring"),
        )

    def choose(self) -> dict[str, str]:
        return {"cost": series_color(0)}

    def values(self, counts: Counts[Any]) -> list[Any]:
        return [self.setting.assume.cost(counts.reweighted(self.setting.prevalence))]

    def y_scale(self, curves: list[np.ndarray]) -> Scale:
        return linear(0, float(curves[0].max()) or 1.0)

    def y_label(self) -> str:
        return self.words("axis.cost")


class Calibration(Along):
    """The share of positives among rows given each probability."""

    name = "calibration"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        words, self.x = self.words, setting.scale
        self.marks: list[Mark] = []
        if not setting.scores.are_probabilities:
            self.title = f"{words('view.calibration')} · {words('calibration.needs')}"
            self.axes = self.x.axis(words("axis.score")), linear().axis(words("axis.observed"))
            return
        # Both axes and the bins follow the scale of scores, so that rare events spread out too.
        ends, color = self.x.place(np.array([0.0, 1.0])), series_color(0)
        cuts = self.x.backward(ends[0] + (ends[1] - ends[0]) * np.arange(1, _BINS) / _BINS)
        curve = points(*map(self.x.place, calibration(setting.scores, cuts, setting.prevalence)))
        self.marks += [guides([points(ends, ends)]), Lines([curve], [color])]
        self.marks.append(Dots(curve, [color] * curve.shape[1], size=7))
        self.title = setting.marked(words("view.calibration"))
        self.axes = self.x.axis(words("axis.score")), self.x.axis(words("axis.observed"))
        self.legend = (Key(words("key.calibrated"), MUTED, "dashed"),)

    def behind(self, moment: Moment, x: float) -> Sequence[Mark]:
        return self.marks
