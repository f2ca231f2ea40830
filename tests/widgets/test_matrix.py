"""What `ConfusionMatrixWidget` shows for small inputs, read from its HTML and its marks."""

from math import nan

import bqplot
import matplotlib
import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn import metrics as sk
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.multiclass import OutputCodeClassifier

from evalwidgets import ConfusionMatrix, ConfusionMatrixWidget, InputError
from evalwidgets.charts.palette import CELL_COLORS
from tests.widgets import matrix_screen as screen
from tests.widgets.matrix_screen import grid, noisy, sentence, shows, table, ticks

from_matrix = ConfusionMatrixWidget.from_matrix

SIZES = ["small", "medium", "large"]
ONE_HOT = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 1, 0]]
INDEXED = pd.Series([0, 0, 1, 1], index=[7, 2, 9, 0])


@pytest.mark.parametrize(
    ("y", "p", "options", "names", "counts"),
    [
        (ONE_HOT, [0, 2, 2, 1], {}, "0 1 2", [[1, 0, 0], [0, 1, 1], [0, 0, 1]]),
        ([0, 0, 0], [0, 0, 0], {}, "0 1", [[3, 0], [0, 0]]),
        (
            [*"aaabbc"],
            [*"accbaa"],
            {"labels": ["a", "b"]},
            "a b other",
            [[1, 0, 2], [1, 1, 0], [1, 0, 0]],
        ),
        (
            pd.Categorical.from_codes([0, 0, 1, 2, 2], SIZES),
            [SIZES[at] for at in (0, 1, 1, 2, 0)],
            {},
            "small medium large",
            [[1, 1, 0], [0, 1, 0], [1, 0, 1]],
        ),
        (INDEXED, pd.Series([0, 1, 1, 1]), {}, "0 1", [[1, 1], [0, 2]]),
        (np.array([2, 10, 2]), [2, 10, 10], {}, "2 10", [[1, 1], [0, 1]]),
        ([0.0, 1.0, 1.0, 0.0], [0, 1, 0, 0], {}, "0 1", [[2, 0], [1, 1]]),
        ([0, 0, 1], [0, 1, 1], {"sample_weight": [1250, 1, 3]}, "0 1", [[1250, 1], [0, 3]]),
        (
            ["cat", "dog", "cat", "cat"],
            ["cat", "cat", "dog", "dog"],
            {"labels": ["dog", "cat"]},
            "dog cat",
            [[0, 1], [2, 1]],
        ),
        ("y", "p", {"data": pl.DataFrame({"y": [0, 1], "p": [1, 1]})}, "0 1", [[0, 1], [0, 1]]),
        (["a"], ["a"], {}, "a", [[1]]),
        (["", "a"], ["a", "a"], {}, " a", [[0, 1], [0, 1]]),
    ],
)
def test_counts_and_names(show, y, p, options, names, counts):
    widget = show(y, p, **options)
    assert grid(widget) == widget.matrix.counts.tolist() == counts
    assert ticks(widget, "left") == ticks(widget, "bottom") == names.split(" ")


@pytest.mark.parametrize(
    ("y", "p", "options", "message"),
    [
        ([0, 1, nan, nan], [0, 1, 1, 0], {}, "2 missing"),
        (pl.Series([0, 1, None, None]), [0, 1, 1, 0], {}, "2 missing"),
        (pd.array([0, 1, pd.NA, pd.NA]), [0, 1, 1, 0], {}, "2 missing"),
        ([[1, 1], [0, 1]], [0, 1], {}, "y_true"),
        (INDEXED, pd.Series([1, 1, 1, 0], index=[0, 9, 2, 7]), {}, "index"),
        ([1, 0, 1], ["1", "0", "0"], {}, "y_pred"),
        ([1, "1", 0], [1, 0, 0], {}, "y_true"),
        ([0, 1, 1, 0], [0.2, 0.9, 0.4, 0.1], {}, "scores"),
        ([0, 1], [0, 1], {"sample_weight": [1, -1]}, "sample_weight"),
        ([0, 1], None, {}, "y_pred, y_score or both"),
        ([0, 1, 2], None, {"y_score": np.eye(3)[:, :2]}, "columns"),
        ([0, 1, 2], None, {"y_score": [0.1, 0.2, 0.3]}, "one column"),
        ([0, 1], None, {"y_score": [-3, 4]}, "not probabilities"),
        ([0, 1], None, {"y_score": [0.2, nan]}, "y_score"),
        (["a", "b"], None, {"y_score": [0.1, 0.9]}, "pos_label"),
        (["a", "b"], ["a", "b"], {"pos_label": "c"}, "pos_label"),
        ([0, 1, 2], [0, 1, 2], {"pos_label": 1}, "two classes"),
        ([0, 1], [0, 1], {"display_labels": ["one"]}, "display_labels"),
        ([0, 1], [0, 1], {"merge": {"all": [0, 7]}}, "not a class"),
        ([0, 1], [0, 1], {"cmap": "Bleus"}, "cmap"),
        ([0, 1], [0, 1], {"selected": (0, 5)}, "selected"),
    ],
)
def test_refusals_name_the_cause_and_leave_nothing_open(y, p, options, message):
    before = screen.open_widgets()
    with pytest.raises(InputError, match=message):
        ConfusionMatrixWidget(y, p, **options)
    assert screen.open_widgets() == before


def test_a_misspelt_keyword_raises():
    with pytest.raises(TypeError, match="normalize"):
        ConfusionMatrixWidget([0, 1], [0, 1], normalise="true")


def test_two_classes_show_the_positive_one(show):
    counts = show([[18, 1], [1, 19]], via=from_matrix)
    shows(counts, accuracy=37 / 39, precision=0.95, tpr=0.95, f1=0.95, fpr=1 / 19)
    shows(show([0, 0, 0], [0, 0, 0]), accuracy=1, precision=nan, tpr=nan, mcc=nan)
    shows(show([1] * 10 + [0] * 990, [0] * 1000), accuracy=0.99, tpr=0, f1=0, precision=nan)
    shows(show([*"aab"], [*"abb"], pos_label="a"), tpr=0.5, precision=1)
    shows(show([*"aab"], [*"abb"]), tpr=0.75, precision=0.75)


def test_a_class_that_is_never_predicted_earns_nothing(show):
    widget = show([0, 1, 2, 3], [1, 1, 2, 3])
    assert sentence(widget) == "3 of 4 rows are correct (75%)."
    shows(widget, accuracy=0.75, precision=2.5 / 4)
    screen.point(widget, 0, 1)
    shows(widget, precision=nan, tpr=0)


def test_a_class_with_no_rows_is_undefined_not_zero(show):
    widget = show([*"aaabd"], [*"aacba"], normalize="true", views=["matrix", "classes"])
    assert np.isnan(grid(widget)[2]).all()
    assert [row[2:4] for row in table(widget, "classes")[:4]] == [
        ["0.667", "0.667"],
        ["1.000", "1.000"],
        ["0.000", "undefined"],
        ["undefined", "0.000"],
    ]
    screen.point(widget, 2, 0)
    assert "no “c” rows" in sentence(widget)


def test_a_rare_share_is_not_zero(show):
    widget = show([0, 0, 1], [0, 1, 1], sample_weight=[1250, 1, 3], normalize="true")
    assert grid(widget)[0] == [0.999, 0.0008]


def test_thirteen_classes_with_letters_and_a_cutoff(show):
    counts = np.eye(13, dtype=int) * 188 + 1
    y, p = (np.repeat(side.ravel(), counts.ravel()).astype(float) for side in np.indices((13, 13)))
    widget = show(y, p, display_labels=[*"ABCDEFGHIJKLM"], normalize="true", cmap="Greys")
    assert ticks(widget, "left") == [*"ABCDEFGHIJKLM"]
    assert len(screen.cell_texts(widget)) == 169
    widget.hide_below = 0.01
    assert screen.cell_texts(widget) == {(at, at): "0.94" for at in range(13)}
    assert (np.ptp(screen.pixels(widget)[..., :3], axis=2) == 0).all()


def test_totals_and_the_colour_bar(show):
    y, p = np.arange(200) % 7 % 4, np.arange(200) // 50
    widget = show(y, p)
    _, by_row, by_column, bar = (list(mark.text) for mark in screen.marks(widget, bqplot.Label))
    assert by_row == [*map(str, np.bincount(y)), "total"]
    assert (by_column, bar) == (["50"] * 4, ["0", "5", "10", "15"])
    widget.totals = widget.colorbar = False
    assert len(screen.marks(widget, bqplot.Label)) == 1


@pytest.mark.parametrize(("classes", "count"), [(30, 999), (20, 9999), (10, 12_345_678)])
def test_the_diagonal_has_room_for_its_counts(show, classes, count):
    counts = np.eye(classes, dtype=int) * (count - 1) + 1
    assert grid(show(counts, via=from_matrix)) == counts.tolist()


def test_hover_pin_and_leave(show):
    widget = show([[171, 12], [3, 14]], ["eight", "one"], via=from_matrix)
    overall = screen.html(widget)
    screen.point(widget, 0, 1)
    assert sentence(widget) == "12 of 183 “eight” rows were taken for “one” (6.6%)."
    shows(widget, tp=171, fn=12, fp=3, tn=14, tpr=171 / 183, fpr=3 / 17, precision=171 / 174)
    screen.point(widget, 1, 1, press=True)
    screen.point(widget, -1, 0)
    assert (widget.hovered, widget.selected) == (None, ("one", "one"))
    assert sentence(widget) == "14 of 17 “one” rows were recognised (82.4%)."
    with pytest.raises(InputError, match="not kept"):
        _ = widget.selected_rows
    screen.point(widget, 1, 1, press=True)
    assert screen.html(widget) == overall


def test_tints_cover_the_four_areas_of_the_hovered_class(show):
    widget = show(np.ones((5, 5), int), via=from_matrix, hovered=(1, 3))
    tints = next(mark for mark in screen.marks(widget, bqplot.Lines) if mark.fill == "inside")
    areas = np.ptp(tints.x, axis=1) * np.ptp(tints.y, axis=1)
    found = {c: areas[np.array(tints.fill_colors) == own].sum() for c, own in CELL_COLORS.items()}
    assert found == {"tp": 1, "fn": 4, "fp": 4, "tn": 16}


def test_other_is_no_class(show):
    names = {"a": "other", "c": "Sea"}
    widget = show([*"aaabbccd"], [*"accbaadd"], labels=["a", "b"], display_labels=names)
    assert ticks(widget, "left") == ["other", "b", "(other)"]
    assert table(widget, "pairs")[0][:3] == ["other", "Sea", "2"]
    shows(widget, accuracy=3 / 8, tpr=(1 / 3 + 1 / 2) / 2)
    screen.point(widget, 2, 2, press=True)
    assert sentence(widget).startswith("2 of 3 rows of unlisted classes")
    assert widget.selected_rows.tolist() == [6, 7]


@pytest.mark.parametrize(
    "model",
    [
        LogisticRegression(max_iter=500),
        RidgeClassifier(),
        OutputCodeClassifier(RidgeClassifier(), random_state=0),
    ],
)
@pytest.mark.parametrize("start", [0, 50])
def test_from_estimator(show, model, start):
    iris = load_iris()
    X, y = iris.data[start:, :2], iris.target_names[iris.target][start:]
    labels = sorted(set(y), reverse=True)
    widget = show(model.fit(X, y), X, y, labels=labels, via=ConfusionMatrixWidget.from_estimator)
    assert grid(widget) == sk.confusion_matrix(y, model.predict(X), labels=labels).tolist()
    scoring = getattr(model, "predict_proba", None) or getattr(model, "decision_function", None)
    widget.hovered = ("virginica", "virginica")
    if scoring:
        shows(widget, auc=sk.roc_auc_score(y == "virginica", scoring(X).reshape(len(y), -1)[:, -1]))
    else:
        assert "auc" not in screen.metrics(widget)


def test_one_column_of_probabilities_is_the_same_as_two(show):
    y, scores = noisy(2, 200)
    one, two = show(y, y_score=scores[:, 1]), show(y, y_score=scores)
    pd.testing.assert_frame_equal(one.to_frame("classes"), two.to_frame("classes"))
    one.selected = two.selected = (1, 0)
    assert table(one, "data") == table(two, "data")


def test_the_roc_view_follows_the_hover(show):
    y, scores = noisy(4, 400)
    widget = show(y, y_score=scores, labels=[3, 1, 0, 2])
    shows(widget, auc=sk.roc_auc_score(y, scores, multi_class="ovr"))
    widget.hovered = (1, 3)
    pair = np.isin(y, (1, 3))
    wanted = [
        sk.roc_auc_score(y == 1, scores[:, 1]),
        sk.roc_auc_score(y[pair] == 1, (scores[:, 1] - scores[:, 3])[pair]),
    ]
    curves = screen.marks(widget, bqplot.Lines, "roc")[-1]
    assert np.trapezoid(curves.y, curves.x) == pytest.approx(wanted, abs=2e-3)
    for name, auc in zip(("1 vs rest", "1 vs 3"), wanted, strict=True):
        assert f"{name} · AUC {auc:.3f} · EER" in screen.html(widget)


def test_every_cell_can_be_hovered_when_classes_have_no_rows_or_no_scores(show):
    scores = np.random.default_rng(0).random((4, 5))
    widget = show([*"aabe"], [*"afbe"], y_score=scores, score_labels=[*"abcde"], labels=[*"abcdf"])
    widget.views = ["matrix", "roc", "pairs", "classes"]
    for row, column in np.ndindex(6, 6):
        screen.point(widget, row, column)
        screen.point(widget, row, column, press=True)
        assert len(widget.selected_rows) == widget.matrix.counts[row, column]


@pytest.mark.parametrize("logits", [False, True])
def test_merging_joins_counts_scores_rows_and_names(show, logits):
    y, scores = noisy(4, 300)
    scores, p = np.log(scores) if logits else scores, scores.argmax(axis=1)
    names = ["car", "pet", "truck", "vehicle"]
    widget = show(y, y_score=scores, display_labels=names, merge={"vehicle": [0, 2]})
    group = np.array([0, 1, 0, 2])
    assert grid(widget) == sk.confusion_matrix(group[y], group[p]).tolist()
    assert ticks(widget, "left") == ["vehicle (vehicle)", "pet", "vehicle (3)"]
    joined = (np.max if logits else np.sum)(scores[:, [0, 2]], axis=1)
    widget.selected = (1, "vehicle")
    rows = np.flatnonzero((y == 1) & (group[p] == 0))
    assert widget.selected_rows.tolist() == sorted(rows, key=lambda row: -joined[row])
    widget.hovered = ("vehicle", 1)
    shows(widget, auc=sk.roc_auc_score(group[y] == 0, joined))
    widget.merge = None
    assert (widget.selected, widget.hovered, ticks(widget, "left")) == (None, None, names)
    widget.merge = {"all": [0, 1, 2, 3]}
    shows(widget, accuracy=1, auc=nan)


def test_frames(show):
    y, scores = noisy(3, 90)
    p, weight = scores.argmax(axis=1), np.linspace(0.5, 2, 90)
    widget = show(y, y_score=scores, sample_weight=weight, display_labels=[*"xyz"], order="f1")
    widget.normalize = "pred"
    matrix, classes = widget.to_frame(), widget.to_frame("classes")
    assert list(matrix.index) == list(matrix.columns) == [*"xyz"]
    assert np.allclose(matrix, sk.confusion_matrix(y, p, sample_weight=weight, normalize="pred"))
    for how in (None, "macro", "micro", "weighted"):
        options = {"average": how, "sample_weight": weight}
        wanted = [
            *sk.precision_recall_fscore_support(y, p, **options)[:3],
            sk.roc_auc_score(np.eye(3)[y], scores, **options),
        ]
        found = classes.loc[f"{how} avg" if how else [*"xyz"], ["precision", "recall", "f1", "auc"]]
        assert np.allclose(found.T, wanted)
    assert list(show(y, p).to_frame().index) == [0, 1, 2]


def test_a_refused_update_changes_nothing(show):
    widget = show([0, 1, 2, 2], [0, 2, 2, 1], selected=(1, 2), display_labels=[*"xyz"])
    before = screen.html(widget), grid(widget), widget.trait_values()
    refused = {
        "normalize": "rows",
        "cmap": 3,
        "selected": (1, 9),
        "hovered": "ab",
        "window": (2, 0, 2),
        "order": "size",
        "merge": {"g": [0], "h": [0]},
        "views": ["det"],
        "sort_by": "size",
        "page": -1,
        "hide_below": nan,
    }
    for name, value in refused.items():
        with pytest.raises(InputError, match=name):
            setattr(widget, name, value)
    for options in ({"sample_weight": [1]}, {"images": [1]}, {"labels": [7]}, {"render": 3}):
        with pytest.raises(InputError, match=next(iter(options))):
            widget.set_data([0, 1], [1, 1], **options)
    assert (screen.html(widget), grid(widget), widget.trait_values()) == before


def test_set_data_keeps_what_fits_and_drops_the_rest(show):
    widget = show([0, 1, 2], [0, 2, 2], display_labels=[*"xyz"], merge={"g": [0, 1]})
    widget.selected = ("g", 2)
    widget.set_data([0, 0, 1, 2], [2, 2, 0, 1])
    assert (ticks(widget, "left"), widget.selected_rows.tolist()) == (["g", "z"], [0, 1])
    widget.set_data(ConfusionMatrix([[1, 2], [3, 4]], ["u", "v"]))
    assert (widget.merge, widget.selected, ticks(widget, "left")) == (None, None, ["u", "v"])
    assert grid(widget) == [[1, 2], [3, 4]]


def test_later_changes_to_the_arrays_change_nothing(show):
    y, scores = noisy(3, 60)
    p, weight = scores.argmax(axis=1).astype(np.int16), np.ones(60)
    arrays = {"y_true": y.astype(np.int16), "y_pred": p, "y_score": scores, "sample_weight": weight}
    kept = {name: array.copy() for name, array in arrays.items()}
    changed, same = (show(**a, data={"y": a["y_true"]}) for a in (arrays, kept))
    for name, array in arrays.items():
        assert np.array_equal(array, kept[name])
        array[:] = 0
    for widget in (changed, same):
        widget.merge, widget.selected = {"g": [0, 1]}, (2, "g")
    assert screen.html(changed) == screen.html(same)


def contrast(first, second):
    def luminance(rgb):
        c = np.asarray(rgb)
        linear = np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4)
        return linear @ [0.2126, 0.7152, 0.0722] + 0.05

    return max(luminance(first), luminance(second)) / min(luminance(first), luminance(second))


def test_text_is_legible_on_every_shade_of_every_colour_map(show):
    clear = matplotlib.colors.LinearSegmentedColormap.from_list("clear", ["#00000000", "#000000"])
    widget = show(np.arange(144).reshape(12, 12), via=from_matrix)
    for cmap in [*(name for name in matplotlib.colormaps if not name.endswith("_r")), clear]:
        widget.cmap = cmap
        shades, colors = screen.pixels(widget).reshape(-1, 4), screen.marks(widget, bqplot.Label)[0]
        assert (shades[:, 3] == 255).all()
        for shade, color in zip(shades, colors.colors, strict=True):
            assert contrast(shade[:3] / 255, matplotlib.colors.to_rgb(color)) >= 4.5


@pytest.mark.parametrize(("paper", "ink"), [(1, 0.13), (0.07, 1)])
def test_text_is_legible_on_the_default_shades_in_both_themes(show, paper, ink):
    widget = show(np.arange(1, 145).reshape(12, 12), via=from_matrix)
    colors = screen.marks(widget, bqplot.Label)[0].colors
    for shade, color in zip(screen.pixels(widget).reshape(-1, 4) / 255, colors, strict=True):
        text = matplotlib.colors.to_rgb(color) if color.startswith("#") else [ink] * 3
        assert contrast(shade[:3] * shade[3] + paper * (1 - shade[3]), text) >= 3.8
