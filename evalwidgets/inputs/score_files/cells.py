"""What a single cell says: a number, a failure to acquire, or the name of a class or column."""

import math
import re

# As C, Python, R, MATLAB, SQL and spreadsheets write "no value".
NAN_SPELLINGS = frozenset(
    spelling
    for word in ("NaN", "-NaN", "NA", "N/A", "#N/A", "<NA>", "None", "Null")
    for spelling in (word, word.lower(), word.upper())
)
_NUMBER = re.compile(r"[+-]?((\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?|inf|infinity)", re.IGNORECASE)
_MINUS_SIGN = "\N{MINUS SIGN}"

# In the form that `class_key` gives.
GENUINE = frozenset(
    {"1", "yes", "y", "p", "pos", "positive", "genuine", "target", "tgt", "same", "match"}
    | {"mated", "client", "bonafide"}
)
IMPOSTOR = frozenset(
    {"0", "-1", "no", "n", "neg", "negative", "impostor", "imposter", "nontarget", "imp"}
    | {"different", "diff", "nonmatch", "mismatch", "nonmated"}
)
SPOOF = "spoof"

# Column names, in the form that `plain` gives.
SCORE_NAME = re.compile(r"score|similarity|distance|cosine|euclidean|llr|^(sim|dist|proba?)$")
LABEL_NAME = re.compile(
    r"^(?!.*pred)(.*label|class|decision|key|y|ytrue|(ground)?truth|gt|actual"
    r"|(is)?(target|genuine|same|match|mated))$"
)


def is_number(cell: str) -> bool:
    """Tell whether a cell is a number with either decimal mark, or a spelling of NaN."""
    return cell in NAN_SPELLINGS or bool(_NUMBER.fullmatch(cell.replace(_MINUS_SIGN, "-")))


def is_fraction(cell: str) -> bool:
    """Tell whether a cell is a number written with a decimal mark, which an id seldom is."""
    return is_number(cell) and ("." in cell or "," in cell)


def to_number(cell: str, decimal: str) -> float | None:
    """Return a cell's value, NaN for an empty one, or None if it is not a number.

    >>> to_number("0,25", ","), to_number("1.250", ","), to_number("N/A", ".")
    (0.25, None, nan)
    """
    if not cell or cell in NAN_SPELLINGS:
        return math.nan
    if not is_number(cell) or ("," if decimal == "." else ".") in cell:
        return None
    try:
        return float(cell.replace(",", ".").replace(_MINUS_SIGN, "-"))
    except ValueError:  # A dotless i matches "inf" when case is ignored.
        return None


def plain(name: str) -> str:
    """Return a name without case, spaces or joining marks: ``CM-Score`` gives ``cmscore``."""
    return re.sub(r"[\s_-]", "", name).casefold()


def class_key(label: object) -> str:
    """Return the form that all spellings of a label share; empty for a missing label.

    >>> [class_key(label) for label in ("Non-Target", "1.0", True, "-1", "nan")]
    ['nontarget', '1', '1', '-1', '']
    """
    text = str(label).strip()
    value = to_number(text.replace(",", "."), ".")
    if value is None:
        return {"true": "1", "false": "0"}.get(plain(text), plain(text))
    return "" if math.isnan(value) else f"{value:.17g}"


def is_label(cell: str) -> bool:
    """Tell whether a cell is one of the usual labels."""
    key = class_key(cell)
    return key in GENUINE or key in IMPOSTOR or key == SPOOF


def is_label_word(cell: str) -> bool:
    """Tell whether a cell is a usual label that could not as well be an id, as 1 or y could."""
    return len(cell) > 1 and not is_number(cell) and is_label(cell)
