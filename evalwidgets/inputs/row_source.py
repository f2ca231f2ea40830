"""What to show for a row: a line of a table, a picture, or whatever the user's function makes.

Nothing is read until a row is asked for.
"""

import math
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from .arrays import as_array, comes_from, length_of, refuse_shuffled, resolve
from .chunks import is_chunked
from .errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True, eq=False)
class RowSource:
    """`second_images` holds the other half of each pair, where rows are pairs of embeddings."""

    data: Any = None
    images: Any = None
    render: Callable[..., Any] | None = None
    second_images: Any = None

    def table(self, rows: np.ndarray) -> tuple[list[Any], list[tuple[Any, ...]]]:
        """Return the column names of `data` and the values in some rows."""
        data = self.data
        if data is None:
            return [], [()] * len(rows)
        if isinstance(data, Mapping):
            return list(data), [
                tuple(_entry(column, row) for column in data.values()) for row in rows
            ]
        if comes_from(data, "pandas"):
            page = data.iloc[rows]
            if data.index.name is not None or list(page.index) != list(rows):
                page = page.reset_index(allow_duplicates=True)
            return list(page.columns), list(page.itertuples(index=False, name=None))
        import narwhals

        page = narwhals.from_native(data, eager_only=True)[rows.tolist()]
        return page.columns, page.rows()


def row_source(
    n_rows: int | None, data: Any, images: Any, render: Any, beside: Mapping[str, Any]
) -> RowSource:
    """Check that each source has `n_rows` rows, in the order of the arguments `beside` it.

    `n_rows` is None if the rows are not kept.
    """
    if render is not None and not callable(render):
        raise InputError(f"render must be a function of a row's position, got {render!r}.")
    if n_rows is None or is_chunked(data):
        if images is not None or render is not None:
            raise InputError("images= and render= need the rows as arrays in memory.")
        return RowSource()
    if data is not None:
        if not isinstance(data, Mapping) and not hasattr(data, "columns"):
            raise InputError(f"data must be a data frame or a dict, got {type(data).__name__}.")
        for column in data.values() if isinstance(data, Mapping) else [data]:
            _check_rows(column, "data", n_rows)
    columns = data.items() if isinstance(data, Mapping) else ()
    named = {f"data[{name!r}]": column for name, column in columns}
    refuse_shuffled({**beside, "data": data, **named, "images": images})
    return RowSource(_detached(data), as_images(images, "images", n_rows, data), render)


def as_images(images: Any, name: str, n_rows: int, data: Any = None) -> Any:
    """Return a sequence with one picture a row, or None."""
    images = resolve(images, name, data)
    if images is not None:
        _check_rows(images, name, n_rows)
    return _detached(images)


def _check_rows(value: Any, name: str, n_rows: int) -> None:
    if length_of(value, name) != n_rows:
        raise InputError(
            f"{name} has {len(value):,} rows but the labels have {n_rows:,}. "
            "Pass one entry for each row, in the same order."
        )


def _detached(value: Any) -> Any:
    """Return a shallow copy, so that sorting the original in place does not move our rows."""
    if comes_from(value, "pandas"):
        return value.copy(deep=False)
    if comes_from(value, "polars"):
        return value.clone()
    if isinstance(value, dict):
        return {name: _detached(column) for name, column in value.items()}
    # An array of pictures may fill the memory, so only a single column is copied.
    is_column = isinstance(value, list) or (isinstance(value, np.ndarray) and value.ndim == 1)
    return value.copy() if is_column else value


def _entry(sequence: Any, row: int) -> Any:
    return getattr(sequence, "iloc", sequence)[int(row)]


def picture(images: Any, row: int, size: int) -> "Image":
    """Return a row's array, PIL image or image file, at most `size` pixels a side."""
    from PIL import Image, ImageOps

    entry = _entry(images, row)
    try:
        if isinstance(entry, str | os.PathLike):
            with Image.open(entry) as opened:
                opened.draft(None, (size, size))
                entry = ImageOps.exif_transpose(opened)
    except (OSError, Image.DecompressionBombError) as error:
        reason = getattr(error, "strerror", None) or "it is not an image that Pillow can read"
        raise InputError(f"Cannot open {os.fspath(entry)!r}: {reason}.") from None
    if entry is None or isinstance(entry, float):
        raise InputError("images has no picture for this row.")
    if not isinstance(entry, Image.Image) or entry.mode.startswith(("I", "F")):
        entry = Image.fromarray(_pixels(as_array(entry, "images")))
    image = entry.convert("RGBA")
    image.thumbnail((size, size))
    return image


def _pixels(array: np.ndarray) -> np.ndarray:
    """Return bytes from grey, channels-last, channels-first or flattened square pixels."""
    if array.ndim == 1 and math.isqrt(len(array)) ** 2 == len(array):
        array = array.reshape(math.isqrt(len(array)), -1)
    if array.ndim == 3 and array.shape[2] not in (1, 3, 4):
        array = np.moveaxis(array, 0, 2)
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[:, :, 0]
    if array.dtype.kind not in "biuf" or array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)):
        raise InputError(f"An array of {array.dtype} with shape {array.shape} is not a picture.")
    if array.dtype == np.uint8:
        return array
    array = np.nan_to_num(array.astype(np.float64), posinf=0, neginf=0)
    low, high = min(array.min(), 0), max(array.max(), 1)
    return np.round((array - low) / (high - low) * 255).astype(np.uint8)
