"""Reading a threshold widget as a person would: from its HTML and its bqplot figures."""

import re
from html import unescape

import bqplot
import ipywidgets
import numpy as np


def descendants(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from descendants(child)


def html(widget):
    return "".join(w.value for w in descendants(widget) if isinstance(w, ipywidgets.HTML))


def content(widget):
    """The HTML without its style sheet."""
    return re.sub(r"<style>.*?</style>", "", html(widget), flags=re.S)


def plain(markup):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def text(widget):
    """All text outside the plots, with a space for each tag."""
    return plain(content(widget))


def section(widget, name):
    return re.search(rf'<section class="[^"]*ew-{name}".*?</section>', content(widget), re.S)[0]


def numbers(widget):
    """The text of each `data-metric` element."""
    return dict(re.findall(r'data-metric="([^"]+)"[^>]*>([^<]*)<', html(widget)))


def matrix(widget):
    shown = numbers(widget)
    cells = (("tn", "fp"), ("fn", "tp"))
    return [[float(shown[cell].replace(",", "")) for cell in row] for row in cells]


def table(widget, name):
    """A table's rows below its heading, as the main text of each cell."""
    rows = re.findall(r"<tr>(.*?)</tr>", section(widget, name), re.S)[1:]
    return [[unescape(cell) for cell in re.findall(r"<b\b[^>]*>([^<]*)</b>", row)] for row in rows]


def reads(shown, exact):
    """Whether a number on screen is the exact value to the digits shown, or rightly undefined."""
    shown = shown.lstrip("▲▼ ").replace(",", "")
    if exact is None or shown == "undefined":
        return exact is None and shown == "undefined"
    digits, _, exponent = shown.partition("e")
    unit = 10.0 ** (int(exponent or 0) - len(digits.partition(".")[2]))
    return abs(float(shown) - exact) <= 0.5001 * unit


def classed(widget, name):
    return next(w for w in descendants(widget) if f"ew-{name}" in w._dom_classes)


def control(widget, description):
    return next(w for w in descendants(widget) if getattr(w, "description", "") == description)


def figure(widget, view):
    return next(w for w in descendants(classed(widget, view)) if isinstance(w, bqplot.Figure))


def _handle(widget, view):
    return next(m for m in figure(widget, view).marks if getattr(m, "enable_move", False))


def dots(widget, view, marker="circle"):
    """The visible markers of a shape, as (x, y) in drawing order."""
    marks = [m for m in figure(widget, view).marks if isinstance(m, bqplot.Scatter)]
    shown = [m for m in marks if m.marker == marker and not m.enable_move]
    return [at for m in shown for at in zip(np.ravel(m.x), np.ravel(m.y), strict=True)]


def marker(widget, view):
    return dots(widget, view)[-1]


def curve(widget, view):
    """The boldest line, as an array of shape (2, points)."""
    lines = [m for m in figure(widget, view).marks if isinstance(m, bqplot.Lines)]
    boldest = max(lines, key=lambda line: line.stroke_width)
    return np.array([np.ravel(boldest.x), np.ravel(boldest.y)])


def distance(widget, view, at):
    """How far a position is from the view's curve, as a share of the axes."""
    scales = figure(widget, view).scale_x, figure(widget, view).scale_y
    spans = np.array([[scale.max - scale.min] for scale in scales])
    line = (curve(widget, view) - np.reshape(at, (2, 1))) / spans
    start, step = line[:, :-1], np.diff(line)
    along = np.clip(-(start * step).sum(0) / np.maximum((step**2).sum(0), 1e-30), 0, 1)
    return np.hypot(*(start + along * step)).min()


def drag(widget, view, across, up=0.5):
    """Send a drag as the browser does, to shares of the two axes."""
    x, y = figure(widget, view).scale_x, figure(widget, view).scale_y
    point = {"x": x.min + across * (x.max - x.min), "y": y.min + up * (y.max - y.min)}
    for event in ("drag", "drag_end"):
        _handle(widget, view)._handle_custom_msg({"event": event, "point": point}, [])
