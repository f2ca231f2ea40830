"""Paging through the rows behind a cell. Only the page in sight is read or sent."""

import math
from dataclasses import dataclass
from functools import partial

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

    def __init__(self, words: Words, on_close: object) -> None:
        self.words, self.parts = words, Parts()
        self._behind = Behind("", None, RowSource())
        self._page = 0
        self._drawn: tuple[object, ...] = ()
        make = self.parts.make
        self._heading, self._html = (
            make(ipywidgets.HTML, "ew-heading"),
            make(ipywidgets.HTML, "ew-page"),
        )
        self._buttons = [
            make(ipywidgets.Button, description=words(f"page.{n}"))
            for n in ("previous", "next", "close")
        ]
        for button, act in zip(
            self._buttons, (partial(self._turn, -1), partial(self._turn, 1), on_close), strict=True
        ):
            button.on_click(act)
        self._cards = make(ipywidgets.Box, "ew-cards", children=[self._html])
        bar = make(ipywidgets.Box, "ew-bar", children=[self._heading, *self._buttons])
        self.box = make(ipywidgets.VBox, "ew-rows", children=[bar, self._cards])

    def show(self, behind: Behind) -> None:
        """Show a cell, from its first page unless it is the one already shown."""
        if (behind.name, behind.source) != (self._behind.name, self._behind.source):
            self._page = 0
        self._behind, listing, words = behind, behind.listing, self.words
        rows = np.zeros(0, int) if listing is None else listing.rows
        size = page_size(behind.source, of_pairs=rows.ndim == 2)
        last = max(math.ceil(len(rows) / size) - 1, 0)
        self._page = min(max(self._page, 0), last)
        part = slice(self._page * size, (self._page + 1) * size)
        self._buttons[0].disabled, self._buttons[1].disabled = self._page == 0, self._page == last
        scores = None if listing is None or listing.scores is None else listing.scores[part]
        if listing is None or not len(rows):
            title = (
                words("rows.not_kept") if listing is None else words("rows.empty", cell=behind.name)
            )
        else:
            first, total = part.start + 1, numbers.count(listing.total)
            title = words(
                "rows.title",
                cell=behind.name,
                first=first,
                last=min(part.stop, len(rows)),
                total=total,
            )
            title = title if scores is None else words("rows.ranked", title=title)
        self._heading.value = tag("span", title)
        # A drag mostly changes the far end of the list, and so leaves the page as it is.
        drawn = (behind.source, rows[part].tobytes(), scores is not None and scores.tobytes())
        if drawn != self._drawn:
            self._drawn = drawn
            self._html.value, widgets = cards(behind.source, rows[part], scores, words)
            self._cards.children = [*widgets, self._html]

    def _turn(self, step: int, _: object) -> None:
        self._page += step
        self.show(self._behind)
