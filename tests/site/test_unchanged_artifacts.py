"""A rebuild skips the artifacts where it may, and always gives the site that a first build would."""

import os
import shutil
import sys
import time

import pytest

from sceneboard.artifacts.kinds import KINDS
from sceneboard.cache import batches
from sceneboard.files import looking_ahead
from sceneboard.pipeline import build
from sceneboard.problems import InputError
from sceneboard.site import unchanged_artifacts
from tests.artifacts.media_files import flat_png, mp4
from tests.output.sites import tree
from tests.paper.files import triangle
from tests.side_files import gltf_files, obj_files
from tests.snapshots import write_snapshot

ROWS = "model,case,score\nheron,arch-1,0.9\nwren,arch-1,0.1\nheron,bay-2,0.5\nwren,bay-2,0.3\n"
ROWS += "heron,cove-3,0.4\nwren,cove-3,0.2\n"
VIEW = "gallery/img/arch-1/heron/1.png"
FILES = {
    "scenes/arch-1/heron.glb": triangle(copyright="A sculptor"),
    **gltf_files("scenes/arch-1/wren.gltf", "parts/wren.bin", "parts/wren.png"),
    **obj_files("scenes/bay-2/heron.obj"),
    "scenes/bay-2/wood.mtl": "newmtl wood\nmap_Kd bark.png\nnorm later.png\n",
    VIEW: flat_png("red"),
    "gallery/img/arch-1/heron/2.png": flat_png("green"),
    "gallery/img/bay-2/wren/1.png": flat_png("blue"),
    "outputs/arch-1/wren/orbit.mp4": mp4(codec=b"mp4v"),
    "outputs/arch-1/wren/log.txt": "It went well.",
    "content/about.md": "# About\n\n![A trial's](scenes/arch-1/heron.glb)\n\n![Its own](fox.glb)\n",
    "content/fox.glb": triangle("fox"),
}


class Project:
    def __init__(self, folder, cache, monkeypatch):
        self.folder, self.site, self.cache = folder, folder / "site", cache
        self.snapshot = write_snapshot(folder / "snapshot", ROWS, {"title": "Bays"}, FILES)
        publish = unchanged_artifacts.publish_artifacts

        def spy(*arguments):
            self.has_packed = True
            return publish(*arguments)

        monkeypatch.setattr(batches, "LEAST_FILES", 2)
        monkeypatch.setattr(unchanged_artifacts, "publish_artifacts", spy)
        self.build()

    def edit(self, rows=None, site=None, files=None):
        write_snapshot(self.snapshot, rows, site, files)

    def build(self, **options):
        self.has_packed = False
        return build(self.snapshot, self.site, self.cache, **options)

    def check_rebuild(self):
        """Gives whether it packed the artifacts."""
        again = self.build()
        has_packed = self.has_packed
        shutil.rmtree(self.folder / "first", ignore_errors=True)
        first = build(self.snapshot, self.folder / "first", self.cache)
        assert tree(self.site) == tree(self.folder / "first")
        for told in ("notes", "unused", "scene_table"):
            assert getattr(again, told) == getattr(first, told)
        assert again.site.size == first.site.size
        return has_packed


@pytest.fixture
def project(tmp_path, tmp_path_factory, monkeypatch):
    return Project(tmp_path, tmp_path_factory.getbasetemp() / "cache of bays", monkeypatch)


@pytest.mark.parametrize("least_for_a_helper", [1, 5000])
def test_an_edited_score_and_title_pack_nothing(project, monkeypatch, least_for_a_helper):
    monkeypatch.setattr(looking_ahead, "LEAST_FILES", least_for_a_helper)
    project.edit(ROWS.replace("0.9", "0.05"), {"title": "Coves"}, {"scenes/bay-2/stray.png": flat_png("red")})
    assert not project.check_rebuild()
    assert any("orbit.mp4" in note for note in project.build().notes)


@pytest.mark.parametrize(
    "change",
    [
        {"files": {VIEW: flat_png("white")}},
        {"files": {"gallery/img/arch-1/heron/0.png": flat_png("white")}},
        {"files": {"parts/wren.png": flat_png("white")}},
        {"files": {"scenes/bay-2/wood.mtl": "newmtl wood\nKd 1 0 0\n"}},
        {"files": {"scenes/bay-2/later.png": flat_png("#8080ff")}},
        {"rows": ROWS.replace("bay-2", "dune-4")},
        {"site": {"cases": {"bay-2": {"private": True}, "cove-3": {"private": True}}}},
        {"site": {"credits": {"scenes/*": {"author": "A potter"}}}},
        {"site": {"originals": {"download": True}}},
        {"site": {"scenes": {"scenes/*/heron.glb": {"up": "z"}}}},
    ],
)
def test_whatever_the_artifacts_depend_on_is_noticed(project, change):
    project.edit(**change)
    assert project.check_rebuild()
    assert not project.check_rebuild()


@pytest.mark.parametrize(
    ("owner", "name"),
    [(KINDS["picture"], "recipe"), (unchanged_artifacts, "RECIPE"), (unchanged_artifacts, "__version__")],
)
def test_a_new_packer_or_release_is_noticed(project, monkeypatch, owner, name):
    monkeypatch.setattr(owner, name, "newer")
    assert project.check_rebuild()


def test_a_file_that_keeps_its_size_and_date_is_noticed(project):
    log = project.snapshot / "outputs/arch-1/wren/log.txt"
    before = log.stat()
    log.write_text("It went awry.")
    os.utime(log, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert project.check_rebuild()


def test_a_link_is_followed_and_must_stay_allowed(project):
    outside = write_snapshot(project.folder / "outside", None, None, {"1.png": flat_png("white")})
    (project.snapshot / "parts/wren.png").unlink()
    (project.snapshot / "parts/wren.png").symlink_to(outside / "1.png")
    project.build(allow_links=outside)
    with pytest.raises(InputError, match="outside the snapshot"):
        project.build()


def test_a_change_behind_a_link_is_noticed(project):
    (project.snapshot / VIEW).symlink_to((project.snapshot / VIEW).rename(project.snapshot / "kept.png"))
    project.build()
    assert not project.check_rebuild()
    project.edit(files={"kept.png": flat_png("white")})
    assert project.check_rebuild()


def test_an_unchanged_text_is_refused_once_it_names_a_private_case(project):
    project.edit(files={"outputs/arch-1/wren/log.txt": "Like cove-3."})
    project.build()
    rows = ROWS + "heron,dune-4,0.4\nwren,dune-4,0.2\n"
    project.edit(rows, {"cases": {"cove-3": {"private": True}, "dune-4": {"private": True}}})
    with pytest.raises(InputError, match="names private case 'cove-3'"):
        project.build()
    assert not project.has_packed


def test_a_texture_that_appears_in_a_preferred_place_is_taken(project):
    obj = FILES["scenes/bay-2/heron.obj"].replace("wood.mtl", "m/wood.mtl")
    mtl = "newmtl wood\nmap_Kd bark.png\n"
    project.edit(files={"scenes/bay-2/heron.obj": obj, "scenes/bay-2/m/wood.mtl": mtl})
    assert "scenes/bay-2/bark.png" not in project.build().unused
    project.edit(files={"scenes/bay-2/m/bark.png": flat_png("white")})
    assert "scenes/bay-2/bark.png" in project.build().unused


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_name_that_is_not_text_is_refused_only_if_it_would_be_published(project):
    name = os.fsdecode(b"caf\xe9")
    project.edit(files={f"scenes/{name}/wren.glb": triangle()})
    assert project.build().unused == [f"scenes/{name}/wren.glb"]
    project.edit(files={f"gallery/img/arch-1/heron/{name}.png": flat_png("red")})
    with pytest.raises(InputError, match="name is not UTF-8"):
        project.build()


def test_a_bad_file_is_reported_every_time(project):
    project.edit(files={VIEW: b"no picture"})
    for _ in range(2):
        with pytest.raises(InputError, match=r"1\.png"):
            project.build()


@pytest.mark.parametrize("harm", ["remove", "overwrite", "lose the record"])
def test_a_damaged_site_is_mended(project, harm):
    picture = next(project.site.glob("assets/media/*/*.webp"))
    if harm == "overwrite":
        picture.write_bytes(bytes(picture.stat().st_size))
        os.utime(picture, (time.time() + 5,) * 2)
    else:
        (picture if harm == "remove" else project.site / ".sceneboard-files.json").unlink()
    project.check_rebuild()


def test_each_files_work_is_kept_in_use(project, monkeypatch):
    tomorrow = time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert project.check_rebuild()


def test_a_helper_that_fails_costs_only_time(tmp_path, monkeypatch):
    monkeypatch.setattr(looking_ahead, "LEAST_FILES", 1)
    monkeypatch.setattr(looking_ahead.look, "__file__", str(tmp_path / "missing.py"))
    (tmp_path / "a").write_text("four")
    with looking_ahead.looking_ahead(["a", "b"], f"{tmp_path}/") as looking:
        found, missing = looking.wait()
    assert found[:2] == (True, 4) and missing is None
