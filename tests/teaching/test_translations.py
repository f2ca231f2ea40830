"""The translated notebooks are what the English ones and the translation files give."""

import nbformat
import pytest

from notebooks.translations.build import HERE, NOTEBOOKS, translated, translations

LESSONS = sorted(path.name for path in NOTEBOOKS.glob("0[1-5]-*.ipynb"))


def test_translated_notebooks_are_current():
    stale = [path.name for path, text in translations().items() if path.read_text("utf-8") != text]
    assert not stale, "Run python notebooks/translations/build.py"


def test_every_lesson_is_in_every_language():
    languages = [file.stem for file in HERE.glob("*.toml")]
    assert len(LESSONS) == 5
    assert "zh" in languages
    assert set(translations()) == {
        NOTEBOOKS / code / name for code in languages for name in LESSONS
    }


def test_a_missing_or_outdated_text_is_named():
    with pytest.raises(LookupError, match=r"(?s)add 1-the-confusion-matrix-.*remove old"):
        translated("01-confusion-matrix", "zh", {"old": "旧"})


@pytest.mark.parametrize("name", LESSONS)
def test_lessons_hold_no_outputs(name):
    notebook = nbformat.read(NOTEBOOKS / name, as_version=4)
    assert not [cell.id for cell in notebook.cells if cell.get("outputs")]
