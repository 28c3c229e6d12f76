"""Shrinks texture images to WebP."""

import base64
import io
from functools import reduce
from typing import NamedTuple

from PIL import Image, ImageChops

from sceneboard.artifacts.gltf.limits import MOST_MEGAPIXELS
from sceneboard.artifacts.gltf.reading.file import GltfFile
from sceneboard.artifacts.gltf.reading.materials import ImageUse
from sceneboard.artifacts.gltf.reading.pixels import ImageTooLarge, decode_image, fitted, is_exact
from sceneboard.cache import Cache, Entry

CARD_PIXELS = 512
DETAIL_PIXELS = 2048
THUMBNAIL_PIXELS = 48
_QUALITY = {"colour": (84, 84), "data": (75, 80), "normal": (80, 88), "gloss": (75, 80)}
"""Of a card and of the detail. On a card, more would hardly show in a map that is not colour."""
_LOSSLESS_BELOW_BYTES = 32_000
_PALETTE_PIXELS = 128
_MOSTLY_FLAT = 0.6
_NORMAL_STEP = 4
"""Levels. Rounding turns a normal by about a degree, as it does those of vertices, and halves the file."""
_JPEG = b"\xff\xd8"


class PackedImage(NamedTuple):
    card: str
    detail: str | None
    """Blob names. An image that a card shows whole has no detail."""
    thumbnail: bytes
    """A square of RGBA texels."""


def pack_image(
    source: GltfFile, data: memoryview, use: ImageUse, cache: Cache, recipe: int, detail: bool
) -> PackedImage:
    """Shrink and encode one image for one use, unless the cache has it. `detail` adds a larger copy.

    Raises InputError if the image is too large or cannot be decoded.
    """
    place = f"images[{use.image}]"

    def convert() -> Entry:
        try:
            return _convert(data, use, cache, detail)
        except ImageTooLarge as error:
            message = f"the image is larger than the limit of {MOST_MEGAPIXELS} megapixels."
            raise source.fault(place, message, "scale it down to 8192 px or less.") from error
        except ValueError as error:
            fix = "save it again as PNG, JPEG, WebP, AVIF or KTX2."
            raise source.fault(place, f"the image cannot be read: {error}.", fix) from error

    packed = cache.remember(("texture", recipe, cache.data_hash(data), *use[1:], detail), convert)
    source.release_pages()
    card, *larger = packed.blobs
    return PackedImage(card, larger[0] if larger else None, base64.b64decode(packed.value))


def _convert(data: memoryview, use: ImageUse, cache: Cache, detail: bool) -> Entry:
    image = _channels(decode_image(data, None if detail else CARD_PIXELS), use)
    card = _shrunk(image, CARD_PIXELS)
    sizes = [card, _shrunk(image, DETAIL_PIXELS)] if detail and card.size != image.size else [card]
    lossless = _is_graphic(data, image)
    # Lossy coding dents the flat areas of a normal map, which shows in every reflection.
    if not lossless and use.content == "normal" and _flat_share(card) > _MOSTLY_FLAT:
        lossless = True
        sizes[0] = _in_steps(card)
    # For lossless coding, quality means effort.
    qualities = (0, 0) if lossless else _QUALITY[use.content]
    blobs = []
    for sized, quality in zip(sizes, qualities, strict=False):
        # EXIF must not be published, and glTF ignores colour profiles.
        sized.info = {}
        file = io.BytesIO()
        sized.save(file, "WEBP", lossless=lossless, quality=quality, method=1 if lossless else 2, exact=True)
        blobs.append(cache.add_blob(file.getvalue(), ".webp"))
    thumbnail = card.resize((THUMBNAIL_PIXELS,) * 2, Image.Resampling.NEAREST).convert("RGBA")
    return Entry(base64.b64encode(thumbnail.tobytes()).decode(), tuple(blobs))


def _is_graphic(data: memoryview, image: Image.Image) -> bool:
    """Palettes, pixel art and diagrams are small as they come, and lossy coding would bleed their colours.

    A photograph can be as small, but only by lossy coding, and would grow tenfold without it.
    """
    if len(data) >= _LOSSLESS_BELOW_BYTES or data[: len(_JPEG)] == _JPEG:
        return False
    return is_exact(bytes(data)) or max(image.size) <= _PALETTE_PIXELS


def _in_steps(normals: Image.Image) -> Image.Image:
    """Round each channel to steps from its commonest level, so that flat areas stay exactly as they are."""
    table = []
    for band in normals.split():
        counts = band.histogram()
        flat = counts.index(max(counts))
        steps = (round((level - flat) / _NORMAL_STEP) for level in range(256))
        table += [min(max(flat + step * _NORMAL_STEP, 0), 255) for step in steps]
    return normals.point(table)


def _flat_share(image: Image.Image) -> float:
    """The share of texels that equal their neighbour."""
    rows = image.resize((image.width, image.height // 8 or 1), Image.Resampling.NEAREST)
    changes = ImageChops.difference(rows, ImageChops.offset(rows, 1, 0)).split()
    return reduce(ImageChops.lighter, changes).histogram()[0] / (rows.width * rows.height)


def _channels(image: Image.Image, use: ImageUse) -> Image.Image:
    if image.mode.startswith("I"):
        # Converting 16-bit grey would clip it instead of scaling it.
        image = image.convert("I").point(lambda level: level / 256).convert("L")
    if use.content == "gloss":
        gloss = image.convert("RGBA").getchannel("A")
        return gloss.point([round(255 - level * use.gloss_factor) for level in range(256)]).convert("RGB")
    if image.mode == "P":
        image = image.convert("RGBA")
    mode = "RGBA" if use.alpha != "ignored" and image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _shrunk(image: Image.Image, most: int) -> Image.Image:
    size = fitted(image.size, most)
    if size == image.size:
        return image
    if image.mode == "RGBA":
        # Pillow would blacken the colour wherever alpha is 0.
        return Image.merge("RGBA", [_shrunk(band, most) for band in image.split()])
    return image.resize(size, Image.Resampling.LANCZOS, reducing_gap=1)
