"""Widgets among the other things that happen in a notebook."""

import nbformat
from playwright.sync_api import expect

from tests.browser.shown import Shown, eventually

ROC = "ew.ROCWidget(y, s)"
OPEN_WIDGETS = "len(ipywidgets.widgets.widget._instances)"
HOSTILE = ["<img src=x onerror=alert(1)>", "$x^$ and $y$", "</style><b>&amp;"]


def drag_and_hover(lab, w, across):
    lab.drag(w.handle("distribution"), w.spot("distribution", across, 0.5))
    lab.wait_until(f"abs({w.name}.threshold - {across}) < 0.04")
    w.expect_true_counts()
    w.tile("tn").hover()
    eventually(w.lit, {"tn", "fpr"})


def saved_pictures(lab):
    """Return the caption of each picture in the saved notebook."""
    cells = nbformat.read(lab.save(), as_version=4).cells
    bundles = [output.get("data", {}) for cell in cells for output in cell.outputs]
    return [bundle["text/plain"] for bundle in bundles if "image/png" in bundle]


def test_two_widgets_are_apart_until_they_are_linked(lab, show):
    first, second = show(ROC), show("ew.VerificationWidget(s[y == 1], s[y == 0])", "v")
    before = second.counts()
    drag_and_hover(lab, first, 0.2)
    assert (second.counts(), second.lit()) == (before, set())
    lab.run("link = ipywidgets.link((w, 'threshold'), (v, 'threshold'))")
    second.wait_for_rest()
    lab.drag(second.handle("errors"), second.spot("errors", 0.8, 0.5))
    lab.wait_until("w.threshold == v.threshold > 0.75")
    first.expect_true_counts()
    second.expect_true_counts()


def test_one_widget_in_two_cells_works_in_both(lab, show):
    first = show(ROC)
    second = Shown(lab, lab.run("w"))
    for used, other, across in [(second, first, 0.2), (first, second, 0.8)]:
        used.wait_for_rest()
        drag_and_hover(lab, used, across)
        other.expect_true_counts()
    lab.run_again(-1)
    second.wait_for_paint()
    drag_and_hover(lab, first, 0.3)


def test_a_kept_widget_wakes_when_it_is_shown_again(lab, show):
    lab.run("kept = []")
    newer = Shown(lab, lab.run(f"w = {ROC}; kept.append(w)\nw"))
    lab.run_again(-1)
    newer.wait_for_paint()
    older = show("kept[0]", "old")
    drag_and_hover(lab, older, 0.2)
    assert lab.eval("w.threshold") == 0.5


def test_hostile_names_stay_text(lab, show):
    lab.run(f"names = np.array({HOSTILE})\nthree = np.arange(2000) % 3")
    roc = show(
        "ew.ROCWidget(y, dict(zip(names, [s, weak])), display_labels=names[:2], title=names[2],"
        " groups=names[three], data={names[0]: names[three]}, selected='fp', expanded=True)",
        "roc",
    )
    matrix = show(
        "ew.ConfusionMatrixWidget(names[three], names[y], y_score=random.random((2000, 3)),"
        " selected=tuple(names[:2]), views=['matrix', 'roc', 'pairs', 'classes'], expanded=True)"
    )
    for w in (roc, matrix):
        for name in HOSTILE:
            expect(w.root).to_contain_text(name, use_inner_text=True)
        expect(w.root.locator("img, mjx-container, .MathJax")).to_have_count(0)


def test_close_removes_the_widget_and_all_that_it_made(lab, show):
    before = lab.eval(OPEN_WIDGETS)
    w = show("ew.ROCWidget(y, s, expanded=True, selected='fp')")
    matrix = show("ew.ConfusionMatrixWidget(y, s > 0.5, y_score=s)", "m")
    drag_and_hover(lab, w, 0.2)
    lab.page.mouse.click(*matrix.cell("0", "1"))
    lab.wait_until("m.selected")
    lab.run("w.close(); m.close(); w.close()")
    expect(lab.page.locator(".ew-root, .bqplot")).to_have_count(0)
    assert lab.eval(OPEN_WIDGETS) == before


def test_the_saved_picture_follows_a_gesture_unseen_and_hides_no_other_output(lab, show):
    w = Shown(lab, lab.run(f"w = {ROC}\ndisplay(w)\nprint('my own output')"))
    w.output.evaluate(
        """output => {
            window.heights = new Set();
            new ResizeObserver(() => heights.add(output.offsetHeight)).observe(output);
        }"""
    )
    eventually(lambda: [text[-5:] for text in saved_pictures(lab)], ["≥ 0.5"])
    w.type("Threshold", "0.3")
    eventually(lambda: [text[-5:] for text in saved_pictures(lab)], ["≥ 0.3"])
    expect(w.output.locator(".jp-RenderedImage img")).to_be_hidden()
    expect(w.output.get_by_text("my own output")).to_be_visible()
    assert lab.page.evaluate("heights.size") == 1


def test_a_reloaded_page_has_working_widgets(lab, show):
    w, matrix = show(ROC), show("ew.ConfusionMatrixWidget(y, s > 0.5)", "m")
    drag_and_hover(lab, w, 0.2)
    lab.reload()
    w.wait_for_paint()
    matrix.wait_for_paint()
    w.expect_true_counts()
    drag_and_hover(lab, w, 0.8)
    lab.page.mouse.move(*matrix.cell("1", "0"))
    lab.wait_until("m.hovered == (1, 0)")


def test_after_a_restart_the_old_widget_is_harmless_and_its_cell_runs_again(lab, show):
    code = "import evalwidgets as ew\nw = ew.ROCWidget([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])\nw"
    w = Shown(lab, lab.run(code))
    lab.restart_kernel()
    expect(w.root).not_to_have_css("opacity", "1")
    lab.drag(w.handle("roc"), w.spot("roc", 1, 1))
    lab.page.mouse.click(*w.spot("roc", 0.2, 0.2))
    lab.page.mouse.move(*w.spot("roc", 2, 0.5), steps=4)
    lab.run_again(-1)
    w.wait_for_paint()
    lab.drag(w.handle("roc"), w.spot("roc", 1, 1))
    eventually(w.counts, [2, 2, 0, 0])
