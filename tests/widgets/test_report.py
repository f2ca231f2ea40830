"""What a threshold widget leaves behind: the summary, the table, the figures and the report."""

import json
from html.parser import HTMLParser

import numpy as np
import pytest
from matplotlib.text import Text

from evalwidgets import ROCWidget, VerificationWidget
from tests.oracle import Oracle, same
from tests.widgets import screen

RNG = np.random.default_rng(2)
Y = np.arange(90) % 3 == 0
S = RNG.normal(1.5 * Y)
MARKUP, MATHS = "<img src=x onerror=alert(1)>", "$x^$"


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append((self.lasttag, data))


def hostile_widget():
    models = {MARKUP: S, MATHS: -S}
    labels, groups = np.where(Y, MARKUP, MATHS), np.where(np.arange(90) % 2, MARKUP, MATHS)
    options = {"groups": groups, "holdout": (labels, models), "title": MARKUP + MATHS}
    return ROCWidget(labels, models, pos_label=MARKUP, goal="f1", explain=True, **options)


def test_the_summary_holds_the_decision():
    widget = ROCWidget(Y, S, goal="recall >= 0.9", prevalence=0.02, groups=np.arange(90) % 2)
    summary = widget.summary()
    assert json.loads(json.dumps(summary, allow_nan=False)) == summary
    point = Oracle.from_rows(Y, S).at(summary["threshold"])
    assert summary["counts"] == {cell: getattr(point, cell) for cell in ("tn", "fp", "fn", "tp")}
    for name in ("tpr", "precision", "npv", "f1", "mcc"):
        rate, interval = summary["rates"][name], summary["intervals"][name]
        assert same(rate, point.at_prevalence(0.02).rate(name))
        assert interval["low"] <= rate <= interval["high"]
    assert (summary["goal"], summary["goal_met"]) == ("recall >= 0.9", True)
    assert [group["group"] for group in summary["groups"]] == [0, 1]


@pytest.mark.parametrize("direction", [">=", "<="])
@pytest.mark.parametrize("y", [Y, np.ones(90, bool)])
def test_each_row_of_the_frame_is_what_its_threshold_gives(y, direction):
    scores = S.round(1).astype(np.float32)
    frame = ROCWidget(y, scores, direction=direction, prevalence=0.1).to_frame()
    oracle = Oracle.from_rows(y, scores, direction)
    assert len(frame) == len(set(scores)) + 1
    for row in frame.itertuples():
        point = oracle.at(row.threshold)
        assert (row.tp, row.fp) == (point.tp, point.fp)
        weighed = point.at_prevalence(0.1 if oracle.has_both_classes else None)
        assert same(row.precision, weighed.rate("precision"))


def test_the_report_is_self_contained_and_text_stays_text(tmp_path):
    widget = hostile_widget()
    widget.report(tmp_path / "report.html")
    markup = (tmp_path / "report.html").read_text("utf-8")
    page = Page(markup)
    assert not {tag for tag, _ in page.tags} & {"script", "link", "iframe", "a"}
    sources = [attributes["src"] for tag, attributes in page.tags if tag == "img"]
    assert len(sources) == 3
    assert all(source.startswith("data:image/svg+xml") for source in sources)
    assert "url(" not in markup
    assert ("h1", MARKUP + MATHS) in page.texts
    assert json.loads(next(text for tag, text in page.texts if tag == "pre")) == widget.summary()


def test_text_stays_text_live_and_in_figures(tmp_path):
    widget = hostile_widget()
    widget.hovered = "tpr"
    assert "img" not in {tag for tag, _ in Page(screen.html(widget)).tags}
    figure = widget.savefig(tmp_path / "all.pdf")
    assert any(MATHS in text.get_text() for text in figure.findobj(Text))


def test_a_verification_report_in_chinese_and_iso_words(tmp_path):
    widget = VerificationWidget(S[Y], S[~Y], views=["det", "targets"], language="zh", wording="iso")
    widget.report(tmp_path / "report.html")
    markup = (tmp_path / "report.html").read_text("utf-8")
    assert all(part in markup for part in ('lang="zh"', "FMR", repr(widget.threshold), "min_dcf"))
