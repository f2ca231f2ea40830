"""One pass over chunks, here or on Dask."""

import operator
import time
import warnings
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial, reduce
from typing import Any, TypeVar

from ...inputs.chunks import Chunks
from ..parallel import each

Result = TypeVar("Result")

# Chunks' results that are held, and merged, at a time.
_BATCH = 4
# A pass shows a progress bar once it has run this long.
_QUIET_SECONDS = 2.0
# A chunk is taken to have this many rows, which is enough to be worth a thread.
_CHUNK_ROWS = 1_000_000


def fold(
    chunks: Chunks, work: Callable[[Any], Result], merge: Callable[[Result, Result], Result]
) -> Result:
    """Apply `work` to each of one or more chunks, and merge the results in order.

    `merge` must leave its arguments as they are: Dask runs it again if a worker is lost.
    """
    job = partial(_read_and_work, chunks.read, work)
    if chunks.on_dask:
        return _fold_on_dask(job, chunks.parts, merge)
    with closing(_results(job, chunks.parts)) as results:
        return reduce(merge, results)


def _read_and_work(read: Callable[..., Any], work: Callable[[Any], Any], part: Any) -> Any:
    return work(read(*part))


def _batches(items: Sequence[Any]) -> list[Sequence[Any]]:
    return [items[start : start + _BATCH] for start in range(0, len(items), _BATCH)]


def _results(job: Callable[[Any], Any], parts: Sequence[Any]) -> Generator[Any, None, None]:
    started, done, bar = time.monotonic(), 0, None
    try:
        for batch in _batches(parts):
            if bar is None and time.monotonic() - started > _QUIET_SECONDS:
                from tqdm.auto import tqdm

                bar = tqdm(
                    desc="Scoring", total=len(parts), initial=done, unit="block", leave=False
                )
            yield from each(job, batch, _CHUNK_ROWS)
            done += len(batch)
            if bar is not None:
                bar.update(len(batch))
    finally:
        if bar is not None:
            bar.close()


def _fold_on_dask(job: Callable[[Any], Any], parts: Sequence[Any], merge: Any) -> Any:
    from dask import delayed

    # One node of the graph, so that what the job holds is sent once, and again after a loss.
    shared = delayed(job, traverse=False)
    tasks = [delayed(operator.call)(shared, part) for part in parts]
    while len(tasks) > 1:
        tasks = [delayed(reduce)(merge, batch) for batch in _batches(tasks)]
    with warnings.catch_warnings():
        # Its advice is to scatter, but scattered data does not outlive its worker.
        warnings.filterwarnings("ignore", "Sending large graph")
        return tasks[0].compute()
