"""A ROC curve part of the way through being drawn, as a table, a plot and a grid of pairs."""

import numpy as np

from ..charts.marks import (
    INK,
    PAPER,
    Areas,
    Axis,
    Chart,
    Dots,
    Frame,
    Handle,
    Key,
    Lines,
    Mark,
    Texts,
    points,
    rectangle,
)
from ..charts.palette import CELL_COLORS, series_color
from ..charts.paths import beneath, guides
from ..charts.scales import linear, thinned
from ..charts.sheets import Cell, Readout, Table, heading
from ..metrics.scores import Scores
from ..text import numbers
from ..text.names import shortened
from ..text.words import Words
from .grids import rulings

_UNIT = linear()
_LINES = 9  # Of the table.
_LABELLED, _RULED = 10, 40  # The most rows of a class that get their scores, and squares.
_MOVE_COLORS = {"up": CELL_COLORS["tp"], "right": CELL_COLORS["fp"], "tie": series_color(0)}


class Walk:
    """Step 0 calls nothing positive, and each step takes in the rows of one more score."""

    def __init__(self, scores: Scores) -> None:
        self.scores, self.sweep = scores, scores.sweep()
        tp, fp = self.sweep.tp, self.sweep.fp
        self.last = len(self.sweep) - 1
        #: The pairs in the right order, ties as half, among the negatives passed by each step.
        self.won = np.r_[0, np.cumsum(np.diff(fp) * (tp[1:] + tp[:-1]) / 2)]
        self._rates = points(self.sweep.fpr, self.sweep.tpr)
        self._corners = thinned(*self._rates)

    def step_at(self, x: float, y: float) -> int:
        """Return the step nearest to a place on the plot."""
        steps = np.union1d(self._corners, np.linspace(0, self.last, 1000).astype(int))
        return int(steps[np.hypot(self._rates[0, steps] - x, self._rates[1, steps] - y).argmin()])

    def rise_and_run(self, step: int) -> tuple[int, int]:
        """Return how many positive and negative rows a step takes in."""
        tp, fp = self.sweep.tp, self.sweep.fp
        return int(tp[step] - tp[step - 1]), int(fp[step] - fp[step - 1])

    def move(self, step: int) -> str:
        """Return "up", "right" or "tie"."""
        rise, run = self.rise_and_run(step)
        return "tie" if rise and run else "up" if rise else "right"

    def line(self, step: int) -> np.ndarray:
        """Return the curve as far as a step."""
        return self._rates[:, np.r_[self._corners[self._corners < step], step]]

    def score_text(self, step: int) -> str:
        """Return a step's score, with digits enough to tell it from its neighbours."""
        near = self.sweep.threshold[max(step - 1, 1) : step + 2].tolist()
        enough = (d for d in range(3, 18) if len({f"{s:.{d}g}" for s in near}) == len(near))
        return numbers.number(float(self.sweep.threshold[step]), next(enough, 17))


class WalkViews:
    """Describes a walk at any step. `names` are the negative and the positive class's."""

    def __init__(self, walk: Walk, names: tuple[str, str], words: Words) -> None:
        self.walk, self.names, self.words = walk, names, words
        self._size = int(walk.scores.n_negative), int(walk.scores.n_positive)
        self._chance = guides([points([0, 1], [0, 1])])
        self._pair_marks = self._all_pairs()
        self._pair_axes = self._side_axis(0), self._side_axis(1)

    def ranking(self, step: int) -> Table:
        """Return the rows around a step. The pen's move shows only once it is made."""
        walk, words = self.walk, self.words
        first = max(1, min(step - _LINES // 2, walk.last - _LINES + 1))
        rows = [heading(words("rows.score"), words("axis.true"), words("by_hand.pen"))]
        for at in range(first, min(first + _LINES, walk.last + 1)):
            move, key = walk.move(at), str(at)
            classes = [
                name if count == 1 else words("by_hand.several", count=count, name=name)
                for count, name in zip(walk.rise_and_run(at), self.names[::-1], strict=True)
                if count
            ]
            pen = words(f"by_hand.{move}") if at <= step else "?" * (at == step + 1)
            now = at == step
            rows.append(
                (
                    Cell(
                        walk.score_text(at),
                        key=key,
                        color=_MOVE_COLORS[move],
                        header=True,
                        chosen=now,
                    ),
                    Cell(" + ".join(classes), chosen=now),
                    Cell(pen, chosen=now),
                )
            )
        return Table("ranking", words("by_hand.rows"), tuple(rows), width=270)

    def curve(self, step: int) -> Chart:
        """Return the curve so far, with the pen at its end."""
        words, line = self.words, self.walk.line(step)
        x, y = line[:, -1].tolist()
        pen = Dots(points(x, y), [INK], size=12)
        marks = self._chance, Lines([line], [series_color(0)], width=3), pen
        axes = _UNIT.axis(words("axis.fpr")), _UNIT.axis(words("axis.tpr"))
        return Chart("roc", words("view.roc"), *axes, marks, handle=Handle(x, y))

    def pairs(self, step: int) -> Chart:
        """Return a square for each pair, veiled until the pen has passed its negative row."""
        words, (columns, rows) = self.words, self._size
        veil = rectangle(self.walk.sweep.fp[step], columns, 0, rows)
        marks = *self._pair_marks, Areas([veil], [PAPER], [0.88])
        legend = (
            Key(f"✓ {words('by_hand.ordered')}", CELL_COLORS["tp"], "area"),
            Key(f"✗ {words('by_hand.swapped')}", CELL_COLORS["fp"], "area"),
            Key(f"½ {words('by_hand.tied')}", PAPER, "area"),
        )
        title = words("by_hand.pairs")
        return Chart("pair-grid", title, *self._pair_axes, marks, legend, frame=Frame(left=62))

    def readout(self, step: int) -> Readout:
        """Return where the pen is, and why it went there."""
        walk, words, (columns, rows) = self.walk, self.words, self._size
        tp, fp = walk.sweep.tp[step], walk.sweep.fp[step]
        won = f"{walk.won[step]:,.1f}".removesuffix(".0")
        tally = {"won": won, "pairs": words.count(columns * rows)}
        done = step == walk.last
        cells = (
            Cell(words.rate(tp / rows), words("metric.tpr"), f"{tp:,} / {rows:,}", metric="tpr"),
            Cell(
                words.rate(fp / columns), words("metric.fpr"), f"{fp:,} / {columns:,}", metric="fpr"
            ),
            Cell(
                words.rate(walk.won[step] / (columns * rows)),
                words("metric.auc" if done else "by_hand.so_far"),
                words("by_hand.share", **tally),
                metric="auc",
                lit=done,
            ),
        )
        stage = "done" if done else walk.move(step) if step else "start"
        negative, positive = self.names
        fields = {"negative": negative, "positive": positive, "score": walk.score_text(step)}
        return Readout("lesson", "", cells, (words(f"by_hand.note.{stage}", **fields, **tally),))

    def _all_pairs(self) -> tuple[Mark, ...]:
        """Pairs in the right order lie beneath the curve, which halves a tie's squares."""
        columns, rows = self._size
        line = self.walk.line(self.walk.last) * [[columns], [rows]]
        colors = [CELL_COLORS["tp"], CELL_COLORS["fp"]]
        marks: list[Mark] = [Areas([beneath(line, 0), beneath(line, rows)], colors, [0.5, 0.5])]
        if max(self._size) <= _RULED:
            marks.append(rulings(columns, rows, width=1.5))
        if max(self._size) <= _LABELLED:
            negatives, positives = np.meshgrid(self._steps_of_rows(0), self._steps_of_rows(1))
            signs = np.array(["✗", "½", "✓"])[np.sign(negatives - positives).ravel() + 1].tolist()
            y, x = np.indices((rows, columns)).reshape(2, -1) + 0.5
            marks.append(Texts(points(x, y), signs, [INK] * len(signs), size=13))
        return tuple(marks)

    def _steps_of_rows(self, side: int) -> np.ndarray:
        """Return the step that takes in each negative (0) or positive (1) row."""
        passed = self.walk.sweep.tp if side else self.walk.sweep.fp
        return passed.searchsorted(np.arange(self._size[side]), "right")

    def _side_axis(self, side: int) -> Axis:
        count, ticks = self._size[side], []
        if count <= (_LABELLED if side else _LABELLED // 2 + 1):  # Scores are wider than high.
            scores = self.walk.sweep.threshold[self._steps_of_rows(side)].tolist()
            ticks = [(row + 0.5, numbers.number(score)) for row, score in enumerate(scores)]
        label = self.words("by_hand.side", name=shortened(self.names, 16)[side])
        return Axis(0, count, label, tuple(ticks), grid=False)
