"""Turns the studio's frames into WebP pictures and MP4 videos."""

import subprocess
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from PIL import Image

from sceneboard.problems import CheckFailed

FRAME_RATE = 24


def to_webp(png: bytes) -> bytes:
    """The sky stays transparent, so that one picture suits the light theme and the dark."""
    encoded = BytesIO()
    Image.open(BytesIO(png)).save(encoded, "WEBP", quality=80, alpha_quality=80, method=4)
    return encoded.getvalue()


def to_mp4(ffmpeg: str, jpegs: Iterable[bytes]) -> bytes:
    """H.264 in the form that every browser plays, and can start before it has the whole file."""
    with TemporaryDirectory() as scratch, TemporaryFile() as log:
        video = Path(scratch, "video.mp4")
        source = ["-f", "image2pipe", "-c:v", "mjpeg", "-framerate", str(FRAME_RATE), "-i", "-"]
        colours = ["-vf", "scale=out_range=tv:out_color_matrix=bt709,format=yuv420p", "-colorspace", "bt709"]
        codec = ["-c:v", "libx264", "-crf", "27", "-movflags", "+faststart"]
        command = [ffmpeg, "-loglevel", "error", *source, *colours, *codec, str(video)]
        # If ffmpeg stops reading, its own message says why.
        with (
            suppress(BrokenPipeError),
            subprocess.Popen(command, stdin=subprocess.PIPE, stderr=log) as encoder,
        ):
            assert encoder.stdin is not None
            encoder.stdin.writelines(jpegs)
        if encoder.returncode:
            log.seek(0)
            reason = log.read().decode(errors="replace").strip()
            raise CheckFailed(
                f"ffmpeg failed: {reason}\n  Fix: install one with libx264, or pass --no-videos."
            )
        return video.read_bytes()
