"""A file that the user named: opening it, and naming it in errors."""

import gzip
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..errors import InputError

FilePath = str | os.PathLike[str]

# Far above any real line. It keeps a file with no line ends from being split into cells.
LONGEST_LINE = 100_000
READ_ERRORS = (OSError, EOFError, zlib.error)
_SAVE_AS_TEXT = "Save it as UTF-8 text (in a spreadsheet, 'CSV UTF-8'), gzip of that, or .npy."


class Source:
    """A local file. gzip and .npy are told by their first bytes, since many files have no suffix.

    Parameters
    ----------
    path : str or path
    argument : str
        The argument that the path came in, for errors.
    """

    def __init__(self, path: FilePath, argument: str) -> None:
        if not isinstance(path, str | os.PathLike):
            raise InputError(
                f"{argument} must be the path of a file, not a {type(path).__name__}. "
                "Scores that are in memory go to Scores(genuine, impostor)."
            )
        self.path = Path(os.path.expanduser(path))
        self.argument = argument
        if not os.path.isfile(self.path):
            raise InputError(f"{self} is not a file. Check the path and the working directory.")
        self.is_gzip = False
        self.is_gzip = self._starts_with(b"\x1f\x8b")
        self.is_array = self._starts_with(b"\x93NUMPY")

    def __str__(self) -> str:
        return f"{self.argument}={str(self.path)!r}"

    def bad_line(self, number: int, problem: str) -> InputError:
        """Return the error for one line, numbered from 1 as editors do."""
        return InputError(f"{self}, line {number}: {problem}")

    @contextmanager
    def open(self) -> Iterator[Any]:
        """Open the file's bytes, decompressed."""
        try:
            with gzip.open(self.path) if self.is_gzip else self.path.open("rb") as stream:
                yield stream
        except READ_ERRORS as error:
            raise InputError(
                f"{self} cannot be read: {error}. Check that it is complete and readable."
            ) from error

    def lines(self) -> Iterator[str]:
        """Yield every line, with any line end turned into a line feed."""
        with self.open() as stream:
            # Bytes that are not UTF-8 become U+FFFD, so that the error can give their line.
            text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="replace")
            for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 2), ""), 1):
                if "\ufffd" in line or "\0" in line:
                    raise self.bad_line(number, f"this is not UTF-8 text. {_SAVE_AS_TEXT}")
                if len(line) > LONGEST_LINE and len(line.rstrip("\n")) > LONGEST_LINE:
                    raise self.bad_line(
                        number, f"over {LONGEST_LINE:,} characters. Write one trial to a line."
                    )
                yield line

    def may_have_tabs(self) -> bool:
        """Look for a tab anywhere, unless that would mean decompressing the file twice."""
        with self.open() as stream:
            return self.is_gzip or any(b"\t" in b for b in iter(lambda: stream.read(2**18), b""))

    def _starts_with(self, magic: bytes) -> bool:
        with self.open() as stream:
            return stream.read(len(magic)) == magic
