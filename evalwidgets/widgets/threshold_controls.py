"""The controls of a threshold: its box and slider, the goal, the model, and the rest."""

from collections import deque
from typing import Any

import ipywidgets

from ..charts.formulas import METRICS, formula_of
from ..charts.scales import Scale
from ..charts.score_scale import threshold_at
from ..charts.threshold.views import AUTOMATIC, available
from ..inputs.goals import CONSTRAINTS, OPTIMA, Goal, as_goal
from ..render.html import tag
from ..text import numbers
from .controls import Controls

# The slider has many more steps than pixels, so a change of a few steps comes from the keyboard.
_STEPS = 1_000_000
_KEY_STEPS = 200

# One key press moves at least this share of the axis, and at least to the next score.
_KEY_SHARE = 1 / 250

_FIRST_TARGETS = {"recall": 0.95, "fpr": 0.01, "precision": 0.9, "flagged": 100.0}


class ThresholdControls(Controls):
    """The bar reads as the rule: "malignant when score ≥ 0.412"."""

    ZOOMS = (1.0, 0.1, 0.01, 0.001, 0.0001)

    def bar(self) -> list[ipywidgets.Widget]:
        widget, words = self.widget, self.words
        self._targets = dict(_FIRST_TARGETS)
        # The slider's last step from the browser, and the threshold and scale that it stands for.
        self._slid = 0
        self._slid_to: tuple[float, Scale] | None = None
        self._parameters: dict[str, list[Any]] = {}
        rule = self.bind(
            ipywidgets.HTML, lambda: tag("span", widget._setting.rule()), None, "ew-rule"
        )
        box = self.entry(
            "threshold",
            lambda: widget._setting.threshold_text(widget.threshold),
            self._set_threshold,
            "ew-threshold",
            "ew-unlabelled",
        )
        self._slider = self.bind(
            ipywidgets.IntSlider,
            self._slider_step,
            None,
            "ew-slider",
            "ew-unlabelled",
            max=_STEPS,
            readout=False,
            description=words("control.slider"),
        )
        self._recent = deque([self._slider.value], maxlen=_KEY_STEPS)
        self._slider.observe(self._on_slide, "value")
        goals = {kind: words(f"goal.{kind or 'none'}") for kind in (None, *OPTIMA, *CONSTRAINTS)}
        go_to = self.dropdown("go_to", goals, lambda: self._goal().kind or None, self._go_to)
        controls = [rule, box, self._slider, go_to, self.optional(self._goal_parameters)]
        if len(widget.study) > 1:
            names = {model: widget._setting.model_name(model) for model in widget.study}
            controls.append(
                self.picker("model", names, "class" if widget.study.classes else "model")
            )
        return [*controls, self.more_button()]

    def more(self) -> list[ipywidgets.Widget]:
        widget, words = self.widget, self.words
        views = {v: words(f"view.{v}") for v in available(widget._setting) if v not in AUTOMATIC}
        plain = [metric for metric in METRICS if formula_of(metric) == metric != "tpr"]
        metrics = {m: words(f"metric.{m}", beta="β") for m in ("recall", *plain)}
        metric_chips = self.chips("metrics", metrics)
        zooms = {
            zoom: numbers.percent(zoom) for zoom in sorted({*self.ZOOMS, widget.zoom}, reverse=True)
        }
        display = [self.picker("zoom", zooms), self.checkbox("intervals"), self.checkbox("explain")]
        if widget.study.has_rivals:
            display.append(self.picker("match", {m: words(f"metric.{m}") for m in ("fpr", "tpr")}))
        if widget.has_trait("wording"):
            display.append(
                self.picker("wording", {w: words(f"wording.{w}") for w in ("far", "iso")})
            )
        deployment = [self.number("prevalence", placeholder=words("control.as_observed"))]
        deployment += [self.number("fp_cost"), self.number("fn_cost")]
        return [
            self.chips("views", views),
            self.optional(lambda: [metric_chips] * ("metrics" in widget.views)),
            self.row(*display),
            self.row(*deployment),
        ]

    def _set_threshold(self, threshold: float | None) -> None:
        if threshold is not None:
            self.widget.threshold = threshold

    def _goal(self) -> Goal:
        return as_goal(self.widget.goal) if self.widget.goal else Goal("")

    def _go_to(self, kind: str | None) -> None:
        self.widget.goal = kind and str(Goal(kind, self._targets.get(kind)))

    def _goal_parameters(self) -> list[Any]:
        """Return the boxes that the goal needs, making them when it is first chosen."""
        goal = self._goal()
        kind = goal.kind if goal.target is None else "target"
        if goal.target is not None:
            self._targets[goal.kind] = goal.target
        if kind not in self._parameters:
            names = {"fbeta": ["beta"], "cost": ["fp_cost", "fn_cost"]}.get(kind, [])
            self._parameters[kind] = [self.number(name) for name in names]
            if kind == "target":
                self._parameters[kind].append(self.entry("target", self._target, self._set_target))
        return self._parameters[kind]

    def _target(self) -> str:
        target = self._goal().target
        return "" if target is None else numbers.exact(target)

    def _set_target(self, target: float | None) -> None:
        if target is not None and self._goal().target is not None:
            self.widget.goal = str(Goal(self._goal().kind, target))

    @property
    def _scale(self) -> Scale:
        return self.widget._setting.scale

    def _slider_step(self) -> int:
        # Writing to a slider that is held makes it jump.
        if self._slid_to == (self.widget.threshold, self._scale):
            return self._slid
        return round(self._share(self.widget.threshold) * _STEPS)

    def _share(self, threshold: float) -> float:
        return float(self._scale.share(self._scale.place(threshold)))

    def _on_slide(self, change: Any) -> None:
        # While a key repeats, the browser may be counting from any value that it lately had.
        moves = (change.new - earlier for earlier in self._recent)
        presses = next((move for move in moves if abs(move) <= _KEY_STEPS), 0)
        self._recent.appendleft(change.new)
        if self._syncing:
            return
        self._slid = change.new
        self._slid_to = None if presses else (self.widget.threshold, self._scale)
        if presses:
            self.attempt(lambda: self._step(presses))
        else:
            self._recent = deque([change.new], maxlen=_KEY_STEPS)
            self.widget._board.throttle.soon(lambda: self._slide(change.new))

    def _slide(self, step: int) -> None:
        threshold = self.widget.scores.at(threshold_at(self._scale, step / _STEPS)).threshold
        self._slid_to = threshold, self._scale
        self.widget.threshold = threshold

    def _step(self, presses: int) -> None:
        """Follow arrow keys. Presses arrive several at a time while the kernel is busy."""
        threshold, higher = self.widget.threshold, presses > 0
        further, stride = (max, _KEY_SHARE) if higher else (min, -_KEY_SHARE)
        for _ in range(abs(presses)):
            nearest = self.widget.scores.neighbour(threshold, higher=higher)
            threshold = further(nearest, threshold_at(self._scale, self._share(threshold) + stride))
        self.widget._move_near(threshold)
