"""A GIF, animated PNG or animated WebP keeps its frames.

It becomes an animated WebP, which any <img> plays. No script can steer that, so an output's frames are
also laid on lossless sheets.
"""

import io
import math
from collections.abc import Iterator

from PIL import Image, ImageSequence

from sceneboard.artifacts.kinds.kind import PackedFile
from sceneboard.artifacts.pictures.stills import lossless_copy, thumbnail
from sceneboard.artifacts.raster import Animation
from sceneboard.cache import Cache

MOST_FRAMES = 2000
MOST_MEGAPIXELS = 400
"""Of all frames together."""
MOST_SIDE = 4096
SHEET_SIDE = 2048
_SMALL_BYTES = 100_000
_BEFORE_A_GIF_FRAME = b"\x21\xf9\x04"


def pack_animation(opened: Image.Image, data: bytes, cache: Cache, *, with_sheets: bool) -> PackedFile:
    """One frame, and one sheet, is in memory at a time."""
    # 1. Refuse by the header. A GIF's has no count, and Pillow would walk the whole file to find it.
    count = data.count(_BEFORE_A_GIF_FRAME) if opened.format == "GIF" else getattr(opened, "n_frames", 1)
    _check_size(opened, count)

    # 2. Read the frames' lengths. The first may be only a cover, for programs that cannot animate.
    cover = int(bool(opened.info.get("default_image")))
    frames = _frames(opened)
    still = thumbnail(next(frames).convert("RGBA"), cache)
    durations = [_duration(opened), *map(_duration, frames)]

    # 3. Write the copies. A GIF of flat colours is smaller without loss, but one of a render would grow.
    is_gif, timing = opened.format == "GIF", [0] * cover + durations
    webp = _as_webp(opened, timing, lossless=is_gif)
    if is_gif and len(webp) > max(len(data), _SMALL_BYTES):
        webp = _as_webp(opened, timing, lossless=False)
    packed = PackedFile(cache.add_blob(webp, ".webp"), still, *opened.size, moves=True)
    if not with_sheets:
        return packed
    columns = min(max(SHEET_SIDE // opened.width, 1), len(durations))
    rows = min(max(SHEET_SIDE // opened.height, 1), math.ceil(len(durations) / columns))
    layout: Animation = {"durations": durations, "columns": columns, "rows": rows}
    sheets = [lossless_copy(sheet, cache) for sheet in _sheets(opened, layout)]
    return packed._replace(
        exact=sheets, raster={"width": opened.width, "height": opened.height, "animation": layout}
    )


def _as_webp(opened: Image.Image, durations: list[float], *, lossless: bool) -> bytes:
    opened.seek(0)
    encoded = io.BytesIO()
    # For lossless coding, quality means effort.
    coding = {"lossless": lossless, "quality": 25 if lossless else 86}
    opened.save(encoded, "WEBP", save_all=True, duration=durations, background=(0,) * 4, **coding)
    return encoded.getvalue()


def _check_size(opened: Image.Image, count: int) -> None:
    if max(opened.size) > MOST_SIDE:
        raise ValueError(f"it is an animation of more than {MOST_SIDE:,} pixels a side")
    if count > MOST_FRAMES:
        raise ValueError(f"it has more than {MOST_FRAMES:,} frames")
    if count * opened.width * opened.height > MOST_MEGAPIXELS * 10**6:
        raise ValueError(f"its frames have more than {MOST_MEGAPIXELS} megapixels in all")


def _frames(opened: Image.Image) -> Iterator[Image.Image]:
    """Each is `opened` itself, moved on. Pillow can rewind a PNG only from its last frame."""
    size = opened.size
    for at, frame in enumerate(ImageSequence.Iterator(opened)):
        if frame.size != size:
            raise ValueError("a frame lies outside the picture")
        _check_size(frame, at + 1)
        frame.load()
        if at or not frame.info.get("default_image"):
            yield frame


def _duration(frame: Image.Image) -> float:
    """Browsers show a frame of 10 ms or less for 100, and authors have timed their files by that."""
    stated = float(frame.info.get("duration", 0))
    return stated if stated > 10 else 100


def _sheets(opened: Image.Image, layout: Animation) -> Iterator[Image.Image]:
    columns, rows = layout["columns"], layout["rows"]
    for at, frame in enumerate(_frames(opened)):
        row, column = divmod(at % (columns * rows), columns)
        if row == column == 0:
            sheet = Image.new("RGBA", (columns * frame.width, rows * frame.height))
        sheet.paste(frame.convert("RGBA"), (column * frame.width, row * frame.height))
        if (row, column) == (rows - 1, columns - 1) or at == len(layout["durations"]) - 1:
            yield sheet
