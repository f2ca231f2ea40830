"""`ConfusionMatrixWidget`: what a classifier gets wrong, from two classes to ten thousand."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from traitlets import observe

from ..charts.classes.curves import ClassRoc
from ..charts.classes.heatmap import Heatmap
from ..charts.classes.readout import Numbers
from ..charts.classes.setting import READABLE, Moment, Place, Setting
from ..charts.classes.tables import Classes, Pairs
from ..charts.classes.window import Window, around, holds, zoomed
from ..charts.formulas import METRICS
from ..charts.sheets import Column, Panel
from ..inputs.errors import InputError
from ..inputs.estimators import estimator_scores
from ..inputs.extras import as_pair, display_names
from ..inputs.options import as_amount, as_choice, as_count
from ..inputs.row_source import RowSource, row_source
from ..metrics.confusion import Confusion
from ..metrics.frames import class_frame, matrix_frame
from ..metrics.listing import CELLS, Listing
from ..metrics.matrix import NORMALIZATIONS, ConfusionMatrix
from ..metrics.ordering import ORDERS
from ..render.pixels import shades_of
from . import traits
from .exhibit import Exhibit
from .matrix_controls import MatrixControls
from .reading import read_again
from .row_browser import Behind

if TYPE_CHECKING:
    import pandas as pd

_VIEWS: dict[str, Any] = {"matrix": Heatmap, "roc": ClassRoc, "pairs": Pairs, "classes": Classes}
_COLUMNS = ("support", "precision", "recall", "specificity", "f1", "auc", "eer")
_SWITCHES = ("log_scale", "mistakes_only", "totals", "colorbar", "explain")


def _check_place(widget: "ConfusionMatrixWidget", place: Any, name: str) -> Place:
    labels = widget._confusion.labels
    true, predicted = (as_choice(c, name, labels) for c in as_pair(place, name, "true, predicted"))
    return true, predicted


def _check_window(widget: "ConfusionMatrixWidget", window: Any, name: str) -> Window | None:
    size = len(widget._confusion.labels)
    parts = [as_count(part, name) for part in window] if isinstance(window, tuple | list) else []
    if len(parts) != 3 or not parts[2] or max(parts[:2]) + parts[2] > size:
        raise InputError(
            f"window must be (row, column, size) within {size:,} classes, got {window!r}."
        )
    return None if parts[2] == size else (parts[0], parts[1], parts[2])


def _check_cmap(cmap: Any, _: str) -> Any:
    shades_of(cmap)
    return cmap


class ConfusionMatrixWidget(Exhibit):
    """A confusion matrix that answers the pointer: hover a cell for its class, click for its rows.

    Parameters
    ----------
    y_true, y_pred : array-like
        Labels, or one-hot rows. Without `y_pred`, the largest score wins.
    y_score : array-like of shape (rows, classes), optional
        Adds ROC curves, AUC and EER. For two classes one column will do, with `pos_label`.
    labels : list, optional
        The classes to show, in order. The rest gather in "other".
    display_labels : list or dict, optional
        Names for the classes.
    score_labels : list, optional
        The class of each column of scores.
    sample_weight : array-like, optional
    data, images, render : optional
        A frame, pictures, or a function of a row's position: what a click on a cell shows. With
        `data`, any array argument can be a column name.
    **traits
        First values of `normalize`, `cmap`, `order`, `merge`, `views`, `log_scale`,
        `mistakes_only`, `hide_below`, `totals`, `colorbar`, `window`, `sort_by`, `selected`,
        `explain`, `title` or `language`.

    Examples
    --------
    >>> widget = ConfusionMatrixWidget(["cat", "dog", "cat"], ["cat", "cat", "dog"])
    >>> widget.selected = ("cat", "dog")
    >>> widget.selected_rows
    array([2])
    >>> widget.close()
    """

    normalize = traits.choice(None, (None, *NORMALIZATIONS))
    cmap = traits.value(None, _check_cmap)
    hovered = traits.Checked(None, _check_place, optional=True)
    selected = traits.Checked(None, _check_place, optional=True)
    hovered_metric = traits.choice(None, (None, *CELLS, *METRICS))
    window = traits.Checked(None, _check_window, optional=True)
    order = traits.choice("given", ORDERS)
    merge = traits.Checked(None, lambda widget, merge, _: widget._check_merge(merge), optional=True)
    views = traits.several(("matrix", "roc", "pairs"), _VIEWS)
    sort_by = traits.choice(None, (None, *_COLUMNS, *(f"-{name}" for name in _COLUMNS)))
    page = traits.value(0, as_count)
    hide_below = traits.value(None, as_amount, optional=True)
    log_scale = traits.switch(False)
    mistakes_only = traits.switch(False)
    totals = traits.switch(True)
    colorbar = traits.switch(True)
    explain = traits.switch(False)

    _FLEETING = (
        *Exhibit._FLEETING,
        "hovered",
        "selected",
        "hovered_metric",
        "window",
        "sort_by",
        "page",
    )

    def __init__(
        self,
        y_true: Any,
        y_pred: Any = None,
        *,
        y_score: Any = None,
        labels: Any = None,
        display_labels: Any = None,
        score_labels: Any = None,
        pos_label: Any = None,
        sample_weight: Any = None,
        data: Any = None,
        images: Any = None,
        render: Any = None,
        **traits: Any,
    ) -> None:
        self._refuse_unknown(traits)
        self._reading = {
            "labels": labels,
            "display_labels": display_labels,
            "score_labels": score_labels,
            "pos_label": pos_label,
        }
        rows = {"y_score": y_score, "sample_weight": sample_weight, "data": data}
        loaded = _read(y_true, y_pred, images=images, render=render, **rows, **self._reading)
        self._unmerged, self._source, self._names = loaded
        self._confusion = self._unmerged.merged(traits.get("merge"))
        size = len(self._confusion.labels)
        defaults = {"log_scale": size > READABLE} | (
            {"views": ("matrix", "roc")} if size < 3 else {}
        )
        given = {name: value for name, value in traits.items() if value is not None}
        super().__init__(**defaults | given)

    @classmethod
    def from_matrix(cls, counts: Any, labels: Any = None, **options: Any) -> Self:
        """Show a square table of counts, with truth in the rows."""
        return cls(ConfusionMatrix(counts, labels), **options)

    @classmethod
    def from_estimator(cls, estimator: Any, X: Any, y: Any, **options: Any) -> Self:
        """Show a fitted classifier's predictions on `X`, with its scores if it has any."""
        scores, classes = estimator_scores(estimator, X)
        return cls(y, estimator.predict(X), y_score=scores, score_labels=classes, **options)

    def __repr__(self) -> str:
        return f"ConfusionMatrixWidget({self.matrix!r})"

    def set_data(self, y_true: Any, y_pred: Any = None, **options: Any) -> None:
        """Swap the data in place. `options` are the constructor's, apart from the traits.

        `y_true` may be a `ConfusionMatrix`. Labels, names and `merge` stay while they fit. What
        belongs to the old rows goes. A refused update changes nothing.
        """
        loaded, self._reading = read_again(partial(_read, y_true, y_pred), self._reading, options)
        with self._one_draw():
            self._unmerged, self._source, self._names = loaded
            merge = None
            with suppress(InputError):
                merge = self.merge and self._check_merge(self.merge)
            self.merge = merge
            self._regroup()

    @property
    def matrix(self) -> ConfusionMatrix:
        """The counts, after any `merge`. `order` does not change them."""
        return self._confusion.matrix

    @property
    def selected_rows(self) -> np.ndarray:
        """The positions of the pinned cell's rows, most confident first if there are scores."""
        if self.selected is None:
            return np.zeros(0, np.intp)
        if self._listing is None:
            raise InputError(self._words("rows.not_kept"))
        return self._listing.rows.copy()

    def to_frame(self, view: str = "matrix") -> "pd.DataFrame":
        """Return the "matrix", normalised as it is shown, or the table of "classes"."""
        names = [
            self._names.get(label, label) if self._reading["display_labels"] is not None else label
            for label in self.matrix.labels
        ]
        if as_choice(view, "view", ("matrix", "classes")) == "matrix":
            return matrix_frame(self.matrix, names, self.normalize)
        return class_frame(self._confusion, names)

    # State

    def _check_merge(self, merge: Any) -> dict[Any, list[Any]]:
        self._unmerged.matrix.merged(merge)
        return {group: list(members) for group, members in merge.items()}

    @observe("merge")
    def _regroup(self, _: Any = None) -> None:
        """Take up new classes, keeping the pinned cell and the window if they still fit."""
        before, self._confusion = self._confusion.labels, self._unmerged.merged(self.merge)
        self._forget()
        if self._confusion.labels != before:
            with self._one_draw():
                fits = self.selected and set(self.selected) <= set(self._confusion.labels)
                self.hovered, self.window, self.page = None, None, 0
                self.selected = self.selected if fits else None

    @observe("selected", "order")
    def _reveal(self, change: Any) -> None:
        """Bring the pinned cell into a readable window, and its class onto the table's page."""
        self.__dict__.pop("_listing", None)
        if self.selected is None:
            return
        if change.name == "order":
            self._forget()
        with self._one_draw():
            spot, size = self._setting.spot(self.selected), len(self._confusion.labels)
            if not (holds(self._window, spot) and self._window[2] <= READABLE):
                self.window = around(spot, size)
            self._turn_to(self.selected[0])

    @observe("hovered")
    def _follow(self, _: Any) -> None:
        if self.hovered is not None:
            self._turn_to(self.hovered[0])

    def _turn_to(self, label: Any) -> None:
        if (
            "classes" in self.views
            and (page := self._view("classes").page_of(label, self.sort_by)) is not None
        ):
            self.page = page

    def _zoom(self, factor: float) -> None:
        spot = self.selected and self._setting.spot(self.selected)
        self.window = zoomed(self._window, factor, len(self._confusion.labels), spot)

    @property
    def _window(self) -> Window:
        return self.window or (0, 0, len(self._confusion.labels))

    # Views

    def _forget(self) -> None:
        for name in ("_setting", "_built", "_listing"):
            self.__dict__.pop(name, None)

    @cached_property
    def _setting(self) -> Setting:
        names = {label: self._names.get(label, str(label)) for label in self.matrix.classes}
        return Setting(
            confusion=self._confusion,
            words=self._words,
            names=names,
            shades=shades_of(self.cmap),
            **{
                name: getattr(self, name)
                for name in ("normalize", "order", "hide_below", *_SWITCHES)
            },
        )

    @cached_property
    def _built(self) -> dict[str, Any]:
        return {}

    @cached_property
    def _listing(self) -> Listing | None:
        return self._confusion.listing(*self.selected)

    def _view(self, name: str) -> Any:
        if name not in self._built:
            self._built[name] = _VIEWS.get(name, Numbers)(self._setting)
        return self._built[name]

    def _available_views(self) -> list[str]:
        return [name for name in _VIEWS if name != "roc" or self._confusion.scores]

    def _describe_view(self, name: str) -> Panel:
        name = as_choice(name, "view", [*self._available_views(), "readout"])
        moment = Moment(
            self._window, self.hovered, self.selected, self.hovered_metric, self.sort_by, self.page
        )
        return self._view(name).at(moment)

    def _describe(self) -> Sequence[Panel | Column]:
        """The readout and the next view stand beside the matrix, and the rest beneath."""
        names = [name for name in self.views if name in self._available_views()]
        rest = [name for name in names if name != "matrix"]
        beside = ["readout", *(name for name in rest[:1] if name != "classes")]
        column = Column(tuple(map(self._describe_view, beside)))
        first = [self._describe_view("matrix")] * ("matrix" in names)
        return [*first, column, *(self._describe_view(name) for name in rest if name not in beside)]

    def _new_controls(self) -> MatrixControls:
        return MatrixControls(self, self._words)

    def _controls_depend_on(self) -> object:
        return self._words, self._confusion.labels, self._setting.names, self._available_views()

    def _behind(self) -> Behind | None:
        if self.selected is None or self._listing is None:
            return None
        true, predicted = map(self._setting.name_of, self.selected)
        return Behind(
            self._words("rows.cell", true=true, predicted=predicted), self._listing, self._source
        )

    # Gestures

    def _on_position(self, name: str, at: tuple[float, float] | None, pressed: bool) -> None:
        self._point_at(at and self._view("matrix").place_at(self._window, *at), pressed)

    def _on_key(self, key: str | None, pressed: bool) -> None:
        kind, *parts = (key or "").split(":")
        with self._one_draw():
            self.hovered_metric = kind if kind in (*CELLS, *METRICS) else None
            if kind == "cell":
                self._point_at(tuple(self._confusion.labels[int(at)] for at in parts), pressed)
            elif not pressed:
                self.hovered = None
            elif kind == "sort":
                self.sort_by = (f"-{parts[0]}" if parts[0] == self.sort_by else parts[0]) or None
                self.page = 0
            elif kind == "page":
                self.page = int(parts[0])

    def _point_at(self, place: Any, pressed: bool) -> None:
        if pressed:
            self.selected = None if place == self.selected else place
        else:
            self.hovered = place


def _read(
    y_true: Any,
    y_pred: Any,
    *,
    display_labels: Any,
    images: Any = None,
    render: Any = None,
    **options: Any,
) -> tuple[Confusion, RowSource, Mapping[Any, str]]:
    confusion = Confusion.from_predictions(y_true, y_pred, **options)
    matrix, rows = confusion.matrix, confusion.rows
    source = row_source(len(rows.true) if rows else None, options.get("data"), images, render)
    return confusion, source, display_names(matrix.classes[: matrix.n_listed], display_labels)
