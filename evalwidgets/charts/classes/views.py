"""The views of a matrix by name, and how they stand together."""

from collections.abc import Sequence
from functools import cached_property

from ..sheets import Column, Panel
from .curves import ClassRoc
from .heatmap import Heatmap
from .readout import Numbers
from .setting import Moment, Setting
from .tables import Classes, Pairs

#: What the `views` trait chooses from. The readout is always there.
VIEWS = ("matrix", "roc", "pairs", "classes")


class Views:
    """Each view is worked out when it is first shown, and serves until the setting changes."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.available = [name for name in VIEWS if name != "roc" or setting.confusion.scores]
        self.roc, self.readout = ClassRoc(setting), Numbers(setting)

    @cached_property
    def matrix(self) -> Heatmap:
        """The shaded cells."""
        return Heatmap(self.setting)

    @cached_property
    def pairs(self) -> Pairs:
        """The most confused pairs."""
        return Pairs(self.setting)

    @cached_property
    def classes(self) -> Classes:
        """The table of classes."""
        return Classes(self.setting)

    def panel(self, name: str, moment: Moment) -> Panel:
        """Describe one view."""
        return getattr(self, name).at(moment)

    def panels(self, names: Sequence[str], moment: Moment) -> list[Panel | Column]:
        """The readout and the next view stand beside the matrix, and the rest beneath."""
        rest = {name: self.panel(name, moment) for name in names if name in self.available}
        first = [rest.pop("matrix")] if "matrix" in rest else []
        beside = [rest.pop(name) for name in list(rest)[:1] if name != "classes"]
        return [*first, Column((self.readout.at(moment), *beside)), *rest.values()]
