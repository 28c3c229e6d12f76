"""The less obvious ways in which something private could reach a site."""

import io
import json

import pytest
from PIL import Image

import sceneboard
from sceneboard.cache import Cache
from sceneboard.problems import InputError, Problems
from tests.scoring.layouts import lines
from tests.scoring.samples import contract, marked
from tests.snapshots import snapshot_of, write_snapshot

TABLE = "model,case,score,private\na,open,1,\na,hush-1,1,true\na,hush-2,0,true\n"


def published(folder, *snapshot):
    sceneboard.build(write_snapshot(folder / "snapshot", *snapshot), folder / "site", folder / "cache")
    return {path.name: path.read_bytes() for path in (folder / "site").rglob("*.*") if path.is_file()}


def photo(artist):
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x013B] = artist
    Image.new("RGB", (8, 8)).save(file, "JPEG", exif=exif)
    return file.getvalue()


def answered(case, record=(), **stated):
    return {
        f"tasks/{case}.json": json.dumps(contract({"n": 1}) | stated),
        f"answers/{case}/a.trial.json": json.dumps({"answer": marked({"n": 1}), **dict(record)}),
    }


def test_a_private_case_cannot_be_the_hero(tmp_path):
    with pytest.raises(InputError, match="'hush-1' is private"):
        published(tmp_path, TABLE, "hero: {case: hush-1}")


def test_a_private_cases_video_poster_stays_out(tmp_path):
    files = published(tmp_path, TABLE, None, {"grids/hush-1-compare.jpg": photo("")})
    assert [name for name in files if name.endswith(".webp")] == []


def test_a_picture_loses_its_exif(tmp_path):
    files = published(tmp_path, TABLE, None, {"gallery/img/open/a/1.jpg": photo("secret artist")})
    assert [b"secret" in data for name, data in files.items() if name.endswith(".webp")] == [False]


def test_a_tool_step_cannot_publish_a_picture_from_outside_frames(tmp_path):
    files = answered("open", {"steps": [{"frame": "hidden/1.jpg"}]}) | {"hidden/1.jpg": photo("")}
    files = published(tmp_path, None, "tracks: {t: {publish_answers: true}}", files)
    assert [name for name in files if name.endswith(".webp")] == []


def test_either_a_task_or_site_yaml_makes_a_case_private_and_unexplained(tmp_path):
    files = answered("open") | answered("by-task", private=True) | answered("by-site", private="no")
    problems = Problems()
    folder = write_snapshot(tmp_path / "snapshot", None, "cases: {by-site: {private: true}}", files)
    snapshot = snapshot_of(folder, Cache(tmp_path / "cache"), problems)
    assert (snapshot.private_cases, problems.found) == ({"by-task", "by-site"}, [])
    assert [key.case for key in snapshot.explanations] == ["open"]


BLOCKED = {"case": "hush", "status": "blocked", "private": True}
RETRY = {"case": "hush", "answer": marked({"n": 1})}


@pytest.mark.parametrize(
    "retried",
    [
        {"answers/a.jsonl": lines([BLOCKED, RETRY])},
        {"answers/a.jsonl": lines([RETRY, BLOCKED])},
        {"answers/a.jsonl": lines([BLOCKED]), "answers/hush/a.txt": RETRY["answer"]},
    ],
)
def test_a_retry_keeps_the_mark_of_the_attempt_that_failed(tmp_path, retried):
    files = {"tasks/hush.json": json.dumps(contract({"n": 1}))}
    unmarked = {name: text.replace("true", "false") for name, text in retried.items()}
    for answers, is_private in ((unmarked, None), (retried, True)):
        folder = write_snapshot(tmp_path / "snapshot", None, files=files | answers)
        (row,) = sceneboard.score(folder, tmp_path / "cache")["results"].rows
        assert (row["score"], row.get("private")) == (1, is_private)


def test_a_private_answer_with_no_task_keeps_its_case_off_another_track(tmp_path):
    cases = ("hush", "quiet")
    records = [RETRY | {"case": case, "private": True} for case in cases]
    files = answered("open") | {"answers/a.jsonl": lines(records)}
    table = "track,model,case,score\nother,a,open,1\nother,a,hush,1\nother,a,quiet,0\n"
    site = published(tmp_path, table, None, files)
    assert b'"open"' in site["case-scores.json"]
    assert not any(b"hush" in data for data in site.values())
