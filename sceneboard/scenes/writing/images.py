"""Shrinks texture images to WebP, and finds their mean colour."""

import io
from typing import Literal, NamedTuple

import numpy as np
from PIL import (
    AvifImagePlugin,
    Image,
    JpegImagePlugin,
    PngImagePlugin,
    UnidentifiedImageError,
    WebPImagePlugin,
)

from sceneboard.cache import Cache, Entry, content_hash
from sceneboard.scenes.limits import MOST_MEGAPIXELS
from sceneboard.scenes.reading.accessors import Array
from sceneboard.scenes.reading.source import Source

CARD_PIXELS = 512
DETAIL_PIXELS = 2048
_QUALITY = {"colour": 84, "data": 80, "normal": 88, "gloss": 80}
# Palettes, pixel art and diagrams are small as they come, and lossy coding would bleed their colours.
_LOSSLESS_BELOW_BYTES = 32_000
_KTX2 = b"\xabKTX 20\xbb"
# Naming the formats' modules spares Pillow from importing all the others.
_FORMATS = [
    PngImagePlugin.PngImageFile.format,
    JpegImagePlugin.JpegImageFile.format,
    WebPImagePlugin.WebPImageFile.format,
    AvifImagePlugin.AvifImageFile.format,
]


class ImageUse(NamedTuple):
    image: int
    content: Literal["colour", "data", "normal", "gloss"]
    alpha: Literal["ignored", "cutout", "blend", "data"] = "ignored"
    gloss_factor: float = 1.0


class PackedImage(NamedTuple):
    card: str
    detail: str | None
    """Blob names. An image that a card shows whole has no detail."""
    mean: list[float]
    """Linear RGBA."""


def pack_image(source: Source, use: ImageUse, cache: Cache, recipe: int, detail: bool) -> PackedImage:
    entry, place = source.item("images", use.image), f"images[{use.image}]"
    with source.reading(place):
        if "uri" in entry:
            data = source.resolve(entry["uri"], place)
        else:
            data = source.span(source.item("bufferViews", entry["bufferView"]), place)

    def convert() -> Entry:
        try:
            return _convert(bytes(data), use, cache, detail)
        except (_TooLarge, Image.DecompressionBombError) as error:
            message = f"the image is larger than the limit of {MOST_MEGAPIXELS} megapixels."
            raise source.fault(place, message, "scale it down to 8192 px or less.") from error
        except (_Unreadable, SyntaxError, ValueError) as error:
            fix = "save it again as PNG, JPEG, WebP, AVIF or KTX2."
            raise source.fault(place, f"the image cannot be read: {error}.", fix) from error

    packed = cache.remember(("texture", recipe, content_hash(data), *use[1:], detail), convert)
    source.release_pages()
    return PackedImage(packed.blobs[0], packed.blobs[1] if len(packed.blobs) > 1 else None, packed.value)


def one_pixel_png(mean: list[float], use: ImageUse) -> bytes:
    """What stands in for an image until it arrives."""
    colour = np.array([0.5, 0.5, 1, 1] if use.content == "normal" else mean)
    if use.content == "colour":
        colour[:3] = np.interp(colour[:3], _LINEAR, _LEVELS)
    file = io.BytesIO()
    Image.new("RGBA", (1, 1), tuple(round(255 * part) for part in colour)).save(file, "PNG")
    return file.getvalue()


class _TooLarge(Exception):
    pass


class _Unreadable(Exception):
    pass


_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)


def _convert(data: bytes, use: ImageUse, cache: Cache, detail: bool) -> Entry:
    image, longest = _decode(data, DETAIL_PIXELS if detail else CARD_PIXELS)
    lossless = len(data) < _LOSSLESS_BELOW_BYTES and image.format != "JPEG"
    image = _channels(image, use)
    card = _shrunk(image, CARD_PIXELS)
    sizes = [card, _shrunk(image, DETAIL_PIXELS)] if detail and longest > CARD_PIXELS else [card]
    blobs = []
    for sized in sizes:
        # EXIF must not be published, and glTF ignores colour profiles.
        sized.info = {}
        file = io.BytesIO()
        sized.save(file, "WEBP", lossless=lossless, quality=_QUALITY[use.content], method=2, exact=True)
        blobs.append(cache.add_blob(file.getvalue(), ".webp"))
    return Entry(_mean(card, use).round(4).tolist(), tuple(blobs))


def _decode(data: bytes, wanted: int) -> tuple[Image.Image, int]:
    """The image, and its longest side as stored. A JPEG is decoded no larger than it must be."""
    if data.startswith(_KTX2):
        image = _from_ktx2(data)
        return image, max(image.size)
    try:
        image = Image.open(io.BytesIO(data), formats=[name for name in _FORMATS if name])
        _check_size(*image.size)
        longest = max(image.size)
        if wanted == CARD_PIXELS:
            image.draft(None, _fitted(image.size, wanted))
        # One call to the decoder, so that the thread seldom waits for the interpreter.
        image.decodermaxblock = len(data)
        image.load()
    except UnidentifiedImageError as error:
        raise _Unreadable("its format is unknown") from error
    except OSError as error:
        raise _Unreadable(error) from error
    return image, longest


def _from_ktx2(data: bytes) -> Image.Image:
    import opengl_basisu

    try:
        texture = opengl_basisu.open(data)
        _check_size(texture.width, texture.height)
        pixels = texture.transcode(opengl_basisu.Target.RGBA8).data
    except opengl_basisu.BasisuError as error:
        raise _Unreadable(error) from error
    return Image.fromarray(pixels.reshape(texture.height, texture.width, 4))


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_MEGAPIXELS * 10**6:
        raise _TooLarge


def _channels(image: Image.Image, use: ImageUse) -> Image.Image:
    if image.mode.startswith("I"):
        # Converting 16-bit grey would clip it instead of scaling it.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if use.content == "gloss":
        gloss = image.convert("RGBA").getchannel("A")
        return gloss.point([round(255 - level * use.gloss_factor) for level in range(256)]).convert("RGB")
    if image.mode == "P":
        image = image.convert("RGBA")
    mode = "RGBA" if use.alpha != "ignored" and image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _fitted(size: tuple[int, int], most: int) -> tuple[int, int]:
    scale = min(1, most / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _shrunk(image: Image.Image, most: int) -> Image.Image:
    size = _fitted(image.size, most)
    if size == image.size:
        return image
    if image.mode == "RGBA":
        # Pillow would blacken the colour wherever alpha is 0.
        return Image.merge("RGBA", [_shrunk(band, most) for band in image.split()])
    return image.resize(size, Image.Resampling.LANCZOS, reducing_gap=1)


def _mean(image: Image.Image, use: ImageUse) -> Array:
    sample = image.resize(_fitted(image.size, 61), Image.Resampling.NEAREST).convert("RGBA")
    pixels = np.asarray(sample).reshape(-1, 4)
    colour, alpha = (_LINEAR if use.content == "colour" else _LEVELS)[pixels[:, :3]], _LEVELS[pixels[:, 3]]
    seen = alpha + 1e-6 if use.alpha in ("cutout", "blend") else None
    # A mean alpha below the cutoff would hide the whole surface.
    return np.append(np.average(colour, 0, seen), 1 if use.alpha == "cutout" else alpha.mean())
