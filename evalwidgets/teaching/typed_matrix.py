"""`TypeInMatrix`: four counts to edit, and every metric that follows from them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Self

import ipywidgets

from ..charts.formulas import Explainer
from ..charts.sheets import Cell, Panel, Readout
from ..charts.two_by_two import two_by_two
from ..inputs.extras import as_pair
from ..inputs.options import as_two_by_two
from ..metrics.listing import CELLS
from ..metrics.point import OperatingPoint
from ..widgets import traits
from .data import counted, side_names
from .lesson import BETAS, Lesson, LessonControls

PRESETS = {
    "paradox": ((990, 0), (10, 0)),
    "precise": ((80, 0), (10, 10)),
    "even": ((75, 5), (5, 15)),
    "thorough": ((60, 20), (0, 20)),
}

_SHOWN = ("accuracy", "precision", "recall", "specificity", "f0.5", "f1", "f2", "mcc")


class TypeInMatrix(Lesson):
    """Edit the counts of a 2×2 matrix and watch every metric, with its fraction.

    Parameters
    ----------
    counts : array-like of shape (2, 2)
        Whole numbers as [[TN, FP], [FN, TP]]. It is a trait too.
    labels : (negative, positive)
    **traits
        First values of `title` or `language`.

    Examples
    --------
    >>> lesson = TypeInMatrix([[990, 0], [10, 0]])
    >>> lesson.point.accuracy, lesson.point.recall
    (0.99, 0.0)
    >>> lesson.close()
    """

    counts = traits.value(((18, 1), (1, 19)), as_two_by_two)

    def __init__(
        self, counts: Any = ((18, 1), (1, 19)), *, labels: Any = (0, 1), **traits: Any
    ) -> None:
        self._sides = as_pair(labels, "labels", "negative, positive")
        super().__init__(counts=counts, **traits)

    @classmethod
    def from_predictions(
        cls, y_true: Any, y_pred: Any, *, pos_label: Any = None, data: Any = None, **traits: Any
    ) -> Self:
        """Start from a classifier's counts of `pos_label` against the rest."""
        point, sides = counted(y_true, y_pred, pos_label, data)
        return cls([[point.tn, point.fp], [point.fn, point.tp]], labels=sides, **traits)

    @property
    def point(self) -> OperatingPoint:
        """The counts and their metrics."""
        (tn, fp), (fn, tp) = self.counts
        return OperatingPoint(math.nan, tp, fp, fn, tn)

    def _start(self) -> None:
        self._presets = PRESETS | {"start": self.counts}

    def _describe(self) -> Sequence[Panel]:
        words, names = self._words, side_names(self._sides, self._words)
        note = words("note.explain")
        if self.hovered and self.hovered not in CELLS:
            explainer, metric = self._explainer(self.hovered)
            note = explainer.sentence(metric)
        hovered = "fbeta" if self.hovered in BETAS else self.hovered
        return [
            two_by_two(self.point, names, words, title=words("view.matrix"), hovered=hovered),
            Readout("lesson", "", tuple(map(self._cell, _SHOWN)), (note,)),
        ]

    def _explainer(self, name: str) -> tuple[Explainer, str]:
        """Return what words one of the readout's metrics, and its own name for it."""
        positive = side_names(self._sides, self._words)[1]
        explainer = Explainer(self.point, self._words, positive, BETAS.get(name, 1))
        return explainer, "fbeta" if name in BETAS else name

    def _cell(self, name: str) -> Cell:
        explainer, metric = self._explainer(name)
        cell = explainer.cell(
            metric, metric if name == self.hovered else self.hovered, explain=True
        )
        return replace(cell, key=name, metric=name)

    def _new_controls(self) -> LessonControls:
        return _Controls(self, self._words)


class _Controls(LessonControls):
    def bar(self) -> list[ipywidgets.Widget]:
        tn, fp, fn, tp = (
            self.entry(cell, partial(self._count, cell), partial(self._set, cell)) for cell in CELLS
        )
        rows = [self.row(tn, fp), self.row(fn, tp)]
        presets = [
            self.button(self.words(f"preset.{name}"), partial(setattr, self.widget, "counts", held))
            for name, held in self.widget._presets.items()
        ]
        return [self.parts.make(ipywidgets.VBox, "ew-counts", children=rows), *presets]

    def _count(self, cell: str) -> str:
        return str(getattr(self.widget.point, cell))

    def _set(self, cell: str, count: float | None) -> None:
        point = replace(self.widget.point, **{cell: count})
        self.widget.counts = [[point.tn, point.fp], [point.fn, point.tp]]
