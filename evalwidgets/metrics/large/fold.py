"""One pass over chunks, here or on Dask."""

import operator
import os
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial, reduce
from typing import Any, TypeVar

from ...inputs.chunks import Chunks

Result = TypeVar("Result")

# Chunks that are worked on at once here, and results that are merged at once on Dask.
_AT_ONCE = 4
# A local pass shows a progress bar once it has run this long.
_QUIET_SECONDS = 2.0


def fold(
    chunks: Chunks, work: Callable[[Any], Result], merge: Callable[[Result, Result], Result]
) -> Result:
    """Apply `work` to each of one or more chunks, and merge the results in order.

    `merge` must leave its arguments as they are: Dask runs it again if a worker is lost.
    """
    job = partial(_read_and_work, chunks.read, work)
    if chunks.on_dask:
        return _fold_on_dask(job, chunks.parts, merge)
    if len(chunks.parts) == 1:
        return job(chunks.parts[0])
    return _fold_on_threads(job, chunks.parts, merge)


def _read_and_work(read: Callable[..., Any], work: Callable[[Any], Any], part: Any) -> Any:
    return work(read(*part))


def _fold_on_threads(job: Callable[[Any], Any], parts: Sequence[Any], merge: Any) -> Any:
    from threadpoolctl import threadpool_limits

    cores = os.cpu_count() or 1
    threads = min(cores, _AT_ONCE, len(parts))
    with ExitStack() as stack:
        # BLAS would start a thread a core for each of ours, and they spin while they wait.
        stack.enter_context(threadpool_limits(cores // threads, "blas"))
        pool = ThreadPoolExecutor(threads)
        stack.callback(pool.shutdown, cancel_futures=True)
        return reduce(merge, _with_progress(pool.map(job, parts), len(parts), stack))


def _with_progress(results: Iterator[Any], total: int, stack: ExitStack) -> Iterator[Any]:
    started, bar = time.monotonic(), None
    for done, result in enumerate(results):
        if bar is None and time.monotonic() - started > _QUIET_SECONDS:
            from tqdm.auto import tqdm

            bar = tqdm(desc="Scoring", total=total, initial=done, unit="block", leave=False)
            stack.callback(bar.close)
        if bar is not None:
            bar.update()
        yield result


def _fold_on_dask(job: Callable[[Any], Any], parts: Sequence[Any], merge: Any) -> Any:
    from dask import delayed

    # One node of the graph, so that what the job holds is sent once, and again after a loss.
    shared = delayed(job, traverse=False)
    tasks = [delayed(operator.call)(shared, part) for part in parts]
    while len(tasks) > 1:
        starts = range(0, len(tasks), _AT_ONCE)
        tasks = [delayed(reduce)(merge, tasks[start : start + _AT_ONCE]) for start in starts]
    with warnings.catch_warnings():
        # Its advice is to scatter, but scattered data does not outlive its worker.
        warnings.filterwarnings("ignore", "Sending large graph")
        return tasks[0].compute()
