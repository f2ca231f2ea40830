"""Each gesture of the lessons, by mouse and by keyboard."""

import pytest
from playwright.sync_api import expect

DATA = "[1, 1, 0, 1, 0, 1, 1, 0, 0, 0], [0.95, 0.9, 0.8, 0.7, 0.6, 0.6, 0.45, 0.3, 0.2, 0.1]"
HANDLE = '.object_grp:has(.dot[style*="fill: transparent"])'

expect.set_options(timeout=20_000)


def show(lab, code):
    return lab.run(f"import evalwidgets as ew\nw = ew.{code}\nw")


def number(output, metric):
    return output.locator(f'[data-metric="{metric}"]')


def enter(output, label, text):
    box = output.get_by_role("textbox", name=label, exact=True)
    box.fill(text)
    box.press("Enter")
    return box


def drag_by(lab, target, across, down=0):
    target.hover()
    box = target.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    lab.drag((x, y), (x + across, y + down))


def test_stepping_and_playing_draw_the_curve(lab):
    output = show(lab, f"ROCByHand({DATA})")
    output.get_by_role("button", name="Step ›").press("Enter")
    expect(number(output, "tpr")).to_have_text("0.200")
    output.get_by_role("button", name="‹ Back").click()
    expect(number(output, "tpr")).to_have_text("0.000")
    output.get_by_role("button", name="0.6", exact=True).click()
    expect(output).to_contain_text("the pen goes diagonally")
    output.get_by_role("slider").press("ArrowRight")
    expect(number(output, "tpr")).to_have_text("1.000")
    output.get_by_role("button", name="Play").press("Space")
    expect(number(output, "auc")).to_have_text("0.820")
    expect(output).to_contain_text("20.5 of 25 pairs")
    lab.wait_until("not w.playing")


def test_the_pen_can_be_dragged(lab):
    output = show(lab, f"ROCByHand({DATA})")
    drag_by(lab, output.locator(f".ew-roc {HANDLE}"), 400, -210)
    expect(number(output, "auc")).to_have_text("0.820")


def test_imbalance_leaves_the_auc_and_wrecks_precision(lab):
    output = show(lab, "TwoBells()")
    expect(number(output, "precision")).to_have_text("0.841")
    drag_by(lab, output.locator(".ew-dial-balance .noUi-handle"), -200)
    expect(number(output, "precision")).to_have_text("0.0053")
    expect(number(output, "auc")).to_have_text("0.921")
    output.locator(".ew-dial-separation").get_by_role("slider").press("Home")
    expect(number(output, "auc")).to_have_text("0.500")
    output.locator(".ew-dial-spread").get_by_role("slider").press("ArrowRight")
    lab.wait_until("w.spread == 1.05")


def test_the_line_between_the_bells_can_be_dragged(lab):
    output = show(lab, "TwoBells()")
    drag_by(lab, output.locator(f".ew-distribution {HANDLE}").nth(5), -200)
    expect(number(output, "recall")).not_to_have_text("0.841")
    lab.wait_until("w.threshold == -4")


def test_the_virus_test_follows_its_dials(lab):
    output = show(lab, "VirusTest()")
    expect(number(output, "precision")).to_have_text("0.090")
    drag_by(lab, output.locator(".ew-dial-prevalence .noUi-handle"), 300)
    expect(number(output, "precision")).to_have_text("0.990")
    enter(output, "Specificity", "90%")
    expect(number(output, "fp")).to_have_text("50")
    output.locator(".ew-key-precision").hover()
    expect(output).to_contain_text("Of 545 cases called infected, 495 really were.")


def test_typed_counts_and_presets_move_every_metric(lab):
    output = show(lab, "TypeInMatrix()")
    enter(output, "FP", "19")
    expect(number(output, "precision")).to_have_text("0.500")
    output.get_by_role("button", name="F2: few misses").press("Enter")
    for metric, text in {"f0.5": "0.556", "f1": "0.667", "f2": "0.833"}.items():
        expect(number(output, metric)).to_have_text(text)
    output.locator(".ew-key-f2").press("Enter")
    expect(output).to_contain_text("F2 weighs recall 2 times")
    expect(output.locator(".ew-matrix .ew-lit")).to_have_count(3)
    output.get_by_role("button", name="Accuracy paradox").click()
    expect(number(output, "precision")).to_have_text("undefined")
    output.get_by_role("button", name="Start again").click()
    expect(number(output, "tp")).to_have_text("19")


@pytest.mark.parametrize(
    ("code", "label", "text", "message"),
    [
        ("TypeInMatrix()", "FN", "-1", "FN must be from 0"),
        ("TypeInMatrix()", "FN", "", "FN must be a number"),
        ("TypeInMatrix([[0, 0], [0, 1]])", "TP", "0", "matrix empty"),
        ("TypeInMatrix(language='zh')", "真正例", "1.5", "真正例必须是整数"),
        ("VirusTest(language='zh')", "感染率", "5", "感染率必须大于 0 且小于 1"),
        (f"ROCWidget({DATA}, expanded=True, language='zh')", "误报代价", "-1", "非负数"),
    ],
)
def test_an_impossible_entry_gets_a_message_in_place(lab, code, label, text, message):
    output = show(lab, code)
    before = output.get_by_role("textbox", name=label, exact=True).input_value()
    box = enter(output, label, text)
    expect(output.locator(".ew-error")).to_contain_text(message)
    expect(box).to_have_value(before)


def test_an_exercise_hints_and_then_agrees(lab):
    output = show(lab, f"Exercise(ew.ROCWidget({DATA}), 'recall >= 0.9')")
    check, verdict = output.get_by_role("button", name="Check"), output.locator(".ew-verdict")
    check.press("Enter")
    expect(verdict).to_contain_text("Try a lower threshold")
    enter(output, "Threshold", "0.4")
    expect(verdict).not_to_contain_text("Not yet")
    check.click()
    expect(verdict).to_contain_text("Right")


def test_a_sleeping_exercise_wakes_with_its_widget(lab):
    lab.run("import evalwidgets as ew\ntest = ew.VirusTest()")
    show(lab, "Exercise(test, lambda t: t.specificity == 1, question='Q', hint='H')")
    lab.run("w._sleep(); test._sleep()")
    output = lab.run("w")
    enter(output, "Specificity", "1")
    expect(number(output, "fp")).to_have_text("0")
    output.get_by_role("button", name="Check").click()
    expect(output.locator(".ew-verdict")).to_contain_text("Right")
