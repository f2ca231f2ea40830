"""Scores and labels saved as .npy."""

from numbers import Integral
from tokenize import TokenError

import numpy as np

from ..errors import InputError
from .classes import Labels
from .columns import Column
from .source import Source


def load_scores(source: Source) -> np.ndarray:
    """Return scores of shape (n,) or (n, columns), in the file's own number type."""
    scores = _load(source)
    if scores.dtype.kind not in "iuf" or scores.ndim > 2:
        raise InputError(
            f"{source} holds {scores.dtype} of shape {scores.shape}. "
            "Save the scores as real numbers, one row a trial."
        )
    return scores


def load_labels(source: Source) -> Labels:
    """Return each row's label. The names are in sorted order, as score columns are."""
    labels = _load(source)
    if labels.dtype.kind not in "biufSU" or labels.ndim > 1:
        raise InputError(
            f"{source} holds {labels.dtype} of shape {labels.shape}. Save one label a trial."
        )
    distinct, codes = np.unique(labels, return_inverse=True)
    names = [x.decode(errors="replace") if isinstance(x, bytes) else str(x) for x in distinct]
    return Labels(codes, names, lambda row, problem: InputError(f"{source}, row {row}: {problem}"))


def one_column(
    source: Source, scores: np.ndarray, score: Column | None, positive: int | None = None
) -> np.ndarray:
    """Return one score a trial.

    `positive` is the genuine class's column if the columns can be those of two classes. Of
    probabilities that column is taken. Of log probabilities the log odds are, since the column
    alone rounds to 0 for every confident trial.
    """
    columns = scores.reshape(len(scores), -1)
    width = columns.shape[1]
    if isinstance(score, Integral) and -width <= int(score) < width:
        return columns[:, int(score)]
    if score is None and width == 1:
        return scores
    if score is None and width == 2 and positive is not None:
        wide = columns.astype(np.float64)
        with np.errstate(all="ignore"):
            if _all_near(wide.sum(axis=1), 1):
                return columns[:, positive]
            if _all_near(np.logaddexp(*wide.T), 0):
                return wide[:, positive] - wide[:, 1 - positive]
    raise InputError(
        f"{source} has shape {scores.shape}. Pass score= with the position of the score column, "
        f"from 0 to {width - 1}."
    )


def _all_near(totals: np.ndarray, value: float) -> bool:
    return bool(np.allclose(totals[~np.isnan(totals)], value, rtol=0, atol=1e-3))


def _load(source: Source) -> np.ndarray:
    with source.open() as stream:
        try:
            array = np.load(stream, allow_pickle=False)
        # A damaged header is parsed as Python, and may claim any size.
        except (
            ValueError,
            TypeError,
            SyntaxError,
            TokenError,
            OverflowError,
            MemoryError,
        ) as error:
            raise InputError(
                f"{source} cannot be loaded: {error}. Python objects are never unpickled; "
                "save an array of plain numbers or strings with numpy.save."
            ) from error
    if array.size == 0 or array.ndim == 0:
        raise InputError(f"{source} has shape {array.shape}. Save one row a trial.")
    array = array.astype(array.dtype.newbyteorder("="), copy=False)
    return array[:, 0] if array.shape[1:] == (1,) else array
