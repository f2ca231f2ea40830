"""Class labels of any type, turned into integer codes."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from numbers import Number
from typing import Any

import numpy as np

from .arrays import as_array, as_numbers, column_names, comes_from
from .errors import InputError, listing, refuse_rows

MAX_CLASSES = 10_000

# Enough rows to meet every class of most data, and few enough to cost nothing.
_HEAD = 32_768

# Raises if given too many classes. Encoders call it before they make a Python object for each.
_Limit = Callable[[int], None]


@dataclass(frozen=True)
class Labels:
    """One class a row: row i is `classes[codes[i]]`.

    `classes` is sorted unless `declared`, when it is a categorical's or one-hot array's own
    order and may hold classes with no rows.
    """

    codes: np.ndarray
    classes: tuple[Any, ...]
    declared: bool = False
    one_hot: bool = False

    def seen(self) -> tuple[Any, ...]:
        """Return the classes that have rows."""
        if not self.declared:
            return self.classes
        return tuple(self.classes[code] for code in np.flatnonzero(np.bincount(self.codes)))

    def codes_in(self, classes: Sequence[Any]) -> np.ndarray:
        """Return each row's position in `classes`, which holds every class that has rows."""
        if tuple(classes[: len(self.classes)]) == self.classes:
            return self.codes
        position = {label: index for index, label in enumerate(classes)}
        table = np.array([position.get(label, 0) for label in self.classes], dtype=np.int32)
        return table.take(self.codes)


def plain(label: Any) -> Any:
    """Return a label as a Python value, with 2.0 as 2."""
    if isinstance(label, np.generic) and label.dtype.kind not in "mM":
        label = label.item()
    return int(label) if isinstance(label, float) and label.is_integer() else label


def encode(value: Any, name: str, *, most: int | None = MAX_CLASSES) -> Labels:
    """Return the labels in `value`, refusing missing ones, mixed types and over `most` classes."""

    def limit(count: int) -> None:
        if most is not None:
            refuse_too_many(count, name, most)

    names = column_names(value)
    if names is not None and len(names) == 1:  # As a series, a categorical keeps its order.
        value = value[names[0]]
    labels = _encode_series(value, name, limit) or _encode_array(value, name, limit)
    limit(len(labels.classes))
    return labels


def refuse_too_many(count: int, name: str, most: int = MAX_CLASSES) -> None:
    """Raise if there are more than `most` classes."""
    if count > most:
        raise InputError(
            f"{name} has {count:,} distinct values, and the limit is {most:,}. "
            "If these are ids or measurements, pass the classes they belong to instead."
        )


def refuse_too_wide(width: int, name: str) -> None:
    """Raise if a matrix with one column a class has more columns than there may be classes."""
    if width > MAX_CLASSES:
        raise InputError(
            f"{name} has {width:,} columns, one a class, and the limit is {MAX_CLASSES:,}. "
            "Transpose it if its classes are in the rows, or merge classes first."
        )


def _refuse_missing(missing: np.ndarray, name: str) -> None:
    refuse_rows(missing, name, "missing label", "Drop those rows or fill them in.")


def _encode_series(value: Any, name: str, limit: _Limit) -> Labels | None:
    """Encode categorical and text series with their own library, making no Python strings."""
    if not (comes_from(value, "pandas") or comes_from(value, "polars")):
        return None
    kind = str(getattr(getattr(value, "dtype", None), "name", ""))
    if comes_from(value, "pandas") and kind.startswith("dictionary") and "ordered=1" in kind:
        value, kind = value.array.__arrow_array__().to_pandas(), "category"
    if comes_from(value, "pandas") and kind == "category":
        categorical = getattr(value, "array", value)
        _refuse_missing(categorical.codes < 0, name)
        limit(len(categorical.categories))
        return Labels(categorical.codes, tuple(map(plain, categorical.categories)), declared=True)
    if comes_from(value, "pandas") and kind in ("str", "string"):
        return _factorize(value, name, limit)
    if comes_from(value, "polars") and hasattr(value, "dtype"):
        import polars as pl

        if value.dtype in (pl.String, pl.Categorical, pl.Enum):
            _refuse_missing(value.is_null().to_numpy(), name)
            declared = value.dtype == pl.Enum
            if not declared:
                found = value.unique()
                limit(len(found))
                value = value.cast(pl.Enum(found.cast(pl.String).sort()))
            return Labels(value.to_physical().to_numpy(), tuple(value.dtype.categories), declared)
    return None


def _encode_array(value: Any, name: str, limit: _Limit) -> Labels:
    array = as_array(value, name)
    if array.ndim == 2:
        return _decode_one_hot(array, column_names(value), name)
    if array.ndim != 1:
        raise InputError(f"{name} has shape {array.shape}. Pass one label a row.")
    if array.dtype.kind == "b":
        present = [flag for flag in (False, True) if (array.any() if flag else not array.all())]
        codes = array.view(np.uint8) if len(present) == 2 else np.zeros(len(array), np.uint8)
        return Labels(codes, tuple(present))
    if array.dtype.kind == "f":
        array = _whole_numbers(array, name)
    if array.dtype.kind in "iu":
        return _encode_integers(array, limit)
    if array.dtype.kind == "U" and array.dtype.itemsize and len(array) > _HEAD:
        return _encode_text(array, name, limit) or _factorize(array, name, limit)
    return _factorize(array, name, limit)


def _whole_numbers(array: np.ndarray, name: str) -> np.ndarray:
    with np.errstate(invalid="ignore"):
        whole = array.astype(np.int64)
    broken = whole != array
    if broken.any():
        _refuse_missing(np.isnan(array), name)
        way_out = (
            "These look like scores, not labels: pass scores as y_score, "
            "cut measurements into bins, or convert fractional labels to strings."
        )
        refuse_rows(broken, name, "fractional value", way_out)
    return whole


def _encode_integers(array: np.ndarray, limit: _Limit) -> Labels:
    low, high = int(array.min()), int(array.max())
    span = high - low + 1
    if span > 2**16:
        classes, codes = np.unique(array, return_inverse=True)
        limit(len(classes))
        return Labels(codes, tuple(classes.tolist()))
    if low != 0 or array.dtype == np.uint64:
        # Wrapping arithmetic is exact here, as every difference fits the narrow type.
        array = np.subtract(array.astype(np.uint16), np.uint16(low % 2**16))
    if span <= 2 or np.bincount(array[:_HEAD], minlength=span).all():
        return Labels(array, tuple(range(low, high + 1)))
    present = np.bincount(array) > 0
    table = (np.cumsum(present) - 1).astype(np.uint16)
    return Labels(table.take(array), tuple(low + at for at in np.flatnonzero(present).tolist()))


def _encode_text(array: np.ndarray, name: str, limit: _Limit) -> Labels | None:
    """Encode NumPy's own strings by a hash, making no Python strings. None if two collide."""
    import pandas as pd

    letters = array[:, None].view(np.uint32)
    factors = np.random.default_rng(0).integers(2**64, size=letters.shape[1], dtype=np.uint64)
    codes, hashes = pd.factorize(np.einsum("ij,j", letters, factors))
    limit(len(hashes))
    example = np.empty(len(hashes), np.intp)
    example[codes] = np.arange(len(codes))
    known = letters[example]
    for part in (slice(start, start + 4096) for start in range(0, len(codes), 4096)):
        if not np.array_equal(known.take(codes[part], axis=0), letters[part]):
            return None
    return _sorted(Labels(codes, tuple(array[example].tolist())), name)


def _factorize(values: Any, name: str, limit: _Limit) -> Labels:
    import pandas as pd

    try:
        codes, found = pd.factorize(values)
    except TypeError as error:
        raise InputError(f"{name} must hold one label a row: {error}.") from None
    if codes.min() < 0:
        _refuse_missing(codes < 0, name)
    limit(len(found))
    labels = Labels(codes, tuple(map(plain, found)))
    if any(isinstance(label, float) for label in labels.classes):
        refuse_mixed_types({name: labels.classes})
        _whole_numbers(np.array(labels.classes, dtype=np.float64).take(codes), name)
    return _sorted(labels, name)


def _sorted(labels: Labels, name: str) -> Labels:
    classes = in_order({name: labels.classes})
    return Labels(labels.codes_in(classes), classes)


def _decode_one_hot(array: np.ndarray, names: list[Any] | None, name: str) -> Labels:
    hot = as_indicator(array, name)
    way_out = f"With shape {array.shape} it is read as one-hot, which needs exactly one 1 a row."
    refuse_rows(hot.sum(axis=1) != 1, name, "bad one-hot row", way_out)
    classes = as_label_list(names or range(hot.shape[1]), f"{name}'s columns")
    return Labels(hot.argmax(axis=1), classes, declared=True, one_hot=True)


def as_indicator(array: np.ndarray, name: str) -> np.ndarray:
    """Return a 2-D array of zeros and ones as booleans."""
    refuse_too_wide(array.shape[1], name)
    if array.dtype.kind == "O":
        array = as_numbers(array, name, ndim=(2,))
    hot = array == 1
    way_out = (
        f"With shape {array.shape} it is read as one-hot labels, which are 0 or 1. "
        "Pass a matrix of scores as y_score."
    )
    refuse_rows(~hot & (array != 0), name, "other value", way_out)
    return hot


def refuse_mixed_types(named: Mapping[str, Sequence[Any]]) -> None:
    """Raise if the labels of the named arguments mix types that never match, as 1 and "1"."""
    examples: dict[type, str] = {}
    for name, labels in named.items():
        for label in labels:
            kind = next((k for k in (str, Number) if isinstance(label, k)), type(label))
            if kind not in examples:
                examples[kind] = f"{name} has {type(label).__name__} labels such as {label!r}"
    if len(examples) > 1:
        rename = " To rename classes, use display_labels." * ("labels" in named)
        raise InputError(
            f"{' and '.join(examples.values())}. Convert them all to one type.{rename}"
        )


def in_order(named: Mapping[str, Sequence[Any]]) -> tuple[Any, ...]:
    """Return the sorted union of the named arguments' labels."""
    refuse_mixed_types(named)
    union = dict.fromkeys(label for labels in named.values() for label in labels)
    if not all(isinstance(label, bool) for label in union):  # Rather (0, 1) than (0, True).
        union = {int(label) if isinstance(label, bool) else label: None for label in union}
    try:
        return tuple(sorted(union))
    except TypeError:  # Members of an Enum, for one, have no order.
        return tuple(sorted(union, key=str))


def binary_pair(classes: Sequence[Any]) -> tuple[Any, Any] | None:
    """Return (negative, positive) if the classes lie within {0, 1}, {-1, 1} or the booleans."""
    if all(isinstance(label, bool) for label in classes):
        return (False, True)
    return next((pair for pair in ((0, 1), (-1, 1)) if set(classes) <= set(pair)), None)


def as_label_list(value: Iterable[Any], name: str) -> tuple[Any, ...]:
    """Return the distinct labels that a user listed, in their order."""
    if isinstance(value, str | set | frozenset) or not np.iterable(value):
        raise InputError(f"{name} must be a list of labels in order, got {value!r}.")
    entries = value.tolist() if hasattr(value, "tolist") else value
    labels = tuple(map(plain, islice(entries, MAX_CLASSES + 1)))
    if len(labels) > MAX_CLASSES:
        raise InputError(
            f"{name} lists too many classes: the limit is {MAX_CLASSES:,}. "
            "List each class once, not the label of each row."
        )
    if not labels:
        raise InputError(f"{name} is empty. List at least one label.")
    try:
        repeated = [label for label, count in Counter(labels).items() if count > 1]
    except TypeError as error:
        raise InputError(f"{name} must be a flat list of labels: {error}.") from None
    missing = [label is None or (isinstance(label, float) and label != label) for label in labels]
    refuse_rows(np.array(missing), name, "missing label", "List only real classes.")
    if repeated:
        raise InputError(
            f"{name} repeats {listing(repeated)}. List each class once; display_labels may repeat."
        )
    return labels
