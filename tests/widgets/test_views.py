"""Every view on awkward scores, against plain counts."""

import json
from itertools import pairwise

import numpy as np
import pytest
from sklearn.calibration import calibration_curve

from evalwidgets import ROCWidget
from evalwidgets.charts.marks import Areas, Chart, Dots, Lines
from evalwidgets.charts.threshold.histogram import histogram
from evalwidgets.charts.threshold.views import VIEWS
from tests.widgets import screen
from tests.widgets.awkward import AWKWARD

CASES = pytest.mark.parametrize("name", AWKWARD)


def plain_arrays(name):
    case = AWKWARD[name]
    y, s = np.asarray(case["y_true"], bool), np.asarray(case["y_score"])
    return y, s, case.get("sample_weight", np.ones(len(y)))


def check_chart(chart):
    for axis in (chart.x, chart.y):
        assert -np.inf < axis.start < axis.stop < np.inf
        shares = [(at - axis.start) / (axis.stop - axis.start) for at, _ in axis.ticks]
        assert all(0 <= share <= 1 for share in shares)
        assert all(b - a > 0.05 for a, b in pairwise(shares))
        assert len({text for _, text in axis.ticks}) == len(shares)
        assert all(len(text) <= 8 for _, text in axis.ticks)
    assert len(chart.x.ticks) >= 2
    for mark in chart.marks:
        if isinstance(mark, Lines | Areas):
            assert not any(np.isinf(path).any() or path.shape[1] > 2600 for path in mark.paths)
        elif isinstance(mark, Dots):
            assert not np.isinf(mark.at).any()


@CASES
@pytest.mark.filterwarnings("error")
def test_every_view_is_readable_at_every_zoom_and_direction(name):
    widget = ROCWidget(**AWKWARD[name], views=[])
    for direction, zooms in ((">=", (1, 0.1, 0.001)), ("<=", (1, 0.01, 0.0001))):
        widget.set_data(**AWKWARD[name] | {"direction": direction})
        widget.intervals, widget.prevalence = (True, 0.02) if direction == "<=" else (False, None)
        for widget.zoom in zooms:
            views = list(VIEWS)[:12] if widget.zoom == 1 else ["roc", "pr", "det", "tar"]
            for panel in map(widget._describe_view, views):
                if isinstance(panel, Chart):
                    check_chart(panel)
    json.dumps(widget.summary(), allow_nan=False)
    widget.close()


@CASES
def test_markers_ride_on_their_curves(name):
    widget = ROCWidget(**AWKWARD[name], views=["roc", "pr", "det", "tar"])
    for view in widget.views * widget.scores.has_both_classes:
        for at in screen.dots(widget, view, "diamond"):
            assert screen.distance(widget, view, at) < 0.01, view
        screen.drag(widget, view, 0.4, 0.6)
        if screen.figure(widget, view).marks[-2].fill:  # A ring is beyond the axes.
            assert screen.distance(widget, view, screen.marker(widget, view)) < 0.01, view
    widget.close()


@pytest.mark.parametrize(
    "name", [n for n in AWKWARD if n not in ("vast", "long integers", "subnormal")]
)
def test_each_colour_of_the_histogram_holds_its_cell(name):
    y, s, weight = plain_arrays(name)
    widget = ROCWidget(**AWKWARD[name], views=[])
    setting = widget._setting
    bins, sign = histogram(setting), widget.scores.sign
    assert np.allclose(bins.counts.sum(axis=1), [weight[y].sum(), weight[~y].sum()])
    if bins.is_discrete:
        thresholds = [t for value in np.unique(s) for t in (value, np.nextafter(value, np.inf))]
    else:
        thresholds = setting.scale.backward(bins.edges[1:-1])
    for threshold in map(float, thresholds):
        called = s >= threshold if sign > 0 else s <= threshold
        x = bins.divide(setting.scale.place(threshold), widget.scores.at(threshold), sign)
        accepted = sign * ((bins.edges[:-1] + bins.edges[1:]) / 2 - np.c_[x]) > 0
        wanted = [weight[y & called].sum(), weight[~y & called].sum()]
        assert np.allclose((bins.counts * accepted).sum(axis=1), wanted)
    widget.close()


@pytest.mark.parametrize("name", ["five values", "float16", "near 0 and 1"])
def test_calibration_is_scikit_learns(name):
    y, s, _ = plain_arrays(name)
    widget = ROCWidget(y, s.astype(float), views=["calibration"])
    observed, predicted = calibration_curve(y, s.astype(float), n_bins=10, strategy="uniform")
    assert np.allclose(screen.dots(widget, "calibration"), np.c_[predicted, observed])


@pytest.mark.parametrize(
    "name", ["near 0", "near 1", "heavy tails", "lognormal", "offset", "narrow negatives"]
)
def test_bunched_scores_are_spread_out(name):
    widget = ROCWidget(**AWKWARD[name], views=[])
    assert histogram(widget._setting).shares.max() < 0.45


def test_a_huge_offset_moves_into_the_axis_label():
    widget = ROCWidget(**AWKWARD["offset"])
    assert screen.figure(widget, "distribution").axes[0].label == "Score − 1700000000000"


def test_the_error_rates_cross_at_the_diamond():
    widget = ROCWidget([1, 1, 1, 1, 0, 0, 0], [0.9, 0.9, 0.9, 0.5, 0.5, 0.5, 0.1], views="errors")
    assert screen.dots(widget, "errors", "diamond") == [(0.5, widget.scores.eer)]


def test_no_metrics_and_no_views_leave_the_readout():
    widget = ROCWidget([0, 1], [0.2, 0.8], views="metrics", metrics=[])
    widget.views = []
    assert screen.numbers(widget)["tpr"] == "1.000"
