"""Pictures as bytes, and colour maps as pixels."""

import base64
import io
from typing import Any

import numpy as np

from ..inputs.errors import InputError


def png(image: Any) -> bytes:
    """Return a PIL image, or an array of RGBA bytes, as a PNG file."""
    from PIL import Image

    file = io.BytesIO()
    (Image.fromarray(image) if isinstance(image, np.ndarray) else image).save(file, "png")
    return file.getvalue()


def data_url(content: bytes, kind: str = "image/png") -> str:
    """Return an address that holds the content itself."""
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def shades_of(cmap: Any) -> np.ndarray | None:
    """Return 256 RGBA colours of a matplotlib colour map or of its name. None stays None."""
    if cmap is None:
        return None
    from matplotlib import colormaps

    try:
        shades = colormaps.get_cmap(cmap)(np.linspace(0, 1, 256))
    except (KeyError, TypeError, ValueError):
        raise InputError(
            f"cmap must be a matplotlib colour map such as 'Greys' or 'viridis', got {cmap!r}."
        ) from None
    # Laid on white, as the colour of a cell's text is chosen for an opaque shade.
    opacity = shades[:, 3:]
    opaque = np.column_stack([1 - opacity * (1 - shades[:, :3]), np.ones(256)])
    return np.round(255 * opaque).astype(np.uint8)


def as_cmap(cmap: Any, _: str) -> Any:
    """Return `cmap` if it has shades."""
    shades_of(cmap)
    return cmap
