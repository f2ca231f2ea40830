"""Descriptions of charts: shapes on linear axes, which any renderer can draw.

A colour is "#rrggbb", or one of `INK`, `MUTED` and `PAPER`, which follow the theme. Marks compare
by identity, so a renderer redraws only those that a view has made anew.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

INK, MUTED, PAPER = "ink", "muted", "paper"

Shape = Literal["dot", "ring", "diamond"]


def points(x: Any, y: Any) -> np.ndarray:
    """Return a read-only array of shape (2, n)."""
    array = np.array(np.broadcast_arrays(np.atleast_1d(x), y), dtype=np.float64)
    array.flags.writeable = False
    return array


def rectangle(left: float, right: float, bottom: float, top: float) -> np.ndarray:
    """Return the corners of a rectangle, the first again at the end."""
    return points([left, right, right, left, left], [bottom, bottom, top, top, bottom])


@dataclass(frozen=True, eq=False)
class Lines:
    """Polylines, each with its own colour."""

    paths: Sequence[np.ndarray]
    colors: Sequence[str]
    width: float = 2
    dashed: bool = False
    opacity: float = 1


@dataclass(frozen=True, eq=False)
class Areas:
    """Filled polygons, each with its own colour and opacity."""

    paths: Sequence[np.ndarray]
    colors: Sequence[str]
    opacities: Sequence[float]


@dataclass(frozen=True, eq=False)
class Dots:
    """Markers `size` pixels wide. One with a NaN coordinate is not drawn."""

    at: np.ndarray
    colors: Sequence[str]
    size: float = 8
    shape: Shape = "dot"


@dataclass(frozen=True, eq=False)
class Texts:
    """Plain text, centred in height on each point."""

    at: np.ndarray
    texts: Sequence[str]
    colors: Sequence[str]
    size: float = 11
    align: Literal["start", "middle", "end"] = "middle"
    bold: bool = False


@dataclass(frozen=True, eq=False)
class Raster:
    """RGBA bytes of shape (rows, columns, 4), stretched between two corners."""

    pixels: np.ndarray
    left: float
    right: float
    bottom: float
    top: float


Mark = Lines | Areas | Dots | Texts | Raster


@dataclass(frozen=True)
class Axis:
    """An axis from `start`, at the left or the bottom, to `stop`, with (position, text) ticks."""

    start: float
    stop: float
    label: str = ""
    ticks: tuple[tuple[float, str], ...] = ()
    grid: bool = True
    slanted: bool = False


@dataclass(frozen=True)
class Key:
    """An entry of a legend."""

    text: str
    color: str
    glyph: Literal["line", "dashed", "area"] | Shape = "line"


@dataclass(frozen=True)
class Handle:
    """Where a chart can be grabbed: at a point, or at any height of a vertical line."""

    x: float
    y: float | None = None


@dataclass(frozen=True)
class Frame:
    """A chart's size and margins in pixels. One that is not `fixed` widens to fill its row."""

    width: int = 290
    height: int = 280
    top: int = 30
    right: int = 16
    bottom: int = 44
    left: int = 56
    fixed: bool = False


@dataclass(frozen=True)
class Chart:
    """Marks in drawing order, on two axes."""

    name: str
    title: str
    x: Axis
    y: Axis
    marks: tuple[Mark, ...]
    legend: tuple[Key, ...] = ()
    handle: Handle | None = None
    frame: Frame = Frame()
