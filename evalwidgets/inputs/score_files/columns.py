"""Finding the score column and the label column, by the user's word, by name or by content."""

import re
from collections.abc import Collection
from numbers import Integral

from ..errors import InputError, listing
from .cells import (
    LABEL_NAME,
    SCORE_NAME,
    class_key,
    is_fraction,
    is_label,
    is_label_word,
    is_number,
    plain,
)
from .head import Head

Column = str | int


# Unlike yes and no, these mark the truth under any column name.
_TRIAL_WORDS = {"genuine", "impostor", "imposter", "target", "nontarget", "bonafide", "spoof"}


def named(head: Head, pattern: re.Pattern[str] | str) -> list[int]:
    """Return the columns whose name, in plain form, contains a pattern."""
    return [c for c, name in enumerate(head.names or []) if re.search(pattern, plain(name))]


def chosen(head: Head, column: Column, option: str) -> int:
    """Return the position of the column that the user gave as `option`."""
    if isinstance(column, Integral) and -head.width <= int(column) < head.width:
        return int(column) % head.width
    names = head.names or []
    matches = [c for c, name in enumerate(names) if name == column] or [
        c for c, name in enumerate(names) if plain(name) == plain(str(column))
    ]
    if len(matches) != 1:
        raise InputError(
            f"{option}={column!r} does not name one column of {head.source}, which has "
            f"{describe(head)}. Pass a column's name, or its position counted from 0."
        )
    return matches[0]


def describe(head: Head) -> str:
    """Return what a file's columns look like, for an error."""
    if head.names:
        return f"a header with the columns {listing(head.names, 20)}"
    fields = [cell[:40] for cell in head.rows[0]]
    return f"no header, and on line {head.skip + 1} the fields {listing(fields)}"


def score_candidates(head: Head, taken: Collection[int | None] = ()) -> list[int]:
    """Return the columns that are most like scores. More than one is a question for the user."""
    numeric = [c for c in head.columns_where(is_number) if c not in taken]
    by_name = [c for c in named(head, SCORE_NAME) if c not in taken]
    fractions = [c for c in numeric if any(map(_has_fraction, head.cells(c)))]
    if head.names:
        return (
            [c for c in named(head, "^scores?$") if c in by_name]
            or [c for c in by_name if c in numeric]
            or by_name
            or fractions
            or [c for c in head.columns_where(is_fraction) if c in numeric]
        )
    labels = head.columns_where(is_label)
    return fractions or [c for c in numeric if c not in labels] or numeric


def _has_fraction(cell: str) -> bool:
    """Labels are often written 1.0, and numpy.savetxt writes ids that way too."""
    return is_fraction(cell) and not class_key(cell).lstrip("-").isdigit()


def label_candidates(head: Head, taken: Collection[int | None] = ()) -> list[int]:
    """Return the columns that are most like labels.

    Under a header, 0 and 1 are not enough: they may be a fold, a sex or a system's decision.
    """

    def free(columns: list[int]) -> list[int]:
        return [c for c in columns if c not in taken]

    words = free(head.columns_where(is_label_word))
    if head.names:
        return (
            free(named(head, "^labels?$"))
            or free(named(head, LABEL_NAME))
            or [c for c in words if any(class_key(x) in _TRIAL_WORDS for x in head.cells(c))]
        )
    return words or free(head.columns_where(is_label))


def only(head: Head, candidates: list[int], option: str, hint: str = "") -> int:
    """Return the one candidate for `option`, or say what was found and what to pass."""
    if len(candidates) == 1:
        return candidates[0]
    how = "its name" if head.names else "its position, counted from 0"
    if candidates:
        shown = listing([head.names[c] if head.names else c for c in candidates], 20)
        found = f"has several columns that could be the {option}: {shown}"
    else:
        found = f"has no clear {option} column: it has {describe(head)}"
    raise InputError(f"{head.source} {found}. Pass {option}= with {how}. {hint}".strip())


def column_names(head: Head) -> list[str]:
    """Return the header's names, with a position added to any that is empty or repeated."""
    names = head.names or [""] * head.width
    return [
        name if name and names.count(name) == 1 else f"{name or 'column'} {column}"
        for column, name in enumerate(names)
    ]


def score_column(head: Head, score: Column | None, *taken: int | None, hint: str = "") -> int:
    """Return the score column, which is none of those `taken` by the class."""
    if score is None:
        return only(head, score_candidates(head, taken), "score", hint)
    column = chosen(head, score, "score")
    if column in taken:
        raise InputError(f"score={score!r} is the column that gives the class. Pass another.")
    return column
