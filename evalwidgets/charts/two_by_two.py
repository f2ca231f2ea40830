"""The four counts of a two-class decision as a table of coloured tiles."""

from ..metrics.point import OperatingPoint
from ..text.names import shortened
from ..text.words import Words
from .formulas import cells_of, part_of
from .palette import CELL_COLORS
from .sheets import Cell, Table


def two_by_two(
    counts: OperatingPoint,
    names: tuple[str, str],
    words: Words,
    *,
    title: str,
    hovered: str | None = None,
    selected: str | None = None,
) -> Table:
    """Return [[TN, FP], [FN, TP]]. `names` are the negative and the positive class's."""

    def tile(cell: str) -> Cell:
        return Cell(
            words.count(getattr(counts, cell)),
            above=words(f"tile.{cell}"),
            below=part_of(cell, hovered, words),
            key=cell,
            metric=cell,
            color=CELL_COLORS[cell],
            lit=cell in cells_of(hovered),
            chosen=cell == selected,
        )

    def headers(texts: tuple[str, ...]) -> list[Cell]:
        pairs = zip(texts, shortened(texts, 11), strict=True)
        return [
            Cell(short, hint="" if short == text else text, header=True) for text, short in pairs
        ]

    truths = headers(names)
    calls = headers(tuple(words(f"called.{i}", name=name) for i, name in enumerate(names)))
    rows = (
        (Cell(words("two_by_two.true"), above=words("two_by_two.predicted"), header=True), *calls),
        (truths[0], tile("tn"), tile("fp")),
        (truths[1], tile("fn"), tile("tp")),
    )
    return Table("matrix", title, rows, width=270, tiled=True)
