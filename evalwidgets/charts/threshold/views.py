"""Every view by its name, and which of them the data allows."""

from collections.abc import Sequence

from .along import Calibration, Cost, Errors, Metrics
from .distribution import Distribution
from .measures import Measures, Targets
from .readout import Matrix, Numbers
from .roc import GroupRoc, Roc
from .setting import Setting, View
from .tables import Groups, Holdout, Models
from .tradeoffs import Det, PrecisionRecall, Tar

VIEWS: dict[str, type[View]] = {
    "distribution": Distribution,
    "roc": Roc,
    "matrix": Matrix,
    "pr": PrecisionRecall,
    "det": Det,
    "tar": Tar,
    "errors": Errors,
    "metrics": Metrics,
    "cost": Cost,
    "calibration": Calibration,
    "targets": Targets,
    "measures": Measures,
    "models": Models,
    "holdout": Holdout,
    "group_roc": GroupRoc,
    "groups": Groups,
}

# These follow the readout, so that it stays next to the plots.
_TABLES = ("targets", "measures", "models", "holdout", "group_roc", "groups")

#: Views that come with an argument, as `groups=`, and so need no switch.
AUTOMATIC = ("holdout", "group_roc", "groups")


def available(setting: Setting) -> list[str]:
    """Return the views that have something to show."""
    system = setting.system
    needs = {
        "models": setting.study.has_rivals,
        "holdout": system.holdout is not None,
        "group_roc": system.groups,
        "groups": system.groups,
    }
    return [name for name in VIEWS if needs.get(name, True)]


def arranged(setting: Setting, chosen: Sequence[str]) -> dict[str, View]:
    """Build the chosen views in order, with the readout and the views that arguments asked for."""
    asked = (*chosen, *AUTOMATIC, *["measures"] * (setting.system.folds is not None))
    names = [name for name in dict.fromkeys(asked) if name in available(setting)]
    plots = [index for index, name in enumerate(names) if name not in _TABLES]
    names.insert(max(plots, default=-1) + 1, "readout")
    return {name: VIEWS.get(name, Numbers)(setting) for name in names}
