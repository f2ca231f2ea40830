"""The ROC curve of each model, class or group."""

import math
from collections.abc import Sequence

import numpy as np

from ...metrics.class_scores import ClassScores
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
            micro = self.rates(classes.micro.outline(self.setting.zoom))
            paths = [self.drawn(*classes.macro_roc()), self.drawn(*micro)]
            marks.append(Lines(paths, [INK, MUTED], width=1.6, dashed=True))
            keys += [Key(self._average(classes, "macro"), INK, "dashed")]
            keys += [Key(self._average(classes, "micro"), MUTED, "dashed")]
        if self.setting.scores.has_both_classes:
            keys += [*self.eer_keys(), Key(self.words("key.closest"), color, "ring")]
            keys += [Key(self.words("key.iso_cost"), INK)] * self.setting.shows_cost
        return marks, keys

    def _average(self, classes: ClassScores, how: str) -> str:
        words, mean = self.words, classes.mean("auc", how)
        parts = [words(f"average.{how}"), words("figure.auc", value=words.rate(mean.value))]
        if mean.left_out:
            parts.append(words("average.left_out", count=mean.left_out))
        return " · ".join(parts)

    def lines(self) -> list[Mark]:
        scores = self.setting.scores
        corner = self.placed([scores.best("closest")] if scores.has_both_classes else [])
        ring = Dots(corner, [self.series[0].color], size=10, shape="ring")
        return [*super().lines(), self.eer_dots(), ring]

    def moving(self, point: OperatingPoint) -> Sequence[Mark]:
        """Return the line of points that cost as much as this one. The renderer clips it."""
        if not self.setting.shows_cost or not self.setting.scores.has_both_classes:
            return ()
        slope = self.setting.assume.iso_cost_slope(point)
        angle = math.pi / 2 if math.isnan(slope) else math.atan(slope * self.x.high)
        reach = np.array([-2.0, 2.0]) * max(1, point.fpr / self.x.high)
        x = point.fpr + reach * math.cos(angle) * self.x.high
        y = point.tpr + reach * math.sin(angle)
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
        keys = self.named_keys()
        return [*keys[1:], Key(keys[0].text, INK, "dashed")]

    def moving(self, point: OperatingPoint) -> Sequence[Mark]:
        groups = self.series[1:]
        dots = self.placed([series.scores.at(point.threshold) for series in groups])
        return [Dots(dots, [series.color for series in groups], size=9)]
