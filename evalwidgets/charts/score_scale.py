"""The axis that scores and thresholds lie on, readable whatever the scores are like."""

import math
from collections.abc import Iterator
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
    """Return an even scale, or an inverse hyperbolic sine where that would crush the scores."""
    low, high = (0.0, 1.0) if scores.are_probabilities else _finite_extent(scores)
    shares = np.array([0.1, 0.9])
    bulk = [scores.sign * side.keys_reaching(shares * side.total) for side in scores.sides]
    ends = np.clip(np.sort(np.array(bulk, np.float64)), low, high)
    origin = _origin(low, high)
    low, high, ends = low - origin, high - origin, ends - origin
    options = _for_tails(low, high, ends)
    if not options and not scores.are_probabilities:
        options = _for_narrow_class(low, high, ends)
    if options:
        scale = max(options, key=lambda s: np.ptp(s.share(s.place(ends))))
        scale = replace(scale, ticks=_spread_ticks(scale))
    else:
        scale = Scale(low, high, round_ticks(low, high), padding=0)
    return _with_ends(_shifted(scale, origin), *scores.extent)


def _for_tails(low: float, high: float, bulk: np.ndarray) -> list[Scale]:
    """Return scales that widen `bulk`, each class's first and last decile, if tails crush it."""
    first, last = float(bulk.min()), float(bulk.max())
    if not 0 < last - first < _ENOUGH * (high - low):
        return []
    options = [_stretched(low, high, (first + last) / 2, (last - first) / 2)]
    if low >= 0:  # Spread like a logarithm, yet with a place for 0.
        options.append(_stretched(low, high, 0.0, float(bulk[bulk > 0].min())))
    if high == 1:  # The same for probabilities bunched below 1.
        options.append(_stretched(low, high, 1.0, 1 - float(bulk[bulk < 1].max())))
    return options


def _for_narrow_class(low: float, high: float, bulk: np.ndarray) -> list[Scale]:
    """Return a scale that widens one class if the other's spread crushes it, as matchers' do."""
    widths = bulk[:, 1] - bulk[:, 0]
    if not 0 < 3 * widths.min() < _ENOUGH * (high - low) < widths.max():
        return []
    return [_stretched(low, high, float(bulk[widths.argmin()].mean()), float(widths.min()))]


def _origin(low: float, high: float) -> float:
    """Return 0, or a round value to count from where ticks would share many leading digits."""
    span, middle = high - low, (low + high) / 2
    if span > 1e-4 * abs(middle):
        return 0.0
    return next(value for value in _roundings(middle) if abs(value - middle) <= span)


def _roundings(value: float) -> Iterator[float]:
    """Yield a value to ever more digits. The last is the value itself."""
    return (float(f"{value:.{digits}g}") for digits in range(1, 18))


def _shifted(scale: Scale, origin: float) -> Scale:
    return Scale(
        scale.low + origin,
        scale.high + origin,
        tuple((value + origin, text) for value, text in scale.ticks),
        lambda values: scale.forward(values - origin),
        lambda positions: scale.backward(positions) + origin,
        scale.padding,
        origin,
    )


def _finite_extent(scores: Scores) -> tuple[float, float]:
    ends = []
    for side in scores.sides:
        infinity = side.keys.dtype.type(math.inf)
        finite = side.keys[
            side.keys.searchsorted(-infinity, "right") : side.keys.searchsorted(infinity)
        ]
        ends += [scores.sign * float(key) for key in (*finite[:1], *finite[-1:])]
    low, high = np.clip([min(ends, default=0.0), max(ends, default=0.0)], -_LARGEST, _LARGEST)
    room = max(abs(low) * 1e-14, 1e-300)
    if high - low < room:
        room = 1.0 if high == low and abs(low) < 1e11 else room
        low, high = low - room, high + room
    return float(low), float(high)


def _stretched(low: float, high: float, centre: float, unit: float) -> Scale:
    unit = max(unit, (high - low) * 1e-250, 1e-307)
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
    ticks = []
    for share in (0.03, 0.27, 0.5, 0.73, 0.97):
        value = float(scale.value_at(share))
        power = math.copysign(10.0 ** round(math.log10(abs(value) or 1)), value)
        for option in (0.0, power, *_roundings(value)):
            inside = scale.low <= option <= scale.high
            if inside and abs(scale.share(scale.place(option)) - share) < 0.045:
                ticks.append((option, _tick_text(option)))
                break
    return tuple(ticks)


def _tick_text(value: float) -> str:
    """Return a value in full, or with an exponent or as a distance from 1 if that is too long."""
    if len(text := numbers.exact(value)) <= 6:
        return text
    if 0 < 1 - value < 1e-4:
        return f"1−{numbers.scientific(1 - value, 0)}"
    return min(text, np.format_float_scientific(value, trim="-", exp_digits=1), key=len).replace(
        "+", ""
    )


def _with_ends(scale: Scale, lowest: float, highest: float) -> Scale:
    """Lengthen both ends, further where infinite scores need a place of their own."""
    before, after = (END_ROOM * (1 + 2 * math.isinf(end)) for end in (lowest, highest))
    with np.errstate(over="ignore"):
        low, high = np.clip(scale.value_at(np.array([-before, 1 + after])), -1e307, 1e307).tolist()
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
    value = float(scale.value_at(share))
    near = (r for r in _roundings(value) if abs(scale.share(scale.place(r)) - share) < 5e-4)
    return min(max(next(near, value), scale.low), scale.high)
