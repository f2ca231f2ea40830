"""`ROCWidget` on the inputs that trip other tools, and through each of its doors."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets, metrics
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC, LinearSVC

from evalwidgets import InputError, ROCWidget
from tests.oracle import Oracle
from tests.widgets import screen

INF = float("inf")
RNG = np.random.default_rng(0)
Y = np.arange(400) % 4 == 0
S = RNG.normal(1.5 * Y)


def auc_title(widget):
    return screen.figure(widget, "roc").title.split("AUC ")[1]


@pytest.mark.parametrize("order", [1, -1])
def test_tied_scores_give_one_sloping_segment(order):
    widget = ROCWidget([1, 1, 0, 1, 0, 0][::order], [0.8, 0.6, 0.6, 0.6, 0.6, 0.2][::order])
    assert np.allclose(screen.curve(widget, "roc").T, [(0, 0), (0, 1 / 3), (2 / 3, 1), (1, 1)])
    assert (auc_title(widget), screen.numbers(widget)["eer"]) == ("0.778", "0.333")


def test_infinite_scores_tie_and_the_state_serialises():
    widget = ROCWidget([0, 0, 1, 0, 1, 1], [-INF, 0.2, 0.4, INF, INF, 0.9], threshold=INF)
    assert screen.matrix(widget) == [[2, 1], [2, 1]]
    assert (auc_title(widget), screen.numbers(widget)["eer"]) == ("0.722", "0.333")
    assert screen.curve(widget, "roc")[:, 0].tolist() == [0, 0]
    for part in screen.descendants(widget):
        json.dumps(part.get_state(), allow_nan=False)
    assert widget.summary()["threshold"] == "inf"
    screen.drag(widget, "roc", 0, 0)
    assert widget.threshold == INF


@pytest.mark.parametrize(
    ("y", "s", "options", "cells", "auc"),
    [
        ([0, 0, 1, 1], [40, 55, 50, 70], {"threshold": 50}, [[1, 1], [0, 2]], "0.750"),
        ([0, 0, 1, 1], [0.2, 0.5, 0.5, 0.9], {}, [[1, 1], [0, 2]], "0.875"),
        ([0, 0, 1, 1], [0.3, 0.6, 0.7, 0.9], {"threshold": 0.8}, [[2, 0], [1, 1]], "1.000"),
        ([0.0, 1.0], np.float32([0.1, 0.7]), {"threshold": 0.7}, [[1, 0], [0, 1]], "1.000"),
        (list("fofo"), [0.9, 0.3, 0.6, 0.7], {"pos_label": "f"}, [[1, 1], [0, 2]], "0.750"),
        ([0, 1, 1, 0], [[0.8, 0.2], [0.3, 0.7], [0.6, 0.4], [0.5, 0.5]], {}, [[1, 1]] * 2, "0.750"),
    ],
)
def test_every_panel_first_draws_the_same_counts(y, s, options, cells, auc):
    widget = ROCWidget(y, s, **options)
    (tn, fp), (fn, tp) = cells
    assert (screen.matrix(widget), auc_title(widget)) == (cells, auc)
    assert screen.marker(widget, "roc") == (fp / (fp + tn), tp / (tp + fn))


@pytest.mark.parametrize("threshold", [0.7344, 0.734, 0.73410000001, 0.7343999999999])
def test_the_threshold_on_screen_typed_back_keeps_the_counts(threshold):
    widget = ROCWidget([0, 0, 1, 1], [0.1, 0.7341, 0.7344, 0.9], threshold=threshold)
    box, before = screen.classed(widget, "threshold"), screen.matrix(widget)
    shown, box.value = box.value, "0"
    box.value = shown
    assert screen.matrix(widget) == before == [[1, 1] if threshold == 0.734 else [2, 0], [0, 2]]


def test_undefined_rates_are_never_zero():
    widget = ROCWidget([1, 1, 1], [0.2, 0.6, 0.9])
    shown = screen.numbers(widget)
    assert {shown["fpr"], shown["eer"], auc_title(widget)} == {"undefined"}
    assert (screen.matrix(widget), shown["tpr"]) == ([[0, 0], [1, 2]], "0.667")
    widget.threshold = 0.95
    assert [screen.numbers(widget)[m] for m in ("tpr", "precision")] == ["0.000", "undefined"]


def test_a_row_of_no_weight_is_on_no_curve_and_in_no_cell():
    widget = ROCWidget([0, 1, 0, 1, 0], [0.1, 0.4, 0.6, 0.8, 0.99], sample_weight=[1, 2, 1, 1, 0])
    widget.selected = "fp"
    assert (auc_title(widget), widget.selected_rows.tolist()) == ("0.667", [2])
    assert 0.99 not in set(widget.to_frame().threshold)


@pytest.mark.parametrize(
    ("y", "s", "options", "message"),
    [
        ([0, 1, 1], [0.2, np.nan, 0.7], {}, "y_score"),
        ([0, 1, None, None], [0, 1, 1, 0], {}, "2 missing"),
        (["fraud", "ok"], [0.9, 0.3], {}, "pos_label"),
        ([0, 1], [0.1, 0.4], {"sample_weight": [1, -1]}, "sample_weight"),
        (pd.Series([0, 1]), pd.Series([0.1, 0.2], index=[1, 0]), {}, "index"),
        ([0, 1], {"a": [1, 2], "b": [1, 2, 3]}, {}, r"y_score\['b'\]"),
        ([0, 1], [1, 2], {"fp_cost": -1}, "fp_cost"),
        ([0, 1], [1, 2], {"prevalence": 1}, "prevalence"),
        ([0, 1], [1, 2], {"views": ["rock"]}, "rock"),
        ([0, 1], [1, 2], {"threshold": 1, "goal": "f1"}, "not both"),
        ([0, 1], [1, 2], {"holdout": ([0, 1], [1])}, "holdout"),
        ([0, 1], [1, 2], {"groups": ["a"]}, "groups"),
        ([0, 1, 2, 3], np.eye(4)[:, :3], {}, "column"),
    ],
)
def test_bad_input_is_refused_by_name(y, s, options, message):
    with pytest.raises(InputError, match=message):
        ROCWidget(y, s, **options)


def test_a_misspelt_keyword_raises():
    with pytest.raises(TypeError, match="Did you mean 'threshold'"):
        ROCWidget(Y, S, treshold=1)
    with pytest.raises(TypeError, match="gruops"):
        ROCWidget(Y, S).set_data(Y, S, gruops=Y)


def test_hovering_a_cell_lights_its_area_and_its_rates():
    widget = ROCWidget(Y, S)
    widget.hovered = "fp"
    areas = next(m for m in screen.figure(widget, "distribution").marks if hasattr(m, "fill"))
    assert list(areas.fill_opacities).count(1) == 1
    lit = {part.split('"')[0] for part in screen.html(widget).split("ew-lit ew-key-")[1:]}
    assert lit == {"fp", "fpr", "precision", "f1"}


@pytest.mark.parametrize("kind", ["binary", "classes"])
def test_later_changes_to_the_arrays_do_not_reach_the_widget(kind):
    y = np.arange(60) % (2 if kind == "binary" else 3)
    s = RNG.random(60) if kind == "binary" else np.asfortranarray(RNG.random((60, 3)))
    widget, column = ROCWidget(y, s, selected="tp"), (s if s.ndim == 1 else s[:, 1]).copy()
    wanted = np.flatnonzero((y == 1) & (column >= 0.5))
    y[:], s[:] = 0, 0
    widget.model = widget.study.names[kind == "classes"]
    assert sorted(widget.selected_rows) == wanted.tolist()


def test_groups_have_rates_gaps_and_caveats():
    groups = np.array(["a", "b", "b"] * 130 + ["tiny"] * 9 + ["lone"], dtype=object)
    widget = ROCWidget(Y, S, groups=groups, threshold=0.7)
    for name, *shown in screen.table(widget, "groups"):
        point = Oracle.from_rows(Y[groups == name], S[groups == name]).at(0.7)
        exact = point.tp + point.fn, point.fp + point.tn
        assert all(
            map(screen.reads, shown, [*exact, *map(point.rate, ("tpr", "fpr", "precision"))])
        )
    for note in ("lone one class only", "tiny few rows", "▲", "▼", "Largest FPR gap"):
        assert note in screen.text(widget)
    assert len(screen.dots(widget, "group_roc")) == 3 + 1


def test_groups_go_up_to_the_limit_and_ids_are_refused():
    y, s = np.tile(Y, 500), np.tile(S, 500)
    widget = ROCWidget(y[:5000], s[:5000], groups=np.arange(5000) // 10)
    assert len(screen.table(widget, "groups")) == 12
    assert "488 " in screen.text(widget)
    with pytest.raises(InputError, match=r"groups.*500"):
        ROCWidget(y, s, groups=np.arange(len(y)))


def test_holdout_shows_the_threshold_on_other_rows():
    other = RNG.normal(1.0 * Y)
    widget = ROCWidget(Y, S, holdout=(Y, other), goal="f1")
    point = Oracle.from_rows(Y, other).at(widget.threshold)
    shown = screen.table(widget, "holdout")[1][3:]
    assert all(map(screen.reads, shown, map(point.rate, ("tpr", "fpr", "precision"))))
    assert widget.summary()["holdout"]["counts"]["fp"] == point.fp


@pytest.mark.parametrize("match", ["fpr", "tpr"])
def test_models_are_compared_at_a_matched_point(match):
    rival = RNG.normal(2.5 * Y)
    widget = ROCWidget(Y, {"old": S, "new": rival}, views=["roc", "models"], match=match)
    oracle = Oracle.from_rows(Y, rival)
    point = getattr(oracle, f"at_{match}")(getattr(widget.point, match))
    _, threshold, tpr, fpr, auc, gain = screen.table(widget, "models")[1]
    exact = point.rate("tpr"), point.rate("fpr"), oracle.auc(), oracle.auc() - widget.scores.auc
    assert all(map(screen.reads, (tpr, fpr, auc, gain), exact))
    assert oracle.at(float(threshold)).tp == point.tp
    assert "p < 0.001" in screen.text(widget)


def check_classes(widget, truth, scores):
    for average in ("macro", "micro"):
        auc = metrics.roc_auc_score(truth, scores, average=average)
        assert screen.reads(screen.text(widget).split(f"{average} · AUC ")[1].split()[0], auc)
    screen.control(widget, "Class").value = 2
    screen.drag(widget, "roc", 0.1, 0.9)
    called = scores[:, 2] >= widget.threshold
    assert screen.matrix(widget) == metrics.confusion_matrix(truth[:, 2], called).tolist()


@pytest.mark.parametrize("kind", ["labels", "one-hot", "multilabel"])
def test_a_score_matrix_has_averages_and_a_class_picker(kind):
    y = np.arange(300) % 10
    truth = RNG.random((300, 10)) < 0.3 if kind == "multilabel" else np.eye(10, dtype=bool)[y]
    scores = RNG.normal(1.5 * truth)
    check_classes(ROCWidget(y if kind == "labels" else truth, scores), truth, scores)


def test_a_hundred_classes_show_the_picked_one_and_the_worst():
    y = np.arange(2000) % 100
    scores = RNG.normal(np.eye(100)[y] * np.where(np.isin(np.arange(100), [7, 8, 9]), 0, 4))
    widget = ROCWidget(y, scores, pos_label=50)
    names = {part.split()[0] for part in screen.text(widget).split("class ")[1:]}
    assert names == {"50", "7", "8", "9"}
    widget.set_data(y, scores, pos_label=3)
    assert widget.model == 3


def test_an_average_says_how_many_classes_it_leaves_out():
    widget = ROCWidget([0, 1, 1, 0], RNG.random((4, 3)), score_labels=[0, 1, 2])
    assert "1 left out" in screen.text(widget)


@pytest.mark.parametrize(
    ("labels", "scores", "names"),
    [
        ("cifar10_resnet20/targets", "cifar10_resnet20/scores", "cifar10"),
        (
            "label_errors/20news_test_set_original_labels",
            "label_errors/20news_test_set_pyx",
            "20news",
        ),
    ],
)
def test_published_score_matrices(shared_data, labels, scores, names):
    y, scores = (np.load(shared_data / f"{name}.npy") for name in (labels, scores))
    names = (shared_data / "class_names" / f"{names}.txt").read_text().splitlines()
    widget = ROCWidget(y, scores, display_labels=names)
    check_classes(widget, np.eye(len(names), dtype=bool)[y], scores)
    assert f"{names[2]} when score ≥" in screen.text(widget)


@pytest.mark.parametrize("model", [LogisticRegression(), LinearSVC()])
@pytest.mark.parametrize("positive", ["no", "yes"])
def test_from_estimator_starts_at_the_estimators_own_decision(model, positive):
    X, y = S[:, None], np.where(Y, "yes", "no")
    called = model.fit(X, y).predict(X) == positive
    wanted = metrics.confusion_matrix(y == positive, called).tolist()
    for estimator in (model, {"a": model, "b": model}):
        widget = ROCWidget.from_estimator(estimator, X, y, pos_label=positive)
        assert screen.matrix(widget) == wanted


def test_from_estimator_takes_classes_and_refuses_what_has_no_scores():
    X, y = datasets.load_iris(return_X_y=True)
    assert ROCWidget.from_estimator(SVC().fit(X, y), X, y).study.names == (0, 1, 2)
    forest = RandomForestClassifier(2).fit(X, np.eye(3)[y])
    pairs = SVC(decision_function_shape="ovo").fit(X, y)
    for model, message in ((SVC(), "fit"), (pairs, "one column"), (forest, "several outputs")):
        with pytest.raises(InputError, match=message):
            ROCWidget.from_estimator(model, X, y)


def test_a_frame_gives_columns_and_the_rows_behind_a_cell():
    frame = pd.DataFrame({"y": Y, "s": S, "g": np.arange(400) % 3, "id": np.arange(400) + 7000})
    widget = ROCWidget("y", "s", groups="g", data=frame, selected=(False, True))
    assert str(7000 + np.argmax(np.where(Y, -INF, S))) in screen.text(widget)
