"""Reads a picture as RGB levels from 0 to 255."""

import numpy as np

from sceneboard.artifacts.pictures.decoding import MOST_MEGAPIXELS
from sceneboard.artifacts.transforms import Array
from sceneboard.scoring.trial_artifacts import Artifacts


def rgb_levels(files: Artifacts, name: str, background: tuple[int, ...]) -> Array:
    """Shaped (height, width, 3): bytes, or float32 where alpha or 16 bits give levels in between."""
    levels = _png_levels(files.read(name))
    if levels is None:
        image = files.open(name)
        levels = np.asarray(image.convert("RGBA" if image.has_transparency_data else "RGB"))
    if levels.shape[2] == 3 or levels[..., 3].min() == 255:
        return np.ascontiguousarray(levels[..., :3])
    alpha = levels[..., 3:].astype(np.float32) / 255
    return np.asarray(levels[..., :3] * alpha + np.array(background, np.float32) * (1 - alpha))


def _png_levels(data: bytes) -> Array | None:
    """RGB or RGBA. libvips is twice as fast as Pillow, which also keeps only the high byte of 16-bit colour.

    None for another format or a faulty file, which the usual reader then reads or refuses.
    """
    import pyvips

    if not data.startswith(b"\x89PNG"):
        return None
    try:
        source = pyvips.Source.new_from_memory(data)
        image = pyvips.Image.pngload_source(source, access="sequential", fail_on="error")
        if image.width * image.height > MOST_MEGAPIXELS * 10**6:
            return None
        if image.get_typeof("orientation") and image.get("orientation") != 1:
            image = image.copy_memory().autorot()
        levels: Array = image.numpy().reshape(image.height, image.width, image.bands)
    except pyvips.Error:
        return None
    levels = levels if image.bands > 2 else levels[..., [0, 0, 0, 1][: image.bands + 2]]
    return levels if levels.dtype == np.uint8 else levels.astype(np.float32) / 257
