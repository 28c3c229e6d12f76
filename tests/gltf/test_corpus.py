"""Real models: the validator finds no new error, and the renders match."""

import pytest

from benchmarks.likeness import open_stage, overlap, ssim
from sceneboard import pack
from tests.gltf.models import Glb, validator_errors

pytestmark = pytest.mark.slow

# The least SSIM, over drawn pixels only.
MODELS = {
    "alpha-modes.glb": 0.96,
    "bridge-garden.glb": 0.98,
    "chess-board.glb": 0.98,
    "dream-apartment.glb": 0.99,
    "fox.glb": 0.99,
    "gpu-instancing/*.gltf": 0.99,
    "hotel-room.glb": 0.98,
    "jungle/*.gltf": 0.98,
    "kenney-city/**/*garage.glb": 0.99,
    "knight.glb": 0.99,
    # One unlit, busy photograph with no mipmaps, so every loss of its coding reaches the screen.
    "ktx2-tile.glb": 0.94,
    "littlest-tokyo.glb": 0.96,
    "mixer.glb": 0.98,
    "morph-stress.glb": 0.99,
    "normal-tangent.glb": 0.975,
    "primitive-modes.glb": 0.99,
    "room.glb": 0.99,
    "sheen-cloth.glb": 0.99,
    "sparse-accessor/*.gltf": 0.99,
    "sparse-morph/*.gltf": 0.99,
    "texture-transform/*.gltf": 0.99,
    "water-bottles/*.gltf": 0.97,
}

# The bytes of `gltf-transform optimize` 4.5.1 with every triangle, for the models that come closest to them.
PEER_BYTES = {"alpha-modes.glb": 118_716, "normal-tangent.glb": 66_020, "room.glb": 314_976}


@pytest.mark.parametrize("name", PEER_BYTES)
def test_a_model_packs_no_larger_than_the_peers_file(corpus, tmp_path, name):
    assert sum(pack(corpus / "gltf" / name, tmp_path).stage_bytes.values()) <= PEER_BYTES[name]


@pytest.fixture(scope="module")
def stage(browser):
    with open_stage(browser) as opened:
        yield opened


@pytest.fixture(scope="module", params=MODELS)
def model(request, corpus, tmp_path_factory):
    (source,) = (corpus / "gltf").glob(request.param)
    folder = tmp_path_factory.mktemp("packed")
    return source, pack(source, folder), folder, MODELS[request.param]


def test_the_validator_finds_no_new_error(model):
    source, scene, folder, _ = model
    meshes = [*scene.files("preview"), *scene.files("geometry")]
    plain = [Glb(folder / name).decompressed(folder / f"{name}.plain.glb") for name in meshes]
    before, *after = validator_errors(source, *(folder / name for name in scene.blobs), *plain)
    assert set().union(*after) <= before


def test_the_renders_match(model, stage):
    source, scene, folder, least = model
    box = scene.manifest["focus"]
    stage.show_source(source)
    picture = stage.draw(box)
    if scene.files("preview"):
        silhouettes = stage.silhouettes(box)
        stage.show_packed(scene, folder, "preview")
        assert overlap(silhouettes, stage.silhouettes(box)) > 0.97
    stage.show_packed(scene, folder, "textures")
    assert ssim(picture, stage.draw(box)) > least
