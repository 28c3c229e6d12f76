"""The pictures that a task brings, and those that a run keeps."""

import io
from pathlib import Path

from PIL import Image

from sceneboard.cache import content_hash
from sceneboard.files import check_readable
from sceneboard.model.trial import FRAMES
from sceneboard.problems import InputError, Problem
from sceneboard.writing import write_whole

MOST_MEGABYTES = 50
_PNG = b"\x89PNG\r\n\x1a\n"


def read_png(path: Path) -> bytes:
    """Its own bytes, so that every model sees the very picture that the benchmark published."""
    check_readable(path, MOST_MEGABYTES)
    if not (data := path.read_bytes()).startswith(_PNG):
        raise InputError(Problem(path, "", "this is not a PNG picture.", "download or save it again."))
    return data


def keep_frame(picture: bytes, snapshot: Path) -> str:
    """Store a picture of a step, and give its path in the snapshot."""
    frame = _as_frame(picture)
    name = f"{FRAMES}/{content_hash(frame)}.webp"
    write_whole(snapshot / name, frame)
    return name


def frame_of(path: Path) -> bytes:
    """A picture's file, as a snapshot stores it."""
    check_readable(path, MOST_MEGABYTES)
    try:
        return _as_frame(path.read_bytes())
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(Problem(path, "", "this is not a whole picture.", "copy it again.")) from error


def _as_frame(picture: bytes) -> bytes:
    encoded = io.BytesIO()
    Image.open(io.BytesIO(picture)).save(encoded, "WEBP", quality=80, method=2)
    return encoded.getvalue()
