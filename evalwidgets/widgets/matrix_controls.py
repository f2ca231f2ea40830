"""The controls of a confusion matrix."""

import re
from functools import partial
from typing import Any

import ipywidgets

from ..charts.classes.setting import READABLE
from ..inputs.errors import InputError
from ..metrics.matrix import NORMALIZATIONS
from ..metrics.ordering import ORDERS
from .controls import Controls

# With more classes than this, the search box and the order are in the bar, not under "More".
_FEW = 12


class MatrixControls(Controls):
    """A small matrix shows few controls; a large one adds search, order and zoom."""

    def bar(self) -> list[ipywidgets.Widget]:
        words = self.words
        self._size = len(self.widget.matrix.labels)
        shares = {over: words(f"normalize.{over or 'none'}") for over in (None, *NORMALIZATIONS)}
        controls = [self.picker("normalize", shares, "show"), self.checkbox("mistakes_only")]
        if self._size > _FEW:
            controls += self._finding()
        if self._size > READABLE:
            for name, factor in (("zoom_in", 1 / 3), ("zoom_out", 3)):
                controls.append(
                    self.button(words(f"control.{name}"), partial(self.widget._zoom, factor))
                )
        controls.append(self.more_button())
        if self._size > READABLE:  # They show before a zoom too, so that the matrix stays put.
            controls.append(self.row(self._scroller(0, "rows"), self._scroller(1, "columns")))
        return controls

    def more(self) -> list[ipywidgets.Widget]:
        views = {view: self.words(f"view.{view}") for view in self.widget._views.available}
        finding = [] if self._size > _FEW else self._finding()
        switches = [self.checkbox(name) for name in ("log_scale", "explain")]
        return [
            self.chips("views", views),
            self.row(*finding, self._search(1, "predicted_as"), *switches),
        ]

    def _finding(self) -> list[Any]:
        orders = {order: self.words(f"order.{order}") for order in ORDERS}
        return [self.picker("order", orders), self._search(0, "find")]

    def _search(self, side: int, label: str) -> ipywidgets.Combobox:
        """Make a box that pins a true class, or the predicted class in the pinned row."""
        widget = self.widget
        names = {label: widget._setting.name_of(label) for label in widget.matrix.labels}

        def find(text: str) -> None:
            if not text.strip():
                widget.selected = None
                return
            wanted = text.strip().casefold()
            found = [label for label, name in names.items() if wanted in name.casefold()]
            if not found:
                raise InputError(self.words("control.no_class", text=text))
            best = min(found, key=lambda label: _closeness(names[label], text.strip()))
            widget.selected = (widget.selected[0] if side and widget.selected else best, best)

        return self.bind(
            ipywidgets.Combobox,
            lambda: names[widget.selected[side]] if widget.selected else "",
            find,
            "ew-wide",
            options=list(names.values()),
            description=self.words(f"control.{label}"),
            placeholder=self.words("control.find_hint"),
            continuous_update=False,
        )

    def _scroller(self, axis: int, label: str) -> ipywidgets.IntSlider:
        widget = self.widget

        def scroll(start: int) -> None:
            window = list(widget._window)
            window[axis] = min(start, self._size - window[2])
            widget.window = window

        slider = self.bind(
            ipywidgets.IntSlider,
            lambda: widget._window[axis],
            scroll,
            "ew-labelled",
            max=self._size - 1,
            readout=False,
            description=self.words(f"control.{label}"),
        )
        return self.follow(slider, "disabled", lambda: widget.window is None)


def _closeness(name: str, typed: str) -> tuple[bool, bool, int]:
    """Rank the very name first, then those with a word that starts as typed, then the shortest."""
    starts_word = re.search(rf"(?<![^\W_]){re.escape(typed)}", name, re.IGNORECASE)
    return name != typed, not starts_word, len(name)
