"""Panels flowed onto one matplotlib figure, and that figure as a file."""

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ..charts.marks import MUTED, Chart
from ..charts.sheets import Column, Panel
from ..text.names import extent
from .fonts import families_for
from .static import draw_chart
from .static_sheets import Sketch, least_width, sketch

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_WIDTH, _GAP, _EDGE = 920, 12, 8
_PER_INCH = 96

#: A chart or a sketch, with its left, top and width in pixels.
_Placed = tuple[Chart | Sketch, float, float, float]


def page(panels: Sequence[Panel | Column], title: str = "", caption: str = "") -> "Figure":
    """Return a figure that pyplot knows nothing of, with panels in rows as on screen."""
    from matplotlib.figure import Figure

    room = _room(panels)
    header = Sketch(room)
    header.paragraph(title, 15, bold=True)
    header.paragraph(caption, 12, MUTED)
    placed, height = _flow(panels, 0, header.height, room)
    total = (room + 2 * _EDGE, height + 2 * _EDGE)
    figure = Figure(figsize=(total[0] / _PER_INCH, total[1] / _PER_INCH), facecolor="white")
    figure.set_layout_engine("none")  # Whatever the user's settings say: every place is given.
    families = families_for(_texts([panels, title, caption]))

    def axes(left: float, top: float, across: float, down: float) -> "Axes":
        bottom = total[1] - _EDGE - top - down
        box = ((left + _EDGE) / total[0], bottom / total[1], across / total[0], down / total[1])
        return figure.add_axes(box, facecolor="white")

    for item, left, top, across in [(header, 0, 0, room)] * bool(header.height) + placed:
        if isinstance(item, Sketch):
            item.draw(axes(left, top, across, item.height), families)
            continue
        frame = item.frame
        down = frame.height - frame.top - frame.bottom
        ax = axes(left + frame.left, top + frame.top, across - frame.left - frame.right, down)
        centre = (across / 2 - frame.left + 10) / (across - frame.left - frame.right)
        below: dict[str, Any] = {
            "loc": "upper center",
            "bbox_to_anchor": (centre, -frame.bottom / down),
            "borderaxespad": 0,
        }
        draw_chart(ax, item, families, ncols=_legend_columns(item, across), **below)
    return figure


def draw_into(ax: "Axes", panel: Panel) -> None:
    """Draw one panel on the user's own axes."""
    families = families_for(_texts(panel))
    across, down = (side / ax.figure.dpi * _PER_INCH for side in ax.get_window_extent().size)
    if not isinstance(panel, Chart):
        drawn = sketch(panel, across)
        drawn.height = max(drawn.height, down)  # Or the lines would be spread over the axes.
        drawn.draw(ax, families)
        return
    frame, scale = panel.frame, 1.0
    if frame.fixed:  # Its text was fitted to its cells, so the two shrink together.
        wide, tall = frame.width - frame.left - frame.right, frame.height - frame.top - frame.bottom
        scale = min(1, across / wide, down / tall)
        ax.set_box_aspect(tall / wide)
    draw_chart(ax, panel, families, scale=scale, loc="best")


def file_bytes(figure: "Figure", kind: str, dpi: float) -> bytes:
    """Return a figure as a PNG, SVG or PDF file."""
    from matplotlib import rc_context

    file = io.BytesIO()
    # Publishers refuse matplotlib's default Type 3 fonts, and a dark style would hide dark text.
    with rc_context({"pdf.fonttype": 42, "savefig.facecolor": "auto"}):
        figure.savefig(file, format=kind, dpi=dpi)
    return file.getvalue()


def _room(panels: Sequence[Panel | Column]) -> int:
    """Return the page's width: a notebook cell's, unless the panels need less or more."""
    # A column stays beside the panel before it, however wide that is.
    pairs = [_least(a) + _GAP + _least(b) for a, b in pairwise(panels) if isinstance(b, Column)]
    in_one_row = sum(_least(panel) + _GAP + 40 * _grows(panel) for panel in panels) - _GAP
    return min(max(_WIDTH, *map(_least, panels), *pairs), in_one_row)


def _grows(panel: Panel | Column) -> bool:
    return not (isinstance(panel, Chart) and panel.frame.fixed)


def _least(panel: Panel | Column) -> int:
    if isinstance(panel, Column):
        return max(map(_least, panel.panels))
    return panel.frame.width if isinstance(panel, Chart) else least_width(panel)


def _flow(
    panels: Sequence[Panel | Column], left: float, top: float, room: float
) -> tuple[list[_Placed], float]:
    """Fill rows from the left, sharing out what is left of each. Return the bottom too."""
    rows: list[list[Panel | Column]] = [[]]
    for panel in panels:
        if rows[-1] and sum(_least(p) + _GAP for p in rows[-1]) + _least(panel) > room:
            rows.append([])
        rows[-1].append(panel)
    placed: list[_Placed] = []
    for row in rows:
        grows = list(map(_grows, row))
        spare = (room + _GAP - sum(_least(panel) + _GAP for panel in row)) / max(sum(grows), 1)
        x, bottom = left, top
        for panel, fluid in zip(row, grows, strict=True):
            extra = min(spare, 160) if isinstance(panel, Chart) else spare
            across = _least(panel) + fluid * extra
            if isinstance(panel, Column):
                inner, end = _flow(panel.panels, x, top, across)
            elif isinstance(panel, Chart):
                lines = math.ceil(len(panel.legend) / _legend_columns(panel, across))
                inner, end = [(panel, x, top, across)], top + panel.frame.height + 17 * lines + 4
            else:
                drawn = sketch(panel, across)
                inner, end = [(drawn, x, top, across)], top + drawn.height
            placed += inner
            x, bottom = x + across + _GAP, max(bottom, end)
        top = bottom + 6
    return placed, top


def _legend_columns(chart: Chart, room: float) -> int:
    longest = max((extent(key.text, 10.5) for key in chart.legend), default=0)
    return max(1, min(len(chart.legend), int(room // (longest + 32))))


def _texts(value: Any) -> Iterator[str]:
    """Yield every string in a description."""
    if isinstance(value, str):
        yield value
    elif is_dataclass(value):
        yield from _texts([getattr(value, f.name) for f in fields(value) if f.name != "hint"])
    elif isinstance(value, list | tuple):
        for entry in value:
            yield from _texts(entry)
