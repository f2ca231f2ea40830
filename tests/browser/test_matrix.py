"""`ConfusionMatrixWidget` under the mouse, from three classes to a thousand."""

import pytest
from playwright.sync_api import expect

from tests.browser.shown import centre, eventually

PETS = "ew.ConfusionMatrixWidget(true, called, views=['matrix', 'pairs', 'classes'])"
THOUSAND = "ew.ConfusionMatrixWidget(many, guess, display_labels=[f'c{i}' for i in range(1000)])"
DATA = """
cells = np.repeat(np.arange(9), [8, 1, 0, 2, 12, 6, 0, 3, 9])
true, called = np.array(["bird", "cat", "dog"])[[cells // 3, cells % 3]]
many = np.arange(20_000) % 1000
guess = np.where(np.arange(20_000) < 15_000, many, (many + 3) % 1000)
"""
OVERALL = "29 of 41 rows are correct"
CAT_AS_DOG = "6 of 20 “cat” rows were taken for “dog”"


@pytest.fixture(autouse=True)
def _data(lab, show):
    lab.eval(f"exec({DATA!r}, globals())")


def sentence(w):
    return w.view("readout").locator("header")


def test_hover_reads_a_cell_a_click_pins_it_and_leaving_restores(lab, show):
    w = show(PETS)
    mouse = lab.page.mouse
    mouse.move(*w.cell("cat", "dog"))
    expect(sentence(w)).to_contain_text(CAT_AS_DOG)
    assert w.counts() == [12, 4, 8, 17]
    w.expect_rate("precision", 12 / 16)
    expect(w.view("pairs").locator(".ew-lit")).to_have_text(["cat", "dog", "6", "30%"])
    expect(w.view("classes").locator(".ew-lit").first).to_have_text("cat")
    mouse.move(0, 0)
    expect(sentence(w)).to_contain_text(OVERALL)

    mouse.click(*w.cell("cat", "dog"))
    mouse.move(*w.cell("bird", "bird"))
    expect(sentence(w)).to_contain_text("8 of 9 “bird”")
    mouse.move(0, 0)
    expect(sentence(w)).to_contain_text(CAT_AS_DOG)
    assert lab.eval("w.hovered, w.selected") == [None, ["cat", "dog"]]
    assert lab.eval("w.selected_rows") == list(range(23, 29))
    mouse.click(*w.cell("cat", "dog"))
    mouse.move(0, 0)
    expect(sentence(w)).to_contain_text(OVERALL)


def test_the_tables_lead_to_the_matrix_and_sort(lab, show):
    w = show(PETS)
    w.view("pairs").get_by_role("button").first.hover()
    expect(sentence(w)).to_contain_text(CAT_AS_DOG)
    w.view("classes").get_by_role("button", name="dog").click()
    lab.wait_until("w.selected == ('dog', 'dog')")
    names = w.view("classes").locator("tr + tr th button")
    for order in (["bird", "dog", "cat"], ["cat", "dog", "bird"]):
        w.view("classes").get_by_role("button", name="Support").click()
        expect(names).to_have_text(order)
    w.control("Show").select_option(index=1)
    expect(w.view("matrix").get_by_text("0.30", exact=True)).to_be_visible()
    assert lab.eval("w.normalize") == "true"


def test_the_roc_and_the_eer_follow_the_hover(lab, show):
    lab.run("scores = random.random((41, 3)) + 0.4 * np.eye(3)[cells // 3]")
    w = show("ew.ConfusionMatrixWidget(true, called, y_score=scores)")
    lab.page.mouse.move(*w.cell("dog", "dog"))
    auc = lab.eval("np.mean(scores[true == 'dog', 2, None] > scores[true != 'dog', 2])")
    w.expect_rate("auc", auc)
    w.expect_rate("eer", lab.eval("ew.Scores.from_predictions(true == 'dog', scores[:, 2]).eer"))
    expect(w.view("roc")).to_contain_text(f"AUC {auc:.3f}")


def test_a_thousand_classes_hover_search_scroll_and_zoom(lab, show):
    w = show(THOUSAND)
    mouse = lab.page.mouse
    mouse.move(*w.cell("c504", "c504"))
    lab.wait_until("w.hovered and w.hovered[0] == w.hovered[1] and abs(w.hovered[0] - 504) < 10")
    top = w.view("matrix").bounding_box()["y"]
    w.type("Find", "C700")
    eventually(lambda: {"c700", "c703"} <= w.ticks("matrix", "x").keys(), True)
    w.wait_for_paint()
    assert w.view("matrix").bounding_box()["y"] == top
    mouse.move(*w.cell("c700", "c703"))
    expect(sentence(w)).to_contain_text("5 of 20 “c700” rows were taken for “c703”")

    rows = w.root.get_by_role("slider").first
    lab.drag(centre(rows), (0, centre(rows)[1]))
    eventually(lambda: "c0" in w.ticks("matrix", "y"), True)
    assert lab.eval("w.window") == [0, 692, 16]
    for button, size in [("Zoom out", 48), ("Zoom out", 144), ("Zoom in", 48)]:
        w.button(button).click()
        lab.wait_until(f"w.window[2] == {size}")
    w.type("Find", "unicorn")
    expect(w.view("error")).to_have_text("No class is called “unicorn”.")


def test_the_pointer_finds_its_cell_after_new_sizes_of_data_and_window(lab, show):
    w = show(PETS)
    lab.page.mouse.click(*w.cell("cat", "dog"))
    lab.wait_until("w.selected")
    lab.page.mouse.move(0, 0)
    lab.run("w.set_data(many, guess)")
    expect(sentence(w)).to_contain_text("15,000 of 20,000")
    expect(w.button("Zoom in")).to_be_visible()
    lab.run("w.set_data(many % 20, guess % 20)")
    lab.resize(520, 1600)
    eventually(lambda: list(w.ticks("matrix", "y")), [str(at) for at in range(20)])
    w.wait_for_paint()
    lab.page.mouse.move(*w.cell("18", "19"))
    lab.wait_until("w.hovered == (18, 19)")
    lab.run("w.set_data(true, called)")
    eventually(lambda: list(w.ticks("matrix", "x")), ["bird", "cat", "dog"])
    w.wait_for_paint()
    lab.page.mouse.move(*w.cell("cat", "dog"))
    expect(sentence(w)).to_contain_text(CAT_AS_DOG)


def test_the_names_are_right_after_changes_in_quick_succession(lab, show):
    w = show(THOUSAND)
    lab.run("for size in (30, 20, 10):\n  for top in (5, 50, 500): w.window = (top, top, size)")
    w.wait_for_paint()
    for axis in "xy":
        eventually(lambda a=axis: list(w.ticks("matrix", a)), [f"c{i}" for i in range(500, 510)])
