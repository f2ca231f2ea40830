"""The worked examples that introductions to these metrics use."""

import io
import math

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import train_test_split
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from evalwidgets import ClassScores, ConfusionMatrix, OperatingPoint, Scores
from tests.oracle import Oracle, counts_of, same

matrix = ConfusionMatrix.from_predictions


def test_counts_only():
    point = ConfusionMatrix([[18, 1], [1, 19]]).one_vs_rest(1)
    assert (point.accuracy, point.specificity) == (37 / 39, 18 / 19)
    assert point.precision == point.recall == point.f1 == 0.95


def test_label_order():
    found = matrix(
        ["cat", "dog", "cat", "cat"], ["cat", "cat", "dog", "dog"], labels=["dog", "cat"]
    )
    assert found.counts.tolist() == [[0, 1], [2, 1]]


def test_accuracy():
    found = matrix([0, 1, 2, 3], [1, 1, 2, 3])
    assert (found.accuracy, found.correct) == (0.75, 3)
    assert math.isnan(found.one_vs_rest(0).precision)


def test_roc_by_hand():
    scores = Scores.from_predictions([1, 1, 2, 2], [0.1, 0.4, 0.35, 0.8], pos_label=2)
    curve = [[0, 0, 0.5, 0.5, 1], [0, 0.5, 0.5, 1, 1], [math.inf, 0.8, 0.4, 0.35, 0.1]]
    assert np.array_equal(scores.roc(), curve)
    assert (scores.auc, scores.eer) == (0.75, 0.5)


def test_backwards_model():
    scores = Scores.from_predictions([*"++--"], [0.1, 0.2, 0.35, 0.8], pos_label="+")
    assert np.array_equal(scores.roc(), [[0, 0.5, 1, 1], [0, 0, 0, 1], [math.inf, 0.8, 0.35, 0.1]])
    assert scores.auc == 0


def test_accuracy_paradox():
    point = matrix([1] * 10 + [0] * 990, [0] * 1000).one_vs_rest(1)
    assert (point.accuracy, point.recall, point.f1) == (0.99, 0, 0)
    assert math.isnan(point.precision)


def test_noisy_iris():
    x, y = load_iris(return_X_y=True)
    x = np.c_[x[:100], np.random.RandomState(0).randn(100, 800)]
    x_fit, x_test, y_fit, y_test = train_test_split(x, y[:100], test_size=0.3, random_state=0)
    score = SVC(kernel="linear").fit(x_fit, y_fit).decision_function(x_test)
    assert round(Scores.from_predictions(y_test, score).auc, 6) == 0.813333


def test_iris_with_three_classes():
    x, y = load_iris(return_X_y=True)
    hot = np.eye(3, dtype=int)[y]
    x_fit, x_test, y_fit, y_test = train_test_split(x, hot, test_size=0.5, random_state=0)
    model = OneVsRestClassifier(SVC(kernel="linear")).fit(x_fit, y_fit)
    scores = ClassScores.from_predictions(y_test, model.decision_function(x_test))
    fpr, tpr = scores.macro_roc()
    areas = [*(s.auc for s in scores.per_class), scores.auc("micro"), scores.auc("macro")]
    assert np.round(areas, 6).tolist() == [1, 0.721481, 0.995098, 0.939022, 0.905527]
    assert round(np.trapezoid(tpr, fpr), 6) == 0.905527


def test_thirteen_classes_read_as_floats():
    y, p = np.loadtxt(io.StringIO("".join(f"{i % 13} {i * i % 13}\n" for i in range(40)))).T
    assert repr(matrix(y, p).labels) == repr(list(range(13)))
    assert np.allclose(matrix(y, p).normalized("true"), confusion_matrix(y, p, normalize="true"))


def test_totals_of_four_classes():
    y = np.random.default_rng(0).integers(0, 4, 200)
    cells = matrix(y, np.arange(200) // 50).cells
    assert cells.column_totals.tolist() == [50] * 4
    assert cells.row_totals.tolist() == np.bincount(y).tolist()


def test_f_beta():
    point = OperatingPoint(0.5, tp=1, fp=1, fn=0, tn=0)
    assert [round(point.fbeta(beta), 6) for beta in (0.5, 1, 2)] == [0.555556, 0.666667, 0.833333]


def test_virus_test():
    point = OperatingPoint(0.5, tp=99, fp=1, fn=1, tn=99)
    assert round(point.reweighted(0.001).precision, 6) == 0.090164


@pytest.mark.parametrize(("direction", "gap"), [(">=", 2), ("<=", -2)])
def test_face_verification(direction, gap):
    rng = np.random.default_rng(0)
    genuine, impostor = rng.normal(gap, 1, 50).round(1), rng.normal(0, 1, 1000).round(1)
    scores, oracle = (
        Scores(genuine, impostor, direction=direction),
        Oracle(genuine, impostor, direction),
    )
    point = scores.at_fpr(0.001)
    assert counts_of(point) == counts_of(oracle.at_fpr(0.001))
    assert (point.tar, point.far, point.frr) == (point.tpr, point.fpr, point.fnr)
    assert same(scores.eer, oracle.eer())
    assert counts_of(scores.best("closest")) == counts_of(oracle.best("closest"))
