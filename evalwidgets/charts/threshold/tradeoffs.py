"""The other curves of one rate against another: precision-recall, DET, and TAR against log FAR."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...metrics.point import Counts, ratio
from ...metrics.scores import Scores
from ...metrics.system import rows_in
from ...text import numbers
from ..marks import MUTED, Key, Mark
from ..paths import cut, filled_in, guides, stepped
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
        recall, precision = self.rates(self.outline(scores))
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
        return 1 / max(10, *(rows_in(getattr(series.scores, side)) for series in self.series))

    def curve(self, scores: Scores) -> np.ndarray:
        return self.drawn(*filled_in(*self.rates(self.outline(scores)), self.x, self.y))

    def backdrop(self) -> tuple[Sequence[Mark], Sequence[Key]]:
        return (), self.eer_keys()

    def lines(self) -> list[Mark]:
        return [*super().lines(), self.eer_dots()]


class Det(_EerCurve):
    """FNR against FPR on probit axes, where normally distributed scores give a straight line."""

    name, y_metric = "det", "fnr"

    def scales(self) -> tuple[Scale, Scale]:
        zoom, outline = self.setting.zoom, self.setting.outline
        missed = np.nan_to_num(outline.fnr[~(outline.fpr > min(zoom, 0.15))]).min()
        high = 0.6 if missed < 0.15 else 0.995
        across = probit(self.smallest("negative"), min(zoom, high))
        return across, probit(self.smallest("positive"), high)

    def figure(self, scores: Scores) -> str:
        if not scores.has_both_classes:
            return super().figure(scores)
        return self.words("figure.eer", value=f"{numbers.number(100 * scores.eer, 3)}%")

    def label(self, metric: str) -> str:
        return f"{super().label(metric)} (%)"

    def drawn(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        y, x = cut(y[::-1], x[::-1], self.y.high)
        return super().drawn(x[::-1], y[::-1])

    def backdrop(self) -> tuple[Sequence[Mark], Sequence[Key]]:
        ends = np.array([max(self.x.low, self.y.low), self.x.high])
        return [guides([super().drawn(ends, ends)])], self.eer_keys()


class Tar(_EerCurve):
    """The ROC curve with FAR on a log axis."""

    name = "tar"

    def scales(self) -> tuple[Scale, Scale]:
        return logarithmic(self.smallest("negative"), self.setting.zoom), linear()
