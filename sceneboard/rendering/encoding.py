"""Turns the studio's frames into WebP pictures and MP4 videos."""

import subprocess
from collections.abc import Iterable, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from PIL import Image

from sceneboard.problems import CheckFailed

FRAME_RATE = 24

_VIDEO_COLOURS = "scale=out_range=tv:out_color_matrix=bt709,format=yuv420p"
# A JPEG cannot name its matrix, and a recent ffmpeg would keep the video's.
_JPEG_COLOURS = (
    "scale=in_color_matrix=bt709:flags=accurate_rnd+full_chroma_int,format=rgb24,"
    "scale=out_range=pc:out_color_matrix=bt601,format=yuvj420p"
)
# The same SSIM as x264's usual preset at 27, in two thirds of the time and with a twentieth more bytes.
_H264 = ("-c:v", "libx264", "-colorspace", "bt709", "-preset", "faster", "-crf", "26.5")


def to_webp(png: bytes) -> bytes:
    """The sky stays transparent, so that one picture suits the light theme and the dark."""
    encoded = BytesIO()
    # The same SSIM as method 3 at quality 80, in half the time and with a tenth more bytes.
    Image.open(BytesIO(png)).save(encoded, "WEBP", quality=82, alpha_quality=80, method=2)
    return encoded.getvalue()


def to_clip(ffmpeg: str, jpegs: Iterable[bytes]) -> bytes:
    """One tile's frames in one file, as they are."""
    with TemporaryDirectory() as scratch:
        clip = Path(scratch, "clip.mp4")
        source = ["-f", "image2pipe", "-c:v", "mjpeg", "-framerate", str(FRAME_RATE), "-i", "-"]
        _run([ffmpeg, *source, "-c:v", "copy", clip], jpegs)
        return clip.read_bytes()


def side_by_side(ffmpeg: str, clips: Sequence[Path], tile: tuple[int, int]) -> tuple[bytes, bytes]:
    """Two or more clips in a grid, and its first frame as a JPEG.

    The video is H.264 in the form that every browser plays, and can start before it has the whole file.
    """
    columns = 2 if len(clips) in (2, 4) else 3
    corners = (f"{index % columns * tile[0]}_{index // columns * tile[1]}" for index in range(len(clips)))
    tiles = [f"[tile{index}]" for index in range(len(clips))]
    filters = [
        *(f"[{index}]{_VIDEO_COLOURS}{name}" for index, name in enumerate(tiles)),
        f"{''.join(tiles)}xstack=inputs={len(clips)}:layout={'|'.join(corners)}:fill=white[grid]",
        "[grid]split[video][first]",
        f"[first]trim=end_frame=1,{_JPEG_COLOURS}[poster]",
    ]
    with TemporaryDirectory() as scratch:
        video, poster = Path(scratch, "video.mp4"), Path(scratch, "poster.jpg")
        sources: list[str | Path] = [part for clip in clips for part in ("-i", clip.absolute())]
        to_video = ["-map", "[video]", *_H264, "-movflags", "+faststart", str(video)]
        to_poster = ["-map", "[poster]", "-q:v", "2", "-update", "1", str(poster)]
        _run([ffmpeg, *sources, "-filter_complex", ";".join(filters), *to_video, *to_poster])
        return video.read_bytes(), poster.read_bytes()


def _run(command: Sequence[str | Path], given: Iterable[bytes] = ()) -> None:
    quietly = [command[0], "-loglevel", "error", *command[1:]]
    with TemporaryFile() as log:
        # If ffmpeg stops reading, its own message says why.
        with (
            suppress(BrokenPipeError),
            subprocess.Popen(quietly, stdin=subprocess.PIPE, stderr=log) as encoder,
        ):
            assert encoder.stdin is not None
            encoder.stdin.writelines(given)
        if encoder.returncode:
            log.seek(0)
            reason = log.read().decode(errors="replace").strip()
            raise CheckFailed(
                f"ffmpeg failed: {reason}\n  Fix: install one with libx264, or pass --no-videos."
            )
