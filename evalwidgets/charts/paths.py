"""From arrays of rates to the few hundred points that draw them."""

import numpy as np

from .marks import MUTED, Lines, points
from .scales import Scale, thinned

# Where to add points along a segment: densely near its ends, which log and probit axes stretch.
_NEAR_END = np.geomspace(1e-7, 0.05, 28)
_ALONG = np.r_[_NEAR_END, np.linspace(0.1, 0.9, 17), 1 - _NEAR_END]


def path(x: np.ndarray, y: np.ndarray, x_scale: Scale, y_scale: Scale) -> np.ndarray:
    """Place values on two scales and thin them in screen space."""
    x, y = x_scale.place(x), y_scale.place(y)
    keep = thinned(x_scale.share(x), y_scale.share(y))
    return points(x[keep], y[keep])


def filled_in(
    x: np.ndarray, y: np.ndarray, x_scale: Scale, y_scale: Scale
) -> tuple[np.ndarray, np.ndarray]:
    """Add points along long sloping segments, which uneven scales bend. Tied scores make them."""
    across, up = (np.diff(s.share(s.place(values))) for s, values in ((x_scale, x), (y_scale, y)))
    sloping = np.flatnonzero(np.minimum(np.abs(across), np.abs(up)) > 0.01)
    index = np.arange(len(x))
    at = np.sort(np.r_[index, (sloping[:, None] + _ALONG).ravel()])
    return np.interp(at, index, x), np.interp(at, index, y)


def cut(x: np.ndarray, y: np.ndarray, limit: float) -> tuple[np.ndarray, np.ndarray]:
    """End a polyline with rising `x` where it reaches `limit`."""
    end = int(x.searchsorted(limit, "right"))
    if not 0 < end < len(x):
        return x[:end], y[:end]
    last = np.interp(limit, x[end - 1 : end + 1], y[end - 1 : end + 1])
    return np.append(x[:end], limit), np.append(y[:end], last)


def stepped(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return a staircase in which `y[i]` holds from `x[i]` to `x[i + 1]`; `x` is one longer."""
    return np.repeat(x, 2)[1:-1], np.repeat(y, 2)


def beneath(line: np.ndarray, floor: float) -> np.ndarray:
    """Return the polygon between a path and a level."""
    if not line.size:
        return line
    return points(np.r_[line[0, 0], line[0], line[0, -1]], np.r_[floor, line[1], floor])


def guides(paths: list[np.ndarray]) -> Lines:
    """Return faint dashed lines, such as the diagonal of chance."""
    return Lines(paths, [MUTED] * len(paths), width=1, dashed=True)
