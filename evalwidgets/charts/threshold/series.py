"""Which systems a curve view draws, and in which colours."""

import math
from dataclasses import dataclass

from ...metrics.scores import Scores
from ..palette import MAX_COLORS, series_color
from .setting import Setting

# With more classes than this, only the picked one and the worst few are drawn.
_ALL_CLASSES = 6
_WORST = 3


@dataclass(frozen=True)
class Series:
    """A curve's name, colour and scores. `threshold` marks where an unpicked model stands."""

    name: str
    color: str
    scores: Scores
    threshold: float | None = None


def model_series(setting: Setting) -> list[Series]:
    """Return the models or classes to draw, the picked one first."""
    study, picked = setting.study, setting.model
    names = list(study)
    colors = {name: series_color(index) for index, name in enumerate(names)}
    if study.classes and len(names) > _ALL_CLASSES:
        aucs = {name: s.auc for name, s in zip(names, study.classes.per_class, strict=True)}
        rated = [name for name in names if name != picked and not math.isnan(aucs[name])]
        names = [picked, *sorted(rated, key=aucs.__getitem__)[:_WORST]]
        colors = {name: series_color(index) for index, name in enumerate(names)}
    return [
        Series(
            setting.model_name(name),
            colors[name],
            study.classes.one_vs_rest(name) if study.classes else study[name].scores,
            None if name == picked else setting.thresholds.get(name),
        )
        for name in sorted(names, key=lambda name: name != picked)
    ]


def group_series(setting: Setting) -> list[Series]:
    """Return the largest groups that have a curve, in the groups' own order."""
    groups = {g: s.scores for g, s in setting.system.groups.items() if s.scores.has_both_classes}
    largest = sorted(groups, key=lambda g: -groups[g].n_positive - groups[g].n_negative)
    shown = [group for group in groups if group in largest[:MAX_COLORS]]
    return [Series(str(g), series_color(index), groups[g]) for index, g in enumerate(shown)]
