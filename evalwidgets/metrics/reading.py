"""`read_scores`: from score files to `Scores`."""

import warnings
from typing import Any

from ..inputs.options import as_direction
from ..inputs.rows import Rows
from ..inputs.score_files import FilePath, read_trials
from .scores import Scores


def read_scores(
    path: FilePath | None = None,
    key: FilePath | None = None,
    *,
    genuine: FilePath | None = None,
    impostor: FilePath | None = None,
    direction: str = ">=",
    layout: str | None = None,
    label: str | int | None = None,
    score: str | int | None = None,
    pos_label: Any = None,
    neg_label: Any = None,
) -> Scores:
    """Read the score files of pyeer, bob, Kaldi, VoxCeleb, ASVspoof and others.

    Files may be text or .npy, gzipped or not. A NaN score is a failure to acquire: it is counted
    in `Scores.failed` and enters no rate. An ambiguous file raises an `InputError` that says
    which option settles it, and a bad line one that gives its number.

    Parameters
    ----------
    path : str or path
        The scores, with their labels unless `key` has those.
    key : str or path, optional
        Labels, or a list of the genuine pairs, joined to the scores on their trial ids.
        Two .npy files are matched by position.
    genuine, impostor : str or path, optional
        One file for each class, in place of `path`.
    direction : {">=", "<="}
        Use "<=" for distances. Scores that seem to point the other way give a warning, and are
        never flipped.
    layout : str, optional
        For one file "bob-2", "bob-4", "bob-5", "kaldi-eer", "speechbrain" or "sasv"; with a key
        "kaldi", "voxceleb" or "pyeer-pairs"; for two files "pyeer" or "pyeer-histogram".
    label, score : str or int, optional
        A column's name, or its position from 0. With a key, `label` is a column of the key.
    pos_label, neg_label : label or list of labels, optional
        The genuine and the impostor classes. Given both, any other class is left out.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "scores.txt")
    ...     _ = path.write_text("1 0.9\\n1 nan\\n-1 0.4\\n-1 0.2\\n")
    ...     scores = read_scores(path)
    >>> scores.n_positive, scores.n_negative, scores.failed
    (1, 2, (1, 0))
    """
    direction = as_direction(direction)  # Before a long read.
    trials = read_trials(
        path,
        key,
        genuine=genuine,
        impostor=impostor,
        layout=layout,
        label=label,
        score=score,
        pos_label=pos_label,
        neg_label=neg_label,
    )
    rows = Rows(trials.is_genuine, trials.score, trials.weight)
    scores = Scores.from_rows(rows, direction=direction, failed=trials.failed)
    _warn_if_reversed(scores)
    return scores


def _warn_if_reversed(scores: Scores) -> None:
    if not scores.has_both_classes:
        return
    # The middle scores are at hand, so a large file that points the right way pays for no AUC.
    genuine, impostor = (side.keys[len(side.keys) // 2] for side in scores.sides)
    if genuine <= impostor and scores.auc < 0.5:
        other, kind = ("<=", "distances") if scores.direction == ">=" else (">=", "similarities")
        warnings.warn(
            f"AUC is {scores.auc:.3f}, below chance. If the scores are {kind}, pass "
            f"direction={other!r}; otherwise check pos_label=.",
            stacklevel=3,
        )
