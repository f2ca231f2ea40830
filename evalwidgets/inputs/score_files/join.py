"""Matching the rows of a score file with those of its key, by trial ids."""

import numpy as np

from .body import Table


def key_rows(scores: Table, key: Table) -> np.ndarray:
    """Return the key's row for each score, or -1 where a key of genuine pairs has none.

    Ids are compared as text and in order, so (a, b) is not (b, a).
    """
    import pandas as pd

    n_scores = len(scores.frame)
    trial = np.zeros(n_scores + len(key.frame), dtype=np.int64)
    for ours, theirs in zip(scores.layout.ids, key.layout.ids, strict=True):
        codes, ids = pd.factorize(pd.concat([scores.frame[ours], key.frame[theirs]]))
        # Numbered afresh after each column, so that the product stays within int64.
        trial = pd.factorize(trial * len(ids) + codes)[0]
    scored, listed = trial[:n_scores], trial[n_scores:]
    _refuse_duplicates(scores, scored)
    _refuse_duplicates(key, listed)

    row_in_key = np.full(trial.max() + 1, -1)
    row_in_key[listed] = np.arange(len(listed))
    rows = row_in_key[scored]
    if key.layout.label is not None:
        _refuse_unmatched(scores, rows < 0, f"is not in {key.head.source}")
    # Trials are numbered as they first appear, and the scores come first.
    _refuse_unmatched(key, listed >= n_scores, f"has no score in {scores.head.source}")
    return rows


def _trial(table: Table, row: int) -> str:
    return repr(" ".join(table.frame[column].iloc[row] for column in table.layout.ids))


def _refuse_duplicates(table: Table, trial: np.ndarray) -> None:
    repeats = np.bincount(trial)[trial] > 1
    if repeats.any():
        first, second = np.flatnonzero(trial == trial[np.argmax(repeats)])[:2].tolist()
        raise table.refuse(
            second,
            f"the trial {_trial(table, first)} is a duplicate of line {table.line_of(first)} "
            f"(duplicates in all: {len(trial) - len(np.unique(trial)):,}). "
            "Keep one line for each trial.",
        )


def _refuse_unmatched(table: Table, unmatched: np.ndarray, problem: str) -> None:
    if unmatched.any():
        row = int(np.argmax(unmatched))
        raise table.refuse(
            row,
            f"the trial {_trial(table, row)} {problem} (unmatched: {unmatched.sum():,} of "
            f"{len(unmatched):,}). Ids must match as text and in order. Give both files the same "
            "trials, with the score nan for one that failed.",
        )
