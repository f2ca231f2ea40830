"""`savefig`: its files, its layout, and its agreement with the live figure."""

from itertools import combinations

import bqplot
import matplotlib.style
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from evalwidgets import ConfusionMatrixWidget, InputError, ROCWidget, VerificationWidget
from tests.widgets import matrix_screen as screen
from tests.widgets.matrix_screen import noisy

EVERY_VIEW = ["matrix", "roc", "pairs", "classes"]
Y, SCORES = noisy(2, 300)
S = SCORES[:, 1]


def matrix_of(classes, **options):
    y, scores = noisy(classes, 20 * classes)
    return ConfusionMatrixWidget(y, y_score=scores, **options)


WIDGETS = {
    "matrix": lambda: matrix_of(4, hovered=(1, 2)),
    "roc": lambda: ROCWidget(Y, S, explain=True),
    "verification": lambda: VerificationWidget(S[Y == 1], S[Y == 0]),
}
HARD_TO_FIT = {
    "wide letters": lambda: matrix_of(
        2, display_labels=["W" * 59 + c for c in "ab"], hovered=(0, 1)
    ),
    "13": lambda: matrix_of(13, normalize="true", cmap="Greys", title="Thirteen classes " * 9),
    "20": lambda: matrix_of(
        20, display_labels=[f"a rather long class name {at}" for at in range(20)], views=EVERY_VIEW
    ),
    "30": lambda: matrix_of(30, log_scale=True),
    "100": lambda: matrix_of(100, mistakes_only=True, normalize="all"),
    "large counts": lambda: ConfusionMatrixWidget.from_matrix(
        np.full((3, 3), 123_456_789), hovered=(0, 1), explain=True
    ),
}


def texts_of(figure):
    found = [text for ax in figure.axes for text in ax.texts]
    for ax in (ax for ax in figure.axes if ax.axison):
        found += [ax.title, ax.xaxis.label, ax.yaxis.label]
        found += [*ax.get_xticklabels(), *ax.get_yticklabels()]
        found += ax.get_legend().get_texts() if ax.get_legend() else []
    return [text for text in found if text.get_text().strip()]


@pytest.mark.parametrize("name", WIDGETS)
def test_files_are_written_and_matplotlib_is_left_alone(show, tmp_path, name):
    from matplotlib import pyplot

    widget, before = (
        show(via=WIDGETS[name]),
        (dict(dict.items(matplotlib.rcParams)), pyplot.get_fignums()),
    )
    for suffix, start in (("PNG", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")):
        widget.savefig(tmp_path / f"figure.{suffix}", dpi=50)
        assert (tmp_path / f"figure.{suffix}").read_bytes().startswith(start)
    assert b"/Type3" not in (tmp_path / "figure.pdf").read_bytes()
    assert (dict(dict.items(matplotlib.rcParams)), pyplot.get_fignums()) == before


def test_refusals_write_nothing(show, tmp_path):
    widget = show([0, 1], [0, 1])
    with pytest.raises(InputError, match="must end in"):
        widget.savefig(tmp_path / "figure.doc")
    with pytest.raises(InputError, match="view"):
        widget.savefig(tmp_path / "figure.png", view="roc")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", WIDGETS | HARD_TO_FIT)
def test_no_text_is_clipped_or_overlaps_or_asks_for_a_gesture(show, name):
    figure = show(via=(WIDGETS | HARD_TO_FIT)[name]).savefig()
    figure.set_dpi(200)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    boxes = {text: text.get_window_extent(canvas.get_renderer()) for text in texts_of(figure)}
    for text, box in boxes.items():
        assert figure.bbox.contains(*box.p0), text
        assert figure.bbox.contains(*box.p1), text
        assert not any(word in text.get_text() for word in ("Hover", "click", "Next", "page "))
    # The boxes of slanted names overlap where their letters do not.
    level = [
        (text, box.padded(-1).extents)
        for text, box in boxes.items()
        if not text.get_rotation() % 90
    ]
    for (first, a), (second, b) in combinations(level, 2):
        assert not (a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]), (first, second)


def corners(x, y):
    return frozenset(zip(np.round(x, 4).tolist(), np.round(y, 4).tolist(), strict=True))


@pytest.mark.parametrize(
    ("name", "view"),
    [("matrix", "matrix"), ("matrix", "roc"), ("roc", "roc"), ("verification", "distribution")],
)
def test_both_renderers_draw_the_same_marks(show, name, view):
    widget = show(via=WIDGETS[name])
    (ax,) = widget.savefig(view=view).axes
    lines = [line.get_data() for line in ax.lines if line.get_linestyle() != "None"]
    static = {corners(*path) for path in [*lines, *(patch.get_xy().T for patch in ax.patches)]}
    live = {
        corners(*path)
        for mark in screen.marks(widget, bqplot.Lines, view)
        for path in zip(np.atleast_2d(mark.x), np.atleast_2d(mark.y), strict=True)
    }
    assert {path for path in live if len(path) > 1} == {path for path in static if len(path) > 1}
    labels = [text for mark in screen.marks(widget, bqplot.Label, view) for text in mark.text]
    assert [text.get_text() for text in ax.texts] == labels
    assert ax.get_title() == screen.figure(widget, view).title
    if view == "matrix":
        assert np.array_equal(ax.images[0].get_array(), screen.pixels(widget))
        assert [text.get_text() for text in ax.get_yticklabels()] == screen.ticks(widget, "left")


def test_on_the_users_small_axes_cells_stay_square_and_hold_their_text(show):
    figure = Figure((6, 3))
    left, right = figure.subplots(1, 2)
    assert show(via=lambda: matrix_of(10, normalize="true")).savefig(ax=left) is figure
    FigureCanvasAgg(figure).draw()
    across, down = np.abs(np.diff(left.transData.transform([(0, 0), (1, 1)]), axis=0)[0])
    assert across == pytest.approx(down, rel=0.01)
    assert max(text.get_window_extent().width for text in left.texts[:100]) < across
    assert (figure.axes, right.has_data()) == ([left, right], False)


def test_the_users_style_does_not_spoil_a_file(show, tmp_path):
    widget = show(via=WIDGETS["matrix"])
    widget.savefig(tmp_path / "plain.png", dpi=50)
    with matplotlib.style.context(["dark_background", {"figure.autolayout": True}]):
        widget.savefig(tmp_path / "styled.png", dpi=50)
    plain, styled = (np.array(Image.open(tmp_path / f"{n}.png")) for n in ("plain", "styled"))
    assert np.array_equal(plain, styled)
