"""Which class each column of a score matrix belongs to."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .arrays import as_array, as_numbers, column_names
from .errors import InputError, listing
from .labels import Labels, as_label_list, binary_pair, in_order, plain, refuse_too_wide


def as_score_columns(y_score: Any, name: str, ndim: tuple[int, ...]) -> np.ndarray:
    """Return checked scores, refusing too many columns before any is read."""
    score = as_array(y_score, name)
    if score.ndim == 2:
        refuse_too_wide(score.shape[1], name)
    return as_numbers(score, name, ndim=ndim)


def column_classes(
    y_score: Any, width: int, truth: Labels, score_labels: Any = None, also: Sequence[Any] = ()
) -> tuple[Any, ...]:
    """Return the class of each of `y_score`'s `width` columns.

    They follow `score_labels`, else a frame's column names where those are the labels, else the
    columns of one-hot truth, else the sorted labels. `also` holds classes known from other
    arguments, which the truth may lack.
    """
    seen = truth.seen()
    if score_labels is not None:
        return _covering(as_score_labels(score_labels, width), seen, "score_labels")
    known = {text: label for label in (*also, *truth.classes) for text in _spellings(label)}
    names = [known.get(str(plain(name)), plain(name)) for name in column_names(y_score) or ()]
    if set(names) & set(seen):
        return _covering(as_label_list(names, "y_score's columns"), seen, "y_score's column names")
    if truth.one_hot and len(truth.classes) == width:
        return truth.classes
    if len(names) == 2 and all(isinstance(name, str) for name in names):
        _refuse_two_models(y_score, names)
    for classes in (seen, truth.classes, (*truth.classes, *also), binary_pair(seen) or ()):
        if len(set(classes)) == width:
            return in_order({"y_true": classes})
    raise InputError(
        f"y_score has {width:,} columns but y_true has {len(seen):,} classes: {listing(seen)}. "
        "Pass score_labels= with the class of each column, such as the estimator's classes_. "
        "Several models go in a dict of {name: scores}."
    )


def _refuse_two_models(y_score: Any, names: list[str]) -> None:
    """The columns of two classes move apart, and add up to 1 if they are probabilities."""
    score = as_numbers(y_score, "y_score", ndim=(2,))
    score = score[:: len(score) // 10_000 + 1].astype(np.float64)
    score = score[np.isfinite(score).all(axis=1)]
    if not len(score):
        return
    if score.min() >= 0 and score.max() <= 1:
        are_models = (abs(score.sum(axis=1) - 1) > 0.02).any()
    else:
        above = score > np.median(score, axis=0)
        are_models = above.any() and (above[:, 0] == above[:, 1]).mean() > 0.6
    if are_models:
        raise InputError(
            f"y_score's columns {listing(names)} are not named for the classes, and look like two "
            f"models. Pass those as a dict: {{{names[0]!r}: ..., {names[1]!r}: ...}}. "
            "If they are one model's classes, name the class of each with score_labels=."
        )


def _spellings(label: Any) -> list[str]:
    """Return how a label may appear as a column name, where 1 may have been written as 1.0."""
    return [str(label), f"{label}.0"] if type(label) is int else [str(label)]


def as_score_labels(score_labels: Any, width: int) -> tuple[Any, ...]:
    """Return `score_labels`, checked to name each of `width` columns once."""
    classes = as_label_list(score_labels, "score_labels")
    if len(classes) != width:
        raise InputError(
            f"y_score has {width:,} columns but score_labels has {len(classes):,} labels. "
            "Give one label for each column."
        )
    return classes


def _covering(classes: tuple[Any, ...], seen: Sequence[Any], source: str) -> tuple[Any, ...]:
    named = set(classes)
    missing = [label for label in seen if label not in named]
    if missing:
        raise InputError(
            f"y_true has {listing(missing)}, with no column among {source}: {listing(classes)}. "
            "Pass score_labels= with the class of each column."
        )
    return classes
