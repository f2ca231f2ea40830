"""The throttle drops work that is out of date, and never the latest."""

import asyncio
from functools import partial
from types import SimpleNamespace

import pytest

from evalwidgets.widgets import throttle as module
from evalwidgets.widgets.throttle import Throttle


@pytest.fixture(autouse=True)
def _stopped_clock(monkeypatch):
    """However busy the machine is, a second request falls within the rest after the first."""
    monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: 1.0))


def done_after(*requests):
    """Make (value, kind) requests in one go, and return the values whose work was done."""
    done = []

    async def main():
        throttle, finished = Throttle(), asyncio.Event()
        for value, kind in requests:
            throttle.soon(partial(done.append, value), kind)
        throttle.soon(finished.set, "end")
        await finished.wait()

    asyncio.run(main())
    return done


def test_a_burst_runs_its_first_and_its_last():
    assert done_after(*((at, "move") for at in range(100))) == [0, 99]


def test_a_hover_does_not_replace_the_last_move():
    assert done_after((0, "move"), (1, "move"), ("a", "hover"), ("b", "hover")) == [0, 1, "b"]


def test_with_no_event_loop_everything_runs_at_once():
    throttle, done = Throttle(), []
    for at in range(3):
        throttle.soon(partial(done.append, at))
    assert done == [0, 1, 2]


@pytest.mark.parametrize(("end", "wanted"), [(Throttle.flush, [0, 1]), (Throttle.cancel, [0])])
def test_waiting_work_is_flushed_once_or_dropped(end, wanted):
    done = []

    async def main():
        throttle = Throttle()
        for at in range(2):
            throttle.soon(partial(done.append, at))
        end(throttle)
        throttle.flush()

    asyncio.run(main())
    assert done == wanted
