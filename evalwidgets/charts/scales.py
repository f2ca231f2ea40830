"""Scales: from values to positions on a linear axis, and back."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np

from ..text import numbers
from .marks import Axis

# Cells across a plot within which one point stands for all: about half a pixel each.
_RESOLUTION = 640


def _same(values: Any) -> Any:
    return values


@dataclass(frozen=True)
class Scale:
    """Values from `low` to `high`, placed by a rising function. Others sit at the nearer end.

    The ticks count from `origin`, and the axis's label says so.
    """

    low: float
    high: float
    ticks: tuple[tuple[float, str], ...]
    forward: Callable[[Any], Any] = _same
    backward: Callable[[Any], Any] = _same
    padding: float = 0.025
    origin: float = 0.0

    @property
    def ends(self) -> tuple[float, float]:
        """The positions of `low` and `high`."""
        return float(self.forward(self.low)), float(self.forward(self.high))

    def place(self, values: Any) -> Any:
        """Return the positions of values. NaN stays NaN."""
        return self.forward(np.minimum(np.maximum(values, self.low), self.high))

    def share(self, positions: Any) -> Any:
        """Return how far along the scale positions are, from 0 to 1."""
        start, stop = self.ends
        return (positions - start) / (stop - start)

    def value_at(self, shares: Any) -> Any:
        """Return the values at shares of the way along the scale."""
        start, stop = self.ends
        return self.backward(start + shares * (stop - start))

    def axis(self, label: str, *, grid: bool = True) -> Axis:
        """Return the axis, a little longer than the scale so that lines at its ends show."""
        if self.origin:
            label += f" {'−' if self.origin > 0 else '+'} {numbers.exact(abs(self.origin))}"
        start, stop = self.ends
        margin = (stop - start) * self.padding
        ticks = tuple((float(self.place(value)), text) for value, text in self.ticks)
        return Axis(start - margin, stop + margin, label, ticks, grid)


def round_ticks(low: float, high: float, most: int = 6) -> tuple[tuple[float, str], ...]:
    """Return up to `most` evenly spaced round values.

    >>> [text for _, text in round_ticks(0, 1)]
    ['0', '0.2', '0.4', '0.6', '0.8', '1']
    """
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    for step in (power * factor for factor in (1, 2, 5, 10, 20, 50)):
        first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
        texts = [numbers.number(index * step, 14) for index in range(first, last + 1)]
        if len(texts) <= most and (sum(map(len, texts)) <= 5 * most or len(texts) <= 2):
            break
    return tuple((float(text), text) for text in texts)


def linear(low: float = 0.0, high: float = 1.0) -> Scale:
    """Return an even scale."""
    return Scale(low, high, round_ticks(low, high))


def logarithmic(smallest: float, high: float = 1.0) -> Scale:
    """Return a log scale for rates down to `smallest`, with 0 a short way before it."""
    last = math.floor(math.log10(high) + 1e-9)
    first = min(math.floor(math.log10(smallest) + 1e-9), last - 1)
    low = 10.0 ** (first - 0.16 * (last - first))
    powers = range(last, first - 1, -math.ceil((last - first) / 4))
    ticks = [(10.0**power, f"{10.0**power:g}" if power > -4 else f"1e{power}") for power in powers]
    return Scale(low, high, ((low, "0"), *ticks[::-1]), np.log10, lambda at: 10.0**at)


_DET_PERCENTS = (1, 10, 0.1, 40, 0.01, 5, 20, 0.001, 2, 80, 0.5, 60, 95, 0.2, 1e-4, 99, 1e-5, 1e-6)


def _probit(rates: Any) -> Any:
    """The standard library's, as importing SciPy would hold up the first paint."""
    quantile = NormalDist().inv_cdf
    return np.vectorize(lambda p: p if math.isnan(p) else quantile(p), otypes=[float])(rates)


def probit(smallest: float, high: float) -> Scale:
    """Return the scale of a DET plot, with ticks in per cent, and 0 before `smallest`."""
    low, kept = min(smallest, high / 10) / 4, [0.0]
    scale = Scale(low, high, (), _probit)
    for percent in _DET_PERCENTS:
        room = 0.05 + 0.022 * len(f"{percent:g}")
        gaps = scale.share(scale.place(np.array(kept) / 100)) - scale.share(
            scale.place(percent / 100)
        )
        if low < percent / 100 <= high and np.abs(gaps).min() > room:
            kept.append(percent)
    ticks = tuple((percent / 100, numbers.exact(percent)) for percent in sorted(kept))
    return Scale(low, high, ticks, _probit, np.vectorize(NormalDist().cdf))


def thinned(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return which points of a path to draw, given their shares of the two axes.

    Dropped are undefined points, those within half a pixel of the last, and those in the middle
    of a level or upright run that does not turn back.
    """
    index = np.flatnonzero(~np.isnan(x + y))
    if len(index) < 3:
        return index
    cells = np.round(np.array([x[index], y[index]]) * _RESOLUTION)
    moved = np.r_[True, np.diff(cells).any(axis=0)[:-1], True]
    index, cells = index[moved], cells[:, moved]
    heading = np.sign(np.diff(cells))
    onward = (heading[:, :-1] == heading[:, 1:]).all(axis=0) & ~heading[:, 1:].all(axis=0)
    return index[np.r_[True, ~onward, True]]
