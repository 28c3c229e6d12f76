"""`sceneboard render`."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from sceneboard.browser.studio import Studio
from sceneboard.cache import Cache
from sceneboard.problems import CheckFailed, InputError, Problems
from sceneboard.rendering import render
from sceneboard.rendering.plan import plan_cases
from sceneboard.rendering.record import RECORD_NAME
from sceneboard.standings.compute import compute_standings
from tests.snapshots import snapshot_of, write_snapshot
from tests.viewer.shapes import ball, share_of
from tests.viewer.stage import BLUE, RED

ROWS = "model,case,score\nheron,pond,0.4\nlab/tern,pond,0.9\n"
SCENES = {
    "scenes/pond/ground-truth.glb": ball((1, 0, 0)),
    "scenes/pond/heron.glb": ball((0, 0, 1), radius=0.5),
    "scenes/pond/lab%2Ftern.glb": ball(texture_size=64),
}


def plans_for(folder, rows, files, site=None):
    problems = Problems()
    snapshot = snapshot_of(write_snapshot(folder, rows, site, files), Cache(folder / ".cache"), problems)
    standings = compute_standings(snapshot, problems)
    problems.raise_if_any()
    return list(plan_cases(snapshot, standings, videos=True))


def planned_pictures(folder, plans):
    paths = (path for plan in plans for views in plan.pictures.values() for path in views.values())
    return sorted(path.relative_to(folder / "gallery/img").as_posix() for path in paths)


@pytest.mark.parametrize(
    ("present", "added"),
    [
        (["view-1.webp", "view-3.webp"], ["view-2.webp", "view-4.webp"]),
        (["x.png", "y.png"], ["y_view-2.webp", "y_view-3.webp"]),
        (["x.png", "x_view-3.webp"], ["x_view-2.webp", "x_view-4.webp"]),
        (["a.png", "b.png", "c.png", "d.png"], []),
    ],
)
def test_only_missing_views_are_planned_and_they_sort_after_supplied_ones(tmp_path, present, added):
    files = {"scenes/pond/heron.glb": b""} | {f"gallery/img/pond/heron/{name}": b"" for name in present}
    assert planned_pictures(tmp_path, plans_for(tmp_path, ROWS, files)) == [
        f"pond/heron/{name}" for name in added
    ]


def test_a_volumes_pictures_go_under_the_models_name_without_either_ending(tmp_path):
    plans = plans_for(tmp_path, ROWS, {"scenes/pond/heron.nii.gz": b""})
    assert planned_pictures(tmp_path, plans)[0] == "pond/heron/view-1.webp"


def test_metrics_of_the_same_scenes_share_one_video(tmp_path):
    rows = "model,case,psnr,ssim\nheron,pond,30,0.4\nlab/tern,pond,20,0.9\n"
    [plan] = plans_for(tmp_path, rows, SCENES, "tracks: {psnr: {}, ssim: {}}")
    assert plan.comparison.video == tmp_path / "grids/pond-compare.mp4"
    assert [label for label, _ in plan.comparison.tiles] == ["Ground truth", "heron", "lab/tern"]


def test_a_video_shows_the_references_and_then_the_models_by_rank(tmp_path):
    [plan] = plans_for(tmp_path, ROWS, SCENES)
    assert [label for label, _ in plan.comparison.tiles] == ["Ground truth", "lab/tern", "heron"]
    assert plan.framed_on == [tmp_path / "scenes/pond/ground-truth.glb"]


def test_a_supplied_video_is_left_alone(tmp_path):
    [plan] = plans_for(tmp_path, ROWS, SCENES | {"grids/pond-compare.mp4": b""})
    assert plan.comparison is None


def test_a_case_in_two_tracks_gets_a_video_in_each_and_a_shared_scene_is_drawn_once(tmp_path):
    rows = "track,model,case,score\na,heron,pond,0.4\nb,heron,pond,0.9\n"
    files = dict.fromkeys(
        ["scenes/a/pond/heron.glb", "scenes/b/pond/heron.glb", "scenes/pond/input.glb"], b""
    )
    plans = plans_for(tmp_path, rows, files)
    assert {plan.comparison.video for plan in plans} == {
        tmp_path / f"grids/{t}/pond-compare.mp4" for t in "ab"
    }
    posters = [path for path in planned_pictures(tmp_path, plans) if path.endswith("-1.webp")]
    assert posters == [f"{folder}/view-1.webp" for folder in ("a/pond/heron", "b/pond/heron", "pond/input")]


def test_a_private_case_is_not_drawn(tmp_path):
    rows = ROWS + "".join(f"{m},{c},0.5\n" for m in ("heron", "lab/tern") for c in ("lake", "sea"))
    assert plans_for(tmp_path, rows, SCENES, {"cases": {c: {"private": True} for c in ("pond", "sea")}}) == []


def test_a_broken_scene_is_reported_before_anything_is_drawn(tmp_path):
    folder = write_snapshot(
        tmp_path / "snapshot", ROWS, files=SCENES | {"scenes/pond/heron.glb": b"not a scene"}
    )
    with pytest.raises(InputError, match=r"heron\.glb"):
        render(folder, cache=tmp_path / "cache")
    assert not (folder / "gallery").exists()


@pytest.mark.browser
def test_pictures_are_textured_share_a_camera_and_replace_nothing(tmp_path, monkeypatch):
    supplied = tmp_path / "snapshot/gallery/img/pond/heron/view-2.webp"
    folder = write_snapshot(tmp_path / "snapshot", ROWS, files=SCENES | {supplied: b"the author's own"})
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if name == "ffmpeg" else which(name))
    result = render(folder, width=128, cache=tmp_path / "cache")

    assert len(result.written) == 11
    assert any("ffmpeg" in note for note in result.notes)
    assert supplied.read_bytes() == b"the author's own"
    truth, heron, tern = (
        Image.open(folder / f"gallery/img/pond/{name}/view-1.webp")
        for name in ("ground-truth", "heron", "lab%2Ftern")
    )
    assert (truth.format, truth.size, truth.getpixel((0, 0))[3]) == ("WEBP", (128, 96), 0)
    assert share_of(heron, BLUE) == pytest.approx(share_of(truth, RED) / 4, rel=0.2)
    assert share_of(tern, RED) > 0.02
    assert len({path.read_bytes() for path in folder.glob("gallery/img/pond/lab%2Ftern/*.webp")}) == 4
    assert render(folder, width=128, cache=tmp_path / "cache").written == []


@pytest.mark.browser
@pytest.mark.skipif(not shutil.which("ffprobe"), reason="ffmpeg is not installed")
def test_a_comparison_video_plays_in_browsers_and_has_a_poster(tmp_path, monkeypatch):
    monkeypatch.setattr("sceneboard.rendering.orders.ORBIT_SECONDS", 1)
    folder = write_snapshot(tmp_path / "snapshot", ROWS, files=SCENES)
    render(folder, width=256, cache=tmp_path / "cache")

    probe = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", folder / "grids/pond-compare.mp4"]
    [stream] = json.loads(subprocess.check_output(probe))["streams"]
    assert (stream["codec_name"], stream["pix_fmt"], stream["nb_frames"]) == ("h264", "yuv420p", "24")
    poster = Image.open(folder / "grids/pond-compare.jpg")
    assert poster.size == (stream["width"], stream["height"]) == (384, 96)
    assert share_of(poster.crop((0, 0, 128, 96)), RED) > 0.05
    assert share_of(poster.crop((256, 0, 384, 96)), BLUE) > 0.01


@pytest.mark.browser
def test_a_render_that_dies_mid_file_leaves_no_picture_and_replaces_none(tmp_path, monkeypatch):
    snapshot = write_snapshot(tmp_path / "snapshot", ROWS, None, {"scenes/pond/heron.glb": ball((0, 0, 1))})
    views, write_bytes = snapshot / "gallery/img/pond/heron", Path.write_bytes

    def interfere(path, data):
        if data.startswith(b"{"):
            return write_bytes(path, data)
        if path.parent == views and (views / "view-1.webp").exists():
            path.touch()
            raise KeyboardInterrupt
        if path.parent == views:
            write_bytes(views / "view-1.webp", b"the author's own")
        return write_bytes(path, data)

    monkeypatch.setattr(Path, "write_bytes", interfere)
    with pytest.raises(KeyboardInterrupt):
        render(snapshot, width=64, videos=False, cache=tmp_path / "cache")
    assert {path.name: path.read_bytes() for path in views.iterdir() if path.name != RECORD_NAME} == {
        "view-1.webp": b"the author's own"
    }


@pytest.mark.browser
def test_a_driver_that_fails_mid_frame_leaves_no_blank_picture(tmp_path, monkeypatch):
    snapshot = write_snapshot(tmp_path / "snapshot", ROWS, None, {"scenes/pond/heron.glb": ball()})
    picture = Studio.picture

    def lose_the_last(studio, view, *size):
        if view == 3:
            studio._page.evaluate("""() => {
              const gl = document.querySelector("[data-scene-renderer]").getContext("webgl2");
              gl.drawElements = () => gl.getExtension("WEBGL_lose_context")?.loseContext();
            }""")
        return picture(studio, view, *size)

    monkeypatch.setattr(Studio, "picture", lose_the_last)
    with pytest.raises(CheckFailed, match="driver crashed"):
        render(snapshot, width=64, videos=False, cache=tmp_path / "cache")
    assert not (snapshot / "gallery").exists()
