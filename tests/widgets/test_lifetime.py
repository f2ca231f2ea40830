"""Widgets and memory stay flat, however often data is swapped or a cell is run."""

import ast
import gc
import sys
import weakref

import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances as registry
from jupyter_client.manager import start_new_kernel

import evalwidgets as ew


def labels_and_scores(seed):
    random = np.random.default_rng(seed)
    return np.arange(60) % 2, random.random(60)


DATA = {
    ew.ROCWidget: labels_and_scores,
    ew.VerificationWidget: lambda seed: labels_and_scores(seed)[1].reshape(2, -1),
    ew.ConfusionMatrixWidget: lambda seed: np.random.default_rng(seed).integers(
        2 + seed % 2, size=(2, 60)
    ),
}


def footprint():
    gc.collect()
    return len(registry), sys.getallocatedblocks()


@pytest.mark.parametrize("kind", DATA)
def test_close_leaves_nothing_open_or_alive(kind):
    before = set(registry)
    widget = kind(*DATA[kind](0), expanded=True)
    widget.selected = (0, 1) if kind is ew.ConfusionMatrixWidget else "fp"
    widget.language = "zh"
    widget.views = ["matrix"]
    widget.close()
    widget.close()
    widget.set_data(*DATA[kind](1))
    assert set(registry) == before
    alive = weakref.ref(widget)
    del widget
    gc.collect()
    assert alive() is None


def test_a_widget_that_fails_to_start_leaves_nothing_open():
    before = set(registry)
    with pytest.raises(ew.InputError, match="prevalence"):
        ew.ROCWidget(*labels_and_scores(0), prevalence=2)
    assert set(registry) == before


@pytest.mark.parametrize("kind", [ew.ROCWidget, ew.ConfusionMatrixWidget])
def test_a_thousand_swaps_of_data_take_no_more_room(kind):
    widget, footprints = kind(*DATA[kind](0)), []
    for _ in range(2):
        for seed in range(500):
            widget.set_data(*DATA[kind](seed))
        footprints.append(footprint())
    widget.close()
    (widgets, blocks), (later_widgets, later_blocks) = footprints
    assert later_widgets == widgets
    assert later_blocks - blocks < 500  # Less than one object a swap.


@pytest.fixture(scope="module")
def run_cell():
    """`run_cell(id, code, expression)` runs code as JupyterLab does, and returns a value."""
    manager, client = start_new_kernel(startup_timeout=120)

    def run_cell(cell, code, expression="None"):
        content = {"code": code, "silent": False, "user_expressions": {"value": expression}}
        client.shell_channel.send(
            client.session.msg("execute_request", content, metadata={"cellId": cell})
        )
        reply = client.get_shell_msg(timeout=120)["content"]
        assert reply["status"] == "ok", reply["traceback"]
        return ast.literal_eval(reply["user_expressions"]["value"]["data"]["text/plain"])

    run_cell(
        "imports",
        "import gc, ipywidgets, numpy as np, evalwidgets as ew\n"
        "from ipywidgets.widgets.widget import _instances as registry\n"
        "def new(): return ew.ROCWidget(np.arange(60) % 2, np.linspace(0, 1, 60))\n"
        # From Python 3.13, what a finalised widget held can outlast one collection.
        "def alive(kind):\n"
        "    gc.collect(); gc.collect(); return sum(type(o) is kind for o in gc.get_objects())",
    )
    yield run_cell
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_running_a_cell_two_hundred_times_keeps_no_old_widget_or_data(run_cell):
    footprints = []
    for runs in (10, 190):
        for _ in range(runs):
            run_cell("again", "w = new()\nw")
        footprints.append(run_cell("count", "", "len(registry), alive(ew.Scores)"))
    assert footprints[0] == footprints[1]


def test_a_kept_widget_sleeps_works_and_wakes(run_cell):
    run_cell("first", "kept = new()\nkept")
    run_cell("first", "pass")
    assert run_cell("second", "kept.threshold = 2", "kept.comm is None, kept.point.tp") == (True, 0)
    for code in ("kept", "ipywidgets.VBox([kept])"):
        assert run_cell("second", code, "kept.model_id in registry and len(kept.children) > 0")


def test_a_widget_stays_awake_while_another_cell_shows_it(run_cell):
    run_cell("made", "shared = new()")
    run_cell("shown", "shared")
    assert run_cell("made", "pass", "shared.comm is not None")
    assert run_cell("shown", "pass", "shared.comm is None")
