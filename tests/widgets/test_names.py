"""Long, duplicate and markup-like names."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from evalwidgets.text.names import extent, shortened, width, wrapped
from tests.widgets import matrix_screen as screen

texts = st.text("ab .猫\n", max_size=40)


@given(st.lists(texts, unique=True, max_size=12), texts, st.integers(8, 30))
def test_shortened_names_fit_and_stay_distinct(ends, start, room):
    short = shortened([start + end for end in ends], room)
    assert len(set(short)) == len(ends)
    assert all(width(name) <= room for name in short)


def test_ten_thousand_alike_names_fit():
    short = shortened([f"{at // 100}{'x' * 60}{at % 10}{'y' * 60}{at}" for at in range(10**4)], 17)
    assert (len(set(short)), max(map(width, short))) == (10**4, 17)


@given(texts, st.integers(4, 30))
def test_wrapping_loses_no_letter(text, room):
    lines = wrapped(text, room, 1)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(extent(line, 1) <= room + 1e-9 for line in lines)


@pytest.mark.parametrize("text", ["WWWWMMMM", "illicit", "12,345,678", "Great Dane", "sci.med"])
def test_extent_is_close_to_the_drawn_width(text):
    font = FontProperties(family="DejaVu Sans", size=100)
    drawn = text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
    assert 0.97 * drawn <= extent(text, 100) <= 1.15 * drawn


def test_long_names_stay_distinct_in_every_view_and_show_whole_on_hover(show):
    names = ["x" * 57 + end for end in ("one", "two", "six")]
    y, scores = screen.noisy(3, 90)
    widget = show(y, y_score=scores, display_labels=names, hovered=(0, 1))
    widget.views = ["matrix", "roc", "pairs", "classes"]
    ends = ["one", "two", "six"]
    assert [name[-3:] for name in screen.ticks(widget, "left")] == ends
    assert [row[0][-3:] for row in screen.table(widget, "classes")[:3]] == ends
    assert all(row[0] != row[1] for row in screen.table(widget, "pairs"))
    assert "one vs xxxx…" in screen.html(widget)
    assert f"“{names[0]}” rows were taken for “{names[1]}”" in screen.sentence(widget)
    assert f'title="{names[2]}"' in screen.section(widget, "classes")


def test_duplicate_names_stay_distinct_classes(show):
    widget = show([0, 1, 2], [1, 1, 2], display_labels=["crane", "crane", "cat"])
    assert screen.ticks(widget, "left") == ["crane (0)", "crane (1)", "cat"]
    assert screen.grid(widget) == [[0, 1, 0], [0, 1, 0], [0, 0, 1]]


@pytest.mark.parametrize("text", ["<img src=x onerror=alert(1)>", '"><img src=x>', "$x^$", "{0}"])
def test_markup_stays_text(show, tmp_path, text):
    y, scores = screen.noisy(3, 60)
    options = {"display_labels": [text, "b", "c"], "title": text, "explain": True}
    rows = {"data": {text: [text] * 60}, "render": lambda _: text}
    widget = show(y, y_score=scores, selected=(0, 0), hovered=(0, 1), **options, **rows)
    widget.views, widget.hovered_metric = ["matrix", "roc", "pairs", "classes"], "tpr"
    assert "<img" not in screen.html(widget)
    assert text in screen.sentence(widget)
    assert screen.table(widget, "data")[0][-1] == text
    figure = widget.savefig(tmp_path / "figure.svg")
    assert text in [drawn.get_text() for ax in figure.axes for drawn in ax.texts]
    assert "<img" not in (tmp_path / "figure.svg").read_text("utf-8")
