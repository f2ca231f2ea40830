"""How a text file is written, judged from its first lines: separator, title, header, decimals."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ..errors import InputError
from .cells import SCORE_NAME, is_fraction, is_label, is_number, plain
from .source import Source

HEAD_LINES = 200
SPACES = " "  # Stands for any run of spaces and tabs.
SERIES_HEADER = ["", "0"]  # What pandas writes above an unnamed Series.

# A key of genuine pairs has no numbers or labels to set its header apart, only these names.
_ID_NAME = re.compile(r"(query|template|probe|gallery|reference|enroll?|test|model|file)(id|name)?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+")
# "# label score" from numpy.savetxt, and Excel's "sep=;".
_REMARK = re.compile(r"\s*(#+(\s|$)|sep=.$)")

Row = list[str]


@dataclass(frozen=True)
class Head:
    """The start of a text file.

    Attributes
    ----------
    is_padded : bool
        Lines that are split at spaces also start or end with one.
    names : list of str or None
        The header, if there is one, as wide as the rows.
    rows : list of list of str
        The first rows of data. Those of another width than `width` are bad lines, as a rule.
    skip : int
        The number of lines above the data.
    above : list of (int, str)
        The title and header lines with their numbers, without blank lines and remarks.
    """

    source: Source
    separator: str
    is_quoted: bool
    is_padded: bool
    width: int
    names: Row | None
    rows: list[Row]
    skip: int
    above: list[tuple[int, str]]

    def cells(self, column: int) -> list[str]:
        """Return the first cells of a column, without empty ones."""
        return _cells(self.rows, self.width, column)

    @property
    def used(self) -> list[int]:
        """The columns with a name or a value. A separator at the end of each line adds neither."""
        return [c for c in range(self.width) if self.cells(c) or (self.names and self.names[c])]

    @property
    def n_fields(self) -> int:
        """The width up to the last column that is used."""
        return max(self.used, default=0) + 1

    def columns_where(self, test: Callable[[str], bool]) -> list[int]:
        """Return the columns in which most cells pass a test. A bad line must not sway this."""
        return [column for column in range(self.width) if _mostly(test, self.cells(column))]

    def decimal(self, column: int) -> str:
        """Return a column's decimal mark.

        Where ``1,250`` stands among whole numbers its comma may group thousands. The answer is
        then a point, so that the line is refused.
        """
        numbers = [cell for cell in self.cells(column) if is_number(cell)]
        commas = [cell for cell in numbers if "," in cell]
        if all(map(_THOUSANDS.fullmatch, commas)) and any(map(str.isdigit, numbers)):
            return "."
        return "," if len(commas) > sum("." in cell for cell in numbers) else "."


def split(lines: Iterable[str], separator: str, *, strict: bool = False) -> Iterator[Row]:
    """Split lines into trimmed cells. A quoted cell may span lines."""
    if separator == SPACES:
        lines = (line.replace("\t", " ").strip() for line in lines)
    for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
        yield [cell.strip() for cell in row]


def is_blank(line: str) -> bool:
    """Tell whether a line has separators at most."""
    return not line.strip(" \t\n,;|")


def read_head(source: Source, *, bare_scores: bool = False) -> Head:
    """Judge a file by its first `HEAD_LINES` lines that are not blank.

    `bare_scores` says that one column is enough, which makes ``0,82`` one number and not two.
    """
    filled = ((n, line) for n, line in enumerate(source.lines(), 1) if not is_blank(line))
    numbers, lines = [], []
    for number, line in islice(filled, HEAD_LINES):
        numbers.append(number)
        lines.append(line.rstrip("\n"))
    remarks = next((i for i, line in enumerate(lines) if not _REMARK.match(line)), len(lines))
    if remarks == len(lines):
        raise InputError(f"{source} is empty. Check that the run that wrote it finished.")

    separator = _separator(lines[remarks:], bare_scores)
    rows = [_split_one(line, separator) for line in lines]
    width = _usual_width(rows[remarks:])
    start = remarks + _first_data_row(rows[remarks:], width)
    header = _split_one(lines[start - 1].lstrip("# "), separator) if start else []
    names = _names(header, rows[start:], width)
    # A remark is a header only if it names the scores: "# run two" does not.
    if start == remarks and not _is_header(header, width):
        names = None
    above = list(zip(numbers[remarks:start], lines[remarks:start], strict=True))
    is_padded = separator == SPACES and any(re.search("^ | $", line) for line in lines[start:])
    is_quoted = any('"' in line for line in lines[start:])
    return Head(
        source,
        separator,
        is_quoted,
        is_padded,
        width,
        names,
        rows[start:],
        numbers[start] - 1,
        above,
    )


def _split_one(line: str, separator: str) -> Row:
    return next(split([line], separator))


def _cells(rows: list[Row], width: int, column: int) -> list[str]:
    return [row[column] for row in rows if len(row) == width and row[column]]


def _mostly(test: Callable[[str], bool], cells: Sequence[str]) -> bool:
    return 2 * sum(map(test, cells)) > len(cells)


def _usual_width(rows: list[Row]) -> int:
    """Return the commonest width among those of the later rows, which are below any title."""
    counts = Counter(map(len, rows))
    return max(1, max(map(len, rows[len(rows) // 2 :]), key=lambda width: (counts[width], width)))


def _separator(lines: list[str], bare_scores: bool) -> str:
    later = lines[len(lines) // 2 :]
    for separator in "\t;|":
        if 2 * sum(separator in line.strip(" ") for line in later) >= len(later):
            return separator
    if 2 * sum("," in line for line in later) < len(later):
        return SPACES
    # Commas separate the cells unless they all stand inside numbers: "ann ben 0,25".
    words = [word for line in later for word in line.split() if "," in word]
    if not _mostly(lambda word: is_number(word) and word.strip(",") == word, words):
        return ","
    if _mostly(lambda line: len(line.split()) > 1, later):
        return SPACES
    # "1,73" alone: a header of two names, or a first field that counts the rows, makes it two.
    firsts = [line.partition(",")[0].strip() for line in lines]
    counts_rows = len(lines) > 2 and any(
        firsts == [str(row + base) for row in range(len(lines))] for base in (0, 1)
    )
    has_header = any(re.fullmatch(r"[^\W\d][^\s,]*,[^\s,]+|,0", line) for line in lines)
    return SPACES if bare_scores and not (counts_rows or has_header) else ","


def _first_data_row(rows: list[Row], width: int) -> int:
    """Return where the title and header end.

    A row that resembles the later ones in any way is data, so that a damaged first line is
    reported and not skipped.
    """
    later = rows[max(len(rows) // 2, min(len(rows) - 1, 1)) :]
    columns = [_cells(later, width, column) for column in range(width)]
    numeric = [column for column, cells in enumerate(columns) if _mostly(is_number, cells)]
    labels = [column for column, cells in enumerate(columns) if _mostly(is_label, cells)]

    def is_data(index: int, row: Row) -> bool:
        if not any(row):
            return width == 1 and index == 0  # pandas writes a lone NaN as "".
        if len(row) != width:
            first_fields = {other[0] for other in rows[index + 1 :] if len(other) == width}
            return is_number(row[0]) or (bool(row[0]) and row[0] in first_fields)
        if row == SERIES_HEADER:
            return False
        if numeric:
            return any(is_number(row[c]) or re.match(r"[+-]?\d*[.,]\d", row[c]) for c in numeric)
        if labels:
            return any(is_label(row[column]) for column in labels)
        return not all(_ID_NAME.fullmatch(plain(cell)) for cell in row)

    start = next((i for i, row in enumerate(rows) if is_data(i, row)), 0)
    headers = [i for i, row in enumerate(rows[:start]) if _is_header(row, width)]
    if headers:
        return headers[-1] + 1
    if start and _is_damaged(rows[start - 1], rows[start:], width):
        return start - 1
    # With no header to close it, a title may be a line of "ann ben 0.25" among bare scores.
    if start and all(row and is_fraction(row[-1]) for row in rows[:start]):
        return 0
    return start


def _is_header(row: Row, width: int) -> bool:
    """Tell whether a row names every column, bar a row index, and one of them as the score."""
    is_full = len(row) == width and all(row[1:])
    return is_full and any(SCORE_NAME.search(plain(cell)) for cell in row)


def _is_damaged(row: Row, rows: list[Row], width: int) -> bool:
    """Tell a line of data with a bad score or label from a header: it repeats others' cells."""
    if len(row) != width:
        return False
    same_subject = width > 3 and bool(row[0]) and row[0] in row[1:3]
    return same_subject or any(cell in _cells(rows, width, c) for c, cell in enumerate(row))


def _names(header: Row, rows: list[Row], width: int) -> Row | None:
    """Return the line above the data as column names, or None if it does not fit the columns."""
    filled = [column for column in range(width) if _cells(rows, width, column)]
    if not any(header) or any(header[width:]) or not filled:
        return None
    if len(header) <= filled[-1]:
        return None
    names = (header + [""] * width)[:width]
    # A spreadsheet pads a title with empty cells.
    return None if sum(map(bool, names)) == 1 and len(filled) > 2 else names
