"""Which rows are paired with which, in a form that splits into blocks without listing pairs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True, eq=False)
class Listed:
    """Row `first[i]` with row `second[i]`."""

    first: np.ndarray
    second: np.ndarray

    def __len__(self) -> int:
        return len(self.first)

    def index(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the first and the second rows."""
        return self.first, self.second

    def is_pair(self) -> Any:
        """Return which entries of `index()` are pairs."""
        return True

    def n_genuine(self, identity: np.ndarray) -> int:
        """Return the number of pairs that have one identity."""
        return int(np.count_nonzero(identity[self.first] == identity[self.second]))

    def split(self, side: int) -> Iterator["Listed"]:
        """Yield blocks of up to `side` squared pairs."""
        for start in range(0, len(self), side**2):
            yield Listed(self.first[start : start + side**2], self.second[start : start + side**2])

    def within(self, members: np.ndarray) -> "Listed":
        """Return the pairs whose rows are both marked in `members`."""
        keep = members[self.first] & members[self.second]
        return Listed(self.first[keep], self.second[keep])

    def drawn(self, size: int, rng: np.random.Generator) -> "Listed":
        """Return `size` pairs drawn at random."""
        keep = rng.integers(len(self), size=size)
        return Listed(self.first[keep], self.second[keep])


@dataclass(frozen=True, eq=False)
class Grid:
    """Every row of `first` with every row of `second`.

    In a `triangle` they are the same rows, and each is paired only with those after it.
    """

    first: np.ndarray
    second: np.ndarray
    triangle: bool = False

    def __len__(self) -> int:
        height, width = len(self.first), len(self.second)
        return height * (height - 1) // 2 if self.triangle else height * width

    def index(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the first rows as a column and the second rows as a row."""
        return self.first[:, None], self.second[None, :]

    def is_pair(self) -> Any:
        """Return which entries of the broadcast `index()` are pairs, or True if all are."""
        return ~np.tri(len(self.first), dtype=bool) if self.triangle else True

    def n_genuine(self, identity: np.ndarray) -> int:
        """Return the number of pairs that have one identity."""
        first, second = identity[self.first], np.sort(identity[self.second])
        matches = int((second.searchsorted(first, "right") - second.searchsorted(first)).sum())
        return (matches - len(first)) // 2 if self.triangle else matches

    def split(self, side: int) -> Iterator["Grid"]:
        """Yield blocks of up to `side` squared pairs, square unless the grid is narrower."""
        if not len(self):
            return
        height = width = side
        if not self.triangle:
            height = min(len(self.first), max(side, side**2 // len(self.second)))
            width = side**2 // height
        for top in range(0, len(self.first), height):
            for left in range(top if self.triangle else 0, len(self.second), width):
                rows, columns = self.first[top : top + height], self.second[left : left + width]
                if len(block := Grid(rows, columns, self.triangle and left == top)):
                    yield block

    def within(self, members: np.ndarray) -> "Grid":
        """Return the pairs whose rows are both marked in `members`."""
        first, second = (rows[members[rows]] for rows in (self.first, self.second))
        return Grid(first, second, self.triangle)

    def drawn(self, size: int, rng: np.random.Generator) -> Listed:
        """Return `size` pairs drawn at random, a row with itself among them."""
        return Listed(rng.choice(self.first, size), rng.choice(self.second, size))


Pairing = Listed | Grid
