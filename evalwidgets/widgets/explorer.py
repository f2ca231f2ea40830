"""The threshold explorer behind `ROCWidget` and `VerificationWidget`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ..charts.formulas import METRICS
from ..charts.marks import INK, Chart, Key
from ..charts.sheets import Panel
from ..charts.threshold.readout import goal_text
from ..charts.threshold.setting import Moment, Plot, Setting, View
from ..charts.threshold.views import VIEWS, arranged, available
from ..inputs.errors import InputError
from ..inputs.options import as_choice, as_rate
from ..inputs.row_source import RowSource
from ..metrics.listing import CELLS
from ..metrics.study import Study
from ..render.report import report_html
from ..text import numbers
from . import traits
from .decision import Decision
from .row_browser import Behind
from .threshold_controls import ThresholdControls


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


class ThresholdExplorer(Decision):
    """A `Decision` shown in linked views. The subclasses document the traits."""

    hovered = traits.choice(None, (None, *CELLS, *METRICS))
    selected = traits.Checked(None, _check_cell, optional=True)
    views = traits.several(("distribution", "roc", "matrix"), VIEWS)
    metrics = traits.several(("precision", "recall", "f1"), METRICS)
    zoom = traits.value(1.0, _check_zoom)
    intervals = traits.switch(False)
    explain = traits.switch(False)

    _FLEETING = (*Decision._FLEETING, "threshold", "goal", "hovered", "selected")

    def __init__(
        self, study: Study, source: RowSource, names: Mapping[Any, str], **settings: Any
    ) -> None:
        self._source, self._names = source, names
        super().__init__(study, **settings)

    @property
    def selected_rows(self) -> np.ndarray:
        """The positions of the rows in the pinned cell at this threshold, most confident first."""
        ranked = self.study[self.model].ranked
        if self.selected is None:
            return np.zeros(0, np.intp)
        if ranked is None:
            raise InputError(self._words("rows.not_kept"))
        return ranked.positions(self.selected, self.point)

    def report(self, path: Any) -> None:
        """Write one HTML page with the views, their intervals and `summary()`."""
        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise InputError(f"path must end in .html, got {str(path)!r}. For a PDF, use savefig.")
        summary = self.summary()  # First, so that reduced scores know their exact counts.
        setting, words = replace(self._setting, intervals=True, explain=False), self._words
        moment = Moment(self.point, outcome=self._outcome)
        panels = [view.at(moment) for view in arranged(setting, (*self.views, "models")).values()]
        lines = [self._caption(exact=True)]
        if self._outcome:
            lines.append(words("report.goal", goal=goal_text(self._outcome.goal, words)))
        if setting.shows_cost:
            fp, fn = map(numbers.exact, (self.fp_cost, self.fn_cost))
            lines.append(words("report.costs", fp=fp, fn=fn))
        counts = (f"{words(f'cell.{c}')} {words.count(getattr(self.point, c))}" for c in CELLS)
        lines.append(words("report.counts", counts=" · ".join(counts)))
        title = self.title or words("report.title")
        Path(path).write_text(report_html(title, lines, panels, summary, words), encoding="utf-8")

    def _swap(
        self, study: Study, source: RowSource, names: Mapping[Any, str], model: Any = None
    ) -> None:
        self._source, self._names = source, names
        self._change_study(study, model)

    # Views

    def _forget(self) -> None:
        for name in ("_setting", "_views"):
            self.__dict__.pop(name, None)

    @cached_property
    def _setting(self) -> Setting:
        chosen = {name: self._choice(name) for name in self.study}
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
        key = Key(text, INK, "line" if panel.handle.y is None else "dot")
        return replace(panel, legend=(*panel.legend, key))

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
            self._move_near(view.threshold_at(x, y))

    def _move_near(self, threshold: float) -> None:
        """Keep to thresholds whose counts are known, so that no gesture reads reduced scores."""
        self.threshold = self.scores.at(threshold).threshold

    def _on_key(self, key: str | None, pressed: bool) -> None:
        is_goal = key is not None and "<=" in key
        if not pressed or key in METRICS:  # A press on a metric is the keyboard's way to hover.
            self.hovered = None if is_goal else key
        elif is_goal:
            self.goal = key
        elif key in CELLS:
            self.selected = None if key == self.selected else key
