import base64
import io
import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.home.sites import built
from tests.snapshots import write_snapshot
from tests.viewer.shapes import ball, share_of

RED = 0
# Software WebGL is slow to start on a busy machine.
PATIENCE = 60_000


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        "scenes/quay/heron.glb": ball(texture_size=64),
        "scenes/quay/input.glb": ball(colour=(0, 0, 1)),
    }
    folder = tmp_path_factory.mktemp("scenes") / "snapshot"
    return built(write_snapshot(folder, "model,case,score\nheron,quay,0.5\n", files=files))


def hold(route):
    """Leaves the request waiting until its route is removed."""


def pixels(view):
    address = view.locator("canvas").evaluate("canvas => canvas.toDataURL()")
    return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))


def test_the_hero_draws_geometry_before_its_textures_arrive(visit, site):
    scenes = json.loads((site / "data/progressive-scenes.json").read_text())["scenes"]
    stages = next(scene["stages"] for scene in scenes if scene["model"] == "heron")
    textures = next(stage["files"] for stage in stages if stage["name"] == "textures")
    page = visit(site, width=400, routes={f"**/{path}": hold for path in textures})

    view = page.locator(".hero scene-view")
    expect(view).to_have_attribute("data-stage", "geometry", timeout=PATIENCE)
    assert share_of(pixels(view)) > 0.05
    assert share_of(pixels(view), RED) == 0

    page.unroute_all()
    expect(view).to_have_attribute("data-stage", "textures", timeout=PATIENCE)
    assert share_of(pixels(view), RED) > 0.02
    expect(view.locator(".scene-states button")).to_have_text(["Output", "Input"])
