"""No private id, and no file of a private case, reaches any output from any way of marking it."""

import gzip
import io
import json
import tempfile
import unicodedata
from pathlib import Path
from urllib.parse import quote

import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

import sceneboard
from sceneboard.cache import Cache
from sceneboard.commands.diff.published import diff
from sceneboard.harness.exam import tasks_text
from sceneboard.harness.exams import read_exams
from sceneboard.problems import Problems
from sceneboard.rendering.plan import plan_cases
from sceneboard.standings.compute import compute_standings
from tests.scoring import layouts
from tests.scoring.layouts import LAYOUTS, colour_of, lines, secret_of
from tests.snapshots import snapshot_of, write_snapshot

PUBLIC = ["open-1", "open-2"]
PRIVATE = ["hush-1", "Hush two", "hush-café"]
SOURCES = ("table", "import", "answers")
IN_TASKS = [
    {"private": True},
    {"private": "yes"},
    {"private": 1},
    {"Private": "TRUE"},
    {"is_private": True},
    {"metadata": {"private": True}},
]
ELSEWHERE = ["site.yaml", "rows", "components"]
SPELLINGS = {"same": str, "upper": str.upper, "decomposed": lambda case: unicodedata.normalize("NFD", case)}


def snapshot_files(layout, source, mark, spelling, scratch):
    """Every case has every kind of file, and everything that can be published is asked for."""
    cases = [*PUBLIC, *PRIVATE]
    spell = SPELLINGS["same" if source == "answers" and spelling == "upper" else spelling]
    marks = {case: {} for case in PUBLIC} | {
        spell(case): {} if mark in ELSEWHERE else mark for case in PRIVATE
    }

    def flag(case, way):
        return {"private": True} if mark == way and case in PRIVATE else {}

    rows = [
        {"track": "t", "model": model, "case": case, "score": 0.1 + at / 7, "cost": 1} | flag(case, "rows")
        for at, case in enumerate(cases)
        for model in ("heron", "wren")
    ][:-1]  # Wren lacks a private case, so the page says why it does not rank.
    if layout == "bundles":
        files = layouts.bundles(dict(zip(cases, marks.values(), strict=True)))
    else:
        files = layouts.yaml_tasks(marks) if layout == "yaml" else LAYOUTS[layout][0](marks)
    if source == "answers" and layout != "bundles":
        files["answers/t/heron.jsonl"] = lines(
            {
                "case": case,
                "answer": LAYOUTS[layout][1](case),
                "steps": [{"frame": f"frames/{secret_of(case)}.png"}],
            }
            | flag(case, "rows")
            for case in cases
        )
    elif layout != "bundles":
        files |= {"imported.jsonl": lines(rows)} if source == "import" else {"data.csv": _csv(rows)}
    if mark == "components":
        files["components.csv"] = _csv(
            {"track": "t", "model": "heron", "case": c} | flag(c, mark) for c in cases
        )
    for case in cases:
        files |= layouts.media(case, scratch)
    about = {
        case: {"prompt": secret_of(case), "images": f"inputs/{secret_of(case)}.png", "featured": True}
        | flag(case, "site.yaml")
        for case in cases
    }
    site = {"tracks": {"t": {"publish_answers": True}}, "cases": about, "originals": {"download": True}}
    return site, files


def _csv(rows):
    return pd.DataFrame(rows).to_csv(index=False)


def contents(site):
    """The names and unzipped bytes of all of a site's files, and the colour of each picture."""
    text, colours = b"", set()
    for path in filter(Path.is_file, site.rglob("*")):
        data = path.read_bytes()
        text += str(path.relative_to(site)).encode() + (
            gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data
        )
        if path.suffix == ".webp":
            colours.add(Image.open(io.BytesIO(data)).convert("RGB").getpixel((4, 4)))
    return text.lower(), colours


def shown(cases, text, colours):
    """The cases of which anything is there: an id in any spelling, a secret word or a picture."""

    def is_there(case):
        words = (case[:6], quote(case), secret_of(case))
        is_pictured = any(
            max(abs(a - b) for a, b in zip(c, colour_of(case), strict=True)) < 8 for c in colours
        )
        return is_pictured or any(word.lower().encode() in text for word in words)

    return list(filter(is_there, cases))


def check(layout, source, mark, spelling="same"):
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        snapshot = write_snapshot(
            top / "snapshot", None, *snapshot_files(layout, source, mark, spelling, top)
        )
        sceneboard.build(snapshot, top / "site", top / "cache")
        text, colours = contents(top / "site")
        assert shown(PRIVATE, text, colours) == []
        assert shown(PUBLIC, b"", colours) == PUBLIC
        assert all(secret_of(case).encode() in text for case in PUBLIC)

        read = snapshot_of(snapshot, Cache(top / "cache"), Problems())
        plans = repr(list(plan_cases(read, compute_standings(read, Problems()), videos=True)))
        assert shown([*PUBLIC, *PRIVATE], plans.lower().encode(), ()) == PUBLIC

        if source == "answers" or layout == "bundles":
            (track,) = sceneboard.score(snapshot, top / "cache").values()
            assert [key[1] for key in track.explanations] == PUBLIC
            assert {row["case"] for row in track.table() if row.get("private")} == set(PRIVATE)


def is_possible(layout, source, mark):
    return (layout, source) != ("yaml", "answers") and (layout, mark) != ("bundles", "rows")


@pytest.mark.parametrize("layout", [*LAYOUTS, "bundles"])
def test_a_task_is_private_in_every_layout(layout):
    check(layout, "answers", {"private": True})


WAYS = st.tuples(
    st.sampled_from([*LAYOUTS, "yaml", "bundles"]),
    st.sampled_from(SOURCES),
    st.sampled_from([*IN_TASKS, *ELSEWHERE]),
).filter(lambda way: is_possible(*way))


@settings(max_examples=20)
@given(WAYS, st.sampled_from(list(SPELLINGS)))
@example(("json", "table", {"private": True}), "upper")
@example(("folder", "import", {"is_private": True}), "decomposed")
@example(("lines", "answers", "rows"), "same")
@example(("parquet", "answers", "components"), "same")
def test_nothing_of_a_private_case_reaches_any_output(way, spelling):
    check(*way, spelling)


@pytest.mark.slow
@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("layout", [*LAYOUTS, "yaml", "bundles"])
def test_every_mark_in_every_layout_with_every_source(layout, source):
    for at, mark in enumerate([*IN_TASKS, *ELSEWHERE]):
        if is_possible(layout, source, mark):
            check(layout, source, mark, list(SPELLINGS)[at % 3])


def test_marking_a_published_case_takes_it_off_the_site_and_out_of_the_diff(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    site, files = snapshot_files("json", "table", {"private": False}, "same", tmp_path)
    before = write_snapshot(tmp_path / "before", None, site, files)
    snapshot = write_snapshot(tmp_path / "snapshot", None, site, files)
    sceneboard.build(snapshot, tmp_path / "site", tmp_path / "cache")
    assert shown(PRIVATE, *contents(tmp_path / "site")) == PRIVATE

    for case in PRIVATE:
        task = snapshot / "tasks" / f"{quote(case)}.json"
        task.write_text(json.dumps(json.loads(task.read_text()) | {"private": True}))
    sceneboard.build(snapshot, tmp_path / "site", tmp_path / "cache")
    assert shown(PRIVATE, *contents(tmp_path / "site")) == []
    for now in (snapshot, tmp_path / "site"):
        assert diff(before, now).as_text().endswith("Cases removed  3 cases, removed or made private")


@pytest.mark.parametrize("layout", ["json", "package", "package, _meta.json", "package, index"])
def test_a_run_stores_its_tasks_with_their_marks(layout, tmp_path):
    marks = {"open": {}, "hush": {"private": True}, "unsure": {"private": "soon"}}
    folder = write_snapshot(tmp_path, None, None, LAYOUTS[layout][0](marks))
    stored = map(json.loads, tasks_text(read_exams(folder / "tasks", "test")).splitlines())
    by_case = {task["case"]: task.get("private") for task in stored}
    assert (by_case["open"], by_case["hush"], "soon" in by_case["unsure"]) == (None, True, True)


def test_a_template_that_lists_the_settings_gets_no_private_case(tmp_path):
    site, files = snapshot_files("json", "answers", {"private": True}, "same", tmp_path)
    files["templates/layout.html"] = "{{ site.cases }} {{ site.tracks }}"
    sceneboard.build(
        write_snapshot(tmp_path / "in", None, site, files), tmp_path / "site", tmp_path / "cache"
    )
    assert shown([*PUBLIC, *PRIVATE], (tmp_path / "site/index.html").read_bytes().lower(), ()) == PUBLIC
