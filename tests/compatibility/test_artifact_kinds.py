"""Each kind of artifact in Firefox and WebKit."""

import shutil
import subprocess

import nibabel
import numpy as np
import pytest

from tests.artifacts.media_files import flat_png
from tests.snapshots import write_snapshot
from tests.splats.cubes import two_tone
from tests.splats.writers import ply
from tests.viewer.shapes import ball

pytestmark = pytest.mark.slow

KINDS = ("mesh", "points", "splats", "volume", "picture", "video", "text")
DRAWN = 'scene-view[data-state="ready"]:not([aria-busy="true"])'
CANVAS_COLOURS = """new Set(new Uint32Array(((canvas) =>
  canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer
)(document.querySelector("%s canvas")))).size"""


def green(red, green, blue):
    return (green > red + 70) & (green > blue + 70)


def magenta(red, green, blue):
    return (red > green + 70) & (blue > green + 40)


@pytest.fixture(scope="module")
def cases(publish, tmp_path_factory):
    """A case for each kind. All but the volume and the text are green."""
    points = np.random.default_rng(0).uniform(size=(5000, 3))
    blob = 100 - np.linalg.norm(np.indices((24, 24, 24)) - 11.5, axis=0) * 10
    files = {
        "scenes/mesh/heron.glb": ball((0, 1, 0)),
        "scenes/points/heron.xyz": "".join(f"{x:.3f} {y:.3f} {z:.3f} 0 220 0\n" for x, y, z in points),
        "scenes/splats/heron.ply": ply(two_tone()),
        "scenes/volume/heron.nii": nibabel.Nifti1Image(blob.clip(0).astype(np.int16), np.eye(4)).to_bytes(),
        "outputs/picture/heron/view.png": flat_png("lime", (64, 48)),
        "outputs/text/heron/answer.py": "import bpy",
    }
    rows = [{"model": "heron", "case": kind, "score": 1} for kind in KINDS]
    folder = write_snapshot(tmp_path_factory.mktemp("kinds"), rows, {"sample": True}, files)
    if shutil.which("ffmpeg"):
        (folder / "outputs/video/heron").mkdir(parents=True)
        make = "ffmpeg -v error -f lavfi -i color=lime:size=320x240:duration=3 -pix_fmt yuv420p orbit.mp4"
        subprocess.run(make.split(), cwd=folder / "outputs/video/heron", check=True)
    return publish(folder) + "cases.html?case="


@pytest.mark.parametrize("kind", ["mesh", "points", "splats"])
def test_a_scene_is_drawn(reader, cases, kind):
    reader.open(cases + kind)
    reader.find(DRAWN)
    reader.sees_colour(green)


def test_a_volume_is_drawn_and_sliced(reader, cases):
    reader.open(cases + "volume")
    reader.find(DRAWN)
    reader.until(CANVAS_COLOURS % "scene-view" + " > 30")
    reader.click("button.inspect")
    reader.find(".inspector-slices canvas")
    reader.until(CANVAS_COLOURS % ".inspector-slices" + " > 10")
    reader.find(f"dialog {DRAWN}")


def test_a_picture_is_shown(reader, cases):
    reader.open(cases + "picture")
    reader.sees_colour(green)


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg makes the video")
def test_a_video_is_shown_and_plays(reader, cases, request):
    reader.open(cases + "video")
    reader.sees_colour(green)
    if request.node.callspec.params["driver"] == "webkit":
        request.applymarker(
            pytest.mark.xfail(reason="WebKitGTK can stall when a video's rate changes", strict=False)
        )
    reader.until("document.querySelector('.transport [type=range]').valueAsNumber > 0.5")
    reader.click('.transport [aria-label="Pause"]')
    reader.find('.transport [aria-label="Play"]')
    reader.open(cases.replace("cases.html", "gallery/index.html") + "video")
    reader.sees_colour(green)


def test_a_text_is_shown(reader, cases):
    reader.open(cases + "text")
    reader.sees(".case-panel", "import bpy")


def test_the_inspector_selects_a_part_and_back_closes_it(reader, cases):
    reader.open(cases + "mesh")
    reader.click("button.inspect")
    reader.find(".inspector-list")
    reader.find(f"dialog {DRAWN}")
    reader.click("dialog scene-view canvas")
    reader.sees_colour(magenta, least=10_000)
    reader.value("history.back()")
    reader.until("!document.querySelector('dialog') && location.search.includes('case=mesh')")
