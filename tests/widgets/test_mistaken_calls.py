"""Calls that come naturally to a new user give the right result, or an error with the way on."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

import evalwidgets as ew
from tests.widgets import screen

RNG = np.random.default_rng(0)
IS_FRAUD = RNG.random(300) < 0.3
FRAME = pd.DataFrame(
    {
        "label": np.where(IS_FRAUD, "fraud", "ok"),
        "old": 1 / (1 + np.exp(-RNG.normal(IS_FRAUD))),
        "new": 1 / (1 + np.exp(-RNG.normal(3 * IS_FRAUD - 1))),
    }
)
X, SHUFFLED = FRAME[["old", "new"]], FRAME.sort_values("old")
SVC, LOGISTIC = (model.fit(X, FRAME.label) for model in (LinearSVC(), LogisticRegression()))


@pytest.mark.parametrize(("positive", "rule"), [("fraud", np.less_equal), ("ok", np.greater_equal)])
@pytest.mark.parametrize("held_as", ["features", "scores"])
def test_a_margins_threshold_can_be_deployed_as_it_is(positive, rule, held_as):
    y, margin = FRAME.label, SVC.decision_function(X)
    holdout = (X[200:], y[200:]) if held_as == "features" else (y[200:], margin[200:])
    widget = ew.ROCWidget.from_estimator(
        SVC, X[:200], y[:200], pos_label=positive, goal="f1", holdout=holdout
    )
    caught, summary = rule(margin, widget.threshold) & (y == positive), widget.summary()
    assert summary["counts"]["tp"] == caught[:200].sum()
    assert summary["holdout"]["counts"]["tp"] == caught[200:].sum()
    assert summary["holdout"]["rates"]["tpr"] > 0.7


def test_a_margin_and_a_probability_each_keep_their_direction():
    models = {"svc": SVC, "logistic": LOGISTIC}
    widget = ew.ROCWidget.from_estimator(models, X, FRAME.label, pos_label="fraud")
    scores = {"svc": SVC.decision_function(X), "logistic": LOGISTIC.predict_proba(X)[:, 0]}
    wanted = ew.compare_auc(IS_FRAUD, -scores["svc"], scores["logistic"])
    assert widget.study.comparison("svc", "logistic").z == pytest.approx(wanted.z)
    widget.set_data(FRAME.label, scores)
    assert [system.scores.direction for system in widget.study.values()] == ["<=", ">="]


@pytest.mark.parametrize("scores", [X, np.log(X)], ids=["probabilities", "unbounded"])
@pytest.mark.parametrize(
    "build",
    [
        ew.ROCWidget,
        ew.Scores.from_predictions,
        lambda y, scores: ew.ConfusionMatrixWidget(y, y_score=scores),
    ],
)
def test_two_models_are_not_taken_for_two_classes(build, scores):
    with pytest.raises(ew.InputError, match="look like two models"):
        build(IS_FRAUD, scores.assign(old=scores.old + scores.new) / 2)


def test_two_models_in_a_dask_frame_are_refused_too():
    frame = pytest.importorskip("dask.dataframe").from_pandas(X.assign(y=IS_FRAUD), npartitions=2)
    with pytest.raises(ew.InputError, match="look like two models"):
        ew.Scores.from_predictions(frame.y, frame[["old", "new"]])


def test_two_columns_of_one_model_may_have_any_names():
    proba = pd.DataFrame({"p0": 1 - FRAME.new, "p1": FRAME.new})
    wanted = ew.Scores.from_predictions(IS_FRAUD, FRAME.new).auc
    for scores in (proba, proba.round(2).assign(p1=FRAME.new), np.log(proba)):
        assert ew.Scores.from_predictions(IS_FRAUD, scores).auc == wanted
    assert ew.Scores.from_predictions(IS_FRAUD, X, score_labels=[False, True]).auc == wanted


@pytest.mark.parametrize("source", [{"data": SHUFFLED}, {"images": SHUFFLED.label}])
@pytest.mark.parametrize(
    "build",
    [
        lambda **source: ew.ROCWidget(FRAME.label, FRAME.new, pos_label="ok", **source),
        lambda **source: ew.ROCWidget(IS_FRAUD, {"new": FRAME.new}, **source),
        lambda **source: ew.ConfusionMatrixWidget(FRAME.label, FRAME.label, **source),
        lambda **source: ew.VerificationWidget(FRAME.new[IS_FRAUD], FRAME.new[~IS_FRAUD], **source),
    ],
)
def test_rows_to_show_must_be_in_the_order_of_the_scores(build, source):
    with pytest.raises(ew.InputError, match="same index in different orders"):
        build(**source)


def sides(column):
    return column[FRAME.label == "fraud"], column[FRAME.label == "ok"]


@pytest.mark.parametrize("side", [0, 1], ids=["genuine", "impostor"])
@pytest.mark.parametrize("other", ["system", "groups", "folds"])
def test_all_that_describes_a_trial_must_be_in_one_order(other, side):
    def build(second):
        if other != "system":
            return ew.VerificationWidget(*sides(FRAME.new), **{other: second})
        pairs = zip(sides(FRAME.new), second, strict=True)
        return ew.VerificationWidget(*({"a": a, "b": b} for a, b in pairs))

    second = [*sides(FRAME.old if other == "system" else FRAME.old > 0.5)]
    build(second).close()
    second[side] = second[side][::-1]
    with pytest.raises(ew.InputError, match="same index in different orders"):
        build(second)


def test_every_system_must_be_in_the_order_of_the_rows_to_show():
    first, second = FRAME.new, FRAME.old[::-1]
    genuine, impostor = {"a": first[:150], "b": second[:150]}, {"a": first[150:], "b": second[150:]}
    with pytest.raises(ew.InputError, match=r"genuine\['b'\].*same index in different orders"):
        ew.VerificationWidget(genuine, impostor, data=FRAME)


@pytest.mark.parametrize("kind", [ew.ROCWidget, ew.ConfusionMatrixWidget])
def test_weights_must_be_in_the_order_of_the_rows_to_show(kind):
    with pytest.raises(ew.InputError, match="same index in different orders"):
        kind(IS_FRAUD, IS_FRAUD, sample_weight=SHUFFLED.old, data=FRAME)


@pytest.mark.parametrize("kind", [ew.ROCWidget, ew.ConfusionMatrixWidget])
def test_features_must_be_in_the_order_of_the_labels(kind):
    with pytest.raises(ew.InputError, match="same index in different orders"):
        kind.from_estimator(SVC, X, SHUFFLED.label)


def test_a_held_out_frame_has_the_same_columns():
    options = {"data": FRAME[:200], "pos_label": "fraud", "fn_cost": 7}
    widget = ew.ROCWidget("label", {"a": "new", "b": "old"}, holdout=FRAME[200:], **options)
    truth, called = IS_FRAUD[200:], FRAME.new[200:] >= 0.5
    cost = np.mean((called & ~truth) + 7 * (truth & ~called))
    assert widget.summary()["holdout"]["expected_cost"] == pytest.approx(cost)
    assert screen.reads(screen.table(widget, "holdout")[1][-1], cost)
    with pytest.raises(ew.InputError, match="Pass its frame"):
        ew.ROCWidget("label", "new", holdout=("label", "new"), **options)


def test_truth_and_scores_are_not_taken_for_genuine_and_impostor():
    with pytest.raises(ew.InputError, match="looks like y_true"):
        ew.VerificationWidget(IS_FRAUD, FRAME.new)


@pytest.mark.parametrize(("far", "beyond"), [(1e-6, True), (0.01, False), (0, False)])
def test_a_goal_beyond_the_data_says_so(far, beyond):
    widget = ew.ROCWidget(IS_FRAUD, FRAME.new, goal=f"fpr <= {far}")
    assert widget.summary()["goal_beyond_the_data"] is beyond
    assert ("beyond the data" in screen.text(widget)) is beyond


def test_the_report_states_its_costs_and_counts_and_is_html(tmp_path):
    widget = ew.ROCWidget(IS_FRAUD, FRAME.new, goal="cost", fn_cost=12.5, prevalence=0.01)
    with pytest.raises(ew.InputError, match=r"must end in \.html"):
        widget.report(tmp_path / "report.pdf")
    widget.report(tmp_path / "report.html")
    heading = (tmp_path / "report.html").read_text("utf-8").partition("<main")[0]
    assert "a miss 12.5" in heading
    assert f"TP {np.sum(IS_FRAUD & (FRAME.new >= widget.threshold))}" in heading


@pytest.mark.parametrize("sign", [1, -1])
def test_an_empty_cell_has_no_area_in_the_distributions(sign):
    direction = ">=" if sign > 0 else "<="
    widget = ew.ROCWidget(IS_FRAUD, sign * FRAME.new, direction=direction, goal="recall >= 1")
    view = widget._views["distribution"]
    at = view.x.place(widget.threshold)
    cut = view.histogram.divide(at, widget.point, sign)[0]
    edges, filled = view.histogram.edges, view.histogram.counts[0] > 0
    assert (sign * edges[:-1][filled] >= sign * cut).all()
    assert (sign * edges[1:][filled] >= sign * cut).all()
