"""`ROCWidget`: a classifier's threshold."""

from functools import partial
from typing import Any, Self

from ..inputs.arrays import refuse_shuffled
from ..inputs.estimators import directions, model_scores, scored_holdout
from ..inputs.extras import by_argument, by_model, display_names
from ..inputs.labels import in_order, plain
from ..inputs.row_source import RowSource, row_source
from ..metrics.classifier_study import classifier_study
from ..metrics.study import Study
from .explorer import ThresholdExplorer
from .reading import read_again


class ROCWidget(ThresholdExplorer):
    """Score distributions, the ROC curve, the 2×2 matrix and a readout, at one threshold.

    Parameters
    ----------
    y_true : array-like
        Labels; with a score matrix, one-hot or indicator rows too.
    y_score : array-like or dict
        One column, `predict_proba`'s columns, or {name: scores} for several models.
    pos_label : label, optional
        The positive class. It is inferred only for {0, 1}, {-1, 1} and booleans.
    sample_weight, groups : array-like, optional
        A weight, and a group, for each row.
    direction : {">=", "<="} or dict
        Use "<=" where low scores are positive. A dict gives each model its own.
    score_labels : list, optional
        The class of each column of scores.
    display_labels : list or dict, optional
        Names for the classes, in sorted order or the columns' order.
    holdout : (y_true, y_score) or frame, optional
        Other data, on which the threshold's rates are shown too. A frame has `data`'s columns.
    data, images, render : optional
        A frame, pictures, or a function of a row's position: what a click on a cell shows. With
        `data`, any array argument can be a column name.
    **traits
        First values of `threshold`, `goal`, `model`, `views`, `metrics`, `zoom`, `intervals`,
        `explain`, `prevalence`, `fp_cost`, `fn_cost`, `beta`, `match`, `title` or `language`.

    Examples
    --------
    >>> widget = ROCWidget([0, 0, 1, 1], [0.3, 0.6, 0.7, 0.9])
    >>> widget.threshold, widget.point.fp
    (0.5, 1)
    >>> widget.goal = "f1"
    >>> widget.threshold
    0.7
    >>> widget.close()
    """

    def __init__(
        self,
        y_true: Any,
        y_score: Any,
        *,
        pos_label: Any = None,
        sample_weight: Any = None,
        direction: Any = ">=",
        score_labels: Any = None,
        display_labels: Any = None,
        groups: Any = None,
        holdout: Any = None,
        data: Any = None,
        images: Any = None,
        render: Any = None,
        **traits: Any,
    ) -> None:
        self._refuse_unknown(traits)
        self._reading = {
            "pos_label": pos_label,
            "score_labels": score_labels,
            "display_labels": display_labels,
        }
        rows = {"sample_weight": sample_weight, "groups": groups, "holdout": holdout}
        rows |= {"data": data, "images": images, "render": render}
        study, source, names = _read(y_true, y_score, direction=direction, **rows, **self._reading)
        super().__init__(study, source, names, **{"model": _picked(study, pos_label), **traits})

    @classmethod
    def from_estimator(cls, estimator: Any, X: Any, y: Any, **options: Any) -> Self:
        """Score `X` with a fitted classifier, or with each of a dict {name: classifier}.

        It uses `predict_proba`, else `decision_function`, which starts at the threshold 0 and
        keeps its sign: the direction is "<=" if the positive class is the first of two.
        `holdout` may be another pair (X, y).
        """
        estimators = by_model(estimator, "estimator")
        refuse_shuffled({"X": X, "y": y, "data": options.get("data")})
        scores, classes = model_scores(estimators, X)
        options.setdefault("direction", directions(scores, classes, options.get("pos_label")))
        options["holdout"] = scored_holdout(estimators, options.get("holdout"), X)
        are_margins = not any(hasattr(each, "predict_proba") for each in estimators.values())
        if are_margins and options.get("goal") is None:
            options.setdefault("threshold", 0.0)
        return cls(y, scores, score_labels=classes, **options)

    def set_data(self, y_true: Any, y_score: Any, **options: Any) -> None:
        """Swap the data in place. `options` are the constructor's, apart from the traits.

        The direction stays, and so do `pos_label`, `score_labels` and `display_labels` while they
        fit. What belongs to the old rows goes: weights, groups, holdout, data, images and render.
        A refused update changes nothing.
        """
        kept = {
            model: (self.study[model].scores if model in self.study else self.scores).direction
            for model in by_model(y_score, "y_score")
        }
        options.setdefault("direction", kept)
        read = partial(_read, y_true, y_score)
        loaded, self._reading = read_again(read, self._reading, options)
        self._swap(*loaded, _picked(loaded[0], options.get("pos_label")))


def _picked(study: Study, pos_label: Any) -> Any:
    """Of a score matrix, `pos_label` is the class to pick."""
    return plain(pos_label) if study.classes else None


def _read(
    y_true: Any,
    y_score: Any,
    *,
    display_labels: Any,
    images: Any = None,
    render: Any = None,
    **options: Any,
) -> tuple[Study, RowSource, dict[Any, str]]:
    study = classifier_study(y_true, y_score, **options)
    first = study[study.names[0]]
    size = len(first.rows.score) if first.rows else None
    beside = {"y_true": y_true, **by_argument(y_score, "y_score")}
    beside |= {name: options.get(name) for name in ("sample_weight", "groups")}
    source = row_source(size, options.get("data"), images, render, beside)
    two = [label for label in first.labels if label is not None]
    classes = study.classes.labels if study.classes else in_order({"y_true": two})
    return study, source, display_names(classes, display_labels)
