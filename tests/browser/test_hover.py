"""Hovering and pinning the cells and rates of the threshold widgets."""

from playwright.sync_api import expect

from tests.browser.shown import centre, eventually

ROC = "ew.ROCWidget(y, s)"


def strong_areas(w):
    """Return the cells whose colour is at full strength in the distributions."""
    return set(
        w.root.evaluate(
            """root => ["tp", "fp", "fn", "tn"].filter(cell => {
                const tile = root.querySelector(`[data-metric=${cell}]`).parentElement;
                return [...root.querySelectorAll(".ew-distribution path.line")]
                    .map(area => getComputedStyle(area))
                    .some(({fill, fillOpacity}) =>
                        fill === getComputedStyle(tile).borderTopColor && fillOpacity === "1");
            })"""
        )
    )


def test_a_cell_lights_its_area_and_rates_and_a_rate_its_cells(lab, show):
    w = show(ROC)
    for metric, lit, areas in [
        ("tp", {"tp", "tpr", "precision", "f1"}, {"tp"}),
        ("tn", {"tn", "fpr"}, {"tn"}),
        ("precision", {"precision", "tp", "fp"}, {"tp", "fp"}),
    ]:
        lab.page.mouse.move(*centre(w.tile(metric)))
        eventually(w.lit, lit)
        eventually(lambda: strong_areas(w), areas)
        assert lab.eval("w.hovered") == metric
    lab.page.mouse.move(0, 0)
    eventually(w.lit, set())
    eventually(lambda: strong_areas(w), {"tp", "fp", "fn", "tn"})


def test_nothing_stays_lit_after_a_click_or_a_fast_pass(lab, show):
    w = show(ROC)
    mouse = lab.page.mouse
    tp, tn, fn = (centre(w.tile(cell)) for cell in ("tp", "tn", "fn"))
    mouse.click(*tp)
    lab.wait_until("w.selected == 'tp'")
    mouse.move(*tn)
    eventually(w.lit, {"tn", "fpr"})
    for _ in range(8):
        mouse.move(*fn)
        eventually(lambda: "fn" in w.lit(), True)
        mouse.move(*tn, steps=2)
        mouse.move(0, 0)
        eventually(w.lit, set())
    assert lab.eval("w.hovered, w.selected") == [None, "tp"]


def test_formulas_hold_the_counts_and_hovering_explains_them(lab, show):
    w = show("ew.ROCWidget(y, s, explain=True)")
    tp, _, fn, _ = w.counts()
    expect(w.tile("tpr")).to_contain_text(f"{tp} + {fn}")
    w.tile("tpr").hover()
    expect(w.tile("tp")).to_contain_text("above and below")
    expect(w.tile("fn")).to_contain_text("below the line")
    expect(w.view("readout").locator("p").first).to_contain_text(f"{tp + fn}")


def test_a_pinned_cell_pages_through_its_rows_and_follows_the_threshold(lab, show):
    w = show("ew.ROCWidget(y, s, data={'note': [f'row-{i}' for i in range(len(y))]})")
    worst = lab.eval("[i for i in np.argsort(-s) if y[i] == 0 and s[i] >= 0.5]")
    notes = w.view("rows").get_by_text("row-")
    w.tile("fp").click()
    expect(notes).to_have_text([f"row-{i}" for i in worst[:10]])
    w.button("Next ›").click()
    expect(notes).to_have_text([f"row-{i}" for i in worst[10:20]])
    assert lab.eval("w.selected_rows") == worst
    w.type("Threshold", "0.9")
    expect(w.view("heading")).to_contain_text(f"of {lab.eval('count(y, s, 0.9)')[1]},")
    w.button("Close").click()
    expect(w.view("rows")).to_have_count(0)


def test_a_cell_is_pinned_and_let_go_from_the_keyboard(lab, show):
    w = show(ROC)
    w.tile("fn").press("Enter")
    expect(w.view("rows")).to_be_visible()
    assert lab.eval("w.selected") == "fn"
    w.tile("fn").press("Enter")
    expect(w.view("rows")).to_have_count(0)


def test_thumbnails_load(lab, show):
    w = show("ew.ROCWidget(y, s, images=random.random((len(y), 8, 8)))")
    w.tile("fn").click()
    pictures = w.view("thumbnail")
    eventually(lambda: pictures.count() > 5, True)
    eventually(lambda: pictures.evaluate_all("all => all.every(i => i.naturalWidth > 0)"), True)
