"""How many pixels each part of the matrix takes, and the axes that follow from that."""

import math

from ...text import numbers
from ...text.names import extent, shortened
from ..marks import Axis, Frame
from .setting import READABLE, Setting
from .window import Window

#: Font sizes: beside the matrix, and the least in a cell.
MARGIN_TEXT, SMALLEST_TEXT = 10.5, 8

#: The width of the colour bar, and the gap before it and before each column of text.
BAR, GAP = 10, 6

# The most that a name along an axis may take.
_NAME_LETTERS, _NAME_PIXELS = 17, 125

# The width up to the colour bar that still leaves a 900 px cell room for the readout.
_BESIDE_READOUT = 510
_LONGEST_SIDE = 500


def text_width(text: str, font: float) -> float:
    """Return the pixels that a mark's text takes. Exports draw it at 92%, to match a browser."""
    return extent(text, 0.92 * font)


class Layout:
    """The square keeps its size whatever is shown in it, so that a cell stays under the pointer.

    Attributes
    ----------
    side : int
        The square's side.
    above, beside : int
        The room for the totals.
    """

    def __init__(self, setting: Setting, bar_texts: list[str]) -> None:
        self.words, cells = setting.words, setting.confusion.matrix.shown
        self.names = _axis_names([setting.name_of(setting.label_at(i)) for i in range(cells.size)])
        self._name_room = math.ceil(max(extent(name, MARGIN_TEXT) for name in self.names))
        totals = [numbers.count(cells.row_totals.max()), self.words("matrix.total")]
        self.above, self.beside = (18, _column(totals)) if setting.totals else (2, 2)
        self._bar_room = GAP + BAR + _column(bar_texts) if setting.colorbar else 0
        self._left = 38 + self._name_room

        room = min(380, _BESIDE_READOUT - self._left - self.beside)
        self.side = min(room, max(210, 40 * cells.size))
        # Grow for the largest count, or the diagonal would be the one part with no numbers.
        largest = numbers.count(cells.values.max(initial=0))
        needed = math.ceil(cells.size * (text_width(largest, SMALLEST_TEXT) + 2))
        if cells.size <= READABLE and self.side < needed <= _LONGEST_SIDE:
            self.side = needed

    def axes(self, window: Window) -> tuple[Axis, Axis, Frame]:
        """Return the axes, which count cells from the window's top left corner, and their frame."""
        top, left, size = window
        pixel, right = size / self.side, self.beside + self._bar_room
        step = 1 if size <= READABLE else math.ceil(size / 16)
        slanted = self._name_room > step / pixel - 2
        across, down = (
            tuple((at + 0.5, self.names[start + at]) for at in range(0, size, step))
            for start in (left, top)
        )
        predicted, true = self.words("axis.predicted"), self.words("axis.true")
        x = Axis(-2 * pixel, size + right * pixel, predicted, across, False, slanted)
        y = Axis(size + 2 * pixel, -self.above * pixel, true, down, False)
        bottom = 44 + slanted * round(0.8 * self._name_room)
        frame = Frame(
            width=self._left + 2 + self.side + right + 4,
            height=30 + self.above + self.side + 2 + bottom,
            top=30,
            right=4,
            bottom=bottom,
            left=self._left,
            fixed=True,
        )
        return x, y, frame


def _axis_names(names: list[str]) -> list[str]:
    """Shorten names, and further if their letters are wide."""
    short = shortened(names, _NAME_LETTERS)
    widest = max(extent(name, MARGIN_TEXT) for name in short)
    if widest <= _NAME_PIXELS:
        return short
    return shortened(names, int(_NAME_LETTERS * _NAME_PIXELS / widest))


def _column(texts: list[str]) -> int:
    return GAP + math.ceil(max(text_width(text, MARGIN_TEXT) for text in texts)) + 2
