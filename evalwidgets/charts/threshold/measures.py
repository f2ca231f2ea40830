"""The tables of verification papers: TAR at fixed FARs, and the summary measures."""

import math
from dataclasses import replace

from ...metrics.summary import FAR_TARGETS, detection_cost, point_at_far
from ...text import numbers
from ..sheets import Cell, Table, heading
from .readout import tar_cell
from .setting import Moment, Setting, View


class Targets(View):
    """TAR at each power of ten of FAR. Pressing a row asks for that FAR as the goal."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.rows = {far: self._row(far) for far in FAR_TARGETS}

    def at(self, moment: Moment) -> Table:
        goal = moment.outcome.goal if moment.outcome else None
        chosen = goal.target if goal and goal.kind == "fpr" else None
        top = heading(*(self.words(k) for k in ("targets.far", "metric.tpr", "metric.threshold")))
        rows = [
            tuple(replace(c, chosen=far == chosen) for c in row) for far, row in self.rows.items()
        ]
        return Table("targets", self.words("view.targets"), (top, *rows), width=330)

    def _row(self, far: float) -> list[Cell]:
        point = point_at_far(self.setting.scores, far)
        threshold = self.setting.threshold_text(point.threshold) if point else ""
        name = Cell(f"1e{math.log10(far):.0f}", header=True)
        cells = name, tar_cell(self.setting, far), Cell(threshold)
        return [replace(cell, key=f"fpr<={far}") for cell in cells]


class Measures(View):
    """HTER at the threshold, then minDCF with its parameters, d′, AUC and k-fold accuracy."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        words, scores, assume = self.words, setting.scores, setting.assume
        parameters = ", ".join(
            f"{name} {numbers.exact(value)}" for name, value in assume.dcf.items()
        )
        self.cells = {
            "min_dcf": Cell(words.rate(detection_cost(scores, assume)), below=parameters),
            "d_prime": Cell(words.rate(scores.d_prime)),
            "auc": Cell(words.rate(scores.auc)),
        }
        if folds := setting.system.fold_accuracy:
            text = f"{numbers.rate(folds.mean, 4)} ± {folds.deviation:.4f}"
            self.cells["fold_accuracy"] = Cell(
                text, below=words("measures.folds", count=len(folds.points))
            )

    def at(self, moment: Moment) -> Table:
        cells = {"hter": Cell(self.words.rate(moment.point.hter)), **self.cells}
        rows = [
            (Cell(self.words(f"metric.{name}"), header=True), replace(cell, metric=name))
            for name, cell in cells.items()
        ]
        top = heading("", self.words("table.value"))
        return Table("measures", self.words("view.measures"), (top, *rows), width=330)
