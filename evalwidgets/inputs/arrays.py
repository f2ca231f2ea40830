"""Lists, arrays, series, tensors and column names, turned into checked NumPy arrays."""

import math
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations
from typing import Any

import numpy as np

from .errors import InputError, listing, refuse_rows

# Whole numbers up to here are exact as float64.
EXACT_INTEGERS = 2**53

# MCC multiplies four totals, and the product has to fit a float64.
_LEAST_TOTAL, _MOST_TOTAL = 1e-60, 1e60

_TO_NUMBERS = "Convert it to float first. Scores come from predict_proba, not from predict."


def comes_from(value: Any, package: str) -> bool:
    """Tell whether `value` is one of `package`'s objects, without importing the package."""
    return package in _packages_of(value.__class__)


@lru_cache(maxsize=256)
def _packages_of(kind: type) -> frozenset[str]:
    return frozenset(base.__module__.partition(".")[0] for base in kind.__mro__)


def column_names(value: Any) -> list[Any] | None:
    """Return a frame's column names, or None for anything without names of its own."""
    # Asked of the type, because a pandas object also answers to the labels of its entries.
    for attribute in ("column_names", "columns"):
        if hasattr(type(value), attribute):
            return axis_names(getattr(value, attribute))
    return None


def axis_names(axis: Any) -> list[Any] | None:
    """Return the entries of a frame's axis, or None if they are pandas' default numbering."""
    numbered = type(axis).__name__ == "RangeIndex" and (axis.start, axis.step) == (0, 1)
    return None if numbered and axis.name is None else list(axis)


def resolve(value: Any, name: str, data: Any) -> Any:
    """Return `value`, or the column or columns of `data` that it names."""
    several = isinstance(value, list) and name == "y_score" and value and isinstance(value[0], str)
    if not isinstance(value, str) and not (several and data is not None):
        return value
    if data is None:
        files = " For a score file, use from_file." * (name == "genuine")
        raise InputError(
            f"{name} is the text {value!r}. To use it as a column name, pass data=.{files}"
        )
    if hasattr(type(data), "collect"):
        raise InputError(f"data is a {type(data).__name__}. Pass data.collect() instead.")
    known = list(data) if isinstance(data, Mapping) else column_names(data)
    if not known:
        raise InputError(
            f"data has no named columns to find {name}={value!r} in. Pass a frame or a dict."
        )
    for wanted in value if several else [value]:
        if wanted not in known:
            raise InputError(f"{name}={wanted!r} is not a column of data: {listing(known, 20)}.")
    if several and not (comes_from(data, "pandas") or comes_from(data, "polars")):
        import pandas as pd

        columns = aligned(**{f"data[{column!r}]": data[column] for column in value})
        return pd.DataFrame(dict(zip(value, map(np.asarray, columns), strict=True)))
    return data[value]


def aligned(data: Any = None, /, **arguments: Any) -> list[Any]:
    """Resolve column names and check that the arguments describe the same rows.

    Rows pair up by position. Arguments that are None pass through.
    """
    values = [resolve(value, name, data) for name, value in arguments.items()]
    given = [pair for pair in zip(arguments, values, strict=True) if pair[1] is not None]
    lengths = [length_of(value, name) for name, value in given]
    for (name, _), length in zip(given, lengths, strict=True):
        if length != lengths[0]:
            raise InputError(
                f"{given[0][0]} has {lengths[0]:,} rows but {name} has {length:,}. "
                "Pass one entry for each row in both."
            )
    if lengths and lengths[0] == 0:
        raise InputError(f"{given[0][0]} is empty. Pass at least one row.")
    refuse_shuffled(dict(given))
    return values


def refuse_shuffled(named: Mapping[str, Any]) -> None:
    """Raise if two pandas objects have the same index in different orders."""
    indexed = [(name, value.index) for name, value in named.items() if has_index(value)]
    for first, second in combinations(indexed, 2):
        _refuse_shuffled_index(*first, *second)


def length_of(value: Any, name: str) -> int:
    """Return the number of rows in `value`, refusing anything that has no rows in order."""
    if not isinstance(value, set | frozenset | dict):
        try:
            return len(value)
        except TypeError:
            pass
    raise InputError(
        f"{name} must be a list, array or series with one entry a row, got {type(value).__name__}."
    )


def has_index(value: Any) -> bool:
    """Tell whether `value` is a pandas series or frame."""
    return comes_from(value, "pandas") and hasattr(value, "iloc")


def _refuse_shuffled_index(first_name: str, first: Any, name: str, index: Any) -> None:
    if first.equals(index) or (first.nlevels, len(first)) != (index.nlevels, len(index)):
        return
    if not (index.isin(first).all() and first.isin(index).all()):
        return
    moved = first.to_numpy() != index.to_numpy()
    raise InputError(
        f"{first_name} and {name} have the same index in different orders: {moved.sum():,} rows "
        f"differ, the first at row {moved.argmax()}. Pass {name}.loc[{first_name}.index] to pair "
        f"them by index, or {name}.to_numpy() to pair them by position."
    )


def as_array(value: Any, name: str) -> np.ndarray:
    """Return `value` as an array, which may share its memory. A single column becomes a vector."""
    if type(value) is np.ndarray and value.ndim == 1:
        return value
    if value is None:
        raise InputError(f"{name} is None. Pass a list, array or series with one entry a row.")
    if isinstance(value, np.ma.MaskedArray):
        refuse_rows(np.ma.getmaskarray(value), name, "masked value", "Drop or fill those rows.")
    if hasattr(type(value), "detach"):
        value = _from_tensor(value)
    try:
        array = np.asarray(value)
        if array.dtype.kind in "US" and isinstance(value, list | tuple):
            array = np.array(value, dtype=object)  # NumPy turns [1, "1", nan] into three strings.
    except ValueError:
        raise InputError(f"{name} has rows of different lengths. Pass a regular array.") from None
    return array[:, 0] if array.ndim == 2 and array.shape[1] == 1 else array


def _from_tensor(tensor: Any) -> Any:
    """A tensor refuses to convert while it tracks gradients, or in a type that NumPy lacks."""
    if "bfloat16" in str(getattr(tensor, "dtype", "")):
        tensor = tensor.float()
    for step in ("detach", "cpu", "numpy"):
        if hasattr(tensor, step):
            tensor = getattr(tensor, step)()
    return tensor


def as_numbers(value: Any, name: str, *, ndim: tuple[int, ...] = (1,)) -> np.ndarray:
    """Return `value` as real numbers in their own type, with none missing."""
    array = as_array(value, name)
    if array.ndim not in ndim:
        wanted = " or ".join(("one number a row", "a 2-D array")[count - 1] for count in ndim)
        raise InputError(f"{name} has shape {array.shape}. Pass {wanted}.")
    if array.dtype.kind == "O":
        array = _numbers_from_objects(array, name)
    if array.dtype.kind not in "biuf":
        raise InputError(f"{name} must hold numbers, got {array.dtype}. {_TO_NUMBERS}")
    if array.dtype.kind == "f" and array.size and math.isnan(array.min()):
        refuse_rows(
            np.isnan(array), name, "missing (NaN) value", "Drop those rows or fill them in."
        )
    return array.astype(np.float64) if array.dtype.itemsize > 8 else array


def _numbers_from_objects(array: np.ndarray, name: str) -> np.ndarray:
    import pandas as pd

    is_text = np.frompyfunc(lambda entry: isinstance(entry, str | bytes), 1, 1)
    refuse_rows(is_text(array).astype(bool), name, "text value", _TO_NUMBERS)
    try:
        return np.where(pd.isna(array), np.nan, array).astype(np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must hold one number an entry: {error}.") from None


def as_amounts(value: Any, name: str, *, ndim: int = 1) -> np.ndarray:
    """Return finite amounts of 0 or more: int64 if all are whole, else float64."""
    array = as_numbers(value, name, ndim=(ndim,))
    if array.size and array.min() < 0:
        refuse_rows(array < 0, name, "negative value", "Every entry must be 0 or more.")
    with np.errstate(over="ignore"):
        total = array.sum(dtype=np.float64)
    if np.isinf(total):
        refuse_rows(np.isinf(array), name, "infinite value", "Every entry must be finite.")
    if total == 0:
        raise InputError(f"{name} is all zero, so it is empty. Make at least one entry positive.")
    if not _LEAST_TOTAL <= total <= _MOST_TOTAL:
        raise InputError(
            f"{name} adds up to {total:g}, outside {_LEAST_TOTAL:g} to {_MOST_TOTAL:g}. "
            "Divide it by its largest entry, which changes no rate."
        )
    whole = array.dtype.kind != "f" or all(
        np.array_equal(part, np.floor(part)) for part in (array[:64], array)
    )
    return array.astype(np.int64 if whole and total < EXACT_INTEGERS else np.float64, copy=False)


def as_weights(sample_weight: Any) -> np.ndarray | None:
    """Return checked row weights, or None if there are none."""
    return None if sample_weight is None else as_amounts(sample_weight, "sample_weight")
