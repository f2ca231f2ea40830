"""Tables and readouts laid out as text and boxes, in pixels from the top left, for export."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from ..charts.marks import INK, MUTED
from ..charts.sheets import Cell, Readout, Table, for_export
from ..text.names import clipped, extent, width, wrapped
from .static import RULE, font, static_color

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# A cell's text shrinks to this size to fit, and keeps this many pixels free.
_SMALLEST, _PADDING = 7.5, 14
_TABLE_TEXT = 11.5

# How much wider bold text is.
_BOLD = 1.14


@dataclass
class Sketch:
    """Things to draw, and the height that they take so far."""

    width: float
    height: float = 0
    texts: list[tuple[float, float, str, str, dict[str, Any]]] = field(default_factory=list)
    boxes: list[tuple[float, float, float, float, dict[str, Any]]] = field(default_factory=list)

    def paragraph(self, text: str, size: float, color: str = INK, *, bold: bool = False) -> None:
        """Add wrapped text beneath what is there."""
        for line in wrapped(text, self.width, size * (_BOLD if bold else 1)):
            style = {"size": size, "color": color, "bold": bold}
            self.texts.append((0, self.height + 0.9 * size, line, "left", style))
            self.height += 1.5 * size

    def cell(
        self, cell: Cell, box: tuple[float, float, float, float], align: str, size: float
    ) -> None:
        """Add a cell's lines, centred in the height of a box (left, top, width, height)."""
        left, top, room, height = box
        x = left + {"left": 8, "center": room / 2, "right": room - 6}[align]
        lines = _lines(cell, size)
        y = top + (height - sum(1.35 * line_size for _, line_size in lines)) / 2
        for text, line_size in lines:
            is_main = line_size == size
            bold = is_main and size > 14
            across = extent(text, _BOLD if bold else 1)
            fitted = min(line_size, max(_SMALLEST, (room - _PADDING) / across))
            style = {"size": fitted, "color": INK if is_main else MUTED, "bold": bold}
            # A number is never cut short, even where it overflows.
            if cell.header and across * fitted > room - _PADDING + 1:
                text = clipped(text, int(width(text) * (room - _PADDING) / (across * fitted)))
            self.texts.append((x, y + 0.7 * line_size, text, align, style))
            y += 1.35 * line_size

    def draw(self, ax: "Axes", families: list[str]) -> None:
        """Draw on axes that show nothing else."""
        from matplotlib.patches import Rectangle

        ax.set(xlim=(0, self.width), ylim=(self.height, 0))
        ax.set_axis_off()
        for left, top, across, down, style in self.boxes:
            ax.add_artist(Rectangle((left, top), across, down, clip_on=False, **style))
        for x, y, text, align, style in self.texts:
            ax.text(x, y, text, ha=align, va="center_baseline", **font(families, **style))


def sketch(sheet: Table | Readout, room: float) -> Sketch:
    """Lay out a sheet in `room` pixels of width."""
    sheet = for_export(sheet)
    drawn = Sketch(room, height=8 * bool(sheet.title))
    drawn.paragraph(sheet.title, 12, bold=True)
    drawn.height += 4
    if isinstance(sheet, Readout):
        _readout(drawn, sheet)
    else:
        (_tiles if sheet.tiled else _table)(drawn, sheet)
    drawn.height += 4
    for note in sheet.notes:
        drawn.paragraph(note, 10.5, MUTED)
    return drawn


def least_width(sheet: Table | Readout) -> int:
    """Return the width that a sheet asks for, or more if a table's text would be too small."""
    sheet = for_export(sheet)
    if isinstance(sheet, Readout) or sheet.tiled:
        return sheet.width
    return max(sheet.width, round((0.88 * _column_needs(sheet) + _PADDING).sum()))


def _lines(cell: Cell, size: float) -> list[tuple[str, float]]:
    fractions = [" / ".join(f"({s})" if "+" in s else s for s in f) for f in cell.fractions]
    lines = [(cell.above, 10.0), (cell.text, size), *((t, 10.0) for t in (cell.below, *fractions))]
    return [line for line in lines if line[0]]


def _tallest(cells: tuple[Cell, ...], size: float) -> float:
    return 8 + max(sum(1.35 * line_size for _, line_size in _lines(c, size)) for c in cells)


def _readout(drawn: Sketch, readout: Readout) -> None:
    least = 74.0 if drawn.width < 420 else 104.0
    if explained := [cell for cell in readout.cells if cell.fractions]:
        longest = max(extent(text, _SMALLEST) for c in explained for text, _ in _lines(c, 10))
        least = max(170, longest + _PADDING + 4)
    columns = min(len(readout.cells), max(1, int(drawn.width // least)))
    room, size = drawn.width / columns, 14.5 if least < 100 else 17
    for start in range(0, len(readout.cells), columns):
        row = readout.cells[start : start + columns]
        height = _tallest(row, size)
        for column, cell in enumerate(row):
            box = (column * room, drawn.height, room - 4, height)
            drawn.boxes.append((*box, {"fill": False, "edgecolor": RULE, "linewidth": 0.7}))
            _swatch(drawn, cell, box)
            drawn.cell(cell, box, "left", size)
        drawn.height += height + 4


def _swatch(drawn: Sketch, cell: Cell, box: tuple[float, float, float, float]) -> None:
    if cell.color:
        drawn.boxes.append((*box[:2], 3.5, box[3], {"color": cell.color, "linewidth": 0}))


def _tiles(drawn: Sketch, table: Table) -> None:
    edges = np.r_[0, np.linspace(80, min(drawn.width, 320), len(table.rows[0]))]
    for index, row in enumerate(table.rows):
        height = 84 if index else 32
        for column, cell in enumerate(row):
            box = (edges[column], drawn.height, edges[column + 1] - edges[column] - 3, height)
            if cell.color:
                drawn.boxes.append((*box, {"color": cell.color, "alpha": 0.17, "linewidth": 0}))
                drawn.boxes.append((*box[:3], 4, {"color": cell.color, "linewidth": 0}))
            drawn.cell(cell, box, "center" if column else "right", 11 if cell.header else 16)
        drawn.height += height + 3


def _column_needs(table: Table) -> np.ndarray:
    """Return the width of each column's longest text."""
    return np.array(
        [
            max((extent(*line) for cell in column for line in _lines(cell, _TABLE_TEXT)), default=0)
            for column in zip(*table.rows, strict=True)
        ]
    )


def _table(drawn: Sketch, table: Table) -> None:
    """Give each column what it needs, in one size of text, and no more than 40 px to spare."""
    needs = _column_needs(table)
    room = drawn.width - _PADDING * len(needs)
    scale = float(np.clip(room / needs.sum(), _SMALLEST / _TABLE_TEXT, 1))
    spare = min(40, (room - scale * needs.sum()) / len(needs))
    widths = scale * needs + _PADDING + max(spare, 0)
    edges = np.r_[0, np.cumsum(widths)] * min(1, drawn.width / widths.sum())
    is_name = [cell.header for cell in table.rows[-1]]
    for index, row in enumerate(table.rows):
        height = _tallest(row, _TABLE_TEXT)
        for column, cell in enumerate(row):
            box = (edges[column], drawn.height, edges[column + 1] - edges[column], height)
            if cell.lit or cell.chosen:
                drawn.boxes.append((*box, {"color": "#7663dd", "alpha": 0.14, "linewidth": 0}))
            _swatch(drawn, cell, box)
            drawn.cell(cell, box, "left" if is_name[column] else "right", _TABLE_TEXT * scale)
        drawn.height += height
        rule = RULE if index else static_color(MUTED)
        drawn.boxes.append((0, drawn.height, edges[-1], 0.8, {"color": rule, "linewidth": 0}))
