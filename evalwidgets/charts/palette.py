"""Colours that read on light and dark themes and stay apart for colour-blind readers."""

#: Right decisions are cool and mistakes warm. Each cell keeps its colour in every view.
CELL_COLORS = {"tp": "#2b7bd0", "tn": "#1fa392", "fp": "#dc552c", "fn": "#e5a318"}

_SERIES = ("#7663dd", "#d6589c", "#6f9f2b", "#2fa5cf", "#b07a3c", "#8a8f98", "#c9b100", "#a34343")

#: The most curves that can be told apart by colour.
MAX_COLORS = len(_SERIES)


def series_color(index: int) -> str:
    """Return the colour of a model, group or class by its position."""
    return _SERIES[index % MAX_COLORS]
