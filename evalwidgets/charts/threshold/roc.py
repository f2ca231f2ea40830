"""The ROC curve of each model, class or group."""

import math
from collections.abc import Sequence

import numpy as np

from ...metrics.point import OperatingPoint
from ..marks import INK, MUTED, Areas, Dots, Key, Lines, Mark, points
from ..paths import beneath
from .curves import Curve
from .series import Series, group_series


class Roc(Curve):
    """TPR against FPR, with the area shaded, the EER and the point nearest the corner."""

    name = "roc"

    def backdrop(self) -> tuple[Sequence[Mark], Sequence[Key]]:
        color = self.series[0].color
        marks: list[Mark] = [
            Areas([beneath(self.paths[0], 0)], [color], [0.11]),
            self.guides(([0, 1], [0, 1]), ([0, 1], [1, 0])),
        ]
        keys = []
        if classes := self.setting.study.classes:
            curves = {"macro": classes.macro_roc(), "micro": self.rates(classes.micro.outline())}
            colors = {"macro": INK, "micro": MUTED}
            paths = [self.drawn(*curve) for curve in curves.values()]
            marks.append(Lines(paths, list(colors.values()), width=1.6, dashed=True))
            for how in curves:
                figure = self.words("figure.auc", value=self.words.rate(classes.auc(how)))
                keys.append(
                    Key(f"{self.words(f'average.{how}')} · {figure}", colors[how], "dashed")
                )
        if self.setting.scores.has_both_classes:
            keys += [Key(self.words("metric.eer"), color, "diamond")]
            keys += [Key(self.words("key.closest"), color, "ring")]
        if self.setting.shows_cost:
            keys.append(Key(self.words("key.iso_cost"), INK))
        return marks, keys

    def lines(self) -> list[Mark]:
        scores = self.setting.scores
        eers = np.array([series.scores.eer for series in self.series])
        crossings = points(np.where(eers <= self.x.high, eers, np.nan), 1 - eers)
        corner = self.placed([scores.best("closest")] if scores.has_both_classes else [])
        colors = [series.color for series in self.series]
        return [
            *super().lines(),
            Dots(crossings, colors, size=9, shape="diamond"),
            Dots(corner, colors[:1], size=10, shape="ring"),
        ]

    def moving(self, point: OperatingPoint) -> Sequence[Mark]:
        """Return the line of points that cost as much as this one. The renderer clips it."""
        if not self.setting.shows_cost or not self.setting.scores.has_both_classes:
            return ()
        slope = self.setting.assume.iso_cost_slope(point)
        angle = math.pi / 2 if math.isnan(slope) else math.atan(slope * self.x.high)
        reach = np.array([-2.0, 2.0]) * max(1, point.fpr / self.x.high)
        x, y = (
            point.fpr + reach * math.cos(angle) * self.x.high,
            point.tpr + reach * math.sin(angle),
        )
        return [Lines([points(x, y)], [INK], width=1)]


class GroupRoc(Curve):
    """A ROC curve for each group, each with a dot at the shared threshold."""

    name = "group_roc"

    def choose_series(self) -> list[Series]:
        everyone = Series(self.words("groups.all"), MUTED, self.setting.scores)
        return [everyone, *group_series(self.setting)]

    def title(self) -> str:
        return self.words("view.group_roc")

    def backdrop(self) -> tuple[Sequence[Mark], Sequence[Key]]:
        return [self.guides(([0, 1], [0, 1]))], ()

    def lines(self) -> list[Mark]:
        groups = Lines(self.paths[1:], [series.color for series in self.series[1:]], width=1.8)
        return [Lines(self.paths[:1], [INK], width=1.2, dashed=True), groups]

    def series_keys(self) -> list[Key]:
        keys = [Key(f"{s.name} · {self.figure(s.scores)}", s.color) for s in self.series]
        return [*keys[1:], Key(keys[0].text, INK, "dashed")]

    def moving(self, point: OperatingPoint) -> Sequence[Mark]:
        groups = self.series[1:]
        dots = self.placed([series.scores.at(point.threshold) for series in groups])
        return [Dots(dots, [series.color for series in groups], size=9)]
