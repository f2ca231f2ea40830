"""A chart as a bqplot figure that is built once and updated in place."""

from collections.abc import Callable
from typing import Any

import bqplot
import ipywidgets
import numpy as np

from ..charts.marks import Axis, Chart, Frame, Handle, Mark, Raster
from .html import legend_html
from .live_marks import KINDS, traits_of
from .parts import Parts
from .pixels import png

_BLANK = b"<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1'/>"

# A line's handle is a column of this many squares, so that it can be grabbed at any height.
_SQUARES = 12

# A wider chart of fixed size shrinks as far as this, in pixels, to keep a panel beside it.
_BESIDE = 560

#: Gets a position on the axes, and whether the gesture is over.
Pointed = Callable[[float, float, bool], None]


class LiveChart:
    """`box` is the widget to display. `on_point` hears drags and clicks, if there is a handle."""

    def __init__(self, chart: Chart, on_point: Pointed) -> None:
        self.chart, self._on_point, self._dragged = chart, on_point, False
        self.parts = parts = Parts()
        axes = {"x": chart.x, "y": chart.y}
        self._scales = {
            side: parts.make(bqplot.LinearScale, allow_padding=False, **_scale_traits(axis))
            for side, axis in axes.items()
        }
        self._axes = {side: self._make_axis(side) for side in axes}
        self._floor, self._handle = self._gesture_marks(chart)
        self._marks = [self._make(mark) for mark in chart.marks]
        self._size = parts.make(ipywidgets.Layout, **_size_traits(chart.frame))
        self._room = parts.make(ipywidgets.Layout, **_room_traits(chart.frame))
        self.figure = parts.make(
            bqplot.Figure,
            marks=[*self._floor, *self._marks, *self._handle],
            axes=list(self._axes.values()),
            scale_x=self._scales["x"],
            scale_y=self._scales["y"],
            layout=self._size,
            padding_y=0,
            display_toolbar=False,
            **_figure_traits(chart),
        )
        self._legend = parts.make(ipywidgets.HTML, "ew-legend", value=legend_html(chart.legend))
        self.box = parts.make(
            ipywidgets.Box,
            "ew-plot",
            f"ew-{chart.name}",
            "ew-fixed" if chart.frame.fixed else "ew-fluid",
            children=[self.figure, self._legend],
            layout=self._room,
        )

    def show(self, chart: Chart, *, move_handle: bool = True) -> None:
        """Send what differs from the chart before."""
        before, self.chart = self.chart, chart
        if (chart.x, chart.y, chart.frame) != (before.x, before.y, before.frame):
            for side, axis in (("x", chart.x), ("y", chart.y)):
                _update(self._scales[side], _scale_traits(axis))
                if axis.ticks == getattr(before, side).ticks:
                    _update(self._axes[side], _axis_traits(side, chart))
                else:
                    self._replace_axis(side)
            for floor in self._floor:
                _update(floor, _span(chart))
            _update(self._size, _size_traits(chart.frame))
            _update(self._room, _room_traits(chart.frame))
        if (chart.title, chart.frame) != (before.title, before.frame):
            _update(self.figure, _figure_traits(chart))
        if chart.legend != before.legend:
            self._legend.value = legend_html(chart.legend)
        if list(map(type, chart.marks)) == list(map(type, before.marks)):
            for live, mark, old in zip(self._marks, chart.marks, before.marks, strict=True):
                if mark is not old:
                    self._change(live, mark, old)
        else:
            self._replace_marks(chart)
        if move_handle:
            self.place_handle()

    def place_handle(self) -> None:
        """Put the invisible handle on the visible marker."""
        if self.chart.handle:
            _update(self._handle[0], _handle_position(self.chart.handle, self.chart.y))

    def position(self, event: dict[str, Any]) -> tuple[float, float]:
        """Return where on a fixed chart's axes an ipyevents mouse event on `box` happened."""
        x, y, frame = self.chart.x, self.chart.y, self.chart.frame
        shrunk = frame.width / max(event["boundingRectWidth"], 1)
        across = (event["clientX"] - event["boundingRectLeft"]) * shrunk - frame.left
        down = (event["clientY"] - event["boundingRectTop"]) * shrunk - frame.top
        across /= frame.width - frame.left - frame.right
        down /= frame.height - frame.top - frame.bottom
        return x.start + across * (x.stop - x.start), y.stop + down * (y.start - y.stop)

    def _make_axis(self, side: str) -> bqplot.Axis:
        traits = _axis_traits(side, self.chart)
        return self.parts.make(bqplot.Axis, scale=self._scales[side], **traits)

    def _replace_axis(self, side: str) -> None:
        """In bqplot 0.13, a transition that is still waiting paints old tick labels over new."""
        old, self._axes[side] = self._axes[side], self._make_axis(side)
        self.figure.axes = list(self._axes.values())
        self.parts.discard(old)

    def _make(self, mark: Mark) -> Any:
        return self.parts.make(KINDS[type(mark)], scales=self._scales, **self._traits(mark))

    def _traits(self, mark: Mark) -> dict[str, Any]:
        if not isinstance(mark, Raster):
            return traits_of(mark)
        return traits_of(mark) | {
            "image": self.parts.make(ipywidgets.Image, value=png(mark.pixels))
        }

    def _change(self, live: Any, mark: Mark, old: Mark) -> None:
        if isinstance(mark, Raster) and isinstance(old, Raster):
            if np.array_equal(mark.pixels, old.pixels):
                _update(live, traits_of(mark))
                return
            picture = live.image  # The mark notices a new picture, but not new bytes in the old.
            _update(live, self._traits(mark))
            self.parts.discard(picture)
        else:
            _update(live, traits_of(mark))

    def _replace_marks(self, chart: Chart) -> None:
        old, self._marks = self._marks, [self._make(mark) for mark in chart.marks]
        self.figure.marks = [*self._floor, *self._marks, *self._handle]
        for live in old:
            self.parts.discard(live)
            if isinstance(live, bqplot.Image):
                self.parts.discard(live.image)

    def _gesture_marks(self, chart: Chart) -> tuple[list[Any], list[Any]]:
        """Return a blank picture that reports clicks, and an invisible mark that is dragged.

        In bqplot 0.13 a background click has no position, and a mark that is written to while it
        is dragged jumps about. So the visible marker is another mark, which the kernel moves.
        """
        if chart.handle is None:
            return [], []
        blank = self.parts.make(ipywidgets.Image, value=_BLANK, format="svg+xml")
        floor = self.parts.make(bqplot.Image, image=blank, scales=self._scales, **_span(chart))
        floor.on_element_click(
            lambda _, event: self._on_point(
                event["data"]["click_x"], event["data"]["click_y"], True
            )
        )
        is_line = chart.handle.y is None
        handle = self.parts.make(
            bqplot.Scatter,
            scales=self._scales,
            colors=["transparent"],
            marker="square" if is_line else "circle",
            default_size=400 if is_line else 700,
            enable_move=True,
            restrict_x=is_line,
            apply_clip=False,
            **_handle_position(chart.handle, chart.y),
        )
        handle.on_drag(lambda _, event: self._drag(event, over=False))
        handle.on_drag_end(lambda _, event: self._drag(event, over=True))
        handle.observe(self._dropped, ["x", "y"])
        return [floor], [handle]

    def _dropped(self, change: Any) -> None:
        """The browser stores where a handle was dropped, and may say so after the drag's end."""
        if change.name in change.owner._property_lock:  # ipywidgets' mark of a browser's change.
            self.place_handle()

    def _drag(self, event: dict[str, Any], *, over: bool) -> None:
        if self._dragged or not over:  # A plain click on the handle ends a drag that never moved.
            self._on_point(event["point"]["x"], event["point"]["y"], over)
        self._dragged = not over


def _update(widget: ipywidgets.Widget, traits: dict[str, Any]) -> None:
    """Set traits, sending those that change in one message."""
    with widget.hold_sync():
        for name, value in traits.items():
            current = getattr(widget, name)
            if isinstance(value, np.ndarray) or isinstance(current, np.ndarray):
                same = np.squeeze(current).tobytes() == np.squeeze(value).tobytes()
                same = same and np.squeeze(current).shape == np.squeeze(value).shape
            else:
                same = current == value
            if not same:
                setattr(widget, name, value)


def _span(chart: Chart) -> dict[str, Any]:
    x, y = np.array([[chart.x.start, chart.x.stop], [chart.y.start, chart.y.stop]], dtype=float)
    return {"x": x, "y": y}


def _handle_position(handle: Handle, axis: Axis) -> dict[str, Any]:
    shares = (np.arange(_SQUARES) + 0.5) / _SQUARES
    y = axis.start + shares * (axis.stop - axis.start) if handle.y is None else np.array([handle.y])
    return {"x": np.full(len(y), float(handle.x)), "y": y.astype(float)}


def _scale_traits(axis: Axis) -> dict[str, Any]:
    low, high = sorted((float(axis.start), float(axis.stop)))
    return {"min": low, "max": high, "reverse": axis.start > axis.stop}


def _axis_traits(side: str, chart: Chart) -> dict[str, Any]:
    axis, frame = getattr(chart, side), chart.frame
    return {
        "side": "bottom" if side == "x" else "left",
        "label": axis.label,
        "label_offset": f"{(frame.bottom - 8) if side == 'x' else (frame.left - 16)}px",
        "grid_lines": "solid" if axis.grid else "none",
        "num_ticks": None if axis.ticks else 0,
        "tick_values": np.array([position for position, _ in axis.ticks], dtype=float),
        "tick_labels": {_as_javascript(position): text for position, text in axis.ticks},
        "tick_rotate": -50 if axis.slanted else 0,
        "tick_style": {"text-anchor": "end" if axis.slanted or side == "y" else "middle"},
    }


def _as_javascript(number: float) -> str:
    """Return a number as JavaScript writes it, which is how bqplot looks up a tick's label."""
    if number == 0 or 1e-6 <= abs(number) < 1e21:
        return np.format_float_positional(number + 0.0, trim="-")
    return np.format_float_scientific(number, trim="-", exp_digits=1)


def _size_traits(frame: Frame) -> dict[str, Any]:
    if not frame.fixed:
        return {"height": f"{frame.height}px", "width": "100%"}
    # The style sheet shrinks the drawing to its box, and the margin gives back the height saved.
    saved = f"calc((100% - {frame.width}px) * {frame.height / frame.width:.4f})"
    return {"height": f"{frame.height}px", "width": f"{frame.width}px", "margin": f"0 0 {saved}"}


def _room_traits(frame: Frame) -> dict[str, Any]:
    if not frame.fixed:
        return {}
    return {"width": f"{min(frame.width, _BESIDE)}px", "max_width": f"min({frame.width}px, 100%)"}


def _figure_traits(chart: Chart) -> dict[str, Any]:
    margins = {side: getattr(chart.frame, side) for side in ("top", "right", "bottom", "left")}
    return {"title": chart.title, "fig_margin": margins}
