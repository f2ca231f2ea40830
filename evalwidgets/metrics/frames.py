"""A confusion matrix and its table of classes as labelled pandas frames."""

from typing import TYPE_CHECKING, Any

from .confusion import Confusion
from .matrix import ConfusionMatrix

if TYPE_CHECKING:
    import pandas as pd


def matrix_frame(
    matrix: ConfusionMatrix, names: list[Any], normalize: str | None
) -> "pd.DataFrame":
    """Return counts or shares, with truth in the index."""
    import pandas as pd

    values = matrix.normalized(normalize) if normalize else matrix.counts
    axes = (pd.Index(names, name=name, tupleize_cols=False) for name in ("true", "predicted"))
    return pd.DataFrame(values, *axes, copy=True)


def class_frame(confusion: Confusion, names: list[Any]) -> "pd.DataFrame":
    """Return a row for each listed class, then "macro avg", "micro avg" and "weighted avg"."""
    import pandas as pd

    averages = confusion.averages()
    columns = {
        name: [*column.tolist(), *(means[name].value for means in averages.values())]
        for name, column in confusion.per_class.items()
    }
    rows = [*names[: confusion.matrix.n_listed], *(f"{how} avg" for how in averages)]
    return pd.DataFrame(columns, pd.Index(rows, name="class", tupleize_cols=False))
