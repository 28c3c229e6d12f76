"""A comparison video and its poster keep the colours that were drawn."""

import shutil
import subprocess
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from sceneboard.rendering.encoding import side_by_side, to_clip

COLOURS = [(200, 40, 40), (40, 160, 60), (30, 60, 200), (238, 235, 228)]
SIZE = (64, 48)


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")
def test_each_tile_has_its_place_and_its_colour(tmp_path):
    clips = [tmp_path / f"{index}.mp4" for index in range(len(COLOURS))]
    for clip, colour in zip(clips, COLOURS, strict=True):
        Image.new("RGB", SIZE, colour).save(jpeg := BytesIO(), "JPEG", quality=93)
        clip.write_bytes(to_clip("ffmpeg", [jpeg.getvalue()] * 3))
    video, poster = side_by_side("ffmpeg", clips, SIZE)

    (tmp_path / "video.mp4").write_bytes(video)
    decode = ["ffmpeg", "-v", "error", "-i", "video.mp4", "-frames:v", "1", "frame.png"]
    subprocess.run(decode, cwd=tmp_path, check=True)
    for file in (tmp_path / "frame.png", BytesIO(poster)):
        middles = np.asarray(Image.open(file), int)[24::48, 32::64].reshape(-1, 3)
        assert np.abs(middles - COLOURS).max() <= 5
