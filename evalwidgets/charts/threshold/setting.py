"""What the views are drawn from: a `Setting` that rarely changes, and a `Moment` that does."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...metrics.goals import Assumptions, Outcome
from ...metrics.intervals.interval import Interval
from ...metrics.point import OperatingPoint, Sweep
from ...metrics.scores import Scores
from ...metrics.study import Study
from ...metrics.system import System
from ...text import numbers
from ...text.words import Words
from ..marks import Chart
from ..scales import Scale
from ..score_scale import score_scale
from ..sheets import Panel


@dataclass(frozen=True, eq=False)
class Setting:
    """Everything that a view needs besides the threshold and the pointer.

    Attributes
    ----------
    names : {label: text}
        What to call each class.
    thresholds : {model: float}
        The thresholds of models other than the picked one.
    sought : str or None
        The kind of the latest goal, whose measure stays in the readout.
    """

    study: Study
    model: Any
    words: Words
    names: Mapping[Any, str]
    assume: Assumptions
    thresholds: Mapping[Any, float]
    zoom: float
    intervals: bool
    explain: bool
    metrics: tuple[str, ...]
    match: str
    sought: str | None

    @cached_property
    def system(self) -> System:
        """The picked model or class."""
        return self.study[self.model]

    @property
    def scores(self) -> Scores:
        """The picked system's scores."""
        return self.system.scores

    @property
    def verifying(self) -> bool:
        """Whether the wording is that of verification."""
        return self.words.wording != "general"

    @cached_property
    def scale(self) -> Scale:
        """The axis of scores and thresholds."""
        return score_scale(self.scores)

    @cached_property
    def outline(self) -> Sweep:
        """The picked system's points for drawing, each with a threshold that can be chosen.

        The exception is the first where a score is infinite: its threshold is NaN.
        """
        sweep, first = self.scores.outline(self.zoom), self.scores.strictest()
        thresholds = np.r_[np.nan if first.flagged else first.threshold, sweep.threshold[1:]]
        return replace(sweep, threshold=thresholds)

    @property
    def prevalence(self) -> float | None:
        """The prevalence to re-weight to, which takes both classes."""
        return self.assume.prevalence_for(self.scores)

    @property
    def shows_cost(self) -> bool:
        """Whether costs have come into play."""
        return self.sought == "cost" or (self.assume.fp_cost, self.assume.fn_cost) != (1, 1)

    @cached_property
    def class_names(self) -> tuple[str, str]:
        """What to call the negative and the positive class."""
        negative, positive = self.system.labels
        if self.verifying or (
            positive == 1 and self.names.get(1, "1") in ("1", "True") and negative is not None
        ):
            return self.words("class.negative"), self.words("class.positive")
        rest = self.name_of(negative) if negative in self.names else self.words("class.rest")
        return rest, self.name_of(positive)

    def name_of(self, label: Any) -> str:
        """Return what to call a class. A bare number is called a class."""
        name = self.names.get(label, str(label))
        return self.words("class.numbered", name=name) if name.lstrip("-").isdigit() else name

    def model_name(self, model: Any) -> str:
        """Return what to call a model, or a class of a score matrix."""
        return self.name_of(model) if self.study.classes else str(model)

    def marked(self, title: str) -> str:
        """Return a title that says so if what it heads is re-weighted."""
        if self.prevalence is None:
            return title
        return self.words("prevalence.title", title=title, share=numbers.percent(self.prevalence))

    def threshold_text(self, threshold: float, scores: Scores | None = None) -> str:
        """Return a threshold with digits enough that, typed back in, it gives the same counts."""
        holdout = self.system.holdout
        affected = [scores] if scores else [self.scores, *([holdout.scores] if holdout else [])]

        def counts(value: float) -> list[tuple[float, float, bool]]:
            # Reduced scores answer for a nearby threshold where they do not know this one.
            return [(p.tp, p.fp, p.threshold == value) for p in (s.at(value) for s in affected)]

        wanted = counts(threshold)
        return numbers.shortest(threshold, lambda rounded: counts(rounded) == wanted)

    def rule(self) -> str:
        """Return the decision rule up to its threshold, as in "malignant when score ≥"."""
        sign = "≥" if self.scores.sign > 0 else "≤"
        return self.words("rule", positive=self.class_names[1], sign=sign)

    def interval_text(self, interval: Interval) -> str:
        """Return an interval's two ends, or why there is none."""
        if interval.why_none:
            return self.words(f"no_interval.{interval.why_none}")
        return f"{numbers.rate(interval.low)}–{numbers.rate(interval.high)}"


@dataclass(frozen=True)
class Moment:
    """The operating point, what the pointer is on, the pinned cell and where the goal led."""

    point: OperatingPoint
    hovered: str | None = None
    selected: str | None = None
    outcome: Outcome | None = None


class View(ABC):
    """Works out what a `Setting` fixes when it is made, so that `at` is quick."""

    def __init__(self, setting: Setting) -> None:
        self.setting, self.words = setting, setting.words

    @abstractmethod
    def at(self, moment: Moment) -> Panel:
        """Describe the view at one moment."""


class Plot(View):
    """A view in which the threshold can be dragged."""

    @abstractmethod
    def at(self, moment: Moment) -> Chart:
        """Describe the chart at one moment."""

    @abstractmethod
    def threshold_at(self, x: float, y: float) -> float:
        """Return the threshold that a position on the axes asks for."""
