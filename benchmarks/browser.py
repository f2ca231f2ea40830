"""Latency, first paint and traffic in a real JupyterLab. `probe.js` does the timing."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from tests.browser.lab import Lab, open_lab

from .results import Result, faster, rows, within

_SETUP = f"""
import sys; sys.path.insert(0, {str(Path(__file__).parents[1])!r})
import matplotlib.pyplot as plt
from sklearn import metrics
import evalwidgets as ew
from benchmarks.data import class_scores, labels, scored
from benchmarks.rivals import bare_marker, interact_view
"""

_HANDLE = '.dot[style*="transparent"]'


@dataclass(frozen=True)
class Gesture:
    """What to hold, what to watch, and how far to go: pixels, or a share of what is hovered."""

    grab: str
    watch: str = ".ew-readout"
    reach: float = 90
    press: bool = True
    moves: int = 45
    patience: int = 400


ROC_DRAG = Gesture(f".ew-roc {_HANDLE}")
HOVER = Gesture(".ew-matrix image", reach=0.95, press=False)
LESSONS = {
    "ew.ROCWidget(y, s, explain=True)": ROC_DRAG,
    "ew.Exercise(ew.ROCWidget(y, s), 'recall >= 0.9')": ROC_DRAG,
    "ew.ROCByHand(y[:60], s[:60])": Gesture(".ew-dial-step .noUi-handle"),
    "ew.TwoBells()": Gesture(".ew-dial-balance .noUi-handle", reach=-50),
    "ew.VirusTest()": Gesture(".ew-dial-prevalence .noUi-handle"),
}


class Probe:
    """Times cells and gestures. Each cell replaces the last, whose widget is closed."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        lab.run(_SETUP)
        lab.page.evaluate((Path(__file__).parent / "probe.js").read_text("utf-8"))

    def paint(self, code: str, selector: str, count: int = 1, runs: int = 1) -> dict[str, float]:
        """Return the median run's seconds to paint, and its bytes."""
        found = []
        for _ in range(runs):
            self.lab.run("hasattr(globals().get('w'), 'close') and w.close()")
            self.lab.clear()
            options = {"code": f"w = {code}\nw", "selector": selector, "count": count}
            found.append(self.lab.page.evaluate("options => probe.paint(options)", options))
        middle = sorted(found, key=lambda run: run["ms"])[runs // 2]
        return middle | {"seconds": middle["ms"] / 1000}

    def sweep(self, code: str, gesture: Gesture) -> dict[str, float]:
        """Return the median seconds from a move to the page, and the bytes of an update."""
        self.paint(code, gesture.grab)
        found = self.lab.page.evaluate("options => probe.sweep(options)", vars(gesture))
        return found | {"seconds": median(found["latencies"]) / 1000}


def _in_browser(group: Callable[[Probe], Iterator[Result]]) -> Callable[[], Iterator[Result]]:
    """Give a group its own JupyterLab, and fail if the page or the kernel reports an error."""

    def run() -> Iterator[Result]:
        with open_lab() as lab:
            yield from group(Probe(lab))
            if lab.errors:
                raise RuntimeError("\n".join(lab.errors))

    return run


@_in_browser
def drags(probe: Probe) -> Iterator[Result]:
    """Time each gesture."""
    default = {}
    for n in (10**3, 10**4, 10**5, 10**7, 10**6):
        probe.lab.run(f"y, s = scored({n})")
        default[n] = probe.sweep("ew.ROCWidget(y, s)", ROC_DRAG)
    ours = default[10**6]["seconds"]
    slider = Gesture(".noUi-handle", "img", moves=20, reach=40, patience=2500)
    usual = probe.sweep("interact_view(y, s)", slider)["seconds"]
    bare = probe.sweep("bare_marker()", Gesture(".dot", ".widget-html"))["seconds"]
    yield faster("Drag, 1M rows", ours, usual, "`interact` with matplotlib", 6)
    yield within("Drag against a bare marker", ours, bare, "one marker and one label", 1.25)
    for n in (10**3, 10**5, 10**6, 10**7):
        base = default[10**4]["seconds"]
        yield within(f"Drag, {rows(n)} rows", default[n]["seconds"], base, "at 10k", 1.3)
    largest = default[10**7]
    detail = f"{largest['wire'] / 1000:.1f} kB with Jupyter's headers and status messages"
    yield Result("Sent for a move, 10M rows", largest["payload"] / 1000, " kB", detail, at_most=5)

    models = "{k: scored(len(y))[1] ** k * scored(len(y), seed=k)[1] ** 0.3 for k in (1, 2, 3)}"
    views = ["distribution", "roc", "matrix", "pr", "det"]
    others = {
        "Five views, three models, intervals": (
            f"ew.ROCWidget(y, {models}, views={views}, intervals=True)",
            ROC_DRAG,
            2,
        ),
        "Line in the distributions": (
            "ew.ROCWidget(y, s)",
            Gesture(f".ew-distribution {_HANDLE}"),
            None,
        ),
        "Slider": ("ew.ROCWidget(y, s)", Gesture(".noUi-handle"), None),
        "Drag with a cell's rows open": ("ew.ROCWidget(y, s, selected='fp')", ROC_DRAG, None),
        "VerificationWidget drag": (
            "ew.VerificationWidget(s[y == 1], s[y == 0])",
            Gesture(f".ew-tar {_HANDLE}", reach=-90),
            None,
        ),
    }
    for work, (code, gesture, target) in others.items():
        yield within(work, probe.sweep(code, gesture)["seconds"], ours, "default drag", target)

    few, many = (
        probe.sweep(f"ew.ConfusionMatrixWidget(*labels(50_000, {k}))", HOVER)["seconds"]
        for k in (10, 1000)
    )
    yield within("Hover to readout, 1,000 classes", many, few, "10 classes", 1.5)


@_in_browser
def lessons(probe: Probe) -> Iterator[Result]:
    """Time each lesson's main gesture against the default drag."""
    probe.lab.run("y, s = scored(1000)")
    default = probe.sweep("ew.ROCWidget(y, s)", ROC_DRAG)["seconds"]
    for code, gesture in LESSONS.items():
        yield within(
            f"`{code}`", probe.sweep(code, gesture)["seconds"], default, "default drag", 1.5
        )


@_in_browser
def paints(probe: Probe) -> Iterator[Result]:
    """Time a cell from its run to its picture, in a kernel that has drawn before."""
    for n in (10**3, 10**5, 10**6, 10**7):
        probe.lab.run(f"y, s = scored({n})")
        ours = probe.paint("ew.ROCWidget(y, s)", _HANDLE, count=13, runs=3)
        theirs = probe.paint("metrics.RocCurveDisplay.from_predictions(y, s)", "img", runs=3)
        work, target = f"First paint, {rows(n)} rows", 1 if n == 10**6 else None
        yield faster(work, ours["seconds"], theirs["seconds"], "`RocCurveDisplay`", target)
    detail = "headers and the picture for saved notebooks included"
    yield Result("Sent to open, 10M rows", ours["wire"] / 1000, " kB", detail, at_most=300)

    times = {}
    for classes in (10, 1000, 5000, 100):
        probe.lab.run(f"true, predicted = labels(50_000, {classes})")
        code = "ew.ConfusionMatrixWidget(true, predicted)"
        times[classes] = probe.paint(code, ".ew-matrix image[transform]", runs=3)["seconds"]
    theirs = probe.paint("metrics.ConfusionMatrixDisplay.from_predictions(true, predicted)", "img")
    yield faster(
        "First paint, 100 classes", times[100], theirs["seconds"], "`ConfusionMatrixDisplay`", 10
    )
    yield within("First paint, 1,000 classes", times[1000], times[10], "10 classes", 3)
    yield within("First paint, 5,000 classes", times[5000], times[10], "10 classes", None)
