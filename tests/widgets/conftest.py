"""Widgets that last for one test."""

import pytest

from evalwidgets import ConfusionMatrixWidget


@pytest.fixture
def show():
    """Make widgets, and close them after the test."""
    made = []

    def make(*args, via=ConfusionMatrixWidget, **options):
        made.append(via(*args, **options))
        return made[-1]

    yield make
    for widget in made:
        widget.close()
