"""Marks of privacy that are spelled or placed unusually: each makes its case private, or stops and asks."""

import json

import pandas as pd
import pytest

import sceneboard
from sceneboard.cache import Cache
from sceneboard.problems import InputError, Problems
from sceneboard.snapshot.marks import task_files
from sceneboard.snapshot.private_cases import decide_privacy
from sceneboard.snapshot.site_file import read_site_config
from tests.scoring.layouts import lines, picture
from tests.scoring.samples import contract
from tests.snapshots import write_snapshot

MARKED = "cases: {held-1: {private: true}}"


def decided(folder, files, site=None):
    """The private cases and the notes, where the results have the cases `open` and `held-1`."""
    write_snapshot(folder / "snapshot", None, site, files)
    trials, problems = pd.DataFrame({"track": "t", "case": ["open", "held-1"]}), Problems()
    config = read_site_config(folder / "snapshot")
    private = decide_privacy(folder / "snapshot", config, trials, set(), Cache(folder / "cache"), problems)
    problems.raise_if_any()
    return private, problems.notes


def task(**stated):
    return json.dumps(contract({"joint": "hinge"}) | stated)


def test_task_files_keep_cases_private_when_a_table_gives_the_scores(tmp_path):
    scores = {"open-1": 1, "open-2": 0, "held-1": 1, "held-2": 0, "held-3": 1}
    table = "model,case,score\n" + "".join(f"heron,{case},{score}\n" for case, score in scores.items())
    files = {f"tasks/{case}.json": task(private=case.startswith("held")) for case in scores}
    built = sceneboard.build(
        write_snapshot(tmp_path / "in", table, None, files), tmp_path / "site", tmp_path / "c"
    )
    site = b"".join(path.read_bytes() for path in (tmp_path / "site").rglob("*.*") if path.is_file())
    assert (b"open-1" in site, b"held-1" in site, b"held-2" in site, b"held-3" in site) == (
        True,
        *[False] * 3,
    )
    assert built.standings.boards[0].rows[0].score.value == 0.6


@pytest.mark.parametrize(
    "files",
    [
        {"tasks/held-1.json": task(isPrivate=" On ")},
        {"tasks/held-1.json": task(private=False, metadata={"private": True})},
        {"tasks/held-1.json": '{"private": true, "question": "?", "private": false}'},
        {"tasks/held-1.json": task(scene_metadata='{"private": true}')},
        {"tasks/HELD_1.JSON": "\ufeff" + task(private=True)},
        {"tasks/001.json": task(task_id="held-1", private=True)},
        {"tasks/all.json": json.dumps([{"id": "open"}, {"id": "held-1", "private": True}])},
        {"tasks/held-1/task.toml": "[metadata]\nprivate = true"},
        {"tasks/held-1.md": "---\r\nprivate: yes\r\n---\r\nWhich joint?"},
        {"tasks/held-1/task.json": task(), "tasks/held-1/meta.yaml": "private: true"},
        {"tasks/index.csv": "Our tasks\n\ncase;private\nopen;\nheld-1;TRUE\n"},
        {"tasks/a/b/c/held-1.json": task(private=True)},
        {"task/held-1.json": task(private=True)},
    ],
    ids=lambda files: [*files][-1],
)
def test_a_clear_mark_counts_wherever_the_task_is(files, tmp_path):
    assert decided(tmp_path, files)[0] == {"held-1"}


@pytest.mark.parametrize(
    "stated",
    [
        {"private": "no"},
        {"private": None},
        {"ground_truth": {"value": {"private": True}}, "answer": "private"},
        {"question": "Is this room private?", "private_notes": "Checked twice.", "derivate": True},
        {"tests": {"private": ["a", "b"]}, "public": True, "public_id": "x"},
        {"groups": {"ownership": "private"}, "private": False},
    ],
)
def test_the_word_alone_marks_nothing(stated, tmp_path):
    assert decided(tmp_path, {"tasks/held-1.json": task(**stated)}) == (set(), [])


DOUBTS = [
    {"tasks/held-1.json": task(private="until June")},
    {"tasks/held-1.json": task(private=2)},
    {"tasks/held-1.json": task(privte=True)},
    {"tasks/held-1.json": task(keep_private=True)},
    {"tasks/held-1.json": task(public=False)},
    {"tasks/held-1.json": task(visibility="Private")},
    {"tasks/held-1.json": task(split="private_test")},
    {"tasks/held-1.json": task(tags=["hard", "private"])},
    {"tasks/held-1.json": task(config={"private": True}, private=False)},
    {"tasks/private/held-1.json": task()},
    {"tasks/private-test.jsonl": lines([{"case": "held-1"}])},
    {"tasks/held-1/task.json": task(), "tasks/held-1/PRIVATE": ""},
    {"tasks/all.json": json.dumps({"tasks": [{"id": "held-1", "private": True}]})},
    {"tasks/all.json": json.dumps({"held-1": {"private": True}})},
    {"tasks/private.json": '["held-1"]'},
    {"tasks/private.txt": "held-1\n"},
    *(
        {name: MARKED}
        for name in ("site.yaml.txt", "site (1).yaml", "site.yaml.bak", "config.yml", ".site.yaml")
    ),
    {"config/site.yaml": MARKED},
    {"site": "cases: {held-1: {private:true}}"},
    {"site.json": '{"cases": {"Held-1": {"private": true}}}'},
    {"site.toml": "[cases.held-1]\nprivate = true"},
    {"cases.csv": "case,private\nopen,no\nheld-1,yes\n"},
    {"tasks.jsonl": lines([{"task_id": "held-1", "private": True}])},
    {"splits.yaml": "private: [held-1]"},
    {"private_cases.txt": "held-1\n"},
]


@pytest.mark.parametrize("files", DOUBTS, ids=lambda files: [*files][-1])
def test_a_doubt_stops_until_site_yaml_settles_it(files, tmp_path):
    with pytest.raises(InputError, match="may mean that held-1 must not be published"):
        decided(tmp_path, files)
    assert decided(tmp_path, files, MARKED)[0] == {"held-1"}
    assert decided(tmp_path, files, "cases: {held-1: {private: false}}")[0] == set()


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"tasks/held-1.json": '{"private": true,}'}, "held-1.json, line 1.*not valid JSON"),
        ({"tasks/held-1.json": task(private=True).encode("utf-16")}, "not UTF-8"),
        ({"tasks/held-1.yaml": "private: true\n\tx: ["}, "not valid YAML"),
        ({"tasks/data/test.parquet": "version https://git-lfs"}, "git lfs pull"),
        ({"tasks/held-01.json": task(private=True)}, "matches no case(?s:.*)did you mean 'held-1'"),
        ({"site.yml": MARKED}, "more than one settings file: site.yaml, site.yml"),
        ({"site.yaml.txt": MARKED.encode("utf-16")}, "not UTF-8"),
        ({"site copy.yaml": "cases: {held-01: {private: true}}"}, "matches no case"),
        ({"settings.yaml": "columns: {private: held_out}"}, "columns.private"),
        ({"site.yaml": f"title: A\n---\n{MARKED}"}, "line 3: a second YAML document"),
        ({"site.yaml": "cases: {held-1: {private}}"}, r"cases.held-1.private\): this has no value"),
    ],
)
def test_what_cannot_be_read_or_traced_stops(files, message, tmp_path):
    write_snapshot(tmp_path / "snapshot", None, "title: A")
    with pytest.raises(InputError, match=message):
        decided(tmp_path, files)


def test_other_files_that_hold_the_word_stop_nothing(tmp_path):
    files = {
        "package.json": '{"name": "site", "private": true}',
        "README.md": f"Write this:\n\n    {MARKED}",
        "notes.txt": "to do: private: cases: later",
        ".site.yaml.swp": b"\xff\0" + MARKED.encode(),
        "site.schema.json": '{"properties": {"private": {"type": "boolean"}}}',
        "site.yaml~": "columns: {private: held_out}",
    }
    assert decided(tmp_path, files, "---\ncolumns: {private: held_out}\n---\n") == (set(), [])


def test_a_task_that_was_not_run_is_private_too_if_every_result_has_its_task(tmp_path):
    files = {"tasks/open.json": task(), "tasks/held-1.json": task(), "tasks/Held_1.json": task(private=True)}
    assert decided(tmp_path, files) == ({"Held_1"}, ["These private tasks have no results: Held_1."])


def test_files_that_are_no_tasks_are_named_and_assets_are_not(tmp_path):
    files = {
        "tasks/open/task.json": task(),
        "tasks/open/assets/a.obj": "",
        "tasks/held-1.jsno": "",
        "tasks/a/b.png": "",
    }
    (note,) = decided(tmp_path, files)[1]
    assert ": tasks/a/b.png, tasks/held-1.jsno. " in note


def test_marks_are_cached_until_a_file_changes_and_scenes_are_not_parsed(tmp_path, monkeypatch):
    files = {"tasks/open/input.scene.json": "{not parsed", "tasks/open/ground_truth.scene.json": "{nor this"}
    assert decided(tmp_path, files | {"tasks/held-1.json": task()})[0] == set()
    with monkeypatch.context() as patch:
        patch.delattr(task_files, "_tasks_in")
        assert decided(tmp_path, {})[0] == set()
    assert decided(tmp_path, {"tasks/held-1.json": task(private=True)})[0] == {"held-1"}


TABLE = "model,case,score,private\na,open,1,\na,1,1,true\na,2,0,true\na,3,0.5,true\n"


def build(folder, site, files):
    return sceneboard.build(
        write_snapshot(folder / "in", TABLE, site, files), folder / "site", folder / "cache"
    )


@pytest.mark.parametrize(
    "path",
    ["gallery/img/1/a/x.png", "grids/1-compare.png", "tasks/t/1/views/x.png", "inputs/x.png", "frames/x.png"],
)
def test_prose_cannot_show_a_private_cases_picture(path, tmp_path):
    files = {path: picture(""), "inputs/x.png": picture(""), "content/about.md": f"![](../{path})"}
    with pytest.raises(InputError, match="private case"):
        build(tmp_path, "cases: {1: {images: inputs/x.png}}", files)


@pytest.mark.parametrize("site", ["logo: link.png", "cases: {open: {images: gallery/img/1/a/x.png}}"])
def test_nor_can_the_logo_or_a_public_case(site, tmp_path):
    write_snapshot(tmp_path / "in", None, None, {"gallery/img/1/a/x.png": picture("")})
    (tmp_path / "in/link.png").symlink_to("gallery/img/1/a/x.png")
    with pytest.raises(InputError, match="belongs to private case '1'"):
        build(tmp_path, site, {})


def test_a_public_picture_may_share_a_name_or_an_input_with_a_private_case(tmp_path):
    paths = ("gallery/img/open/a/1.png", "content/1.png", "inputs/x.png")
    files = {path: picture(path) for path in paths} | {"content/a.md": " ".join(f"![]({p})" for p in paths)}
    build(tmp_path, "cases: {1: {images: inputs/x.png}, open: {images: inputs/x.png}}", files)
    assert len(list((tmp_path / "site/assets/media").rglob("*.webp"))) == 3
