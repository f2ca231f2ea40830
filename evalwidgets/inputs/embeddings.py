"""Embeddings, their identities, and the pairs of them to score."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import aligned, as_array, as_numbers
from .chunks import in_memory
from .errors import InputError, refuse_rows
from .labels import Labels, encode, in_order

# Distances between vectors of larger values could overflow float32.
_LARGEST = 1e30


@dataclass(frozen=True, eq=False)
class Embeddings:
    """A copy of the vectors, and each one's identity as a number from 0 on.

    A gallery's rows follow the probes', from `gallery_start` on; that is 0 without a gallery.
    `pairs` has shape (pairs, 2) and counts rows in the same way.
    """

    vectors: np.ndarray
    identity: np.ndarray
    gallery_start: int
    pairs: np.ndarray | None

    def groups(self, groups: Any, gallery_groups: Any) -> Labels:
        """Check one group label an embedding, and return those of probes and gallery together."""
        if bool(self.gallery_start) != (gallery_groups is not None):
            raise InputError("Pass gallery_groups= if there is a gallery, and only then.")
        n_probes = self.gallery_start or len(self.vectors)
        named = {"groups": _labels(range(n_probes), "embeddings", groups, "groups")}
        if self.gallery_start:
            rows = range(n_probes, len(self.vectors))
            named["gallery_groups"] = _labels(rows, "gallery", gallery_groups, "gallery_groups")
        return _joined(named)


def as_embeddings(
    embeddings: Any, identities: Any, *, pairs: Any, gallery: Any, gallery_identities: Any
) -> Embeddings:
    """Check one vector and one identity a row, for the embeddings and for a gallery if any."""
    if (gallery is None) != (gallery_identities is None):
        raise InputError("gallery and gallery_identities go together. Pass both, or neither.")
    embeddings, gallery = in_memory(embeddings), in_memory(gallery)
    named = {"identities": _labels(embeddings, "embeddings", identities, "identities")}
    sets = [_vectors(embeddings, "embeddings")]
    if gallery is not None:
        name = "gallery_identities"
        named[name] = _labels(gallery, "gallery", gallery_identities, name)
        sets.append(_vectors(gallery, "gallery"))
        if sets[0].shape[1] != sets[1].shape[1]:
            raise InputError(
                f"embeddings has {sets[0].shape[1]:,} columns but gallery has "
                f"{sets[1].shape[1]:,}. Pass vectors from the same model in both."
            )
    elif len(sets[0]) < 2:
        raise InputError("embeddings has one row, so there is no pair. Pass at least two.")
    start = 0 if gallery is None else len(sets[0])
    if pairs is not None:
        pairs = _pairs(in_memory(pairs), (len(sets[0]), len(sets[-1])), start)
    identity = np.unique(_joined(named).codes, return_inverse=True)[1]
    return Embeddings(np.concatenate(sets), identity.astype(np.int32), start, pairs)


def _labels(rows: Any, rows_name: str, value: Any, name: str) -> Labels:
    _, value = aligned(**{rows_name: rows, name: in_memory(value)})
    return encode(value, name, most=None)


def _joined(named: dict[str, Labels]) -> Labels:
    first, *others = named.values()
    if not others:
        return first
    classes = in_order({name: labels.classes for name, labels in named.items()})
    return Labels(np.concatenate([labels.codes_in(classes) for labels in named.values()]), classes)


def _vectors(value: Any, name: str) -> np.ndarray:
    array: Any = as_array(value, name)
    if array.ndim == 1 and array.dtype.kind == "O" and np.ndim(array[0]) == 1:
        array = as_array(array.tolist(), name)  # A frame's column with one vector a cell.
    if array.ndim == 1 and np.ndim(value) == 2:
        array = array[:, None]
    if array.ndim != 2:
        raise InputError(f"{name} has shape {array.shape}. Pass a 2-D array, one vector a row.")
    way_out = f"Drop those rows from {name} and from its identities, or embed them again."
    if array.dtype.kind == "f":
        refuse_rows(np.isnan(array).any(axis=1), name, "missing (NaN) vector", way_out)
    array = as_numbers(array, name, ndim=(1, 2)).reshape(array.shape)
    refuse_rows(~array.any(axis=1), name, "zero vector", way_out)
    single = array.dtype.kind == "f" and array.dtype.itemsize <= 4
    array = array.astype(np.float32 if single else np.float64, copy=False)
    refuse_rows((abs(array) > _LARGEST).any(axis=1), name, "infinite or huge vector", way_out)
    return array


def _pairs(value: Any, sizes: tuple[int, int], gallery_start: int) -> np.ndarray:
    pairs = as_array(value, "pairs")
    if pairs.ndim != 2 or pairs.shape[1] != 2 or not len(pairs):
        raise InputError(f"pairs has shape {pairs.shape}. Pass two row numbers for each pair.")
    pairs = as_numbers(pairs, "pairs", ndim=(2,))
    way_out = (
        f"Pass whole row numbers: from 0 to {sizes[0] - 1} in the first column, "
        f"and from 0 to {sizes[1] - 1} in the second."
    )
    bad = (pairs < 0) | (pairs >= sizes) | (pairs != np.floor(pairs))
    refuse_rows(bad, "pairs", "bad row number", way_out)
    pairs = pairs.astype(np.intp) + np.array([0, gallery_start])
    way_out = "An embedding always matches itself, so drop those pairs."
    refuse_rows(pairs[:, 0] == pairs[:, 1], "pairs", "self-pair", way_out)
    return pairs
