"""Many classes: the overview, zoom, search, orders, linked tables, limits and published data."""

import tracemalloc

import bqplot
import numpy as np
import pytest
from sklearn import metrics as sk

from evalwidgets import ConfusionMatrixWidget, InputError
from evalwidgets.text.words import Words
from tests.widgets import matrix_screen as screen
from tests.widgets.matrix_screen import control, grid, marked, noisy, shows, table, ticks

words = Words("en")


def neighbours(classes):
    """Each class is right three times, and taken once for the next."""
    y = np.repeat(np.arange(classes), 4)
    return y, np.where(np.arange(len(y)) % 4, y, (y + 1) % classes)


@pytest.mark.parametrize("classes", [2, 13, 30, 31, 191, 1000, 10_000])
def test_search_leads_to_a_readable_cell(show, classes):
    names = [f"n{at}" for at in range(classes)]
    widget = show(*neighbours(classes), display_labels=names, expanded=True, order="cluster")
    assert screen.pixels(widget).shape[0] <= 190
    control(widget, words("control.find")).value = f" N{classes - 1}"
    control(widget, words("control.predicted_as")).value = "n0"
    assert widget.selected == (classes - 1, 0)
    assert widget.selected_rows.tolist() == [4 * (classes - 1)]
    for order in ("given", "f1", "cluster"):
        widget.order = order
        row, column = ticks(widget, "left").index(names[-1]), ticks(widget, "bottom").index("n0")
        assert grid(widget)[row][column] == 1
    control(widget, words("control.find")).value = "nothing"
    assert "nothing" in screen.html(widget)
    assert widget.selected == (classes - 1, 0)


def test_search_prefers_the_start_of_a_word(show):
    names = ["bobcat", "tabby cat", "Cat (", "cat ("]
    widget = show([0, 1, 2, 3], [0, 1, 2, 3], display_labels=names, expanded=True)
    for typed, label in (("y ca", 1), ("cat (", 3), ("bob", 0), ("Cat (", 2)):
        control(widget, words("control.find")).value = typed
        assert widget.selected == (label, label)


def test_zoom_and_scroll(show):
    widget = show(*neighbours(1000))
    for size in (333, 111, 37, 16, 16):
        control(widget, words("control.zoom_in")).click()
        assert widget.window[2] == size
    control(widget, words("control.rows")).value = 999
    control(widget, words("control.columns")).value = 980
    assert widget.window == (984, 980, 16)
    assert grid(widget) == widget.matrix.counts[984:, 980:996].tolist()
    widget.mistakes_only = True
    assert set(screen.cell_texts(widget).values()) == {"1"}
    for _ in range(4):
        control(widget, words("control.zoom_out")).click()
    assert widget.window is None


def test_one_rare_mistake_shows_in_the_overview_and_is_found_by_the_pointer(show):
    y = np.r_[np.repeat(np.arange(1000), 50), 700]
    widget = show(y, np.r_[y[:-1], 123])
    opacity = screen.pixels(widget)[..., 3]
    assert np.count_nonzero(opacity) == len(opacity) + 1
    assert opacity[700 // 6, 123 // 6] > 40
    screen.point(widget, 698, 121)
    assert widget.hovered == (700, 123)


def test_ten_thousand_classes_need_no_dense_matrix(show):
    y, p = neighbours(10_000)
    show([0, 1], [0, 1])
    tracemalloc.start()
    try:
        widget = show(y, p, views=["matrix", "pairs", "classes"], normalize="true")
        widget.order, widget.selected = "cluster", (5, 6)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 40e6  # The dense matrix would take 800 MB.


@pytest.mark.parametrize(
    ("y_pred", "message"),
    [(np.linspace(0, 1, 10**6), "scores"), (np.arange(10**6), "10,000")],
)
def test_scores_and_ids_are_refused_as_predictions(y_pred, message):
    with pytest.raises(InputError, match=message):
        ConfusionMatrixWidget(np.arange(10**6) % 2, y_pred)


def test_orders(show):
    y, p = [*"abbbcc"], [*"abbacd"]
    widget = show(y, p, order="support")
    assert ticks(widget, "left") == ticks(widget, "bottom") == [*"bcad"]
    assert grid(widget) == sk.confusion_matrix(y, p, labels=[*"bcad"]).tolist()
    widget.order = "f1"
    assert ticks(widget, "left") == [*"dacb"]


def test_clustering_puts_confused_classes_together(show):
    random = np.random.default_rng(0)
    family = random.permutation(np.arange(30) % 6)
    counts = random.poisson(np.where(family[:, None] == family, 9, 0.4) + 80 * np.eye(30))
    widget = show(counts, via=ConfusionMatrixWidget.from_matrix, order="cluster")
    drawn = family[[int(name) for name in ticks(widget, "left")]]
    assert np.count_nonzero(np.diff(drawn)) == 5


def test_pairs_are_linked_both_ways(show):
    widget = show([*"aaabbbcc"], [*"bbaabbcb"])
    wanted = [["a", "b", "2", "66.7%"], ["b", "a", "1", "33.3%"], ["c", "b", "1", "50%"]]
    assert table(widget, "pairs") == wanted
    screen.point(widget, 2, 1)
    assert marked(widget, "pairs", "lit") == ["c"]
    widget._on_key("cell:1:0", True)
    assert (widget.selected, marked(widget, "pairs", "chosen")) == (("b", "a"), ["b"])


def test_the_table_of_classes_sorts_pages_and_follows_the_matrix(show):
    y, scores = noisy(30, 900)
    widget = show(y, y_score=scores, views=["matrix", "classes"])
    f1 = sk.f1_score(y, scores.argmax(axis=1), average=None)
    for sign in (1, -1):
        widget._on_key("sort:f1", True)
        found = []
        for page, length in enumerate((12, 12, 6)):
            widget._on_key(f"page:{page}", True)
            found += [int(row[0]) for row in table(widget, "classes")[:length]]
        assert sorted(found) == list(range(30))
        assert (sign * np.diff(f1[found]) > -1e-12).all()
    assert "25–30 of 30" in screen.section(widget, "classes")
    screen.point(widget, found[0], 3)
    assert (widget.page, marked(widget, "classes", "lit")) == (0, [str(found[0])])
    widget._on_key("cell:7:7", True)
    assert (widget.selected, marked(widget, "classes", "chosen")) == ((7, 7), ["7"])


def test_a_hover_sends_neither_shades_nor_cell_texts(show):
    widget, changed = show(*neighbours(25)), []
    for mark in screen.marks(widget, bqplot.Image | bqplot.Label):
        mark.observe(changed.append)
    screen.point(widget, 3, 4)
    assert (widget.hovered, changed) == ((3, 4), [])


@pytest.mark.parametrize("name", ["cifar10", "cifar100", "20news", "imagenet"])
def test_published_predictions(show, shared_data, expected, name):
    case = expected[f"label_errors_{name}"]
    y, p, *score = (np.load(shared_data / f) for f in case["files"] if f.endswith(".npy"))
    names = (shared_data / "class_names" / f"{name}.txt").read_text("utf-8").splitlines()
    widget = show(y, p, y_score=score[0] if score else None, display_labels=names)
    right = case["values"]
    shows(widget, f1=right["macro_f1"], **{k: right[k] for k in ("accuracy", "mcc", "kappa")})
    if score:
        shows(widget, auc=right["auc_ovr_macro"])
        micro = widget.to_frame("classes").loc["micro avg", "auc"]
        assert micro == pytest.approx(right["auc_ovr_micro"])
    for rank, row in enumerate(table(widget, "pairs")[:3], start=1):
        true, predicted, count = (right[f"confused_{rank}_{k}"] for k in ("true", "pred", "count"))
        assert row[2] == str(count)
        widget.selected = (true, predicted)
        assert (
            sorted(widget.selected_rows) == np.flatnonzero((y == true) & (p == predicted)).tolist()
        )
        assert screen.sentence(widget).startswith(
            f"{count} of {(y == true).sum():,} “{names[true]}"
        )
    assert widget.to_frame().index.is_unique
    assert len(screen.html(widget)) < 30_000


def test_published_logits(show, shared_data, expected):
    case = expected["cifar10_resnet20"]
    y, logits = (np.load(shared_data / name) for name in case["files"][:2])
    right = case["values"]
    shows(show(y, y_score=logits), accuracy=right["accuracy"], auc=right["auc_ovr_macro_logits"])
