"""Any sequence of assignments, drags and new data leaves every view true to a plain count."""

import json
import math
from statistics import NormalDist

import numpy as np
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from evalwidgets import ROCWidget, VerificationWidget
from evalwidgets.charts.threshold.views import VIEWS
from tests.oracle import Oracle, counts_of
from tests.widgets import screen

VALUES = st.sampled_from([-math.inf, -3, 0, 0.1, 0.3, 0.5, 0.7, 0.9, 1, 40, math.inf])
ROWS = st.lists(
    st.tuples(st.booleans(), VALUES, VALUES, st.integers(1, 3)), min_size=1, max_size=14
)
DATA = st.tuples(ROWS, st.sampled_from([np.float16, np.float32, float]), st.booleans())
SHARES = st.floats(-0.2, 1.2)
PLOTS = ("distribution", "roc", "pr", "det", "tar", "errors", "metrics", "cost", "calibration")
TRAITS = {
    "threshold": VALUES | st.floats(-1, 2),
    "goal": st.sampled_from(
        [
            None,
            "f1",
            "eer",
            "cost",
            "mcc",
            "fpr<=0.3",
            "recall>=0.6",
            "precision>=0.9",
            "flagged<=2",
        ]
    ),
    "prevalence": st.sampled_from([None, 0.01, 0.5]),
    "fn_cost": st.sampled_from([0, 1, 5]),
    "zoom": st.sampled_from([1, 0.5, 0.001]),
    "intervals": st.booleans(),
    "selected": st.sampled_from([None, "tp", "fp", "fn", "tn"]),
    "hovered": st.sampled_from([None, "fp", "precision"]),
    "views": st.lists(st.sampled_from(list(VIEWS)), max_size=4).map(lambda v: ["matrix", *v]),
}
ALIASES = {"tar": "tpr", "far": "fpr", "frr": "fnr"}


class Machine(RuleBasedStateMachine):
    widget = None

    @initialize(data=DATA, direction=st.sampled_from([">=", "<="]), verifying=st.booleans())
    def build(self, data, direction, verifying):
        self.direction, self.verifying = direction, verifying
        arguments, options = self.arguments(data)
        kind = VerificationWidget if verifying else ROCWidget
        views = ["matrix", "roc", "pr", "det", "errors"]
        self.widget = kind(*arguments, direction=direction, views=views, **options)

    def arguments(self, data):
        rows, dtype, several = data
        rows = sorted(rows, key=lambda row: not row[0]) if self.verifying else rows
        y, first, second, weight = map(np.array, zip(*rows, strict=True))
        models = {"a": first, "b": second} if several else {None: first}
        self.y, self.models = y, {name: s.astype(dtype) for name, s in models.items()}
        self.weight = None if self.verifying or several else weight
        if self.verifying:
            return [{name: s[side] for name, s in self.models.items()} for side in (y, ~y)], {}
        return (y, self.models), {"sample_weight": self.weight}

    def teardown(self):
        if self.widget:
            self.widget.close()

    @rule(data=DATA)
    def set_data(self, data):
        arguments, options = self.arguments(data)
        self.widget.set_data(*arguments, **options)

    @rule(changes=st.fixed_dictionaries({}, optional=TRAITS))
    def assign(self, changes):
        for name, value in changes.items():
            setattr(self.widget, name, value)
            assert name != "threshold" or self.widget.threshold == value

    @rule(index=st.integers(0, 1))
    def pick(self, index):
        self.widget.model = list(self.models)[index % len(self.models)]

    @rule(index=st.integers(0, 3), across=SHARES, up=SHARES)
    def drag(self, index, across, up):
        if plots := [view for view in self.widget.views if view in PLOTS]:
            screen.drag(self.widget, plots[index % len(plots)], across, up)

    @rule()
    def summarise(self):
        summary = json.loads(json.dumps(self.widget.summary(), allow_nan=False))
        assert summary["counts"]["fp"] == self.widget.point.fp

    @invariant()
    def every_view_agrees(self):
        widget, scores = self.widget, self.models[self.widget.model]
        oracle = Oracle.from_rows(self.y, scores, self.direction, self.weight)
        point = oracle.at(widget.threshold)
        assert type(widget.threshold) is float
        assert counts_of(widget.point) == counts_of(point)
        typed = float(screen.classed(widget, "threshold").value)
        assert counts_of(oracle.at(typed)) == counts_of(point)
        prevalence = widget.prevalence if oracle.has_both_classes else None
        self.check_numbers(oracle, point, point.at_prevalence(prevalence))
        self.check_markers(point, point.at_prevalence(prevalence))
        self.check_rows(scores)
        if widget.goal == "cost" and oracle.has_both_classes:
            best = oracle.cheapest(1, widget.fn_cost, prevalence and str(prevalence))
            assert counts_of(best) == counts_of(point)

    def check_numbers(self, oracle, point, weighed):
        shown = screen.numbers(self.widget)
        assert screen.reads(shown["eer"], oracle.eer())
        for cell in ("tp", "fp", "fn", "tn"):
            scale = sum(counts_of(point)) / sum(counts_of(weighed))
            assert screen.reads(shown[cell], getattr(weighed, cell) * scale)
        for name in shown.keys() & {"tpr", "fpr", "precision", "f1", "npv", "mcc", *ALIASES}:
            assert screen.reads(shown[name], weighed.rate(ALIASES.get(name, name))), name

    def check_markers(self, point, weighed):
        widget, fpr, tpr = self.widget, point.rate("fpr"), point.rate("tpr")
        if fpr is None or tpr is None or fpr > widget.zoom:
            return
        wanted = {"roc": (fpr, tpr)}
        if point.tp + point.fp:
            wanted["pr"] = tpr, weighed.rate("precision")
        if fpr:
            wanted["tar"] = math.log10(fpr), tpr
        if 0 < fpr < 0.6 and 0.4 < tpr < 1:
            wanted["det"] = [NormalDist().inv_cdf(float(rate)) for rate in (fpr, 1 - tpr)]
        for view in wanted.keys() & widget.views:
            assert np.allclose(screen.marker(widget, view), np.array(wanted[view], float)), view
            assert screen.distance(widget, view, screen.marker(widget, view)) < 0.005, view
        if "errors" in widget.views:
            heights = [y for _, y in screen.dots(widget, "errors")]
            assert np.allclose(heights, [float(fpr), float(1 - tpr)])

    def check_rows(self, scores):
        widget, cell = self.widget, self.widget.selected
        compare = np.greater_equal if self.direction == ">=" else np.less_equal
        with np.errstate(over="ignore"):
            called = compare(scores, widget.threshold)
        names = np.array([["tn", "fp"], ["fn", "tp"]])[self.y.astype(int), called.astype(int)]
        assert sorted(widget.selected_rows) == np.flatnonzero(names == cell).tolist()


TestMachine = Machine.TestCase
# Shrinking a failure would build widgets for minutes.
TestMachine.settings = settings(max_examples=25, stateful_step_count=12, phases=[Phase.generate])
