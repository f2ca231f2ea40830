"""The numbers at the threshold, the 2×2 matrix, and the notes that qualify them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ...inputs.goals import Goal
from ...metrics.goals import Outcome
from ...metrics.listing import CELLS
from ...metrics.point import OperatingPoint
from ...metrics.search import Objective
from ...metrics.summary import is_beyond, point_at_far, resolves
from ...metrics.system import rows_in
from ...text import numbers
from ...text.words import Words
from ..formulas import Explainer, value_of
from ..sheets import Cell, Prompt, Readout, Table
from ..two_by_two import two_by_two
from .setting import Moment, Setting, View

_MEASURED_BY_GOALS = ("fbeta", "mcc", "accuracy", "precision")


class Matrix(View):
    """The four counts, as they would be at the prevalence if one is set."""

    def at(self, moment: Moment) -> Table:
        setting = self.setting
        return two_by_two(
            moment.point.reweighted(setting.prevalence),
            setting.class_names,
            self.words,
            title=setting.marked(self.words("view.matrix")),
            hovered=moment.hovered,
            selected=moment.selected,
        )


class Numbers(View):
    """The rates at the threshold, then those that belong to the scores as a whole."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        metrics = (
            ["tar", "far", "frr", "f1"] if setting.verifying else ["tpr", "fpr", "precision", "f1"]
        )
        if setting.prevalence is not None:
            metrics += ["precision", "npv", "accuracy"]
        if setting.sought in _MEASURED_BY_GOALS:
            metrics.append(setting.sought)
        self.metrics = list(dict.fromkeys(metrics))
        self.fixed = list(self._fixed())
        self.notes = list(self._notes())

    def at(self, moment: Moment) -> Readout:
        setting, words = self.setting, self.words
        counts = moment.point.reweighted(setting.prevalence)
        explainer = Explainer(counts, words, setting.class_names[1], setting.assume.beta)
        below = self._intervals(moment.point) if setting.intervals else {}
        cells = [
            explainer.cell(name, moment.hovered, explain=setting.explain, below=below.get(name, ""))
            for name in self.metrics
        ]
        if setting.shows_cost:
            cost, lit = numbers.number(setting.assume.cost(counts)), moment.hovered in ("fp", "fn")
            cells.append(
                Cell(cost, words("metric.cost"), below.get("cost", ""), metric="cost", lit=lit)
            )
        if setting.sought == "flagged":
            cells.append(
                Cell(words.count(counts.flagged), words("metric.flagged"), metric="flagged")
            )
        notes = list(self.notes)
        if setting.explain:
            metric = None if moment.hovered in CELLS else moment.hovered
            prompt = Prompt(words("note.explain"))
            notes.insert(0, explainer.sentence(metric) if metric else prompt)
        if moment.outcome and not moment.outcome.met:
            notes.insert(0, self._unmet(moment.outcome))
        elif moment.outcome and is_beyond(setting.scores, moment.outcome.goal):
            notes.insert(0, words("note.goal_beyond", steps=_steps(setting)))
        return Readout("readout", "", (*cells, *self.fixed), tuple(notes))

    def _intervals(self, point: OperatingPoint) -> dict[str, str]:
        setting, assume = self.setting, self.setting.assume
        formulas: dict[str, Objective] = {
            name: partial(value_of, metric=name, beta=assume.beta) for name in self.metrics
        }
        if setting.shows_cost:
            formulas["cost"] = assume.cost
        found = setting.system.intervals.rates(point, formulas, setting.prevalence)
        return {name: setting.interval_text(interval) for name, interval in found.items()}

    def _fixed(self) -> Iterator[Cell]:
        setting, words, scores = self.setting, self.words, self.setting.scores
        intervals = setting.system.intervals if setting.intervals else None
        for metric in ("eer", "auc") if intervals else ("eer",):
            yield Cell(
                words.rate(getattr(scores, metric)),
                above=words(f"metric.{metric}"),
                below=setting.interval_text(getattr(intervals, metric)()) if intervals else "",
                hint="" if scores.has_both_classes else words("why.one_class"),
                metric=metric,
            )
        for far in (0.01, 0.001) if setting.verifying else ():
            cell = tar_cell(setting, far)
            yield replace(cell, above=words("metric.tar_at", far=far), metric=f"tar_at_far_{far}")

    def _notes(self) -> Iterator[str]:
        setting, words, scores = self.setting, self.words, self.setting.scores
        if not scores.has_both_classes:
            yield words("why.one_class")
        elif scores.auc < 0.5:
            yield words("note.backwards", direction="<=" if scores.sign > 0 else ">=")
        if setting.verifying and scores.has_both_classes:
            point = scores.at_eer()
            rates = {name: words.rate(getattr(point, name)) for name in ("far", "frr")}
            yield words("note.eer", threshold=setting.threshold_text(point.threshold), **rates)
        if setting.prevalence is not None:
            own = numbers.percent(scores.n_positive / (scores.n_positive + scores.n_negative))
            yield words("prevalence.note", share=numbers.percent(setting.prevalence), own=own)
        if any(scores.failed):
            genuine, impostor = map(numbers.count, scores.failed)
            share = numbers.percent(scores.failure_rate)
            yield words("note.failed", share=share, genuine=genuine, impostor=impostor)
        for label, count in setting.system.left_out.items():
            yield words("note.left_out", label=label, count=numbers.count(count))
        if setting.intervals:
            yield words("note.identities" if setting.system.knows_people else "note.intervals")

    def _unmet(self, outcome: Outcome) -> str:
        goal, words = outcome.goal, self.words
        wanted = goal_text(goal, words)
        if outcome.point is None:
            return words("note.goal_undefined", goal=wanted)
        nearest = getattr(outcome.point.reweighted(self.setting.prevalence), goal.kind)
        text = words.count(nearest) if goal.kind == "flagged" else words.rate(nearest, 4)
        return words("note.goal_unmet", goal=wanted, nearest=text)


def goal_text(goal: Goal, words: Words) -> str:
    """Return a goal in words, with its target."""
    text = words(f"goal.{goal.kind}")
    return text if goal.target is None else text.replace("…", numbers.exact(goal.target))


def _steps(setting: Setting) -> str:
    """Say how finely the negatives measure a rate."""
    count = rows_in(setting.scores.negative)
    return setting.words(
        "targets.steps", count=numbers.count(count), step=numbers.number(1 / count)
    )


def tar_cell(setting: Setting, far: float) -> Cell:
    """Return TAR at a target FAR, with the FAR reached or a warning that the data is too small."""
    words, scores = setting.words, setting.scores
    point = point_at_far(scores, far)
    if point is None:
        return Cell(words("undefined"), hint=words("why.no_far"))
    reached = words("targets.reached", far=words.rate(point.far))
    if not resolves(scores, far):
        hint = f"{reached}. {_steps(setting)}"
        return Cell(words.rate(point.tar), below=words("targets.beyond"), hint=hint)
    if setting.intervals:
        interval = setting.interval_text(setting.system.intervals.tar_at(far))
        return Cell(words.rate(point.tar), below=interval, hint=reached)
    return Cell(words.rate(point.tar), below=reached)
