"""Placing each row's label as genuine, impostor or left out."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import InputError, listing
from .cells import GENUINE, IMPOSTOR, SPOOF, class_key

# The numbers in the `sasv_label` column of ASVspoof 5's fusion files.
SASV_NUMBERS = {"1": "target", "2": "nontarget", "0": SPOOF}


@dataclass(frozen=True)
class Labels:
    """Each row's label, as a position in `names`.

    `refuse(row, problem)` gives the error for a row, naming its file and line. `aliases` renames
    classes, in the file and in the user's options alike.
    """

    codes: np.ndarray
    names: list[str]
    refuse: Callable[[int, str], InputError]
    aliases: Mapping[str, str] | None = None

    def key(self, label: object) -> str:
        key = class_key(label)
        return (self.aliases or {}).get(key, key)

    def rows_of(self, keys: set[str]) -> np.ndarray:
        """Return which rows are of any of the classes."""
        wanted = [code for code, name in enumerate(self.names) if self.key(name) in keys]
        return np.isin(self.codes, np.array(wanted, self.codes.dtype), kind="sort")

    def sizes(self) -> list[int]:
        """Return how many rows have each name."""
        if len(self.names) > 4:
            return np.bincount(self.codes, minlength=len(self.names)).tolist()
        return [int(np.count_nonzero(self.codes == code)) for code in range(len(self.names))]


@dataclass(frozen=True)
class Classes:
    """Which rows are genuine, which are kept (None for all), and how many of a class are not."""

    is_genuine: np.ndarray
    kept: np.ndarray | None
    left_out: dict[str, int]


def place(labels: Labels, pos_label: Any, neg_label: Any) -> Classes:
    """Place every class. One is left out only when both options are given and neither has it."""
    counts: dict[str, int] = {}
    for name, count in zip(labels.names, labels.sizes(), strict=True):
        if count:
            counts[labels.key(name)] = counts.get(labels.key(name), 0) + count
    if "" in counts:
        row = int(np.argmax(labels.rows_of({""})))
        raise labels.refuse(row, "the label is missing. Fill it in or remove the trial.")

    positive = _asked_for(labels, counts, pos_label, "pos_label")
    negative = _asked_for(labels, counts, neg_label, "neg_label")
    if positive & negative:
        raise InputError(
            f"pos_label and neg_label both have {listing(sorted(positive & negative))}. "
            "Give each class to one of them."
        )
    rest = set(counts) - positive - negative
    if positive and negative:
        kept = labels.rows_of(positive | negative) if rest else None
        return Classes(labels.rows_of(positive), kept, {key: counts[key] for key in sorted(rest)})
    if not positive and not negative:
        impostor = IMPOSTOR | {SPOOF} if rest <= {"bonafide", SPOOF} else IMPOSTOR
        if len(rest & GENUINE) > 1 or len(rest & impostor) > 1 or rest - GENUINE - impostor:
            raise _unplaced(labels, counts, rest)
        positive = rest & GENUINE
    elif len(rest) > 1:
        raise _unplaced(labels, counts, rest)
    return Classes(labels.rows_of(rest if negative else positive), None, {})


def _asked_for(labels: Labels, counts: dict[str, int], option: Any, name: str) -> set[str]:
    if option is None:
        return set()
    is_many = isinstance(option, Iterable) and not isinstance(option, str)
    wanted = list(option) if is_many else [option]
    absent = [label for label in wanted if labels.key(label) not in counts]
    if absent or not wanted:
        raise InputError(
            f"{name} has {listing(absent) or 'no label'}, but the labels found are "
            f"{_found(labels, counts)}. Pass one or more of those."
        )
    return {labels.key(label) for label in wanted}


def _found(labels: Labels, counts: dict[str, int], most: int = 8) -> str:
    """Return the commonest classes with their sizes."""
    numbers = {name: f" or {number}" for number, name in (labels.aliases or {}).items()}
    ranked = sorted(counts, key=lambda key: -counts[key])
    shown = [f"{key[:40]!r}{numbers.get(key, '')} ({counts[key]:,})" for key in ranked[:most]]
    return ", ".join(shown) + (f" and {len(ranked) - most:,} more" if len(ranked) > most else "")


def _unplaced(labels: Labels, counts: dict[str, int], rest: set[str]) -> InputError:
    """Point at the rarest unknown label, which is the bad line if there is one."""
    odd = min(sorted(rest - GENUINE - IMPOSTOR or rest), key=counts.__getitem__)
    return labels.refuse(
        int(np.argmax(labels.rows_of({odd}))),
        f"the label {odd[:40]!r} is not known to be genuine or impostor. The labels found are "
        f"{_found(labels, counts)}. Pass pos_label= and neg_label=, each a label or a list; "
        "a class in neither is left out and counted. If these are not labels, pass label=.",
    )
