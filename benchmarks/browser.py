"""Latency, first paint and traffic in a real JupyterLab. `probe.js` does the timing."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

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

_ROUNDS = 3
_HANDLE = '.dot[style*="transparent"]'


@dataclass(frozen=True)
class Gesture:
    """What to hold, what to watch, and how far to go: pixels, or a share of what is hovered."""

    grab: str
    watch: str = ".ew-readout"
    reach: float = 90
    press: bool = True
    moves: int = 40
    patience: int = 300


ROC_DRAG = Gesture(f".ew-roc {_HANDLE}")
HOVER = Gesture(".ew-matrix image", reach=0.95, press=False)
LESSONS = {
    "ew.ROCWidget(y, s, explain=True)": ROC_DRAG,
    "ew.Exercise(ew.ROCWidget(y, s), 'recall >= 0.9')": ROC_DRAG,
    "ew.ROCByHand(y[:60], s[:60])": Gesture(".ew-dial-step .noUi-handle", ".ew-lesson"),
    "ew.TwoBells()": Gesture(".ew-dial-balance .noUi-handle", ".ew-lesson", reach=-50),
    "ew.VirusTest()": Gesture(".ew-dial-prevalence .noUi-handle", ".ew-lesson"),
}


class Probe:
    """Times cells and gestures. Each cell replaces the last, whose widget is closed."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        lab.resize(1280, 800)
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

    def sweeps(self, cases: Mapping[Any, tuple[str, Gesture]]) -> dict[Any, dict[str, float]]:
        """Return each case's median seconds from a move to the page, and the bytes of an update.

        The cases take turns, so that a change in the machine's speed touches them all.
        """
        runs: dict[Any, list[dict[str, Any]]] = {name: [] for name in cases}
        for _ in range(_ROUNDS):
            for name, (code, gesture) in cases.items():
                self.paint(code, gesture.grab)
                runs[name].append(self.lab.page.evaluate("o => probe.sweep(o)", vars(gesture)))
        return {
            name: found[0] | {"seconds": median(t for run in found for t in run["latencies"]) / 1e3}
            for name, found in runs.items()
        }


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
    sizes = (10**3, 10**4, 10**5, 10**6, 10**7)
    probe.lab.run(f"data = {{n: scored(n) for n in {sizes}}}; y, s = data[10**6]")
    models = "{k: s ** k * scored(len(y), seed=k)[1] ** 0.3 for k in (1, 2, 3)}"
    views = ["distribution", "roc", "matrix", "pr", "det"]
    busy = "Five views, three models, intervals"
    others = {
        busy: (f"ew.ROCWidget(y, {models}, views={views}, intervals=True)", ROC_DRAG),
        "Line in the distributions": ("ew.ROCWidget(y, s)", Gesture(f".ew-distribution {_HANDLE}")),
        "Slider": ("ew.ROCWidget(y, s)", Gesture(".noUi-handle")),
        "Drag with a cell's rows open": ("ew.ROCWidget(y, s, selected='fp')", ROC_DRAG),
        "`VerificationWidget` drag": (
            "ew.VerificationWidget(s[y == 1], s[y == 0])",
            Gesture(f".ew-tar {_HANDLE}", reach=-90),
        ),
    }
    slider = Gesture(".noUi-handle", "img", moves=12, reach=40, patience=2000)
    found = probe.sweeps(
        {n: (f"ew.ROCWidget(*data[{n}])", ROC_DRAG) for n in sizes}
        | {"bare": ("bare_marker()", Gesture(".dot", ".widget-html"))}
        | others
        | {"interact": ("interact_view(y, s)", slider)}
        | {k: (f"ew.ConfusionMatrixWidget(*labels(50_000, {k}))", HOVER) for k in ("10", "1000")}
    )
    times = {name: run["seconds"] for name, run in found.items()}
    ours, largest = times[10**6], found[10**7]
    yield faster("Drag, 1M rows", ours, times["interact"], "`interact` with matplotlib", 6)
    yield within("Drag against a bare marker", ours, times["bare"], "one marker, one label", 1.25)
    for n in (10**3, 10**5, 10**6, 10**7):
        yield within(f"Drag, {rows(n)} rows", times[n], times[10**4], "at 10k", 1.3)
    detail = f"{largest['wire'] / 1000:.1f} kB with Jupyter's headers and status messages"
    yield Result("Sent for a move, 10M rows", largest["payload"] / 1000, " kB", detail, at_most=5)
    for work in others:
        yield within(work, times[work], ours, "default drag", 2 if work == busy else None)
    yield within("Hover to readout, 1,000 classes", times["1000"], times["10"], "10 classes", 1.5)


@_in_browser
def lessons(probe: Probe) -> Iterator[Result]:
    """Time each lesson's main gesture against the default drag."""
    probe.lab.run("y, s = scored(1000)")
    default = "ew.ROCWidget(y, s)"
    cases = {default: ROC_DRAG} | LESSONS
    found = probe.sweeps({code: (code, gesture) for code, gesture in cases.items()})
    for code in LESSONS:
        yield within(
            f"`{code}`", found[code]["seconds"], found[default]["seconds"], "default drag", 1.5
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
