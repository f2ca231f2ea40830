"""Reading new data with the options that the old was read with."""

from collections.abc import Callable
from itertools import combinations
from typing import Any, TypeVar

from ..inputs.errors import InputError

Loaded = TypeVar("Loaded")


def read_again(
    read: Callable[..., Loaded], earlier: dict[str, Any], options: dict[str, Any]
) -> tuple[Loaded, dict[str, Any]]:
    """Call `read` with `options` and as many of the `earlier` options as fit the new data.

    Return its result and the options to remember. If none fit, the first error is raised.
    """
    kept = [name for name, value in earlier.items() if value is not None and name not in options]
    errors = []
    for count in range(len(kept) + 1):
        for dropped in combinations(kept, count):
            chosen = earlier | dict.fromkeys(dropped) | options
            try:
                return read(**chosen), {name: chosen[name] for name in earlier}
            except InputError as error:
                errors.append(error)
    raise errors[0]
