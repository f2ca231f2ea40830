"""Tables and readouts laid out as text and boxes, in pixels from the top left, for export."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from ..charts.marks import INK, MUTED
from ..charts.sheets import Cell, Readout, Table
from ..text.names import clipped, width, wrapped
from .static import RULE, font

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: The mean width of a letter, as a share of the font's size.
LETTER = 0.6


@dataclass
class Sketch:
    """Things to draw, and the height that they take so far."""

    width: float
    height: float = 0
    texts: list[tuple[float, float, str, str, dict[str, Any]]] = field(default_factory=list)
    boxes: list[tuple[float, float, float, float, dict[str, Any]]] = field(default_factory=list)

    def paragraph(self, text: str, size: float, color: str = INK, *, bold: bool = False) -> None:
        """Add wrapped text beneath what is there."""
        for line in wrapped(text, int(self.width / (size * (LETTER + 0.05 * bold - 0.04)))):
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
            fitted = min(line_size, max(7.5, (room - 10) / (LETTER * max(width(text), 1))))
            is_main = line_size == size
            style = {
                "size": fitted,
                "color": INK if is_main else MUTED,
                "bold": is_main and size > 14,
            }
            # A number is never cut short, even where it overflows.
            text = clipped(text, int((room - 8) / (LETTER * fitted)) + 1) if cell.header else text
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


def _lines(cell: Cell, size: float) -> list[tuple[str, float]]:
    fractions = [" / ".join(f"({s})" if "+" in s else s for s in f) for f in cell.fractions]
    lines = [(cell.above, 10.0), (cell.text, size), *((t, 10.0) for t in (cell.below, *fractions))]
    return [line for line in lines if line[0]]


def _tallest(cells: tuple[Cell, ...], size: float) -> float:
    return 8 + max(sum(1.35 * line_size for _, line_size in _lines(c, size)) for c in cells)


def _readout(drawn: Sketch, readout: Readout) -> None:
    least = (
        170 if any(cell.fractions for cell in readout.cells) else 74 if drawn.width < 420 else 104
    )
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


def _table(drawn: Sketch, table: Table) -> None:
    rows = [row for row in table.rows if len(row) == len(table.rows[0])]  # The rest are controls.
    needs = [
        2
        + max(
            min(width(text), 30) * size / 11.5
            for cell in column
            for text, size in [("", 0), *_lines(cell, 11.5)]
        )
        for column in zip(*rows, strict=True)
    ]
    edges = np.r_[0, np.cumsum(needs)] * drawn.width / sum(needs)
    is_name = [cell.header for cell in rows[-1]]
    for row in rows:
        height = _tallest(row, 11.5)
        for column, cell in enumerate(row):
            box = (edges[column], drawn.height, edges[column + 1] - edges[column], height)
            if cell.lit or cell.chosen:
                drawn.boxes.append((*box, {"color": "#7663dd", "alpha": 0.14, "linewidth": 0}))
            _swatch(drawn, cell, box)
            drawn.cell(cell, box, "left" if is_name[column] else "right", 11.5)
        drawn.height += height
        drawn.boxes.append((0, drawn.height, drawn.width, 0.8, {"color": RULE, "linewidth": 0}))
