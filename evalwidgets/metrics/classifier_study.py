"""A `Study` from a classifier's truth and scores."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from ..inputs.arrays import aligned, column_names, resolve
from ..inputs.chunks import is_chunked
from ..inputs.classes import is_matrix
from ..inputs.errors import InputError
from ..inputs.extras import argument_name, as_groups, as_pair, by_model
from ..inputs.labels import Labels, plain
from ..inputs.options import as_choice
from ..inputs.rows import binary_rows
from .class_scores import ClassScores
from .scores import Scores
from .study import Study
from .system import System, split


def classifier_study(
    y_true: Any,
    y_score: Any,
    *,
    pos_label: Any = None,
    sample_weight: Any = None,
    direction: Any = ">=",
    score_labels: Any = None,
    groups: Any = None,
    holdout: Any = None,
    data: Any = None,
) -> Study:
    """Gather what `ROCWidget` shows, with no widget. It takes the same data arguments.

    Examples
    --------
    >>> study = classifier_study([0, 0, 1, 1], {"old": [1, 3, 2, 4], "new": [1, 2, 3, 4]})
    >>> {name: system.scores.auc for name, system in study.items()}
    {'old': 0.75, 'new': 1.0}
    """
    if isinstance(y_true, str) and column_names(holdout):
        holdout = _held_out(_named_columns, y_true, y_score, data=holdout)
    y_true = resolve(y_true, "y_true", data)
    models = {name: resolve(s, "y_score", data) for name, s in by_model(y_score, "y_score").items()}
    sample_weight = resolve(sample_weight, "sample_weight", data)
    held_true, held = None, dict.fromkeys(models)
    if holdout is not None:
        held_true, held_scores = as_pair(holdout, "holdout", "y_true, y_score")
        if isinstance(held_true, str):
            raise InputError("holdout names a column. Pass its frame itself as holdout=.")
        held = by_model(held_scores, "holdout's y_score", like=models)
    chunked = is_chunked(y_true, sample_weight, *models.values())
    if groups is not None:
        if chunked:
            raise InputError("groups= needs rows in memory. With Dask, filter each group yourself.")
        groups = as_groups(aligned(data, y_true=y_true, groups=groups)[1])
    is_each = isinstance(direction, Mapping)
    directions = (
        by_model(direction, "direction", models) if is_each else dict.fromkeys(models, direction)
    )

    if None in models and not chunked and _has_class_columns(y_true, models[None]):
        options = {"direction": directions[None], "score_labels": score_labels}
        classes = ClassScores.from_predictions(
            y_true, models[None], sample_weight=sample_weight, **options
        )
        if pos_label is not None:
            as_choice(pos_label, "pos_label", classes.labels)
        options["score_labels"] = classes.labels
        other = _held_out(ClassScores.from_predictions, held_true, held[None], **options)
        return Study(
            classes.labels, partial(_class_system, classes, other, groups), classes=classes
        )

    def system(model: Any) -> System:
        direction = directions[model]
        options = {"direction": direction, "score_labels": score_labels}
        if chunked:
            scores = Scores.from_predictions(
                y_true, models[model], pos_label=pos_label, sample_weight=sample_weight, **options
            )
            rows, parts = None, {}
            labels = (0, 1) if pos_label is None else (None, plain(pos_label))
        else:
            rows = binary_rows(
                y_true,
                models[model],
                pos_label=pos_label,
                sample_weight=sample_weight,
                score_labels=score_labels,
                name=argument_name("y_score", model),
            ).copy()
            scores = Scores.from_rows(rows, direction=direction)
            labels, parts = rows.labels, split(rows, groups, direction)
        other = _held_out(
            Scores.from_predictions, held_true, held[model], pos_label=pos_label, **options
        )
        return System(scores, rows, labels, other and System(other), parts)

    return Study.of({model: system(model) for model in models}, paired=True)


def _named_columns(y_true: str, y_score: Any, data: Any) -> tuple[Any, dict[Any, Any]]:
    """Return the columns of another frame that have the names of the truth and the scores."""
    models = by_model(y_score, "y_score")
    if not all(
        isinstance(name, str)
        for s in models.values()
        for name in (s if isinstance(s, list) else [s])
    ):
        raise InputError("a frame needs y_score as column names. Pass (y_true, y_score) instead.")
    return resolve(y_true, "y_true", data), {
        m: resolve(s, "y_score", data) for m, s in models.items()
    }


def _has_class_columns(y_true: Any, y_score: Any) -> bool:
    """Two columns are one two-class problem, unless the truth has a column a class too."""
    return is_matrix(y_score, "y_score", wider_than=1 if is_matrix(y_true, "y_true") else 2)


def _held_out(build: Any, y_true: Any, y_score: Any, **options: Any) -> Any:
    if y_true is None:
        return None
    try:
        return build(y_true, y_score, **options)
    except InputError as error:
        raise InputError(f"In holdout, {error}") from None


def _class_system(
    classes: ClassScores, holdout: ClassScores | None, groups: Labels | None, label: Any
) -> System:
    rows = classes.rows.one_vs_rest(classes.labels.index(label))
    other = None if holdout is None else System(holdout.one_vs_rest(label))
    parts = split(rows, groups, classes.direction)
    return System(classes.one_vs_rest(label), rows, rows.labels, other, parts)
