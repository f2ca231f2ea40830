"""Dask arrays and dataframe columns, cut into chunks that hold the same rows."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from .arrays import aligned, as_array, comes_from, length_of, resolve
from .errors import InputError


@dataclass(frozen=True, eq=False)
class Chunks:
    """Rows that are never all in memory. `read(*part)` makes one chunk, the same on every pass.

    With `on_dask`, chunks are read on Dask's current scheduler, and parts may be delayed values.
    """

    read: Callable[..., Any]
    parts: Sequence[tuple[Any, ...]]
    on_dask: bool


@dataclass(frozen=True, eq=False)
class ScoreChunks(Chunks):
    """One class. A chunk is its scores, which the reader may overwrite, and weights or None.

    `preview` holds a few scores in their own type, drawn evenly from these rows or from both
    classes. It decides only which thresholds get counted, never a count.
    """

    n_rows: int
    preview: np.ndarray


@dataclass(frozen=True, eq=False)
class Table:
    """Arguments side by side: `parts[i][j]` is argument `names[j]` from row `edges[i]` on."""

    names: tuple[str, ...]
    parts: list[tuple[Any, ...]]
    edges: list[int]


def is_chunked(*values: Any) -> bool:
    """Tell whether any value is a Dask array, series or dataframe, or a dict that holds one.

    >>> is_chunked([0.2, 0.9], None, "score")
    False
    """
    return any(
        is_chunked(*value.values())
        if isinstance(value, dict)
        else comes_from(value, "dask") and hasattr(type(value), "partitions")
        for value in values
    )


def in_memory(value: Any) -> Any:
    """Return `value`, computed if it is chunked."""
    return value.compute() if is_chunked(value) else value


def as_table(data: Any = None, /, **arguments: Any) -> Table:
    """Resolve column names and cut the arguments at the same rows, leaving out any that is None.

    Rows pair up by position, whatever the chunks. No chunk of the result is empty.
    """
    import dask

    values = _resolved(data, {name: v for name, v in arguments.items() if v is not None})
    # Optimised one by one, two columns of a shuffled frame would each get a shuffle of their
    # own, and their rows could part. Left as they are, they share it.
    alone = len(values) == 1
    pieces = [_pieces(value, name, optimize=alone) for name, value in values.items()]
    sizes = [_sizes(value, own) for value, own in zip(values.values(), pieces, strict=True)]
    own_edges = [np.cumsum([0, *size]) for size in dask.delayed(list)(sizes).compute()]
    if not alone:
        aligned(**{name: range(own[-1]) for name, own in zip(values, own_edges, strict=True)})
    edges = np.unique(np.concatenate(own_edges)).tolist()

    def cut(own_pieces: list[Any], own: np.ndarray, start: int, stop: int) -> Any:
        at = int(own.searchsorted(start, "right")) - 1
        piece, first = own_pieces[at], int(own[at])
        if stop - start == own[at + 1] - first:
            return piece
        return dask.delayed(_rows)(piece, start - first, stop - first)

    parts = [
        tuple(cut(*argument, start, stop) for argument in zip(pieces, own_edges, strict=True))
        for start, stop in pairwise(edges)
    ]
    return Table(tuple(values), parts, edges)


def _resolved(data: Any, arguments: dict[str, Any]) -> dict[str, Any]:
    values = {name: resolve(value, name, data) for name, value in arguments.items()}
    named = [name for name in values if values[name] is not arguments[name]]
    if named and comes_from(data, "dask"):
        # Narrowed first, so that a file's other columns are never read.
        wanted = {column for name in named for column in np.ravel(arguments[name])}
        data = data[[column for column in data.columns if column in wanted]].optimize()
        values |= {name: data[arguments[name]] for name in named}
    return values


def _pieces(value: Any, name: str, *, optimize: bool) -> list[Any]:
    """Return the delayed chunks of `value`, each with all of its columns."""
    import dask

    if not comes_from(value, "dask"):
        length_of(value, name)
        if not comes_from(value, "pandas") and not comes_from(value, "polars"):
            value = as_array(value, name)
        # A copy, because a later pass must not see what the user has changed since.
        return [dask.delayed(deepcopy(value), traverse=False)]
    if getattr(value, "ndim", 0) not in (1, 2):
        raise InputError(f"{name} is {value!r}. Pass an array or column with one entry a row.")
    if not hasattr(value, "rechunk"):
        return value.to_delayed(optimize_graph=optimize)
    if value.ndim == 2 and value.numblocks[1] > 1:
        value = value.rechunk({1: -1})
    return list(value.to_delayed(optimize_graph=optimize).ravel())


def _sizes(value: Any, pieces: list[Any]) -> list[Any]:
    """Return the rows in each piece, as a delayed count where Dask does not know it."""
    import dask

    if not comes_from(value, "dask"):
        return [len(value)]
    if hasattr(value, "rechunk") and not np.isnan(value.shape[0]):
        return list(value.chunks[0])
    return [dask.delayed(len)(piece) for piece in pieces]


def _rows(value: Any, start: int, stop: int) -> Any:
    return getattr(value, "iloc", value)[start:stop]
