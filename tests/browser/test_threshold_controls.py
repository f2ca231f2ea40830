"""The keyboard, the lists and the More panel of the threshold widgets."""

import pytest
from playwright.sync_api import expect

from tests.browser.shown import eventually

ROC = "ew.ROCWidget(y, s)"


def hold(lab, key, repeats):
    for _ in range(repeats):
        lab.page.keyboard.down(key)
    lab.page.keyboard.up(key)


def test_arrow_keys_move_one_way_even_when_held(lab, show):
    w = show(ROC)
    lab.run("seen = [0.5]; w.observe(lambda change: seen.append(change.new), 'threshold')")
    w.root.get_by_role("slider").press("ArrowRight")
    lab.wait_until("0.5 < w.threshold < 0.52")
    hold(lab, "ArrowRight", 40)
    lab.wait_until("w.threshold > 0.55")
    w.wait_for_rest()
    assert lab.eval("seen") == sorted(lab.eval("seen"))
    lab.eval("seen.clear()")
    hold(lab, "ArrowLeft", 40)
    lab.wait_until("seen and w.threshold < seen[0] - 0.04")
    w.wait_for_rest()
    assert lab.eval("seen") == sorted(lab.eval("seen"), reverse=True)
    w.expect_true_counts()


def test_each_arrow_key_reaches_the_next_of_five_scores(lab, show):
    lab.run("five = np.ceil(s * 5)")
    w = show("ew.ROCWidget(y, five, threshold=3)")
    slider = w.root.get_by_role("slider")
    for key, score in [("ArrowRight", 4), ("ArrowRight", 5), ("ArrowLeft", 4), ("ArrowLeft", 3)]:
        slider.press(key)
        eventually(w.counts, lab.eval(f"count(y, five, {score})"))
        w.wait_for_rest()
    hold(lab, "ArrowRight", 30)
    eventually(w.counts, lab.eval("count(y, five, 6)"))
    hold(lab, "ArrowLeft", 30)
    eventually(w.counts, lab.eval("count(y, five, 1)"))


def test_typing_sets_the_threshold_and_nonsense_is_refused_in_words(lab, show):
    w = show(ROC)
    w.type("Threshold", "0,25")
    lab.wait_until("w.threshold == 0.25")
    w.expect_true_counts()
    w.type("Threshold", "high")
    expect(w.view("error")).to_have_text("“high” is not a number.")
    expect(w.control("Threshold")).to_have_value("0.25")
    lab.page.mouse.click(*w.spot("distribution", 0.8, 0.5))
    expect(w.view("error")).to_have_count(0)
    lab.run("w.threshold = 0.75")
    expect(w.control("Threshold")).to_have_value("0.75")
    w.expect_true_counts()


def test_go_to_finds_optima_and_targets_until_the_threshold_is_moved(lab, show):
    w = show(ROC)
    every = lab.eval("[count(y, s, t) for t in s]")
    objectives = {
        "best F1": lambda tp, fp, fn, tn: tp / (2 * tp + fp + fn),
        "Youden": lambda tp, fp, fn, tn: tp / (tp + fn) - fp / (fp + tn),
        "nearest corner": lambda tp, fp, fn, tn: -((fn / (tp + fn)) ** 2) - (fp / (fp + tn)) ** 2,
        "EER": lambda tp, fp, fn, tn: -abs(fn / (tp + fn) - fp / (fp + tn)),
    }
    for goal, objective in objectives.items():
        w.control("Go to").select_option(label=goal)
        eventually(w.counts, max(every, key=lambda counts, f=objective: f(*counts)))
    w.control("Go to").select_option(label="at most … flagged")
    eventually(lambda: sum(w.counts()[:2]), 100)
    w.control("Go to").select_option(label="recall at least …")
    expect(w.control("Target")).to_have_value("0.95")
    w.type("Target", "80%")
    eventually(w.counts, min(c for c in every if c[0] / (c[0] + c[2]) >= 0.8))
    w.type("Target", "80")
    expect(w.view("error")).to_contain_text("Target must be from 0 to 1")
    w.type("Threshold", "0.3")
    expect(w.control("Target")).to_have_count(0)
    assert lab.eval("w.goal, w.threshold") == [None, 0.3]


def test_each_model_keeps_its_own_threshold(lab, show):
    w = show("ew.ROCWidget(y, {'strong': s, 'weak': weak})")
    w.type("Threshold", "0.3")
    w.control("Model").select_option(label="weak")
    eventually(w.counts, lab.eval("count(y, weak, 0.5)"))
    w.wait_for_rest()
    lab.drag(w.handle("roc"), w.spot("roc", 0.7, 0.9))
    lab.wait_until("w.point.fpr > 0.6")
    w.expect_true_counts(score="weak")
    w.control("Model").select_option(label="strong")
    eventually(w.counts, lab.eval("count(y, s, 0.3)"))


def test_the_more_panel_adds_views_zooms_and_reweights(lab, show):
    w = show(ROC)
    w.button("More").click()
    w.button("Precision-recall").click()
    expect(w.view("pr")).to_be_visible()
    w.button("Scores").click()
    expect(w.view("distribution")).to_have_count(0)

    w.control("FPR up to").select_option(label="10%")
    eventually(lambda: list(w.ticks("roc", "x"))[-1], "0.1")
    w.wait_for_paint()
    lab.drag(w.handle("roc"), w.spot("roc", 0.4, 0.6))
    lab.wait_until("0.02 < w.point.fpr < 0.06")
    eventually(lambda: w.distance_to_curve("roc") < 2, True)

    w.control("95% intervals").check()
    expect(w.tile("tpr")).to_contain_text("–")
    w.type("Prevalence", "1%")
    tp, fp, fn, tn = lab.eval("count(y, s, w.threshold)")
    found, alarms = 0.01 * tp / (tp + fn), 0.99 * fp / (fp + tn)
    w.expect_rate("precision", found / (found + alarms))
    w.type("Cost of a miss", "-1")
    expect(w.view("error")).to_contain_text("not negative")
    assert lab.eval("w.prevalence, w.fn_cost") == pytest.approx([0.01, 1])
    w.button("More").click()
    expect(w.view("more")).to_have_count(0)
