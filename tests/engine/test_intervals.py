"""Intervals for independent rows, against SciPy and against resampling the rows themselves."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from evalwidgets.inputs.errors import InputError
from evalwidgets.metrics.intervals.resampling import RowResampling
from evalwidgets.metrics.scores import Scores

METRICS = ["tpr", "far", "precision", "npv", "accuracy", "f1", "mcc", "balanced_accuracy"]
GENERATOR = np.random.default_rng(0)
Y = GENERATOR.random(4000) < 0.3
SCORE = GENERATOR.standard_normal(len(Y)) + 1.5 * Y
SCORES = Scores.from_predictions(Y, SCORE)

samples = st.lists(st.sampled_from([-math.inf, -1.0, 0.0, 0.5, 2.0, math.inf]), max_size=12)


def answers(resampling, threshold):
    point = resampling.scores.at(threshold)
    return [
        *resampling.rates(point, METRICS).values(),
        *resampling.rates(point, METRICS, 0.01).values(),
        resampling.eer(),
        resampling.tar_at(0.1),
        resampling.auc(),
    ]


@pytest.mark.parametrize("threshold", [-3, 1, 4])
def test_proportions_are_wilsons(threshold):
    p = SCORES.at(threshold)
    fractions = {
        "recall": (p.tp, p.tp + p.fn),
        "frr": (p.fn, p.tp + p.fn),
        "fpr": (p.fp, p.fp + p.tn),
        "specificity": (p.tn, p.fp + p.tn),
        "precision": (p.tp, p.tp + p.fp),
        "npv": (p.tn, p.tn + p.fn),
        "accuracy": (p.tp + p.tn, len(Y)),
    }
    for name, found in RowResampling(SCORES, level=0.9).rates(p, list(fractions)).items():
        expected = binomtest(*fractions[name]).proportion_ci(0.9, "wilson")
        assert (found.low, found.high) == pytest.approx(expected)
        assert found.method == "wilson"


def test_prevalence_moves_only_the_rates_across_classes_to_the_bootstrap():
    found = RowResampling(SCORES).rates(SCORES.at(1), ["tpr", "fpr", "precision"], 0.01)
    assert [interval.method for interval in found.values()] == ["wilson", "wilson", "bootstrap"]


@pytest.mark.parametrize("decimals", [0, 8])
def test_drawing_counts_agrees_with_drawing_rows(decimals):
    def measures(rows):
        scores = Scores.from_predictions(Y[rows], score[rows])
        point = scores.at(1)
        height = np.interp(0.2, *scores.roc()[:2])
        cost = point.reweighted(0.1).cost(1, 5)
        return point.f1, point.mcc, cost, scores.eer, scores.at_fpr(0.2).tpr, height

    score, generator = SCORE.round(decimals), np.random.default_rng(1)
    draws = [measures(generator.integers(len(Y), size=len(Y))) for _ in range(600)]
    resampling = RowResampling(Scores.from_predictions(Y, score))
    point = resampling.scores.at(1)
    intervals = [
        *resampling.rates(point, ["f1", "mcc"]).values(),
        *resampling.rates(point, {"cost": lambda counts: counts.cost(1, 5)}, 0.1).values(),
        resampling.eer(),
        resampling.tar_at(0.2),
    ]
    found = [*((i.low, i.high) for i in intervals), np.ravel(resampling.band(np.array([0.2])))]
    for limits, expected in zip(found, np.quantile(draws, [0.025, 0.975], axis=0).T, strict=True):
        assert limits == pytest.approx(expected, abs=0.2 * np.ptp(expected))


def test_answers_depend_on_the_seed_and_not_on_earlier_calls():
    resampling = RowResampling(SCORES)
    first = answers(resampling, 1)
    answers(resampling, 2)
    assert answers(resampling, 1) == first != answers(RowResampling(SCORES, seed=1), 1)


def test_distances_give_the_same_intervals():
    distances = Scores.from_predictions(Y, -SCORE, direction="<=")
    assert answers(RowResampling(distances), -1) == answers(RowResampling(SCORES), 1)


def test_whole_weights_count_as_repeated_rows():
    weight = np.arange(len(Y)) % 3
    weighted = Scores.from_predictions(Y, SCORE, sample_weight=weight)
    repeated = Scores.from_predictions(Y.repeat(weight), SCORE.repeat(weight))
    found, expected = (
        np.array([(i.low, i.high) for i in answers(RowResampling(scores), 1)])
        for scores in (weighted, repeated)
    )
    assert found == pytest.approx(expected)


def test_a_trillion_rows_need_only_their_counts():
    scores = Scores.from_predictions(Y, SCORE, sample_weight=np.full(len(Y), 250_000_000))
    assert all(0 < i.high - i.low < 1e-3 for i in answers(RowResampling(scores), 1))


def test_fractional_weights_give_no_intervals():
    resampling = RowResampling(Scores.from_predictions(Y, SCORE, sample_weight=Y + 0.5))
    assert {interval.why_none for interval in answers(resampling, 1)} == {"weights"}
    assert resampling.band(np.array([0.1])) is None


def test_no_errors_are_not_taken_for_certainty():
    *intervals, auc = answers(RowResampling(Scores(range(50, 70), range(20))), 30)
    assert all(interval.high - interval.low > 1e-3 for interval in intervals)
    assert auc.why_none == "no_variance"


def test_a_far_beyond_the_data_has_no_interval():
    resampling = RowResampling(Scores(range(50, 150), range(100)))
    assert [resampling.tar_at(far).why_none for far in (0.009, 0.01)] == ["few_rows", None]


def test_one_class_has_intervals_for_its_own_rates_only():
    resampling = RowResampling(Scores([1, 2, 3], []))
    found = resampling.rates(resampling.scores.at(2), ["tpr", "fpr", "f1"], 0.1)
    assert [interval.why_none for interval in found.values()] == [None, "undefined", "undefined"]
    assert resampling.eer().why_none == resampling.tar_at(0.1).why_none == "undefined"


@given(samples.filter(len), samples.filter(len), st.sampled_from([-2, 0, 1, 3]))
def test_intervals_hold_their_estimate_or_say_why_not(positive, negative, threshold):
    scores = Scores(positive, negative)
    resampling, point = RowResampling(scores), scores.at(threshold)
    estimates = [getattr(p, name) for p in (point, point.reweighted(0.01)) for name in METRICS]
    *rates, eer, _, auc = answers(resampling, threshold)
    for found, value in zip([*rates, eer, auc], [*estimates, scores.eer, scores.auc], strict=True):
        if found.why_none:
            assert np.isnan([found.low, found.high]).all()
        else:
            assert -1 <= found.low <= value + 1e-12
            assert value - 1e-12 <= found.high <= 1
            assert found.low < found.high
    fpr = np.array([1, 0.35, 0, 0.35])
    low, high = resampling.band(fpr)
    height = np.interp(fpr, *scores.roc()[:2])
    assert (np.diff([0 * fpr, low, height, high, 0 * fpr + 1], axis=0) >= -1e-12).all()


def test_refuses_a_level_in_percent():
    with pytest.raises(InputError, match="level must be"):
        RowResampling(SCORES, level=95)
