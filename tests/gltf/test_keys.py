"""Many scenes are known by one cache entry, which is never out of date."""

import pytest

from sceneboard.artifacts.gltf.keys import content_keys
from sceneboard.cache import Cache, batches
from sceneboard.files import keeping_account
from sceneboard.problems import Problems
from tests.gltf.models import Model, encoded, noise


def write_scene(path, seed):
    model = Model()
    model.place(model.hill(seed, material=model.material("paint.png")))
    model.write(path)


class Scenes:
    def __init__(self, folder):
        self.root, self.cache = folder / "snapshot", Cache(folder / "cache")
        self.paths = [self.root / f"{seed}.glb" for seed in range(3)]
        for seed, path in enumerate(self.paths):
            write_scene(path, seed)
        self.texture = self.root / "paint.png"
        self.texture.write_bytes(encoded(noise(0, 4)))
        self.first = self.keys()

    def keys(self):
        self.problems = Problems()
        return content_keys(self.paths, self.root, self.cache, self.problems, recipe=1)

    def changed(self):
        return [path.name for path, key in self.keys().items() if key != self.first[path]]


@pytest.fixture
def scenes(tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "LEAST_FILES", 2)
    return Scenes(tmp_path)


def test_unchanged_scenes_are_not_looked_up_but_count_as_used(scenes, monkeypatch):
    hashed, file_key = [], Cache.file_key
    monkeypatch.setattr(Cache, "file_key", lambda cache, path: hashed.append(path) or file_key(cache, path))
    with keeping_account() as account:
        assert scenes.keys() == scenes.first
    assert {path.name for path in hashed} == {"paint.png"}
    assert account.unused(scenes.root, lambda *_: False) == []


def test_a_changed_scene_alone_gets_a_new_key(scenes):
    write_scene(scenes.paths[1], 9)
    assert scenes.changed() == ["1.glb"]


def test_a_changed_texture_gives_new_keys_to_the_scenes_that_name_it(scenes):
    scenes.texture.write_bytes(encoded(noise(1, 4)))
    assert scenes.changed() == ["0.glb", "1.glb", "2.glb"]


def test_a_scene_swapped_for_a_link_to_the_outside_is_refused_every_time(scenes, tmp_path):
    scenes.paths[1].symlink_to(scenes.paths[1].rename(tmp_path / "outside.glb"))
    for _ in range(2):
        assert scenes.keys() == {path: scenes.first[path] for path in scenes.paths[::2]}
        assert "outside the snapshot" in scenes.problems.found[0].message
