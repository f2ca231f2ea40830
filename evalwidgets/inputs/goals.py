"""Goals as users type them: "f1", "recall >= 0.95", "FPR at most 0.1%"."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from .errors import InputError, listing
from .options import as_amount, as_rate

OPTIMA = ("f1", "youden", "closest", "eer", "fbeta", "mcc", "accuracy", "cost")

#: The side of its target on which each constraint holds.
CONSTRAINTS = {"recall": ">=", "fpr": "<=", "precision": ">=", "flagged": "<="}

_SYNONYMS = {"tpr": "recall", "tar": "recall", "sensitivity": "recall", "far": "fpr", "fmr": "fpr"}
# A rate that is 1 minus a constraint's, with the side on which it holds.
_COMPLEMENTS = dict.fromkeys(("fnr<=", "frr<=", "fnmr<="), "recall") | dict.fromkeys(
    ("tnr>=", "specificity>="), "fpr"
)
_SIGNS = {"at least": ">=", "≥": ">=", "at most": "<=", "≤": "<="}
_CONSTRAINT = re.compile(r"([a-z]*)\s*([<>]=)\s*(\d*\.?\d+(?:e[-+]?\d+)?)\s*(%?)\s*([a-z]*)")


@dataclass(frozen=True)
class Goal:
    """One of `OPTIMA`, or one of `CONSTRAINTS` with its target."""

    kind: str
    target: float | None = None

    def __str__(self) -> str:
        if self.target is None:
            return self.kind
        return f"{self.kind} {CONSTRAINTS[self.kind]} {self.target!r}".removesuffix(".0")


def as_goal(value: Any) -> Goal:
    """Read a goal.

    >>> str(as_goal("FAR at most 0.1%")), str(as_goal("at most 500 flagged"))
    ('fpr <= 0.001', 'flagged <= 500')
    >>> str(as_goal("FRR <= 7%")), str(as_goal("specificity >= 0.9999"))
    ('recall >= 0.93', 'fpr <= 0.0001')
    """
    text = str(value).strip().lower()
    if text in OPTIMA:
        return Goal(text)
    for words, sign in _SIGNS.items():
        text = text.replace(words, sign)
    if match := _CONSTRAINT.fullmatch(text):
        before, sign, number, percent, after = match.groups()
        kind = _SYNONYMS.get(before + after, before + after)
        target = float(f"{float(number) / 100:.15g}") if percent else float(number)
        if kind + sign in _COMPLEMENTS:
            return Goal(_COMPLEMENTS[kind + sign], float(1 - Decimal(repr(as_rate(target, kind)))))
        if CONSTRAINTS.get(kind) == sign and not (percent and kind == "flagged"):
            return Goal(kind, (as_amount if kind == "flagged" else as_rate)(target, kind))
    raise InputError(
        f"goal must be one of {listing(OPTIMA)}, or a constraint such as 'recall >= 0.95', "
        f"'fpr <= 0.001', 'precision >= 0.9' or 'flagged <= 500'; got {value!r}."
    )
