"""What comes with the scores: model names, groups, folds, held-out data and display names."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from .arrays import aligned, as_array, has_index, length_of
from .errors import InputError, listing, refuse_rows
from .labels import Labels, encode, plain
from .options import as_count

MAX_MODELS = 50
MAX_GROUPS = 500
MAX_FOLDS = 100


def by_model(value: Any, name: str, like: Collection[Any] | None = None) -> dict[Any, Any]:
    """Return {model: value}; a lone value has the name None. `like` holds the wanted names."""
    models = dict(value) if isinstance(value, Mapping) else {None: value}
    if not 0 < len(models) <= MAX_MODELS:
        raise InputError(f"{name} has {len(models):,} models. Pass from 1 to {MAX_MODELS}.")
    if like is not None and set(models) != set(like):
        wanted = "one array" if None in like else f"a dict of the models {listing(list(like))}"
        raise InputError(f"{name} must be {wanted}, as the other scores are.")
    return models


def argument_name(name: str, model: Any) -> str:
    """Return what an error calls one model's part of an argument."""
    return name if model is None else f"{name}[{model!r}]"


def by_argument(value: Any, name: str) -> dict[str, Any]:
    """Return each model's part of an argument, under the name that an error would call it."""
    return {argument_name(name, model): part for model, part in by_model(value, name).items()}


def joined_trials(genuine: Any, impostor: Any) -> dict[str, Any]:
    """Return each system's two pandas series as one, in the order of its rows, by name."""
    impostors, joined = by_model(impostor, "impostor"), {}
    for model, scores in by_model(genuine, "genuine").items():
        if has_index(scores) and has_index(impostors.get(model)):
            import pandas as pd

            names = ", ".join(argument_name(side, model) for side in ("genuine", "impostor"))
            joined[f"pd.concat([{names}])"] = pd.concat([scores, impostors[model]])
    return joined


def refuse_labels_as_genuine(genuine: np.ndarray, impostor: np.ndarray) -> None:
    """Raise if the two arrays look like the truth and the scores of the same rows."""
    if len(genuine) != len(impostor) or genuine.dtype.kind == "f" or impostor.dtype.kind != "f":
        return
    if (genuine.min(), genuine.max()) == (0, 1) and (impostor != np.floor(impostor)).any():
        raise InputError(
            "genuine holds only 0 and 1, one for each fractional impostor score, so it looks like "
            "y_true. Pass y_score[y_true == 1] and y_score[y_true == 0]. If they are scores, "
            "convert them to float."
        )


def as_pair(value: Any, name: str, parts: str) -> tuple[Any, Any]:
    """Return the two parts of a tuple or list."""
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise InputError(f"{name} must be a pair ({parts}), got {type(value).__name__}.")
    return value[0], value[1]


def as_groups(value: Any, name: str = "groups", most: int = MAX_GROUPS) -> Labels:
    """Return a copy of each row's group."""
    labels = encode(value, name, most=most)
    return Labels(labels.codes.astype(np.int16), labels.classes, labels.declared)


def per_trial(value: Any, name: str, genuine: Any, impostor: Any) -> np.ndarray:
    """Join a pair of arrays that describe the genuine and the impostor trials."""
    parts = as_pair(value, name, "for genuine, for impostor")
    for index, (side, scores) in enumerate({"genuine": genuine, "impostor": impostor}.items()):
        aligned(None, **{side: scores, f"{name}[{index}]": parts[index]})
    arrays = [as_array(part, name) for part in parts]
    if arrays[0].dtype.kind != arrays[1].dtype.kind:  # Or NumPy would make 1 and "1" alike.
        arrays = [array.astype(object) for array in arrays]
    if name == "identities":  # A genuine trial may name its one person once.
        arrays[0] = np.column_stack([arrays[0]] * 2) if arrays[0].ndim == 1 else arrays[0]
    if any(array.shape[1:] != ((2,) if name == "identities" else ()) for array in arrays):
        wanted = "the two people of each trial" if name == "identities" else "one label a trial"
        raise InputError(
            f"{name} has shapes {arrays[0].shape} and {arrays[1].shape}. Pass {wanted}."
        )
    return np.concatenate(arrays)


def identity_codes(people: np.ndarray, is_genuine: np.ndarray) -> np.ndarray:
    """Return codes for the two people of each trial, checked against its class."""
    codes = encode(people.ravel(), "identities", most=None).codes.reshape(-1, 2).astype(np.intp)
    way_out = "A genuine trial has one person twice, and an impostor trial two people."
    refuse_rows((codes[:, 0] == codes[:, 1]) != is_genuine, "identities", "wrong pair", way_out)
    return codes


def even_folds(count: Any, is_positive: np.ndarray) -> Labels:
    """Cut each class, in its own order, into `count` runs of equal length, as LFW's list is."""
    count = as_count(count, "folds")
    most = min(MAX_FOLDS, int(is_positive.sum()), int((~is_positive).sum()))
    if not 2 <= count <= most:
        raise InputError(f"folds must be from 2 to {most} for these trials, got {count}.")
    codes = np.empty(len(is_positive), np.int16)
    for mask in (is_positive, ~is_positive):
        codes[mask] = np.arange(mask.sum()) * count // mask.sum()
    return Labels(codes, tuple(range(count)))


def display_names(classes: Sequence[Any], display_labels: Any) -> dict[Any, str]:
    """Return the name to show for each class, from a list in their order or a dict.

    Classes that share a name get their label after it, so that they stay apart.
    """
    if display_labels is None:
        names = list(classes)
    elif isinstance(display_labels, Mapping):
        if not set(display_labels) & set(classes):
            raise InputError(f"display_labels names none of the classes: {listing(classes)}.")
        names = [display_labels.get(label, label) for label in classes]
    elif isinstance(display_labels, str) or length_of(display_labels, "display_labels") != len(
        classes
    ):
        raise InputError(
            f"display_labels has {len(display_labels):,} names but there are {len(classes):,} "
            f"classes: {listing(classes)}. Pass one name for each, or a dict of {{label: name}}."
        )
    else:
        names = list(display_labels)
    texts = [str(plain(name)) for name in names]
    uses = Counter(texts)
    return {
        label: text if uses[text] == 1 else f"{text} ({label})"
        for label, text in zip(classes, texts, strict=True)
    }
