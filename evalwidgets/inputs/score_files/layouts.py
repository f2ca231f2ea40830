"""What the columns of a text file mean."""

from collections.abc import Collection
from dataclasses import dataclass

from ..errors import InputError, listing
from .cells import (
    class_key,
    is_label,
    is_label_word,
    is_number,
)
from .columns import (
    Column,
    chosen,
    column_names,
    describe,
    label_candidates,
    named,
    only,
    score_candidates,
    score_column,
)
from .head import Head

# The fields of each layout that has no header.
ONE_FILE = {
    "bob-2": ("label", "score"),
    "bob-4": ("claimed_id", "real_id", "probe", "score"),
    "bob-5": ("claimed_id", "model", "real_id", "probe", "score"),
    "kaldi-eer": ("score", "label"),
    "speechbrain": ("enrol", "test", "label", "score"),
    "sasv": ("speaker", "filename", "score", "label"),
}


@dataclass(frozen=True)
class Layout:
    """The part that each column plays, by position.

    Attributes
    ----------
    names : list of str
        A distinct name for each column.
    ids : tuple of int
        With a key, the columns to join on. In one file with no `label`, the two subjects.
    attack : int or None
        bob's column that is filled for a spoof.
    ragged : bool
        Lines differ in width, and the last field of each is read as the only column.
    """

    names: list[str]
    score: int | None = None
    label: int | None = None
    ids: tuple[int, ...] = ()
    attack: int | None = None
    ragged: bool = False


def check_name(layout: str | None, allowed: Collection[str], files: str) -> None:
    """Refuse a layout name that does not go with the files given."""
    if layout is not None and layout not in allowed:
        raise InputError(
            f"layout={layout!r} is not a layout for {files}. Pass one of {listing(list(allowed))}, "
            "or leave it out: a file with a header needs at most label= and score=."
        )


def one_file(head: Head, name: str | None, label: Column | None, score: Column | None) -> Layout:
    """Return the layout of a file that holds both the scores and the truth."""
    if name is None and label is None and not head.names:
        name = _bob_layout(head)
    if name is not None:
        return fixed(head, name, ONE_FILE[name], label, score)

    subjects = named(head, "^bioref(erence)?subjectid$") + named(head, "^probesubjectid$")
    if label is None and len(subjects) == 2:
        attack = next(iter(named(head, "^probeattacktype$")), None)
        score_at = score_column(head, score, *subjects)
        return Layout(column_names(head), score_at, ids=tuple(subjects), attack=attack)

    label_at = None if label is None else chosen(head, label, "label")
    # Where a header names the label it goes first, so that labels written 1.0 are not scores.
    if head.names and label_at is None and len(found := label_candidates(head)) == 1:
        label_at = found[0]
    score_at = score_column(head, score, label_at)
    if label_at is None:
        label_at = _label(head, score_at)
    return Layout(column_names(head), score_at, label_at)


def _bob_layout(head: Head) -> str | None:
    """Tell bob's 4 and 5 columns from files of that width that have a label."""
    name = f"bob-{head.n_fields}"
    if name not in ("bob-4", "bob-5") or head.columns_where(is_label_word):
        return None
    real = ONE_FILE[name].index("real_id")
    numeric = set(head.columns_where(is_number))
    # Subjects may be numbered, and the first lines may all be about subject 1.
    subjects = {0, real} if {0, real} <= numeric else set()
    scores = score_candidates(head)[-1:]
    labels = sorted(numeric & set(head.columns_where(is_label)) - {*subjects, *scores})
    matching = [row for row in head.rows if len(row) == head.width and row[0] == row[real]]
    if not labels:
        return name
    # SpeechBrain may compare a recording with itself, and then labels it 1.
    agree = all(class_key(row[labels[0]]) == "1" for row in matching)
    if not matching or (agree and len(set(head.cells(labels[0]))) > 1):
        return None
    raise InputError(
        f"{head.source} has {describe(head)}, which can be read in two ways. Pass "
        f"layout={name!r} if a trial is genuine when its two subjects match, or label={labels[0]} "
        "if that field, counted from 0, is the label, as in layout='speechbrain'."
    )


def fixed(
    head: Head,
    name: str,
    fields: tuple[str, ...],
    label: Column | None,
    score: Column | None = None,
) -> Layout:
    """Return a layout that is known by name."""
    if label is not None or score is not None:
        raise InputError(
            f"{head.source} is read as layout={name!r}, which fixes its columns. "
            "Pass label= and score= together without layout=, or neither."
        )
    if head.n_fields != len(fields):
        raise InputError(
            f"layout={name!r} has the fields {listing(fields)}, but {head.source} has "
            f"{describe(head)}. Pass another layout=, or label= and score= in its place."
        )
    at = {field: column for column, field in enumerate(fields)}
    is_id = [field not in ("label", "score", "model", "probe") for field in fields]
    ids = tuple(column for column in at.values() if is_id[column])
    names = [*fields, *column_names(head)[len(fields) :]]
    return Layout(names, at.get("score"), at.get("label"), ids)


def _label(head: Head, score_at: int) -> int:
    """Return the label column of a file that has no key, or say which file is missing."""
    others = [column for column in head.used if column != score_at]
    candidates = label_candidates(head, [score_at]) or (others if len(others) == 1 else [])
    if not candidates and not head.names and all(map(is_label, head.cells(score_at))) and others:
        raise InputError(
            f"{head.source} looks like a list of trials with labels and no scores: it has "
            f"{describe(head)}. Pass it as key=, with the score file first."
        )
    hint = "If the labels are in another file, pass that as key=. "
    hint += "For one file a class, pass genuine= and impostor=."
    return only(head, candidates, "label", "" if candidates else hint)
