"""From paths and options to `Trials`."""

from typing import Any

import numpy as np

from ..errors import InputError
from . import arrays, layouts
from .body import Table, read_table
from .cells import NAN_SPELLINGS, SPOOF, plain
from .classes import SASV_NUMBERS, Classes, Labels, place
from .columns import Column
from .head import read_head
from .join import key_rows
from .key_layouts import WITH_KEY, with_key
from .source import FilePath, Source
from .trials import Trials, gather
from .two_lists import TWO_LISTS, read_two_lists

_IMPLIED = ["impostor", "genuine", SPOOF]


def read_trials(
    path: FilePath | None = None,
    key: FilePath | None = None,
    *,
    genuine: FilePath | None = None,
    impostor: FilePath | None = None,
    layout: str | None = None,
    label: Column | None = None,
    score: Column | None = None,
    pos_label: Any = None,
    neg_label: Any = None,
) -> Trials:
    """Read verification trials from one file, a file and its key, or one file for each class.

    The arguments are those of `evalwidgets.read_scores`.
    """
    if path is None and genuine is not None and impostor is not None:
        _refuse_unused(
            "genuine= and impostor=", key=key, label=label, pos_label=pos_label, neg_label=neg_label
        )
        layouts.check_name(layout, TWO_LISTS, "genuine= and impostor=")
        sources = Source(genuine, "genuine"), Source(impostor, "impostor")
        return read_two_lists(*sources, layout, score)
    if path is None or genuine is not None or impostor is not None:
        raise InputError(
            "Pass either the path of a score file, with key= if its labels are in another file, "
            "or both genuine= and impostor=."
        )

    source = Source(path, "path")
    key_source = None if key is None else Source(key, "key")
    if source.is_array or (key_source and key_source.is_array):
        _refuse_unused(".npy files", layout=layout, label=label)
        return _read_arrays(source, key_source, score, pos_label, neg_label)
    if key_source is None:
        layouts.check_name(layout, layouts.ONE_FILE, "one file with no key=")
        return _read_one(source, layout, label, score, pos_label, neg_label)

    layouts.check_name(layout, WITH_KEY, "a file with a key=")
    heads = read_head(source), read_head(key_source)
    table, key_table = map(read_table, heads, with_key(*heads, layout, label, score))
    rows = key_rows(table, key_table)
    if key_table.layout.label is None:
        classes = place(_listed(table, key_table, rows), pos_label, neg_label)
    else:
        in_key = place(_written(key_table), pos_label, neg_label)
        kept = None if in_key.kept is None else in_key.kept[rows]
        classes = Classes(in_key.is_genuine[rows], kept, in_key.left_out)
    return gather(classes, table.score, table=table.others())


def _refuse_unused(files: str, **options: Any) -> None:
    for name, value in options.items():
        if value is not None:
            raise InputError(f"{name}= has no meaning with {files}. Leave it out.")


def _read_one(
    source: Source,
    layout: str | None,
    label: Column | None,
    score: Column | None,
    pos_label: Any,
    neg_label: Any,
) -> Trials:
    head = read_head(source)
    table = read_table(head, layouts.one_file(head, layout, label, score))
    if table.layout.label is not None:
        classes = place(_written(table), pos_label, neg_label)
        return gather(classes, table.score, table=table.others())

    labels = _by_subjects(table)
    if layout is None and not head.names and not labels.codes.any():
        raise InputError(
            f"{source} has bob's {head.n_fields} columns, but no line's two subjects match. "
            "If a field holds the label, pass label= and score= with positions counted from 0. "
            f"If the file has impostors only, pass layout='bob-{head.n_fields}'."
        )
    reference, probe = (table.layout.names[column] for column in table.layout.ids)
    classes = place(labels, pos_label, neg_label)
    return gather(classes, table.score, table=table.others(), subjects=(reference, probe))


def _written(table: Table) -> Labels:
    """Return the labels in a table's label column."""
    assert table.layout.label is not None
    column = table.frame[table.layout.label].astype("category")
    is_sasv = plain(table.layout.names[table.layout.label]) == "sasvlabel"
    aliases = SASV_NUMBERS if is_sasv else None
    return Labels(column.cat.codes.to_numpy(), list(column.cat.categories), table.refuse, aliases)


def _by_subjects(table: Table) -> Labels:
    """Return bob's labels: a spoof if an attack is named, else genuine if the subjects match."""
    reference, probe = (table.frame[column] for column in table.layout.ids)
    codes = (reference == probe).to_numpy(dtype=np.int8)
    if table.layout.attack is not None:
        attack = table.frame[table.layout.attack].astype(str).str.strip()
        is_attack = ~attack.isin(["", *NAN_SPELLINGS]).to_numpy()
        codes = np.where(is_attack, _IMPLIED.index(SPOOF), codes)
    return Labels(codes, _IMPLIED, table.refuse)


def _listed(table: Table, key: Table, rows: np.ndarray) -> Labels:
    """Return the labels that a key of genuine pairs gives."""
    if (rows >= 0).all():
        raise InputError(
            f"{key.head.source} has no labels, and as a list of genuine pairs it would leave no "
            "impostors. If it is a blind trial list, pass the one with labels."
        )
    return Labels((rows >= 0).astype(np.int8), _IMPLIED, table.refuse)


def _read_arrays(
    source: Source, key: Source | None, score: Column | None, pos_label: Any, neg_label: Any
) -> Trials:
    if key is None or not (source.is_array and key.is_array):
        raise InputError(
            f"A .npy file has no trial ids, so {source} and its key= must both be .npy: scores and "
            "labels, matched by position. For one file a class, pass genuine= and impostor=."
        )
    scores, labels = arrays.load_scores(source), arrays.load_labels(key)
    if len(scores) != len(labels.codes):
        raise InputError(
            f"{source} has {len(scores):,} rows, but {key} has {len(labels.codes):,}. "
            "Save one label for each score."
        )
    classes = place(labels, pos_label, neg_label)
    positive = int(labels.codes[classes.is_genuine.argmax()]) if len(labels.names) == 2 else None
    return gather(classes, arrays.one_column(source, scores, score, positive))
