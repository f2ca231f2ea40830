"""How often rows given each probability turn out positive."""

import numpy as np

from .point import ratio
from .scores import Scores
from .side import Side

_BINS = 10


def calibration(scores: Scores, prevalence: float | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Return the mean probability and the share of positives in each filled tenth of 0 to 1.

    >>> calibration(Scores([0.25, 0.75], [0.25]))
    (array([0.25, 0.75]), array([0.5, 1. ]))
    """
    positive, negative = _binned(scores.positive), _binned(scores.negative)
    if prevalence is not None:
        positive = ratio(positive * prevalence, scores.n_positive)
        negative = ratio(negative * (1 - prevalence), scores.n_negative)
    weight, total = positive + negative
    filled = weight > 0
    return total[filled] / weight[filled], positive[0][filled] / weight[filled]


def _binned(side: Side) -> np.ndarray:
    """Return each bin's weight, and its weighted sum of scores. A bin holds its upper edge."""
    edges = (np.arange(1, _BINS) / _BINS).astype(side.keys.dtype)
    cuts = side.keys.searchsorted(edges, "right")
    weights = side.weights().astype(np.float64)
    return np.array([[p.sum() for p in np.split(v, cuts)] for v in (weights, weights * side.keys)])
