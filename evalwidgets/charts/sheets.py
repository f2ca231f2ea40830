"""Descriptions of what is made of text: tables, readouts and notes. All text is plain."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from .marks import Chart


class Prompt(str):
    """A note that asks for a gesture, and so has no place in an export."""


@dataclass(frozen=True)
class Cell:
    """A piece of text with a smaller line above and below it.

    Attributes
    ----------
    hint : str
        Shown on hover.
    key : str
        Names it to the widget when the pointer is on it or presses it.
    metric : str
        The name of the number in `text`, for scripts and style sheets.
    fractions : tuple of (str, str)
        Numerators and denominators, shown beneath as equal fractions.
    lit, chosen : bool
        Whether what is hovered bears on it, and whether it is pinned.
    """

    text: str
    above: str = ""
    below: str = ""
    hint: str = ""
    key: str = ""
    metric: str = ""
    color: str = ""
    fractions: tuple[tuple[str, str], ...] = ()
    header: bool = False
    lit: bool = False
    chosen: bool = False


@dataclass(frozen=True)
class Table:
    """Rows of cells; the first row heads the columns. `width` is the pixels it would like."""

    name: str
    title: str
    rows: tuple[tuple[Cell, ...], ...]
    notes: tuple[str, ...] = ()
    width: int = 430
    tiled: bool = False


@dataclass(frozen=True)
class Readout:
    """Large numbers side by side, between a heading and notes."""

    name: str
    title: str
    cells: tuple[Cell, ...]
    notes: tuple[str, ...] = ()
    width: int = 560


Panel = Chart | Table | Readout


@dataclass(frozen=True)
class Column:
    """Panels that stay together, beside a tall one."""

    panels: tuple[Panel, ...]


def flattened(panels: Iterable[Panel | Column]) -> list[Panel]:
    """Return the panels in order, out of their columns."""
    return [p for entry in panels for p in (entry.panels if isinstance(entry, Column) else [entry])]


def for_export(sheet: Table | Readout) -> Table | Readout:
    """Return a sheet without its prompts, or the short rows that turn a table's pages."""
    sheet = replace(sheet, notes=tuple(n for n in sheet.notes if not isinstance(n, Prompt)))
    if isinstance(sheet, Readout):
        return sheet
    return replace(sheet, rows=tuple(row for row in sheet.rows if len(row) == len(sheet.rows[0])))


def heading(*texts: str) -> tuple[Cell, ...]:
    """Return a row of column headings."""
    return tuple(Cell(text, header=True) for text in texts)
