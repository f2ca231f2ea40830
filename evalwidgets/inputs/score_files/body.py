"""All the rows of a text file.

pandas parses the file once, strictly. Only if it objects is the file walked line by line, which
forgives untidy cells and knows the number of a bad line.
"""

import csv
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from ..errors import InputError
from .cells import LABEL_NAME, NAN_SPELLINGS, SCORE_NAME, is_fraction, is_number, to_number
from .columns import named
from .head import SERIES_HEADER, SPACES, Head, Row, is_blank, split
from .layouts import Layout
from .source import READ_ERRORS

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Table:
    """A parsed file: one row a trial, columns numbered from 0. Scores are floats, ids text."""

    head: Head
    layout: Layout
    frame: "pd.DataFrame"

    @property
    def score(self) -> np.ndarray:
        return self.frame[self.layout.score].to_numpy(dtype=float)

    def others(self) -> "pd.DataFrame | None":
        """Return the columns besides score and label under their names, or None if none is left."""
        roles = (self.layout.score, self.layout.label)
        used = [] if self.layout.ragged else self.head.used
        shown = {column: self.layout.names[column] for column in used if column not in roles}
        return self.frame[list(shown)].rename(columns=shown) if shown else None

    def line_of(self, row: int) -> int:
        """Return the line on which a row starts. It reads the file again, so it is for errors."""
        return _line_of(self.head, row)

    def refuse(self, row: int, problem: str) -> InputError:
        """Return the error for a row, naming its line."""
        return self.head.source.bad_line(self.line_of(row), problem)


def read_table(head: Head, layout: Layout) -> Table:
    """Read every row, or name the first bad line."""
    frame = None if layout.ragged else _parse(head, layout)
    table = Table(head, layout, _walk(head, layout) if frame is None else frame)
    if table.frame.empty:
        raise InputError(f"{head.source} has no trials. Check that the run that wrote it finished.")
    if head.separator != SPACES:
        for column in layout.ids:
            ids = table.frame[column] = table.frame[column].str.strip()
            if (is_empty := (ids == "").to_numpy(dtype=bool)).any():
                raise table.refuse(int(is_empty.argmax()), "an id is missing. Fill it in.")
    # Without a telling header below them, these lines could be damaged trials.
    has_header = named(head, SCORE_NAME) or named(head, LABEL_NAME) or head.names == SERIES_HEADER
    if head.above and not (has_header or (head.names and layout.score is None)):
        number, text = head.above[0]
        warnings.warn(
            f"{head.source}: the trials start on line {head.skip + 1}. Line {number}, "
            f"{text[:80]!r}, was skipped as a title. Start it with '# ' if it is one.",
            stacklevel=2,
        )
    return table


def _line_of(head: Head, row: int) -> int:
    return next(islice(_records(head), row, None), (head.skip + row + 1, []))[0]


def _number_columns(head: Head, layout: Layout) -> set[int]:
    """Return the score column, and others that hold measurements rather than ids or labels."""
    if layout.score is None:
        return set()
    others = set(head.columns_where(is_fraction)) - {layout.label, *layout.ids}
    return {layout.score} | others


def _parse(head: Head, layout: Layout) -> "pd.DataFrame | None":
    """Return the rows as pandas reads them, or None if anything is irregular."""
    import pandas as pd

    if layout.score is not None and layout.score not in head.columns_where(is_number):
        return None  # pandas would read True as 1.0.
    numbers = _number_columns(head, layout)
    # By default, older pandas can be off in a score's last digit, and drops the extra fields of
    # a line that starts one of its blocks.
    is_older = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
    careful = {"float_precision": "round_trip", "low_memory": False} if is_older else {}
    # Asked for `str`, pandas 3.1 goes through Python objects; it fills Arrow's own type directly.
    text = "large_string[pyarrow]" if find_spec("pyarrow") and not is_older else str
    types: dict[int, Any] = {c: float if c in numbers else text for c in range(head.width)}
    if layout.label is not None:
        types[layout.label] = "category"
    separator = head.separator
    if head.is_padded or (separator == SPACES and head.source.may_have_tabs()):
        separator = r"\s+"  # Slower than a plain space.
    try:
        frame = pd.read_csv(
            head.source.path,
            compression="gzip" if head.source.is_gzip else None,
            sep=separator,
            skipinitialspace=True,
            skiprows=head.skip,
            header=None,
            dtype=types,
            # Two stray quotes would swallow the lines between them.
            quoting=csv.QUOTE_MINIMAL if head.is_quoted else csv.QUOTE_NONE,
            decimal="." if layout.score is None else head.decimal(layout.score),
            keep_default_na=False,
            na_values=dict.fromkeys(numbers, NAN_SPELLINGS),
            **careful,
        )
    except (ValueError, *READ_ERRORS):
        return None
    # pandas pads a short line with empty cells. In a column of numbers it has objected already.
    last = head.width - 1
    if frame.shape[1] != head.width or (last not in numbers and frame[last].isin(["", None]).any()):
        return None
    return frame


def _records(head: Head) -> Iterator[tuple[int, Row]]:
    """Yield the line number and cells of each row that is not blank."""
    read = done = head.skip

    def lines() -> Iterator[str]:
        nonlocal read
        for line in islice(head.source.lines(), head.skip, None):
            read += 1
            yield line

    try:
        for row in split(lines(), head.separator, strict=True):
            if not is_blank("".join(row)) or (row == [""] and head.width == 1):
                yield done + 1, row
            done = read
    except csv.Error as error:
        raise head.source.bad_line(
            done + 1, f"a quotation mark is not closed properly ({error}). Correct the line."
        ) from error


def _walk(head: Head, layout: Layout) -> "pd.DataFrame":
    import pandas as pd

    needed = head.n_fields
    width = len(layout.names)
    columns: list[list[str]] = [[] for _ in range(width)]
    for number, row in _records(head):
        if layout.ragged:
            row = row[-1:]
        elif len(row) < needed or any(row[width:]):
            raise head.source.bad_line(
                number,
                f"{len(row)} field{'s' * (len(row) != 1)} where the other lines have {needed}: "
                f"{head.separator.join(row)[:80]!r}. Correct or remove the line.",
            )
        for column, cell in zip(columns, row + [""] * width, strict=False):
            column.append(cell)

    frame = pd.DataFrame(dict(enumerate(columns)), dtype=str)
    for index in {0} if layout.ragged else _number_columns(head, layout):
        decimal = head.decimal(head.width - 1 if layout.ragged else index)
        values = [to_number(cell, decimal) for cell in columns[index]]
        if None not in values:
            frame[index] = np.array(values, dtype=float)
        elif index == layout.score:
            first = values.index(None)
            raise head.source.bad_line(_line_of(head, first), _not_a_score(columns[index][first]))
    return frame


def _not_a_score(cell: str) -> str:
    if cell == "-":
        return "the score is '-', so this system gave none. Pick another column with score=."
    if is_number(cell.replace(",", "").replace(".", "")):
        return (
            f"the score {cell[:80]!r} is unclear. Use one decimal mark throughout the file, "
            "and no thousands separators."
        )
    return (
        f"the score {cell[:80]!r} is not a number. Correct or remove the line, "
        "or write nan for a failure to acquire."
    )
