import gc
import subprocess
import sys

import numpy as np
import pytest

from sceneboard import pack
from sceneboard.artifacts.gltf import StageSizes, pack_scenes
from sceneboard.artifacts.gltf.writing import geometry
from sceneboard.cache import Cache
from sceneboard.problems import InputError, Problems
from tests.gltf.models import Glb, Model, encoded, noise, validator_errors


def version(path, seed):
    """An agent's version of a case: most of the same assets, placed its own way, and one mesh of its own."""
    model, random = Model(), np.random.default_rng(seed)
    materials = [model.material(encoded(noise(n))) for n in range(4)]
    for asset in [*random.permutation(20)[:18], 100 + seed]:
        mesh = model.hill(asset, side=40, material=materials[asset % 4])
        model.place(mesh, translation=(9 * random.random(3)).tolist())
    return model.write(path)


def pack_all(paths, folder, cache="cache"):
    problems = Problems()
    scenes = pack_scenes(paths, root=folder, cache=Cache(folder / cache), problems=problems, detail=True)
    problems.raise_if_any()
    return scenes


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    paths = [version(folder / "case" / f"agent-{n}.glb", n) for n in range(10)]
    return folder, paths, pack_all(paths, folder)


def test_ten_versions_store_their_assets_once_in_few_files(site, tmp_path):
    _, paths, scenes = site
    alone = pack(paths[0], tmp_path).stage_bytes
    for stage, most in (("geometry", 2.3), ("textures", 1.01)):
        stored = {name: size for scene in scenes.values() for name, size in scene.files(stage).items()}
        assert sum(stored.values()) < most * alone[stage]
        assert scenes[paths[0]].stage_bytes[stage] < 1.2 * alone[stage]
        assert f"{sum(stored.values()):,}" in StageSizes().adding(scenes.values()).table()
    assert max(len(scene.blobs) for scene in scenes.values()) <= 5


def test_shared_meshes_are_valid_and_equal_to_unshared_ones(site, tmp_path):
    folder, paths, scenes = site
    blobs = folder / "cache" / "blobs"
    shared, alone = Glb.of(scenes[paths[3]], blobs), Glb.of(pack(paths[3], tmp_path), tmp_path)
    assert any("uri" in buffer for buffer in shared.json["buffers"])
    assert all(np.array_equal(shared.corners(mesh), alone.corners(mesh)) for mesh in range(19))
    assert not any(validator_errors(*(blobs / name for name in scenes[paths[3]].blobs)))


def test_versions_encode_each_mesh_once(site, tmp_path, monkeypatch):
    _, paths, scenes = site
    encodings, encode = [], geometry.encode_primitive
    monkeypatch.setattr(geometry, "encode_primitive", lambda *given: encodings.append(1) or encode(*given))
    again = pack_all(paths, paths[0].parent, tmp_path / "cache")
    assert len(encodings) == 20 + len(paths)
    assert again == scenes


def test_a_preview_does_not_depend_on_the_versions_packed_before_it(tmp_path):
    paths = []
    for number, distance in enumerate((9, 9, 20)):
        model = Model()
        mesh = model.hill(side=200)
        for place in ([0, 0, 0], [distance, number / 100, 0]):
            model.place(mesh, translation=place)
        paths.append(model.write(tmp_path / f"{number}.glb"))
    for path, scene in pack_all(paths, tmp_path).items():
        assert scene.files("preview") == pack(path, tmp_path / "alone").files("preview") != {}


def test_a_mesh_is_encoded_again_for_a_texture_that_magnifies_it(tmp_path):
    paths = []
    for scale in (1, 64):
        model = Model()
        model.place(model.hill(material=model.material(encoded(noise(0, 4)))))
        texture = model.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
        texture["extensions"] = {"KHR_texture_transform": {"scale": [scale, scale]}}
        paths.append(model.write(tmp_path / f"{scale}.glb"))
    together = pack_all(paths, tmp_path)[paths[1]]
    assert together.files("geometry") == pack(paths[1], tmp_path / "alone").files("geometry")


def test_images_can_start_before_numpy_loads():
    script = "import sys, sceneboard.artifacts.gltf.opening; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False"]


def test_one_more_version_renames_nothing(site):
    folder, paths, scenes = site
    after = pack_all([version(folder / "case" / "a-newcomer.glb", 10), *paths], folder)
    assert {path: after[path] for path in paths} == scenes


@pytest.mark.parametrize("workers", [1, 5])
def test_output_is_the_same_with_any_number_of_workers(site, monkeypatch, workers):
    folder, paths, _ = site
    usual = pack_all(paths[:3], folder)
    monkeypatch.setattr("os.cpu_count", lambda: workers)
    monkeypatch.setattr("sceneboard.artifacts.gltf.packing._TINY_BYTES", 0)
    assert pack_all(paths[2::-1], folder, f"cache-{workers}") == usual


def test_an_unchanged_site_loads_neither_numpy_nor_pillow(site):
    folder, _, _ = site
    script = f"""
import sys, pathlib, sceneboard.cache, sceneboard.problems, sceneboard.artifacts.gltf
root = pathlib.Path({str(folder)!r})
cache, problems = sceneboard.cache.Cache(root / "cache"), sceneboard.problems.Problems()
paths = root.glob("case/agent*")
scenes = sceneboard.artifacts.gltf.pack_scenes(paths, root=root, cache=cache, problems=problems, detail=True)
print(len(scenes), *sys.modules.keys() & {{"numpy", "PIL"}})
sceneboard.pack(root / "case/agent-0.glb", root / "one")
print(*sys.modules.keys() & {{"pandas", "pydantic", "scipy"}})
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["10"]


@pytest.mark.parametrize("part", ["blobs", "entries"])
def test_a_damaged_cache_is_rebuilt(tmp_path, part):
    paths = [version(tmp_path / f"{n}.glb", n) for n in range(2)]

    def contents():
        scenes = pack_all(paths, tmp_path).values()
        return [(tmp_path / "cache/blobs" / name).read_bytes() for scene in scenes for name in scene.blobs]

    before = contents()
    gc.collect()  # Closes the index, as the end of a command does.
    for file in (tmp_path / "cache" / part).iterdir():
        file.write_bytes(file.read_bytes()[:-3])
    assert contents() == before


def test_a_changed_external_image_is_noticed(tmp_path):
    model = Model()
    model.place(model.hill(material=model.material("my%20art.png")))
    path, seen = model.write(tmp_path / "a.glb"), []
    for seed in (0, 1):
        noise(seed, 16 + seed).save(tmp_path / "my art.png")
        seen.append(pack_all([path], tmp_path)[path].files("textures"))
    assert seen[0] != seen[1]


def test_every_bad_scene_is_reported_on_every_run_and_the_rest_are_packed(tmp_path):
    good, cut, model = version(tmp_path / "good.glb", 0), tmp_path / "cut.glb", Model()
    cut.write_bytes(good.read_bytes()[:500])
    model.place(3)
    paths = [good, cut, model.write(tmp_path / "wrong.glb")]
    for _ in range(2):
        problems = Problems()
        scenes = pack_scenes(
            paths, root=tmp_path, cache=Cache(tmp_path / "c"), problems=problems, detail=False
        )
        assert (list(scenes), [problem.file for problem in problems.found]) == ([good], paths[1:])


def test_pack_replaces_only_its_own_files(tmp_path):
    out = tmp_path / "out"
    pack(version(out / "mine.glb", 0), out)
    scene = pack(version(out / "mine.glb", 1), out, cache=tmp_path / "cache")
    assert {file.name for file in out.iterdir()} == {"mine.glb", "scene.json", *scene.blobs}
    (out / "scene.json").write_text('{"mine": true}')
    with pytest.raises(InputError, match="not written by"):
        pack(out / "mine.glb", out)
