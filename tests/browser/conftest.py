"""One JupyterLab for all the browser tests."""

from pathlib import Path

import pytest

from tests.browser.lab import WINDOW, open_lab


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
