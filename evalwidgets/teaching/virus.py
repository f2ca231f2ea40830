"""`VirusTest`: why most positive results of a good test can be false."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Self

import ipywidgets
import numpy as np

from ..charts.formulas import Explainer, cells_of
from ..charts.marks import INK, Areas, Axis, Chart, Frame, Key, Lines
from ..charts.palette import CELL_COLORS
from ..charts.sheets import Panel, Readout
from ..charts.two_by_two import two_by_two
from ..inputs.errors import InputError
from ..inputs.options import as_open_rate, as_rate
from ..metrics.listing import CELLS
from ..metrics.point import OperatingPoint
from ..text import numbers
from ..widgets import traits
from .data import counted
from .grids import rulings, run_of_squares
from .lesson import BETAS, SHARES, Lesson, LessonControls, share_text

_COLUMNS, _ROWS = 50, 20
_PEOPLE = _COLUMNS * _ROWS
_FRAME = Frame(width=558, height=258, top=30, right=4, bottom=8, left=4, fixed=True)
_RULINGS = rulings(_COLUMNS, _ROWS, width=2)

# In this order the infected stand together, and so do those who test positive.
_ORDER = ("fn", "tp", "fp", "tn")


class VirusTest(Lesson):
    """A test's sensitivity and specificity, and a prevalence, over a grid of 1,000 people.

    The grid rounds to whole people. `point` and the numbers on screen are exact expected values.

    Parameters
    ----------
    **traits
        First values of `sensitivity`, `specificity`, `prevalence`, `title` or `language`.

    Examples
    --------
    >>> lesson = VirusTest(sensitivity=0.99, specificity=0.99, prevalence=0.001)
    >>> round(lesson.point.precision, 6), lesson.people
    (0.090164, {'fn': 0, 'tp': 1, 'fp': 10, 'tn': 989})
    >>> lesson.close()
    """

    sensitivity = traits.value(0.99, as_rate)
    specificity = traits.value(0.99, as_rate)
    prevalence = traits.value(0.001, as_open_rate)

    @classmethod
    def from_predictions(
        cls, y_true: Any, y_pred: Any, *, pos_label: Any = None, data: Any = None, **traits: Any
    ) -> Self:
        """Start from a classifier's own rates. Pass `prevalence` to replace the data's."""
        point, _ = counted(y_true, y_pred, pos_label, data)
        if math.isnan(point.balanced_accuracy):
            raise InputError("y_true has one class only. Pass positive and negative rows.")
        own = {"sensitivity": point.tpr, "specificity": point.tnr}
        return cls(**own | {"prevalence": (point.tp + point.fn) / point.total} | traits)

    @property
    def point(self) -> OperatingPoint:
        """The counts expected of 1,000 people, and their metrics."""
        tp, tn = self.sensitivity * _PEOPLE / 2, self.specificity * _PEOPLE / 2
        even = OperatingPoint(math.nan, tp, _PEOPLE / 2 - tn, _PEOPLE / 2 - tp, tn)
        return even.reweighted(self.prevalence)

    @property
    def people(self) -> dict[str, int]:
        """The whole people in each cell, as the grid shows them."""
        ends = np.round(np.cumsum([getattr(self.point, cell) for cell in _ORDER]))
        return dict(zip(_ORDER, np.diff(ends, prepend=0).astype(int).tolist(), strict=True))

    def _describe(self) -> Sequence[Panel]:
        words, point = self._words, self.point
        names = words("virus.healthy"), words("virus.infected")
        explainer = Explainer(point, words, names[1])
        if self.hovered not in (None, *CELLS, *BETAS):
            note = explainer.sentence(self.hovered)
        elif point.flagged:
            note = words("virus.chance", share=numbers.percent(point.precision))
        else:
            note = explainer.sentence("precision")
        metrics = ("precision", "npv", "accuracy")
        cells = tuple(explainer.cell(metric, self.hovered, explain=True) for metric in metrics)
        return [
            self._grid(),
            two_by_two(point, names, words, title=words("virus.matrix"), hovered=self.hovered),
            Readout("lesson", "", cells, (note,)),
        ]

    def _grid(self) -> Chart:
        words, lit = self._words, cells_of(self.hovered)
        ends = np.cumsum([0, *self.people.values()]).tolist()
        runs = [run_of_squares(start, stop, _ROWS) for start, stop in pairwise(ends)]
        # The healthy crowd is pale unless asked for, or it would drown the few who matter.
        strong = lit or ("fn", "tp", "fp")
        opacities = [1 if cell in strong else 0.25 for cell in _ORDER]
        marks = (
            Areas(runs, [CELL_COLORS[cell] for cell in _ORDER], opacities),
            _RULINGS,
            Lines([run_of_squares(ends[1], ends[3], _ROWS)], [INK], width=1.5),
        )
        keys = [Key(words(f"virus.{cell}"), CELL_COLORS[cell], "area") for cell in _ORDER]
        axes = Axis(-0.2, _COLUMNS + 0.2, grid=False), Axis(_ROWS + 0.2, -0.2, grid=False)
        legend = (*keys, Key(words("virus.flagged"), INK))
        return Chart("people", words("virus.title"), *axes, marks, legend, frame=_FRAME)

    def _new_controls(self) -> LessonControls:
        return _Controls(self, self._words)


class _Controls(LessonControls):
    def bar(self) -> list[ipywidgets.Widget]:
        rates = [*(share for share in SHARES if share >= 0.5), 1.0]
        return [
            self.dial("sensitivity", rates, share_text),
            self.dial("specificity", rates, share_text),
            self.dial(
                "prevalence", [share for share in SHARES if share <= 0.5], share_text, "infected"
            ),
        ]
