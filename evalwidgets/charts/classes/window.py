"""Which square of a large matrix is in sight."""

#: The first row, the first column and the number of each.
Window = tuple[int, int, int]

# The size that zooming stops at: its names and its numbers can be read.
_CLOSE = 16


def holds(window: Window, spot: tuple[int, int]) -> bool:
    """Tell whether a row and a column are in sight."""
    return all(start <= at < start + window[2] for start, at in zip(window, spot, strict=False))


def around(spot: tuple[int, int], classes: int, size: int = _CLOSE) -> Window:
    """Return the window of `size` with a cell as near its middle as the edges allow.

    >>> around((500, 3), 1000)
    (492, 0, 16)
    """
    size = min(size, classes)
    row, column = (min(max(at - size // 2, 0), classes - size) for at in spot)
    return row, column, size


def zoomed(window: Window, factor: float, classes: int, spot: tuple[int, int] | None) -> Window:
    """Return a window `factor` times as wide, around `spot` or else the present middle."""
    top, left, size = window
    middle = spot if spot and holds(window, spot) else (top + size // 2, left + size // 2)
    return around(middle, classes, max(_CLOSE, round(size * factor)))
