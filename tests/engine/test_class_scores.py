"""`ClassScores` against brute force and scikit-learn."""

import math

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.metrics import roc_auc_score

from evalwidgets import ClassScores, InputError, Scores
from tests.oracle import Oracle, same, share

Y = ["cat", "ant", "bee", "cat", "ant", "bee"]
SCORE = np.array([[1, 2, 7], [6, 3, 1], [2, 3, 5], [4, 4, 2], [3, 5, 2], [1, 8, 1]]) / 10
AUCS = {c: roc_auc_score(np.equal(Y, c), SCORE[:, at]) for at, c in enumerate(sorted(set(Y)))}


def aucs(scores):
    return {label: scores.one_vs_rest(label).auc for label in scores.labels}


@st.composite
def problems(draw):
    rows, size = draw(st.integers(2, 10)), draw(st.integers(2, 4))
    value = st.sampled_from([0, 0.25, 0.5, 1, -3, 40, -math.inf, math.inf])
    kind = draw(st.sampled_from(["float16", "float32", "float64"]))
    score = draw(arrays(kind, (rows, size), elements=value, fill=st.nothing()))
    y = draw(arrays(int, rows, elements=st.integers(0, size - 1), fill=st.nothing()))
    weight = np.array([1, *(draw(st.sampled_from([1, 0, 0.1, 3])) for _ in y[1:])])
    direction = draw(st.sampled_from([">=", "<="]))
    scores = ClassScores.from_predictions(
        y, score, score_labels=range(size), sample_weight=weight, direction=direction
    )
    return scores, y, score, weight


@given(problems())
def test_averages_and_the_macro_curve(problem):
    scores, y, score, weight = problem
    hot, direction = y[:, None] == scores.labels, scores.direction
    each = [Oracle.from_rows(hot[:, c], score[:, c], direction, weight) for c in scores.labels]
    for label, oracle in enumerate(each):
        assert same(scores.one_vs_rest(label).auc, oracle.auc())
    defined = [oracle for oracle in each if oracle.has_both_classes]
    macro = share(sum(oracle.auc() for oracle in defined), len(defined))
    assert same(scores.auc("macro"), macro)
    assert scores.mean("auc").left_out == len(each) - len(defined)
    assert same(scores.mean("eer").value, share(sum(o.eer() for o in defined), len(defined)))
    support = sum(oracle.n_positive for oracle in defined)
    assert same(
        scores.auc("weighted"), share(sum(o.auc() * o.n_positive for o in defined), support)
    )
    pooled = Oracle.from_rows(hot.ravel(), score.ravel(), direction, weight.repeat(len(each)))
    assert same(scores.auc("micro"), pooled.auc())
    fpr, tpr = scores.macro_roc()
    assert same(np.trapezoid(tpr, fpr), macro or 0)
    if defined:
        assert (fpr[0], tpr[0], fpr[-1], tpr[-1]) == pytest.approx((0, 0, 1, 1))
        assert np.diff([fpr, tpr]).min() > -1e-12


@given(problems())
def test_one_vs_one_ranks_by_the_margin(problem):
    scores, y, score, weight = problem
    keep = y < 2
    if not weight[keep].any():
        with pytest.raises(InputError, match="Neither 0 nor 1 has rows"):
            scores.one_vs_one(0, 1)
        return
    margin = [0.0 if a == b else a - b for a, b in score[keep, :2].tolist()]
    oracle = Oracle.from_rows(y[keep] == 0, margin, scores.direction, weight[keep])
    assert same(scores.one_vs_one(0, 1).auc, oracle.auc())


def test_large_input_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    y, weight = rng.integers(0, 5, 45_000), rng.random(45_000)
    score = (rng.normal(size=(len(y), 5)) + np.eye(5)[y]).round(2).astype(np.float32)
    scores = ClassScores.from_predictions(y, score, sample_weight=weight)
    for how in ("macro", "micro", "weighted"):
        expected = roc_auc_score(np.eye(5)[y], score, average=how, sample_weight=weight)
        assert scores.auc(how) == pytest.approx(expected, abs=1e-10)
    fpr, tpr = scores.macro_roc()
    assert np.trapezoid(tpr, fpr) == pytest.approx(scores.auc(), abs=1e-10)


def test_rows_may_have_several_classes_or_none():
    hot = np.array([[1, 1, 0], [0, 0, 0], [0, 1, 1], [1, 0, 0], [0, 0, 1], [1, 1, 1]])
    scores = ClassScores.from_predictions(hot, SCORE)
    for how in ("macro", "micro", "weighted"):
        assert scores.auc(how) == pytest.approx(roc_auc_score(hot, SCORE, average=how))


BACKWARDS = dict(zip(["cat", "bee", "ant"], SCORE.T[::-1], strict=True))


@pytest.mark.parametrize(
    ("y", "score", "options"),
    [
        (Y, SCORE, {}),
        (Y, SCORE.tolist(), {}),
        (Y, pd.DataFrame(SCORE), {}),
        (Y, pd.DataFrame(SCORE, columns=["p0", "p1", "p2"], dtype="Float64"), {}),
        (pd.Categorical(Y, ["cat", "bee", "ant"]), SCORE, {}),
        (pd.Categorical(Y, ["cat", "unused", "bee", "ant"]), SCORE, {}),
        (pl.Series(Y, dtype=pl.Enum(["cat", "bee", "ant"])), SCORE, {}),
        (Y, SCORE[:, ::-1], {"score_labels": np.array(["cat", "bee", "ant"])}),
        (Y, pd.DataFrame(BACKWARDS), {}),
        (Y, pl.DataFrame(BACKWARDS), {}),
        (pd.get_dummies(Y), pd.DataFrame(BACKWARDS), {}),
        (pd.get_dummies(Y)[list(BACKWARDS)], SCORE[:, ::-1], {}),
        *(
            ("y", list(BACKWARDS), {"data": frame({"y": Y, **BACKWARDS})})
            for frame in (dict, pd.DataFrame, pl.DataFrame)
        ),
    ],
)
def test_each_class_gets_its_own_column(y, score, options):
    assert aucs(ClassScores.from_predictions(y, score, **options)) == AUCS
    assert Scores.from_predictions(y, score, pos_label="cat", **options).auc == AUCS["cat"]


@pytest.mark.parametrize(
    "names", [pd.RangeIndex(2, -1, -1), [2, 1, 0], ["2", "1", "0"], ["2.0", "1.0", "0.0"]]
)
def test_columns_named_by_number(names):
    scores = ClassScores.from_predictions(
        [2, 0, 1] * 2, pd.DataFrame(SCORE[:, ::-1], columns=names)
    )
    assert aucs(scores) == dict(enumerate(AUCS.values()))


def test_default_column_numbers_are_not_taken_for_labels():
    scores = ClassScores.from_predictions([3, 1, 2] * 2, pd.DataFrame(SCORE))
    assert aucs(scores) == dict(enumerate(AUCS.values(), start=1))
