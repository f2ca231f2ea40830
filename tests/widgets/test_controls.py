"""Controls show the traits, write them, and say in words what they refuse."""

import pytest

import evalwidgets as ew
from evalwidgets.text.words import Words
from evalwidgets.widgets.controls import typed_number


@pytest.fixture
def widget():
    widget = ew.ROCWidget([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9], expanded=True, language="en")
    yield widget
    widget.close()


def descendants(box):
    for child in getattr(box, "children", ()):
        yield child
        yield from descendants(child)


def control(widget, label):
    return next(c for c in descendants(widget) if getattr(c, "description", "") == label)


def complaints(widget):
    values = (str(getattr(child, "value", "")) for child in descendants(widget))
    return [value for value in values if 'class="ew-error"' in value]


@pytest.mark.parametrize(
    ("text", "number"),
    [(" 1e-3 ", 0.001), ("0,125", 0.125), ("1,250.5", 1250.5), ("−∞", -float("inf")), ("7%", 0.07)],
)
def test_numbers_are_read_as_people_type_them(text, number):
    assert typed_number(text, Words("en")) == number


@pytest.mark.parametrize(
    ("text", "reason"), [("1,250", "two ways"), ("1.250,5", "not a number"), ("%", "not a number")]
)
def test_doubtful_numbers_are_refused(text, reason):
    with pytest.raises(ew.InputError, match=reason):
        typed_number(text, Words("en"))


def test_a_box_writes_its_trait_and_follows_it(widget):
    box = control(widget, "Prevalence")
    box.value = "2%"
    assert (widget.prevalence, box.value) == (0.02, "0.02")
    widget.prevalence = None
    assert box.value == ""


@pytest.mark.parametrize(
    ("label", "text"),
    [("Threshold", "nan"), ("Threshold", "<b>"), ("Prevalence", "5"), ("Cost of a miss", "")],
)
def test_a_refused_entry_is_put_back_and_explained_until_the_next_change(widget, label, text):
    box = control(widget, label)
    before, box.value = box.value, text
    assert box.value == before
    widget.hovered = "tp"
    (complaint,) = complaints(widget)
    assert "<b>" not in complaint
    widget.threshold = 0.3
    assert not complaints(widget)
