"""The first pass over chunked input: the checks of in-memory input, with rows counted overall."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from .arrays import aligned, as_numbers, as_weights, column_names, resolve
from .chunks import Chunks, ScoreChunks, Table, as_table, is_chunked
from .classes import Predictions, paired
from .columns import as_score_columns, column_classes
from .errors import InputError
from .labels import Labels, encode, in_order, refuse_too_many
from .rows import binary_rows, two_samples

PREVIEW_ROWS = 2**16

_BAD_ROWS = re.compile(r"(\w+) has ([\d,]+) (.+?)s?, the first at row (\d+)\. (.*)", re.DOTALL)


@dataclass
class _Findings:
    """What one chunk holds. `labels` has one row a class; `rows` leaves out zero weights."""

    errors: dict[str, InputError] = field(default_factory=dict)
    labels: dict[str, Labels] = field(default_factory=dict)
    rows: Counter[Any] = field(default_factory=Counter)
    preview: Any = None


def chunked_samples(data: Any = None, /, **samples: Any) -> list[ScoreChunks]:
    """Check the scores of each of two classes, as `two_samples` does."""
    found = [_sample(value, name, data) for name, value in samples.items()]
    two_samples(**{name: one.preview for name, one in zip(samples, found, strict=True)})
    return found


def _sample(value: Any, name: str, data: Any) -> ScoreChunks:
    if not is_chunked(column := resolve(value, name, data)):
        scores = as_numbers(column, name).copy()
        read = partial(_read_sample, name, scores.dtype)
        return ScoreChunks(read, [(scores,)], False, len(scores), _preview(scores, PREVIEW_ROWS))
    table = as_table(data, **{name: value})
    preview = np.concatenate([chunk.preview for chunk in _survey(table)] or [np.zeros(0)])
    read = partial(_read_sample, name, preview.dtype)
    return ScoreChunks(read, table.parts, True, table.edges[-1], preview)


def chunked_binary_rows(
    y_true: Any, y_score: Any, *, pos_label: Any, sample_weight: Any, score_labels: Any, data: Any
) -> list[ScoreChunks]:
    """Check truth and scores as `binary_rows` does, and return the positives and the negatives."""
    import pandas as pd

    table = _table(data, sample_weight, y_true=y_true, y_score=y_score)
    findings = _survey(table)
    truth = _all_labels(findings, "y_true")
    preview = np.concatenate([chunk.preview for chunk in findings])

    # One row a class, in which each score is its column's number, settles the positive class
    # and its column by the rules for rows in memory.
    seen = pd.Categorical.from_codes(truth.codes, pd.Index(truth.classes, dtype=object))
    numbers = np.tile(np.arange(preview[0].size), (len(seen), 1))
    names = column_names(resolve(y_score, "y_score", data))
    chosen = binary_rows(
        pd.Series(seen),
        pd.DataFrame(numbers, columns=names),
        pos_label=pos_label,
        score_labels=score_labels,
    )
    positive, column = chosen.labels[1], int(chosen.score[0])
    if names and len(names) == 2:  # Only real scores can tell two classes from two models.
        column_classes(pd.DataFrame(preview, columns=names), 2, truth, score_labels, [positive])
    preview = preview.reshape(len(preview), -1)[:, column]
    rows = sum((chunk.rows for chunk in findings), Counter())
    read = partial(_read_class, positive, column, preview.dtype)
    return [
        ScoreChunks(partial(read, wanted), table.parts, True, count, preview)
        for wanted, count in ((True, rows[positive]), (False, rows.total() - rows[positive]))
    ]


def chunked_predictions(
    y_true: Any, y_pred: Any, *, labels: Any, sample_weight: Any, data: Any
) -> Chunks:
    """Check labels as `predictions` does. Each chunk is a `Predictions` with the same classes."""
    table = _table(data, sample_weight, y_true=y_true, y_pred=y_pred)
    findings = _survey(table)
    order = paired(_all_labels(findings, "y_true"), _all_labels(findings, "y_pred"), labels, None)
    return Chunks(partial(_read_predictions, order.classes, order.n_listed), table.parts, True)


def _table(data: Any, sample_weight: Any, **required: Any) -> Table:
    for name, value in required.items():
        if value is None:
            as_numbers(value, name)  # Raises, in the usual words.
    return as_table(data, **required, sample_weight=sample_weight)


def _survey(table: Table) -> list[_Findings]:
    """Check every chunk, and raise what the first bad argument would raise in memory."""
    import dask

    share = PREVIEW_ROWS / max(table.edges[-1], 1)
    tasks = [dask.delayed(_inspect)(table.names, share, *part) for part in table.parts]
    findings = dask.delayed(list)(tasks).compute()
    for name in table.names:
        starts = zip(table.edges, findings, strict=False)
        errors = [(start, chunk.errors[name]) for start, chunk in starts if name in chunk.errors]
        if errors:
            raise _overall(errors)
    if "sample_weight" in table.names:
        as_weights([sum(chunk.rows.total() for chunk in findings)])  # Refuses all-zero weights.
    return findings


def _inspect(names: tuple[str, ...], share: float, *values: Any) -> _Findings:
    arguments = dict(zip(names, values, strict=True))
    aligned(**arguments)
    found, labels, weights = _Findings(), {}, None
    for name, value in arguments.items():
        try:
            if name in ("y_true", "y_pred"):
                labels[name] = encode(value, name)
            elif name == "sample_weight":
                weights = _weights(value)
            else:
                scores = as_score_columns(value, name, (1, 2) if name == "y_score" else (1,))
                found.preview = _preview(scores, math.ceil(share * len(scores)))
        except InputError as error:
            found.errors[name] = error
    for name, own in labels.items():
        found.labels[name] = Labels(
            np.flatnonzero(np.bincount(own.codes)), own.classes, own.declared
        )
    if truth := labels.get("y_true"):
        counts = np.bincount(truth.codes if weights is None else truth.codes[weights > 0])
        found.rows.update(dict(zip(truth.classes, counts.tolist(), strict=False)))
    return found


def _preview(scores: np.ndarray, size: int) -> np.ndarray:
    """Return about `size` of the scores, the extremes among them."""
    if len(scores) <= size:
        return scores
    drawn = scores[np.random.default_rng(len(scores)).integers(len(scores), size=size)]
    return np.concatenate([drawn, [scores.min(axis=0), scores.max(axis=0)]])


def _overall(errors: list[tuple[int, InputError]]) -> InputError:
    """Return the first of the chunks' errors, with its count and its row those of the whole."""
    start, error = errors[0]
    matches = [_BAD_ROWS.fullmatch(str(each)) for _, each in errors]
    if matches[0] is None:
        return error
    name, _, what, row, way_out = matches[0].groups()
    count = sum(int(match[2].replace(",", "")) for match in matches if match and match[3] == what)
    plural = "" if count == 1 else "s"
    return InputError(
        f"{name} has {count:,} {what}{plural}, the first at row {start + int(row)}. {way_out}"
    )


def _all_labels(findings: list[_Findings], name: str) -> Labels:
    """Return the classes of all chunks, with one row for each class that has any."""
    chunks = [chunk.labels[name] for chunk in findings]
    classes = tuple(dict.fromkeys(label for labels in chunks for label in labels.classes))
    refuse_too_many(len(classes), name)
    declared = all(labels.declared for labels in chunks)
    classes = classes if declared else in_order({name: classes})
    codes = np.unique(np.concatenate([labels.codes_in(classes) for labels in chunks]))
    return Labels(codes, classes, declared)


def _weights(sample_weight: Any) -> np.ndarray | None:
    """Return checked weights. Those of one chunk may all be zero."""
    if sample_weight is not None and not as_numbers(sample_weight, "sample_weight").any():
        return np.zeros(len(sample_weight), np.int64)
    return as_weights(sample_weight)


def _read_sample(name: str, dtype: np.dtype[Any], scores: Any) -> tuple[np.ndarray, None]:
    return as_numbers(scores, name).astype(dtype), None


def _read_class(
    positive: Any,
    column: int,
    dtype: np.dtype[Any],
    wanted: bool,
    y_true: Any,
    y_score: Any,
    sample_weight: Any = None,
) -> tuple[np.ndarray, np.ndarray | None]:
    truth, weights = encode(y_true, "y_true"), _weights(sample_weight)
    keep = np.array([(label == positive) == wanted for label in truth.classes]).take(truth.codes)
    if weights is not None:
        keep &= weights > 0
        weights = weights.compress(keep)
    scores = as_numbers(y_score, "y_score", ndim=(1, 2)).reshape(len(keep), -1)[:, column]
    return scores.compress(keep).astype(dtype, copy=False), weights


def _read_predictions(
    classes: tuple[Any, ...], n_listed: int, y_true: Any, y_pred: Any, sample_weight: Any = None
) -> Predictions:
    true, predicted = encode(y_true, "y_true"), encode(y_pred, "y_pred")
    return Predictions(
        true.codes_in(classes),
        predicted.codes_in(classes),
        classes,
        n_listed,
        _weights(sample_weight),
    )
