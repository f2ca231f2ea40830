"""`ConfusionMatrix` against brute force and scikit-learn."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from evalwidgets import ConfusionMatrix
from tests.oracle import confusion, counts_of, one_vs_rest, same, share

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # scikit-learn's, on absent classes.

POOLS = ["abcde", [0, 1, 2, 3], [-7, 2, 10, 300], [5, 2**40, -(2**62)]]


@st.composite
def problems(draw):
    """Truth, prediction, weights and the sorted classes, of which there are at least two."""
    pool = draw(st.sampled_from(POOLS))
    label = st.sampled_from(pool)
    rows = [(pool[0], draw(label)), (draw(label), pool[1])]
    rows += draw(st.lists(st.tuples(label, label), max_size=20))
    amounts = draw(st.sampled_from([None, [1, 0, 5], [0.1, 0, 0.7, 3.3]]))
    weight = amounts and [1, *(draw(st.sampled_from(amounts)) for _ in rows[1:])]
    y, p = map(list, zip(*rows, strict=True))
    return y, p, weight, sorted({*y, *p})


def exact_average(points, metric, how):
    """The average and the number of classes left out of it."""
    if how == "micro":
        pooled = type(points[0])(math.nan, *map(sum, zip(*map(counts_of, points), strict=True)))
        return pooled.rate(metric), 0
    pairs = [(point.rate(metric), point.tp + point.fn) for point in points]
    pairs = [(0 if v is None and n and metric == "precision" else v, n) for v, n in pairs]
    kept = [(v, n if how == "weighted" else 1) for v, n in pairs if v is not None]
    return share(sum(v * n for v, n in kept), sum(n for _, n in kept)), len(pairs) - len(kept)


@given(problems(), st.data())
def test_counts_and_rates_of_any_subset_of_labels(problem, data):
    y, p, weight, classes = problem
    labels = data.draw(st.none() | st.lists(st.sampled_from(classes), min_size=1, unique=True))
    matrix = ConfusionMatrix.from_predictions(y, p, labels=labels, sample_weight=weight)
    listed = labels or classes
    assert matrix.labels == listed + ["other"] * (len(listed) < len(classes))
    np.testing.assert_allclose(matrix.counts, np.array(confusion(y, p, listed, weight), float))
    full = np.array(confusion(y, p, classes, weight), dtype=object)
    assert same(matrix.correct, full.trace())
    assert same(matrix.accuracy, share(full.trace(), full.sum()))
    points = [one_vs_rest(y, p, label, weight) for label in listed]
    for label, exact in zip(listed, points, strict=True):
        for name in ("tpr", "fpr", "precision", "npv", "f1", "mcc"):
            assert same(getattr(matrix.one_vs_rest(label), name), exact.rate(name)), name
    for metric, name in [
        ("precision",) * 2,
        ("recall", "tpr"),
        ("specificity", "tnr"),
        ("f1",) * 2,
    ]:
        for how in ("macro", "micro", "weighted"):
            value, left_out = exact_average(points, name, how)
            assert same(matrix.average(metric, how), value), (metric, how)
            assert matrix.mean(metric, how).left_out == left_out


@given(problems())
def test_overall_measures_agree_with_scikit_learn_whatever_is_listed(problem):
    y, p, weight, classes = problem
    matrix = ConfusionMatrix.from_predictions(y, p, labels=classes[:1], sample_weight=weight)
    with np.errstate(invalid="ignore", divide="ignore"):
        balanced, mcc, kappa = (
            measure(y, p, sample_weight=weight)
            for measure in (
                metrics.balanced_accuracy_score,
                metrics.matthews_corrcoef,
                metrics.cohen_kappa_score,
            )
        )
    assert matrix.balanced_accuracy == pytest.approx(balanced)
    assert matrix.kappa == pytest.approx(kappa, nan_ok=True)
    full = np.array(confusion(y, p, classes, weight), float)
    defined = all(np.count_nonzero(full.sum(axis)) > 1 for axis in (0, 1))
    assert same(matrix.mcc, mcc if defined else None)


@given(problems())
def test_shares_and_largest_mistakes(problem):
    y, p, weight, classes = problem
    matrix = ConfusionMatrix.from_predictions(y, p, sample_weight=weight)
    counts = matrix.counts
    for over, axis in (("true", 1), ("pred", 0), ("all", None)):
        with np.errstate(invalid="ignore"):
            expected = counts / counts.sum(axis, keepdims=True)
        np.testing.assert_allclose(matrix.normalized(over), expected)
    cells = [(classes[i], classes[j], n) for (i, j), n in np.ndenumerate(counts) if i != j and n]
    assert matrix.most_confused(4) == sorted(cells, key=lambda cell: -cell[2])[:4]
    again = ConfusionMatrix(counts, classes)
    assert (again.labels, again.counts.tolist()) == (classes, counts.tolist())


@given(problems(), st.data())
def test_merging_is_relabelling_the_rows(problem, data):
    y, p, weight, classes = problem
    members = data.draw(st.lists(st.sampled_from(classes), min_size=1, unique=True))
    merged = ConfusionMatrix.from_predictions(y, p, sample_weight=weight).merged({"G": members})
    y, p, classes = (["G" if c in members else c for c in side] for side in (y, p, classes))
    assert merged.labels == list(dict.fromkeys(classes))
    np.testing.assert_allclose(
        merged.counts, np.array(confusion(y, p, merged.labels, weight), float)
    )


def test_the_other_corner_is_not_counted_as_correct():
    matrix = ConfusionMatrix.from_predictions(list("abc"), list("acb"), labels=["a"])
    assert (matrix.counts.tolist(), matrix.correct) == ([[1, 0], [0, 2]], 1)


def test_a_real_class_called_other_stays_apart():
    y = ["a", "b", "other"]
    matrix = ConfusionMatrix.from_predictions(y, y, labels=["other", "a"])
    assert matrix.labels == ["other", "a", "other classes"]


def test_a_listed_class_with_no_rows_enters_no_average():
    matrix = ConfusionMatrix.from_predictions([1, 2], [1, 2], labels=[3, 2, 1])
    assert matrix.counts.tolist() == [[0, 0, 0], [0, 1, 0], [0, 0, 1]]
    assert (matrix.average("f1"), matrix.mean("f1").left_out) == (1, 1)


@pytest.mark.parametrize(
    ("rows", "size", "kind", "first"),
    [
        (600_000, 10, "int64", 0),
        (300_000, 256, "uint8", 0),
        (300_000, 200, "int8", -100),
        (5_000, 700, "uint64", 2**63),
    ],
)
@pytest.mark.parametrize("weighted", [False, True])
def test_large_input(rows, size, kind, first, weighted):
    rng = np.random.default_rng(0)
    y, p = rng.integers(0, size - 1, (2, rows))
    y[-1] = size - 1  # A class that turns up only in the last row.
    weight = rng.random(rows) if weighted else None
    names = np.array(range(first, first + size), dtype=kind)
    matrix = ConfusionMatrix.from_predictions(names[y], names[p], sample_weight=weight)
    expected = np.zeros((size, size))
    np.add.at(expected, (y, p), 1 if weight is None else weight)
    assert matrix.labels == names.tolist()
    np.testing.assert_allclose(matrix.counts, expected)


def test_huge_counts_do_not_overflow():
    small, huge = (ConfusionMatrix(np.array([[6, 1], [2, 3]]) * scale) for scale in (1, 10**14))
    assert (huge.mcc, huge.kappa) == pytest.approx((small.mcc, small.kappa))
    assert huge.one_vs_rest(1).mcc == pytest.approx(small.mcc)


@pytest.mark.parametrize(
    ("y", "p"),
    [
        (list("acc"), list("abc")),
        (list("abc"), list("ccb")),
        ([0, 1, 2], [0, 1, 1]),
        ([0, 1, 1], [1, 2, 2]),
    ],
)
def test_a_crosstab_is_lined_up_by_name(y, p):
    matrix = ConfusionMatrix(pd.crosstab(pd.Series(y), pd.Series(p)))
    classes = sorted({*y, *p})
    assert (matrix.labels, matrix.counts.tolist()) == (classes, confusion(y, p, classes))


def test_a_crosstab_of_categoricals_keeps_their_order():
    y, p = (pd.Categorical(list(side), list("cba")) for side in ("caa", "cba"))
    assert ConfusionMatrix(pd.crosstab(y, p)).labels == list("cba")


@pytest.mark.parametrize("axis", ["index", "columns"])
def test_a_frame_with_one_named_axis_is_read_by_position(axis):
    matrix = ConfusionMatrix(pd.DataFrame([[5, 1], [2, 3]], **{axis: [1, 2]}))
    assert (matrix.labels, matrix.counts.tolist()) == ([1, 2], [[5, 1], [2, 3]])


def test_reordering_a_frames_columns_changes_nothing():
    assert ConfusionMatrix(pd.DataFrame([[5, 1], [2, 3]])[[1, 0]]).counts.tolist() == [
        [5, 1],
        [2, 3],
    ]


def test_counts_are_read_only():
    with pytest.raises(ValueError, match="read-only"):
        ConfusionMatrix([[4]]).counts[0, 0] = 1


@pytest.mark.parametrize("collide", [False, True], ids=["distinct hashes", "one hash"])
def test_many_numpy_strings_count_as_python_strings_do(monkeypatch, collide):
    if collide:
        monkeypatch.setattr(np, "einsum", lambda _, letters, __: np.zeros(len(letters), int))
    names = np.array(["", "ab", "ba", "a b", "猫", "🐕", "a" * 30])
    true, predicted = names[np.random.default_rng(0).integers(7, size=(80_000, 2))][::2].T
    matrix = ConfusionMatrix.from_predictions(true, predicted)
    assert matrix.labels == sorted(names.tolist())
    assert matrix.counts.tolist() == metrics.confusion_matrix(true, predicted).tolist()
