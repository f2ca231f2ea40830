"""A trait whose values pass through one of `inputs`' checks."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from traitlets import TraitError, TraitType

from ..inputs.errors import InputError
from ..inputs.options import as_choice


class RefusedValueError(InputError, TraitError):
    """A value that a trait cannot take. The widget stays as it was."""


class Checked(TraitType[Any, Any]):
    """`check(widget, value, name)` returns the value to keep, or raises an `InputError`."""

    def __init__(
        self, default: Any, check: Callable[[Any, Any, str], Any], *, optional: bool = False
    ) -> None:
        super().__init__(default_value=default, allow_none=optional)
        self._check = check

    def validate(self, widget: Any, value: Any) -> Any:
        """Return the checked value."""
        try:
            return self._check(widget, value, self.name or "")
        except InputError as error:
            raise RefusedValueError(str(error), error.rule, error.limits) from None


def value(default: Any, check: Callable[[Any, str], Any], *, optional: bool = False) -> Checked:
    """Return a trait whose check needs nothing of the widget."""
    return Checked(default, lambda _, given, name: check(given, name), optional=optional)


def choice(default: Any, choices: Collection[Any]) -> Checked:
    """Return a trait that is one of `choices`."""
    return value(default, lambda given, name: as_choice(given, name, choices))


def switch(default: bool) -> Checked:
    """Return a trait that is True or False."""
    return choice(default, (False, True))


def several(default: tuple[str, ...], choices: Collection[str]) -> Checked:
    """Return a trait that is a tuple of distinct `choices`. One name alone will do."""

    def check(given: Any, name: str) -> tuple[str, ...]:
        names = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        return tuple(dict.fromkeys(as_choice(entry, f"Each of {name}", choices) for entry in names))

    return value(default, check)
