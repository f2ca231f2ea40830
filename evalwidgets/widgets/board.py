"""Panels as live widgets, and the pointer's doings as calls on their owner."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Any, Protocol

import ipyevents
import ipywidgets

from ..charts.marks import Chart
from ..charts.sheets import Column, Panel
from ..render.html import key_in, sheet_html
from ..render.live import LiveChart
from ..render.parts import Parts
from .throttle import Throttle

Event = dict[str, Any]


class Gestures(Protocol):
    """What a board tells its owner. A position is on the named chart's axes."""

    def _on_drag(self, name: str, x: float, y: float) -> None: ...

    def _on_position(self, name: str, at: tuple[float, float] | None, pressed: bool) -> None: ...

    def _on_key(self, key: str | None, pressed: bool) -> None: ...


class Board:
    """Each chart is a figure. Neighbouring sheets share one HTML widget, and so one message."""

    def __init__(self, owner: Gestures) -> None:
        self._owner, self._parts = owner, Parts()
        self.box = self._parts.make(ipywidgets.Box, "ew-board")
        self.throttle = Throttle()
        self._charts: dict[str, LiveChart] = {}
        self._sheets: dict[str, tuple[ipywidgets.HTML, ipyevents.Event]] = {}
        self._columns: list[ipywidgets.Box] = []
        self._dragging = False
        self._latest_event = 0.0

    def show(self, panels: Sequence[Panel | Column]) -> None:
        """Update the panels that are there, add the new ones and close the rest."""
        used: list[ipywidgets.Widget] = []
        self.box.children = self._children(panels, used)
        for name in [name for name, chart in self._charts.items() if chart.box not in used]:
            self._charts.pop(name).parts.close()
        for name in [name for name, (html, _) in self._sheets.items() if html not in used]:
            for widget in reversed(self._sheets.pop(name)):
                self._parts.discard(widget)

    def close(self) -> None:
        """Close every widget."""
        self.throttle.cancel()
        self._parts.close()
        for chart in self._charts.values():
            chart.parts.close()

    def _children(self, panels: Sequence[Any], used: list[Any]) -> list[ipywidgets.Widget]:
        children = []
        for is_sheet, run in groupby(panels, lambda panel: not isinstance(panel, Chart | Column)):
            if is_sheet:
                children.append(self._sheet_widget(list(run)))
                continue
            for panel in run:
                is_chart = isinstance(panel, Chart)
                children.append(
                    self._chart_widget(panel) if is_chart else self._column(panel, used)
                )
        used += children
        return children

    def _column(self, column: Column, used: list[Any]) -> ipywidgets.Box:
        box = next((box for box in self._columns if box not in used), None)
        if box is None:
            self._columns.append(box := self._parts.make(ipywidgets.Box, "ew-column"))
        used.append(box)
        box.children = self._children(column.panels, used)
        return box

    def _chart_widget(self, chart: Chart) -> ipywidgets.Widget:
        live = self._charts.get(chart.name)
        if live is not None:
            live.show(chart, move_handle=not self._dragging)
        else:
            live = self._charts[chart.name] = LiveChart(chart, partial(self._point, chart.name))
            if chart.frame.fixed:
                self._watch(live.parts, live.box, partial(self._position, live))
        return live.box

    def _sheet_widget(self, sheets: list[Any]) -> ipywidgets.Widget:
        name, html = sheets[0].name, "".join(map(sheet_html, sheets))
        if name not in self._sheets:
            widget = self._parts.make(ipywidgets.HTML, "ew-sheets", value=html)
            self._sheets[name] = widget, self._watch(self._parts, widget, self._key)
        widget = self._sheets[name][0]
        widget.value = html
        return widget

    def _watch(
        self, parts: Parts, source: Any, act: Callable[[Event, bool], None]
    ) -> ipyevents.Event:
        def heard(event: Event) -> None:
            kind = event["type"]
            # A redraw between press and release swallows a click, so the press counts. A click
            # with no position comes from the keyboard.
            if kind in ("mousedown", "click"):
                if event["button"] == 0 and (kind == "click") == (not event["clientX"]):
                    self.throttle.flush()
                    act(event, True)
            # ipyevents delays each kind of event on its own, so a move can follow the leave.
            # The clock starts again, far back, when the page is reloaded.
            elif not 0 < self._latest_event - event["timeStamp"] < 1000:
                self._latest_event = event["timeStamp"]
                self.throttle.soon(partial(act, event, False), "hover")

        kinds = ["mousemove", "mouseleave", "mousedown", "click"]
        watcher = parts.make(ipyevents.Event, source=source, watched_events=kinds, wait=16)
        watcher.on_dom_event(heard)
        return watcher

    def _key(self, event: Event, pressed: bool) -> None:
        left = event["type"] == "mouseleave"
        self._owner._on_key(None if left else key_in(event["target"]["className"]), pressed)

    def _position(self, live: LiveChart, event: Event, pressed: bool) -> None:
        at = None if event["type"] == "mouseleave" else live.position(event)
        self._owner._on_position(live.chart.name, at, pressed)

    def _point(self, name: str, x: float, y: float, over: bool) -> None:
        def move() -> None:
            self._dragging = True  # Invisible handles can wait until the drag is over.
            try:
                if name in self._charts:
                    self._owner._on_drag(name, x, y)
            finally:
                self._dragging = False

        self.throttle.soon(move)
        if over:
            self.throttle.flush()
            for live in self._charts.values():
                live.place_handle()
