"""Checks for single values: thresholds, rates, costs and named choices."""

import math
from collections.abc import Collection
from typing import Any

import numpy as np

from .errors import InputError, listing


def as_number(value: Any, name: str) -> float:
    """Return `value` as a Python float. Infinities pass; NaN and text do not."""
    try:
        number = math.nan if isinstance(value, str | bytes) else float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if math.isnan(number):
        raise InputError(f"{name} must be a number, got {value!r}.", "number")
    return number


def as_rate(value: Any, name: str) -> float:
    """Return a fraction from 0 to 1, both included."""
    rate = as_number(value, name)
    if not 0 <= rate <= 1:
        raise InputError(f"{name} must be from 0 to 1, got {value!r}. For 5%, pass 0.05.", "rate")
    return rate


def as_open_rate(value: Any, name: str) -> float:
    """Return a fraction strictly between 0 and 1."""
    rate = as_number(value, name)
    if not 0 < rate < 1:
        raise InputError(
            f"{name} must be above 0 and below 1, got {value!r}. For 5%, pass 0.05.", "open_rate"
        )
    return rate


def as_amount(value: Any, name: str, *, zero: bool = True) -> float:
    """Return a finite number that is not negative, and not 0 unless `zero`."""
    amount = as_number(value, name)
    if not 0 <= amount < math.inf or (amount == 0 and not zero):
        least = "not negative" if zero else "above 0"
        raise InputError(
            f"{name} must be finite and {least}, got {value!r}.", "amount" if zero else ""
        )
    return amount


def as_count(value: Any, name: str) -> int:
    """Return a whole number that is not negative."""
    amount = as_amount(value, name)
    if not amount.is_integer():
        raise InputError(f"{name} must be a whole number, got {value!r}.", "count")
    return int(amount)


def as_within(value: Any, name: str, low: float, high: float) -> float:
    """Return a number from `low` to `high`, both included."""
    number = as_number(value, name)
    if not low <= number <= high:
        message = f"{name} must be from {low:,} to {high:,}, got {value!r}."
        raise InputError(message, "within", (low, high))
    return number


def as_two_by_two(value: Any, name: str) -> tuple[tuple[int, int], tuple[int, int]]:
    """Return whole counts as ((TN, FP), (FN, TP))."""
    table = np.asarray(value, dtype=object)
    if table.shape != (2, 2):
        raise InputError(f"{name} has shape {table.shape}. Pass [[TN, FP], [FN, TP]].")
    tn, fp, fn, tp = (as_count(as_within(count, name, 0, 10**9), name) for count in table.flat)
    if not tn + fp + fn + tp:
        raise InputError(f"{name} is all zeros. Give at least one cell a count.", "empty")
    return (tn, fp), (fn, tp)


def as_choice(value: Any, name: str, choices: Collection[Any]) -> Any:
    """Return the member of `choices` that equals `value`."""
    if not getattr(value, "ndim", 0):
        for choice in choices:
            if choice == value:
                return choice
    raise InputError(f"{name} must be one of {listing(list(choices), 20)}; got {value!r}.")


def as_direction(value: Any) -> str:
    """Return ">=" (high scores are positive) or "<=" (low ones are, as with distances)."""
    return as_choice(value, "direction", (">=", "<="))
