"""JupyterLab widgets for seeing how a classifier errs and choosing its threshold."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .inputs.errors import InputError
from .metrics.class_scores import ClassScores
from .metrics.matrix import ConfusionMatrix
from .metrics.point import OperatingPoint
from .metrics.scores import Scores
from .metrics.search import UnreachableError

__all__ = [
    "ClassScores",
    "ConfusionMatrix",
    "InputError",
    "OperatingPoint",
    "Scores",
    "UnreachableError",
]
