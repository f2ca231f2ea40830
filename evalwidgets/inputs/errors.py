"""The one error that bad input raises, and the pieces its messages share."""

from collections.abc import Sequence
from typing import Any

import numpy as np


class InputError(ValueError):
    """Input that cannot be used. The message names the argument, the cause and the way out.

    `rule` names the rule that a number broke and `limits` gives its ends, so that a control can
    say the same in its own language.
    """

    def __init__(self, message: str, rule: str = "", limits: Sequence[float] = ()) -> None:
        super().__init__(message)
        self.rule, self.limits = rule, limits


def listing(values: Sequence[Any], most: int = 8) -> str:
    """Return the first few values as text, with the number left out.

    >>> listing(["a", "b", "c"], most=2)
    "'a', 'b' and 1 more"
    """
    shown = ", ".join(repr(value) for value in values[:most])
    return shown if len(values) <= most else f"{shown} and {len(values) - most:,} more"


def refuse_rows(bad: np.ndarray, name: str, what: str, way_out: str) -> None:
    """Raise if any entry of `bad` is true, giving how many and the first row, counted from 0."""
    count = int(np.count_nonzero(bad))
    if count:
        first = np.unravel_index(np.argmax(bad), bad.shape)[0]
        plural = "" if count == 1 else "s"
        raise InputError(
            f"{name} has {count:,} {what}{plural}, the first at row {first}. {way_out}"
        )
