"""What the lessons share: metrics that answer the pointer, and sliders that keep up with it."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets

from ..charts.formulas import METRICS
from ..metrics.listing import CELLS
from ..text import numbers
from ..text.words import Words
from ..widgets import traits
from ..widgets.controls import Controls
from ..widgets.exhibit import Exhibit

#: F-scores that a readout can show side by side, with their β.
BETAS = {"f0.5": 0.5, "f2": 2.0}

#: A dial's stops for a share: each per cent, and finer at the ends, where a little changes much.
_RARE = [digit / scale for scale in (10_000, 1000) for digit in range(1, 10)]
SHARES = sorted([*_RARE, *(n / 100 for n in range(1, 100)), *(round(1 - s, 4) for s in _RARE)])


class LessonControls(Controls):
    """Controls with dials: a box to type a number in, and a slider beside it."""

    def __init__(self, widget: Any, words: Words) -> None:
        self._slid: dict[str, float] = {}
        super().__init__(widget, words)

    def dial(
        self,
        name: str,
        stops: Sequence[float],
        text: Callable[[float], str] = numbers.exact,
        label: str = "",
    ) -> ipywidgets.Box:
        """Make a dial for a trait. The slider moves through `stops`; the box takes any value."""

        def place() -> int:
            return nearest(stops, self._slid.get(name, getattr(self.widget, name)))

        def slide(change: Any) -> None:
            if not self._syncing:
                self._slid[name] = stops[change.new]
                self.widget._board.throttle.soon(self.settle)

        write = partial(setattr, self.widget, name)
        box = self.entry(label or name, lambda: text(getattr(self.widget, name)), write)
        slider = self.bind(
            ipywidgets.IntSlider,
            place,
            None,
            "ew-unlabelled",
            max=len(stops) - 1,
            readout=False,
            description=self.words("control.slide", name=box.description),
        )
        slider.observe(slide, "value")
        classes = ("ew-bar", "ew-dial", f"ew-dial-{name}")
        return self.parts.make(ipywidgets.Box, *classes, children=[box, slider])

    def settle(self) -> None:
        """Write the traits whose sliders have moved."""
        while self._slid:
            self.attempt(partial(setattr, self.widget, *self._slid.popitem()))


class Lesson(Exhibit):
    """An exhibit in which hovering a metric lights its cells, and a cell its metrics."""

    hovered = traits.choice(None, (None, *CELLS, *METRICS, *BETAS))

    def _on_key(self, key: str | None, pressed: bool) -> None:
        self.hovered = key


def nearest(stops: Sequence[float], value: float) -> int:
    """Return the position of the rising stop that is nearest to `value`.

    >>> nearest([1, 2, 5], 3), nearest([1, 2, 5], 9)
    (1, 2)
    """
    after = min(bisect_left(stops, value), len(stops) - 1)
    return min(after, max(after - 1, 0), key=lambda at: abs(stops[at] - value))


def share_text(share: float) -> str:
    """Return a share as a percentage for a dial's box."""
    return f"{numbers.number(100 * share, 4)}%"
