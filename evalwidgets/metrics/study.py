"""`Study`: several named systems on one problem. Models and classes are the same mechanism."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from ..inputs.options import as_choice
from .class_scores import ClassScores
from .intervals.delong import AucComparison, compare_rows
from .point import OperatingPoint
from .scores import Scores
from .search import UnreachableError
from .side import key_type
from .system import System


class Study(Mapping[Any, System]):
    """A read-only dict of {name: System}, each built when first asked for.

    A lone model has the name None. `classifier_study` and `verification_study` make one.

    Attributes
    ----------
    classes : ClassScores or None
        The score matrix, where the systems are its classes.
    paired : bool
        Whether the systems scored the same independent rows, as the paired test needs.
    """

    def __init__(
        self,
        names: Sequence[Any],
        build: Callable[[Any], System],
        *,
        classes: ClassScores | None = None,
        paired: bool = False,
    ) -> None:
        self._names, self._build = dict.fromkeys(names), cache(build)
        self.names, self.classes, self.paired = tuple(names), classes, paired
        self._comparisons: dict[tuple[Any, Any], AucComparison] = {}

    @classmethod
    def of(cls, systems: Mapping[Any, System], *, paired: bool = False) -> "Study":
        """Gather systems that are already built."""
        return cls(list(systems), systems.__getitem__, paired=paired)

    def __getitem__(self, name: Any) -> System:
        if name not in self._names:
            raise KeyError(name)
        return self._build(name)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[Any]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return f"Study({len(self):,} {'classes' if self.classes else 'models'})"

    @property
    def has_rivals(self) -> bool:
        """Whether there are several models to compare."""
        return len(self) > 1 and self.classes is None

    def matched(
        self, model: Any, threshold: float, by: str = "fpr", *, snap: bool = False
    ) -> dict[Any, OperatingPoint]:
        """Return each model's best point at the "fpr" or the "tpr" that `model` has at `threshold`.

        A model that cannot match it, for want of a class, is left out. With `snap`, reduced
        scores keep to the thresholds whose counts are known, and so take no pass.
        """
        by = as_choice(by, "match", ("fpr", "tpr"))
        own = self[model].scores.at(threshold)
        target, points = getattr(own, by), {}
        for name, system in self.items():
            if name == model:
                points[name] = own
            elif system.scores.has_both_classes and self[model].scores.has_both_classes:
                search = getattr(Scores if snap else type(system.scores), f"at_{by}")
                try:
                    points[name] = search(system.scores, target)
                except UnreachableError as error:
                    points[name] = error.nearest or system.scores.strictest()
        return points

    def comparison(self, first: Any, second: Any) -> AucComparison | None:
        """Return the paired DeLong test of two models' AUCs, or None if they are not paired."""
        a, b = self[first], self[second]
        if not self.paired or a.rows is None or b.rows is None:
            return None
        if (first, second) not in self._comparisons:
            other = b.rows
            if b.scores.direction != a.scores.direction:
                other = replace(other, score=-other.score.astype(key_type(other.score)))
            self._comparisons[first, second] = compare_rows(a.rows, other, a.scores.direction, 0.95)
        return self._comparisons[first, second]
