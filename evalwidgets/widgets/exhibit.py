"""What every widget shares: panels on a board, controls, export, and a tidy end."""

import inspect
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ipywidgets
from IPython.display import display
from traitlets import All, observe

from ..charts.sheets import Column, Panel, flattened
from ..inputs.errors import InputError
from ..inputs.options import as_choice
from ..render.html import style_html, tag
from ..render.page import draw_into, file_bytes, page
from ..render.parts import Parts
from ..text.words import Words, as_language
from . import traits
from .board import Board
from .controls import Controls
from .notebook import note_use
from .row_browser import Behind, RowBrowser
from .snapshot import Snapshot

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# A change of these is worth no new picture, and leaves a control's complaint standing.
_PASSING = ("hovered", "hovered_metric", "expanded")


class Exhibit(ipywidgets.VBox):
    """Any change of a public trait describes the panels again, and sends what differs.

    A subclass gives `_describe`, and whichever of the other hooks it needs.
    """

    title = traits.value("", lambda title, _: "" if title is None else str(title))
    language = traits.value(None, lambda language, _: as_language(language))
    expanded = traits.switch(False)

    #: Traits that change with the pointer. The others clear what `_forget` clears.
    _FLEETING: tuple[str, ...] = ("title", "expanded")

    # Set before `__init__`, because ipywidgets closes even a widget that failed to start.
    _board: Board | None = None
    _controls: Controls | None
    _controls_made_for: object
    _rows: RowBrowser | None
    _holds = 1
    _closed = _asleep = _changed = False

    def __init__(self, **settings: Any) -> None:
        self._refuse_unknown(settings)
        self._snapshot = Snapshot(self._picture)
        settings = {"language": None, "_dom_classes": ["ew-root"], "_view_count": 0, **settings}
        super().__init__(**settings)
        try:
            self._start()
            self._holds = 0
            self._build()
        except BaseException:
            self.close()
            raise

    # Hooks

    def _start(self) -> None:
        """Work out what follows from the first values of the traits."""

    def _forget(self) -> None:
        """Drop whatever was worked out from traits that are not fleeting."""

    def _describe(self) -> Sequence[Panel | Column]:
        """Return the panels as they are now."""
        raise NotImplementedError

    def _describe_view(self, name: str) -> Panel:
        """Return one panel by its name."""
        panels = {panel.name: panel for panel in flattened(self._describe())}
        return panels[as_choice(name, "view", panels)]

    def _new_controls(self) -> Controls:
        """Return the controls."""
        raise NotImplementedError

    def _controls_depend_on(self) -> object:
        """Return whatever, when it changes, calls for new controls."""
        return self._words

    def _behind(self) -> Behind | None:
        """Return the rows behind the pinned cell, if there is one."""
        return None

    def _caption(self) -> str:
        """Return what an exported figure must say that the controls say on screen."""
        return ""

    def _on_drag(self, name: str, x: float, y: float) -> None:
        """Follow a chart's handle."""

    def _on_position(self, name: str, at: tuple[float, float] | None, pressed: bool) -> None:
        """Follow the pointer over a chart of fixed size."""

    def _on_key(self, key: str | None, pressed: bool) -> None:
        """Follow the pointer over a table or a readout."""

    @property
    def _words(self) -> Words:
        return Words(self.language)

    # Export

    def savefig(
        self,
        path: Any = None,
        *,
        view: str | Sequence[str] | None = None,
        ax: "Axes | None" = None,
        dpi: float = 200,
    ) -> "Figure":
        """Draw what is on screen with matplotlib, and return the figure.

        Parameters
        ----------
        path : str or path, optional
            A .png, .svg or .pdf file to write.
        view : str or list of str, optional
            Draw only these views, which need not be on screen.
        ax : matplotlib.axes.Axes, optional
            Draw one view here, and not on a new figure.
        """
        kind = path and Path(path).suffix.lower().removeprefix(".")
        if path is not None and kind not in ("png", "svg", "pdf"):
            raise InputError(f"path must end in .png, .svg or .pdf, got {os.fspath(path)!r}.")
        names = [view] if isinstance(view, str) else list(view or ())
        if ax is not None:
            if len(names) > 1:
                raise InputError(f"ax holds one view, got {len(names)}. Pass one name as view=.")
            draw_into(ax, self._describe_view(names[0] if names else self._main_view))
            figure: Any = ax.figure.figure
        elif names:
            figure = page([self._describe_view(name) for name in names], self.title)
        else:
            figure = page(self._describe(), self.title, self._caption())
        if path is not None:
            Path(path).write_bytes(file_bytes(figure, kind, dpi))  # A failure leaves no half file.
        return figure

    @property
    def _main_view(self) -> str:
        return flattened(self._describe())[0].name

    def _picture(self) -> tuple["Figure", str]:
        caption = " · ".join(filter(None, [self._words("snapshot"), self._caption()]))
        return page(self._describe(), self.title, caption), caption

    # Drawing

    @observe(All)
    def _trait_changed(self, change: Any) -> None:
        if change.name in self._settings():
            if change.name not in self._FLEETING:
                self._forget()
            self._changed |= change.name not in _PASSING
            self._draw()

    @observe("_view_count")
    def _shown(self, _: Any) -> None:
        self._snapshot.postpone()

    @contextmanager
    def _one_draw(self, *, lasting: bool = True) -> Iterator[None]:
        """Draw once, at the end, whatever changes in between.

        `lasting` is false if only traits will change, and perhaps none that outlasts the pointer.
        """
        self._changed |= lasting
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            self._draw()

    def _draw(self) -> None:
        if self._holds or self._board is None:
            return
        self._board.show(self._describe())
        self._header.value = style_html() + tag("div", self.title, "title")
        stale: list[Any] = []
        if (depends := self._controls_depend_on()) != self._controls_made_for:
            stale += filter(None, [self._controls, self._rows])
            self._controls, self._controls_made_for, self._rows = (
                self._new_controls(),
                depends,
                None,
            )
        assert self._controls is not None
        self._controls.sync()
        if behind := self._behind():
            self._rows = self._rows or RowBrowser(
                self._words, lambda _: setattr(self, "selected", None)
            )
            self._rows.show(behind)
        elif self._rows:
            stale.append(self._rows)
            self._rows = None
        self.children = self._arranged(self._controls.box, self._board.box)
        for part in stale:
            part.parts.close()
        if self._changed:
            self._changed = False
            self._controls.complain("")
            self._snapshot.refresh()
        else:
            self._snapshot.postpone()

    def _arranged(self, controls: ipywidgets.Widget, board: ipywidgets.Widget) -> list[Any]:
        """Return the children, from top to bottom."""
        return [self._header, controls, board, *([self._rows.box] if self._rows else [])]

    # Life

    def _build(self) -> None:
        self._parts, self._board = Parts(), Board(self)
        self._header = self._parts.make(ipywidgets.HTML)
        self._controls = self._controls_made_for = self._rows = None
        self._draw()
        note_use(self)

    def _sleep(self) -> None:
        """Close every widget, but keep the traits working."""
        board, self._board = self._board, None
        self._asleep = False  # So that closing, which asks for the id, does not wake it.
        if self.comm is not None:
            self._snapshot.cancel()
            self._snapshot = Snapshot(self._picture)
            super().close()
            self.layout.close()
        if board is not None:
            for part in (self._controls, self._rows):
                if part is not None:
                    part.parts.close()
            board.close()
            self._parts.close()
            self.children = []
        self._asleep = not self._closed

    @property
    def model_id(self) -> str:
        """The id by which the browser and any container know this widget."""
        if self._asleep:
            self._asleep, self._model_id, self.layout._model_id = False, None, None
            del self._repr_mimebundle_  # ipywidgets hides it on closing.
            self.layout.open()
            self._build()
            self.open()
        if self._board is not None:
            note_use(self)
        return self.comm.comm_id if self.comm else str(self._model_id)

    def close(self) -> None:
        """Remove the widget and release all that it made. Objects that were passed in stay open."""
        self._closed = True
        self._sleep()

    def _ipython_display_(self) -> None:
        if self._closed:
            display({"text/plain": f"{self!r}, closed"}, raw=True)
            return
        _ = self.model_id
        display(self._repr_mimebundle_(), raw=True)
        self._snapshot.add_output()

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    @classmethod
    def _settings(cls) -> set[str]:
        """Return the names of the traits that users can set."""
        if "_setting_names" not in cls.__dict__:
            own = cls.class_traits().items()
            cls._setting_names = {name for name, trait in own if isinstance(trait, traits.Checked)}
        return cls._setting_names

    @classmethod
    def _refuse_unknown(cls, settings: dict[str, Any]) -> None:
        for name in settings.keys() - cls._settings() - {"layout"}:
            known = [*cls._settings(), *inspect.signature(cls.__init__).parameters]
            hint = "".join(f" Did you mean {near!r}?" for near in get_close_matches(name, known, 1))
            hint = " Only the plain constructor takes it." if name in known else hint
            raise TypeError(f"{cls.__name__} got an unexpected keyword {name!r}.{hint}")
