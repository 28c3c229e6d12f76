"""Finds and reads the pictures that an OBJ or PLY file names."""

import io
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

from sceneboard.artifacts.geometry import check_count
from sceneboard.artifacts.gltf.limits import MOST_MEGAPIXELS
from sceneboard.artifacts.source import Source

if TYPE_CHECKING:
    from PIL.Image import Image


def find_named(reference: str, source: Source, folder: Path | None = None) -> Path:
    """The file that is named from `folder`, or else from the scene's own. Raises InputError as `use` does.

    Of an absolute path, which is a place on the author's disk, only the file's name counts.
    """
    named = PureWindowsPath(reference.strip('"'))
    relative = named.name if named.anchor else named.as_posix()
    places = [each / relative for each in (folder, source.path.parent) if each]
    return source.use(next(filter(source.exists, places), places[0]))


def read_texture(path: Path, opacity: Path | None = None) -> bytes:
    """A picture as PNG or JPEG. `opacity` is a picture whose alpha or brightness becomes its alpha."""
    image = _opened(path)
    if opacity in (None, path) and image.format in ("PNG", "JPEG"):
        return path.read_bytes()
    image = image.convert("RGBA")
    if opacity and opacity != path:
        mask = _opened(opacity)
        alpha = mask.convert("RGBA").getchannel("A")
        image.putalpha((mask.convert("L") if alpha.getextrema()[0] == 255 else alpha).resize(image.size))
    return as_png(image)


def is_normal_map(picture: bytes) -> bool:
    """Most normals point straight out, which is a light blue. A map of heights is grey."""
    from PIL import Image, ImageStat

    red, green, blue = ImageStat.Stat(Image.open(io.BytesIO(picture)).convert("RGB")).mean
    return blue > max(red, green) + 32


def as_png(image: "Image") -> bytes:
    """Barely compressed, since the packer encodes it again."""
    data = io.BytesIO()
    image.convert("RGBA").save(data, "PNG", compress_level=1)
    return data.getvalue()


def _opened(path: Path) -> "Image":
    from PIL import Image, UnidentifiedImageError

    try:
        image = Image.open(
            io.BytesIO(path.read_bytes()),
            formats=("PNG", "JPEG", "WEBP", "BMP", "TIFF", "GIF", "DDS", "PPM", "AVIF", "TGA"),
        )
    except UnidentifiedImageError:
        raise ValueError(f"its texture {path.name} is damaged, or is no picture") from None
    check_count(image.width * image.height, MOST_MEGAPIXELS * 10**6, f"pixels in {path.name}")
    return image
