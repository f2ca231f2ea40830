"""The wording of everything on screen, in the reader's language and their field's terms."""

import math
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from ..inputs.options import as_choice
from . import numbers

_FOLDER = files(__package__) / "languages"

#: Each language is one file in `languages/`.
LANGUAGES = tuple(sorted(f.name[:-5] for f in _FOLDER.iterdir() if f.name.endswith(".toml")))

# The tables whose entries replace the general ones, for each wording.
_OVERRIDES = {"general": (), "verification": ("verification.",), "iso": ("iso.", "verification.")}

_default = {"language": "en"}


def set_language(language: str) -> None:
    """Choose the language of the widgets made from now on: "en" or "zh"."""
    _default["language"] = as_language(language)


def as_language(language: Any) -> str:
    """Return a language's code, with None as the one that `set_language` chose."""
    return _default["language"] if language is None else as_choice(language, "language", LANGUAGES)


@cache
def phrases(language: str) -> dict[str, str]:
    """Return a language's phrases by their dotted keys."""
    return _flat(tomllib.loads((_FOLDER / f"{language}.toml").read_text("utf-8")), "")


def _flat(table: dict[str, Any], prefix: str) -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, entry in table.items():
        flat |= (
            _flat(entry, f"{prefix}{key}.") if isinstance(entry, dict) else {prefix + key: entry}
        )
    return flat


@dataclass(frozen=True)
class Words:
    """Gives a phrase as plain text. Whoever puts it into HTML escapes it.

    >>> Words("en")("metric.fpr"), Words("en", "verification")("metric.fpr")
    ('FPR', 'FAR')
    """

    language: str
    wording: str = "general"

    def __call__(self, key: str, /, **fields: Any) -> str:
        table = phrases(self.language)
        for prefix in _OVERRIDES[self.wording]:
            if prefix + key in table:
                return table[prefix + key].format(**fields)
        return table[key].format(**fields)

    def rate(self, value: float, decimals: int = 3) -> str:
        """Return a rate, or the word for undefined."""
        return self("undefined") if math.isnan(value) else numbers.rate(value, decimals)

    def count(self, value: float) -> str:
        """Return a count, or the word for undefined."""
        return self("undefined") if math.isnan(value) else numbers.count(value)
