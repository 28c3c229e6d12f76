"""A still picture's copies: a reduced one to look at, a thumbnail, and for an output a lossless one."""

import io

import numpy as np
from PIL import Image, ImageOps

from sceneboard.artifacts.kinds.kind import PackedFile
from sceneboard.artifacts.pictures.decoding import in_colour
from sceneboard.artifacts.raster import Raster
from sceneboard.cache import Cache

FULL_PIXELS = 1600
THUMBNAIL_PIXELS = 480
MOST_WEBP_SIDE = 16_383
MOST_WEBP_PIXELS = 16 * 10**6
"""Beyond this, WebP's lossless encoder takes several times the memory of PNG's."""
FAINT = 32
"""A grey picture with no brighter value would look black: it holds labels, and not light."""


def pack_figure(opened: Image.Image, cache: Cache) -> PackedFile:
    """For a picture that is only looked at, such as a render."""
    opened.draft(None, (FULL_PIXELS, FULL_PIXELS))
    return reduced_copies(in_colour(ImageOps.exif_transpose(opened)), cache)


def pack_output(opened: Image.Image, bits: int, cache: Cache) -> PackedFile:
    """For a picture whose pixels readers will judge. `bits` is the source's, for each channel."""
    ImageOps.exif_transpose(opened, in_place=True)
    raster: Raster = {"width": opened.width, "height": opened.height}
    if bits > 8:
        raster["bits"] = bits
    levels = np.asarray(opened) if opened.mode in ("L", "I;16") else None
    if levels is not None and (bits > 8 or levels.max() < FAINT):
        peak = raster["peak"] = int(levels.max())
        # A browser decodes eight bits, so each value travels as two bytes.
        high, low = (Image.fromarray(part.astype(np.uint8)) for part in np.divmod(levels, np.uint16(256)))
        exact = lossless_copy(Image.merge("RGB", (high, low, low)), cache)
        seen = opened.point(lambda level: level * (255 / max(peak, 1))).convert("RGB")
    else:
        seen = in_colour(opened)
        exact = lossless_copy(seen, cache)
    return reduced_copies(seen, cache)._replace(exact=[exact], raster=raster)


def reduced_copies(image: Image.Image, cache: Cache) -> PackedFile:
    """The image is shrunk in place."""
    image.thumbnail((FULL_PIXELS, FULL_PIXELS), Image.Resampling.LANCZOS)
    full, size = _stored(image, cache, "WEBP", quality=86, method=2), image.size
    return PackedFile(full, full if max(size) <= THUMBNAIL_PIXELS else thumbnail(image, cache), *size)


def thumbnail(image: Image.Image, cache: Cache) -> str:
    """The image is shrunk in place."""
    image.thumbnail((THUMBNAIL_PIXELS, THUMBNAIL_PIXELS), Image.Resampling.LANCZOS)
    return _stored(image, cache, "WEBP", quality=80, method=2)


def lossless_copy(image: Image.Image, cache: Cache) -> str:
    """The name of a blob with every pixel of an RGB or RGBA image."""
    if max(image.size) > MOST_WEBP_SIDE or image.width * image.height > MOST_WEBP_PIXELS:
        return _stored(image, cache, "PNG", compress_level=2)
    return _stored(image, cache, "WEBP", lossless=True, exact=True, quality=25, method=1)


def _stored(image: Image.Image, cache: Cache, format: str, **options: object) -> str:
    # PNG would copy the colour profile, which may name a person's monitor.
    image.info = {}
    encoded = io.BytesIO()
    image.save(encoded, format, **options)
    return cache.add_blob(encoded.getvalue(), f".{format.lower()}")
