"""One file of genuine scores and one of impostor scores, which may be pyeer's histogram."""

import numpy as np

from ..errors import InputError
from . import arrays
from .body import Table, read_table
from .cells import is_number, plain
from .classes import Classes
from .columns import Column, column_names, only, score_candidates, score_column
from .head import SPACES, Head, read_head
from .layouts import Layout
from .source import Source
from .trials import Trials, gather

TWO_LISTS = ("pyeer", "pyeer-histogram")
# Up to here a float64 counts exactly.
MOST_IMPOSTORS = 2**53


def read_two_lists(
    genuine: Source, impostor: Source, layout: str | None, score: Column | None
) -> Trials:
    """Read both files. The genuine trials come first."""
    import pandas as pd

    positive, positive_table = _read_list(genuine, layout, score)
    negative, negative_table = _read_list(impostor, layout, score)
    weight = table = None
    if layout == "pyeer-histogram":
        counts = _counts(impostor, negative, negative_table)
        negative = np.flatnonzero(counts)
        weight = np.concatenate([np.ones(len(positive), dtype=np.int64), counts[negative]])
    elif layout is None and negative_table and _could_be_histogram(positive, negative):
        raise InputError(
            f"{impostor} holds {len(negative):,} whole numbers that could be scores or counts. "
            "Pass layout='pyeer' if each line is a score, or layout='pyeer-histogram' if line k, "
            "from 0, counts the scores equal to k."
        )
    elif positive_table and negative_table:
        parts = [positive_table.others(), negative_table.others()]
        if all(part is not None for part in parts):
            table = pd.concat(parts, ignore_index=True)
    is_genuine = np.repeat([True, False], [len(positive), len(negative)])
    scores = np.concatenate([positive, negative])
    return gather(Classes(is_genuine, None, {}), scores, weight=weight, table=table)


def _read_list(
    source: Source, layout: str | None, score: Column | None
) -> tuple[np.ndarray, Table | None]:
    if source.is_array:
        return arrays.one_column(source, arrays.load_scores(source), score), None
    head = read_head(source, bare_scores=True)
    table = read_table(head, _list_layout(head, layout, score))
    # With no label to give it away, a spreadsheet's summary row would pass for a trial.
    if plain(str(table.frame[0].iloc[-1])) in ("total", "sum", "mean", "average"):
        raise table.refuse(len(table.frame) - 1, "this looks like a summary. Remove the line.")
    return table.score, table


def _list_layout(head: Head, name: str | None, score: Column | None) -> Layout:
    """Without a header the score is the last field, unless another looks as much like one."""
    if score is not None or (head.names and head.width > 1):
        return Layout(column_names(head), score_column(head, score))
    # One odd line among many is more likely damage, or a total, than a trial.
    odd = sum(len(row) != head.width for row in head.rows)
    is_mixed = 4 * odd > len(head.rows) and all(row and is_number(row[-1]) for row in head.rows)
    if head.separator == SPACES and odd and (is_mixed or name == "pyeer"):
        return Layout(["score"], 0, ragged=True)
    last = head.n_fields - 1
    rivals = [c for c in score_candidates(head) if not all(map(str.isdigit, head.cells(c)))]
    if rivals and name is None:
        last = only(head, rivals, "score", "Or pass layout='pyeer' to take the last field.")
    return Layout(column_names(head), last)


def _is_count(values: np.ndarray) -> np.ndarray:
    return np.isfinite(values) & (values >= 0) & (values == np.floor(values))


def _counts(source: Source, values: np.ndarray, table: Table | None) -> np.ndarray:
    is_count = _is_count(values)
    if not is_count.all():
        row = int(np.argmin(is_count))
        problem = f"{values[row]} is not a count. If the file holds scores, pass layout='pyeer'."
        raise table.refuse(row, problem) if table else InputError(f"{source}, row {row}: {problem}")
    if not 0 < sum(map(int, values)) < MOST_IMPOSTORS:
        raise InputError(
            f"The counts in {source} must add up to at least 1 and less than {MOST_IMPOSTORS:,}. "
            "If the file holds scores, pass layout='pyeer'."
        )
    return values.astype(np.int64)


def _could_be_histogram(genuine: np.ndarray, values: np.ndarray) -> bool:
    """Tell whether the impostor file's length fits the range of the scores, as a histogram's does.

    As scores its values must also be odd: above every genuine score, or dying away to 0.
    """
    genuine = genuine[~np.isnan(genuine)]
    if not len(genuine) or not _is_count(genuine).all():
        return False
    highest = float(genuine.max())
    return bool(
        genuine.min() / 4 <= len(values) <= 10 * (highest + 1)
        and _is_count(values).all()
        and (values.max() > highest or values[-1] == 0)
    )
