"""Decodes texture images."""

import io
import math
from typing import BinaryIO, cast

from PIL import (
    AvifImagePlugin,
    Image,
    JpegImagePlugin,
    PngImagePlugin,
    UnidentifiedImageError,
    WebPImagePlugin,
)

from sceneboard.artifacts.gltf.limits import MOST_MEGAPIXELS

_KTX2 = b"\xabKTX 20\xbb"
_PNG = b"\x89PNG"
_PNG_BIT_DEPTH_AT = 24
# Naming the formats' modules spares Pillow from importing all the others.
_FORMATS = [
    str(reader.format)
    for reader in (
        PngImagePlugin.PngImageFile,
        JpegImagePlugin.JpegImageFile,
        WebPImagePlugin.WebPImageFile,
        AvifImagePlugin.AvifImageFile,
    )
]


class ImageTooLarge(Exception):
    pass


class _Reader(io.BufferedIOBase):
    """As BytesIO, but it copies only what is read, which of most PNGs is the header."""

    def __init__(self, data: memoryview) -> None:
        self._data, self._at = data, 0

    def read(self, size: int | None = -1) -> bytes:
        part = self._data[self._at :][: None if size is None or size < 0 else size]
        self._at += len(part)
        return bytes(part)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = max(offset + (0, self._at, len(self._data))[whence], 0)
        return self._at


def is_exact(data: bytes) -> bool:
    """Whether an image file holds the very texels that were saved, as PNG and lossless WebP do."""
    return data.startswith(_PNG) or (data.startswith(b"RIFF") and b"VP8L" in data)


def decode_image(data: memoryview, enough: int | None) -> Image.Image:
    """Decode a texture. To save time, a JPEG or PNG may come out as small as `enough` px.

    Raises ImageTooLarge, or ValueError for data that is no picture.
    """
    if data[: len(_KTX2)] == _KTX2:
        return _from_ktx2(bytes(data))
    try:
        image = Image.open(cast(BinaryIO, _Reader(data)), formats=_FORMATS)
        _check_size(*image.size)
        if image.format == "PNG" and image.mode in ("RGB", "RGBA") and _is_plain_png(image, data):
            return _from_plain_png(data, image, enough)
        if enough:
            image.draft(None, fitted(image.size, enough))
        image.load()
    except Image.DecompressionBombError as error:
        raise ImageTooLarge from error
    except UnidentifiedImageError as error:
        raise ValueError("its format is unknown") from error
    except (OSError, SyntaxError, RuntimeError) as error:
        raise ValueError(error) from error
    return image


def fitted(size: tuple[int, int], most: int) -> tuple[int, int]:
    """A width and height, shrunk in proportion until neither is over `most`."""
    scale = min(1, most / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _is_plain_png(header: Image.Image, data: memoryview) -> bool:
    return data[_PNG_BIT_DEPTH_AT] == 8 and not header.info.keys() & {"transparency", "loop"}


def _from_plain_png(data: memoryview, header: Image.Image, enough: int | None) -> Image.Image:
    """Most of a large scene's time goes here. libvips shrinks as it decodes, and lets other threads run."""
    import pyvips

    # The pool already fills the cores, and no image is read twice.
    pyvips.concurrency_set(1)
    pyvips.cache_set_max(0)
    factor = math.gcd(*header.size, max(header.size) // enough or 1) if enough else 1
    try:
        file = pyvips.Source.new_from_memory(data)
        image = pyvips.Image.pngload_source(file, access="sequential", fail_on="error")
        image = image.shrink(factor, factor) if factor > 1 else image
        return Image.frombytes(header.mode, (image.width, image.height), image.write_to_memory())
    except pyvips.Error as error:
        raise ValueError("the PNG is damaged or cut short") from error


def _from_ktx2(data: bytes) -> Image.Image:
    import opengl_basisu

    texture = opengl_basisu.open(data)
    _check_size(texture.width, texture.height)
    pixels = texture.transcode(opengl_basisu.Target.RGBA8).data
    return Image.fromarray(pixels.reshape(texture.height, texture.width, 4))


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_MEGAPIXELS * 10**6:
        raise ImageTooLarge
