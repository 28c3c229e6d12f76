import gzip
import json

import pygltflib
import pytest
from PIL import Image

from sceneboard.pipeline import build
from scripts.example import SNAPSHOT
from scripts.example.generate import generate


def files_of(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    generate(folder)
    return folder


@pytest.fixture(scope="module")
def boards(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    return {board.id: board for board in build(SNAPSHOT, folder / "site", folder / "cache").standings.boards}


def test_the_generator_writes_the_same_bytes_twice(generated, tmp_path):
    generate(tmp_path)
    assert files_of(tmp_path) == files_of(generated)


@pytest.mark.parametrize("table", ["data.json", "components.json"])
def test_the_committed_tables_are_the_generators(generated, table):
    assert (SNAPSHOT / table).read_text() == (generated / table).read_text()


def test_the_snapshot_is_under_12_mb():
    assert sum(map(len, files_of(SNAPSHOT).values())) < 12_000_000


def test_some_textures_are_above_512_pixels():
    with Image.open(SNAPSHOT / "kit" / "planks.jpg") as texture:
        assert min(texture.size) > 512


def test_bundles_describe_the_actors_in_the_scenes():
    candidates = list(SNAPSHOT.glob("bundles/i2s/*/*/candidate.scene.json.gz"))
    assert len(candidates) == 40
    for path in candidates:
        case, model = path.parts[-3:-1]
        nodes = pygltflib.GLTF2.load(SNAPSHOT / "scenes" / case / f"{model}.glb").nodes
        actors = json.loads(gzip.decompress(path.read_bytes()))["actors"]
        for node, actor in zip(nodes, actors, strict=True):
            x, z, y = actor["transform"]["location_cm"]
            assert node.name == actor["label"]
            assert node.translation == pytest.approx([x / 100, y / 100, z / 100], abs=0.002)


def test_an_unfinished_run_is_left_out(boards):
    assert [exclusion.model.id for exclusion in boards["t2s"].excluded] == ["quillet"]


def test_an_invalid_case_scores_zero(boards):
    results = boards["t2s"].results
    assert results.score.values[results.status == "invalid"].tolist() == [0]


def test_the_standings_are_as_the_takeaways_say(boards):
    ranks = {row.model.id: row.rank for row in boards["i2s"].rows}
    assert ranks["juniper"] == ranks["heron-low"]
    assert boards["t2s"].rows[0].model.id == "heron-high"
    assert ranks["heron-high"] > 1


def test_costs_are_recorded_estimated_and_absent(boards):
    for board in boards.values():
        bases = {row.model.id: row.cost.basis for row in board.rows}
        assert [bases[model] for model in ("marlin", "juniper", "tamarack")] == [
            "recorded",
            "estimated",
            "absent",
        ]


def test_every_scene_has_four_renders():
    scenes = list(SNAPSHOT.glob("scenes/*/*.glb"))
    counts = {len(list(SNAPSHOT.glob(f"gallery/img/{path.parent.name}/{path.stem}/*"))) for path in scenes}
    assert counts == {4}
