"""Reading a matrix widget as a person would: from its HTML and its bqplot marks."""

import io
import math
import re

import bqplot
import ipywidgets
import numpy as np
import pytest
from PIL import Image

from tests.widgets import screen

control, html, plain, section = screen.control, screen.content, screen.plain, screen.section


def sentence(widget):
    return plain(re.search(r"<header.*?</header>", section(widget, "readout"), re.S)[0])


def number(text):
    return math.nan if text in ("undefined", "–") else float(text.replace(",", ""))


def metrics(widget):
    found = re.findall(r'data-metric="(\w+)"[^>]*>([^<]*)<', section(widget, "readout"))
    return {name: number(text) for name, text in found}


def shows(widget, **wanted):
    found = metrics(widget)
    wanted = {name: math.nan if value is None else float(value) for name, value in wanted.items()}
    close = pytest.approx(wanted, abs=5.1e-4, nan_ok=True)
    assert {name: found[name] for name in wanted} == close


def table(widget, name):
    """The texts of a table's rows, without its heading."""
    rows = re.findall(r"<tr.*?</tr>", section(widget, name), re.S)[1:]
    return [[plain(cell) for cell in re.findall(r"<t[dh]\b.*?</t[dh]>", row, re.S)] for row in rows]


def marked(widget, name, kind):
    """The first text of each row that is "lit" or "chosen"."""
    rows = re.findall(r"<tr.*?</tr>", section(widget, name), re.S)[1:]
    both = zip(rows, table(widget, name), strict=True)
    return [texts[0] for row, texts in both if f"ew-{kind}" in row]


def figure(widget, name="matrix"):
    return screen.figure(widget, name)


def marks(widget, kind, name="matrix"):
    return [mark for mark in figure(widget, name).marks if isinstance(mark, kind)]


def ticks(widget, side):
    axis = next(axis for axis in figure(widget).axes if axis.side == side)
    return list(axis.tick_labels.values())


def cell_texts(widget):
    """{(row, column): text} within the window."""
    label = marks(widget, bqplot.Label)[0]
    return {(int(y), int(x)): t for x, y, t in zip(label.x, label.y, label.text, strict=True)}


def grid(widget):
    """The numbers written in the cells, with 0 where there is none."""
    texts, size = cell_texts(widget), range(len(ticks(widget, "left")))
    return [[number(texts.get((row, column), "0")) for column in size] for row in size]


def pixels(widget):
    return np.array(Image.open(io.BytesIO(marks(widget, bqplot.Image)[0].image.value)))


def point(widget, row, column, *, press=False):
    """Move the pointer to a cell of the window, or press on it."""
    widget._on_position("matrix", (column + 0.5, row + 0.5), press)


def open_widgets():
    return len(ipywidgets.widgets.widget._instances)


def noisy(classes, rows, seed=0):
    """Truth, and probabilities that favour it."""
    random = np.random.default_rng(seed)
    y = random.permutation(np.arange(rows) % classes)
    odds = np.exp(random.normal(size=(rows, classes)) + 2 * np.eye(classes)[y])
    return y, odds / odds.sum(axis=1, keepdims=True)
