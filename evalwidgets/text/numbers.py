"""Numbers as people read them. NaN is left to `Words`, which knows the language."""

import math
from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal


def rate(value: float, decimals: int = 3) -> str:
    """Return a rate with enough decimals that it never passes for 0 or for 1.

    >>> rate(0.9721), rate(1 / 1251), rate(0.99996), rate(3e-8), rate(1 / 1251, 2)
    ('0.972', '0.00080', '0.99996', '3.0e-8', '0.0008')
    """
    size = abs(value)
    if 0 < size < 1e-5:
        return scientific(value, decimals - 2)
    if 0 < size < 0.01:
        decimals = max(decimals, decimals - 2 - math.floor(math.log10(size)))
    while size < 1 and round(size, decimals) == 1:
        decimals += 1
    return f"{value + 0.0:.{decimals}f}"


def percent(share: float) -> str:
    """Return a share as a percentage that never passes for 0% or for 100%.

    >>> percent(0.0656), percent(1), percent(0.0001), percent(0.9999)
    ('6.6%', '100%', '0.01%', '99.99%')
    """
    if 0 < share < 1e-8:
        return f"{number(100 * share, 2)}%"
    decimals = 1
    while 0 < share < 1 and decimals < 15 and not 0 < round(100 * share, decimals) < 100:
        decimals += 1
    decimals += 0 < share < 0.01
    return f"{100 * share:.{decimals}f}".rstrip("0").removesuffix(".") + "%"


def count(value: float) -> str:
    """Return a count in full, or a weight to a few digits.

    >>> count(1250), count(2.5), count(12345.678), count(0.00012)
    ('1,250', '2.5', '12,346', '0.00012')
    """
    return f"{value:,.0f}" if value >= 100 or value == int(value) else number(value)


def number(value: float, digits: int = 3) -> str:
    """Return any number to a few significant digits, with an exponent only if it is extreme.

    >>> number(0.5), number(1234.5), number(-2e-7), number(math.inf)
    ('0.5', '1230', '-2e-7', 'inf')
    """
    return exact(float(f"{value:.{digits}g}"))


def exact(value: float) -> str:
    """Return the shortest text that reads back as the same float."""
    return repr(value + 0.0).removesuffix(".0").replace("e-0", "e-").replace("e+", "e")


def shortest(value: float, serves: Callable[[float], bool]) -> str:
    """Return `value` to the fewest digits, from three up, that still `serves`.

    A value of up to six digits may have been typed, and so stays as it is.

    >>> shortest(0.73441287, lambda rounded: 0.7341 < rounded <= 0.73441287)
    '0.7344'
    """
    if not math.isfinite(value) or len(Decimal(exact(value)).normalize().as_tuple().digits) <= 6:
        return exact(value)
    whole_digits = len(f"{abs(value):.0f}") if abs(value) < 1e9 else 0
    for digits in range(max(3, whole_digits), 17):
        for rounding in (ROUND_HALF_EVEN, ROUND_FLOOR, ROUND_CEILING):
            rounded = float(Context(digits, rounding).create_decimal(value))
            if serves(rounded):
                return exact(rounded)
    return exact(value)


def scientific(value: float, decimals: int) -> str:
    """Return a small number with an exponent, as in "3.0e-8"."""
    return f"{value:.{decimals}e}".replace("e-0", "e-")
