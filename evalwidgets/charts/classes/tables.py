"""The most confused pairs and the table of classes. A row's key names its cell of the matrix."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ...text import numbers
from ..sheets import Cell, Table, heading
from .readout import mean_cell
from .setting import Moment, Setting

_PAIRS = 8
PAGE = 12

_COLUMNS = ("support", "precision", "recall", "specificity", "f1", "auc", "eer")

#: What the table of classes can be sorted by; "-" descends.
SORTS = (None, *_COLUMNS, *(f"-{name}" for name in _COLUMNS))


def _name(setting: Setting, short: Mapping[Any, str], label: Any) -> Cell:
    name = setting.name_of(label)
    return Cell(short[label], hint="" if short[label] == name else name, header=True)


def _linked(
    cells: tuple[Cell, ...], row: int, column: int, lit: bool, chosen: bool
) -> tuple[Cell, ...]:
    return tuple(
        replace(cell, key=f"cell:{row}:{column}", lit=lit, chosen=chosen) for cell in cells
    )


class Pairs:
    """The largest mistakes."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        matrix, position = setting.confusion.matrix, setting.confusion.position
        support = dict(zip(matrix.classes, matrix.cells.row_totals, strict=True))
        short = setting.short_names(24)
        self.rows = [
            (
                (position[true], position[predicted]),
                (
                    _name(setting, short, true),
                    _name(setting, short, predicted),
                    Cell(numbers.count(count)),
                    Cell(numbers.percent(count / support[true])),
                ),
            )
            for true, predicted, count in matrix.most_confused(_PAIRS)
        ]

    def at(self, moment: Moment) -> Table:
        """Describe the pairs, with the hovered one lit and the pinned one marked."""
        words, position = self.setting.words, self.setting.confusion.position
        hovered, selected = (
            p and (position[p[0]], position[p[1]]) for p in (moment.hovered, moment.selected)
        )
        rows = [_linked(cells, *at, at == hovered, at == selected) for at, cells in self.rows]
        top = heading(*(words(f"pairs.{name}") for name in ("true", "predicted", "count", "share")))
        notes = () if rows else (words("pairs.none"),)
        return Table("pairs", words("view.pairs"), (top, *rows), notes, width=310)


class Classes:
    """A page of classes with their metrics, over the macro, micro and weighted averages."""

    def __init__(self, setting: Setting) -> None:
        self.setting, self.table = setting, setting.confusion.per_class
        self._short, words = setting.short_names(30), setting.words
        self.averages = [
            (
                Cell(words(f"average.{how}"), header=True),
                Cell(numbers.count(means.pop("support").value)),
                *(mean_cell(mean, words) for mean in means.values()),
            )
            for how, means in setting.confusion.averages().items()
        ]

    def sorted_by(self, sort_by: str | None) -> np.ndarray:
        """Return the classes' positions: as the matrix has them, or by a column; "-" descends."""
        column = self.table.get((sort_by or "").removeprefix("-"))
        if column is None:
            return self.setting.arranged[: len(self.table["support"])]
        return np.argsort(-column if (sort_by or "").startswith("-") else column, kind="stable")

    def page_of(self, label: Any, sort_by: str | None) -> int:
        """Return the page that a listed class is on."""
        is_it = self.sorted_by(sort_by) == self.setting.confusion.position[label]
        return int(is_it.argmax()) // PAGE

    def at(self, moment: Moment) -> Table:
        """Describe one page, with the active cell's true class lit."""
        setting, words = self.setting, self.setting.words
        order, position = self.sorted_by(moment.sort_by), setting.confusion.position
        hovered, selected = (p and position[p[0]] for p in (moment.hovered, moment.selected))
        pages = math.ceil(len(order) / PAGE)
        page = moment.page % pages
        rows = [
            _linked(self._row(at), at, at, at == hovered, at == selected)
            for at in order[page * PAGE : (page + 1) * PAGE].tolist()
        ]
        title = words("view.classes")
        if pages > 1:
            first, last, total = map(
                numbers.count, (page * PAGE + 1, page * PAGE + len(rows), len(order))
            )
            title = words("rows.title", cell=title, first=first, last=last, total=total)
            # Blank rows keep the last page as tall as the others.
            rows += [(Cell("\N{NO-BREAK SPACE}"),)] * (PAGE - len(rows))
            rows.append(
                (
                    Cell(words("page.of", page=page + 1, pages=pages), header=True),
                    Cell(words("page.previous"), key=f"page:{(page - 1) % pages}"),
                    Cell(words("page.next"), key=f"page:{(page + 1) % pages}"),
                )
            )
        return Table("classes", title, (self._heading(moment), *rows, *self.averages), width=560)

    def _heading(self, moment: Moment) -> tuple[Cell, ...]:
        words, sort_by = self.setting.words, moment.sort_by or ""
        arrows = {sort_by.removeprefix("-"): " ▼" if sort_by.startswith("-") else " ▲"}
        texts = {name: words(f"metric.{name}") + arrows.get(name, "") for name in self.table}
        texts = {"": words("classes.class")} | texts
        return tuple(Cell(text, key=f"sort:{name}", header=True) for name, text in texts.items())

    def _row(self, at: int) -> tuple[Cell, ...]:
        words = self.setting.words
        support, *rates = ((name, column.item(at)) for name, column in self.table.items())
        reasons = {"precision": "precision", "recall": "tpr", "specificity": "tnr", "f1": "f1"}
        cells = [
            Cell(words.rate(v), hint=words(f"why.{reasons.get(name, 'one_class')}") * math.isnan(v))
            for name, v in rates
        ]
        label = self.setting.confusion.labels[at]
        return _name(self.setting, self._short, label), Cell(numbers.count(support[1])), *cells
