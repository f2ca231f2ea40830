"""A page of rows as HTML: a table, thumbnails, or what the user's own function returns."""

import io
import sys
from collections.abc import Callable
from typing import Any

import ipywidgets
import numpy as np

from ..charts.sheets import Cell, Table, heading
from ..inputs.row_source import RowSource, picture
from ..text import numbers
from ..text.names import clipped
from ..text.words import Words
from .html import sheet_html, tag
from .pixels import data_url, png

_THUMBNAIL = 128
_COLUMNS = 24
_TEXT = 300


def page_size(source: RowSource, *, of_pairs: bool) -> int:
    """Return how many rows make a page."""
    if source.images is None or source.render is not None:
        return 10
    return 10 if of_pairs else 18


def cards(
    source: RowSource, rows: np.ndarray, scores: np.ndarray | None, words: Words
) -> tuple[str, list[ipywidgets.Widget]]:
    """Return the HTML for some rows, and any widgets that `render` made for them."""
    names = [" · ".join(map(str, np.atleast_1d(row))) for row in rows]
    values = [] if scores is None else [numbers.number(float(score), 4) for score in scores]
    html, widgets = [], []
    render = source.render
    for at, row in enumerate(() if source.images is None and render is None else rows):
        try:
            content = _thumbnails(source, row) if render is None else _rendered(render, row)
        except Exception as error:  # The user's function or file may fail in any way.
            cause = str(error) if render is None else f"{type(error).__name__}: {error}"
            content = tag("div", words("rows.failed", row=names[at], cause=cause), "error")
        if isinstance(content, ipywidgets.Widget):
            widgets.append(content)
        else:
            caption = tag("figcaption", "  ".join([f"#{names[at]}", *values[at : at + 1]]))
            html.append(f"<figure>{content}{caption}</figure>")
    if len(rows) and (source.data is not None or not (html or widgets)):
        html.append(_table(source, rows, names, values, words))
    return "".join(html), widgets


def _table(
    source: RowSource, rows: np.ndarray, names: list[str], scores: list[str], words: Words
) -> str:
    columns, entries = source.table(rows)
    top = heading(
        words("rows.row"), *[words("rows.score")] * bool(scores), *map(str, columns[:_COLUMNS])
    )
    body = [
        tuple(Cell(_text(value)) for value in (name, *scores[at : at + 1], *entry[:_COLUMNS]))
        for at, (name, entry) in enumerate(zip(names, entries, strict=True))
    ]
    hidden = len(columns) - _COLUMNS
    notes = (words("rows.more_columns", count=hidden),) if hidden > 0 else ()
    return sheet_html(Table("data", "", (top, *body), notes))


def _text(value: Any) -> str:
    is_long = isinstance(value, float | np.floating) and len(str(value)) > 10
    return numbers.number(float(value), 6) if is_long else clipped(str(value)[: 4 * _TEXT], _TEXT)


def _thumbnails(source: RowSource, row: np.ndarray) -> str:
    second = source.images if source.second_images is None else source.second_images
    sides = zip((source.images, second), np.atleast_1d(row), strict=False)
    return "".join(_thumbnail(images, at) for images, at in sides)


def _thumbnail(images: Any, row: int) -> str:
    image = picture(images, row, _THUMBNAIL)
    classes = "ew-thumbnail ew-tiny" if max(image.size) < 64 else "ew-thumbnail"
    return f'<img class="{classes}" alt="#{row}" src="{data_url(png(image))}">'


def _rendered(render: Callable[..., Any], row: np.ndarray) -> Any:
    """Call `render`. A string stays text: HTML must come as an object with `_repr_html_`."""
    result = render(*np.atleast_1d(row).tolist())
    if isinstance(result, ipywidgets.Widget):
        if result.comm is None:
            raise ValueError("render returned a closed widget. Make a new one on each call.")
        return result
    figure: Any = getattr(result, "figure", None)  # Of a figure, its axes or one of its artists.
    if hasattr(figure, "savefig"):
        file = io.BytesIO()
        figure.savefig(file, format="png", dpi=60, bbox_inches="tight")
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close(figure)
        return f'<img alt="#{row}" src="{data_url(file.getvalue())}">'
    if hasattr(result, "getpixel") or (isinstance(result, np.ndarray) and result.ndim > 1):
        return _thumbnail([result], 0)
    markup = result._repr_html_() if hasattr(result, "_repr_html_") else None
    return markup or tag("div", str(result))
