import shutil

import pytest
from playwright.sync_api import expect

import sceneboard
from sceneboard.browser.host import host
from tests.snapshots import write_snapshot

MODELS = {"draco": "room.glb", "meshopt": "bridge-garden.glb", "skinned": "fox.glb"}
DRAWN_SHARE = """canvas => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((level, at) => at % 4 === 3 && level === 255).length / (data.length / 4);
}"""


@pytest.mark.slow
def test_a_snapshot_of_real_models_builds_and_shows_them(corpus, browser, tmp_path):
    snapshot = write_snapshot(
        tmp_path / "snapshot", [{"model": model, "case": "x", "score": 1} for model in MODELS]
    )
    (snapshot / "scenes/x").mkdir(parents=True)
    for model, name in MODELS.items():
        shutil.copy(corpus / "gltf" / name, snapshot / f"scenes/x/{model}.glb")
    sceneboard.build(snapshot, tmp_path / "site", tmp_path / "cache")

    with host(tmp_path / "site") as address, browser.new_page(viewport={"width": 600, "height": 900}) as page:
        for model in MODELS:
            page.goto(f"{address}cases.html?models={model}")
            expect(page.locator("scene-view")).to_have_attribute("data-stage", "textures", timeout=120_000)
            assert page.locator("scene-view canvas").evaluate(DRAWN_SHARE) > 0.03
