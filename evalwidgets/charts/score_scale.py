"""The axis that scores and thresholds lie on, readable whatever the scores are like."""

import math
from dataclasses import replace

import numpy as np

from ..metrics.scores import Scores
from ..text import numbers
from .scales import Scale, round_ticks

# An even scale is kept while the bulk of the scores takes at least this share of it.
_ENOUGH = 0.12

# The share of the axis added at each end, for the bars of the extreme and infinite scores.
END_ROOM = 0.04

_LARGEST = 1e300  # Leaves room to subtract and to pad without overflow.


def score_scale(scores: Scores) -> Scale:
    """Return an even scale, or an inverse hyperbolic sine where heavy tails would crush that."""
    low, high = (0.0, 1.0) if scores.are_probabilities else _finite_extent(scores)
    shares = np.array([0.1, 0.9])
    bulk = [scores.sign * side.keys_reaching(shares * side.total) for side in scores.sides]
    ends = np.clip(np.concatenate(bulk).astype(np.float64), low, high)
    first, last = float(ends.min()), float(ends.max())
    scale = Scale(low, high, round_ticks(low, high), padding=0)
    if 0 < last - first < _ENOUGH * (high - low):
        options = [_stretched(low, high, (first + last) / 2, (last - first) / 2)]
        if low >= 0:  # Spread like a logarithm, yet with a place for 0.
            options.append(_stretched(low, high, 0.0, float(ends[ends > 0].min())))
        scale = max(options, key=lambda s: s.share(s.place(last)) - s.share(s.place(first)))
        scale = replace(scale, ticks=_spread_ticks(scale))
    return _with_ends(scale, *scores.extent)


def _finite_extent(scores: Scores) -> tuple[float, float]:
    ends = []
    for side in scores.sides:
        infinity = side.keys.dtype.type(math.inf)
        finite = side.keys[
            side.keys.searchsorted(-infinity, "right") : side.keys.searchsorted(infinity)
        ]
        ends += [scores.sign * float(key) for key in (*finite[:1], *finite[-1:])]
    low, high = np.clip([min(ends, default=0.0), max(ends, default=0.0)], -_LARGEST, _LARGEST)
    room = max(abs(low) * 1e-12, 1e-300)
    if high - low < room:
        room = 1.0 if high == low and abs(low) < 1e11 else room
        low, high = low - room, high + room
    return float(low), float(high)


def _stretched(low: float, high: float, centre: float, unit: float) -> Scale:
    unit = max(unit, (high - low) * 1e-250)
    return Scale(
        low,
        high,
        (),
        lambda values: np.arcsinh((values - centre) / unit),
        lambda positions: np.sinh(positions) * unit + centre,
        padding=0,
    )


def _spread_ticks(scale: Scale) -> tuple[tuple[float, str], ...]:
    """Return the roundest value near each of a few evenly spaced places."""
    start, stop = scale.forward(scale.low), scale.forward(scale.high)
    ticks = []
    for share in (0.03, 0.27, 0.5, 0.73, 0.97):
        value = float(scale.backward(start + share * (stop - start)))
        power = math.copysign(10.0 ** round(math.log10(abs(value) or 1)), value)
        for option in (0.0, power, *(float(f"{value:.{digits}g}") for digits in range(1, 9))):
            inside = scale.low <= option <= scale.high
            if inside and abs(scale.share(scale.place(option)) - share) < 0.045:
                tiny_or_huge = option and not 1e-3 <= abs(option) < 1e5 and option == power
                text = f"{option:.0e}".replace("e+", "e") if tiny_or_huge else numbers.exact(option)
                ticks.append((option, text.replace("e0", "e").replace("e-0", "e-")))
                break
    return tuple(ticks)


def _with_ends(scale: Scale, lowest: float, highest: float) -> Scale:
    """Lengthen both ends, further where infinite scores need a place of their own."""
    start, stop = scale.forward(scale.low), scale.forward(scale.high)
    room = (stop - start) * END_ROOM
    with np.errstate(over="ignore"):
        ends = [
            start - room * (1 + 2 * math.isinf(lowest)),
            stop + room * (1 + 2 * math.isinf(highest)),
        ]
        low, high = np.clip(scale.backward(np.array(ends)), -1e307, 1e307).tolist()
    infinite = [
        (value, "∞" if value > 0 else "−∞") for value in {lowest, highest} if math.isinf(value)
    ]
    return replace(scale, low=low, high=high, ticks=tuple(sorted([*scale.ticks, *infinite])))


def threshold_at(scale: Scale, share: float) -> float:
    """Return a round threshold at a share of the way along the scale. An end may be infinite."""
    for end, outside in ((-math.inf, share <= 0), (math.inf, share >= 1)):
        if outside and any(value == end for value, _ in scale.ticks):
            return end
    share = min(max(share, 0.0), 1.0)
    start, stop = scale.forward(scale.low), scale.forward(scale.high)
    value = float(scale.backward(start + share * (stop - start)))
    rounded = (float(f"{value:.{digits}g}") for digits in range(2, 18))
    return next((r for r in rounded if abs(scale.share(scale.place(r)) - share) < 5e-4), value)
