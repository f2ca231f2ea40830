"""What `ConfusionMatrixWidget` is given: predictions, scores or both."""

from dataclasses import replace
from typing import Any

import numpy as np

from .arrays import aligned, as_weights
from .classes import ClassRows, Predictions, class_rows, is_matrix, paired
from .errors import InputError, listing
from .labels import Labels, as_label_list, encode, in_order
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


def _listed(labels: Any) -> tuple[Any, ...]:
    return () if labels is None else as_label_list(labels, "labels")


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
    """Give the negative class the positive one's scores in reverse order, which is exact."""
    seen = encode(y_true, "y_true").seen()
    if len(seen) > 2:
        raise InputError(
            f"y_score has one column but y_true has {len(seen):,} classes: {listing(seen)}. "
            "Pass one column a class."
        )
    rows = binary_rows(y_true, y_score, pos_label=pos_label, sample_weight=sample_weight).copy()
    if rows.labels[0] is None:
        raise InputError(f"y_true has only {listing(seen)}. Pass y_score with a column a class.")
    score = rows.score if rows.score.dtype.kind == "f" else rows.score.astype(np.float64)
    truth = rows.is_positive.astype(np.int16)
    return ClassRows(truth, np.array([-score, score]), rows.labels, rows.weight)


def _above_a_half(scores: ClassRows) -> Labels:
    score = scores.columns[1]
    if score.min() < 0 or score.max() > 1:
        raise InputError(
            "y_score is one column and not probabilities, so it implies no predictions. "
            "Pass y_pred too, or choose a threshold with ROCWidget."
        )
    classes = in_order({"y_true": scores.classes})
    return Labels(
        Labels((score >= 0.5).astype(np.int16), scores.classes).codes_in(classes), classes
    )
