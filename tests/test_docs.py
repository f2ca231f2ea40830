"""The Python blocks of each page run as written, in order, sharing their variables."""

import re
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
BLOCK = re.compile(r"^ *```python\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


def python_blocks(page):
    """Each block's code, padded so that a traceback gives its line in the page."""
    text = page.read_text(encoding="utf-8")
    return [
        "\n" * text.count("\n", 0, block.start(1)) + textwrap.dedent(block[1])
        for block in BLOCK.finditer(text)
    ]


PAGES = sorted(filter(python_blocks, [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for code in python_blocks(page):
        exec(compile(code, page, "exec"), namespace)
