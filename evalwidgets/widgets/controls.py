"""Controls that show a widget's traits and write them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import ipywidgets

from ..inputs.errors import InputError
from ..render.html import tag
from ..render.parts import Parts
from ..text import numbers
from ..text.words import Words


class Controls:
    """A bar, a panel that "More" opens, and a line for what was wrong with the last entry.

    Subclasses give `bar` and `more`. A control holds no state: `sync` sets each from the widget.
    """

    def __init__(self, widget: Any, words: Words) -> None:
        self.widget, self.words, self.parts = widget, words, Parts()
        self._bound: list[tuple[Any, str, Callable[[], Any]]] = []
        self._syncing = False
        self._message = self.parts.make(ipywidgets.HTML)
        self._more: ipywidgets.Box | None = None
        self._bar = self.row(*self.bar())
        self.box = self.parts.make(ipywidgets.VBox, children=self._rows())
        self._bound.append((self.box, "children", self._rows))

    def bar(self) -> list[ipywidgets.Widget]:
        """Return the controls that always show."""
        return []

    def more(self) -> list[ipywidgets.Widget]:
        """Return the rows that "More" opens. They are built when it is first pressed."""
        return []

    def sync(self) -> None:
        """Make every control show the widget's state."""
        self._syncing = True
        try:
            for control, trait, read in self._bound:
                if getattr(control, trait) != (wanted := read()):
                    setattr(control, trait, wanted)
        finally:
            self._syncing = False

    def attempt(self, write: Callable[[], None]) -> None:
        """Make a change. If it is refused, say why and put the controls back."""
        try:
            write()
            self.complain("")
        except InputError as error:
            self.complain(str(error))
        self.sync()

    def complain(self, text: str) -> None:
        """Say what was wrong with the last entry, or with no text stop saying it."""
        self._message.value = tag("div", text, "error")

    def bind(
        self,
        kind: type,
        read: Callable[[], Any],
        write: Callable[[Any], None] | None,
        *classes: str,
        **traits: Any,
    ) -> Any:
        """Make a control whose value is `read()`, and that calls `write` when the user sets it."""
        control: Any = self.parts.make(kind, *classes, value=read(), **traits)
        self._bound.append((control, "value", read))

        def changed(change: Any) -> None:
            if write is not None and not self._syncing:
                self.attempt(partial(write, change.new))

        control.observe(changed, "value")
        return control

    def follow(self, control: Any, trait: str, read: Callable[[], Any]) -> Any:
        """Keep another of a control's traits at `read()`."""
        setattr(control, trait, read())
        self._bound.append((control, trait, read))
        return control

    def for_trait(self, kind: type, name: str, *classes: str, **traits: Any) -> Any:
        """Make a labelled control for one of the widget's traits."""
        traits.setdefault("description", self.words(f"control.{name}"))
        read, write = partial(getattr, self.widget, name), partial(setattr, self.widget, name)
        return self.bind(kind, read, write, *classes, **traits)

    def dropdown(self, label: str, options: Mapping[Any, str], read: Any, write: Any) -> Any:
        """Make a list of {value: text}. It holds indexes: to ipywidgets, None is no choice."""
        values = list(options)
        return self.bind(
            ipywidgets.Dropdown,
            lambda: values.index(read()),
            lambda index: write(values[index]),
            options=[(text, index) for index, text in enumerate(options.values())],
            description=self.words(f"control.{label}"),
        )

    def picker(self, name: str, options: Mapping[Any, str], label: str = "") -> Any:
        """Make a list for one of the widget's traits."""
        read, write = partial(getattr, self.widget, name), partial(setattr, self.widget, name)
        return self.dropdown(label or name, options, read, write)

    def checkbox(self, name: str) -> Any:
        """Make a box to tick for one of the widget's traits."""
        return self.for_trait(ipywidgets.Checkbox, name, indent=False)

    def entry(
        self, label: str, read: Callable[[], str], write: Any, *classes: str, **traits: Any
    ) -> Any:
        """Make a box to type a number in. `write` gets a float, or None if it is left empty."""

        def parse(text: str) -> None:
            try:
                write(typed_number(text, self.words) if text.strip() else None)
            except InputError as error:
                if not error.rule:
                    raise
                fields = {"name": description, "text": text, "limits": error.limits}
                raise InputError(self.words(f"refused.{error.rule}", **fields)) from None

        description = self.words(f"control.{label}")
        return self.bind(
            ipywidgets.Text,
            read,
            parse,
            *classes,
            description=description,
            continuous_update=False,
            **traits,
        )

    def number(self, name: str, **traits: Any) -> Any:
        """Make a box to type one of the widget's numeric traits in."""

        def read() -> str:
            number = getattr(self.widget, name)
            return "" if number is None else numbers.exact(number)

        return self.entry(name, read, partial(setattr, self.widget, name), **traits)

    def chips(self, name: str, options: Mapping[str, str]) -> ipywidgets.Box:
        """Make a row of switches for a trait that is a tuple of names."""

        def is_on(option: str) -> bool:
            return option in getattr(self.widget, name)

        def toggle(option: str, on: bool) -> None:
            kept = [entry for entry in getattr(self.widget, name) if entry != option]
            setattr(self.widget, name, kept + [option] * on)

        buttons = [
            self.bind(
                ipywidgets.ToggleButton,
                partial(is_on, option),
                partial(toggle, option),
                description=text,
            )
            for option, text in options.items()
        ]
        label = self.parts.make(ipywidgets.HTML, value=tag("span", self.words(f"control.{name}")))
        return self.parts.make(ipywidgets.Box, "ew-bar", "ew-chips", children=[label, *buttons])

    def button(self, text: str, act: Callable[[], None], **traits: Any) -> ipywidgets.Button:
        """Make a button."""
        button = self.parts.make(ipywidgets.Button, description=text, **traits)
        button.on_click(lambda _: self.attempt(act))
        return button

    def more_button(self) -> ipywidgets.ToggleButton:
        """Make the button that opens the panel."""
        return self.for_trait(ipywidgets.ToggleButton, "expanded")

    def row(self, *controls: ipywidgets.Widget) -> ipywidgets.Box:
        """Put controls in a row that wraps."""
        return self.parts.make(ipywidgets.Box, "ew-bar", children=controls)

    def optional(self, choose: Callable[[], list[Any]]) -> ipywidgets.Box:
        """Make a row whose controls come and go."""
        return self.follow(self.row(), "children", lambda: tuple(choose()))

    def _rows(self) -> tuple[ipywidgets.Widget, ...]:
        if not self.widget.expanded:
            return self._bar, self._message
        if self._more is None:
            self._more = self.parts.make(ipywidgets.VBox, "ew-more", children=self.more())
        return self._bar, self._more, self._message


def typed_number(text: str, words: Words) -> float:
    """Read a number as people type it.

    >>> [typed_number(text, Words("en")) for text in ("0,25", "−3", "2%", "1,250,000")]
    [0.25, -3.0, 0.02, 1250000.0]
    """
    plain = text.strip().replace("−", "-").replace("∞", "inf")
    whole, _, rest = plain.lstrip("+-").partition(",")
    if "." in plain or "," in rest:
        plain = plain.replace(",", "") if "," not in plain.partition(".")[2] else ""
    elif len(rest) == 3 and rest.isdigit() and whole.strip("0"):  # 1,250 could be either.
        raise InputError(words("control.ambiguous", text=text))
    try:
        number = float(plain.removesuffix("%").replace(",", "."))
    except ValueError:
        raise InputError(words("control.not_a_number", text=text)) from None
    return float(f"{number / 100:.15g}") if plain.endswith("%") else number
