"""`Scores` against exact brute force on small input, and against scikit-learn on large."""

import math
import pickle
from fractions import Fraction
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from evalwidgets import InputError, OperatingPoint, Scores, UnreachableError
from evalwidgets.metrics import ranking
from evalwidgets.metrics.sorting import sorted_with_order
from tests.oracle import Oracle, counts_of, first_best, same

INF = math.inf
FLOATS = ["float16", "float32", "float64"]
INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
RATES = ["tpr", "fpr", "fnr", "tnr", "precision", "npv", "accuracy", "balanced_accuracy", "f1"]
METRICS = ["f1", "youden", "closest", "mcc", "accuracy"]
TARGETS = [0, 0.1, 0.25, 1 / 3, 0.5, 2 / 3, 0.9, 1]
directions = st.sampled_from([">=", "<="])


def values(kind):
    """Few values, so that ties are common, among them each type's hard ones."""
    if kind == "bool":
        return [False, True]
    if kind in INTEGERS:
        low, high = np.iinfo(kind).min, np.iinfo(kind).max
        hard = [low, low + 1, -1, 0, 1, 2, 3, 2**24 + 1, 2**53, 2**53 + 1, high - 1, high]
        return [value for value in hard if low <= value <= high]
    info = np.finfo(kind)
    edges = [float(info.min), float(info.smallest_subnormal), float(info.max), 1 + float(info.eps)]
    return [0.1, 0.3, 0.5, 0.7, 1, -2.5, -0.0, 0.0, -INF, INF, *edges]


def arrays(kind, least=1):
    entries = st.lists(st.sampled_from(values(kind)), min_size=least, max_size=14)
    return entries.map(lambda found: np.array(found, dtype=kind))


@st.composite
def problems(draw, both=True):
    """Scores and their oracle. Fractional weights are eighths, so that their sums are exact."""
    score = draw(arrays(draw(st.sampled_from([*FLOATS * 3, *INTEGERS, "bool"])), least=2))
    rows = {"min_size": len(score), "max_size": len(score)}
    truth = np.array(draw(st.lists(st.booleans(), **rows)))
    amounts = draw(st.sampled_from([None, None, [1, 0, 2, 7], [1, 0, 0.125, 0.5, 2.75]]))
    weight = amounts and draw(st.lists(st.sampled_from(amounts), **rows))
    if both:
        truth[:2] = draw(st.permutations([False, True]))
    if weight:
        weight[:2] = [amount or 1 for amount in weight[:2]]
    direction = draw(directions)
    scores = Scores.from_predictions(truth, score, sample_weight=weight, direction=direction)
    return scores, Oracle.from_rows(truth, score, direction, weight)


@st.composite
def mixed_types(draw):
    kinds = st.sampled_from([*FLOATS * 3, "int8", "int64", "uint64", "bool"])
    case = draw(arrays(draw(kinds))), draw(arrays(draw(kinds))), draw(directions)
    return Scores(*case[:2], direction=case[2]), Oracle(*case)


def check(oracle, find, expected):
    """The search gives the expected counts at a threshold that reproduces them, or refuses."""
    if expected is None:
        with pytest.raises(UnreachableError):
            find()
        return
    point = find()
    assert type(point.threshold) is float
    assert counts_of(point) == counts_of(expected) == counts_of(oracle.at(point.threshold))


@given(problems(both=False) | mixed_types(), st.floats(allow_nan=False))
def test_counts_are_numpys_at_and_around_every_score(problem, anywhere):
    scores, oracle = problem
    exact = [point.threshold for point in oracle.points()]
    beside = [math.nextafter(t, way) for t in exact for way in (-INF, INF)]
    for threshold in [anywhere, 0.1, 0.7, 2.5, -0.5, 65_519.0, 1e39, -1e300, *exact, *beside]:
        assert counts_of(scores.at(threshold)) == counts_of(oracle.at(threshold)), threshold


@given(problems(both=False))
def test_rates(problem):
    scores, oracle = problem
    for exact in oracle.points():
        point = scores.at(exact.threshold)
        for name in [*RATES, "mcc"]:
            assert same(getattr(point, name), exact.rate(name)), name
        assert same(point.fbeta(1), exact.rate("f1"))


@given(problems(both=False) | mixed_types())
def test_measures(problem):
    scores, oracle = problem
    assert (scores.n_positive, scores.n_negative) == (oracle.n_positive, oracle.n_negative)
    assert same(scores.auc, oracle.auc())
    assert same(scores.eer, oracle.eer())
    assert same(scores.average_precision, oracle.average_precision())


@given(problems())
def test_measures_at_a_prevalence(problem):
    scores, oracle = problem
    assert same(scores.average_precision_at(0.03), oracle.average_precision(0.03))
    assert same(scores.min_dcf(), oracle.min_dcf())
    assert same(scores.min_dcf(0.4, 10, 3), oracle.min_dcf(0.4, 10, 3))


@given(problems(both=False) | mixed_types())
def test_curve(problem):
    scores, oracle = problem
    corners = oracle.curve()
    for sweep in (scores.sweep(), scores.outline()):
        assert list(zip(*counts_of(sweep), strict=True)) == [counts_of(p) for p in corners]
        assert sweep.threshold.tolist() == [float(p.threshold) for p in corners]
    fpr, tpr, _ = scores.roc()
    assert same(np.trapezoid(tpr, fpr), oracle.auc())


@given(problems())
def test_targets(problem):
    scores, oracle = problem
    check(oracle, scores.at_eer, oracle.at_eer())
    for x in TARGETS:
        for name in ("at_fpr", "at_tpr", "at_precision"):
            check(oracle, lambda: getattr(scores, name)(x), getattr(oracle, name)(x))  # noqa: B023
    expected = oracle.at_precision(0.37, 0.25)
    check(oracle, lambda: scores.at_precision(0.37, prevalence=0.25), expected)
    check(oracle, lambda: scores.at_flagged(3), oracle.most_recall(lambda p: p.tp + p.fp <= 3))


@pytest.mark.parametrize("metric", METRICS)
@given(problems(), st.sampled_from([None, None, "1/2", "1/10", "3/4"]))
def test_best_takes_the_stricter_of_equals(metric, problem, prevalence):
    scores, oracle = problem
    rounded = prevalence and float(Fraction(prevalence))
    check(oracle, lambda: scores.best(metric, prevalence=rounded), oracle.best(metric, prevalence))


@given(problems(), *[st.sampled_from(["1", "0", "3", "0.1", "0.3"])] * 2, st.booleans())
def test_cheapest_takes_the_stricter_of_equals(problem, fp_cost, fn_cost, rare):
    scores, oracle = problem
    expected = oracle.cheapest(fp_cost, fn_cost, "0.1" if rare else None)
    costs = float(fp_cost), float(fn_cost), 0.1 if rare else None
    check(oracle, lambda: scores.cheapest(*costs), expected)


@given(problems())
def test_best_fbeta(problem):
    scores, oracle = problem
    expected = first_best(oracle.points(), lambda p: 5 * p.tp / (5 * p.tp + 4 * p.fn + p.fp))
    check(oracle, lambda: scores.best("fbeta", beta=2), expected)


@given(mixed_types(), st.sampled_from(TARGETS))
def test_a_target_is_kept_when_the_classes_differ_in_type(problem, target):
    scores, oracle = problem
    if oracle.at_fpr(target):
        assert scores.at_fpr(target).fpr <= target
    assert scores.at_tpr(target).tpr >= target
    try:
        point, wanted = scores.at_precision(target), target
    except UnreachableError as error:
        point, wanted = error.nearest, 0
    assert point.precision >= wanted
    assert counts_of(point) == counts_of(oracle.at(point.threshold))


def test_a_float64_score_just_above_a_float32_one_is_no_way_past_it():
    scores = Scores([0.7, 0.9], np.float32([0.7, 0.1]))
    assert scores.at_fpr(0).threshold == scores.at_precision(1).threshold == 0.9
    assert scores.neighbour(float(np.float32(0.7)), higher=True) == 0.9


@given(problems(both=False))
def test_neighbour_walks_through_every_point_and_back(problem):
    scores, oracle = problem
    expected = list(dict.fromkeys(counts_of(point) for point in oracle.points()))
    threshold = scores.strictest().threshold
    for looser, path in ((True, expected), (False, expected[::-1])):
        higher = looser == (scores.direction == "<=")
        for counts in path:
            assert counts_of(scores.at(threshold)) == counts
            before, threshold = threshold, scores.neighbour(threshold, higher=higher)
        assert threshold == before


@pytest.mark.parametrize("kind", [*FLOATS, "int64"])
@pytest.mark.parametrize("direction", [">=", "<="])
def test_accepting_nothing_has_a_finite_threshold(kind, direction):
    score = np.array([0, 3], dtype=kind)
    point = Scores(score, score, direction=direction).at_fpr(0)
    assert math.isfinite(point.threshold)
    assert counts_of(Oracle(score, score, direction).at(point.threshold)) == (0, 0, 2, 2)


def test_an_unreachable_target_names_the_best_that_can_be_had():
    with pytest.raises(UnreachableError, match=r"precision 0\.666667, at threshold 0\.5"):
        Scores([0.5, 0.6], [0.9, 0.1]).at_precision(0.9)
    with pytest.raises(UnreachableError, match=r"FPR 0\.5, at threshold inf"):
        Scores([1.0], [INF, 0.0]).at_fpr(0.1)


@pytest.mark.parametrize("absent", ["positive", "negative"])
def test_one_class(absent):
    scores = Scores(**{"positive": np.float32([1, 2]), "negative": np.float32([1, 2]), absent: []})
    assert [scores.at(t).flagged for t in (-1e300, 2, 1e300)] == [2, 1, 0]
    assert np.isnan([scores.auc, scores.eer, scores.min_dcf(), scores.d_prime]).all()
    assert scores.best("accuracy").accuracy == 1
    for search in (
        scores.at_eer,
        lambda: scores.best("youden"),
        lambda: scores.cheapest(prevalence=0.1),
        lambda: scores.at_flagged(1, prevalence=0.1),
        lambda: scores.at_tpr(0.5) if absent == "positive" else scores.at_fpr(0.5),
    ):
        with pytest.raises(InputError, match=f"no {absent} rows"):
            search()


def test_results_are_plain_frozen_values():
    scores = pickle.loads(pickle.dumps(Scores(np.float32([2, 3]), np.float32([1, 2]))))
    point = scores.best()
    assert point == OperatingPoint(2.0, 2, 1, 0, 1)
    assert {type(count) for count in counts_of(point)} == {int}
    numbers = [scores.auc, scores.eer, scores.average_precision, scores.min_dcf(), point.mcc]
    assert {type(number) for number in numbers} == {float}
    assert (point.recall, point.tar, point.frr, point.far, point.specificity) == (1, 1, 0, 0.5, 0.5)
    with pytest.raises(AttributeError):
        point.tp = 0


@pytest.mark.parametrize("scale", [1e-50, 0.1, 1 / 3, 1e12, 1e50])
def test_the_scale_of_the_weights_changes_no_choice(scale):
    rng = np.random.default_rng(0)
    for _ in range(40):
        truth, score = np.arange(22) < 10, rng.integers(0, 12, 22)
        plain = Scores.from_predictions(truth, score)
        scaled = Scores.from_predictions(truth, score, sample_weight=np.full(22, scale))
        assert (scaled.auc, scaled.eer) == pytest.approx((plain.auc, plain.eer))
        assert scaled.at_eer().threshold == plain.at_eer().threshold
        for metric in METRICS:
            assert scaled.best(metric).threshold == plain.best(metric).threshold, metric
        for x in (0.25, 0.3, 0.5, 0.9, 1):
            assert scaled.at_fpr(x).threshold == plain.at_fpr(x).threshold
            assert scaled.at_tpr(x).threshold == plain.at_tpr(x).threshold
        reached = plain.best("f1").precision
        assert scaled.at_precision(reached).threshold == plain.at_precision(reached).threshold


def test_full_recall_takes_in_the_lightest_row():
    scores = Scores.from_predictions([1, 1, 0], [3, 1, 2], sample_weight=[1, 1e-14, 1])
    assert scores.at_tpr(1).threshold == 1


LARGE = {
    "float64": lambda x: x,
    "float32": lambda x: x.astype(np.float32),
    "float16": lambda x: x.astype(np.float16),
    "ties longer than a block": lambda x: x.round().astype(np.int8),
    "apart only in the last bits": lambda x: 1 + (x * 2000).round() * 2.0**-52,
}


@pytest.mark.parametrize(
    ("kind", "weights", "direction", "prevalence"),
    [
        ("float64", None, ">=", 0.5),
        ("float32", None, "<=", 0.98),
        ("float16", "whole", ">=", 0.5),
        ("float64", "fractional", "<=", 0.6),
        ("ties longer than a block", None, ">=", 0.6),
        ("apart only in the last bits", "whole", "<=", 0.5),
    ],
)
def test_large_input_agrees_with_scikit_learn(kind, weights, direction, prevalence):
    rng, rows, sign = np.random.default_rng(1), 420_000, 1 if direction == ">=" else -1
    truth = rng.random(rows) < prevalence
    score = LARGE[kind](sign * (rng.normal(size=rows) + truth))
    weight = {"whole": rng.integers(0, 4, rows), "fractional": rng.random(rows)}.get(weights)
    scores = Scores.from_predictions(truth, score, sample_weight=weight, direction=direction)
    fpr, tpr, keys = metrics.roc_curve(
        truth, sign * score.astype(float), sample_weight=weight, drop_intermediate=False
    )
    np.testing.assert_allclose(scores.roc(False), [fpr, tpr, sign * keys], atol=1e-12)
    assert scores.auc == pytest.approx(metrics.auc(fpr, tpr), abs=1e-11)
    assert scores.eer == pytest.approx(np.interp(0, fpr + tpr - 1, fpr), abs=1e-11)
    tp, fp = tpr[1:] * scores.n_positive, fpr[1:] * scores.n_negative
    precision, f1 = tp / (tp + fp), 2 * tp / (tp + fp + scores.n_positive)
    assert scores.average_precision == pytest.approx(np.diff(tpr) @ precision, abs=1e-11)
    assert scores.best("f1").threshold == sign * keys[1 + f1.argmax()]
    assert scores.best("youden").threshold == sign * keys[(tpr - fpr).argmax()]
    assert scores.at_eer().threshold == sign * keys[abs(fpr + tpr - 1).argmin()]
    assert scores.at_fpr(0.01).tpr == pytest.approx(tpr[fpr <= 0.01].max())
    assert scores.at_tpr(0.9).threshold == sign * keys[(tpr >= 0.9).argmax()]
    assert scores.at_precision(0.9).tpr == pytest.approx(tpr[1:][precision >= 0.9].max())

    outline = scores.outline()
    at = (-keys).searchsorted(-sign * outline.threshold)
    np.testing.assert_allclose([outline.fpr, outline.tpr], [fpr[at], tpr[at]], atol=1e-12)
    assert len(outline) < 10_000
    assert {0, 1, len(keys) - 1} <= set(at)
    assert np.trapezoid(outline.tpr, outline.fpr) == pytest.approx(scores.auc, abs=1e-3)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 9)), max_size=40), st.booleans())
def test_roc_keeps_the_points_that_scikit_learn_keeps(rows, drop):
    truth, score = zip(*rows, (True, 4), (False, 5), strict=True)
    expected = metrics.roc_curve(truth, score, drop_intermediate=drop)
    np.testing.assert_allclose(Scores.from_predictions(truth, score).roc(drop), expected)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 25)), max_size=60), st.booleans())
def test_roc_is_the_same_when_built_in_blocks(rows, drop):
    truth, score = zip(*rows, (True, 4), (False, 5), strict=True)
    expected = metrics.roc_curve(truth, score, drop_intermediate=drop)
    with patch.object(ranking, "BLOCK", 3):
        np.testing.assert_allclose(Scores.from_predictions(truth, score).roc(drop), expected)


@pytest.mark.parametrize("step", [1, -1], ids=["ascending", "descending"])
@pytest.mark.parametrize("swap", [False, True], ids=["sorted", "but for one pair"])
@pytest.mark.parametrize("share", [0.4, 0.001])
def test_ranked_and_lopsided_rows_give_scikit_learns_curve(step, swap, share):
    random = np.random.default_rng(0)
    score = np.sort(random.random(260_000))[::step].copy()
    truth = random.random(len(score)) < 2 * share * score
    if swap:
        score[[7, 1001]] = score[[1001, 7]]
    scores = Scores.from_predictions(truth, score)
    np.testing.assert_allclose(scores.roc(), metrics.roc_curve(truth, score))
    assert scores.auc == pytest.approx(metrics.roc_auc_score(truth, score), abs=1e-12)


@pytest.mark.parametrize("kind", ["float32", "float64"])
@pytest.mark.parametrize("rows", [4095, 4096, 4097, 8192])
def test_the_packed_sort_is_a_sort(kind, rows):
    pool = np.array([*values(kind), *(-value for value in values(kind))], dtype=kind)
    keys = np.random.default_rng(rows).choice(pool, rows)
    in_order, order = sorted_with_order(keys)
    assert in_order.tolist() == sorted(keys.tolist()) == keys[order].tolist()
    assert sorted(order) == list(range(rows))
