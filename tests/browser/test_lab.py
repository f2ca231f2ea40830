"""The harness sees the errors that the other browser tests rely on it to see."""

import math

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import KernelError

BUTTON = """
import asyncio, ipywidgets
clicks = []
def fail():
    clicks.append(1)
    raise ValueError("planted")
button = ipywidgets.Button(description="Press")
button.on_click(lambda _: {})
button
"""


@pytest.mark.parametrize("handler", ["fail()", "asyncio.get_running_loop().call_later(0, fail)"])
def test_an_exception_in_a_callback_or_a_timer_is_recorded(lab, handler):
    lab.run(BUTTON.format(handler)).get_by_role("button").click()
    lab.wait_until("clicks")
    assert "ValueError: planted" in "".join(lab.errors)
    lab.errors.clear()


def test_browser_errors_are_recorded(lab):
    with lab.page.expect_event("pageerror"):
        lab.page.evaluate("console.error('logged'); setTimeout(() => { throw Error('thrown') })")
    console, page = lab.errors
    assert "logged" in console
    assert "thrown" in page
    lab.errors.clear()


def test_a_failing_cell_or_expression_raises(lab):
    with pytest.raises(KernelError, match="ZeroDivisionError"):
        lab.run("1 / 0")
    with pytest.raises(KernelError, match="NameError"):
        lab.eval("no_such_name")


def test_values_come_back_from_the_kernel(lab):
    lab.run("import numpy as np")
    nan, rest = lab.eval("np.nan, [np.float32('inf'), np.arange(2), '恶性']")
    assert math.isnan(nan)
    assert rest == [math.inf, [0, 1], "恶性"]


def test_a_reload_keeps_the_kernel_and_a_restart_keeps_the_cells(lab):
    output = lab.run("import ipywidgets; kept = ipywidgets.Label('still here'); kept")
    expect(output).to_contain_text("still here")
    lab.reload()
    output.locator(".widget-label").wait_for()
    assert lab.eval("kept.value") == "still here"
    lab.restart_kernel()
    assert not lab.eval("'kept' in dir()")
    assert "kept" in nbformat.read(lab.save(), as_version=4).cells[-1].source
