"""Keeping track of widgets, so that all that was made can be closed."""

from typing import Any, TypeVar

import ipywidgets

Made = TypeVar("Made")


class Parts:
    """Makes widgets and closes them. ipywidgets leaves a closed widget's helpers open."""

    def __init__(self) -> None:
        self._made: list[Any] = []
        self._shared: dict[Any, Any] = {}

    def make(self, kind: type[Made], *classes: str, **traits: Any) -> Made:
        """Make a widget with CSS classes. Layouts and styles are shared: each costs a message."""
        for name in ("layout", "style"):
            trait: Any = getattr(kind, name, None)
            if hasattr(trait, "klass") and isinstance(traits.get(name, {}), dict):
                traits[name] = self._share(trait.klass, traits.get(name, {}))
        if classes:
            traits["_dom_classes"] = classes
        self._made.append(kind(**traits))
        return self._made[-1]

    def _share(self, kind: type, traits: dict[str, Any]) -> ipywidgets.Widget:
        key = (kind, *traits.items())
        if key not in self._shared:
            self._shared[key] = kind(**traits)
        return self._shared[key]

    def adopt(self, widget: ipywidgets.Widget) -> None:
        """Take over the closing of a widget that was made elsewhere."""
        self._made.append(widget)

    def discard(self, widget: ipywidgets.Widget) -> None:
        """Close one widget."""
        self._made.remove(widget)
        widget.close()

    def close(self) -> None:
        """Close every widget, containers before their contents."""
        for widget in (*reversed(self._made), *self._shared.values()):
            widget.close()
        self._made, self._shared = [], {}
