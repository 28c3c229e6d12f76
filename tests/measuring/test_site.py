"""From a folder of files to a site: the board, what is published, `init`, and the example."""

import gzip
import json
from pathlib import Path

import numpy as np
import pytest
import yaml

import sceneboard
from sceneboard.problems import InputError
from scripts import reconstruction_example
from tests.measuring.shapes import box, ply, png
from tests.snapshots import standings_of, write_snapshot

PICTURE = png(np.random.default_rng(0).integers(0, 256, (16, 16, 3), np.uint8))
GREY = png(np.full((16, 16, 3), 128, np.uint8))
BOXES = {
    f"scenes/c/{name}.ply": ply(*box(high=(1, 1, height)))
    for name, height in {"ground-truth": 1, "heron": 1.01, "tern": 1.02}.items()
}


def track(**settings):
    return {"scorer": "geometry", "options": {"samples": 500}, **settings}


def built(tmp_path, site, files):
    folder = write_snapshot(tmp_path / "snapshot", None, site, files)
    return sceneboard.build(folder, tmp_path / "site", tmp_path / "cache")


def published(tmp_path):
    """The subjects that the explorer has media of, and the number of error maps in the site."""
    subjects = set()
    for path in (tmp_path / "site/assets").glob("results-*/*.json*"):
        value = json.loads(gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes())
        entries = [case for case in value if isinstance(case, dict)] if isinstance(value, list) else []
        subjects |= {media["subject"] for case in entries for media in case.get("media", ()) if media}
    return subjects, len(list((tmp_path / "site/assets").glob("errors/*/*")))


def test_the_board_has_every_metric_and_the_page_defines_each(tmp_path):
    site = {"tracks": {"t": track(note="Our own remark.", options={"samples": 500, "threshold": 0.02})}}
    assert built(tmp_path, site, BOXES).notes == []
    (board,) = json.loads((tmp_path / "site/data/leaderboard.json").read_text())["tracks"]
    heron = board["rows"][0]
    assert (heron["model"], len(heron["metrics"])) == ("heron", 9)
    assert heron["metrics"]["iou"]["value"] == pytest.approx(1 / 1.01, abs=1e-3)
    page = (tmp_path / "site/index.html").read_text()
    assert all(text in page for text in ("500 points", "within 0.02 of", "not squared", "Our own remark."))


def test_a_model_with_an_open_output_has_no_iou_and_still_ranks(tmp_path):
    points, faces = box()
    files = BOXES | {name.replace("/c/", "/d/"): content for name, content in BOXES.items()}
    write_snapshot(
        tmp_path, None, {"tracks": {"t": track()}}, files | {"scenes/d/tern.ply": ply(points, faces[1:])}
    )
    rows = standings_of(tmp_path)[0].boards[0].rows
    assert {row.model.id: "metric:iou" in row.figures for row in rows} == {"heron": True, "tern": False}


def test_an_unreadable_output_needs_a_score_and_then_stops_nothing(tmp_path):
    files = BOXES | {"scenes/c/wren.glb": b"junk", "scenes/c/kite.ply": b""}
    with pytest.raises(InputError, match="invalid_score"):
        built(tmp_path, {"tracks": {"t": track()}}, files)
    result = built(tmp_path, {"tracks": {"t": track(invalid_score=1)}}, files)
    last = result.standings.boards[0].rows[-1]
    assert (last.score.value, last.figures["metric:fscore"].value) == (1, 0)
    assert len(result.notes) == 1 and "wren.glb" in result.notes[0]


def test_an_output_without_its_materials_is_measured_and_shown_once_it_has_them(tmp_path):
    points, faces = box()
    rows = [*(("v", *point) for point in points), *(("f", *face) for face in faces + 1)]
    text = "mtllib wren.mtl\n" + "".join("{} {} {} {}\n".format(*row) for row in rows)
    result = built(tmp_path, {"tracks": {"t": track()}}, BOXES | {"scenes/c/wren.obj": text})
    assert result.standings.boards[0].rows[0].score.value == pytest.approx(0, abs=1e-9)
    assert "wren.mtl: there is no such file" in result.notes[0]
    assert published(tmp_path)[0] == {"heron", "tern"}
    (tmp_path / "snapshot/scenes/c/wren.mtl").write_text("newmtl plain\n")
    assert sceneboard.build(tmp_path / "snapshot", tmp_path / "site", tmp_path / "cache").notes == []
    assert "wren" in published(tmp_path)[0]


@pytest.mark.parametrize("is_open", [False, True])
def test_gold_is_published_only_if_the_track_says_so(tmp_path, is_open):
    files = BOXES | {"gallery/img/c/ground-truth/a.png": PICTURE, "grids/c-compare.png": GREY}
    result = built(
        tmp_path, {"tracks": {"t": track(publish_answers=is_open)}, "originals": {"download": False}}, files
    )
    assert published(tmp_path) == (
        ({"heron", "tern", "ground-truth"}, 4) if is_open else ({"heron", "tern"}, 0)
    )
    assert bool(list((tmp_path / "site/assets").glob("media/*/*"))) == is_open
    assert ("ground-truth" in (tmp_path / "site/data/progressive-scenes.json").read_text()) == is_open
    assert ["c-compare.png" in note for note in result.notes] == ([] if is_open else [True])


def test_gold_that_two_tracks_share_needs_the_leave_of_both(tmp_path):
    result = built(tmp_path, {"tracks": {"open": track(publish_answers=True), "closed": track()}}, BOXES)
    assert published(tmp_path) == ({"heron", "tern"}, 0)
    assert [len(board.rows) for board in result.standings.boards] == [2, 2]
    assert "Set `publish_answers` on both" in result.notes[0]


def test_a_private_case_has_no_error_map(tmp_path):
    files = {name.replace("/c/", f"/{case}/"): content for name, content in BOXES.items() for case in "de"}
    files |= {name: ply(*box()) for name in BOXES}
    site = {"tracks": {"t": track(publish_answers=True)}, "cases": {case: {"private": True} for case in "de"}}
    built(tmp_path, site, files)
    # The public case's maps are all alike, and so are one file.
    assert published(tmp_path)[1] == 1


def test_prose_may_not_show_a_secret_ground_truth(tmp_path):
    files = {"outputs/c/ground-truth/a.png": PICTURE, "outputs/c/heron/a.png": GREY}
    site = {
        "tracks": {"t": {"scorer": "images"}},
        "cases": {"c": {"images": ["outputs/c/ground-truth/a.png"]}},
    }
    with pytest.raises(InputError, match="keeps secret"):
        built(tmp_path, site, files)


def test_init_names_a_scorer_for_each_kind_of_ground_truth(tmp_path):
    files = BOXES | {"outputs/c/ground-truth/a.png": PICTURE, "outputs/c/heron/a.png": GREY}
    files |= {
        f"outputs/cells/m/{owner}/a.png": png(np.eye(16, dtype=np.uint8))
        for owner in ("ground-truth", "heron")
    }
    write_snapshot(
        tmp_path / "snapshot",
        None,
        None,
        {name.replace("outputs/c/", "outputs/views/c/"): own for name, own in files.items()},
    )
    with pytest.raises(InputError, match="sceneboard init"):
        built(tmp_path, None, {})
    assert sceneboard.init(tmp_path / "snapshot").files == [tmp_path / "snapshot/site.yaml"]
    tracks = yaml.safe_load((tmp_path / "snapshot/site.yaml").read_text())["tracks"]
    assert {name: own["scorer"] for name, own in tracks.items()} == {
        "geometry": "geometry",
        "views": "images",
        "cells": "masks",
    }
    result = built(tmp_path, None, {})
    assert (len(result.standings.boards), result.notes, published(tmp_path)[1]) == (3, [], 0)


def test_the_example_is_what_its_script_writes(tmp_path):
    def contents(folder):
        return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*.ply")}

    reconstruction_example.write(tmp_path)
    assert contents(tmp_path) == contents(reconstruction_example.SCENES)
    assert sum(map(len, contents(tmp_path).values())) < 5_000_000
