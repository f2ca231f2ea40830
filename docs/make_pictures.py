"""Take the docs' pictures, and the README's animation of a real drag, in JupyterLab.

Each shows the first example of its page. Run `python -m docs.make_pictures` from the root.
"""

import io
import math
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator, expect

from tests.browser.lab import Lab, open_lab
from tests.test_docs import python_blocks

DOCS = Path(__file__).parent
FRAMES = 44


def first_example(lab: Lab, page: Path) -> Locator:
    """Run a page's first block, and return its widget once it is drawn."""
    lab.clear()
    widget = lab.run(python_blocks(page)[0].strip() + "\n").locator(".ew-root")
    expect(widget.locator(".ew-plot").last.locator(".tick").first).to_be_attached()
    widget.scroll_into_view_if_needed()
    return widget


def picture(lab: Lab, widget: Locator) -> Image.Image:
    """Return a screenshot once two in a row are alike."""
    before, now = None, widget.screenshot()
    while now != before:
        lab.page.wait_for_timeout(150)
        before, now = now, widget.screenshot()
    return Image.open(io.BytesIO(now)).convert("RGB")


def animate(lab: Lab, widget: Locator) -> None:
    """Drag the line in the distributions there and back."""
    box = widget.locator('.ew-distribution .dot[style*="transparent"]').nth(9).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    lab.page.mouse.move(x, y)
    lab.page.mouse.down()
    frames = []
    for step in range(FRAMES):
        lab.page.mouse.move(x - 100 * math.sin(2 * math.pi * step / FRAMES), y)
        frames.append(picture(lab, widget))
    lab.page.mouse.up()
    first, *rest = (frame.quantize(255) for frame in frames)
    first.save(DOCS / "images/drag.gif", save_all=True, append_images=rest, duration=110, loop=0)


def main() -> None:
    """Write every picture."""
    with open_lab() as lab:
        lab.resize(1120, 1500)
        animate(lab, first_example(lab, DOCS.parent / "README.md"))
        for name, page, state in (
            ("roc", "roc-widget", "None"),
            ("verification", "verification-widget", "setattr(v, 'goal', 'far <= 0.001')"),
            ("matrix", "confusion-matrix-widget", "m.set_trait('selected', (3, 8))"),
        ):
            widget = first_example(lab, DOCS / f"{page}.md")
            lab.eval(state)
            lab.page.mouse.move(0, 0)
            picture(lab, widget).save(DOCS / f"images/{name}.png", optimize=True)


if __name__ == "__main__":
    main()
