"""`TwoBells`: imbalance leaves the ROC curve alone and wrecks precision."""

import math
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any, Self

import ipywidgets
import numpy as np

from ..charts.formulas import Explainer, cells_of
from ..charts.marks import (
    INK,
    MUTED,
    Areas,
    Axis,
    Chart,
    Dots,
    Frame,
    Handle,
    Key,
    Lines,
    Texts,
    points,
)
from ..charts.palette import CELL_COLORS, series_color
from ..charts.paths import beneath, guides, path
from ..charts.scales import linear, round_ticks
from ..charts.sheets import Cell, Panel, Readout
from ..inputs.errors import InputError
from ..inputs.options import as_open_rate, as_within
from ..metrics.listing import CELLS
from ..metrics.point import OperatingPoint
from ..widgets import traits
from .binormal import Binormal
from .data import scored
from .lesson import BETAS, SHARES, Lesson, LessonControls, share_text

_UNIT = linear()
_BELL = np.linspace(-4, 4, 49)
_MOST = 100


class TwoBells(Lesson):
    """Two bell curves of scores, linked to the ROC and precision-recall curves.

    Scores are in standard deviations of the negatives, whose mean is 0.

    Parameters
    ----------
    **traits
        First values of `separation` (the positives' mean), `spread` (their deviation), `balance`
        (their share of all cases), `threshold`, `title` or `language`.

    Examples
    --------
    >>> lesson = TwoBells(separation=2, balance=0.01)
    >>> round(lesson.auc, 3), round(lesson.point.precision, 3)
    (0.921, 0.051)
    >>> lesson.close()
    """

    separation = traits.value(2.0, partial(as_within, low=-_MOST, high=_MOST))
    spread = traits.value(1.0, partial(as_within, low=1 / _MOST, high=_MOST))
    balance = traits.value(0.5, as_open_rate)
    threshold = traits.value(1.0, partial(as_within, low=-10 * _MOST, high=10 * _MOST))

    _FLEETING = (*Lesson._FLEETING, "threshold", "hovered")

    @classmethod
    def from_predictions(
        cls,
        y_true: Any,
        y_score: Any,
        *,
        pos_label: Any = None,
        direction: str = ">=",
        data: Any = None,
        **traits: Any,
    ) -> Self:
        """Start from bells with the mean and deviation of each class. Logits fit best."""
        scores, _ = scored(y_true, y_score, pos_label, direction, data)
        if not math.isfinite(scores.d_prime) or not all(s.moments()[1] for s in scores.sides):
            raise InputError("y_score must be finite and vary within each class to fit two bells.")
        (mean, variance), (origin, unit) = (side.moments() for side in scores.sides)
        separation = round((mean - origin) / math.sqrt(unit), 2)
        fitted = {
            "separation": separation,
            "spread": round(math.sqrt(variance / unit), 2),
            "balance": scores.n_positive / (scores.n_positive + scores.n_negative),
            "threshold": separation / 2,
        }
        return cls(**fitted | traits)

    @property
    def point(self) -> OperatingPoint:
        """The counts expected of 1,000 cases at the threshold, and their metrics."""
        return self._model.at(self.threshold)

    @property
    def auc(self) -> float:
        """The area under the ROC curve."""
        return self._model.auc

    @property
    def average_precision(self) -> float:
        """The area under the precision-recall curve."""
        return self._model.average_precision

    @cached_property
    def _model(self) -> Binormal:
        return Binormal(self.separation, self.spread, self.balance)

    def _forget(self) -> None:
        self.__dict__.pop("_model", None)

    def _describe(self) -> Sequence[Panel]:
        words, point = self._words, self.point
        explainer = Explainer(point, words, words("class.positive"))
        metrics = ("recall", "fpr", "precision")
        cells = (
            *(explainer.cell(metric, self.hovered, explain=False) for metric in metrics),
            Cell(words.rate(self.auc), words("metric.auc"), metric="auc"),
            Cell(words.rate(self.average_precision), words("bells.ap"), metric="average_precision"),
        )
        is_metric = self.hovered not in (None, *CELLS, *BETAS)
        note = explainer.sentence(self.hovered) if is_metric else words("bells.note")
        return [
            self._bells(),
            self._curve("roc", "fpr", "tpr", point, chance=[0, 1]),
            self._curve("pr", "recall", "precision", point, chance=[self.balance] * 2),
            Readout("lesson", "", cells, (note,)),
        ]

    def _curve(self, name: str, x: str, y: str, point: OperatingPoint, chance: Any) -> Chart:
        words, sweep = self._words, self._model.sweep
        curve = path(getattr(sweep, x), getattr(sweep, y), _UNIT, _UNIT)
        marks = (
            guides([points([0, 1], chance)]),
            Lines([curve], [series_color(0)], width=2.4),
            Dots(points(getattr(point, x), getattr(point, y)), [INK], size=12),
        )
        axes = _UNIT.axis(words(f"axis.{x}")), _UNIT.axis(words(f"axis.{y}"))
        legend = (Key(words("key.no_skill"), MUTED, "dashed"),)
        return Chart(name, words(f"view.{name}"), *axes, marks, legend)

    def _bells(self) -> Chart:
        """Positives above the axis and negatives below, with areas in proportion to the classes."""
        words, lit = self._words, cells_of(self.hovered)
        # The axis grows in large steps, so that it stays still while a slider moves.
        reach = 2.5 * self.spread
        low = 4 * math.floor(min(-4, self.separation - reach) / 4)
        high = 4 * math.ceil(max(8, self.separation + reach) / 4)
        cut = min(max(self.threshold, low), high)
        peaks = np.array([self.balance / self.spread, self.balance - 1])
        up, down = 0.84 * peaks / np.abs(peaks).max()
        fn, tp = _halves(self.separation, self.spread, up, cut)
        tn, fp = _halves(0, 1, down, cut)
        parts = {"fn": fn, "tn": tn, "tp": tp, "fp": fp}
        corners = points(low + (high - low) * np.repeat([0.08, 0.92], 2), [0.92, -0.92] * 2)
        opacities = [1 if not lit or cell in lit else 0.18 for cell in parts]
        marks = (
            Areas(list(parts.values()), [CELL_COLORS[cell] for cell in parts], opacities),
            Lines([points([low, high], 0)], [MUTED], width=1),
            Texts(corners, [words(f"cell.{cell}") for cell in parts], [INK] * 4),
            Lines([points(cut, [-1, 1])], [INK]),
        )
        sides = f"← {words('class.negative')}\N{EM SPACE}{words('class.positive')} →"
        axes = (
            Axis(low, high, words("axis.score"), round_ticks(low, high, 7), grid=False),
            Axis(-1, 1, sides, grid=False),
        )
        title = words("bells.title")
        return Chart("distribution", title, *axes, marks, (), Handle(cut), Frame(left=30))

    def _on_drag(self, name: str, x: float, y: float) -> None:
        axis = self._bells().x
        self.threshold = round(min(max(x, axis.start), axis.stop), 2)

    def _new_controls(self) -> LessonControls:
        return _Controls(self, self._words)


def _halves(mean: float, deviation: float, peak: float, cut: float) -> list[np.ndarray]:
    """Return the polygons of a bell to the left and to the right of `cut`."""
    x = mean + deviation * _BELL
    halves = np.r_[x[x < cut], cut], np.r_[cut, x[x > cut]]
    return [
        beneath(points(h, peak * np.exp(-(((h - mean) / deviation) ** 2) / 2)), 0) for h in halves
    ]


class _Controls(LessonControls):
    def bar(self) -> list[ipywidgets.Widget]:
        return [
            self.dial("separation", [n / 20 for n in range(101)]),
            self.dial("spread", [n / 20 for n in range(5, 51)]),
            self.dial("balance", [share for share in SHARES if 0.001 <= share <= 0.99], share_text),
            self.dial("threshold", [n / 20 for n in range(-80, 161)]),
        ]
