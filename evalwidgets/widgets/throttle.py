"""Keeping up with the pointer: the latest request replaces any of its kind that still waits."""

import asyncio
import time
from collections.abc import Callable

# The least rest between two updates, in seconds. A slow update is followed by a rest as long.
# About one frame: more adds lag, and less only queues updates in the browser.
_REST = 0.015


def later(delay: float, work: Callable[[], None]) -> asyncio.TimerHandle | None:
    """Schedule `work` on the calling thread's event loop, or return None if it has none."""
    try:
        return asyncio.get_running_loop().call_later(delay, work)
    except RuntimeError:
        return None


class Throttle:
    """Runs work at once when idle, so that a first move has no delay."""

    def __init__(self) -> None:
        self._waiting: dict[str, Callable[[], None]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._free_at = 0.0

    def soon(self, work: Callable[[], None], kind: str = "move") -> None:
        """Run `work` now or after the rest, unless newer work of its `kind` comes first."""
        self._waiting[kind] = work
        if self._timer is None:
            rest = self._free_at - time.monotonic()
            self._timer = later(rest, self.flush) if rest > 0 else None
            if self._timer is None:
                self.flush()

    def flush(self) -> None:
        """Run the waiting work now."""
        waiting = self._waiting
        self.cancel()
        if waiting:
            started = time.monotonic()
            for work in waiting.values():
                work()
            now = time.monotonic()
            self._free_at = now + min(max(_REST, now - started), 0.1)

    def cancel(self) -> None:
        """Drop the waiting work."""
        if self._timer is not None:
            self._timer.cancel()
        self._waiting, self._timer = {}, None
