"""Write notebooks/<language>/ from the English lessons and each <language>.toml in this folder.

    python notebooks/translations/build.py

A translation file has a table for each notebook. Its entries replace the Markdown cells, and the
`question=`, `hint=` and `title=` texts in the code. A key ends in a checksum of the English, so
rewording the English shows up as a missing translation.
"""

import json
import re
import sys
import tomllib
import zlib
from pathlib import Path

import nbformat

HERE = Path(__file__).resolve().parent
NOTEBOOKS = HERE.parent
_SPOKEN = re.compile(r'\b(question|hint|title)="([^"]*)"')
_IMPORT = "import evalwidgets as ew"


def key_of(english: str) -> str:
    """Return a text's first words and its checksum."""
    words = re.findall(r"[a-z0-9]+", english.lower())[:4]
    return "-".join([*words, f"{zlib.crc32(english.encode()):08x}"])


def translated(name: str, language: str, texts: dict[str, str]) -> str:
    """Return a notebook in another language. Raises `LookupError` if `texts` does not match it."""
    notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)
    needed: dict[str, str] = {}

    def say(english: str) -> str:
        needed[key_of(english)] = english
        return texts.get(key_of(english), english)

    def argument(match: re.Match[str]) -> str:
        return f"{match[1]}={json.dumps(say(match[2]), ensure_ascii=False)}"

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = say(cell.source)
        else:
            code = _SPOKEN.sub(argument, cell.source)
            cell.source = code.replace(_IMPORT, f'{_IMPORT}\n\new.set_language("{language}")')
    faults = [f"add {key}, for {text!r}" for key, text in needed.items() if key not in texts]
    faults += [f"remove {key}" for key in texts if key not in needed]
    if faults:
        raise LookupError("\n  ".join([f"In [{name}] of {language}.toml:", *faults]))
    return nbformat.writes(notebook) + "\n"


def translations() -> dict[Path, str]:
    """Return every translated notebook by the path where it belongs."""
    return {
        NOTEBOOKS / file.stem / f"{name}.ipynb": translated(name, file.stem, texts)
        for file in sorted(HERE.glob("*.toml"))
        for name, texts in tomllib.loads(file.read_text("utf-8")).items()
    }


if __name__ == "__main__":
    try:
        for path, text in translations().items():
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
    except LookupError as error:
        sys.exit(str(error))
