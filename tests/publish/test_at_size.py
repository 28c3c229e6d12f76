"""Sites too large for one folder of scenes, or for a thumbnail of every render."""

import json
import posixpath

import numpy as np
import pytest

import sceneboard
from sceneboard.artifacts.gltf import PackedScene
from sceneboard.artifacts.kinds import KINDS
from sceneboard.artifacts.kinds.kind import PackedFile
from sceneboard.files import mark_used
from tests.measuring.shapes import box, ply, png
from tests.output.sites import tree
from tests.publish.hub import SPACE
from tests.snapshots import write_snapshot


def snapshot_of(folder, models, cases, scene, render):
    trials = [(f"m{model}", f"c{case}") for model in range(models) for case in range(cases)]
    rows = "".join(f"{model},{case},{number % 97 / 97}\n" for number, (model, case) in enumerate(trials))
    files = {}
    for number, (model, case) in enumerate(trials):
        files[f"scenes/{case}/{model}.ply"] = scene(number)
        for view in range(4):
            files[f"gallery/img/{case}/{model}/view-{view + 1}.png"] = render(4 * number + view)
    return write_snapshot(folder, f"model,case,score\n{rows}", {"sample": True}, files)


def assert_scenes_are_whole(files, count):
    scenes = json.loads(files["data/progressive-scenes.json"])["scenes"]
    assert len(scenes) == count
    for scene in scenes:
        manifest, folder = json.loads(files[scene["manifest"]]), posixpath.dirname(scene["manifest"])
        for listed, stage in zip(scene["stages"], manifest["stages"], strict=True):
            assert [posixpath.normpath(f"{folder}/{name}") for name in stage["files"]] == listed["files"]
            assert [len(files[path]) for path in listed["files"]] == [
                manifest["bytes"][name] for name in stage["files"]
            ]


@pytest.fixture
def small(tmp_path):
    def render(number):
        return png(np.full((750, 1000, 3), 20 * number, np.uint8))

    return snapshot_of(tmp_path / "snapshot", 2, 1, lambda number: ply(*box(high=(1, 1, 1 + number))), render)


def test_only_a_large_site_spreads_its_scenes_and_spares_thumbnails(small, site, tmp_path, monkeypatch):
    sceneboard.build(small, site, tmp_path / "cache")
    assert not list(site.glob("assets/scenes/*/*")) and len(list(site.glob("assets/media/*/*"))) == 16
    monkeypatch.setattr("sceneboard.site.assets.MOST_IN_ONE_FOLDER", 1)
    monkeypatch.setattr("sceneboard.site.publisher.MOST_WITH_ALL_THUMBNAILS", 1)
    sceneboard.build(small, site, tmp_path / "cache")
    assert not list(site.glob("assets/scenes/*.*")) and len(list(site.glob("assets/media/*/*"))) == 10
    assert_scenes_are_whole(tree(site), 2)


@pytest.mark.slow
@pytest.mark.browser
def test_spread_scenes_are_drawn(small, site, tmp_path, monkeypatch, capsys):
    from sceneboard.cli import main

    monkeypatch.undo()  # The browser needs the real sleep.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sceneboard.site.assets.MOST_IN_ONE_FOLDER", 1)
    sceneboard.build(small, site)
    with pytest.raises(SystemExit, match="0"):
        main(["qa", str(site), "--only", "scenes"])
    assert "2 scenes" in "".join(capsys.readouterr())


@pytest.mark.slow
def test_ten_thousand_scenes_with_four_renders_each(hub, xet, site, tmp_path, monkeypatch):
    """The packers are stood in for, by the files that they give: three for a scene, two for a picture."""
    cube, tower = ply(*box()), ply(*box(high=(1, 1, 2)))

    def blob(job, path, part, suffix):
        mark_used(path)
        text = f"\0{path.relative_to(job.root)} {part} {part == 'geometry' and path.read_bytes() == tower}"
        return job.cache.add_blob(text.encode(), suffix)

    def scene(job, path):
        names = {stage: blob(job, path, stage, ".glb") for stage in ("preview", "geometry", "textures")}
        bounds = {"min": (0, 0, 0), "max": (1, 1, 1)}
        manifest = {"stages": [{"name": stage, "files": [name]} for stage, name in names.items()]}
        manifest |= {"bytes": {name: job.cache.size(name) for name in names.values()}, "detail": []}
        return PackedScene(manifest | {"bounds": bounds, "focus": bounds}, None)

    def picture(job, path):
        return PackedFile(blob(job, path, "full", ".webp"), blob(job, path, "small", ".webp"), 960, 720)

    for kind, make in (("mesh", scene), ("picture", picture)):
        monkeypatch.setattr(
            KINDS[kind], "pack", lambda paths, job, make=make: {p: make(job, p) for p in paths}
        )
    snapshot = snapshot_of(tmp_path / "snapshot", 50, 200, lambda _: cube, lambda _: b"picture")

    sceneboard.build(snapshot, site, tmp_path / "cache")
    first = sceneboard.publish(site, SPACE)
    assert len(hub.files) > 90_000 and first.commits == hub.commits_this_hour
    assert_scenes_are_whole(hub.files, 10_000)

    # In the same hour, 4,000 of the scenes change. Their old and new files lie side by side.
    for case in range(80):
        for path in (snapshot / f"scenes/c{case}").iterdir():
            path.write_bytes(tower)
    sceneboard.build(snapshot, site, tmp_path / "cache")
    assert len(sceneboard.publish(site, SPACE).deleted) >= 8000
    assert_scenes_are_whole(hub.files, 10_000)
    print(len(hub.files), "files;", first.commits, "commits, then", hub.commits_this_hour - first.commits)
