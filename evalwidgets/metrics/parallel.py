"""Threads for NumPy calls that release the GIL."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Below this many rows, starting threads costs more than they save.
_WORTH_THREADS = 200_000


def each(work: Callable[[Item], Result], items: Sequence[Item], rows: int) -> list[Result]:
    """Return `work` of every item, in order, on threads if the job covers many `rows`."""
    workers = min(len(items), os.cpu_count() or 1, 4)
    if rows < _WORTH_THREADS or workers < 2:
        return [work(item) for item in items]
    with ThreadPoolExecutor(workers) as pool:
        return list(pool.map(work, items))
