"""One model's scores, with everything that is known about them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ..inputs.labels import Labels
from ..inputs.rows import Rows
from .intervals.bootstrap import Resampling
from .intervals.identities import IdentityResampling
from .intervals.resampling import RowResampling
from .listing import RankedPairs, RankedRows
from .point import OperatingPoint
from .scores import Scores
from .side import Side

if TYPE_CHECKING:
    from .embeddings import EmbeddingPairs


@dataclass(frozen=True)
class FoldAccuracy:
    """Each fold's point, at the threshold that is most accurate on all the other folds."""

    points: tuple[OperatingPoint, ...]

    @property
    def mean(self) -> float:
        """The mean accuracy."""
        return float(np.mean([point.accuracy for point in self.points]))

    @property
    def deviation(self) -> float:
        """The sample standard deviation of the accuracies."""
        return float(np.std([point.accuracy for point in self.points], ddof=1))


@dataclass(frozen=True, eq=False, repr=False)
class System:
    """A model, or one class of a score matrix against the rest.

    Attributes
    ----------
    scores : Scores
    rows : Rows or None
        The rows in their own order, unless they are too many to keep.
    labels : (negative, positive)
    holdout : System or None
        The same model on other data.
    groups : {group: System}
    people : ndarray of shape (rows, 2), or None
        Codes for the two people compared in each row.
    pairs : EmbeddingPairs or None
        The embeddings that the scores come from.
    left_out : {label: count}
        Trials of a score file that belong to neither class.
    """

    scores: Scores
    rows: Rows | None = None
    labels: tuple[Any, Any] = (None, 1)
    holdout: "System | None" = None
    groups: Mapping[Any, "System"] = field(default_factory=dict)
    folds: Labels | None = None
    people: np.ndarray | None = None
    pairs: "EmbeddingPairs | None" = None
    left_out: Mapping[str, int] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"System({self.scores!r})"

    @property
    def knows_people(self) -> bool:
        """Whether it is known which rows share a person, and so are not independent."""
        return self.people is not None or self.pairs is not None

    @cached_property
    def intervals(self) -> Resampling:
        """95% intervals. They resample people where those are known, else rows."""
        if self.pairs is not None:
            pairs = self.pairs
            return IdentityResampling(self.scores, pairs.identity_blocks, pairs.n_identities)
        if self.people is not None and self.rows is not None:
            block = (self.rows.score, self.people[:, 0], self.people[:, 1])
            return IdentityResampling(self.scores, lambda: [block], int(self.people.max()) + 1)
        return RowResampling(self.scores)

    @cached_property
    def ranked(self) -> RankedRows | RankedPairs | None:
        """What finds the rows behind a cell, if they were kept."""
        if self.pairs is not None:
            return RankedPairs(self.pairs)
        return None if self.rows is None else RankedRows(self.rows, self.scores.sign)

    @cached_property
    def fold_accuracy(self) -> FoldAccuracy | None:
        """Cross-validated accuracy as LFW reports it, if folds were given."""
        if self.folds is None or self.rows is None:
            return None
        rows, direction, points = self.rows, self.scores.direction, []
        for fold, part in split(rows, self.folds, direction).items():
            others = np.flatnonzero(self.folds.codes != self.folds.classes.index(fold))
            tuned = Scores.from_rows(rows.take(others), direction=direction).best("accuracy")
            points.append(part.scores.at(tuned.threshold))
        return FoldAccuracy(tuple(points))

    def group_points(self, threshold: float) -> dict[Any, OperatingPoint]:
        """Return each group's point at one shared threshold."""
        return {name: group.scores.at(threshold) for name, group in self.groups.items()}


def rows_in(side: Side) -> int:
    """Return how many rows a class has. Whole weights count as rows, and other weights do not."""
    return int(side.total) if side.counts_rows else len(side.keys)


def split(
    rows: Rows, groups: Labels | None, direction: str, people: np.ndarray | None = None
) -> dict[Any, System]:
    """Return a system for each group that has rows of any weight."""
    if groups is None:
        return {}
    cuts = np.cumsum(np.bincount(groups.codes, minlength=len(groups.classes)))[:-1]
    members = np.split(groups.codes.argsort(kind="stable"), cuts)
    systems = {}
    for name, positions in zip(groups.classes, members, strict=True):
        part = rows.take(positions)
        if len(positions) and (part.weight is None or part.weight.any()):
            scores = Scores.from_rows(part, direction=direction)
            systems[name] = (
                System(scores) if people is None else System(scores, part, people=people[positions])
            )
    return systems


@dataclass(frozen=True)
class Gap:
    """The groups with the lowest and the highest value of a rate, and the difference."""

    lowest: Any
    highest: Any
    size: float


def largest_gap(points: Mapping[Any, OperatingPoint], metric: str) -> Gap | None:
    """Return the widest gap in a rate among the groups that have it, if any two differ."""
    rates = {group: getattr(point, metric) for group, point in points.items()}
    defined = sorted(
        (group for group in rates if not np.isnan(rates[group])), key=rates.__getitem__
    )
    if not defined or rates[defined[0]] == rates[defined[-1]]:
        return None
    return Gap(defined[0], defined[-1], rates[defined[-1]] - rates[defined[0]])
