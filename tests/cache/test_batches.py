"""A batch of many files is read back as one entry, and is never out of date."""

import time

import pytest
from PIL import Image

from sceneboard.artifacts.kinds.kind import PackJob
from sceneboard.artifacts.kinds.picture import PictureKind
from sceneboard.cache import Cache, batches
from sceneboard.problems import Problems


class Pictures:
    def __init__(self, folder, monkeypatch):
        self.root, self.cache = folder / "snapshot", Cache(folder / "cache")
        self.root.mkdir()
        self.paths = [self.root / f"{width}.png" for width in (1, 2, 3)]
        for path in self.paths:
            Image.new("RGB", (int(path.stem), 1)).save(path)
        self.looked_up = []
        pack_file = PictureKind.pack_file

        def spy(kind, path, *rest, **named):
            self.looked_up.append(path)
            return pack_file(kind, path, *rest, **named)

        monkeypatch.setattr(PictureKind, "pack_file", spy)
        monkeypatch.setattr(batches, "LEAST_FILES", 2)
        self.first = self.pack()

    def pack(self, outputs=()):
        self.looked_up.clear()
        self.problems = Problems()
        job = PackJob(self.root, self.cache, self.problems, outputs=frozenset(outputs))
        return PictureKind().pack(self.paths, job)

    def widths(self):
        return [file.width for file in self.pack().values()]


@pytest.fixture
def pictures(tmp_path, monkeypatch):
    return Pictures(tmp_path, monkeypatch)


def test_unchanged_files_are_not_looked_up_one_by_one(pictures):
    assert pictures.widths() == [1, 2, 3]
    assert pictures.looked_up == []


def test_a_changed_file_is_packed_again(pictures):
    Image.new("RGB", (9, 1)).save(pictures.paths[1])
    assert pictures.widths() == [1, 9, 3]


def test_a_picture_that_becomes_an_output_gains_its_exact_copy(pictures):
    packed = pictures.pack(outputs=pictures.paths[:1])
    assert [len(file.exact) for file in packed.values()] == [1, 0, 0]


def test_a_lost_blob_is_made_again(pictures):
    blob = pictures.cache.blob_path(pictures.first[pictures.paths[0]].blob)
    blob.unlink()
    pictures.pack()
    assert blob.exists()


def test_a_bad_file_is_reported_every_time_and_the_rest_are_packed(pictures):
    pictures.paths[1].write_bytes(b"not a picture")
    for _ in range(2):
        assert pictures.widths() == [1, 3]
        assert [problem.file for problem in pictures.problems.found] == [pictures.paths[1]]


def test_a_file_swapped_for_a_link_to_the_outside_is_refused(pictures, tmp_path):
    pictures.paths[0].symlink_to(pictures.paths[0].rename(tmp_path / "outside.png"))
    assert pictures.widths() == [2, 3]
    assert "outside the snapshot" in pictures.problems.found[0].message


def test_each_files_own_entry_is_kept_in_use(pictures, monkeypatch):
    tomorrow = time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    pictures.pack()
    assert pictures.looked_up == pictures.paths
