"""The ROC curve that follows the active cell: its class against the rest, and against its rival."""

from functools import cached_property, lru_cache

import numpy as np

from ...metrics.scores import Scores
from ...text.names import shortened
from ..marks import Areas, Chart, Dots, Frame, Key, Lines, points
from ..palette import series_color
from ..paths import beneath, guides, path
from ..scales import linear
from .setting import Moment, Place, Setting

_COLORS = (series_color(0), series_color(1))


class ClassRoc:
    """With no active cell, the positive class of two, or else the macro average."""

    def __init__(self, setting: Setting) -> None:
        self.setting, self.words, self.scale = setting, setting.words, linear()
        self._guides = guides([points([0, 1], [0, 1]), points([0, 1], [1, 0])])
        self._of_place = lru_cache(64)(self._class_chart)

    def at(self, moment: Moment) -> Chart:
        """Describe the curves of the active cell."""
        positive = self.setting.confusion.positive
        place = moment.active or (None if positive is None else (positive, positive))
        return self._of_place(place) if place else self._macro

    @cached_property
    def _macro(self) -> Chart:
        confusion = self.setting.confusion
        auc, eer = (confusion.mean(name, "macro").value for name in ("auc", "eer"))
        key = self._key(self.words("average.macro"), auc, eer, 0)
        # The mean of the EERs need not lie on the mean curve, so no point marks it.
        return self._chart([confusion.macro_roc()], [], [key])

    def _class_chart(self, place: Place) -> Chart:
        confusion, words = self.setting.confusion, self.words
        own, rival = map(confusion.class_scores, place)
        if own is None or confusion.scores is None:
            return self._macro
        names = shortened([self.setting.name_of(label) for label in dict.fromkeys(place)], 14)
        first, second = names[0], names[-1]
        curves: dict[str, Scores] = {words("matrix.against_rest", name=first): own}
        is_pair = rival is not None and rival is not own and len(confusion.scores.labels) > 2
        if is_pair and own.n_positive:
            pair = words("matrix.against", name=first, rival=second)
            curves[pair] = confusion.scores.one_vs_one(*place)
        outlines = [scores.outline() for scores in curves.values()]
        return self._chart(
            [(outline.fpr, outline.tpr) for outline in outlines],
            [scores.eer for scores in curves.values()],
            [self._key(name, s.auc, s.eer, at) for at, (name, s) in enumerate(curves.items())],
        )

    def _key(self, name: str, auc: float, eer: float, index: int) -> Key:
        figures = (
            self.words(f"figure.{k}", value=self.words.rate(v))
            for k, v in (("auc", auc), ("eer", eer))
        )
        return Key(" · ".join([name, *figures]), _COLORS[index])

    def _chart(
        self, curves: list[tuple[np.ndarray, np.ndarray]], eers: list[float], keys: list[Key]
    ) -> Chart:
        paths = [path(*curve, self.scale, self.scale) for curve in curves]
        marks = (
            Areas([beneath(paths[0], 0)], _COLORS[:1], [0.11]),
            self._guides,
            Lines(paths, _COLORS[: len(paths)], width=2.2),
            Dots(points(eers, 1 - np.array(eers)), _COLORS[: len(eers)], size=9, shape="diamond"),
        )
        x, y = (self.scale.axis(self.words(f"axis.{rate}")) for rate in ("fpr", "tpr"))
        frame = Frame(width=310, height=270)
        return Chart("roc", self.words("view.roc"), x, y, marks, tuple(keys), frame=frame)
