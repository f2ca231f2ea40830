"""Tables, readouts and legends as HTML. Every piece of text is escaped here."""

from collections.abc import Sequence
from functools import cache
from html import escape
from importlib.resources import files
from urllib.parse import quote, unquote

from ..charts.marks import Key
from ..charts.sheets import Cell, Readout, Table

# ipyevents reports only the class of the element under the pointer, so a cell's key is a class.
_KEY = "ew-key-"


@cache
def style_html() -> str:
    """Return the style sheet."""
    return f"<style>{(files(__package__) / 'style.css').read_text('utf-8')}</style>"


def css_color(color: str) -> str:
    """Return a description's colour as CSS."""
    return color if color.startswith("#") else f"var(--ew-{color})"


def key_in(class_name: object) -> str | None:
    """Return the key among an element's classes, if it has one."""
    names = class_name.split() if isinstance(class_name, str) else []
    return next((unquote(name[len(_KEY) :]) for name in names if name.startswith(_KEY)), None)


def tag(name: str, text: str, kind: str = "") -> str:
    """Return text inside an element of the class `ew-<kind>`, or nothing if there is no text."""
    classes = f' class="ew-{kind}"' if kind else ""
    return f"<{name}{classes}>{escape(text, quote=False)}</{name}>" if text else ""


def legend_html(keys: Sequence[Key]) -> str:
    """Return a legend."""
    return "".join(
        f'<span><i class="ew-{key.glyph}" style="color:{css_color(key.color)}"></i>'
        f"{escape(key.text)}</span>"
        for key in keys
    )


def sheet_html(sheet: Table | Readout) -> str:
    """Return a table or a readout."""
    if isinstance(sheet, Readout):
        kind, body = "numbers", f"<div>{''.join(map(_cell, sheet.cells))}</div>"
    else:
        rows = "".join(f"<tr>{''.join(map(_table_cell, row))}</tr>" for row in sheet.rows)
        kind, body = "tiled" if sheet.tiled else "table", f"<div><table>{rows}</table></div>"
    return (
        f'<section class="ew-{kind} ew-{sheet.name}" style="flex-basis:{sheet.width}px">'
        f"{tag('header', sheet.title)}{body}{''.join(tag('p', note) for note in sheet.notes)}"
        "</section>"
    )


def _table_cell(cell: Cell) -> str:
    name = "th" if cell.header else "td"
    return f"<{name}>{_cell(cell)}</{name}>"


def _cell(cell: Cell) -> str:
    name = "button" if cell.key else "div"  # A button works from the keyboard too.
    classes = (
        ["ew-lit"] * cell.lit + ["ew-chosen"] * cell.chosen + ["ew-long"] * (len(cell.text) > 6)
    )
    classes += [_KEY + quote(cell.key, safe="")] * bool(cell.key)
    attributes = {
        "class": " ".join(classes),
        "title": cell.hint,
        "style": cell.color and f"--ew-own:{cell.color}",
    }
    opening = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items() if value)
    metric = f' data-metric="{escape(cell.metric)}"' if cell.metric else ""
    fractions = "".join(
        f"=<span>{tag('span', a)}{tag('span', b)}</span>" for a, b in cell.fractions
    )
    return (
        f"<{name}{opening}>{tag('small', cell.above)}<b{metric}>{escape(cell.text)}</b>"
        f"{tag('small', cell.below)}{fractions and f'<em>{fractions}</em>'}</{name}>"
    )
