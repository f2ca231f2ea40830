"""A widget on the page, read as a person reads it: by its ticks, its marks and its numbers."""

from collections.abc import Callable
from typing import Any

from playwright.sync_api import Locator, expect

from tests.browser.lab import PATIENCE, Lab, poll

CELLS = ("tp", "fp", "fn", "tn")
XY = tuple[float, float]

_TICKS = """(view, upright) => [...view.querySelectorAll(".axis .tick")]
    .filter(tick => tick.querySelector("line").hasAttribute("x2") === upright)
    .map(tick => [tick.textContent, tick.getScreenCTM()[upright ? "f" : "e"]])"""

_DISTANCE_TO_CURVE = """(view, [x, y]) => {
    const width = line => parseFloat(getComputedStyle(line).strokeWidth);
    const curve = [...view.querySelectorAll("path.line")].sort((a, b) => width(b) - width(a))[0];
    const length = curve.getTotalLength(), toScreen = curve.getScreenCTM();
    return Math.min(...Array.from({length: 400}, (_, step) => {
        const point = curve.getPointAtLength(length * step / 399).matrixTransform(toScreen);
        return Math.hypot(point.x - x, point.y - y);
    }));
}"""

_PAINTED = """(root, margins) => Object.entries(margins).every(([name, margin]) => {
    const figure = root.querySelector(`.ew-${name} > .bqplot`);
    const width = figure?.querySelector(".plotarea_background")?.getBBox().width;
    return Math.abs(width + margin - figure?.clientWidth) <= 1
        && figure.querySelector("path.line[d]") && figure.querySelector(".tick");
})"""

_CENTRES = """elements => elements.map(element => element.getBoundingClientRect())
    .map(box => [box.x + box.width / 2, box.y + box.height / 2])"""


def eventually(read: Callable[[], Any], wanted: Any) -> None:
    """Wait until `read()` equals `wanted`."""
    if not poll(lambda: read() == wanted, PATIENCE):
        raise AssertionError(f"Still {read()!r}, not {wanted!r}")


def centre(element: Locator) -> XY:
    """Return the middle of an element, in the viewport."""
    # An element that a redraw replaces between finding and measuring it has no box.
    box: dict[str, float] = {}
    poll(lambda: box.update(element.bounding_box() or {}) or box, PATIENCE)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Shown:
    """The output of a cell that shows the kernel's variable `name`."""

    def __init__(self, lab: Lab, output: Locator, name: str = "w") -> None:
        self.lab, self.output, self.name = lab, output, name
        self.root = output.locator(".ew-root")
        self.wait_for_paint()

    def wait_for_paint(self) -> None:
        """Wait until each chart has its marks, and is drawn at the size that it was given."""
        self.root.locator("section").first.wait_for()
        margins = (
            "{name: live.chart.frame.left + live.chart.frame.right"
            f" for name, live in {self.name}._board._charts.items()}}"
        )
        eventually(lambda: self.root.evaluate(_PAINTED, self.lab.eval(margins)), True)
        self.wait_for_rest()

    def wait_for_rest(self) -> None:
        """Wait until the kernel's answers have arrived and two frames in a row are the same."""
        self.lab.wait_until(f"not {self.name}._board.throttle._waiting")
        still = """async root => {
            const frame = () => new Promise(requestAnimationFrame), before = root.innerHTML;
            await frame(); await frame(); await frame();
            return before === root.innerHTML;
        }"""
        eventually(lambda: self.root.evaluate(still), True)

    def view(self, name: str) -> Locator:
        return self.root.locator(f".ew-{name}")

    def number(self, metric: str) -> Locator:
        return self.root.locator(f'[data-metric="{metric}"]').first

    def tile(self, metric: str) -> Locator:
        """Return the box around a number."""
        return self.number(metric).locator("..")

    def button(self, text: str) -> Locator:
        return self.root.get_by_role("button", name=text, exact=True)

    def control(self, label: str) -> Locator:
        return self.root.get_by_label(label, exact=True)

    def type(self, label: str, text: str) -> None:
        """Replace what a box holds, and press Enter."""
        self.control(label).click()
        keyboard = self.lab.page.keyboard
        keyboard.press("ControlOrMeta+a")
        keyboard.type(text)
        keyboard.press("Enter")

    def lit(self) -> set[str]:
        """Return the metrics whose boxes are lit."""
        numbers = self.root.locator(".ew-lit > [data-metric]")
        return set(numbers.evaluate_all("all => all.map(number => number.dataset.metric)"))

    def ticks(self, view: str, axis: str) -> dict[str, float]:
        """Return where each tick of the "x" or "y" axis is, by its text."""
        return dict(self.view(view).evaluate(_TICKS, axis == "y"))

    def cell(self, true: str, predicted: str) -> XY:
        """Return the middle of a cell of the large matrix."""
        return self.ticks("matrix", "x")[predicted], self.ticks("matrix", "y")[true]

    def spot(self, view: str, across: float, up: float) -> XY:
        """Return the place at these shares of a chart's width and height."""
        box = self.view(view).locator(".plotarea_background").bounding_box()
        return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]

    def handle(self, view: str) -> XY:
        """Return where a chart can be grabbed."""
        handles = self.view(view).locator('.dot[style*="fill: transparent"]')
        handles.first.wait_for(state="attached")
        places = handles.evaluate_all(_CENTRES)
        return tuple(places[len(places) // 2])

    def marker(self, view: str) -> XY:
        """Return where the visible marker of a curve is."""
        return centre(self.view(view).locator('.dot[style*="fill: var(--ew-ink)"]').last)

    def distance_to_curve(self, view: str) -> float:
        """Return how many pixels the marker is from the boldest line."""
        return self.view(view).evaluate(_DISTANCE_TO_CURVE, self.marker(view))

    def counts(self) -> list[int]:
        """Return TP, FP, FN and TN as the page has them."""
        read = "(root, cells) => cells.map(c => root.querySelector(`[data-metric=${c}]`).innerText)"
        return [int(text.replace(",", "")) for text in self.root.evaluate(read, list(CELLS))]

    def expect_true_counts(self, truth: str = "y", score: str = "s") -> None:
        """Wait until the page shows what NumPy counts at the kernel's threshold."""
        counted = f"count({truth}, {score}, {self.name}.threshold)"
        eventually(lambda: self.counts() == self.lab.eval(counted), True)

    def expect_rate(self, metric: str, rate: float) -> None:
        expect(self.number(metric)).to_have_text(f"{rate:.3f}")
