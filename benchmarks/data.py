"""Seeded inputs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import polars as pl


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


@dataclass(frozen=True)
class Case:
    """Rows as a user holds them. Where a peer needs another form, converting counts as its time."""

    y: Any
    score: Any
    predicted: Any
    positive: Any = 1
    weight: np.ndarray | None = None

    def truth(self, column: Any = None) -> np.ndarray:
        """Return which of the true labels, or of another column's, are positive."""
        return np.asarray((self.y if column is None else column) == self.positive)

    def values(self) -> np.ndarray:
        """Return the scores as an array."""
        return np.asarray(self.score)


def cases(n: int) -> Iterator[tuple[str, Case]]:
    """Yield the same problem in each form that users bring, the plain one first."""
    y, score = scored(n)
    guess = (score >= 0.5).astype(np.int64)
    yield "plain", Case(y, score, guess)
    yield "ties", Case(y, score.round(2), guess)
    yield "float32", Case(y, score.astype(np.float32), guess)
    yield "weights", Case(y, score, guess, weight=np.random.default_rng(1).random(n))
    names = pd.Series(["ok", "fraud"])
    true, called = (names.take(side).reset_index(drop=True) for side in (y, guess))
    yield "strings", Case(true, score, called, "fraud")
    yield "pandas", Case(*map(pd.Series, (y, score, guess)))
    yield "Polars", Case(*map(pl.Series, (y, score, guess)))
    yield "1:10,000", Case(*scored(n, 1e-4), guess)
    order = score.argsort()
    yield "sorted", Case(y[order], score[order], guess[order])
