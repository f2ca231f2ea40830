"""The threshold explorer behind `ROCWidget` and `VerificationWidget`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from traitlets import Instance, observe

from ..charts.formulas import METRICS
from ..charts.marks import INK, Chart, Key
from ..charts.sheets import Panel
from ..charts.threshold.readout import goal_text
from ..charts.threshold.setting import Moment, Plot, Setting, View
from ..charts.threshold.views import VIEWS, arranged, available
from ..inputs.errors import InputError
from ..inputs.goals import as_goal
from ..inputs.options import as_amount, as_choice, as_number, as_open_rate, as_rate
from ..inputs.row_source import RowSource
from ..metrics.goals import Assumptions, Outcome, reach, starting_threshold
from ..metrics.listing import CELLS
from ..metrics.point import OperatingPoint
from ..metrics.scores import Scores
from ..metrics.study import Study
from ..metrics.summary import summarise, threshold_table
from ..render.report import report_html
from ..text import numbers
from . import traits
from .exhibit import Exhibit
from .row_browser import Behind
from .threshold_controls import ThresholdControls

if TYPE_CHECKING:
    import pandas as pd

_ASSUMPTIONS = ("prevalence", "fp_cost", "fn_cost", "beta")


def _check_threshold(widget: "ThresholdExplorer", threshold: Any, name: str) -> float:
    return widget.scores.exactly_at(as_number(threshold, name)).threshold


def _check_zoom(zoom: Any, name: str) -> float:
    if (zoom := as_rate(zoom, name)) < 1e-12:
        raise InputError(f"zoom is the highest FPR to show, so it must be above 0, got {zoom!r}.")
    return zoom


def _check_cell(widget: "ThresholdExplorer", cell: Any, name: str) -> str:
    """Take a cell's name, or its (true, predicted) labels."""
    labels = widget.study[widget.model].labels
    if isinstance(cell, tuple | list) and len(cell) == 2:
        true, predicted = (labels.index(as_choice(label, name, labels)) for label in cell)
        return CELLS[2 * true + predicted]
    return as_choice(cell, name, CELLS)


class ThresholdExplorer(Exhibit):
    """One threshold on a `Study`, shown in linked views. The subclasses document the traits."""

    model = traits.Checked(None, lambda widget, model, name: as_choice(model, name, widget.study))
    threshold = traits.Checked(0.5, _check_threshold)
    goal = traits.value(None, lambda goal, _: str(as_goal(goal)), optional=True)
    point = Instance(OperatingPoint, read_only=True)
    prevalence = traits.value(None, as_open_rate, optional=True)
    fp_cost = traits.value(1.0, as_amount)
    fn_cost = traits.value(1.0, as_amount)
    beta = traits.value(1.0, as_amount)
    hovered = traits.choice(None, (None, *CELLS, *METRICS))
    selected = traits.Checked(None, _check_cell, optional=True)
    views = traits.several(("distribution", "roc", "matrix"), VIEWS)
    metrics = traits.several(("precision", "recall", "f1"), METRICS)
    zoom = traits.value(1.0, _check_zoom)
    intervals = traits.switch(False)
    explain = traits.switch(False)
    match = traits.choice("fpr", ("fpr", "tpr"))

    _FLEETING = (*Exhibit._FLEETING, "threshold", "goal", "hovered", "selected")

    def __init__(
        self, study: Study, source: RowSource, names: Mapping[Any, str], **settings: Any
    ) -> None:
        settings = {
            name: v for name, v in settings.items() if v is not None or name not in self._settings()
        }
        if "threshold" in settings and "goal" in settings:
            raise InputError("Pass threshold= or goal=, not both: a goal chooses the threshold.")
        self._study, self._source, self._names = study, source, names
        self._steering = True
        self._sought: str | None = None
        self._outcome: Outcome | None = None
        # What the user chose for each model, and for those not yet picked: (threshold, goal).
        self._choices: dict[Any, tuple[float | None, str | None]] = {}
        self._given_threshold = "threshold" in settings
        super().__init__(**{"model": next(iter(study)), **settings})

    def _start(self) -> None:
        self._first_choice = (self.threshold if self._given_threshold else None, self.goal)
        self._steering = False
        self._resume()

    def __repr__(self) -> str:
        return f"{type(self).__name__}(threshold={self.threshold!r}, {self.scores!r})"

    @property
    def study(self) -> Study:
        """Each model's scores, groups, held-out data and intervals."""
        return self._study

    @property
    def scores(self) -> Scores:
        """The picked model's `Scores`."""
        return self.study[self.model].scores

    @property
    def selected_rows(self) -> np.ndarray:
        """The positions of the rows in the pinned cell at this threshold, most confident first."""
        ranked = self.study[self.model].ranked
        if self.selected is None:
            return np.zeros(0, np.intp)
        if ranked is None:
            raise InputError(self._words("rows.not_kept"))
        return ranked.positions(self.selected, self.point)

    def summary(self) -> dict[str, Any]:
        """Return the decision as a plain dict that JSON can hold."""
        options = {"model": self.model, "goal": self.goal, "match": self.match}
        return summarise(self.study, self.threshold, **options, **asdict(self._assume))

    def to_frame(self) -> "pd.DataFrame":
        """Return a row for each distinct threshold, with its counts and rates."""
        return threshold_table(self.scores, **asdict(self._assume))

    def report(self, path: Any) -> None:
        """Write one HTML page with the views, their intervals and `summary()`."""
        setting, words = replace(self._setting, intervals=True, explain=False), self._words
        moment = Moment(self.point, outcome=self._outcome)
        panels = [view.at(moment) for view in arranged(setting, (*self.views, "models")).values()]
        lines = [self._caption(exact=True)]
        if self._outcome:
            lines.append(words("report.goal", goal=goal_text(self._outcome.goal, words)))
        html = report_html(
            self.title or words("report.title"), lines, panels, self.summary(), words
        )
        Path(path).write_text(html, encoding="utf-8")

    # State

    def _swap(self, study: Study, source: RowSource, names: Mapping[Any, str]) -> None:
        """Take new data. A threshold that the user chose stays, and a goal is sought again."""
        with self._steered():
            choice = self._choices.get(self.model, self._first_choice)
            self._study, self._source, self._names = study, source, names
            self._choices = {name: kept for name, kept in self._choices.items() if name in study}
            if self.model not in study:
                self._choices.setdefault(next(iter(study)), choice)
                self.model = next(iter(study))
            self._resume()

    @property
    def _assume(self) -> Assumptions:
        return Assumptions(*(getattr(self, name) for name in _ASSUMPTIONS))

    @contextmanager
    def _steered(self) -> Iterator[None]:
        """Mark changes as the widget's own, and not choices of the user."""
        before, self._steering = self._steering, True
        with self._one_draw():
            try:
                yield
            finally:
                self._steering = before

    def _resume(self) -> None:
        """Go to the picked model's goal, else its chosen threshold, else where one starts."""
        threshold, goal = self._choices.get(self.model, self._first_choice)
        self._outcome = reach(self.scores, as_goal(goal), self._assume) if goal else None
        if self._outcome:
            self._sought = self._outcome.goal.kind
            threshold = self._outcome.point.threshold if self._outcome.point else threshold
        self._forget()
        with self._steered():
            self.threshold = starting_threshold(self.scores) if threshold is None else threshold
            self._update_point()
            self.goal = goal

    def _update_point(self) -> None:
        self.set_trait("point", self.scores.at(self.threshold))

    @observe("threshold")
    def _threshold_changed(self, _: Any) -> None:
        self._holds += 1  # The observer of all traits draws, after the user's own observers.
        try:
            if not self._steering:
                self._choices[self.model], self._outcome = (self.threshold, None), None
            self._update_point()
            if not self._steering:
                self.goal = None
        finally:
            self._holds -= 1

    @observe("goal")
    def _goal_changed(self, _: Any) -> None:
        if not self._steering and self._choices.get(self.model) != (self.threshold, self.goal):
            self._choices[self.model] = (self.threshold, self.goal)
            self._resume()

    @observe("model", *_ASSUMPTIONS)
    def _basis_changed(self, _: Any) -> None:
        if not self._steering:
            self._resume()

    # Views

    def _forget(self) -> None:
        for name in ("_setting", "_views"):
            self.__dict__.pop(name, None)

    @cached_property
    def _setting(self) -> Setting:
        chosen = {name: self._choices.get(name, self._first_choice) for name in self.study}
        return Setting(
            study=self.study,
            model=self.model,
            words=self._words,
            names=self._names,
            assume=self._assume,
            thresholds={n: t for n, (t, goal) in chosen.items() if t is not None and not goal},
            sought=self._sought,
            **{n: getattr(self, n) for n in ("zoom", "intervals", "explain", "metrics", "match")},
        )

    @cached_property
    def _views(self) -> dict[str, View]:
        return arranged(self._setting, self.views)

    @property
    def _moment(self) -> Moment:
        return Moment(self.point, self.hovered, self.selected, self._outcome)

    def _describe(self) -> Sequence[Panel]:
        moment = self._moment
        return [view.at(moment) for view in self._views.values()]

    def _describe_view(self, name: str) -> Panel:
        """A view on its own has no controls above it, so its legend names the threshold."""
        name = as_choice(name, "view", [*available(self._setting), "readout"])
        panel = arranged(self._setting, [name])[name].at(self._moment)
        if not isinstance(panel, Chart) or panel.handle is None:
            return panel
        text = f"{self._words('metric.threshold')} {self._setting.threshold_text(self.threshold)}"
        return replace(
            panel,
            legend=(*panel.legend, Key(text, INK, "line" if panel.handle.y is None else "dot")),
        )

    @property
    def _main_view(self) -> str:
        return next((name for name in ("roc", "tar") if name in self.views), super()._main_view)

    def _caption(self, *, exact: bool = False) -> str:
        setting = self._setting
        text = numbers.exact(self.threshold) if exact else setting.threshold_text(self.threshold)
        model = f"{self.model}: " if self.study.has_rivals else ""
        return f"{model}{setting.rule()} {text}"

    def _new_controls(self) -> ThresholdControls:
        return ThresholdControls(self, self._words)

    def _controls_depend_on(self) -> object:
        odd_zoom = self.zoom if self.zoom not in ThresholdControls.ZOOMS else None
        return self._words, self.study.names, self._names, self.study.has_rivals, odd_zoom

    def _behind(self) -> Behind | None:
        if self.selected is None:
            return None
        ranked = self.study[self.model].ranked
        listing = ranked.listing(self.selected, self.point) if ranked else None
        return Behind(self._words(f"cell_name.{self.selected}"), listing, self._source)

    # Gestures

    def _on_drag(self, name: str, x: float, y: float) -> None:
        if isinstance(view := self._views.get(name), Plot):
            self.threshold = self.scores.at(view.threshold_at(x, y)).threshold

    def _on_key(self, key: str | None, pressed: bool) -> None:
        is_goal = key is not None and "<=" in key
        if not pressed or key in METRICS:  # A press on a metric is the keyboard's way to hover.
            self.hovered = None if is_goal else key
        elif is_goal:
            self.goal = key
        elif key in CELLS:
            self.selected = None if key == self.selected else key
