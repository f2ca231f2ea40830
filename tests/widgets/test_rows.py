"""The rows behind a cell: tables, thumbnails and `render=`."""

import base64
import io
import re

import ipywidgets
import numpy as np
import pandas as pd
import polars as pl
import pytest
from IPython.display import HTML
from matplotlib.figure import Figure
from PIL import Image

from evalwidgets import InputError, ROCWidget
from tests.widgets import matrix_screen as screen
from tests.widgets.matrix_screen import control, html, table

GREY = np.random.default_rng(0).integers(0, 256, (8, 8), np.uint8)
GREY[0, :2] = 0, 255
RGB = np.dstack([GREY, GREY.T, 255 - GREY])


@pytest.fixture
def pinned(show):
    """Make a widget with all of its rows in the pinned cell."""
    return lambda rows, **options: show([0] * rows, [1] * rows, selected=(0, 1), **options)


def pictures(widget):
    found = re.findall(r'base64,([^"]+)"', html(widget))
    return [np.array(Image.open(io.BytesIO(base64.b64decode(text)))) for text in found]


@pytest.mark.parametrize("frame", [dict, pd.DataFrame, pl.DataFrame])
def test_paging_through_a_table_most_confident_first(show, frame):
    y, scores = screen.noisy(3, 900)
    data = frame({"y": y, "note": [f"note-{row}." for row in range(900)]})
    widget = show("y", y_score=scores, data=data, selected=(1, 2))
    rows = np.flatnonzero((y == 1) & (scores.argmax(axis=1) == 2))
    rows = rows[np.argsort(-scores[rows, 2])].tolist()
    assert widget.selected_rows.tolist() == rows
    assert len(rows) > 10
    for start in range(0, len(rows), 10):
        page = rows[start : start + 10]
        assert re.findall(r"note-(\d+)\.", html(widget)) == list(map(str, page))
        shown = [float(row[1]) for row in table(widget, "data")]
        assert shown == pytest.approx(scores[page, 2], abs=1e-4)
        control(widget, "Next ›").click()
    assert control(widget, "Next ›").disabled
    control(widget, "Close").click()
    assert widget.selected is None
    assert "note-" not in html(widget)


def test_a_frame_shows_its_own_index_and_is_read_by_position(pinned):
    frame = pd.DataFrame({"v": [*"abcd"]})[2:]
    widget = pinned(2, data=frame)
    frame["v"] = ["y", "z"]
    widget.selected = None
    widget.selected = (0, 1)
    assert table(widget, "data") == [["0", "2", "c"], ["1", "3", "d"]]


@pytest.mark.parametrize(
    ("image", "wanted"),
    [
        (GREY, GREY),
        (GREY.ravel(), GREY),
        (GREY[None], GREY),
        (GREY[..., None], GREY),
        (GREY / 255, GREY),
        (GREY.tolist(), GREY),
        (GREY > 99, 255 * (GREY > 99)),
        (GREY.astype(np.uint16) * 257, GREY),
        (RGB, RGB),
        (RGB.transpose(2, 0, 1), RGB),
        (RGB.transpose(2, 0, 1).astype(np.float32) / 127.5 - 1, RGB),
        (np.dstack([RGB, np.full_like(GREY, 255)]), RGB),
        (Image.fromarray(RGB), RGB),
        (Image.fromarray(GREY.astype(np.uint16) * 257), GREY),
    ],
)
def test_every_usual_layout_gives_the_same_picture(pinned, image, wanted):
    (found,) = pictures(pinned(1, images=[image]))
    assert (found[..., :3] == np.atleast_3d(wanted)).all()


def test_files_and_what_is_wrong_with_them(pinned, tmp_path):
    Image.new("RGB", (900, 450)).save(tmp_path / "large.jpg")
    (tmp_path / "text.png").write_text("no picture")
    paths = [tmp_path / "large.jpg", str(tmp_path / "gone.png"), tmp_path / "text.png", None]
    widget = pinned(5, data=pd.DataFrame({"file": [*paths, np.ones(7)]}), images="file")
    assert [picture.shape for picture in pictures(widget)] == [(64, 128, 4)]
    for cause in ("gone.png': No such file", "not an image", "no picture for this", "shape (7,)"):
        assert cause in screen.plain(html(widget))


def test_only_the_page_in_sight_is_read(show):
    read = []

    class Lazy:
        def __len__(self):
            return 1000

        def __getitem__(self, row):
            read.append(row)
            return GREY

    widget = show([0] * 1000, [1] * 1000, images=Lazy())
    assert read == []
    widget.selected = (0, 1)
    widget.hovered, widget.normalize = (0, 0), "true"
    control(widget, "Next ›").click()
    assert (read, len(pictures(widget))) == (list(range(36)), 18)


def test_what_render_may_return(pinned):
    def fail():
        raise KeyError("<gone>")

    makers = [
        lambda: "<i>text</i>",
        lambda: HTML("<u>markup</u>"),
        fail,
        lambda: Figure((1, 1)),
        lambda: Figure((1, 1)).subplots().imshow(GREY),
        lambda: RGB,
        lambda: ipywidgets.Button(description="mine"),
    ]
    widget = pinned(len(makers), render=lambda row: makers[row]())
    for part in ("&lt;i&gt;text", "<u>markup</u>", "Row 2: KeyError: '&lt;gone&gt;'"):
        assert part in html(widget)
    assert len(pictures(widget)) == 3
    assert isinstance(control(widget, "mine"), ipywidgets.Button)


def test_rendered_widgets_do_not_pile_up_and_the_users_own_stay_open(pinned):
    own = ipywidgets.Label("shared")
    before = screen.open_widgets()
    widget = pinned(100, render=lambda row: ipywidgets.HBox([own, ipywidgets.Label(str(row))]))
    on_first_page = screen.open_widgets()
    for _ in range(9):
        control(widget, "Next ›").click()
    assert screen.open_widgets() == on_first_page
    widget.close()
    assert screen.open_widgets() == before
    assert own.comm is not None


def test_a_render_that_keeps_its_widgets_is_told_so(pinned):
    kept = {}
    widget = pinned(11, render=lambda row: kept.setdefault(row, ipywidgets.Label()))
    control(widget, "Next ›").click()
    control(widget, "‹ Previous").click()
    assert "Make a new one on each call" in html(widget)


@pytest.mark.parametrize(
    "options", [{"images": [GREY]}, {"data": {"v": [1]}}, {"data": [1, 2]}, {"render": "name"}]
)
def test_sources_that_do_not_fit_are_refused(pinned, options):
    with pytest.raises(InputError, match=next(iter(options))):
        pinned(2, **options)


def test_the_rows_of_a_two_by_two_cell_follow_the_threshold(show):
    y, scores = [0, 0, 0, 1], [0.6, 0.9, 0.3, 0.8]
    widget = show(y, scores, data={"v": [*"abcd"]}, selected="fp", via=ROCWidget)
    for threshold, names in ((0.5, "ba"), (0.3, "bac"), (0.7, "b")):
        widget.threshold = threshold
        assert [row[-1] for row in table(widget, "data")] == [*names]
        assert widget.selected_rows.tolist() == ["abcd".index(name) for name in names]
