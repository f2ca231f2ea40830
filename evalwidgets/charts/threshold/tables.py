"""Tables that defend a threshold: on other data, in each group, and against other models."""

import math
from dataclasses import replace
from typing import Any

from ...metrics.system import Gap, System, largest_gap, rows_in
from ...text import numbers
from ..formulas import Explainer
from ..palette import series_color
from ..sheets import Cell, Table, heading
from .series import group_series
from .setting import Moment, Setting, View

# More groups than this would not be read, and would slow a drag. `summary()` has them all.
_GROUP_ROWS = 12

# Below this many rows of either class, a group's rates are called rough.
_FEW = 30


class _Rates(View):
    """A table with a row of rates and intervals for each set of rows."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.metrics = ("far", "frr", "hter") if setting.verifying else ("tpr", "fpr", "precision")
        names = [self.words(f"metric.{metric}") for metric in self.metrics]
        names += [self.words("metric.cost")] * setting.shows_cost
        self.heading = heading(
            "", self.words("table.positives"), self.words("table.negatives"), *names
        )

    def row(self, name: Cell, system: System, threshold: float) -> list[Cell]:
        setting, words, point = self.setting, self.words, system.scores.at(threshold)
        if point.threshold != threshold:  # Reduced scores know their counts at some thresholds.
            used = setting.threshold_text(point.threshold, system.scores)
            notes = name.below, words("table.snapped", threshold=used)
            name = replace(name, below=" · ".join(filter(None, notes)))
        sizes = point.tp + point.fn, point.fp + point.tn
        prevalence = setting.assume.prevalence_for(system.scores)
        explainer = Explainer(point.reweighted(prevalence), words, setting.class_names[1])
        found = system.intervals.rates(point, self.metrics, prevalence)
        cells = [name, *(Cell(words.count(size)) for size in sizes)]
        for metric in self.metrics:
            cell = explainer.cell(metric, None, explain=False)
            below = "" if cell.hint else setting.interval_text(found[metric])
            cells.append(Cell(cell.text, below=below, hint=cell.hint))
        if setting.shows_cost:
            cells.append(Cell(numbers.number(setting.assume.cost(explainer.counts))))
        return cells


class Holdout(_Rates):
    """The threshold's rates on the rows it was chosen on, and on other rows."""

    def at(self, moment: Moment) -> Table:
        system, words = self.setting.system, self.words
        assert system.holdout is not None
        rows = [
            self.row(Cell(words(f"holdout.{name}"), header=True), part, moment.point.threshold)
            for name, part in (("tuned", system), ("held", system.holdout))
        ]
        title = self.setting.marked(words("view.holdout"))
        return Table("holdout", title, (self.heading, *map(tuple, rows)), width=560)


class Groups(_Rates):
    """Each group at the shared threshold, with the ends of the largest gaps marked."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.colors = {series.name: series.color for series in group_series(setting)}

    def at(self, moment: Moment) -> Table:
        system, words = self.setting.system, self.words
        points = system.group_points(moment.point.threshold)
        gaps = {m: gap for m in self.metrics[:2] if (gap := largest_gap(points, m))}
        ends = [group for gap in gaps.values() for group in (gap.lowest, gap.highest)]
        ranked = sorted(points, key=lambda group: (group not in ends, -points[group].total))
        shown = set(ranked[:_GROUP_ROWS])
        rows = [self._row(g, moment.point.threshold, gaps) for g in points if g in shown]
        notes = [
            words(
                "groups.gap",
                metric=words(f"metric.{metric}"),
                size=words.rate(gap.size),
                low=gap.lowest,
                high=gap.highest,
            )
            for metric, gap in gaps.items()
        ]
        if len(points) > len(rows):
            notes.append(words("groups.more", count=len(points) - len(rows)))
        title = self.setting.marked(words("view.groups"))
        return Table("groups", title, (self.heading, *rows), tuple(notes), width=560)

    def _row(self, group: Any, threshold: float, gaps: dict[str, Gap]) -> tuple[Cell, ...]:
        system = self.setting.system.groups[group]
        fewest = min(rows_in(system.scores.positive), rows_in(system.scores.negative))
        caveat = self.words("groups.few" if fewest else "groups.one_class") if fewest < _FEW else ""
        name = Cell(str(group), below=caveat, color=self.colors.get(str(group), ""), header=True)
        cells = self.row(name, system, threshold)
        for metric, gap in gaps.items():
            if arrow := {gap.lowest: "▼", gap.highest: "▲"}.get(group):
                at = 3 + self.metrics.index(metric)
                cells[at] = replace(cells[at], text=f"{arrow} {cells[at].text}", lit=True)
        return tuple(cells)


class Models(View):
    """Every model at the picked one's FPR or recall, with the paired test of their AUCs."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.areas = {name: self._areas(name) for name in setting.study}

    def at(self, moment: Moment) -> Table:
        setting, words, study = self.setting, self.words, self.setting.study
        columns = ("threshold", "tpr", "fpr", "auc", "auc_gain")
        rows = [heading("", *(words(f"metric.{column}") for column in columns))]
        colors = {name: series_color(index) for index, name in enumerate(study)}
        matched = study.matched(setting.model, moment.point.threshold, setting.match, snap=True)
        for name, point in matched.items():
            title = Cell(str(name), color=colors[name], header=True, chosen=name == setting.model)
            threshold = Cell(setting.threshold_text(point.threshold, study[name].scores))
            rates = Cell(words.rate(point.tpr)), Cell(words.rate(point.fpr))
            rows.append((title, threshold, *rates, *self.areas[name]))
        note = words("models.paired" if study.paired else "models.unpaired", model=setting.model)
        return Table("models", words(f"models.{setting.match}"), tuple(rows), (note,), width=600)

    def _areas(self, name: object) -> tuple[Cell, Cell]:
        setting, words, system = self.setting, self.words, self.setting.study[name]
        auc = Cell(
            words.rate(system.scores.auc), below=setting.interval_text(system.intervals.auc())
        )
        gain = system.scores.auc - setting.scores.auc
        if name == setting.model or math.isnan(gain):
            return auc, Cell("")
        test = setting.study.comparison(name, setting.model)
        text = f"{'+' if gain > 0 else ''}{numbers.rate(gain)}"
        if test is None or test.why_none:
            return auc, Cell(text, below=words(f"no_interval.{test.why_none}") if test else "")
        p_value = "p < 0.001" if test.p_value < 0.001 else f"p = {test.p_value:.3f}"
        low, high = map(numbers.rate, test.interval)
        return auc, Cell(text, below=f"[{low}, {high}], {p_value}")
