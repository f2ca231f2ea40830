"""Seeded inputs."""

import numpy as np


def scored(n: int, share: float = 0.4, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Return 0/1 truth with a `share` of positives, and probabilities with an AUC near 0.86."""
    rng = np.random.default_rng(seed)
    y = rng.random(n) < share
    y[:2] = True, False
    return y.astype(np.int64), 1 / (1 + np.exp(0.75 - 1.5 * y - rng.normal(size=n)))


def labels(n: int, classes: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Return true and predicted classes that agree on about 70% of rows."""
    rng = np.random.default_rng(seed)
    true = rng.permutation(n) % classes
    return true, np.where(rng.random(n) < 0.7, true, rng.integers(classes, size=n))


def class_scores(n: int, classes: int) -> tuple[np.ndarray, np.ndarray]:
    """Return true classes and a matrix of probabilities."""
    true, _ = labels(n, classes)
    odds = np.exp(np.random.default_rng(1).normal(size=(n, classes)))
    odds[np.arange(n), true] *= 8
    return true, odds / odds.sum(axis=1, keepdims=True)
