"""Snapshots made of links: in the Hub's cache, and on a cluster."""

import hashlib
import os
import shutil
from pathlib import Path

import pytest

import sceneboard
from sceneboard import InputError
from sceneboard.cli import main
from sceneboard.files import contained, keeping_account
from sceneboard.files.account import use_if_plainly_within
from tests.side_files import PICTURE, TABLE, gltf_files, obj_files
from tests.snapshots import write_snapshot

REVISION = "0123456789abcdef" * 2 + "01234567"
FILES = {
    "data.csv": TABLE,
    "site.yaml": "logo: logo.png",
    "logo.png": PICTURE,
    "content/method.md": "![A figure](figure.png)",
    "content/figure.png": PICTURE,
    "gallery/img/arch/heron/1.png": PICTURE,
    **gltf_files("scenes/arch/heron.gltf", "kit/shape.bin", "scenes/arch/paint.png"),
    **obj_files("scenes/arch/wren.obj"),
}


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(os.path.relpath(target, path.parent))


def in_hub_cache(files, shared=False, repository="hub/datasets--lab--bench"):
    """Stores the files as huggingface_hub does, and returns the revision's folder."""
    repository = Path(repository)
    for name, content in files.items():
        data = content.encode() if isinstance(content, str) else content
        blob = repository / "blobs" / hashlib.sha256(data).hexdigest()
        stored = repository.parent / "blobs" / blob.name[:2] / blob.name if shared else blob
        write_snapshot(".", None, files={stored: data})
        if not blob.exists():
            link(blob, stored)
        link(repository / "snapshots" / REVISION / name, blob)
    return repository / "snapshots" / REVISION


def site_of(src, **options):
    out = Path(f"site-{len(list(Path().glob('site-*')))}")
    assert sceneboard.build(src, out, f"cache-{out}", **options).notes == []
    return {path.relative_to(out): path.read_bytes() for path in out.rglob("*") if path.is_file()}


@pytest.mark.parametrize(("subfolder", "shared"), [("", False), ("rounds/may/", True)])
def test_a_snapshot_in_the_hubs_cache_gives_the_site_that_its_files_give(subfolder, shared):
    revision = in_hub_cache({subfolder + name: content for name, content in FILES.items()}, shared)
    assert site_of(revision / subfolder) == site_of(write_snapshot("plain", None, files=FILES))


@pytest.mark.slow
@pytest.mark.parametrize("example", ["snapshot", "examples/science", "examples/fields"])
def test_the_examples_build_from_the_hubs_cache(example):
    folder = Path(__file__).parents[2] / example
    files = {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    assert site_of(in_hub_cache(files)) == site_of(folder)


@pytest.mark.parametrize("logo", ["../secret.png", f"../../../blobs/{hashlib.sha256(PICTURE).hexdigest()}"])
def test_a_subfolder_of_a_cached_repository_cannot_reach_the_rest_of_it(logo):
    files = {"public/data.csv": TABLE, "public/site.yaml": f"logo: {logo}", "secret.png": PICTURE}
    with pytest.raises(InputError, match="outside the snapshot"):
        site_of(in_hub_cache(files) / "public")


@pytest.mark.parametrize(
    "links",
    [
        {"data.csv": "elsewhere/data.csv"},
        {"data.csv": "hub/datasets--lab--other/blobs/ab"},
        {"data.csv": f"hub/blobs/ab/{'ab' * 32}"},
        {"../../blobs": "elsewhere", "data.csv": "hub/datasets--lab--bench/blobs/data.csv"},
        {"../../blobs/ab": "elsewhere/data.csv", "data.csv": "hub/datasets--lab--bench/blobs/ab"},
    ],
    ids=["anywhere", "another repository", "the shared store", "blobs is a link", "a blob is a link"],
)
def test_the_caches_layout_opens_nothing_but_the_repositorys_own_blobs(links):
    tables = ["elsewhere/data.csv", "hub/datasets--lab--other/blobs/ab", f"hub/blobs/ab/{'ab' * 32}"]
    write_snapshot(".", None, files=dict.fromkeys(tables, TABLE))
    revision = Path("hub/datasets--lab--bench/snapshots", REVISION)
    for name, target in links.items():
        link(Path(os.path.normpath(revision / name)), target)
    assert (revision / "data.csv").read_text() == TABLE
    with pytest.raises(InputError, match="outside the snapshot"):
        site_of(revision)


def test_a_cache_layout_inside_a_snapshot_grants_nothing():
    inner = in_hub_cache({"data.csv": TABLE}, shared=True, repository="datasets--lab--bench")
    link(Path("datasets--lab--bench/data.csv"), inner / "data.csv")
    with pytest.raises(InputError, match="outside the snapshot"):
        site_of("datasets--lab--bench")


@pytest.fixture
def linked():
    """A snapshot in which every file is a link into scratch/, but for gallery/, which is linked whole."""
    write_snapshot("scratch", None, files=FILES)
    for name in [*(name for name in FILES if not name.startswith("gallery")), "gallery"]:
        link(Path("linked", name), Path("scratch", name))
    return "linked"


def test_links_may_lead_into_a_folder_that_is_allowed_and_only_for_that_build(linked):
    assert site_of(linked, allow_links="scratch") == site_of("scratch")
    with pytest.raises(InputError, match="--allow-links DIR"):
        sceneboard.build(linked, "again", "cache-site-0")


def test_an_allowed_folder_does_not_open_its_neighbour_or_its_own_links(linked):
    Path("scr").mkdir()
    with pytest.raises(InputError, match="outside the snapshot"):
        site_of(linked, allow_links=["scr"])
    shutil.move("scratch/logo.png", "secret.png")
    link(Path("scratch/logo.png"), "secret.png")
    with pytest.raises(InputError, match=r"outside the snapshot, to .*secret\.png"):
        site_of(linked, allow_links=["scratch"])


def test_an_allowed_folder_may_be_in_the_hubs_cache():
    revision = in_hub_cache({"gallery/img/arch/heron/1.png": PICTURE})
    link(write_snapshot("mine", TABLE) / "gallery", revision / "gallery")
    assert any(path.suffix == ".webp" for path in site_of("mine", allow_links=revision))


@pytest.mark.parametrize("folder", ["absent", ""])
def test_an_allowed_folder_must_exist(linked, capsys, folder):
    with pytest.raises(SystemExit, match="2"):
        main(["build", "--src", linked, "--allow-links", folder])
    assert "no such folder" in capsys.readouterr().err


@pytest.mark.parametrize("command", [["build", "--src", "linked"], ["diff", "linked", "scratch"]])
def test_the_command_line_allows_links(linked, command):
    with pytest.raises(SystemExit, match="0"):
        main([*command, "--allow-links", "scratch"])
    with pytest.raises(SystemExit, match="2"):
        main(command)


def test_many_links_that_lead_outside_are_one_problem():
    write_snapshot(".", None, files={"scratch/1.png": PICTURE, "mine/data.csv": TABLE})
    for number in range(30):
        link(Path(f"mine/gallery/img/arch/heron/{number}.png"), "scratch/1.png")
    with pytest.raises(InputError, match="this link and 29 more lead outside") as caught:
        site_of("mine")
    assert len(caught.value.problems) == 1


def test_a_dangling_link_where_the_build_reads_says_where_it_leads():
    link(write_snapshot("mine", TABLE) / "scenes/arch/heron.glb", "purged/heron.glb")
    with pytest.raises(InputError, match=r"purged/heron\.glb, where there is no file"):
        site_of("mine")


@pytest.mark.parametrize(
    ("name", "is_allowed"),
    [
        ("snap/own/a.txt", True),
        ("alias/own/a.txt", True),
        ("snap/inward/a.txt", True),
        ("snap/own/../own/a.txt", True),
        ("snap/outward/b.txt", False),
        ("snap/outward/../snap-2/b.txt", False),
        ("snap/own/link.txt", False),
        ("snap/../snap-2/b.txt", False),
        ("snap/own", False),
    ],
)
def test_a_build_s_quick_look_agrees_with_the_whole_rule(tmp_path, name, is_allowed):
    for file in (tmp_path / "snap/own/a.txt", tmp_path / "snap-2/b.txt"):
        file.parent.mkdir(parents=True)
        file.write_text("text")
    links = {"alias": "snap", "snap/inward": "snap/own", "snap/outward": "snap-2"}
    for link, target in (links | {"snap/own/link.txt": "snap-2/b.txt"}).items():
        (tmp_path / link).symlink_to(tmp_path / target)

    with keeping_account():
        assert any(use_if_plainly_within([str(tmp_path / name)], tmp_path / "snap")) == is_allowed
        if not is_allowed:
            with pytest.raises(InputError):
                contained(tmp_path / name, tmp_path / "snap")
