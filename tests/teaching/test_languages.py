"""Every language has every phrase, and exported figures can draw it."""

import ast
import re
import warnings
from pathlib import Path
from string import Formatter

import pytest
from matplotlib.text import Text

import evalwidgets as ew
from evalwidgets.render import fonts
from evalwidgets.text.words import LANGUAGES, phrases

ENGLISH = phrases("en")
TRUTH, SCORES = [0, 0, 1, 1], [0.1, 0.6, 0.4, 0.8]
MAKERS = {
    "roc": lambda **o: ew.ROCWidget(TRUTH, SCORES, explain=True, **o),
    "matrix": lambda **o: ew.ConfusionMatrixWidget(TRUTH, [0, 1, 0, 1], **o),
    "verification": lambda **o: ew.VerificationWidget([0.4, 0.8], [0.1, 0.6], **o),
    "by_hand": lambda **o: ew.ROCByHand(TRUTH, SCORES, step=3, **o),
    "bells": ew.TwoBells,
    "virus": ew.VirusTest,
    "typed": ew.TypeInMatrix,
}


def fields(phrase):
    return {field for _, field, _, _ in Formatter().parse(phrase) if field}


@pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])
def test_a_language_has_the_keys_and_fields_of_english(language):
    own = phrases(language)
    assert sorted(ENGLISH.keys() - own.keys()) == [], "missing"
    assert sorted(own.keys() - ENGLISH.keys()) == [], "extra"
    assert [key for key in ENGLISH if fields(own[key]) != fields(ENGLISH[key])] == []
    # A goal's target takes the place of its ellipsis.
    goals = [key for key in ENGLISH if "goal." in key]
    assert [key for key in goals if ("…" in own[key]) != ("…" in ENGLISH[key])] == []


def test_the_code_can_ask_for_every_phrase():
    """A key is in the code as it stands, or fits an f-string and ends in a word that is."""
    source = [path.read_text("utf-8") for path in Path(ew.__file__).parent.rglob("*.py")]
    nodes = [node for text in source for node in ast.walk(ast.parse(text))]
    literals = {node.value for node in nodes if isinstance(node, ast.Constant)}
    starts = [node.values[0] for node in nodes if isinstance(node, ast.JoinedStr)]
    prefixes = {s.value for s in starts if isinstance(s, ast.Constant) and "." in s.value}
    words = set(re.findall(r"\w+", " ".join(source)))

    def is_used(key):
        key = key.removeprefix("verification.").removeprefix("iso.")
        rests = [key.removeprefix(prefix) for prefix in prefixes if key.startswith(prefix)]
        return key in literals or any(rest in words for rest in rests)

    assert [key for key in ENGLISH if not is_used(key)] == []


def test_chinese_uses_the_textbook_terms():
    terms = {
        "view.matrix": "混淆矩阵",
        "axis.true": "真实标签",
        "axis.predicted": "预测标签",
        "tile.tp": "真正例 TP",
        "tile.fp": "假正例 FP",
        "tile.fn": "假反例 FN",
        "tile.tn": "真反例 TN",
        "control.sensitivity": "灵敏度",
        "metric.accuracy": "准确率",
        "metric.precision": "精确率",
        "metric.recall": "召回率",
        "metric.specificity": "特异度",
        "metric.tpr": "真正例率",
        "metric.fpr": "假正例率",
        "metric.threshold": "阈值",
        "metric.tar": "正确接受率",
        "metric.far": "错误接受率",
        "metric.frr": "错误拒绝率",
        "metric.eer": "等误率",
    }
    assert {key: phrases("zh")[key] for key in terms} == terms


def test_set_language_applies_to_later_widgets():
    before = ew.VirusTest()
    ew.set_language("zh")
    try:
        after = ew.VirusTest()
    finally:
        ew.set_language("en")
    assert (before.language, after.language) == ("en", "zh")
    before.close()
    after.close()


@pytest.mark.parametrize("name", MAKERS)
def test_a_chinese_figure_has_every_glyph_and_no_english(name, tmp_path):
    widget = MAKERS[name](language="zh")
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph")
        try:
            figure = widget.savefig(tmp_path / "figure.png", dpi=40)
        except fonts.MissingFontError:
            pytest.skip("no CJK font is installed")
        finally:
            widget.close()
    text = " ".join(artist.get_text() for artist in figure.findobj(Text))
    assert re.search("[\u4e00-\u9fff]", text)
    assert set(re.findall("[A-Za-z]*[a-z]{2}", text)) <= {"Kappa"}


def test_with_no_font_the_message_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setattr(fonts, "_CJK_FAMILIES", ())
    lesson = ew.TypeInMatrix(language="zh")
    with pytest.raises(fonts.MissingFontError, match="fonts-noto-cjk"):
        lesson.savefig(tmp_path / "figure.png")
    lesson.close()
    assert not list(tmp_path.iterdir())
