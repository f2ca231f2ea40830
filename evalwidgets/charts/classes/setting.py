"""What the views of a confusion matrix are drawn from."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...metrics.confusion import Confusion
from ...metrics.ordering import class_order
from ...text.names import shortened
from ...text.words import Words
from .window import Window

#: A cell of the matrix, as (true class, predicted class).
Place = tuple[Any, Any]

#: The most classes whose names fit along an axis.
READABLE = 30


@dataclass(frozen=True, eq=False)
class Setting:
    """Everything that a view needs besides the pointer and the part of the matrix in sight.

    `shades` holds 256 RGBA colours from low to high, or is None to follow the theme.
    """

    confusion: Confusion
    words: Words
    names: Mapping[Any, str]
    normalize: str | None
    shades: np.ndarray | None
    order: str
    log_scale: bool
    mistakes_only: bool
    hide_below: float | None
    totals: bool
    colorbar: bool
    explain: bool

    @cached_property
    def arranged(self) -> np.ndarray:
        """The matrix's row that is drawn in each row."""
        return class_order(self.confusion.matrix, self.order)

    @cached_property
    def drawn_at(self) -> np.ndarray:
        """The row in which each of the matrix's rows is drawn."""
        return self.arranged.argsort()

    def spot(self, place: Place) -> tuple[int, int]:
        """Return the row and the column in which a cell is drawn."""
        row, column = (int(self.drawn_at[self.confusion.position[label]]) for label in place)
        return row, column

    def label_at(self, index: int) -> Any:
        """Return the class drawn in a row or a column."""
        return self.confusion.labels[self.arranged[index]]

    def name_of(self, label: Any) -> str:
        """Return what to call a class."""
        if label in self.names:
            return self.names[label]
        other = self.words("class.other")
        return f"({other})" if other in self.names.values() else other

    def short_names(self, room: int) -> dict[Any, str]:
        """Return each class's name within `room` letters, no two alike."""
        return dict(zip(self.names, shortened(list(self.names.values()), room), strict=True))


@dataclass(frozen=True)
class Moment:
    """What the pointer is on, what is pinned, and what is in sight.

    Attributes
    ----------
    window : (row, column, size)
        The square of the matrix that is drawn.
    metric : str or None
        The metric or the one-against-the-rest cell under the pointer.
    """

    window: Window
    hovered: Place | None = None
    selected: Place | None = None
    metric: str | None = None
    sort_by: str | None = None
    page: int = 0

    @property
    def active(self) -> Place | None:
        """The cell that the figures are about."""
        return self.hovered or self.selected
