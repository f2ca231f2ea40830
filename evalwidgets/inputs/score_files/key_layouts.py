"""What the columns of a score file and of its key mean."""

from ..errors import InputError
from .cells import LABEL_NAME, SCORE_NAME, is_label_word, plain
from .columns import (
    Column,
    chosen,
    column_names,
    describe,
    label_candidates,
    named,
    only,
    score_column,
)
from .head import Head
from .layouts import Layout, fixed

# The fields of the score file and of the key, for each layout that has no headers.
WITH_KEY = {
    "kaldi": (("enrol", "test", "score"), ("enrol", "test", "label")),
    "voxceleb": (("score", "enrol", "test"), ("label", "enrol", "test")),
    "pyeer-pairs": (("query", "template", "score"), ("query", "template")),
}
# ASVspoof's key has one label for the countermeasure, and one for the other two scores.
_LABEL_FOR = {"cmscore": "^cmlabel$", "asvscore": "^asvlabel$", "sasvscore": "^asvlabel$"}


def with_key(
    scores: Head, key: Head, name: str | None, label: Column | None, score: Column | None
) -> tuple[Layout, Layout]:
    """Return the layouts of a score file and its key. A key with no label lists genuine pairs."""
    if name is not None:
        score_fields, key_fields = WITH_KEY[name]
        return fixed(scores, name, score_fields, None, score), fixed(key, name, key_fields, label)

    hint = "Or pass layout='kaldi' for 'id id score', or layout='voxceleb' for 'score id id'."
    score_at = score_column(scores, score, hint="" if scores.names else hint)
    ids = _id_columns(scores, score_at)
    if label is None:
        label_at = _key_label(key, len(ids), column_names(scores)[score_at])
    else:
        label_at = chosen(key, label, "label")
    ids, key_ids = _paired(scores, ids, key, _id_columns(key, label_at))
    return (
        Layout(column_names(scores), score=score_at, ids=tuple(ids)),
        Layout(column_names(key), label=label_at, ids=tuple(key_ids)),
    )


def _id_columns(head: Head, taken: int | None) -> list[int]:
    """Return the columns that hold neither scores, labels nor a row index from pandas."""
    others = {taken, *head.columns_where(is_label_word), *named(head, "^$")}
    others |= {*named(head, SCORE_NAME), *named(head, LABEL_NAME)} - {*named(head, "^key$")}
    return [c for c in range(head.width) if c not in others and set(head.cells(c)) - {"-"}]


def _key_label(key: Head, n_ids: int, score_name: str) -> int | None:
    candidates = label_candidates(key)
    is_certain = candidates and (key.names or key.columns_where(is_label_word))
    if len(key.used) <= n_ids and not is_certain:
        return None
    if plain(score_name) in _LABEL_FOR:
        generic = [column for column in candidates if column not in named(key, "^(cm|asv)label$")]
        candidates = named(key, _LABEL_FOR[plain(score_name)]) or generic
    if not candidates and not key.names and len(key.used) == n_ids + 1:
        candidates = key.used[-1:]
    return only(key, candidates, "label")


def _paired(
    scores: Head, ids: list[int], key: Head, key_ids: list[int]
) -> tuple[list[int], list[int]]:
    """Pair the id columns of the two files: by name where the headers allow, else in order."""
    if scores.names and key.names:
        in_key = {plain(key.names[column]): column for column in key_ids}
        shared = [column for column in ids if plain(scores.names[column]) in in_key]
        if shared and not len(shared) < len(ids) == len(key_ids):
            return shared, [in_key[plain(scores.names[column])] for column in shared]
    if not ids or len(ids) != len(key_ids):
        raise InputError(
            f"Trials are joined on their ids, never on row order, but {scores.source} has "
            f"{describe(scores)}, while {key.source} has {describe(key)}. "
            "Give both files the same id columns, or headers that name them alike. "
            "For one file a class, pass genuine= and impostor=."
        )
    return ids, key_ids
