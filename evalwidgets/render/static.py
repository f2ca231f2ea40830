"""A chart drawn on matplotlib axes. Text is never read as mathematics."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..charts.marks import INK, MUTED, PAPER, Areas, Chart, Dots, Key, Lines, Mark, Raster, Texts

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: Descriptions measure in CSS pixels, and matplotlib in points.
POINTS = 0.75

RULE = "#e2e2e2"
_COLORS = {INK: "#212121", MUTED: "#6b6b6b", PAPER: "#ffffff"}
_ALIGN = {"start": "left", "middle": "center", "end": "right"}
_DASHES = (0, (4, 3))


def static_color(color: str) -> str:
    """Return a description's colour on a white page."""
    return _COLORS.get(color, color)


def font(
    families: list[str], size: float, color: str = INK, *, bold: bool = False
) -> dict[str, Any]:
    """Return the properties of plain text that is `size` pixels high."""
    return {
        "family": families,
        "size": size * POINTS,
        "color": static_color(color),
        "weight": "bold" if bold else "normal",
        "parse_math": False,
        "usetex": False,
    }


def draw_chart(
    ax: "Axes", chart: Chart, families: list[str], *, scale: float = 1, **legend: Any
) -> None:
    """Draw a chart, with its marks' and ticks' text at `scale`. `legend` goes to `ax.legend`."""
    for order, mark in enumerate(chart.marks, start=2):
        _draw_mark(ax, mark, order, families, scale)
    ax.set(xlim=(chart.x.start, chart.x.stop), ylim=(chart.y.start, chart.y.stop), axisbelow=True)
    for axis, described in ((ax.xaxis, chart.x), (ax.yaxis, chart.y)):
        slant: dict[str, Any] = (
            {"rotation": 50, "ha": "right", "rotation_mode": "anchor"} if described.slanted else {}
        )
        positions, texts = zip(*described.ticks, strict=True) if described.ticks else ((), ())
        color = INK if chart.frame.fixed else MUTED
        axis.set_ticks(positions, texts, **font(families, 10.5 * scale, color), **slant)
        axis.set_label_text(described.label, **font(families, 11.5, MUTED))
        axis.set_tick_params(gridOn=described.grid, grid_color=RULE, grid_linewidth=0.6)
    ax.minorticks_off()
    ax.tick_params(length=0)
    for spine in ax.spines.values():
        spine.set(color=RULE, visible=not chart.frame.fixed)
    ax.set_title(chart.title, y=1, **font(families, 12, bold=True))
    if chart.legend:
        _draw_legend(ax, chart.legend, families, legend)


def _draw_mark(ax: "Axes", mark: Mark, order: int, families: list[str], scale: float) -> None:
    style: dict[str, Any]
    match mark:
        case Lines():
            style = {"linewidth": mark.width * POINTS, "alpha": mark.opacity, "zorder": order}
            for path, color in zip(mark.paths, mark.colors, strict=True):
                ax.plot(
                    *path,
                    color=static_color(color),
                    linestyle=_DASHES if mark.dashed else "-",
                    **style,
                )
        case Areas():
            for path, color, alpha in zip(mark.paths, mark.colors, mark.opacities, strict=True):
                ax.fill(*path, color=static_color(color), alpha=alpha, linewidth=0, zorder=order)
        case Dots():
            for at, color in zip(mark.at.T, mark.colors, strict=False):
                ax.plot(*at, **_marker(mark.shape, color, mark.size), zorder=order, clip_on=False)
        case Texts():
            for (x, y), text, color in zip(mark.at.T, mark.texts, mark.colors, strict=True):
                style = font(families, mark.size * 0.92 * scale, color, bold=mark.bold)
                ax.text(
                    x, y, text, ha=_ALIGN[mark.align], va="center_baseline", zorder=order, **style
                )
        case Raster():
            extent = (mark.left, mark.right, mark.bottom, mark.top)
            ax.imshow(
                mark.pixels,
                extent=extent,
                origin="upper",
                aspect="auto",
                interpolation="none",
                zorder=order,
            )


def _marker(shape: str, color: str, size: float) -> dict[str, Any]:
    color, is_ring = static_color(color), shape == "ring"
    return {
        "linestyle": "",
        "marker": {"diamond": "D", "area": "s"}.get(shape, "o"),
        "markersize": size * POINTS * (0.85 if shape == "diamond" else 1),
        "markerfacecolor": "none" if is_ring else color,
        "markeredgecolor": color if is_ring else "white",
        "markeredgewidth": 1.2 if is_ring else 0.7,
    }


def _draw_legend(
    ax: "Axes", keys: Sequence[Key], families: list[str], options: dict[str, Any]
) -> None:
    from matplotlib.lines import Line2D

    handles = [
        Line2D(
            [],
            [],
            color=static_color(key.color),
            linestyle=_DASHES if key.glyph == "dashed" else "-",
        )
        if key.glyph in ("line", "dashed")
        else Line2D([], [], **_marker(key.glyph, key.color, 9))
        for key in keys
    ]
    # The texts are set afterwards: a legend drops names that start with "_", and typesets "$".
    options = {
        "frameon": False,
        "handlelength": 1.6,
        "columnspacing": 1,
        "handletextpad": 0.5,
    } | options
    legend = ax.legend(handles, ["key"] * len(keys), fontsize=10.5 * POINTS, **options)
    legend.set_zorder(100)
    for text, key in zip(legend.get_texts(), keys, strict=True):
        text.set(text=key.text, **font(families, 10.5))
