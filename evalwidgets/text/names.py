"""Fitting users' names into little room."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate
from unicodedata import east_asian_width

# Widths in DejaVu Sans, as shares of the font's size. Browsers' fonts are narrower.
_ADVANCES = {
    letter: advance
    for letters, advance in {
        "ABCDGHKNOQRUVXZ&": 0.76,
        "frt()[]/-": 0.4,
        "ijlIJ.,:;'|! ": 0.31,
        "MWmw%@…—": 1.0,
        "#+<=>^~": 0.84,
    }.items()
    for letter in letters
}


def width(text: str) -> int:
    """Return the room that `text` takes, in Latin letters: a Chinese character takes two."""
    return len(text) if text.isascii() else sum(1 + (east_asian_width(c) in "WF") for c in text)


def extent(text: str, size: float) -> float:
    """Return about how many pixels wide `text` is in a font of `size`, erring on the wide side."""
    return size * sum(_ADVANCES.get(c) or (0.636, 1.0)[width(c) - 1] for c in text)


def clipped(text: str, room: int) -> str:
    """Return `text` on one line, cut with an ellipsis if it needs more than `room`."""
    text = " ".join(text.split())
    if width(text) <= room:
        return text
    text = text[: room - 1]
    while width(text) >= room:
        text = text[:-1]
    return text + "…"


def shortened(names: Sequence[str], room: int) -> list[str]:
    """Cut distinct names to `room` so that they stay distinct, keeping the part that differs.

    >>> shortened(["comp.sys.ibm.pc.hardware", "comp.sys.ibm.pc.software", "sci.med"], 14)
    ['comp…hardware', 'comp…software', 'sci.med']
    """
    short = [clipped(name, room) for name in names]
    alike = defaultdict(list)
    for position, text in enumerate(short):
        alike[text].append(position)
    for positions in (positions for positions in alike.values() if len(positions) > 1):
        shared = _shared_start([names[position] for position in positions])
        for position in positions:
            name = names[position]
            if width(name) > room:
                head = clipped(name, room // 3 + 1)
                start = shared
                while start > shared - 4 and name[start - 1 : start].isalnum():  # Begin a word.
                    start -= 1
                short[position] = head + clipped(name[start:], room - width(head))
    uses = Counter(short)
    kept = room - len(f" #{len(names)}")
    return [
        text if uses[text] == 1 else f"{clipped(text, kept)} #{position + 1}"
        for position, text in enumerate(short)
    ]


def _shared_start(names: Sequence[str]) -> int:
    columns = zip(*names, strict=False)
    return next(
        (at for at, letters in enumerate(columns) if len(set(letters)) > 1), min(map(len, names))
    )


def wrapped(text: str, room: float, size: float) -> list[str]:
    """Break `text` into lines of `room` pixels in a font of `size`, at spaces where it has any."""
    lines, text = [], " ".join(text.split())
    while extent(text, size) > room:
        ends = accumulate(extent(letter, size) for letter in text)
        fit = max(1, next((at for at, end in enumerate(ends) if end > room), len(text)))
        cut = space if (space := text.rfind(" ", fit // 2, fit + 1)) > 0 else fit
        lines.append(text[:cut])
        text = text[cut:].lstrip()
    return [*lines, text] if text else lines
