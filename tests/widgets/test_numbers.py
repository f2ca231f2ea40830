"""Numbers on screen never mislead, and goals read as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalwidgets import InputError
from evalwidgets.inputs.goals import as_goal
from evalwidgets.text import numbers

INSIDE = st.floats(0, 1, exclude_min=True, exclude_max=True)


@given(INSIDE)
def test_a_rate_is_close_and_never_passes_for_0_or_1(rate):
    shown = float(numbers.rate(rate))
    assert 0 < shown < 1
    assert abs(shown - rate) <= 0.00051


@given(INSIDE)
def test_a_percentage_never_passes_for_0_or_100(share):
    assert numbers.percent(share) not in ("0%", "100%")


@given(st.floats(allow_nan=False))
def test_exact_text_reads_back(value):
    assert float(numbers.exact(value)) == value


@given(st.floats(allow_nan=False), st.floats(0, 1))
def test_the_shortest_text_still_serves(value, slack):
    def serves(rounded):
        return value <= rounded <= value + slack

    assert serves(float(numbers.shortest(value, serves)))


@given(st.integers(0, 10**12))
def test_counts_are_in_full(count):
    assert numbers.count(count).replace(",", "") == str(count)


@pytest.mark.parametrize(
    ("typed", "goal"),
    [
        (" F1 ", "f1"),
        ("TAR ≥ 99%", "recall >= 0.99"),
        ("far<=1e-6", "fpr <= 1e-06"),
        ("at most 1500 flagged", "flagged <= 1500"),
    ],
)
def test_goals_read_as_typed_and_read_back(typed, goal):
    assert str(as_goal(typed)) == str(as_goal(goal)) == goal


@pytest.mark.parametrize("typed", ["recall <= 0.5", "fpr <= 5", "best", "flagged <= 5%", 0.5])
def test_other_goals_are_refused(typed):
    with pytest.raises(InputError):
        as_goal(typed)
