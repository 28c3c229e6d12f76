"""The quicker ways to draw on llvmpipe give the picture that the viewer's usual way does."""

from io import BytesIO
from typing import NamedTuple

import numpy as np
import pytest
from PIL import Image

from sceneboard.artifacts.packing import pack_assets
from sceneboard.browser.studio import Framing, open_studio
from sceneboard.cache import Cache
from sceneboard.problems import Problems
from tests.viewer.shapes import ball

pytestmark = pytest.mark.browser
WIDTH, HEIGHT = 120, 90
BALLS = {
    "coarse": {"rings": 8},
    "cut-out": {"rings": 8, "cut_out": True},
    "dense": {"rings": 64},
}
NOTE_VIEWPORTS = """() => {
  const { viewport } = WebGL2RenderingContext.prototype;
  window.widths = [];
  WebGL2RenderingContext.prototype.viewport = function (...box) {
    widths.push(box[2]);
    viewport.apply(this, box);
  };
}"""


class Drawn(NamedTuple):
    picture: np.ndarray
    is_doubled: bool
    video_frames: np.ndarray


def pixels(data, mode):
    return np.asarray(Image.open(BytesIO(data)).convert(mode), int)


def drawn(folder, cache):
    """The driver, and what it drew of each ball."""
    files = [folder / f"{name}.glb" for name in BALLS]
    scenes = pack_assets(files, root=folder, cache=cache, problems=Problems(), detail=False)
    results = {}
    with open_studio(cache) as studio:
        studio._page.evaluate(NOTE_VIEWPORTS)
        for file, scene in scenes.items():
            studio.open(file, scene, Framing(scene.manifest["focus"], None))
            studio._page.evaluate("widths.length = 0")
            picture = pixels(studio.picture(0, WIDTH, HEIGHT), "RGBa")
            is_doubled = 2 * WIDTH in studio._page.evaluate("widths")
            frames = [pixels(frame, "L") for frame in studio.orbit("", 3, WIDTH, HEIGHT)]
            results[file.stem] = Drawn(picture, is_doubled, np.array(frames))
        return studio.driver, results


@pytest.fixture(scope="module")
def both_ways(tmp_path_factory):
    folder = tmp_path_factory.mktemp("balls")
    for name, shape in BALLS.items():
        (folder / f"{name}.glb").write_bytes(ball(texture_size=64, **shape))
    cache = Cache(folder / "cache")
    driver, quick = drawn(folder, cache)
    if "llvmpipe" not in driver:
        pytest.skip(f"This machine draws with {driver}.")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SCENEBOARD_WEBGL", "swiftshader")
        return quick, drawn(folder, cache)[1]


def test_only_a_dense_scene_is_drawn_at_twice_the_size(both_ways):
    assert [name for name, own in both_ways[0].items() if own.is_doubled] == ["dense"]


@pytest.mark.parametrize("name", ["coarse", "dense"])
def test_a_picture_agrees_with_swiftshader(both_ways, name):
    ours, theirs = (way[name].picture for way in both_ways)
    solid, shade = theirs[..., 3] == 255, (theirs[..., 3] > 8) & (theirs[..., 3] < 60)
    assert solid.mean() > 0.1 and shade.mean() > 0.02
    assert np.abs(ours - theirs)[solid].mean() < 2
    assert np.abs(ours - theirs)[shade].mean() < 2


@pytest.mark.parametrize("name", ["coarse", "cut-out"])
def test_a_video_has_its_own_scenes_shade_on_the_floor(both_ways, name):
    ours, theirs = (way[name].video_frames for way in both_ways)
    darkening = np.median(theirs, axis=2, keepdims=True) - theirs
    shade = (darkening > 8) & (darkening < 50)
    assert shade.mean() > 0.02
    assert np.abs(ours - theirs)[shade].mean() < 2
