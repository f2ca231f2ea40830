"""Nothing overlaps, is cut off or moves, in a 900 px cell and in narrow windows."""

import pytest

from tests.browser.shown import centre, eventually

WINDOWS = (1080, 700, 600)
NAMES = [f"{'comp.os.ms-windows.misc'[: 4 + at]}{at}" for at in range(20)]
MANY = (
    "ew.ConfusionMatrixWidget(np.arange(2000) % 20, y_score=random.random((2000, 20)),"
    f" display_labels={NAMES}, views=['matrix', 'roc', 'pairs', 'classes'], explain={{}})"
)
WIDGETS = {
    "roc": "ew.ROCWidget(y, {'strong': s, 'weak': weak}, groups=weak > 0.5, intervals=True,"
    " explain=True, expanded=True, views=['distribution', 'roc', 'matrix', 'det', 'models'])",
    "verification": "ew.VerificationWidget(s[y == 1], random.beta(1, 9, 2_000_000))",
    "matrix": MANY.format(False),
}

FAULTS = """root => {
    const faults = [], edge = root.getBoundingClientRect();
    const name = element => `${element.getAttribute("class")}: ${element.textContent.slice(0, 30)}`;
    const all = selector => [...root.querySelectorAll(selector)].filter(e => e.checkVisibility());
    for (const element of all("section, section *, svg text, select, input, button")) {
        const box = element.getBoundingClientRect();
        if (box.width && (box.left < edge.left - 1 || box.right > edge.right + 1))
            faults.push(`outside: ${name(element)}`);
        const shortened = getComputedStyle(element).textOverflow === "ellipsis";
        if (element.closest("section") && !shortened
            && element.scrollWidth > element.clientWidth + 1)
            faults.push(`too wide: ${name(element)}`);
    }
    for (const element of all("section > :is(header, p, div)"))
        if (element.scrollHeight > element.clientHeight + 2)
            faults.push(`too tall: ${name(element)}`);
    const upright = all("svg text").filter(text => text.textContent && !text.getScreenCTM().b);
    for (const group of [all("section, .ew-plot"), upright])
        group.forEach((first, at) => group.slice(at + 1).forEach(second => {
            const a = first.getBoundingClientRect(), b = second.getBoundingClientRect();
            if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
                && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3)
                faults.push(`overlap: ${name(first)} and ${name(second)}`);
        }));
    return faults;
}"""

PLACES = """root => [...root.querySelectorAll("section, .ew-plot, select, .ew-tiled td b")]
    .map(element => element.getBoundingClientRect())
    .map(box => [box.x, box.y, box.width, box.height].map(Math.round))"""


@pytest.mark.parametrize("name", WIDGETS)
def test_nothing_overlaps_or_is_cut_off(lab, show, name):
    w = show(WIDGETS[name])
    for width in WINDOWS:
        lab.resize(width, 3200)  # bqplot redraws only what is in sight.
        w.wait_for_paint()
        eventually(lambda: w.root.evaluate(FAULTS), [])


@pytest.mark.parametrize("explain", [False, True])
def test_nothing_moves_with_the_threshold_or_the_pointer(lab, show, explain):
    lab.resize(WINDOWS[0], 1600)
    w = show(f"ew.ROCWidget(y, s, explain={explain}, intervals={explain})")
    places = w.root.evaluate(PLACES)
    for threshold, metric in [(2.0, "precision"), (0.97, "f1"), (0.0, "tn")]:
        lab.eval(f"setattr(w, 'threshold', {threshold})")
        lab.page.mouse.move(*centre(w.tile(metric)))
        eventually(lambda metric=metric: metric in w.lit(), True)
        assert w.root.evaluate(PLACES) == places
        assert w.root.evaluate(FAULTS) == []


@pytest.mark.parametrize("explain", [False, True])
def test_the_readout_is_beside_a_large_matrix_and_nothing_moves_on_hover(lab, show, explain):
    lab.resize(WINDOWS[0], 1600)
    w = show(MANY.format(explain))
    assert w.view("readout").bounding_box()["x"] > w.spot("matrix", 1, 0)[0]
    places = w.root.evaluate(PLACES)
    names = list(w.ticks("matrix", "y"))
    for row, column in [(0, 0), (19, 18)]:
        lab.page.mouse.click(*w.cell(names[row], names[column]))
        lab.wait_until(f"w.selected == ({row}, {column})")
        lab.page.mouse.move(*centre(w.tile("f1")))
        eventually(lambda: "f1" in w.lit(), True)
        assert w.root.evaluate(PLACES)[: len(places)] == places
        assert w.root.evaluate(FAULTS) == []


def test_the_marker_and_the_numbers_follow_the_theme(lab, show):
    w = show("ew.ROCWidget(y, s)")
    reds = """root => [
        getComputedStyle(root.querySelector('.ew-roc .dot[style*="fill: var(--ew-ink)"]')).fill,
        getComputedStyle(root.querySelector("[data-metric=tpr]")).color,
        getComputedStyle(root.querySelector(".plotarea_background")).fill,
    ].map(color => parseInt(color.match(/\\d+/)) > 128)"""
    assert w.root.evaluate(reds) == [False, False, True]
    lab.set_theme("dark")
    eventually(lambda: w.root.evaluate(reds), [True, True, False])
