"""A confusion matrix's cells, added up over chunks."""

from dataclasses import replace

import numpy as np

from ...inputs.chunks import Chunks
from ...inputs.classes import Predictions
from ..cells import Cells
from .fold import fold


def counted_chunks(chunks: Chunks) -> Predictions:
    """Return the filled cells of all chunks, as weighted rows."""
    return fold(chunks, _counted, _added)


def _counted(rows: Predictions) -> Predictions:
    cells = Cells.count(rows.true, rows.predicted, rows.weight, len(rows.classes))
    return replace(rows, true=cells.rows, predicted=cells.columns, weight=cells.values)


def _added(first: Predictions, second: Predictions) -> Predictions:
    true, predicted = np.r_[first.true, second.true], np.r_[first.predicted, second.predicted]
    weight = np.r_[first.weight, second.weight]
    return _counted(replace(first, true=true, predicted=predicted, weight=weight))
