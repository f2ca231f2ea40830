"""Checks for single values: thresholds, rates, costs and named choices."""

import math
from collections.abc import Collection
from typing import Any

from .errors import InputError, listing


def as_number(value: Any, name: str) -> float:
    """Return `value` as a Python float. Infinities pass; NaN and text do not."""
    try:
        number = math.nan if isinstance(value, str | bytes) else float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if math.isnan(number):
        raise InputError(f"{name} must be a number, got {value!r}.")
    return number


def as_rate(value: Any, name: str) -> float:
    """Return a fraction from 0 to 1, both included."""
    rate = as_number(value, name)
    if not 0 <= rate <= 1:
        raise InputError(f"{name} must be from 0 to 1, got {value!r}. For 5%, pass 0.05.")
    return rate


def as_open_rate(value: Any, name: str) -> float:
    """Return a fraction strictly between 0 and 1."""
    rate = as_number(value, name)
    if not 0 < rate < 1:
        raise InputError(f"{name} must be above 0 and below 1, got {value!r}. For 5%, pass 0.05.")
    return rate


def as_amount(value: Any, name: str, *, zero: bool = True) -> float:
    """Return a finite number that is not negative, and not 0 unless `zero`."""
    amount = as_number(value, name)
    if not 0 <= amount < math.inf or (amount == 0 and not zero):
        least = "not negative" if zero else "above 0"
        raise InputError(f"{name} must be finite and {least}, got {value!r}.")
    return amount


def as_count(value: Any, name: str) -> int:
    """Return a whole number that is not negative."""
    amount = as_amount(value, name)
    if not amount.is_integer():
        raise InputError(f"{name} must be a whole number, got {value!r}.")
    return int(amount)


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
