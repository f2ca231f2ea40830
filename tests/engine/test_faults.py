"""Faults that users have met in evaluation tools, each with its right result."""

import math

import numpy as np
import pandas as pd
import pytest

from evalwidgets import ConfusionMatrix, InputError, Scores
from tests.oracle import table_of

NAN, INF = math.nan, math.inf
binary, matrix = Scores.from_predictions, ConfusionMatrix.from_predictions


@pytest.mark.parametrize("step", [1, -1])
def test_ties_are_never_split(step):
    scores = binary([1, 1, 0, 1, 0, 0][::step], [0.8, 0.6, 0.6, 0.6, 0.6, 0.2][::step])
    np.testing.assert_allclose(scores.roc()[:2], [[0, 0, 2 / 3, 1], [0, 1 / 3, 1, 1]])
    assert (scores.auc, scores.eer) == pytest.approx((7 / 9, 1 / 3))


def test_infinite_scores():
    scores = binary([0, 0, 1, 0, 1, 1], [-INF, 0.2, 0.4, INF, INF, 0.9])
    assert (scores.auc, scores.eer) == pytest.approx((13 / 18, 1 / 3))
    assert table_of(scores.at(INF)) == [[2, 1], [2, 1]]
    assert [axis[0] for axis in scores.roc()] == [0, 0, INF]


def test_missing_values():
    with pytest.raises(InputError, match=r"y_score has 1 missing \(NaN\) value"):
        binary([0, 1, 1], [0.2, NAN, 0.7])
    with pytest.raises(InputError, match="2 missing labels"):
        matrix([0, 1, NAN, NAN], [0, 1, 1, 0])


def test_scores_get_no_sigmoid():
    scores = binary([0, 0, 1, 1], [40, 55, 50, 70])
    assert (scores.auc, table_of(scores.at(50))) == (0.75, [[1, 1], [0, 2]])


def test_the_curve_and_the_counts_agree_on_a_tie():
    scores = binary([0, 0, 1, 1], [0.2, 0.5, 0.5, 0.9])
    assert table_of(scores.at(0.5)) == [[1, 1], [0, 2]]
    assert (0.5, 1, 0.5) in zip(*scores.roc(), strict=True)


def test_every_digit_of_the_threshold_counts():
    scores = binary([0, 0, 1, 1], [0.1, 0.7341, 0.7344, 0.9])
    assert table_of(scores.at(0.7344)) == [[2, 0], [0, 2]]
    assert table_of(scores.at(0.734)) == [[1, 1], [0, 2]]
    assert binary([1], np.float32([0.7])).at(0.7).tp == 1


def test_undefined_is_not_zero():
    scores = binary([1, 1, 1], [0.2, 0.6, 0.9])
    some, none = scores.at(0.5), scores.at(0.95)
    assert np.isnan([scores.auc, scores.eer, some.fpr, none.precision]).all()
    assert (table_of(some), some.tpr, none.recall) == ([[0, 0], [1, 2]], 2 / 3, 0)


def test_the_positive_class_is_not_guessed():
    y, s = ["fraud", "ok", "fraud", "ok"], [0.9, 0.3, 0.6, 0.7]
    with pytest.raises(InputError, match=r"'fraud', 'ok'.*pos_label"):
        binary(y, s)
    assert binary(y, s, pos_label="fraud").auc == 0.75


@pytest.mark.parametrize("pos_label", [None, 0, 1])
def test_two_columns_of_probabilities(pos_label):
    s = [[0.8, 0.2], [0.3, 0.7], [0.6, 0.4], [0.5, 0.5]]
    assert binary([0, 1, 1, 0], s, pos_label=pos_label).auc == 0.75


def test_one_hot_labels():
    found = matrix([[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 1, 0]], [0, 2, 2, 1])
    assert found.counts.tolist() == [[1, 0, 0], [0, 1, 1], [0, 0, 1]]
    with pytest.raises(InputError, match=r"2 bad one-hot rows, the first at row 1.*\(3, 2\)"):
        matrix([[1, 0], [0, 0], [1, 1]], [0, 1, 1])


def test_weights_are_checked():
    y, s = [0, 1, 0, 1, 0], [0.1, 0.4, 0.6, 0.8, 0.99]
    scores = binary(y, s, sample_weight=[1, 2, 1, 1, 0])
    assert (scores.auc, scores.roc(False)[2].tolist()) == (2 / 3, [INF, 0.8, 0.6, 0.4, 0.1])
    with pytest.raises(InputError, match="sample_weight has 1 negative value"):
        binary(y, s, sample_weight=[1, -1, 1, 2, 0])


def test_binary_data_with_one_label():
    found = matrix([0, 0, 0], [0, 0, 0])
    assert (found.counts.tolist(), found.accuracy) == ([[3, 0], [0, 0]], 1)
    assert np.isnan([found.one_vs_rest(1).precision, found.one_vs_rest(1).recall, found.mcc]).all()


def test_a_class_with_no_true_rows():
    found = matrix([*"aaabd"], [*"aacba"])
    assert found.counts.tolist() == [[2, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0], [1, 0, 0, 0]]
    assert np.isnan(found.normalized("true")[2]).all()
    np.testing.assert_allclose(found.per_class.recall, [2 / 3, 1, NAN, 0])
    np.testing.assert_allclose(found.per_class.precision, [2 / 3, 1, 0, NAN])


def test_a_subset_of_classes_hides_no_mistake():
    found = matrix([*"aaabbc"], [*"accbaa"], labels=["a", "b"])
    assert found.counts.tolist() == [[1, 0, 2], [1, 1, 0], [1, 0, 0]]
    assert found.one_vs_rest("a").recall == 1 / 3


def test_a_categorical_keeps_its_order():
    order = ["small", "medium", "large"]
    y = pd.Categorical(["small", "small", "medium", "large", "large"], order, ordered=True)
    found = matrix(y, ["small", "medium", "medium", "large", "small"])
    assert (found.labels, found.counts.tolist()) == (order, [[1, 1, 0], [0, 1, 0], [1, 0, 1]])


def test_series_are_not_joined_on_their_indexes():
    y = pd.Series([0, 0, 1, 1], index=[7, 2, 9, 0])
    assert matrix(y, pd.Series([0, 1, 1, 1])).counts.tolist() == [[1, 1], [0, 2]]
    with pytest.raises(InputError, match="same index in different orders"):
        matrix(y, pd.Series([1, 1, 1, 0], index=[0, 9, 2, 7]))


def test_numbers_and_their_strings_do_not_mix():
    found = matrix(np.array([2, 10, 2]), [2, 10, 10])
    assert (found.labels, found.counts.tolist()) == ([2, 10], [[1, 1], [0, 1]])
    for y, p in (([1, 0, 1], ["1", "0", "0"]), ([1, "1", 0], [1, 0, 0])):
        with pytest.raises(InputError, match=r"int labels.*str labels"):
            matrix(y, p)


def test_whole_floats_are_labels_and_fractions_are_not():
    y = np.array([0.0, 1.0, 1.0, 0.0])
    assert matrix(y, [0, 1, 0, 0]).counts.tolist() == [[2, 0], [1, 1]]
    assert binary(y, [0.2, 0.9, 0.4, 0.1]).auc == 1
    with pytest.raises(InputError, match="look like scores"):
        matrix(y, [0.2, 0.9, 0.4, 0.1])


@pytest.mark.parametrize("copies", [1, 200_000])
def test_the_eer_lies_between_real_points(copies):
    scores = Scores(np.tile([0.9, 0.7, 0.4], copies), np.tile([0.6, 0.2], copies))
    point = scores.at_eer()
    assert (scores.eer, point.threshold, point.far, point.frr) == (1 / 3, 0.6, 1 / 2, 1 / 3)


@pytest.mark.parametrize(
    ("far", "tar", "threshold"), [(0, 0.5, 0.8), (0.2, 0.5, 0.8), (0.25, 1, 0.5)]
)
def test_tar_at_far_never_overshoots(far, tar, threshold):
    point = Scores([0.9, 0.8, 0.6, 0.5], [0.7, 0.4, 0.3, 0.1]).at_fpr(far)
    assert (point.tar, point.threshold) == (tar, threshold)


@pytest.mark.parametrize(
    ("top", "tar", "t"), [(0.85, 1 / 3, 0.9), (0.95, 0, math.nextafter(0.95, 1))]
)
def test_a_far_finer_than_the_data(top, tar, t):
    point = Scores([0.9, 0.8, 0.5], [top, 0.3, 0.2, 0.1]).at_fpr(0.001)
    assert (point.tar, point.far, point.threshold) == (tar, 0, t)


def test_the_direction_is_never_flipped():
    scores = Scores([5, 12, 30], [20, 41, 60], direction="<=")
    assert (scores.auc, scores.eer, table_of(scores.at(20))) == (8 / 9, 1 / 3, [[2, 1], [1, 2]])
    assert Scores([5, 12, 30], [20, 41, 60]).auc == 1 / 9


def test_whole_weights_give_whole_counts():
    counts = matrix([0, 0, 1], [0, 1, 1], sample_weight=[1250.0, 1.0, 3.0]).counts
    assert repr(counts.tolist()) == "[[1250, 1], [0, 3]]"
