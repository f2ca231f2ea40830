"""Scores and predictions from a fitted estimator with scikit-learn's interface."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from .arrays import refuse_shuffled
from .confusion import positive_class
from .errors import InputError
from .labels import plain


def estimator_scores(estimator: Any, X: Any) -> tuple[Any, list[Any]]:
    """Return scores, or None if there are none, and the classes.

    There is one column a class, except that the margin between two classes is one vector.
    """
    if not hasattr(estimator, "classes_"):
        raise InputError(
            f"estimator must be a fitted classifier, but this {type(estimator).__name__} has no "
            "classes_. Call its fit first."
        )
    if any(np.ndim(label) for label in estimator.classes_):
        raise InputError(
            "estimator has several outputs. Stack the positive column of each into one score "
            "matrix, and pass that with the truth."
        )
    classes = [plain(label) for label in estimator.classes_]
    if hasattr(estimator, "predict_proba"):
        return estimator.predict_proba(X), classes
    if not hasattr(estimator, "decision_function"):
        return None, classes
    final = estimator[-1] if hasattr(estimator, "steps") else estimator
    if len(classes) > 2 and getattr(final, "decision_function_shape", None) == "ovo":
        return None, classes  # Its columns are pairs of classes.
    return np.asarray(estimator.decision_function(X)), classes


def model_scores(estimators: Mapping[Any, Any], X: Any) -> tuple[dict[Any, Any], list[Any]]:
    """Return each estimator's scores by its name, and the classes that they share."""
    found = {name: estimator_scores(estimator, X) for name, estimator in estimators.items()}
    classes = next(iter(found.values()))[1]
    if any(scores is None or own != classes for scores, own in found.values()):
        raise InputError(
            "Each estimator needs predict_proba or a decision_function with one column a class, "
            "and all need the same classes_."
        )
    return {name: scores for name, (scores, _) in found.items()}, classes


def directions(scores: Mapping[Any, Any], classes: list[Any], pos_label: Any) -> dict[Any, str]:
    """Return each model's direction. A margin keeps its sign: it is low for the first class."""
    positive = positive_class(classes, None) if pos_label is None else plain(pos_label)
    is_first = isinstance(positive, Hashable) and positive == classes[0]
    return {name: "<=" if is_first and np.ndim(s) == 1 else ">=" for name, s in scores.items()}


def scored_holdout(estimators: Mapping[Any, Any], holdout: Any, X: Any) -> Any:
    """Return a pair (X, y) as (y_true, y_score). Anything else passes through."""
    columns = getattr(X, "shape", ())[1:]
    if columns and isinstance(holdout, tuple | list) and len(holdout) == 2:
        features, y = holdout
        if getattr(features, "shape", ())[1:] == columns:
            refuse_shuffled({"holdout[0]": features, "holdout[1]": y})
            return y, model_scores(estimators, features)[0]
    return holdout
