"""Threads for NumPy calls that release the GIL."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Below this many rows, starting threads costs more than they save.
_WORTH_THREADS = 200_000


def is_worth_threads(rows: int) -> bool:
    """Tell whether a job over so many rows ends sooner on several threads."""
    return rows >= _WORTH_THREADS and (os.cpu_count() or 1) > 1


def each(work: Callable[[Item], Result], items: Sequence[Item], rows: int) -> list[Result]:
    """Return `work` of every item, in order, on threads if the job covers many `rows`."""
    if len(items) < 2 or not is_worth_threads(rows):
        return [work(item) for item in items]
    with ThreadPoolExecutor(min(len(items), os.cpu_count() or 1, 4)) as pool:
        return list(pool.map(work, items))
