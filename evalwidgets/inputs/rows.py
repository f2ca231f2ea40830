"""Scored rows of a two-class problem, in their own order."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import aligned, as_numbers, as_weights, resolve
from .columns import as_score_columns, column_classes
from .errors import InputError, listing
from .labels import Labels, binary_pair, encode, plain, refuse_mixed_types


@dataclass(frozen=True)
class Rows:
    """Truth, score and optional weight of each row. `labels` is (negative, positive).

    The negative label is None where there is not exactly one. Arrays may be the user's own.
    """

    is_positive: np.ndarray
    score: np.ndarray
    weight: np.ndarray | None = None
    labels: tuple[Any, Any] = (None, 1)

    def take(self, positions: np.ndarray) -> "Rows":
        """Return the rows at `positions`."""
        weight = None if self.weight is None else self.weight[positions]
        return Rows(self.is_positive[positions], self.score[positions], weight, self.labels)

    def copy(self) -> "Rows":
        """Return rows that later changes to the user's arrays cannot reach."""
        weight = None if self.weight is None else self.weight.copy()
        return Rows(self.is_positive.copy(), self.score.copy(), weight, self.labels)


def binary_rows(
    y_true: Any,
    y_score: Any,
    *,
    pos_label: Any = None,
    sample_weight: Any = None,
    score_labels: Any = None,
    data: Any = None,
    name: str = "y_score",
) -> Rows:
    """Check truth and scores. Of a score matrix, the positive class's column is used."""
    y_true, y_score, sample_weight = aligned(
        data, **{"y_true": y_true, name: y_score, "sample_weight": sample_weight}
    )
    truth = encode(y_true, "y_true")
    negative, positive = _sides(truth, pos_label)
    score = as_score_columns(y_score, name, ndim=(1, 2))
    if score.ndim == 2:
        classes = column_classes(y_score, score.shape[1], truth, score_labels, also=[positive])
        if positive not in classes:
            raise InputError(f"{name} has no column for {positive!r}, only {listing(classes)}.")
        score = score[:, classes.index(positive)]
    if positive in truth.classes:
        is_positive = truth.codes == truth.classes.index(positive)
    else:
        is_positive = np.zeros(len(score), dtype=bool)
    return Rows(is_positive, score, as_weights(sample_weight), (negative, positive))


def _sides(truth: Labels, pos_label: Any) -> tuple[Any, Any]:
    """Return the negative and the positive label."""
    seen = truth.seen()
    pair = binary_pair(seen)
    if pos_label is None:
        if pair is None:
            raise InputError(
                f"y_true has the labels {listing(seen)}. Say which is positive with pos_label=."
            )
        return pair
    positive = plain(pos_label)
    if not isinstance(positive, Hashable) or (isinstance(positive, float) and np.isnan(positive)):
        raise InputError(f"pos_label must be one label, got {pos_label!r}.")
    # With a single class in the data, the positive one may be the one that is absent.
    if positive not in truth.classes and len(seen) > 1:
        raise InputError(f"pos_label={positive!r} is not among y_true's labels: {listing(seen)}.")
    refuse_mixed_types({"y_true": seen, "pos_label": [positive]})
    others = [label for label in (pair if pair and positive in pair else seen) if label != positive]
    return (others[0] if len(others) == 1 else None, positive)


def two_samples(data: Any = None, /, **samples: Any) -> list[np.ndarray]:
    """Check the scores of each of two classes. One may be empty, but not both."""
    arrays = [as_numbers(resolve(value, name, data), name) for name, value in samples.items()]
    if not any(len(array) for array in arrays):
        raise InputError(f"{' and '.join(samples)} are both empty. Pass at least one score.")
    return arrays
