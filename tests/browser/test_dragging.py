"""Moving the threshold with the mouse."""

import math

import pytest
from playwright.sync_api import expect

from tests.browser.shown import centre, eventually

ROC = "ew.ROCWidget(y, s)"
VERIFICATION = "ew.VerificationWidget(s[y == 1], s[y == 0])"


def expect_handle_on_marker(w, view):
    eventually(lambda: math.dist(w.handle(view), w.marker(view)) < 1, True)


def at_score(w, text, view="distribution"):
    return w.ticks(view, "x")[text], w.spot(view, 0, 0.3)[1]


def test_the_marker_rides_the_curve_and_numbers_follow_before_release(lab, show):
    w = show(ROC)
    lab.drag(w.handle("roc"), w.spot("roc", 0.6, 0.7), release=False)
    lab.wait_until("w.point.fpr > 0.5")
    w.expect_true_counts()
    eventually(lambda: w.distance_to_curve("roc") < 2, True)
    lab.page.mouse.up()
    expect_handle_on_marker(w, "roc")
    tp, fp, fn, tn = lab.eval("count(y, s, w.threshold)")
    w.expect_rate("tpr", tp / (tp + fn))
    w.expect_rate("fpr", fp / (fp + tn))
    w.expect_rate("precision", tp / (tp + fp))
    w.expect_rate("f1", 2 * tp / (2 * tp + fp + fn))
    typed = float(w.control("Threshold").input_value())
    assert lab.eval(f"count(y, s, {typed})") == [tp, fp, fn, tn]


def test_the_last_position_of_a_wild_drag_wins_over_a_slow_observer(lab, show):
    w = show(ROC)
    lab.run("import time; w.observe(lambda _: time.sleep(0.1), 'point')")
    lab.drag(w.handle("distribution"), at_score(w, "1"), steps=30, release=False)
    lab.page.mouse.move(*at_score(w, "0"), steps=30)
    lab.page.mouse.move(*at_score(w, "0.2"))
    lab.wait_until("abs(w.threshold - 0.2) < 0.012 and not w._board.throttle._waiting")
    lab.page.mouse.up()
    w.expect_true_counts()
    assert lab.eval("w.threshold") == pytest.approx(0.2, abs=0.012)


def test_every_curve_and_line_can_be_dragged(lab, show):
    curves = ["pr", "det", "tar", "group_roc"]
    lines = ["distribution", "errors", "metrics", "cost", "calibration"]
    w = show(f"ew.ROCWidget(y, s, groups=weak > 0.5, views={['matrix', *curves, *lines]})")
    for view in curves + lines:
        lab.eval("setattr(w, 'threshold', 0.5)")
        w.wait_for_rest()
        target = w.spot(view, 1, 0.2 if view in ("pr", "det") else 0.9)
        target = target if view in curves else at_score(w, "0.2", view)
        lab.drag(w.handle(view), target, steps=3, release=False)
        lab.wait_until("w.threshold < 0.45" if view in curves else "abs(w.threshold - 0.2) < 0.012")
        w.expect_true_counts()
        lab.page.mouse.up()
        if view in curves:
            expect_handle_on_marker(w, view)
            assert w.distance_to_curve(view) < 3, view


def test_verification_plots_can_be_dragged_and_a_row_sets_the_far(lab, show):
    w = show(VERIFICATION)
    lab.drag(w.handle("errors"), at_score(w, "0.8", "errors"))
    lab.wait_until("abs(w.threshold - 0.8) < 0.012")
    w.expect_true_counts()
    lab.drag(w.handle("tar"), w.spot("tar", 1, 1))
    lab.wait_until("w.point.far > 0.9")
    w.button("More").click()
    w.button("TAR@FAR").click()
    w.view("targets").get_by_text("1e-2").click()
    lab.wait_until("w.point.fp == (y == 0).sum() // 100")
    w.expect_true_counts()
    expect(w.view("targets").locator(".ew-chosen").first).to_have_text("1e-2")
    expect(w.number("tar")).to_have_text(w.number("tar_at_far_0.01").inner_text())


def test_a_click_on_a_plot_jumps_there_and_one_on_the_marker_does_not(lab, show):
    w = show(ROC)
    lab.page.mouse.click(*w.handle("roc"))
    w.wait_for_rest()
    assert lab.eval("w.threshold") == 0.5
    lab.page.mouse.click(*at_score(w, "0.8"))
    lab.wait_until("abs(w.threshold - 0.8) < 0.012")
    lab.page.mouse.click(w.ticks("roc", "x")["0.6"], w.ticks("roc", "y")["1"] + 3)
    lab.wait_until("abs(w.point.fpr - 0.6) < 0.02")
    w.expect_true_counts()
    expect_handle_on_marker(w, "roc")


def test_the_slider_follows_a_pointer_that_strays_over_the_numbers(lab, show):
    w = show(ROC)
    slider = w.root.get_by_role("slider")
    x, _ = centre(slider)
    lab.drag(centre(slider), (x + 60, centre(w.tile("f1"))[1]), steps=3, release=False)
    lab.wait_until("w.threshold > 0.7")
    w.expect_true_counts()
    lab.page.mouse.move(0, centre(w.tile("f1"))[1])
    lab.page.mouse.up()
    lab.wait_until("w.point.tn == 0")
    w.expect_true_counts()


def test_a_handle_dropped_off_the_plot_comes_back(lab, show):
    w = show(ROC)
    for _ in range(2):  # The second drop changes no threshold.
        lab.drag(w.handle("roc"), w.spot("roc", 1.6, 1.3))
        lab.wait_until("w.point.fpr == 1")
        w.wait_for_rest()
        expect_handle_on_marker(w, "roc")
    lab.drag(w.handle("distribution"), w.spot("distribution", 2.5, -1))
    lab.wait_until("w.point.tp == 0")
    w.wait_for_rest()
    lab.drag(w.handle("distribution"), at_score(w, "0.4"))
    lab.wait_until("abs(w.threshold - 0.4) < 0.012")
    w.expect_true_counts()


def test_drags_made_while_a_cell_is_busy_end_on_the_last_position(lab, show):
    w = show(ROC)
    lab.start(
        "import os, time; open('busy', 'w').close()\nwhile os.path.exists('busy'): time.sleep(0.02)"
    )
    eventually((lab.folder / "busy").exists, True)
    try:
        lab.drag(w.handle("roc"), w.spot("roc", 0.4, 0.5))
        lab.drag(w.handle("roc"), w.spot("roc", 0.8, 0.7))
    finally:
        (lab.folder / "busy").unlink()
    lab.wait_until("abs(w.point.fpr - 0.8) < 0.05")
    w.expect_true_counts()
    w.wait_for_rest()
    expect_handle_on_marker(w, "roc")


def test_dragging_works_after_the_window_is_resized(lab, show):
    w = show(ROC)
    lab.resize(700, 1600)
    eventually(lambda: centre(w.tile("tp"))[1] > w.spot("roc", 0, 0)[1], True)
    w.wait_for_paint()
    expect_handle_on_marker(w, "roc")
    lab.drag(w.handle("distribution"), at_score(w, "0.8"))
    lab.wait_until("abs(w.threshold - 0.8) < 0.012")
    w.expect_true_counts()
