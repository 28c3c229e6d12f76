"""Pictures and animations. The site gets WebP copies, with none of the source's metadata."""

from pathlib import Path
from typing import TYPE_CHECKING

from sceneboard.artifacts.kinds.flat import FlatKind
from sceneboard.artifacts.kinds.kind import PackedFile
from sceneboard.artifacts.source import Source
from sceneboard.cache import Cache

if TYPE_CHECKING:
    from PIL.Image import Image

_PNG_BIT_DEPTH = 24
"""Where its header holds it. Pillow reads 16 bits of colour as 8, and does not say so."""


class PictureKind(FlatKind):
    id = "picture"
    suffixes = (".png", ".jpg", ".jpeg", ".webp", ".gif")
    is_output = False
    recipe = 3
    fix = "export it again as PNG, JPEG or WebP, or a long animation as MP4."

    def open(self, source: Source) -> "Image":
        """Upright, at its own size and bit depth. Of an animation, the first frame."""
        from PIL import ImageOps

        from sceneboard.artifacts.pictures.decoding import decoding

        with self.reading(source.use(source.path)) as data, decoding(data) as opened:
            return ImageOps.exif_transpose(opened)

    def convert(self, data: bytes, cache: Cache) -> PackedFile:
        return _pack(data, cache, is_output=False)

    def convert_output(self, data: bytes, cache: Cache, path: Path) -> PackedFile:
        return _pack(data, cache, is_output=True)


def _pack(data: bytes, cache: Cache, *, is_output: bool) -> PackedFile:
    from sceneboard.artifacts.pictures import animations, stills
    from sceneboard.artifacts.pictures.decoding import decoding

    with decoding(data) as opened:
        # A phone's JPEG may hold a second picture, such as a gain map, which is no frame.
        if opened.format != "MPO" and getattr(opened, "is_animated", False):
            return animations.pack_animation(opened, data, cache, with_sheets=is_output)
        if is_output:
            return stills.pack_output(opened, data[_PNG_BIT_DEPTH] if opened.format == "PNG" else 8, cache)
        return stills.pack_figure(opened, cache)
