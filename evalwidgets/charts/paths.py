"""From arrays of rates to the few hundred points that draw them."""

import numpy as np

from .marks import MUTED, Lines, points
from .scales import Scale, thinned


def path(x: np.ndarray, y: np.ndarray, x_scale: Scale, y_scale: Scale) -> np.ndarray:
    """Place values on two scales and thin them in screen space."""
    x, y = x_scale.place(x), y_scale.place(y)
    keep = thinned(x_scale.share(x), y_scale.share(y))
    return points(x[keep], y[keep])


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
