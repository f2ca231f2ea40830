"""One HTML page that needs no kernel and no network."""

import json
from collections.abc import Sequence
from html import escape
from typing import Any

from ..charts.marks import Chart
from ..charts.sheets import Panel, for_export
from ..text.words import Words
from .html import sheet_html, style_html, tag
from .page import file_bytes, page
from .pixels import data_url

_STYLE = """<style>
body { margin: 24px auto; padding: 0 16px; max-width: 1080px !important; background: #fff; }
h1 { font-size: 22px; margin: 0 0 6px; } summary { font-size: 15px; margin: 22px 0 6px; }
body > p { font-size: 15px; margin: 2px 0; }
main > img { max-width: 100%; width: 350px; } main { margin-top: 14px; }
main button { cursor: default !important; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: 12px; }
</style>"""


def report_html(
    title: str, lines: Sequence[str], panels: Sequence[Panel], summary: dict[str, Any], words: Words
) -> str:
    """Return a page with lines of text, the panels, and the summary as JSON."""
    return "\n".join(
        [
            f'<!doctype html>\n<html lang="{words.language}"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'{tag("title", title)}{style_html()}{_STYLE}</head><body class="ew-root">',
            tag("h1", title),
            *(tag("p", line) for line in lines),
            '<main class="ew-board">',
            *(_picture(p) if isinstance(p, Chart) else sheet_html(for_export(p)) for p in panels),
            "</main>",
            f"<details>{tag('summary', words('report.summary'))}",
            tag("pre", json.dumps(summary, indent=2, ensure_ascii=False), "summary"),
            "</details></body></html>\n",
        ]
    )


def _picture(chart: Chart) -> str:
    svg = data_url(file_bytes(page([chart]), "svg", dpi=96), "image/svg+xml")
    return f'<img class="ew-{chart.name}" alt="{escape(chart.title)}" src="{svg}">'
