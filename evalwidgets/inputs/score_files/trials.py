"""What a score file holds, whatever its layout."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..errors import InputError
from .classes import Classes

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Trials:
    """The trials that have a score, in file order; genuine first if they come from two files.

    Attributes
    ----------
    is_genuine : ndarray of bool, shape (n,)
    score : ndarray, shape (n,)
        Never NaN. float64 from text; a .npy file keeps its own type.
    weight : ndarray of int64, shape (n,), or None
        How many trials each row stands for. Only a histogram has weights.
    failed : (int, int)
        The genuine and the impostor trials scored NaN, which are failures to acquire.
    left_out : dict
        The number of trials in each class that `pos_label` and `neg_label` left out.
    table : DataFrame or None
        The columns besides score and label, row for row with `score`.
    subjects : (str, str) or None
        The columns of `table` that name the two people compared.
    """

    is_genuine: np.ndarray
    score: np.ndarray
    weight: np.ndarray | None
    failed: tuple[int, int]
    left_out: dict[str, int]
    table: "pd.DataFrame | None"
    subjects: tuple[str, str] | None

    @cached_property
    def identities(self) -> np.ndarray | None:
        """Codes of shape (n, 2) for the reference's and the probe's subject, or None.

        A person has the same code in both columns.
        """
        import pandas as pd

        if self.table is None or self.subjects is None:
            return None
        codes, _ = pd.factorize(pd.concat([self.table[name] for name in self.subjects]))
        return codes.reshape(2, -1).T

    def __repr__(self) -> str:
        return f"Trials({len(self.score):,} rows, failed={self.failed}, left_out={self.left_out})"


def gather(
    classes: Classes,
    score: np.ndarray,
    *,
    weight: np.ndarray | None = None,
    table: "pd.DataFrame | None" = None,
    subjects: tuple[str, str] | None = None,
) -> Trials:
    """Count the failures to acquire, and keep the rows that are placed and scored."""
    is_genuine = classes.is_genuine
    is_nan = np.isnan(score)
    failed = is_nan if classes.kept is None else is_nan & classes.kept
    n_failed = int(np.count_nonzero(failed))
    n_failed_genuine = int(np.count_nonzero(failed & is_genuine))
    if n_failed or classes.kept is not None:
        kept = ~is_nan if classes.kept is None else ~is_nan & classes.kept
        is_genuine, score = is_genuine[kept], score[kept]
        weight = None if weight is None else weight[kept]
        table = None if table is None else table[kept].reset_index(drop=True)
    if not len(score):
        raise InputError(
            f"All {n_failed:,} scores are NaN, so there is nothing to measure. "
            "If another column has the scores, pass score=."
        )
    failures = (n_failed_genuine, n_failed - n_failed_genuine)
    return Trials(is_genuine, score, weight, failures, classes.left_out, table, subjects)
