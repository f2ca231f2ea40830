"""Sorting and ranking of float keys, by whichever NumPy call is fastest for the data."""

import math

import numpy as np

from ..parallel import each, is_worth_threads

# Below this many keys, the plain NumPy call is the fastest.
_FEW = 4096


def sort_in_place(keys: np.ndarray, *, alone: bool = False) -> None:
    """Sort `keys`. If no other sort is running, as `alone` says, each half gets a thread."""
    if len(keys) >= _FEW:
        for view in (keys, keys[::-1]):  # Ranked lists are common, and NumPy would sort them anew.
            if all((part[:-1] <= part[1:]).all() for part in (view[:: len(keys) // 16], view)):
                keys[:] = view
                return
    if alone and is_worth_threads(len(keys)):
        middle = len(keys) // 2
        keys.partition(middle)
        each(np.ndarray.sort, [keys[:middle], keys[middle:]], len(keys))
    else:
        keys.sort()


def sorted_with_order(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the keys sorted, and the permutation that sorts them.

    `np.sort` is three to seven times faster than `np.argsort`, so each row's position rides in
    the low bits of its key. The few keys that those bits decided are put right afterwards.
    """
    if len(keys) < _FEW or keys.dtype.itemsize > 8:
        order = keys.argsort()
        return keys.take(order), order
    low_bits = 2 ** math.ceil(math.log2(len(keys))) - 1
    packed = _leading_bits(keys, low_bits)
    packed |= np.arange(len(keys), dtype=np.int32 if low_bits < 2**31 else np.int64)
    sort_in_place(packed)
    order = np.bitwise_and(packed, low_bits, out=packed)
    keys = keys.take(order, mode="clip")
    if (keys[1:] < keys[:-1]).any():
        leading = _leading_bits(keys, low_bits)
        alike = leading[1:] == leading[:-1]
        close = np.flatnonzero(np.append(alike, False) | np.append(False, alike))
        mend = close.take(keys.take(close).argsort(kind="stable"))  # Linear on nearly sorted keys.
        keys[close], order[close] = keys.take(mend), order.take(mend)
    return keys, order


def _leading_bits(keys: np.ndarray, low_bits: int) -> np.ndarray:
    """Return integers in the keys' order, with `low_bits` cleared."""
    bits = keys.astype(np.float64).view(np.int64)
    if bits.min() < 0:  # Negative floats order backwards as integers.
        bits ^= (bits >> 63) & (2**63 - 1)
    bits &= ~low_bits
    return bits


def ranks(keys: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Return how many of `among` lie below each of `keys`. Both ascend."""
    if len(keys) < _FEW:
        return among.searchsorted(keys)
    # Keeping to the stretch that the keys span keeps the work in the cache.
    start, stop = among.searchsorted(keys[0]), among.searchsorted(keys[-1])
    if stop - start > 3 * len(keys):
        found = among[start:stop].searchsorted(keys)
        found += start
    else:
        order = np.concatenate([keys, among[start:stop]]).argsort(kind="stable")  # One merge.
        found = np.flatnonzero(order < len(keys))
        found -= np.arange(-start, len(keys) - start)
    return found


def tie_edges(keys: np.ndarray) -> np.ndarray | None:
    """Return where each distinct sorted key starts, and the length; None if no two are equal."""
    differs = keys[1:] != keys[:-1]
    if np.count_nonzero(differs) == len(differs):
        return None
    return np.concatenate([[0], differs.nonzero()[0] + 1, [len(keys)]])
