"""DeLong's interval and paired test, against every pair counted and against pROC."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.special import expit, logit
from scipy.stats import norm

from evalwidgets.inputs.errors import InputError
from evalwidgets.metrics.intervals.delong import auc_interval, compare_auc
from evalwidgets.metrics.scores import Scores

# The aSAH data of the R package pROC (Turck and others, Intensive Care Medicine 36, 2010): the
# outcome of 113 patients (1 is poor), their WFNS grade, and their S100β in hundredths.
OUTCOME = (
    "000011010010110010111010000000001001101100000000011000100010100111011011"
    "11000110100000010000000000001111110001000"
)
WFNS = (
    "111132541252551252252111121211342145414255112411255212512221511252145244"
    "14121421232421451154221113125225552445111"
)
S100B = """
    13 14 10 4 13 10 47 16 18 10 12 10 44 71 4 8 49 4 7 33 9 9 7 11 7 17 7 11 13 19 5 16 41 14 34 35
    48 9 96 25 50 46 16 7 43 45 11 8 9 86 52 8 6 13 207 10 14 15 7 6 77 5 9 30 3 9 4 23 70 9 27 71
    8 26 8 16 9 13 10 8 11 33 11 28 7 10 32 22 7 5 24 38 10 15 8 14 10 7 4 19 56 14 58 32 82 74 15
    47 17 44 15 50 48
"""

score = st.sampled_from([-math.inf, -1.5, -0.0, 0.0, 0.25, 1.0, 7.0, math.inf])
tables = st.lists(st.tuples(st.booleans(), score, score, st.integers(0, 3)), min_size=6)


def wins(y, scores):
    """The outcome of every (positive, negative) pair."""
    positive, negative = scores[y, None], scores[~y]
    return (positive > negative) + (positive == negative) / 2


def standard_error(pairs):
    """From the structural components: the means of the rows and of the columns."""
    return math.sqrt(sum(part.var(ddof=1) / len(part) for part in (pairs.mean(0), pairs.mean(1))))


def columns_and_repeated(table):
    *columns, weight = map(np.array, zip(*table, strict=True))
    repeated = [column.repeat(weight) for column in columns]
    assume(min(repeated[0].sum(), (~repeated[0]).sum()) >= 2)
    return (*columns, weight), repeated


def test_matches_the_values_in_procs_own_tests():
    result = compare_auc(*(list(map(int, column)) for column in (OUTCOME, WFNS, S100B.split())))
    assert result.z == pytest.approx(2.20898359144091, rel=1e-12)
    assert result.p_value == pytest.approx(0.0271757822291882, rel=1e-12)
    assert result.interval == pytest.approx((0.0104061769564846, 0.174214419249478), rel=1e-12)


@given(tables, st.sampled_from([(">=", 1), ("<=", -1)]))
def test_comparison_matches_structural_components(table, orientation):
    (y, a, b, weight), (all_y, all_a, all_b) = columns_and_repeated(table)
    direction, sign = orientation
    gains = wins(all_y, sign * all_a) - wins(all_y, sign * all_b)
    error = standard_error(gains)
    for result in (
        compare_auc(y, a, b, sample_weight=weight, direction=direction, level=0.5),
        compare_auc(all_y, all_a, all_b, direction=direction, level=0.5),
    ):
        assert result.difference == pytest.approx(gains.mean())
        if error < 1e-12:
            assert result.why_none == "no_variance"
        else:
            limits = np.clip(norm.interval(0.5, gains.mean(), error), -1, 1)
            assert result.interval == pytest.approx(limits)
            assert result.p_value == pytest.approx(2 * norm.sf(abs(gains.mean()) / error))


@given(tables)
def test_auc_interval_matches_structural_components(table):
    (y, a, _, weight), (all_y, all_a, _) = columns_and_repeated(table)
    pairs = wins(all_y, all_a)
    auc, error = pairs.mean(), standard_error(pairs)
    found = auc_interval(Scores.from_predictions(y, a, sample_weight=weight), 0.9)
    if error < 1e-12:
        assert found.why_none == "no_variance"
    else:
        limits = expit(norm.interval(0.9, logit(auc), error / auc / (1 - auc)))
        assert (found.low, found.high) == pytest.approx(limits)


def test_large_classes_match_structural_components():
    generator = np.random.default_rng(0)
    y = np.arange(80_000) < 40
    a, b = (generator.standard_normal((2, len(y))) + y).round(4)
    pairs = wins(y, a)
    gains, auc = pairs - wins(y, b), pairs.mean()
    assert compare_auc(y, a, b).z == pytest.approx(gains.mean() / standard_error(gains))
    limits = expit(norm.interval(0.95, logit(auc), standard_error(pairs) / auc / (1 - auc)))
    assert Scores.from_predictions(y, a).auc_interval() == pytest.approx(limits)


@pytest.mark.parametrize(
    ("y", "weight", "why"),
    [
        ([0, 0, 0, 0], None, "undefined"),
        ([0, 0, 1, 1], [1, 1, 0, 0], "undefined"),
        ([0, 0, 0, 1], None, "few_rows"),
        ([0, 1, 0, 1], [1, 0.5, 2, 2], "weights"),
        ([0, 0, 1, 1], None, "no_variance"),
    ],
)
def test_says_why_there_is_no_test(y, weight, why):
    a, b = [1, 2, 3, 4], [4, 3, 2, 1]
    result = compare_auc(y, a, b, sample_weight=weight)
    first, second = (Scores.from_predictions(y, s, sample_weight=weight) for s in (a, b))
    assert result.why_none == auc_interval(first, 0.95).why_none == why
    assert result.difference == pytest.approx(first.auc - second.auc, nan_ok=True)
    assert np.isnan([*result.interval, result.z, result.p_value]).all()


def test_takes_column_names_and_text_labels():
    frame = pd.DataFrame({"y": list("nnpp"), "a": [1, 2, 3, 4], "b": [1, 3, 2, 4]})
    assert compare_auc("y", "a", "b", pos_label="p", data=frame).difference == 0.25


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"score_b": [1, 2]}, "score_b has 2"),
        ({"score_b": [1, math.nan, 2]}, "score_b has 1 missing"),
        ({"score_b": pd.Series([1, 2, 3], index=[2, 1, 0])}, "different orders"),
        ({"level": 95}, "level must be"),
        ({"direction": ">"}, "direction must be"),
    ],
)
def test_refuses_bad_input(arguments, message):
    with pytest.raises(InputError, match=message):
        compare_auc([0, 1, 1], pd.Series([1, 2, 3]), **{"score_b": [1, 3, 2], **arguments})
