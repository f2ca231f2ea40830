"""`ConfusionMatrixWidget`: what a classifier gets wrong, from two classes to ten thousand."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from traitlets import observe

from ..charts.classes.setting import READABLE, Moment, Setting
from ..charts.classes.tables import SORTS
from ..charts.classes.views import VIEWS, Views
from ..charts.classes.window import Window, around, holds, zoomed
from ..charts.formulas import METRICS
from ..charts.sheets import Column, Panel
from ..inputs.arrays import refuse_shuffled
from ..inputs.classes import merged_classes
from ..inputs.confusion import as_place, as_window
from ..inputs.errors import InputError
from ..inputs.estimators import estimator_scores
from ..inputs.extras import display_names
from ..inputs.options import as_amount, as_choice, as_count
from ..inputs.row_source import RowSource, row_source
from ..metrics.confusion import Confusion
from ..metrics.frames import class_frame, matrix_frame
from ..metrics.listing import CELLS, Listing
from ..metrics.matrix import NORMALIZATIONS, ConfusionMatrix
from ..metrics.ordering import ORDERS
from ..render.pixels import as_cmap, shades_of
from . import traits
from .exhibit import Exhibit
from .matrix_controls import MatrixControls
from .reading import read_again
from .row_browser import Behind

if TYPE_CHECKING:
    import pandas as pd

_LOOKS = ("normalize", "order", "hide_below", "log_scale", "mistakes_only", "totals", "colorbar")
_MOMENT = ("hovered", "selected", "hovered_metric", "window", "sort_by", "page")


def _place() -> traits.Checked:
    return traits.Checked(
        None, lambda widget, place, name: as_place(place, name, widget._labels), optional=True
    )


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
    pos_label : optional
        Of two classes, the one whose rates show while no cell is hovered. It is inferred for 0 and
        1, -1 and 1, and booleans. With no positive class, those rates are macro averages.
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
    cmap = traits.value(None, as_cmap)
    hovered = _place()
    selected = _place()
    hovered_metric = traits.choice(None, (None, *CELLS, *METRICS))
    window = traits.Checked(
        None,
        lambda widget, window, name: as_window(window, name, len(widget._labels)),
        optional=True,
    )
    order = traits.choice("given", ORDERS)
    merge = traits.Checked(None, lambda widget, merge, _: widget._check_merge(merge), optional=True)
    views = traits.several(("matrix", "roc", "pairs"), VIEWS)
    sort_by = traits.choice(None, SORTS)
    page = traits.value(0, as_count)
    hide_below = traits.value(None, as_amount, optional=True)
    log_scale = traits.switch(False)
    mistakes_only = traits.switch(False)
    totals = traits.switch(True)
    colorbar = traits.switch(True)
    explain = traits.switch(False)

    _FLEETING = (*Exhibit._FLEETING, *_MOMENT)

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
        defaults: dict[str, Any] = {"log_scale": len(self._labels) > READABLE}
        if len(self._labels) < 3:  # The matrix already shows its only two mistakes.
            defaults["views"] = ("matrix", "roc")
        given = {name: value for name, value in traits.items() if value is not None}
        super().__init__(**defaults | given)

    @classmethod
    def from_matrix(cls, counts: Any, labels: Any = None, **options: Any) -> Self:
        """Show a square table of counts, with truth in the rows."""
        return cls(ConfusionMatrix(counts, labels), **options)

    @classmethod
    def from_estimator(cls, estimator: Any, X: Any, y: Any, **options: Any) -> Self:
        """Show a fitted classifier's predictions on `X`, with its scores if it has any."""
        refuse_shuffled({"X": X, "y": y, "data": options.get("data")})
        scores, classes = estimator_scores(estimator, X)
        if np.ndim(scores) == 1:  # A margin for the second class.
            scores = np.column_stack([-scores, scores])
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
        named = self._setting.names if self._names else {}
        names = [named.get(label, label) for label in self._labels]
        if as_choice(view, "view", ("matrix", "classes")) == "matrix":
            return matrix_frame(self.matrix, names, self.normalize)
        return class_frame(self._confusion, names)

    # State

    def _check_merge(self, merge: Any) -> dict[Any, list[Any]]:
        merged_classes(self._unmerged.matrix.classes, merge)
        return {group: list(members) for group, members in merge.items()}

    @observe("merge")
    def _regroup(self, _: Any = None) -> None:
        """Take up new classes, keeping the pinned cell and the window if they still fit."""
        before, self._confusion = self._labels, self._unmerged.merged(self.merge)
        self._forget()
        with self._one_draw():
            if self._labels != before:
                self.hovered, self.window, self.page = None, None, 0
                if self.selected and not set(self.selected) <= set(self._labels):
                    self.selected = None
            if self._labels != before or self.order != "given":  # The pinned cell may have moved.
                self._reveal()

    @observe("order")
    def _reorder(self, _: Any) -> None:
        self._forget()
        self._reveal()

    @observe("selected")
    def _reveal(self, _: Any = None) -> None:
        """Bring the pinned cell into a readable window, and its class onto the table's page."""
        self.__dict__.pop("_listing", None)
        if self.selected is None:
            return
        with self._one_draw():
            spot = self._setting.spot(self.selected)
            if not (holds(self._window, spot) and self._window[2] <= READABLE):
                self.window = around(spot, len(self._labels))
            self._turn_to(self.selected[0])

    @observe("hovered")
    def _follow(self, _: Any) -> None:
        if self.hovered is not None:
            self._turn_to(self.hovered[0])

    def _turn_to(self, label: Any) -> None:
        if "classes" in self.views and self._confusion.is_class(label):
            self.page = self._views.classes.page_of(label, self.sort_by)

    def _zoom(self, factor: float) -> None:
        spot = self.selected and self._setting.spot(self.selected)
        self.window = zoomed(self._window, factor, len(self._labels), spot)

    @property
    def _labels(self) -> list[Any]:
        return self._confusion.labels

    @property
    def _window(self) -> Window:
        return self.window or (0, 0, len(self._labels))

    @cached_property
    def _listing(self) -> Listing | None:
        return self._confusion.listing(*self.selected)

    # Views

    def _forget(self) -> None:
        for name in ("_setting", "_views", "_listing"):
            self.__dict__.pop(name, None)

    @cached_property
    def _setting(self) -> Setting:
        classes = self.matrix.classes
        return Setting(
            confusion=self._confusion,
            words=self._words,
            names=display_names(classes, [self._names.get(label, label) for label in classes]),
            shades=shades_of(self.cmap),
            explain=self.explain,
            **{name: getattr(self, name) for name in _LOOKS},
        )

    @cached_property
    def _views(self) -> Views:
        return Views(self._setting)

    @property
    def _moment(self) -> Moment:
        return Moment(
            self._window, self.hovered, self.selected, self.hovered_metric, self.sort_by, self.page
        )

    def _describe_view(self, name: str) -> Panel:
        name = as_choice(name, "view", [*self._views.available, "readout"])
        return self._views.panel(name, self._moment)

    def _describe(self) -> Sequence[Panel | Column]:
        return self._views.panels(self.views, self._moment)

    def _new_controls(self) -> MatrixControls:
        return MatrixControls(self, self._words)

    def _controls_depend_on(self) -> object:
        return self._words, self._labels, self._setting.names, self._views.available

    def _behind(self) -> Behind | None:
        if self.selected is None or self._listing is None:
            return None
        true, predicted = map(self._setting.name_of, self.selected)
        return Behind(
            self._words("rows.cell", true=true, predicted=predicted), self._listing, self._source
        )

    # Gestures

    def _on_position(self, name: str, at: tuple[float, float] | None, pressed: bool) -> None:
        self._point_at(at and self._views.matrix.place_at(self._window, *at), pressed)

    def _on_key(self, key: str | None, pressed: bool) -> None:
        kind, *parts = (key or "").split(":")
        with self._one_draw(lasting=False):
            self.hovered_metric = kind if kind in (*CELLS, *METRICS) else None
            if kind == "cell":
                self._point_at(tuple(self._labels[int(at)] for at in parts), pressed)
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
    """Return the data, what shows its rows, and the names given to classes, if any."""
    confusion = Confusion.from_predictions(y_true, y_pred, **options)
    matrix, rows = confusion.matrix, confusion.rows
    beside = {"y_true": y_true, "y_pred": y_pred}
    beside |= {name: options.get(name) for name in ("y_score", "sample_weight")}
    size = len(rows.true) if rows else None
    source = row_source(size, options.get("data"), images, render, beside)
    if display_labels is None:
        return confusion, source, {}
    # A dict can also name the classes that `labels=` left out, which the pairs still list.
    named = None if isinstance(display_labels, Mapping) else matrix.n_listed
    return confusion, source, display_names(matrix.classes[:named], display_labels)
