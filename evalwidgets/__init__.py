"""JupyterLab widgets for seeing how a classifier errs and choosing its threshold."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .inputs.errors import InputError
from .metrics.class_scores import ClassScores
from .metrics.matrix import ConfusionMatrix
from .metrics.point import OperatingPoint
from .metrics.scores import Scores
from .metrics.search import UnreachableError

if TYPE_CHECKING:
    from .metrics.classifier_study import classifier_study
    from .metrics.intervals.delong import compare_auc
    from .metrics.reading import read_scores
    from .metrics.summary import summarise, threshold_table
    from .metrics.verification_study import verification_study
    from .teaching.bells import TwoBells
    from .teaching.by_hand import ROCByHand
    from .teaching.exercise import Exercise
    from .teaching.typed_matrix import TypeInMatrix
    from .teaching.virus import VirusTest
    from .text.words import set_language
    from .widgets.confusion import ConfusionMatrixWidget
    from .widgets.roc import ROCWidget
    from .widgets.verification import VerificationWidget

# Loaded on first use, so that a script that wants one AUC pays for no widget library.
_LAZY = {
    "classifier_study": "metrics.classifier_study",
    "compare_auc": "metrics.intervals.delong",
    "read_scores": "metrics.reading",
    "summarise": "metrics.summary",
    "threshold_table": "metrics.summary",
    "verification_study": "metrics.verification_study",
    "set_language": "text.words",
    "ConfusionMatrixWidget": "widgets.confusion",
    "ROCWidget": "widgets.roc",
    "VerificationWidget": "widgets.verification",
    "Exercise": "teaching.exercise",
    "ROCByHand": "teaching.by_hand",
    "TwoBells": "teaching.bells",
    "TypeInMatrix": "teaching.typed_matrix",
    "VirusTest": "teaching.virus",
}

__all__ = [
    "ClassScores",
    "ConfusionMatrix",
    "ConfusionMatrixWidget",
    "Exercise",
    "InputError",
    "OperatingPoint",
    "ROCByHand",
    "ROCWidget",
    "Scores",
    "TwoBells",
    "TypeInMatrix",
    "UnreachableError",
    "VerificationWidget",
    "VirusTest",
    "classifier_study",
    "compare_auc",
    "read_scores",
    "set_language",
    "summarise",
    "threshold_table",
    "verification_study",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_LAZY[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
