"""Scores and predictions from a fitted estimator with scikit-learn's interface."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .errors import InputError
from .labels import plain


def estimator_scores(estimator: Any, X: Any) -> tuple[np.ndarray | None, list[Any]]:
    """Return one column of scores a class, or None if there are none, and the columns' classes."""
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
    margin = np.asarray(estimator.decision_function(X))
    return (np.column_stack([-margin, margin]) if margin.ndim == 1 else margin), classes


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
