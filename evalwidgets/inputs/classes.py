"""Rows of a problem with any number of classes: predicted labels, or one score a class."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..parallel import each
from .arrays import aligned, as_amounts, as_array, as_weights, axis_names, column_names, comes_from
from .columns import as_score_columns, as_score_labels, column_classes
from .errors import InputError, listing
from .labels import (
    Labels,
    as_indicator,
    as_label_list,
    binary_pair,
    encode,
    in_order,
    refuse_mixed_types,
    refuse_too_many,
    refuse_too_wide,
)
from .rows import Rows


@dataclass(frozen=True)
class Predictions:
    """True and predicted class of each row, as positions in `classes`.

    The first `n_listed` classes are those that `labels=` named, or all of them.
    """

    true: np.ndarray
    predicted: np.ndarray
    classes: tuple[Any, ...]
    n_listed: int
    weight: np.ndarray | None = None


@dataclass(frozen=True)
class ClassRows:
    """A copy of a score matrix with its truth. `columns[j]` holds the scores for `classes[j]`.

    `truth` is each row's position in `classes`, or a (rows, classes) boolean matrix where rows
    may have several classes or none.
    """

    truth: np.ndarray
    columns: np.ndarray
    classes: tuple[Any, ...]
    weight: np.ndarray | None = None

    def one_vs_rest(self, column: int) -> Rows:
        """Return the rows with one class positive and the rest negative."""
        is_positive = self.truth == column if self.truth.ndim == 1 else self.truth[:, column]
        return Rows(is_positive, self.columns[column], self.weight, (None, self.classes[column]))


def predictions(
    y_true: Any, y_pred: Any, *, labels: Any = None, sample_weight: Any = None, data: Any = None
) -> Predictions:
    """Check true and predicted labels and put their classes in order."""
    y_true, y_pred, sample_weight = aligned(
        data, y_true=y_true, y_pred=y_pred, sample_weight=sample_weight
    )
    sides = [(y_true, "y_true"), (y_pred, "y_pred")]
    truth, predicted = each(lambda side: encode(*side), sides, len(y_true))
    return paired(truth, predicted, labels, as_weights(sample_weight))


def paired(truth: Labels, predicted: Labels, labels: Any, weight: np.ndarray | None) -> Predictions:
    """Give truth and prediction one list of classes: `labels`, a declared order, or sorted."""
    named = {"y_true": truth.classes, "y_pred": predicted.classes}
    if labels is None:
        found = in_order(named)
        declared = [label for side in (truth, predicted) if side.declared for label in side.classes]
        listed = classes = tuple(dict.fromkeys([*declared, *found]))
        if len(classes) == 1:
            listed = classes = binary_pair(classes) or classes
    else:
        listed = as_label_list(labels, "labels")
        refuse_mixed_types({**named, "labels": listed})
        found = in_order({"y_true": truth.seen(), "y_pred": predicted.seen()})
        if not set(listed) & set(found):
            raise InputError(
                f"None of labels ({listing(listed)}) is in the data, which has {listing(found)}. "
                "To rename classes, use display_labels."
            )
        classes = tuple(dict.fromkeys([*listed, *found]))
    refuse_too_many(len(classes), "y_true with y_pred")
    return Predictions(
        truth.codes_in(classes), predicted.codes_in(classes), classes, len(listed), weight
    )


def class_rows(
    y_true: Any,
    y_score: Any,
    *,
    score_labels: Any = None,
    sample_weight: Any = None,
    data: Any = None,
    also: Sequence[Any] = (),
) -> ClassRows:
    """Check a score matrix against label, one-hot or indicator truth."""
    y_true, y_score, sample_weight = aligned(
        data, y_true=y_true, y_score=y_score, sample_weight=sample_weight
    )
    score = as_score_columns(y_score, "y_score", ndim=(2,))
    if is_matrix(y_true, "y_true"):
        truth, classes = _indicator_truth(y_true, y_score, score.shape[1], score_labels)
    else:
        labels = encode(y_true, "y_true")
        classes = column_classes(y_score, score.shape[1], labels, score_labels, also)
        truth = labels.codes_in(classes).astype(np.int16)
    weight = as_weights(sample_weight)
    return ClassRows(truth, _transposed(score), classes, None if weight is None else weight.copy())


def is_matrix(value: Any, name: str, *, wider_than: int = 1) -> bool:
    """Tell whether `value` has two dimensions and more than `wider_than` columns."""
    shape = value.shape if hasattr(value, "shape") else as_array(value, name).shape
    return len(shape) == 2 and shape[1] > wider_than


def _transposed(score: np.ndarray) -> np.ndarray:
    """Copy by blocks of rows that fit the cache, several times faster than all at once."""
    columns = np.empty(score.shape[::-1], score.dtype)
    step = max(256, 2**16 // score.shape[1])
    for start in range(0, len(score), step):
        columns[:, start : start + step] = score[start : start + step].T
    return columns


def _indicator_truth(
    y_true: Any, y_score: Any, width: int, score_labels: Any
) -> tuple[np.ndarray, tuple[Any, ...]]:
    """Pair truth and score columns by name where both have the same names, else by position."""
    hot = as_indicator(as_array(y_true, "y_true"), "y_true")
    if hot.shape[1] != width:
        raise InputError(
            f"y_score has {width:,} columns but y_true has {hot.shape[1]:,}. "
            "Pass one column a class in both."
        )
    true_names, score_names = column_names(y_true), column_names(y_score)
    if score_labels is not None:
        score_names = list(as_score_labels(score_labels, width))
    if true_names and score_names and set(true_names) == set(score_names):
        hot, true_names = hot[:, [true_names.index(name) for name in score_names]], score_names
    names = score_names if score_labels is not None else true_names or score_names
    classes = as_label_list(names or range(width), "y_true's columns")
    return (hot.argmax(axis=1) if (hot.sum(axis=1) == 1).all() else hot), classes


def counted(counts: Any, labels: Any) -> Predictions:
    """Check a square matrix of counts, and return its filled cells as weighted rows."""
    names = column_names(counts)
    if comes_from(counts, "pandas") and counts.ndim == 2:
        counts, names = _square_frame(counts, labels)
    shape = np.shape(counts) if hasattr(counts, "shape") else as_array(counts, "counts").shape
    if np.prod(shape) != 1 and (len(shape) != 2 or shape[0] != shape[1]):
        raise InputError(f"counts has shape {shape}. Pass a square matrix, one row a true class.")
    size = shape[0] if shape else 1
    refuse_too_wide(size, "counts")
    array = as_amounts(counts, "counts", ndim=1 if size == 1 else 2).reshape(size, size)
    classes = as_label_list(labels if labels is not None else names or range(size), "labels")
    if len(classes) != size:
        raise InputError(f"counts has {size:,} rows but labels has {len(classes):,} entries.")
    true, predicted = np.nonzero(array)
    return Predictions(true, predicted, classes, size, array[true, predicted])


def _square_frame(frame: Any, labels: Any) -> tuple[Any, list[Any] | None]:
    """Line up a frame's columns with its rows by name, as `pandas.crosstab` leaves them."""
    rows, columns = axis_names(frame.index), axis_names(frame.columns)
    if set(frame.index) == set(frame.columns):
        rows, columns = list(frame.index), list(frame.columns)
    if not rows or not columns:
        return frame, columns or rows
    if not set(rows) & set(columns):
        if frame.index.name is None or frame.columns.name is None:
            return frame, columns  # Made by hand, with headings such as "true a" and "pred a".
        raise InputError(
            f"counts' rows ({listing(rows)}) and columns ({listing(columns)}) share no class. "
            "Give both the same names, or pass counts.to_numpy() to pair them by position."
        )
    if rows[-1] == columns[-1] == "All" and frame.iloc[:-1].sum().eq(frame.iloc[-1]).all():
        raise InputError("counts ends with totals named 'All'. Make it without margins=True.")
    axes = [as_label_list(rows, "counts' index"), as_label_list(columns, "counts' columns")]
    names = list(dict.fromkeys([*axes[0], *axes[1]]))
    if frame.index.is_monotonic_increasing and frame.columns.is_monotonic_increasing:
        # For a categorical axis, increasing means in the categories' own order.
        names = list(frame.index.union(frame.columns).sort_values())
    if labels is not None and set(listed := as_label_list(labels, "labels")) == set(names):
        names = list(listed)
    refuse_too_wide(len(names), "counts")
    return frame.reindex(index=names, columns=names, fill_value=0), names


def merged_classes(classes: Sequence[Any], merge: Any) -> Labels:
    """Return the class that each of `classes` becomes. A group sits where its first member sat."""
    if not isinstance(merge, Mapping):
        raise InputError(f"merge must be a dict of {{group: [classes]}}, got {merge!r}.")
    known, group_of = set(classes), {}
    for group, members in merge.items():
        for member in as_label_list(members, f"merge[{group!r}]"):
            if member not in known:
                raise InputError(
                    f"merge[{group!r}] lists {member!r}, which is not a class: {listing(classes)}. "
                    "List labels, not display names."
                )
            if member in group_of:
                raise InputError(f"merge lists {member!r} in two groups. Keep it in one.")
            group_of[member] = group
    for group in merge:
        if group in known and group not in group_of:
            raise InputError(f"merge's group {group!r} is also a class. List it, or rename it.")
    becomes = [group_of.get(label, label) for label in classes]
    position = {label: index for index, label in enumerate(dict.fromkeys(becomes))}
    return Labels(np.array([position[label] for label in becomes]), tuple(position), declared=True)
