"""The quicker ways to draw on llvmpipe give the picture that the viewer's usual way does."""

from io import BytesIO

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
RINGS = {"coarse": 8, "dense": 64}
NOTE_VIEWPORTS = """() => {
  const { viewport } = WebGL2RenderingContext.prototype;
  window.widths = [];
  WebGL2RenderingContext.prototype.viewport = function (...box) {
    widths.push(box[2]);
    viewport.apply(this, box);
  };
}"""


def drawn(folder, cache):
    """The driver, and for each ball its picture and whether that was drawn at twice the size."""
    files = [folder / f"{name}.glb" for name in RINGS]
    scenes = pack_assets(files, root=folder, cache=cache, problems=Problems(), detail=False)
    results = {}
    with open_studio(cache) as studio:
        studio._page.evaluate(NOTE_VIEWPORTS)
        for file, scene in scenes.items():
            studio.open(file, scene, Framing(scene.manifest["focus"], None))
            picture = Image.open(BytesIO(studio.picture(0, WIDTH, HEIGHT))).convert("RGBa")
            widths = studio._page.evaluate("widths.splice(0)")
            results[file.stem] = np.asarray(picture, int), 2 * WIDTH in widths
        return studio.driver, results


def test_each_way_is_used_where_it_is_quicker_and_agrees_with_swiftshader(tmp_path, monkeypatch):
    for name, rings in RINGS.items():
        (tmp_path / f"{name}.glb").write_bytes(ball(rings=rings, texture_size=64))
    cache = Cache(tmp_path / "cache")
    driver, quick = drawn(tmp_path, cache)
    if "llvmpipe" not in driver:
        pytest.skip(f"This machine draws with {driver}.")
    monkeypatch.setenv("SCENEBOARD_WEBGL", "swiftshader")
    _, usual = drawn(tmp_path, cache)

    assert {name: is_doubled for name, (_, is_doubled) in quick.items()} == {"coarse": False, "dense": True}
    for name in RINGS:
        ours, theirs = quick[name][0], usual[name][0]
        solid, shade = theirs[..., 3] == 255, (theirs[..., 3] > 8) & (theirs[..., 3] < 60)
        assert solid.mean() > 0.1 and shade.mean() > 0.02
        assert np.abs(ours - theirs)[solid].mean() < 2, name
        assert np.abs(ours - theirs)[shade].mean() < 2, name
