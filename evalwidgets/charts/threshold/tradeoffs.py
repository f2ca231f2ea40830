"""The other curves of one rate against another: precision-recall, DET, and TAR against log FAR."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...metrics.point import Counts, ratio
from ...metrics.scores import Scores
from ..marks import MUTED, Dots, Key, Mark, points
from ..paths import cut, guides, stepped
from ..scales import Scale, linear, logarithmic, probit
from .curves import Curve


class PrecisionRecall(Curve):
    """Precision against recall in steps, whose area is the average precision."""

    name, x_metric, y_metric = "pr", "recall", "precision"

    def scales(self) -> tuple[Scale, Scale]:
        outline = self.setting.outline
        reached = np.nan_to_num(outline.tpr[~(outline.fpr > self.setting.zoom)]).max()
        return linear(0, float(reached) or 1.0), linear()

    def rates(self, counts: Counts[Any]) -> tuple[Any, Any]:
        return super().rates(counts.reweighted(self.setting.prevalence))

    def curve(self, scores: Scores) -> np.ndarray:
        recall, precision = self.rates(scores.outline(self.setting.zoom))
        return self.drawn(*stepped(recall, precision[1:]))

    def figure(self, scores: Scores) -> str:
        value = scores.average_precision_at(self.setting.prevalence)
        return self.words("figure.ap", value=self.words.rate(value))

    def backdrop(self) -> tuple[Sequence[Mark], Sequence[Key]]:
        scores = self.setting.scores
        share = self.setting.prevalence or ratio(scores.n_positive, scores.strictest().total)
        key = Key(self.setting.marked(self.words("key.no_skill")), MUTED, "dashed")
        return [self.guides(([0, 1], [share, share]))], [key]


class _EerCurve(Curve):
    """A curve for low error rates, summed up by its EER."""

    def figure(self, scores: Scores) -> str:
        return self.words("figure.eer", value=self.words.rate(scores.eer))

    def smallest(self, side: str) -> float:
        """Return the lowest rate above 0 that any curve has on one side's rows."""
        sides = [getattr(series.scores, side) for series in self.series]
        return 1 / max(10, *(s.total if s.counts_rows else len(s.keys) for s in sides))

    def crossings(self, height: np.ndarray, eers: np.ndarray) -> tuple[list[Mark], list[Key]]:
        """Return a diamond at each curve's EER."""
        across = self.x.place(np.where(eers <= self.x.high, eers, np.nan))
        colors = [series.color for series in self.series]
        dots = Dots(points(across, self.y.place(height)), colors, size=9, shape="diamond")
        return [dots], [Key(self.words("metric.eer"), colors[0], "diamond")]


class Det(_EerCurve):
    """FNR against FPR on probit axes, where normally distributed scores give a straight line."""

    name, y_metric = "det", "fnr"

    def scales(self) -> tuple[Scale, Scale]:
        zoom, outline = self.setting.zoom, self.setting.outline
        missed = np.nan_to_num(outline.fnr[~(outline.fpr > min(zoom, 0.15))]).min()
        high = 0.6 if missed < 0.15 else 0.995
        return probit(self.smallest("negative"), min(zoom, high)), probit(
            self.smallest("positive"), high
        )

    def label(self, metric: str) -> str:
        return f"{super().label(metric)} (%)"

    def drawn(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        y, x = cut(y[::-1], x[::-1], self.y.high)
        return super().drawn(x[::-1], y[::-1])

    def backdrop(self) -> tuple[Sequence[Mark], Sequence[Key]]:
        eers = np.array([series.scores.eer for series in self.series])
        marks, keys = self.crossings(eers, eers)
        ends = [max(self.x.low, self.y.low), self.x.high]
        diagonal = Curve.drawn(self, np.array(ends), np.array(ends))
        return [guides([diagonal]), *marks], keys


class Tar(_EerCurve):
    """The ROC curve with FAR on a log axis."""

    name = "tar"

    def scales(self) -> tuple[Scale, Scale]:
        return logarithmic(self.smallest("negative"), self.setting.zoom), linear()

    def backdrop(self) -> tuple[Sequence[Mark], Sequence[Key]]:
        eers = np.array([series.scores.eer for series in self.series])
        return self.crossings(1 - eers, eers)
