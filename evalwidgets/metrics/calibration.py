"""How often rows given each probability turn out positive."""

import numpy as np

from .point import ratio
from .scores import Scores
from .side import Side


def calibration(
    scores: Scores, cuts: np.ndarray, prevalence: float | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Return the mean probability and the share of positives in each filled bin between `cuts`.

    >>> calibration(Scores([0.25, 0.75], [0.25]), np.array([0.5]))
    (array([0.25, 0.75]), array([0.5, 1. ]))
    """
    positive, negative = _binned(scores.positive, cuts), _binned(scores.negative, cuts)
    if prevalence is not None:
        positive = ratio(positive * prevalence, scores.n_positive)
        negative = ratio(negative * (1 - prevalence), scores.n_negative)
    weight, total = positive + negative
    filled = weight > 0
    return total[filled] / weight[filled], positive[0][filled] / weight[filled]


def _binned(side: Side, cuts: np.ndarray) -> np.ndarray:
    """Return each bin's weight, and its weighted sum of scores. A bin holds its upper edge."""
    stops = side.keys.searchsorted(cuts.astype(side.precision).astype(side.keys.dtype), "right")
    weights = side.weights().astype(np.float64)
    return np.array([[p.sum() for p in np.split(v, stops)] for v in (weights, weights * side.keys)])
