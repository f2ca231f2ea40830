"""Paging through the rows behind a cell. Only the page in sight is read or sent."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import ipywidgets
import numpy as np

from ..inputs.row_source import RowSource
from ..metrics.listing import Listing
from ..render.cards import cards, page_size
from ..render.html import tag
from ..render.parts import Parts
from ..text import numbers
from ..text.words import Words


@dataclass(frozen=True)
class Behind:
    """A cell's name and rows. `listing` is None if the rows were not kept."""

    name: str
    listing: Listing | None
    source: RowSource


class RowBrowser:
    """`box` is the widget to display."""

    def __init__(self, words: Words, on_close: Callable[[Any], None]) -> None:
        self.words, self.parts = words, Parts()
        self._behind = Behind("", None, RowSource())
        self._page = 0
        self._drawn: tuple[object, ...] = ()
        self._rendered: list[ipywidgets.Widget] = []
        make = self.parts.make
        self._heading = make(ipywidgets.HTML, "ew-heading")
        self._html = make(ipywidgets.HTML, "ew-page")
        self._previous = self._button("previous", partial(self._turn, -1))
        self._next = self._button("next", partial(self._turn, 1))
        controls = [self._heading, self._previous, self._next, self._button("close", on_close)]
        self._cards = make(ipywidgets.Box, "ew-cards", children=[self._html])
        bar = make(ipywidgets.Box, "ew-bar", children=controls)
        self.box = make(ipywidgets.VBox, "ew-rows", children=[bar, self._cards])

    def show(self, behind: Behind) -> None:
        """Show a cell, from its first page unless it is the one already shown."""
        if (behind.name, behind.source) != (self._behind.name, self._behind.source):
            self._page = 0
        self._behind, listing = behind, behind.listing or Listing(np.zeros(0, int), None, 0)
        size = page_size(behind.source, of_pairs=listing.rows.ndim == 2)
        last = max(math.ceil(len(listing.rows) / size) - 1, 0)
        self._page = min(max(self._page, 0), last)
        self._previous.disabled, self._next.disabled = self._page == 0, self._page == last
        part = slice(self._page * size, (self._page + 1) * size)
        rows, scores = listing.rows[part], None if listing.scores is None else listing.scores[part]
        self._heading.value = tag("span", self._title(part.start, len(rows)))
        # A drag mostly changes the far end of the list, and so leaves the page as it is.
        drawn = (behind.source, rows.tobytes(), scores is not None and scores.tobytes())
        if drawn != self._drawn:
            self._drawn = drawn
            self._draw(rows, scores)

    def _title(self, start: int, shown: int) -> str:
        words, name, listing = self.words, self._behind.name, self._behind.listing
        if listing is None:
            return words("rows.not_kept")
        if not shown:
            return words("rows.empty", cell=name)
        first, last, total = map(numbers.count, (start + 1, start + shown, listing.total))
        title = words("rows.title", cell=name, first=first, last=last, total=total)
        return title if listing.scores is None else words("rows.ranked", title=title)

    def _draw(self, rows: np.ndarray, scores: np.ndarray | None) -> None:
        """Replace the page, and close the widgets that `render` made for the one before."""
        stale = self._rendered
        with _widgets_made() as self._rendered:
            self._html.value, widgets = cards(self._behind.source, rows, scores, self.words)
        self._cards.children = [*widgets, self._html]
        for widget in self._rendered:
            self.parts.adopt(widget)
        for widget in reversed(stale):
            self.parts.discard(widget)

    def _button(self, name: str, act: Callable[[Any], None]) -> ipywidgets.Button:
        button = self.parts.make(ipywidgets.Button, description=self.words(f"page.{name}"))
        button.on_click(act)
        return button

    def _turn(self, step: int, _: object) -> None:
        self._page += step
        self.show(self._behind)


@contextmanager
def _widgets_made() -> Iterator[list[ipywidgets.Widget]]:
    """Collect the widgets made meanwhile, which tells them from those that the user already had."""
    made: list[ipywidgets.Widget] = []
    earlier = ipywidgets.Widget._widget_construction_callback

    def note(widget: ipywidgets.Widget) -> None:
        made.append(widget)
        if earlier is not None:
            earlier(widget)

    ipywidgets.Widget.on_widget_constructed(note)
    try:
        yield made
    finally:
        ipywidgets.Widget.on_widget_constructed(earlier)
