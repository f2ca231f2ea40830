"""`ROCByHand`: a ROC curve drawn one row at a time."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import ipywidgets
from traitlets import observe

from ..charts.sheets import Panel
from ..inputs.options import as_count, as_within
from ..metrics.point import OperatingPoint
from ..widgets import traits
from ..widgets.throttle import later
from .data import scored, side_names
from .lesson import Lesson, LessonControls
from .walk import Walk, WalkViews

# Playing takes a step every `_BEAT` seconds, and hurries where that would last over `_LONGEST`.
_BEAT, _QUICKEST, _LONGEST = 0.8, 0.15, 15


def _check_step(lesson: "ROCByHand", step: Any, name: str) -> int:
    return as_count(as_within(step, name, 0, lesson.steps), name)


class ROCByHand(Lesson):
    """The rows by score beside an empty plot. Each moves the pen up or right, a tie diagonally.

    A third view shows the AUC as the share of positive-negative pairs in the right order.

    Parameters
    ----------
    y_true, y_score, pos_label, direction, data
        As in `ROCWidget`, for one model.
    **traits
        First values of `step` (how many distinct scores the pen has passed), `playing`, `title`
        or `language`.

    Examples
    --------
    >>> lesson = ROCByHand([1, 1, 2, 2], [0.1, 0.4, 0.35, 0.8], pos_label=2, step=2)
    >>> lesson.point
    OperatingPoint(threshold=0.4, tp=1, fp=1, fn=1, tn=1)
    >>> lesson.close()
    """

    step = traits.Checked(0, _check_step)
    playing = traits.switch(False)

    _FLEETING = (*Lesson._FLEETING, "step", "playing")
    _timer: Any = None

    def __init__(
        self,
        y_true: Any,
        y_score: Any,
        *,
        pos_label: Any = None,
        direction: str = ">=",
        data: Any = None,
        **traits: Any,
    ) -> None:
        self.scores, self._sides = scored(y_true, y_score, pos_label, direction, data)
        self._walk = Walk(self.scores)
        super().__init__(**traits)

    @property
    def steps(self) -> int:
        """The last step: the number of distinct scores."""
        return self._walk.last

    @property
    def point(self) -> OperatingPoint:
        """Where the pen is."""
        if not self.step:
            return self.scores.strictest()
        return self.scores.at(self._walk.sweep.threshold[self.step])

    @cached_property
    def _views(self) -> WalkViews:
        return WalkViews(self._walk, side_names(self._sides, self._words), self._words)

    def _forget(self) -> None:
        self.__dict__.pop("_views", None)

    def _describe(self) -> Sequence[Panel]:
        views = self._views
        return [
            view(self.step) for view in (views.ranking, views.curve, views.pairs, views.readout)
        ]

    def _go(self, steps: int) -> None:
        self.step = min(max(self.step + steps, 0), self.steps)

    @observe("playing")
    def _playing_changed(self, _: Any) -> None:
        if self._timer is not None:
            self._timer.cancel()
        if self.playing:
            self.step %= self.steps  # From the end, start again.
            self._wait()

    def _wait(self) -> None:
        pause = min(max(_LONGEST / self.steps, _QUICKEST), _BEAT)
        self._timer = later(
            pause, lambda: self._advance(math.ceil(self.steps * _QUICKEST / _LONGEST))
        )

    def _advance(self, steps: int) -> None:
        self._go(steps)
        self.playing = self.step < self.steps
        if self.playing:
            self._wait()

    def _sleep(self) -> None:
        super()._sleep()
        self.playing = False

    def _on_drag(self, name: str, x: float, y: float) -> None:
        self.step = self._walk.step_at(x, y)

    def _on_key(self, key: str | None, pressed: bool) -> None:
        super()._on_key(None, pressed)
        if key and pressed:
            self.step = int(key)

    def _new_controls(self) -> LessonControls:
        return _Controls(self, self._words)


class _Controls(LessonControls):
    def bar(self) -> list[ipywidgets.Widget]:
        lesson = self.widget
        return [
            self.button(self.words("control.back"), lambda: lesson._go(-1)),
            self.button(self.words("control.forward"), lambda: lesson._go(1)),
            self.for_trait(ipywidgets.ToggleButton, "playing"),
            self.dial("step", range(lesson.steps + 1), str),
        ]
