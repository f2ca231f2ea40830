"""Goals, assumptions, links and observers: the traits as the whole state."""

import gc

import ipywidgets
import numpy as np
import pytest

from evalwidgets import InputError, ROCWidget, VerificationWidget
from tests.oracle import Oracle, counts_of
from tests.widgets import screen

RNG = np.random.default_rng(1)
Y = np.arange(120) % 3 == 0
S = RNG.normal(1.2 * Y).round(2)
OTHER = 10 * RNG.normal(2.0 * Y)
ORACLE = Oracle.from_rows(Y, S)


@pytest.mark.parametrize(
    ("goal", "wanted"),
    [
        *((name, ORACLE.best(name)) for name in ("f1", "youden", "closest", "mcc", "accuracy")),
        ("eer", ORACLE.at_eer()),
        ("recall at least 0.95", ORACLE.at_tpr(0.95)),
        ("FPR at most 5%", ORACLE.at_fpr(0.05)),
        ("precision >= 0.8", ORACLE.at_precision(0.8)),
        ("at most 20 flagged", ORACLE.most_recall(lambda p: p.tp + p.fp <= 20)),
    ],
)
def test_a_goal_finds_its_threshold_and_a_move_drops_it(goal, wanted):
    widget = ROCWidget(Y, S, goal=goal)
    assert counts_of(widget.point) == counts_of(wanted)
    widget.threshold = -9
    assert widget.goal is None


def test_a_goal_follows_prevalence_costs_and_beta():
    widget = ROCWidget(Y, S, goal="cost", fn_cost=8)
    assert counts_of(widget.point) == counts_of(ORACLE.cheapest(1, 8))
    widget.prevalence = 0.05
    best = ORACLE.cheapest(1, 8, 0.05)
    assert counts_of(widget.point) == counts_of(best)
    weighed = best.at_prevalence(0.05)
    assert screen.reads(screen.numbers(widget)["cost"], weighed.fp + 8 * weighed.fn)
    assert "at 5% prevalence" in screen.text(widget)
    widget.prevalence, widget.goal, widget.beta = None, "fbeta", 3
    best = max(ORACLE.points(), key=lambda p: 10 * p.tp / (10 * p.tp + 9 * p.fn + p.fp))
    assert counts_of(widget.point) == counts_of(best)


def test_the_line_of_equal_cost_passes_through_the_marker():
    widget = ROCWidget(Y, S, fn_cost=4, prevalence=0.1)
    (line,) = [m for m in screen.figure(widget, "roc").marks if np.size(m.x) == 2][-1:]
    cost = 0.9 * np.ravel(line.x) + 4 * 0.1 * (1 - np.ravel(line.y))
    assert np.allclose(cost, 0.9 * widget.point.fpr + 0.4 * widget.point.fnr)


def test_a_goal_that_cannot_be_met_says_so_and_gives_the_nearest():
    widget = ROCWidget([1, 0, 1, 0], [0.2, 0.9, 0.6, 0.1], goal="precision >= 0.9")
    assert "No threshold gives precision at least 0.9" in screen.text(widget)
    assert "0.6667" in screen.text(widget)
    assert (widget.threshold, widget.summary()["goal_met"]) == (0.2, False)
    widget.threshold = 0.5
    assert "No threshold" not in screen.text(widget)


def test_an_undefined_goal_leaves_the_threshold():
    widget = ROCWidget([1, 1], [0.2, 0.9], threshold=0.3)
    widget.goal = "eer"
    assert widget.threshold == 0.3
    assert "undefined for these scores" in screen.text(widget)


def test_each_model_keeps_its_own_threshold_or_goal():
    widget = ROCWidget(Y, {"a": S, "b": OTHER})
    widget.threshold, widget.model, widget.goal = 0.25, "b", "f1"
    chosen, mark = widget.threshold, ORACLE.at(0.25)
    assert (float(mark.rate("fpr")), float(mark.rate("tpr"))) in screen.dots(widget, "roc")
    widget.model = "a"
    assert (widget.threshold, widget.goal) == (0.25, None)
    widget.model = "b"
    assert (widget.threshold, widget.goal) == (chosen, "f1")


def test_linked_thresholds_move_together_and_others_stay():
    first, second, apart = ROCWidget(Y, S), VerificationWidget(S[Y], S[~Y]), ROCWidget(Y, S)
    before = apart.point
    ipywidgets.link((first, "threshold"), (second, "threshold"))
    first.goal = "recall >= 0.9"
    assert (first.goal, second.point) == ("recall >= 0.9", first.point)
    screen.drag(second, "errors", 0.8)
    assert (first.goal, screen.matrix(first)) == (None, screen.matrix(second))
    assert apart.point == before


def test_observers_see_a_current_point():
    widget, seen = ROCWidget(Y, {"a": S, "b": OTHER}), []
    widget.observe(
        lambda change: seen.append(
            (change.name, widget.point == widget.scores.at(widget.threshold))
        ),
        ["threshold", "point", "model", "goal", "prevalence"],
    )
    widget.threshold, widget.goal, widget.prevalence, widget.model = 1, "f1", 0.01, "b"
    widget.set_data(Y, {"c": -S})
    widget.set_data(~Y, {"c": -S})
    assert len({name for name, _ in seen}) == 5
    assert [name for name, is_current in seen if not is_current] == []


def test_held_notifications_keep_the_threshold_that_was_assigned():
    widget = ROCWidget(Y, {"a": S, "b": OTHER}, goal="cost")
    with widget.hold_trait_notifications():
        widget.fn_cost, widget.model, widget.threshold = 5, "b", 3.5
    assert (widget.goal, widget.point) == (None, widget.study["b"].scores.at(3.5))
    with widget.hold_trait_notifications():
        widget.model, widget.goal = "a", "f1"
    assert counts_of(widget.point) == counts_of(ORACLE.best("f1"))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("threshold", float("nan")),
        ("threshold", "0.5"),
        ("goal", "recall >= 2"),
        ("model", "c"),
        ("prevalence", 0),
        ("fn_cost", -1),
        ("beta", 1e200),
        ("zoom", 0),
        ("views", ["roc", "nothing"]),
        ("selected", "tpr"),
    ],
)
def test_a_refused_value_changes_nothing(name, value):
    widget = ROCWidget(Y, {"a": S, "b": OTHER}, goal="fbeta")
    before = getattr(widget, name), widget.point, screen.html(widget)
    with pytest.raises(InputError):
        setattr(widget, name, value)
    assert (getattr(widget, name), widget.point, screen.html(widget)) == before


def test_set_data_keeps_what_was_chosen_and_a_refusal_changes_nothing():
    labels = np.where(Y, "ill", "well")
    widget = ROCWidget(labels, S, pos_label="ill", threshold=0.3)
    before = screen.html(widget)
    with pytest.raises(InputError, match="y_score"):
        widget.set_data(labels, S[:5])
    assert screen.html(widget) == before
    widget.set_data(labels, OTHER)
    assert counts_of(widget.point) == counts_of(Oracle.from_rows(Y, OTHER).at(0.3))
    widget.goal = "f1"
    widget.set_data(Y, S)
    assert counts_of(widget.point) == counts_of(ORACLE.best("f1"))


def test_the_slider_follows_new_data_and_a_key_press_changes_a_count():
    widget = ROCWidget(Y, S)
    slider = screen.classed(widget, "slider")
    slider.value = slider.max * 9 // 10
    flagged = widget.point.flagged
    slider.value -= 1
    assert widget.point.flagged > flagged
    slider.value = slider.max * 3 // 4
    widget.set_data(Y, OTHER)
    assert slider.value < 0.6 * slider.max


def test_the_menu_and_its_box_set_the_goal():
    widget = ROCWidget(Y, S)
    screen.control(widget, "Go to").label = "recall at least …"
    screen.control(widget, "Target").value = "80%"
    assert widget.goal == "recall >= 0.8"
    assert counts_of(widget.point) == counts_of(ORACLE.at_tpr(0.8))


def test_set_data_leaves_no_widget_behind_and_close_leaves_none():
    def live():
        gc.collect()
        return set(ipywidgets.widgets.widget._instances)

    before = live()
    widget = ROCWidget(Y, S, expanded=True, selected="fp")
    size = len(live() - before)
    for _ in range(3):
        widget.set_data(Y, {"a": S, "b": OTHER}, groups=np.arange(120) % 2)
        widget.set_data(Y, S)
    assert len(live() - before) == size
    widget.close()
    assert not live() - before
