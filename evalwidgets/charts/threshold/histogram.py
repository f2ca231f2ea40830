"""Each class's scores in bins along the axis of scores."""

import math
from dataclasses import dataclass

import numpy as np

from ...metrics.point import OperatingPoint, ratio
from ..score_scale import END_ROOM
from .setting import Setting


@dataclass(frozen=True, eq=False)
class Histogram:
    """Bins between `edges`, which are positions on the axis.

    Attributes
    ----------
    counts : ndarray of shape (2, bins)
        The positives and the negatives in each bin.
    bars : ndarray of shape (3, n)
        For each score with a bar of its own: the rows flagged at that score, and the bar's left
        and right side.
    is_discrete : bool
        Whether every score has such a bar.
    """

    edges: np.ndarray
    counts: np.ndarray
    bars: np.ndarray
    is_discrete: bool

    @property
    def shares(self) -> np.ndarray:
        """The share of its class in each bin, or 0 for a class with no rows."""
        return np.nan_to_num(ratio(self.counts, self.counts.sum(axis=1, keepdims=True)))

    def divide(self, x: float, point: OperatingPoint, sign: int) -> list[float]:
        """Return where to cut the positives and the negatives, as near `x` as is truthful.

        Each bar of one score stays whole on its true side, and an empty cell gets no area.
        """
        flagged, left, right = self.bars
        is_right = (flagged <= point.flagged) == (sign > 0)
        x = min(right[~is_right].max(initial=x), left[is_right].min(initial=math.inf))
        cuts = []
        for counts, cells in zip(
            self.counts, [(point.fn, point.tp), (point.tn, point.fp)], strict=True
        ):
            (filled,), (on_left, on_right) = counts.nonzero(), cells[::sign]
            least = self.edges[filled[-1] + 1] if len(filled) and not on_right else x
            most = self.edges[filled[0]] if len(filled) and not on_left else math.inf
            cuts.append(min(max(x, least), most))
        return cuts


def histogram(setting: Setting) -> Histogram:
    """Return a bar for each score where they take few values, else bins of equal width."""
    distinct = len(setting.outline) - 1
    rows = sum(len(side.keys) for side in setting.scores.sides)
    if distinct <= 24 or distinct <= min(130, rows / 4):
        return _bars(setting)
    return _even_bins(setting, 20 if rows < 400 else 40 if rows < 20_000 else 80)


def _bars(setting: Setting) -> Histogram:
    """A bar starts at its score and extends to the accepted side, clear of the line there."""
    outline, sign = setting.outline, setting.scores.sign
    start, stop = setting.scale.ends
    span, places = stop - start, setting.scale.place(outline.threshold[1:])
    gap = np.diff(np.unique(places)).min(initial=span)
    width = np.clip(0.8 * gap, 0.006 * span, 0.8 * END_ROOM * span)
    places = np.clip(places, start + width * (sign < 0), stop - width * (sign > 0))
    sides = np.sort([places, places + sign * width], axis=0)
    edges = np.unique(np.r_[start, sides.ravel(), stop])
    inside = places + sign * span * 1e-9
    counts = [np.histogram(inside, edges, weights=np.diff(c))[0] for c in (outline.tp, outline.fp)]
    return Histogram(edges, np.array(counts), np.vstack([outline.flagged[1:], sides]), True)


def _even_bins(setting: Setting, bins: int) -> Histogram:
    """The bins span the scores themselves, and the outermost reach out to infinite ones."""
    scores, (start, stop) = setting.scores, setting.scale.ends
    room = (stop - start) * END_ROOM / (1 + 2 * END_ROOM)
    edges = np.linspace(start + room, stop - room, bins + 1)
    cuts = [scores.at(float(value)) for value in setting.scale.backward(edges[1:-1])]
    strictest_first = [(cut.tp, cut.fp) for cut in cuts[:: -scores.sign]]
    accepted = [(0, 0), *strictest_first, (scores.n_positive, scores.n_negative)]
    counts = np.diff(accepted, axis=0)[:: -scores.sign].T
    bars = []
    for score, end, outermost in zip(scores.extent, (0, -1), (edges[:2], edges[-2:]), strict=True):
        if math.isinf(score):
            outermost[end] = (start, stop)[end]
            bars.append([scores.at(score).flagged, *outermost])
    return Histogram(edges, counts, np.reshape(bars, (-1, 3)).T, False)
