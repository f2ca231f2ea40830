"""One JupyterLab for all the browser tests."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE, WINDOW, open_lab
from tests.browser.shown import Shown

expect.set_options(timeout=PATIENCE * 1000)

DATA = """
import ipywidgets, numpy as np, evalwidgets as ew
random = np.random.default_rng(0)
y = (random.random(2000) < 0.35).astype(int)
s = 1 / (1 + np.exp(1.5 - 2.6 * y - 1.3 * random.normal(size=2000)))
weak = 1 / (1 + np.exp(0.6 - y - random.normal(size=2000)))
def count(y, s, threshold):
    return [np.sum((y == t) & ((s >= threshold) == p)) for p in (1, 0) for t in (1, 0)]
"""


def pytest_collection_modifyitems(items):
    # While Playwright is open, this thread seems to have a running event loop, and widgets
    # made by other tests would wait on it for ever. So the browser tests go last.
    items.sort(key=lambda item: Path(__file__).parent in item.path.parents)


@pytest.fixture(scope="session")
def shared_lab():
    with open_lab() as lab:
        yield lab


@pytest.fixture
def lab(shared_lab):
    """An empty notebook in the light theme. Any browser or kernel error fails the test."""
    yield shared_lab
    shared_lab.page.mouse.up()
    shared_lab.page.mouse.move(0, 0)
    shared_lab.clear()
    shared_lab.resize(*WINDOW)
    shared_lab.set_theme("light")
    errors = "\n\n".join(shared_lab.errors)
    shared_lab.errors.clear()
    if errors:
        pytest.fail(f"The test left errors:\n\n{errors}", pytrace=False)


@pytest.fixture
def show(lab):
    """`show(code)` assigns a widget to `w`, or to `name`, and returns it once it is painted.

    The kernel has labels `y`, scores `s` and `weak`, and `count`, which gives TP, FP, FN and TN.
    """

    def show(code, name="w"):
        return Shown(lab, lab.run(f"{name} = {code}\n{name}"), name)

    lab.eval(f"exec({DATA!r}, globals())")
    yield show
    lab.page.mouse.up()
    lab.clear()
    lab.eval(
        "[w.close() for w in list(__import__('ipywidgets').widgets.widget._instances.values())"
        " if hasattr(w, 'savefig')]"
    )
