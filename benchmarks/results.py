"""A measured figure beside its target, and the clock that takes it."""

import gc
import math
import time
import tracemalloc
from collections.abc import Callable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    """`figure` must be `at_least` or `at_most` a target, if the work has one."""

    work: str
    figure: float
    unit: str
    detail: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        """Whether there is a target and the figure is on its wrong side."""
        return self.figure < (self.at_least or 0) or self.figure > (self.at_most or self.figure)

    def __str__(self) -> str:
        target = f"≥ {self.at_least:g}" if self.at_least else ""
        target = f"≤ {self.at_most:g}" if self.at_most else target
        figure = f"{self.figure:,.0f}" if self.figure >= 100 else f"{self.figure:.3g}"
        verdict = " **missed**" * self.missed
        return f"| {self.work} | {figure}{self.unit} | {target}{verdict} | {self.detail} |"


def seconds(work: Callable[[], object], budget: float = 0.25) -> float:
    """Return the best time of as many runs as fit the budget; of two, unless one takes a second."""
    times: list[float] = []
    while sum(times) < budget or (len(times) < 2 and sum(times) < 1):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def race(works: Mapping[str, Callable[[], object]], budget: float) -> dict[str, float]:
    """Return each work's best time. They take turns, so that a slow spell touches them all."""
    best = dict.fromkeys(works, math.inf)
    for _ in range(3):
        for name, work in works.items():
            if best[name] == math.inf or best[name] < max(0.3, budget):
                best[name] = min(best[name], seconds(work, budget / 3))
    return best


def peak_bytes(work: Callable[[], object]) -> int:
    """Return the most memory that Python and NumPy allocate during the work."""
    gc.collect()
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def shown(duration: float) -> str:
    """Return seconds in a fitting unit."""
    value, unit = next(
        ((duration / scale, unit) for scale, unit in ((1, "s"), (1e-3, "ms")) if duration >= scale),
        (duration / 1e-6, "µs"),
    )
    return f"{value:.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def rows(count: int) -> str:
    """Return a size such as "100k" or "10M"."""
    return f"{count // 10**6}M" if count >= 10**6 else f"{count // 1000}k"


def faster(work: str, ours: float, theirs: float, rival: str, target: float | None) -> Result:
    """Return how many times sooner than a rival we finish."""
    detail = f"{shown(ours)}; {rival} {shown(theirs)}"
    return Result(work, theirs / ours, "× faster", detail, at_least=target)


def within(work: str, ours: float, base: float, basis: str, target: float | None) -> Result:
    """Return how many times as long as a baseline we take."""
    detail = f"{shown(ours)}; {basis} {shown(base)}"
    return Result(work, ours / base, "× as long", detail, at_most=target)
