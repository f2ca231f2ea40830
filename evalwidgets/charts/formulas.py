"""A metric as a large number, with the fraction and the sentence that explain it."""

import math
from dataclasses import dataclass
from typing import Any

from ..metrics.listing import CELLS
from ..metrics.point import Counts, OperatingPoint
from ..text.words import Words
from .sheets import Cell

#: The cells above and below the line of each metric that is a fraction. A repeat is a factor.
FRACTIONS = {
    "tpr": (("tp",), ("tp", "fn")),
    "fnr": (("fn",), ("tp", "fn")),
    "fpr": (("fp",), ("fp", "tn")),
    "tnr": (("tn",), ("fp", "tn")),
    "precision": (("tp",), ("tp", "fp")),
    "npv": (("tn",), ("tn", "fn")),
    "f1": (("tp", "tp"), ("tp", "tp", "fp", "fn")),
    "accuracy": (("tp", "tn"), ("tp", "fp", "fn", "tn")),
}

_ALIASES = {"recall": "tpr", "tar": "tpr", "far": "fpr", "frr": "fnr", "specificity": "tnr"}

#: What a readout or the view of metrics against the threshold can show.
METRICS = (*FRACTIONS, "balanced_accuracy", "mcc", "fbeta", "hter", *_ALIASES)


def formula_of(metric: str) -> str:
    """Return the name under which a metric, or a field's own word for it, has its formula."""
    return _ALIASES.get(metric, metric)


def value_of(counts: Counts[Any], metric: str, beta: float) -> Any:
    """Return one of `METRICS`."""
    return counts.fbeta(beta) if metric == "fbeta" else getattr(counts, metric)


def cells_of(hovered: str | None) -> tuple[str, ...]:
    """Return the cells that light up when a cell or a metric is hovered."""
    if hovered is None or hovered in CELLS:
        return (hovered,) if hovered else ()
    if hovered == "fbeta":
        return ("tp", "fp", "fn")
    return FRACTIONS.get(formula_of(hovered), ((), CELLS))[1]


def part_of(cell: str, hovered: str | None, words: Words) -> str:
    """Say on which side of a hovered metric's line a cell stands, if it is a fraction."""
    above, below = FRACTIONS.get(formula_of(hovered or ""), ((), ()))
    return words("part.both" if cell in above else "part.below") if cell in below else ""


@dataclass(frozen=True)
class Explainer:
    """Words the metrics of one set of counts. `positive` is the positive class's name."""

    counts: OperatingPoint
    words: Words
    positive: str
    beta: float = 1.0

    def cell(self, metric: str, hovered: str | None, *, explain: bool, below: str = "") -> Cell:
        """Return the metric's place in a readout."""
        value = value_of(self.counts, metric, self.beta)
        return Cell(
            self.words.rate(value),
            above=self.words(f"metric.{metric}", beta=f"{self.beta:g}"),
            below=below,
            hint=self.sentence(metric) if math.isnan(value) else "",
            key=metric,
            metric=metric,
            fractions=self.fractions(metric) if explain else (),
            lit=hovered == metric or (hovered in CELLS and hovered in cells_of(metric)),
        )

    def fractions(self, metric: str) -> tuple[tuple[str, str], ...]:
        """Return the metric's fraction in names and in counts."""
        names = {cell: self.words(f"cell.{cell}") for cell in CELLS}
        counts = {cell: self.words.count(getattr(self.counts, cell)) for cell in CELLS}
        if metric == "fbeta":
            hits, misses = 1 + self.beta**2, self.beta**2
            factors = [{"tp": hits}, {"tp": hits, "fp": 1, "fn": misses}]
        elif sides := FRACTIONS.get(formula_of(metric)):
            factors = [{cell: side.count(cell) for cell in side} for side in sides]
        else:
            return ()
        return tuple(
            (_sum(factors[0], terms), _sum(factors[1], terms)) for terms in (names, counts)
        )

    def sentence(self, metric: str) -> str:
        """Say what the metric means for these counts, or why it is undefined."""
        name, words = formula_of(metric), self.words
        if math.isnan(value_of(self.counts, metric, self.beta)):
            return words(f"why.{name if name in FRACTIONS else 'other'}")
        part, whole = (
            words.count(sum(getattr(self.counts, cell) for cell in side))
            for side in FRACTIONS.get(name, ((), ()))
        )
        counts = {cell: words.count(getattr(self.counts, cell)) for cell in CELLS}
        fields = {"part": part, "whole": whole, "beta": f"{self.beta:g}", **counts}
        return words(f"meaning.{name}", positive=self.positive, **fields)


def _sum(factors: dict[str, float], terms: dict[str, str]) -> str:
    return " + ".join(("" if n == 1 else f"{n:g}×") + terms[cell] for cell, n in factors.items())
