"""What a second `render` draws. A stand-in for the browser notes what it is asked for."""

import pickle
import shutil
from contextlib import contextmanager
from io import BytesIO
from zlib import crc32

import pytest
from PIL import Image

from sceneboard import build
from sceneboard.problems import CheckFailed
from sceneboard.rendering import jobs, render, workers
from sceneboard.rendering.record import RECORD_NAME
from sceneboard.writing import write_whole
from tests.snapshots import write_snapshot
from tests.submissions.entries import submit
from tests.viewer.shapes import ball

ROWS = "model,case,score\nheron,pond,0.4\ntern,pond,0.9\nwren,pond,0.7\n"
BLUE_BALL, GREEN_BALL = ball((0, 0, 1)), ball((0, 1, 0))
needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")


class Easel:
    driver = "crayons"

    def __init__(self, asked):
        self.asked = asked

    def open(self, file, scene, framing):
        self.name = file.stem
        self.colour = crc32(repr((scene.manifest, framing)).encode()) % 2**24

    def picture(self, view, width, height):
        self.asked.append((self.name, view))
        return self.encoded(width, height, "PNG")

    def orbit(self, label, frames, width, height):
        self.asked.append((self.name, "orbit"))
        return [self.encoded(width, height, "JPEG")] * 2

    def encoded(self, width, height, kind):
        Image.new("RGB", (width, height), self.colour).save(data := BytesIO(), kind)
        return data.getvalue()


class Pond:
    def __init__(self, top):
        self.top, self.asked = top, []
        scenes = {"scenes/pond/heron.glb": BLUE_BALL, "scenes/pond/tern.glb": ball((1, 0, 0), radius=1.1)}
        self.folder = write_snapshot(top / "snapshot", ROWS, files=scenes)
        self.poster = self.folder / "gallery/img/pond/heron/view-1.webp"

    def put(self, model, scene):
        (self.folder / f"scenes/pond/{model}.glb").write_bytes(scene)

    def render(self, **options):
        self.asked.clear()
        self.result = render(
            self.folder, **{"width": 64, "videos": False, "cache": self.top / "cache"} | options
        )
        return {path.parent.name for path in self.result.written}


@pytest.fixture
def pond(tmp_path, monkeypatch):
    pond = Pond(tmp_path)
    monkeypatch.setattr(workers, "open_studio", contextmanager(lambda *_: (yield Easel(pond.asked))))
    return pond


def test_only_a_changed_scene_is_drawn_again_even_without_the_cache(pond):
    assert (pond.render(), pond.result.driver) == ({"heron", "tern"}, "crayons")
    before = pond.poster.read_bytes()
    assert pond.render(cache=pond.top / "empty") == set()
    pond.put("heron", GREEN_BALL)
    assert pond.render(cache=pond.top / "also empty") == {"heron"}
    assert sorted(pond.asked) == [("heron", view) for view in range(4)]
    assert pond.poster.read_bytes() != before


def test_a_new_scene_that_shares_a_mesh_or_texture_redraws_no_other(pond):
    pond.put("ground-truth", ball(rings=200, texture_size=64))
    pond.render()
    pond.put("wren", ball((0, 1, 0), rings=200, texture_size=64))
    assert pond.render() == {"wren"}


def test_a_changed_side_file_or_up_axis_redraws_its_scene(pond):
    pond.put("ground-truth", GREEN_BALL)
    scene = pond.folder / "scenes/pond/wren.obj"
    scene.write_text("mtllib wren.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    for colour in ("1 0 0", "0 1 0"):
        scene.with_suffix(".mtl").write_text(f"newmtl paint\nKd {colour}\n")
        assert "wren" in pond.render()
    with (pond.folder / "site.yaml").open("a") as site:
        site.write("\nscenes: {scenes/pond/tern.glb: {up: z}}\n")
    assert pond.render() == {"tern"}


def test_scenes_that_a_build_packed_are_not_packed_again(pond, monkeypatch):
    build(pond.folder, pond.top / "site", pond.top / "cache")
    monkeypatch.delattr("sceneboard.artifacts.gltf.draft.draft_scene")
    assert pond.render() == {"heron", "tern"}


@pytest.mark.parametrize("change", ["edited", "linked", "no record", "damaged record"])
def test_a_picture_that_cannot_be_proved_ours_is_never_touched(pond, change):
    pond.render()
    record = pond.poster.with_name(RECORD_NAME)
    if change == "edited":
        pond.poster.write_bytes(pond.poster.read_bytes() + b"\0\0")
    elif change == "linked":
        pond.poster.symlink_to(pond.poster.rename(pond.folder / "kept.webp"))
    elif change == "no record":
        record.unlink()
    else:
        record.write_text('{"view-1.webp": 7}')
    before = pond.poster.read_bytes()
    pond.put("heron", GREEN_BALL)
    pond.render()
    assert pond.poster.read_bytes() == before
    assert any("is damaged" in note for note in pond.result.notes) == (change == "damaged record")


def test_a_picture_supplied_during_the_drawing_is_kept(pond, monkeypatch):
    pond.render()
    pond.put("heron", GREEN_BALL)
    to_webp = jobs.to_webp
    monkeypatch.setattr(jobs, "to_webp", lambda png: pond.poster.write_bytes(b"mine") and to_webp(png))
    pond.render()
    assert (pond.poster.read_bytes(), len(pond.result.written)) == (b"mine", 3)


def test_a_run_killed_between_the_record_and_the_picture_still_knows_its_picture(pond, monkeypatch):
    pond.render()
    pond.put("heron", GREEN_BALL)

    def die_at_a_picture(path, data):
        if path.suffix == ".webp":
            raise KeyboardInterrupt
        write_whole(path, data)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("sceneboard.rendering.record.write_whole", die_at_a_picture)
        pond.render()
    pond.render()
    assert (len(pond.result.written), pond.asked) == (4, [])


def test_a_new_reference_camera_or_width_redraws_the_whole_case(pond):
    pond.render()
    pond.put("ground-truth", ball(radius=1.2))
    assert pond.render() == {"ground-truth", "heron", "tern"}
    with (pond.folder / "site.yaml").open("a") as site:
        site.write("\ncases: {pond: {camera: {position: [0, 1, 5], target: [0, 0, 0]}}}\n")
    assert len(pond.render()) == 3
    assert len(pond.render(width=80)) == 3


def test_a_framing_that_no_longer_suits_most_scenes_is_given_up(pond):
    pond.put("tern", ball(radius=30))
    pond.render()
    pond.put("wren", GREEN_BALL)
    assert pond.render() == {"heron", "tern", "wren"}


@needs_ffmpeg
def test_a_new_model_costs_one_orbit_and_a_new_ranking_none(pond):
    pond.render(videos=True)
    video = pond.folder / "grids/pond-compare.mp4"
    # Its size makes heron's the median.
    pond.put("wren", ball((0, 1, 0), radius=0.9))
    assert pond.render(videos=True) == {"wren", "grids"}
    assert {name for name, _ in pond.asked} == {"wren"}
    assert Image.open(video.with_suffix(".jpg")).size == (96, 24)
    before = video.read_bytes()
    (pond.folder / "data.csv").write_text(ROWS.replace("0.4", "1.0"))
    assert (pond.render(videos=True), pond.asked) == ({"grids"}, [])
    assert video.read_bytes() != before
    assert pond.render(videos=True) == set()


def test_equal_scenes_are_drawn_once_and_jobs_survive_pickling(pond, monkeypatch):
    in_one_browser = workers.draw_in_one_browser
    monkeypatch.setattr(
        workers,
        "draw_in_one_browser",
        lambda some, cache: in_one_browser((pickle.loads(pickle.dumps(job)) for job in some), cache),
    )
    pond.put("wren", BLUE_BALL)
    assert (len(pond.render()), len(pond.asked)) == (3, 8)


def test_a_failure_in_a_browser_ends_the_render(pond, monkeypatch):
    def fail(*_):
        raise CheckFailed("no ink")

    monkeypatch.setattr(Easel, "picture", fail)
    with pytest.raises(CheckFailed, match="no ink"):
        pond.render()


def test_a_build_neither_publishes_the_record_nor_remarks_on_it(pond):
    pond.render()
    result = build(pond.folder, pond.top / "site", pond.top / "cache")
    assert RECORD_NAME not in " ".join([*result.notes, *map(str, (pond.top / "site").rglob("*"))])


@pytest.mark.parametrize("renders", [0, 1])
def test_a_submission_is_left_as_it_was_sent(pond, renders):
    Image.new("RGB", (8, 6)).save(picture := BytesIO(), "PNG")
    files = {"scenes/pond/osprey.glb": GREEN_BALL}
    files |= {f"gallery/img/pond/osprey/{number}.png": picture.getvalue() for number in range(renders)}
    submit(pond.folder / "submissions", "case,score\npond,0.5\n", files)
    assert pond.render() == {"heron", "tern"}
    assert any("submission" in note for note in pond.result.notes)
    assert pond.render() == set()
