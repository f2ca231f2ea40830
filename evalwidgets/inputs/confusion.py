"""What `ConfusionMatrixWidget` is given: predictions, scores or both, and places in the matrix."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from .arrays import aligned, as_weights
from .classes import ClassRows, Predictions, class_rows, is_matrix, paired
from .errors import InputError, listing
from .extras import as_pair
from .labels import Labels, as_label_list, binary_pair, encode, in_order
from .options import as_choice, as_count
from .rows import binary_rows


def scored_predictions(
    y_true: Any,
    y_pred: Any,
    y_score: Any,
    *,
    labels: Any,
    score_labels: Any,
    pos_label: Any,
    sample_weight: Any,
    data: Any,
) -> tuple[Predictions, ClassRows | None]:
    """Return a copy of the predictions, by default the largest scores' classes, and the scores."""
    if y_pred is None and y_score is None:
        raise InputError("Pass y_pred, y_score or both. For a table of counts, use from_matrix.")
    y_true, y_pred, y_score, sample_weight = aligned(
        data, y_true=y_true, y_pred=y_pred, y_score=y_score, sample_weight=sample_weight
    )
    truth, scores = encode(y_true, "y_true"), None
    predicted = None if y_pred is None else encode(y_pred, "y_pred")
    if y_score is not None and is_matrix(y_score, "y_score"):
        also = [*(predicted.seen() if predicted else ()), *_listed(labels)]
        scores = class_rows(
            y_true, y_score, score_labels=score_labels, sample_weight=sample_weight, also=also
        )
        if is_matrix(y_true, "y_true"):  # One-hot columns take their classes from the scores'.
            truth = Labels(scores.truth, scores.classes, declared=True)
        predicted = predicted or _largest(scores, declared=truth.declared)
    elif y_score is not None:
        scores = _two_columns(y_true, y_score, pos_label, sample_weight)
        predicted = predicted or _above_a_half(scores)
    assert predicted is not None
    rows = paired(truth, predicted, labels, as_weights(sample_weight))
    weight = None if rows.weight is None else rows.weight.copy()
    true, called = rows.true.astype(np.int16), rows.predicted.astype(np.int16)
    return replace(rows, true=true, predicted=called, weight=weight), scores


def positive_class(classes: Sequence[Any], pos_label: Any) -> Any:
    """Return `pos_label`, or the positive one of 0 and 1, -1 and 1 or the booleans, or None."""
    if pos_label is None:
        pair = binary_pair(classes) if len(classes) == 2 else None
        return pair and pair[1]
    if len(classes) > 2:
        raise InputError(
            f"pos_label is for two classes, and there are {len(classes):,}. Leave it out."
        )
    return as_choice(pos_label, "pos_label", classes)


def as_place(place: Any, name: str, labels: Sequence[Any]) -> tuple[Any, Any]:
    """Return a cell as (true class, predicted class)."""
    true, predicted = as_pair(place, name, "true, predicted")
    name += ", by label and not by display name,"
    return as_choice(true, name, labels), as_choice(predicted, name, labels)


def as_window(window: Any, name: str, classes: int) -> tuple[int, int, int] | None:
    """Return a square of the matrix as (row, column, size), or None if it is the whole."""
    parts = [as_count(part, name) for part in window] if isinstance(window, tuple | list) else []
    if len(parts) != 3 or not parts[2] or max(parts[:2]) + parts[2] > classes:
        raise InputError(
            f"{name} must be (row, column, size) within {classes:,} classes, got {window!r}."
        )
    return None if parts[2] == classes else (parts[0], parts[1], parts[2])


def _listed(labels: Any) -> tuple[Any, ...]:
    return () if labels is None else as_label_list(labels, "labels")


def are_probabilities(scores: np.ndarray) -> bool:
    """Tell whether every score is from 0 to 1."""
    return bool(scores.min() >= 0 and scores.max() <= 1)


def _largest(scores: ClassRows, *, declared: bool) -> Labels:
    """Return the class of each row's largest score; of equal ones, the first column's."""
    best, codes = scores.columns[0].copy(), np.zeros(scores.columns.shape[1], np.int16)
    for column, values in enumerate(scores.columns[1:], start=1):
        codes[values > best] = column
        np.maximum(best, values, out=best)
    labels = Labels(codes, scores.classes, declared)
    classes = scores.classes if declared else in_order({"y_score": scores.classes})
    return Labels(labels.codes_in(classes), classes, declared)


def _two_columns(y_true: Any, y_score: Any, pos_label: Any, sample_weight: Any) -> ClassRows:
    """Give the negative class 1 - p, as `predict_proba` does, or any other score negated."""
    seen = encode(y_true, "y_true").seen()
    if len(seen) > 2:
        raise InputError(
            f"y_score has one column but y_true has {len(seen):,} classes: {listing(seen)}. "
            "Pass one column a class."
        )
    rows = binary_rows(y_true, y_score, pos_label=pos_label, sample_weight=sample_weight).copy()
    if rows.labels[0] is None:
        raise InputError(f"y_true has only {listing(seen)}. Pass y_score with a column a class.")
    score = rows.score.astype(np.float64)
    negative = 1 - score if are_probabilities(score) else -score
    truth = rows.is_positive.astype(np.int16)
    return ClassRows(truth, np.array([negative, score]), rows.labels, rows.weight)


def _above_a_half(scores: ClassRows) -> Labels:
    score = scores.columns[1]
    if not are_probabilities(score):
        raise InputError(
            "y_score is one column and not probabilities, so it implies no predictions. "
            "Pass y_pred too, or choose a threshold with ROCWidget."
        )
    called = Labels((score >= 0.5).astype(np.int16), scores.classes)
    classes = in_order({"y_true": scores.classes})
    return Labels(called.codes_in(classes), classes)
