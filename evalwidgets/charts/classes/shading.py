"""From the values of a matrix to colours, and to the colour of text that reads on them."""

from dataclasses import dataclass

import numpy as np

from ...text import numbers
from ..marks import INK, MUTED
from ..scales import round_ticks
from .setting import Setting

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

    @classmethod
    def of(cls, setting: Setting, values: np.ndarray) -> "Shading":
        """Span the values of the filled cells. Shares of a row or a column reach 1."""
        values = values if len(values) else np.ones(1)
        full_scale = setting.normalize in ("true", "pred") and not setting.mistakes_only
        high = 1.0 if full_scale else float(values.max())
        return cls(float(values.min()), high, setting.log_scale, setting.shades)

    def level(self, values: np.ndarray) -> np.ndarray:
        """Return each value's place on the colour bar, from 0 to 1."""
        if not self.logarithmic:
            return np.minimum(values / self.high, 1)
        start = self.low / 2
        return np.log(np.clip(values, start, self.high) / start) / np.log(self.high / start)

    def colors(self, levels: np.ndarray) -> np.ndarray:
        """Return RGBA bytes. NaN is a neutral grey."""
        shade = np.where(levels > 0, _FAINTEST + (1 - _FAINTEST) * levels, 0)
        shades = _THEMED if self.shades is None else self.shades
        pixels = shades[np.round(shade * 255).astype(int)]
        pixels[np.isnan(levels)] = _UNDEFINED
        return pixels

    def text_colors(self, values: np.ndarray) -> list[str]:
        """Return black or white, whichever has more contrast by WCAG 2, or the theme's own."""
        pixels = self.colors(self.level(values))
        linear = ((pixels[:, :3] / 255 + 0.055) / 1.055) ** 2.4
        is_light = linear @ [0.2126, 0.7152, 0.0722] > 0.179
        opacity = pixels[:, 3]
        cases = [opacity == 0, opacity < 205, is_light]
        return np.select(cases, [MUTED, INK, "#000000"], "#ffffff").tolist()

    def ticks(self) -> tuple[np.ndarray, list[str]]:
        """Return a few round values to write beside the colour bar, and their texts."""
        if self.logarithmic:
            powers = 10.0 ** np.arange(np.ceil(np.log10(self.low)), np.log10(self.high))
            powers = powers[self.level(powers) < 0.92]
            values = [*powers[:: max(1, len(powers) // 4)], self.high]
        else:
            # Scaled to one digit, because `round_ticks` leaves out ticks whose texts are long.
            unit = 10.0 ** np.floor(np.log10(self.high))
            values = [unit * value for value, _ in round_ticks(0, self.high / unit)]
            if self.low >= 1 and self.high > 1:  # There is no half a row.
                values = [value for value in values if round(value, 6).is_integer()]
        return np.array(values), [numbers.count(value) for value in values]
