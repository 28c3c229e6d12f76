"""Strips what editors and cameras leave in pictures inside an SVG: paths and places."""

import io

from PIL import Image

from sceneboard.artifacts.pictures.decoding import MOST_MEGAPIXELS

_ORIENTATION = 0x0112


def clean_picture(data: bytes) -> tuple[str, bytes]:
    """The picture's format, such as 'png', and the picture without comments, EXIF, XMP or profile."""
    try:
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF"))
        if image.width * image.height > MOST_MEGAPIXELS * 10**6:
            raise ValueError(f"a picture inside it has more than {MOST_MEGAPIXELS} megapixels")
        image.load()
        exif, file = Image.Exif(), io.BytesIO()
        exif[_ORIENTATION] = image.getexif().get(_ORIENTATION, 1)
        # A colour profile may name a person's monitor.
        image.info = {key: value for key, value in image.info.items() if key == "transparency"}
        kind, options = ("jpeg", {"quality": "keep"}) if image.format == "JPEG" else ("png", {})
        image.save(file, kind, exif=exif, **options)
    except (OSError, SyntaxError, Image.DecompressionBombError) as error:
        raise ValueError("a picture inside it is not a whole PNG, JPEG, WebP or GIF") from error
    return kind, file.getvalue()
