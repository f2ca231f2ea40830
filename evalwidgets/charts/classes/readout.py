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
from ..sheets import Cell, Prompt, Readout
from .setting import Moment, Place, Setting

_WIDTH = 310
_RATES = ("tpr", "fpr", "precision", "f1")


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
        """Describe the active cell's class, or the whole matrix, and say what a click does."""
        has_rows = moment.selected is not None and self.confusion.rows is not None
        readout = self._described(moment)
        prompt = Prompt(self.words("matrix.pinned" if has_rows else "matrix.prompt"))
        return replace(readout, notes=(*readout.notes, prompt))

    def _described(self, moment: Moment) -> Readout:
        place = moment.active
        if place is None:
            return self._overall
        if not self.confusion.is_class(place[0]):
            return replace(self._overall, title=self._sentence(place))
        words, name = self.words, self.setting.name_of(place[0])
        explainer = Explainer(self.confusion.matrix.one_vs_rest(place[0]), words, name)
        rates = [explainer.cell(m, moment.metric, explain=self.setting.explain) for m in _RATES]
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
        return self._readout(self._sentence(place), cells, note)

    def _readout(self, title: str, cells: tuple[Cell, ...], note: str) -> Readout:
        return Readout("readout", title, cells, (note,), _WIDTH)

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
        on_diagonal = "right" if self.confusion.is_class(place[0]) else "other"
        return words(
            f"sentence.{on_diagonal if row == column else 'mistake'}",
            count=numbers.count(count),
            total=numbers.count(total),
            share=numbers.percent(count / total),
            true=true,
            predicted=predicted,
        )

    @cached_property
    def _overall(self) -> Readout:
        words, matrix, positive = self.words, self.confusion.matrix, self.confusion.positive
        if positive is None:
            specificity = matrix.mean("specificity")
            fpr = replace(specificity, value=1 - specificity.value)
            means = matrix.mean("recall"), fpr, matrix.mean("precision"), matrix.mean("f1")
            rates = list(map(self._figure, _RATES, means))
            names = ("eer", "auc") if self.confusion.scores else ()
            scored = [self._figure(name, self.confusion.mean(name, "macro")) for name in names]
            note = words("matrix.overall_note")
        else:
            name = self.setting.name_of(positive)
            explainer = Explainer(matrix.one_vs_rest(positive), words, name)
            cells = (explainer.cell(m, None, explain=self.setting.explain) for m in _RATES)
            rates, scored = [replace(cell, key="") for cell in cells], self._scored(positive)
            note = words("matrix.class_note", name=name)
        accuracy, *agreement = (
            self._figure(name, Mean(getattr(matrix, name)))
            for name in ("accuracy", "balanced_accuracy", "mcc", "kappa")
        )
        correct, total = numbers.count(matrix.correct), numbers.count(matrix.total)
        if self.setting.explain:
            fractions = (words("matrix.correct"), words("matrix.all")), (correct, total)
            accuracy = replace(accuracy, fractions=fractions)
        share = numbers.percent(matrix.accuracy)
        title = words("sentence.overall", count=correct, total=total, share=share)
        return self._readout(title, (*rates, accuracy, *agreement, *scored), note)

    def _figure(self, metric: str, mean: Mean) -> Cell:
        label = self.words(f"metric.{metric}")
        return replace(mean_cell(mean, self.words), above=label, metric=metric)
