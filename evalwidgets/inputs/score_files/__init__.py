"""The score files of verification tools, read into `Trials`.

A text file passes through `head` (how it is written), `layouts` (what its columns mean), `body`
(one parse), `join` (if it has a key) and `classes` (which rows are genuine).
"""

from .reader import read_trials
from .source import FilePath
from .trials import Trials

__all__ = ["FilePath", "Trials", "read_trials"]
