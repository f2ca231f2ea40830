"""What a cell holds in words, and its class's rates; with no cell, the overall figures."""

import math
from dataclasses import replace
from functools import cached_property
from typing import Any

from ...metrics.listing import CELLS
from ...metrics.matrix import Mean
from ...text import numbers
from ...text.words import Words
from ..formulas import Explainer, cells_of, part_of
from ..palette import CELL_COLORS
from ..sheets import Cell, Readout
from .setting import Moment, Place, Setting

_WIDTH = 310


def mean_cell(mean: Mean, words: Words) -> Cell:
    """Return an average, which says how many classes it left out."""
    below = words("average.left_out", count=mean.left_out) if mean.left_out else ""
    hint = words("why.other") if math.isnan(mean.value) else ""
    return Cell(words.rate(mean.value), below=below, hint=hint)


class Numbers:
    """The same places hold a class's figures or the overall ones, so that nothing moves."""

    def __init__(self, setting: Setting) -> None:
        self.setting, self.words, self.confusion = setting, setting.words, setting.confusion

    def at(self, moment: Moment) -> Readout:
        """Describe the active cell's class, or all classes."""
        place = moment.active
        if place is None:
            return self._overall
        if not self.confusion.is_class(place[0]):
            return replace(self._overall, title=self._sentence(place))
        words, name = self.words, self.setting.name_of(place[0])
        explainer = Explainer(self.confusion.matrix.one_vs_rest(place[0]), words, name)
        rates = [
            explainer.cell(metric, moment.metric, explain=self.setting.explain)
            for metric in ("tpr", "fpr", "precision", "f1")
        ]
        counts = [
            Cell(
                words.count(getattr(explainer.counts, cell)),
                above=words(f"tile.{cell}"),
                below=part_of(cell, moment.metric, words),
                key=cell,
                metric=cell,
                color=CELL_COLORS[cell],
                lit=cell in cells_of(moment.metric),
            )
            for cell in ("tp", "fn", "fp", "tn")
        ]
        note = words("matrix.class_note", name=name)
        if self.setting.explain and moment.metric and moment.metric not in CELLS:
            note = explainer.sentence(moment.metric)
        cells = (*rates, *counts, *self._scored(place[0]))
        return Readout("readout", self._sentence(place), cells, (note,), _WIDTH)

    def _scored(self, label: Any) -> list[Cell]:
        scores, words = self.confusion.class_scores(label), self.words
        values = {name: getattr(scores, name, math.nan) for name in ("eer", "auc")}
        return [
            Cell(
                words.rate(v),
                words(f"metric.{name}"),
                hint=words("why.one_class") * math.isnan(v),
                metric=name,
            )
            for name, v in values.items()
            if self.confusion.scores
        ]

    def _sentence(self, place: Place) -> str:
        cells, words = self.confusion.matrix.shown, self.words
        row, column = (self.confusion.position[label] for label in place)
        count, total = cells.at(row, column), cells.row_totals[row]
        true, predicted = map(self.setting.name_of, place)
        if not total:
            return words("sentence.empty", true=true)
        kind = (
            "mistake"
            if row != column
            else "right"
            if self.confusion.is_class(place[0])
            else "other"
        )
        return words(
            f"sentence.{kind}",
            count=numbers.count(count),
            total=numbers.count(total),
            share=numbers.percent(count / total),
            true=true,
            predicted=predicted,
        )

    @cached_property
    def _overall(self) -> Readout:
        words, matrix = self.words, self.confusion.matrix
        specificity = matrix.mean("specificity")
        means = {
            "tpr": matrix.mean("recall"),
            "fpr": replace(specificity, value=1 - specificity.value),
            "precision": matrix.mean("precision"),
            "f1": matrix.mean("f1"),
        }
        means |= {
            n: Mean(getattr(matrix, n)) for n in ("accuracy", "balanced_accuracy", "mcc", "kappa")
        }
        if self.confusion.scores:
            means |= {name: self.confusion.mean(name, "macro") for name in ("eer", "auc")}
        cells = {
            name: replace(mean_cell(mean, words), above=words(f"metric.{name}"), metric=name)
            for name, mean in means.items()
        }
        correct, total = numbers.count(matrix.correct), numbers.count(matrix.total)
        if self.setting.explain:
            fractions = (words("matrix.correct"), words("matrix.all")), (correct, total)
            cells["accuracy"] = replace(cells["accuracy"], fractions=fractions)
        title = words(
            "sentence.overall", count=correct, total=total, share=numbers.percent(matrix.accuracy)
        )
        return Readout(
            "readout", title, tuple(cells.values()), (words("matrix.overall_note"),), _WIDTH
        )
