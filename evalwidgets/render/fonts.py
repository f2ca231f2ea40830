"""Fonts for exported figures. matplotlib's own has no Chinese, Japanese or Korean."""

from collections.abc import Iterable
from unicodedata import east_asian_width

_CJK_FAMILIES = (
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Source Han Sans SC",
    "PingFang SC",
    "Hiragino Sans GB",
    "Microsoft YaHei",
    "SimHei",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "Noto Sans CJK JP",  # matplotlib before 3.11 lists only the first face of Noto's collection.
    "Arial Unicode MS",
)


class MissingFontError(RuntimeError):
    """No installed font can draw the text."""


def families_for(texts: Iterable[str]) -> list[str]:
    """Return the user's own font families, and a CJK one after them if the texts need it."""
    from matplotlib import rcParams

    own = [*rcParams["font.family"], "DejaVu Sans"]
    # Emoji are wide too, but no CJK font would help with them.
    wide = (c for text in texts if not text.isascii() for c in text if east_asian_width(c) in "WF")
    return [*own, _cjk_family()] if any("\u2e80" <= c <= "\uffef" for c in wide) else own


def _cjk_family() -> str:
    from matplotlib import font_manager

    def installed() -> str | None:
        names = {font.name for font in font_manager.fontManager.ttflist}
        return next((family for family in _CJK_FAMILIES if family in names), None)

    if not installed():  # matplotlib's list is a cache, which a newly installed font is not in.
        font_manager.fontManager.ttflist = font_manager.FontManager().ttflist
    if family := installed():
        return family
    raise MissingFontError(
        "This figure has Chinese, Japanese or Korean text, and no installed font can draw it. "
        "Install Noto Sans CJK (on Debian or Ubuntu: apt install fonts-noto-cjk)."
    )
