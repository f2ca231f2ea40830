"""A teacher's own data, as the lessons need it."""

from typing import Any

from ..inputs.errors import InputError
from ..inputs.labels import binary_pair
from ..inputs.options import as_choice
from ..inputs.rows import binary_rows
from ..metrics.matrix import ConfusionMatrix
from ..metrics.point import OperatingPoint
from ..metrics.scores import Scores
from ..text.words import Words

#: The negative and the positive label. None stands for all the other classes.
Sides = tuple[Any, Any]


def scored(
    y_true: Any, y_score: Any, pos_label: Any, direction: str, data: Any
) -> tuple[Scores, Sides]:
    """Return the scores of a problem that has both classes."""
    rows = binary_rows(y_true, y_score, pos_label=pos_label, data=data)
    scores = Scores.from_rows(rows, direction=direction)
    if not scores.has_both_classes:
        raise InputError("y_true has one class only. Pass positive and negative rows.")
    return scores, rows.labels


def counted(y_true: Any, y_pred: Any, pos_label: Any, data: Any) -> tuple[OperatingPoint, Sides]:
    """Return the counts of one class against the rest."""
    matrix = ConfusionMatrix.from_predictions(y_true, y_pred, data=data)
    if pos_label is None and (pair := binary_pair(matrix.labels)):
        pos_label = pair[1]
    positive = as_choice(pos_label, "pos_label", matrix.labels)
    others = [label for label in matrix.labels if label != positive]
    return matrix.one_vs_rest(positive), (others[0] if len(others) == 1 else None, positive)


def side_names(sides: Sides, words: Words) -> tuple[str, str]:
    """Return what to call the negative and the positive class."""

    def name(label: Any) -> str:
        if label is None:
            return words("class.rest")
        return words("class.numbered", name=label) if isinstance(label, int) else str(label)

    if sides in ((0, 1), (-1, 1)):
        return words("class.negative"), words("class.positive")
    return name(sides[0]), name(sides[1])
