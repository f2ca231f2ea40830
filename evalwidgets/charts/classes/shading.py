"""From the values of a matrix to colours, and to the colour of text that reads on them."""

from dataclasses import dataclass

import numpy as np

from ..marks import INK

# The default is one colour at rising opacity, so that it suits a light and a dark page alike.
_THEMED = np.column_stack([np.tile([27, 94, 176], (256, 1)), np.arange(256)]).astype(np.uint8)

# The least shade of a cell that is not empty, so that a rare mistake is not lost.
_FAINTEST = 0.07

_UNDEFINED = (128, 128, 128, 40)


@dataclass(frozen=True, eq=False)
class Shading:
    """A linear scale from 0, or a log one from `low`, the smallest value above 0, to `high`."""

    low: float
    high: float
    logarithmic: bool
    shades: np.ndarray | None

    def level(self, values: np.ndarray) -> np.ndarray:
        """Return each value's place on the colour bar, from 0 to 1."""
        if not self.logarithmic:
            return np.minimum(values / self.high, 1)
        start = self.low / 2
        return np.log(np.clip(values, start, self.high) / start) / np.log(self.high / start)

    def colors(self, levels: np.ndarray) -> np.ndarray:
        """Return RGBA bytes. NaN is a neutral grey."""
        shade = np.where(levels > 0, _FAINTEST + (1 - _FAINTEST) * levels, 0)
        pixels = (_THEMED if self.shades is None else self.shades)[
            np.round(shade * 255).astype(int)
        ]
        pixels[np.isnan(levels)] = _UNDEFINED
        return pixels

    def text_colors(self, pixels: np.ndarray) -> list[str]:
        """Return black or white, whichever has more contrast by WCAG 2, or the theme's own."""
        linear = ((pixels[:, :3] / 255 + 0.055) / 1.055) ** 2.4
        is_light = linear @ [0.2126, 0.7152, 0.0722] > 0.179
        return [
            INK if alpha < 205 else "#000000" if light else "#ffffff"
            for alpha, light in zip(pixels[:, 3], is_light, strict=True)
        ]

    def ticks(self) -> list[float]:
        """Return a few values to write beside the colour bar."""
        if not self.logarithmic:
            return [0, self.high / 2, self.high]
        powers = 10.0 ** np.arange(np.ceil(np.log10(self.low)), np.log10(self.high))
        powers = powers[self.level(powers) < 0.92]
        return [*powers[:: max(1, len(powers) // 4)], self.high]
