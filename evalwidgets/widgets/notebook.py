"""What a widget knows of the notebook around it: which cells use it, and when they run again."""

from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from IPython import get_ipython

# The ids of the cells that made or show each widget. None stands for a use outside any cell.
_users: WeakKeyDictionary[Any, set[str | None]] = WeakKeyDictionary()


def kernel_shell() -> Any:
    """Return the IPython shell if it runs in a kernel, else None."""
    shell = get_ipython()
    return shell if hasattr(shell, "kernel") else None


def running_cell() -> str | None:
    """Return the id of the cell being run. nbconvert and Voilà give none."""
    shell = kernel_shell()
    return shell and shell.get_parent().get("metadata", {}).get("cellId")


def note_use(widget: Any) -> None:
    """Record that the running cell made or shows a widget."""
    if shell := kernel_shell():
        _watch(shell)
        _users.setdefault(widget, set()).add(running_cell())


@cache
def _watch(shell: Any) -> None:
    shell.events.register("pre_run_cell", lambda info: _release_unused(shell, info.cell_id))


def _release_unused(shell: Any, cell: str | None) -> None:
    """Put to sleep the widgets that only this cell showed, now that its output is cleared.

    ipywidgets would keep them, and their data, until the kernel ends. One that the user still
    holds goes on working, and wakes when it is displayed again.
    """
    for widget, cells in list(_users.items()) if cell else ():
        cells.discard(cell)
        if not cells:
            del _users[widget]
            widget._sleep()
            outputs = shell.history_manager.output_hist
            for number in [number for number, output in outputs.items() if output is widget]:
                for names in (shell.user_ns, shell.user_ns_hidden):
                    names.pop(f"_{number}", None)
                del outputs[number]
