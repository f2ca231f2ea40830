"""Widgets on Dask input and on scores too many to keep."""

import dask
import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest

from evalwidgets import InputError, ROCWidget, VerificationWidget
from evalwidgets.charts.threshold.views import VIEWS
from evalwidgets.metrics.large import reduction, runs
from tests.widgets import screen

RNG = np.random.default_rng(4)
FEW, MANY, HELD = RNG.normal(2, 1, 200), RNG.normal(0, 1, 30_000), RNG.normal(0, 1, 30_000)


@pytest.fixture(autouse=True)
def passes(monkeypatch):
    """Reduce small input coarsely, and list the later passes over it."""
    monkeypatch.setattr(reduction, "MAX_KEPT", 5000)
    monkeypatch.setattr(reduction, "_MARKS", 64)
    monkeypatch.setattr(reduction, "_END_ROWS", 64)
    made, fold = [], runs.fold
    monkeypatch.setattr(runs, "fold", lambda *arguments: made.append(1) or fold(*arguments))
    with dask.config.set(scheduler="synchronous"):
        yield made


def chunked(*arrays):
    return [da.from_array(array, chunks=10_000) for array in arrays]


def counts(genuine, impostor, threshold):
    sides = impostor, genuine
    return [[(side < threshold).sum(), (side >= threshold).sum()] for side in sides]


@pytest.mark.parametrize("sides", [(FEW, MANY), (MANY + 2, FEW - 2)], ids=["impostors", "genuine"])
def test_gestures_take_no_pass_and_show_exact_counts(sides, passes):
    systems = [{"a": side, "b": side + 0.1} for side in chunked(*sides)]
    widget = VerificationWidget(*systems, views=list(VIEWS), match="tpr", intervals=True)
    assert widget.scores.is_reduced
    passes.clear()
    slider = screen.classed(widget, "slider")
    for step, view in enumerate(["distribution", "det", "errors", "roc"]):
        screen.drag(widget, view, 0.3 + 0.07 * step)
        slider.value += 1
        slider.value -= slider.max // 15
        typed = float(screen.classed(widget, "threshold").value)
        assert screen.matrix(widget) == counts(*sides, widget.threshold) == counts(*sides, typed)
    widget.views = [view for view in VIEWS if view != "pr"]
    widget.prevalence, widget.fn_cost = 0.2, 3
    assert not passes


def test_an_assigned_threshold_is_exact_and_a_snapped_holdout_says_so():
    widget = VerificationWidget(*chunked(FEW, MANY), holdout=chunked(FEW, HELD))
    widget.threshold = -0.123456
    assert screen.matrix(widget) == counts(FEW, MANY, -0.123456)
    assert "Evaluation at -0." in screen.text(widget)
    assert widget.summary()["holdout"]["counts"]["fp"] == (HELD >= -0.123456).sum()
    widget.selected = "fp"
    with pytest.raises(InputError):
        _ = widget.selected_rows


def test_dask_frame_columns():
    frame = pd.DataFrame({"y": np.arange(30_200) < 200, "s": np.r_[FEW, MANY]})
    widget = ROCWidget("y", "s", data=dd.from_pandas(frame, 3), goal="eer")
    assert screen.matrix(widget) == counts(FEW, MANY, widget.threshold)
    assert widget.point == ROCWidget("y", "s", data=frame, goal="eer").point
    assert "positive when score" in screen.text(widget)


def test_reduced_embeddings_keep_their_groups_and_worst_pairs(passes):
    people = np.arange(240) // 3
    vectors = RNG.normal(size=(80, 6))[people] + RNG.normal(size=(240, 6))
    widget = VerificationWidget.from_embeddings(vectors, people, groups=people % 2, selected="fp")
    assert widget.scores.is_reduced
    passes.clear()
    screen.drag(widget, "tar", 0.5, 0.3)
    assert not passes
    assert len(widget.selected_rows) == widget.point.fp > 0
