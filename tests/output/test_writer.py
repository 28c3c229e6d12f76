import json
import os

import pytest
from msgspec.structs import asdict

from sceneboard.model.settings import SiteConfig
from sceneboard.output import read_record, write_site
from sceneboard.output.record import RECORD_NAME, FileFacts
from sceneboard.problems import InputError
from tests.output.sites import site_files, tree, write

GENERATED = {"README.md", ".gitattributes", ".nojekyll", RECORD_NAME}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "site"


def put(file, data=b"mine"):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)


def stamps(folder):
    return {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in (folder, *folder.rglob("*"))}


def later(file):
    """Date a file after the record, as an edit does once the clock has ticked."""
    moment = file.stat().st_mtime_ns + 10**9
    os.utime(file, ns=(moment, moment))


def scene_of(files):
    return next(path for path in files if path.endswith(".glb"))


def test_the_folder_holds_the_site_its_card_and_its_record(out):
    files = site_files("one")
    write(files, out)
    written = tree(out)
    assert written.keys() == files.keys() | GENERATED
    assert all(written[path] == data for path, data in files.items())
    assert read_record(out).files == {p: FileFacts.of(d) for p, d in written.items() if p != RECORD_NAME}


def test_a_rebuild_ends_as_a_first_build_would(out, tmp_path):
    write(site_files("one"), out)
    result = write(site_files("two", gallery=False), out, title="Two")
    write(site_files("two", gallery=False), tmp_path / "fresh", title="Two")
    assert tree(out) == tree(tmp_path / "fresh")
    assert result.removed[0] == "gallery/index.html"
    assert not (out / "gallery").exists()


def test_an_unchanged_rebuild_writes_nothing_and_reads_no_copied_file(out, tmp_path, monkeypatch):
    files = site_files("one")
    put(tmp_path / "blob", files[scene_of(files)])
    files[scene_of(files)] = tmp_path / "blob"
    write(files, out)
    before = stamps(out)

    hashed, real = [], FileFacts.of
    monkeypatch.setattr(FileFacts, "of", lambda content: hashed.append(content) or real(content))
    assert write(files, out).written == []
    assert stamps(out) == before
    assert all(isinstance(content, bytes) for content in hashed)


@pytest.mark.parametrize("damage", ["deleted", "emptied", "cut short", "overwritten"])
@pytest.mark.parametrize("path", ["index.html", scene_of(site_files("one"))])
def test_a_damaged_file_is_repaired(out, path, damage):
    write(site_files("one"), out)
    whole = tree(out)
    if damage == "deleted":
        (out / path).unlink()
    elif damage == "overwritten":
        put(out / path, b"x" * len(whole[path]))
        later(out / path)
    else:
        put(out / path, whole[path][: 10 * (damage == "cut short")])
    assert write(site_files("one"), out).written == [path]
    assert tree(out) == whole


@pytest.mark.parametrize("path", ["index.html", "data/edition.txt", "gallery", "index.html/notes.txt"])
def test_an_unrecorded_file_in_the_way_stops_the_build_before_anything_changes(out, path):
    put(out / path)
    before = stamps(out)
    with pytest.raises(InputError, match=f"no build wrote here: {path.removesuffix('/notes.txt')}"):
        write(site_files("one"), out)
    assert stamps(out) == before


def test_other_peoples_files_survive_among_the_sites_own(out):
    theirs = ["notes.txt", "old.html", "assets/scenes/mine.glb", "data/raw.csv", "gallery/img/a.png"]
    for path in [*theirs, "README.md", ".gitattributes"]:
        put(out / path)
    write(site_files("one"), out)
    write(site_files("two", scenes=0, gallery=False), out)
    assert all((out / path).read_bytes() == b"mine" for path in [*theirs, "README.md", ".gitattributes"])
    assert "README.md" not in read_record(out).files


@pytest.mark.parametrize("path", ["README.md", ".gitattributes"])
def test_a_generated_repository_file_becomes_the_users_once_edited(out, path):
    write(site_files("one"), out)
    edited = (out / path).read_bytes() + b"# mine\n"
    put(out / path, edited)
    for edition in ("two", "three"):
        write(site_files(edition, scenes=0), out, title=edition)
        assert (out / path).read_bytes() == edited


def test_a_page_that_the_user_rewrote_is_not_pruned(out):
    write(site_files("one"), out)
    put(out / "gallery/index.html")
    write(site_files("one", gallery=False), out)
    assert (out / "gallery/index.html").read_bytes() == b"mine"


@pytest.mark.parametrize("link", ["assets", "assets/scenes", "index.html"])
def test_nothing_is_written_through_a_symbolic_link(out, tmp_path, link):
    put(tmp_path / "elsewhere/keep")
    (out / link).parent.mkdir(parents=True)
    (out / link).symlink_to(tmp_path / ("elsewhere/keep" if link == "index.html" else "elsewhere"))
    with pytest.raises(InputError, match=link):
        write(site_files("one"), out)
    assert tree(tmp_path / "elsewhere") == {"keep": b"mine"}


def test_nothing_is_pruned_through_a_symbolic_link(out, tmp_path):
    write(site_files("one"), out)
    (out / "assets/scenes").rename(tmp_path / "moved")
    (out / "assets/scenes").symlink_to(tmp_path / "moved")
    write(site_files("two", scenes=0), out)
    assert len(tree(tmp_path / "moved")) == 2


@pytest.mark.parametrize(
    "path", ["../keep", "assets/../../keep", "build.py", "snapshot/data.csv", ".git/HEAD", "{tmp}/keep"]
)
def test_a_record_cannot_make_a_build_delete_outside_the_site(out, tmp_path, path):
    write(site_files("one"), out)
    path = path.format(tmp=tmp_path)
    put(out / path)
    record = json.loads((out / RECORD_NAME).read_bytes())
    record["files"][path] = asdict(FileFacts.of(b"mine"))
    (out / RECORD_NAME).write_text(json.dumps(record))
    write(site_files("one"), out)
    assert (out / path).read_bytes() == b"mine"
    assert path not in read_record(out).files


@pytest.mark.parametrize("record", [None, b"", b"[]", b'{"version": 1}', b"<<<<<<< HEAD"])
def test_a_lost_record_is_restored_from_identical_files(out, record):
    write(site_files("one"), out)
    whole = tree(out)
    (out / RECORD_NAME).unlink()
    if record is not None:
        put(out / RECORD_NAME, record)
    write(site_files("one"), out)
    assert tree(out) == whole


def test_a_record_from_a_later_release_is_refused(out):
    put(out / RECORD_NAME, b'{"version": 2}')
    with pytest.raises(InputError, match="later release"):
        write(site_files("one"), out)


def test_a_version_1_record_opens(out):
    stored = {"version": 1, "card": "", "files": {"a.html": {"size": 1, "sha256": "ab"}}, "unfinished": {}}
    put(out / RECORD_NAME, json.dumps(stored).encode())
    assert read_record(out).files == {"a.html": FileFacts(1, "ab")}


@pytest.mark.parametrize(
    ("sources", "folder", "allowed"),
    [
        ("a/snapshot", "a", True),
        ("a", "a/site", True),
        ("a", "a", False),
        ("a", "alias", False),
        ("a", "a/scenes/site", False),
        ("a", "alias/gallery", False),
        ("a/data", "a", False),
        ("a/assets/round-1", "alias", False),
    ],
)
def test_only_a_harmful_overlap_with_the_snapshot_is_refused(tmp_path, sources, folder, allowed):
    put(tmp_path / sources / "data.csv")
    (tmp_path / "alias").symlink_to(tmp_path / "a")
    arguments = {"out": tmp_path / folder, "sources": tmp_path / sources, "config": SiteConfig()}
    if allowed:
        assert "index.html" in write_site(site_files("one"), **arguments).written
    else:
        with pytest.raises(InputError, match="snapshot"):
            write_site(site_files("one"), **arguments)
        assert list(tree(tmp_path / "a").values()) == [b"mine"]
