"""Each kind of mark as a bqplot class and the values of its traits."""

from collections.abc import Sequence
from typing import Any

import bqplot
import numpy as np

from ..charts.marks import PAPER, Areas, Dots, Lines, Mark, Raster, Texts
from .html import css_color

KINDS: dict[type, Any] = {
    Lines: bqplot.Lines,
    Areas: bqplot.Lines,
    Dots: bqplot.Scatter,
    Texts: bqplot.Label,
    Raster: bqplot.Image,
}


def traits_of(mark: Mark) -> dict[str, Any]:
    """Return what to set on the bqplot mark, all but a raster's picture."""
    match mark:
        case Lines():
            style = "dashed" if mark.dashed else "solid"
            colors = _colors(mark.colors)
            line = {"stroke_width": mark.width, "line_style": style, "colors": colors}
            return _stacked(mark.paths) | line | {"opacities": [mark.opacity] * len(colors)}
        case Areas():
            fill = {"fill_colors": _colors(mark.colors), "fill_opacities": list(mark.opacities)}
            return _stacked(mark.paths) | fill | {"fill": "inside", "stroke_width": 0}
        case Dots():
            drawn = np.flatnonzero(~np.isnan(mark.at).any(axis=0))
            is_ring = mark.shape == "ring"
            return {
                "x": mark.at[0, drawn],
                "y": mark.at[1, drawn],
                "colors": _colors([mark.colors[at] for at in drawn.tolist()]),
                "marker": "diamond" if mark.shape == "diamond" else "circle",
                "default_size": round(0.8 * mark.size**2),
                "fill": not is_ring,
                "stroke": None if is_ring else css_color(PAPER),
                "stroke_width": 1.8 if is_ring else 1.2,
                "apply_clip": False,  # Or a dot in a corner is cut to a quarter.
            }
        case Texts():
            return {
                "x": mark.at[0],
                "y": mark.at[1],
                "text": np.array(mark.texts, dtype=str),
                "colors": _colors(mark.colors),
                "default_size": mark.size,
                "align": mark.align,
                "font_weight": "bold" if mark.bold else "normal",
                "apply_clip": False,
            }
        case Raster():
            x, y = np.array([[mark.left, mark.right], [mark.bottom, mark.top]], dtype=float)
            return {"x": x, "y": y, "pixelated": True}


def _colors(colors: Sequence[str]) -> list[str]:
    return [css_color(color) for color in colors] or ["#000000"]


def _stacked(paths: Sequence[np.ndarray]) -> dict[str, np.ndarray]:
    """bqplot wants lines of one length, so shorter ones repeat their last point."""
    length = max([2, *(path.shape[1] for path in paths)])
    stack = np.zeros((2, max(len(paths), 1), length))  # An empty path makes the browser log errors.
    for row, path in enumerate(paths):
        if path.size and not np.isnan(path).any():
            stack[:, row] = path[:, -1:]
            stack[:, row, : path.shape[1]] = path
    return {"x": stack[0], "y": stack[1]}
