"""A picture of a widget in the output after it, for where widgets cannot run."""

import base64
import io
import warnings
from collections import deque
from collections.abc import Callable
from typing import Any

from IPython.display import display

from ..render.fonts import MissingFontError
from ..render.page import file_bytes
from ..render.pixels import png
from .notebook import kernel_shell, running_cell
from .throttle import later

# Seconds of quiet before drawing, which holds the kernel for a few tenths of a second.
_WAIT = 1.5

# Seconds that the browser has to show a widget. A picture that came sooner would flash up.
_LOADING = 10.0


class Snapshot:
    """The style sheet hides the picture beside a live widget, so a refresh cannot flicker.

    `describe` returns a matplotlib figure and its caption.
    """

    def __init__(self, describe: Callable[[], tuple[Any, str]]) -> None:
        self._describe = describe
        self._outputs: deque[Any] = deque(maxlen=4)
        self._timer: Any = None
        self._at_cell_end = False

    def add_output(self) -> None:
        """Keep a place for the picture after the output that was just displayed."""
        if kernel_shell():
            self._outputs.append(display({"text/plain": ""}, raw=True, display_id=True))
            self.refresh(_LOADING)

    def refresh(self, wait: float = _WAIT) -> None:
        """Draw the picture again once nothing has changed for a while."""
        if not self._outputs:
            return
        self.cancel()
        self._timer = later(wait, self._draw)
        shell = kernel_shell()
        if shell.get_parent()["header"]["msg_type"] == "execute_request" and not running_cell():
            # nbconvert ends the kernel with the last cell, and would wait for no timer.
            shell.events.register("post_run_cell", self._draw)
            self._at_cell_end = True

    def postpone(self) -> None:
        """Count the quiet before a waiting refresh from now."""
        if self._timer is not None:
            self.refresh()

    def cancel(self) -> None:
        """Drop a waiting refresh."""
        if self._timer is not None:
            self._timer.cancel()
        if self._at_cell_end:
            kernel_shell().events.unregister("post_run_cell", self._draw)
        self._timer, self._at_cell_end = None, False

    def _draw(self, *_: Any) -> None:
        self.cancel()
        try:
            bundle = self._bundle()
        except MissingFontError as error:
            bundle = {"text/plain": str(error)}
        for output in self._outputs:
            output.update(bundle, raw=True)

    def _bundle(self) -> dict[str, str]:
        from PIL import Image

        with warnings.catch_warnings(
            action="ignore"
        ):  # Nobody asked, so a missing glyph is no news.
            figure, caption = self._describe()
            image = Image.open(io.BytesIO(file_bytes(figure, "png", dpi=96)))
        small = png(image.convert("RGB").quantize(255))
        return {"image/png": base64.b64encode(small).decode(), "text/plain": caption}
