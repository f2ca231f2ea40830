"""A notebook run by nbconvert has a picture of each widget, for readers with no kernel."""

import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

CELLS = [
    "import evalwidgets as ew\nw = ew.ROCWidget([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])\nw",
    "display(ew.ConfusionMatrixWidget([0, 1, 1], [0, 1, 0]))\nprint('my own', 'output')",
    "w.threshold = 0.3",
]


def convert(folder, *arguments):
    command = [sys.executable, "-m", "nbconvert", *arguments]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=300)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nbconvert")
    cells = [nbformat.v4.new_code_cell(code) for code in CELLS]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "n.ipynb")
    convert(folder, "--execute", "--inplace", "n.ipynb")
    return folder


def test_the_picture_names_the_last_threshold(folder):
    picture = nbformat.read(folder / "n.ipynb", as_version=4).cells[0].outputs[-1].data
    assert "image/png" in picture
    assert picture["text/plain"].endswith("≥ 0.3")


def test_markdown_has_both_pictures(folder):
    convert(folder, "--to", "markdown", "n.ipynb")
    text = (folder / "n.md").read_text("utf-8")
    assert text.count("![png]") == 2
    assert "my own output" in text


def test_html_shows_both_pictures_with_no_network(folder, shared_lab):
    convert(folder, "--to", "html", "n.ipynb")
    with shared_lab.page.context.browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((folder / "n.html").as_uri())
        expect(page.locator(".jp-RenderedImage img:visible")).to_have_count(2)
        expect(page.get_by_text("my own output")).to_be_visible()
