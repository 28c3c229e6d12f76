"""What is published of a picture, an animation, a video and a text, and what is refused."""

import json
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from sceneboard.artifacts import highlighting
from sceneboard.artifacts.highlighting import LANGUAGES, listing
from sceneboard.artifacts.kinds.kind import PackJob
from sceneboard.artifacts.kinds.picture import PictureKind
from sceneboard.artifacts.kinds.text import TextKind
from sceneboard.artifacts.kinds.video import VideoKind
from sceneboard.artifacts.mp4 import Mp4, VideoTrack
from sceneboard.cache import Cache
from sceneboard.problems import InputError, Problems
from tests.artifacts.media_files import animation, box, encoded, mp4, noise

COLOURS = [(255, 0, 0), (0, 255, 0), (0, 0, 255)]


class Packer:
    def __init__(self, folder):
        self.folder, self.cache, self.problems = folder, Cache(folder / "cache"), Problems()

    def __call__(self, name, data, is_output=True):
        path = self.folder / name
        path.write_bytes(data)
        kind = next(kind for kind in (PictureKind(), VideoKind(), TextKind()) if kind.takes(path))
        job = PackJob(self.folder, self.cache, self.problems, outputs=frozenset([path] if is_output else []))
        packed = kind.pack([path], job)
        self.problems.raise_if_any()
        return packed[path]

    def pixels(self, blob):
        with Image.open(self.cache.blob_path(blob)) as image:
            return np.asarray(image)


@pytest.fixture
def pack(tmp_path):
    return Packer(tmp_path)


@pytest.mark.parametrize("size", [(1700, 9, 3), (9, 7, 4), (16_400, 2, 3)])
def test_an_output_keeps_every_pixel_at_its_own_size(pack, size):
    packed = pack("a.png", encoded(noise(*size)))
    assert np.array_equal(pack.pixels(packed.exact[0]), noise(*size))
    assert (packed.raster["width"], packed.width) == (size[0], min(size[0], 1600))


def test_a_render_of_the_same_bytes_gets_no_lossless_copy(pack):
    data = encoded(noise(9, 7))
    assert pack("a.png", data).exact
    assert not pack("b.png", data, is_output=False).exact


def test_a_photo_is_turned_upright(pack):
    exif = Image.Exif()
    exif[0x0112] = 6
    packed = pack("a.jpg", encoded(noise(9, 7), "JPEG", exif=exif))
    assert pack.pixels(packed.exact[0]).shape == (9, 7, 3)


@pytest.mark.parametrize("levels", [np.uint16([[0, 257, 4999]]), np.uint8([[0, 1, 3]])])
def test_a_depth_map_or_mask_keeps_its_values_and_is_not_shown_black(pack, levels):
    levels = levels.repeat(16, 0).repeat(16, 1)
    packed = pack("a.png", encoded(Image.fromarray(levels)))
    exact = pack.pixels(packed.exact[0]).astype(int)
    assert np.array_equal(256 * exact[..., 0] + exact[..., 1], levels)
    assert packed.raster["peak"] == levels.max()
    assert pack.pixels(packed.thumbnail).max() > 240


@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP"])
def test_an_animation_keeps_its_frames_and_their_lengths(pack, format):
    packed = pack(f"a.{format}", animation(COLOURS, [50, 200, 70], format, (1100, 1000), lossless=True))
    assert packed.raster["animation"] == {"durations": [50, 200, 70], "columns": 1, "rows": 2}
    first, second = map(pack.pixels, packed.exact)
    assert [tuple(pixel[:3]) for pixel in (first[0, 0], first[1000, 0], second[0, 0])] == COLOURS
    with Image.open(pack.cache.blob_path(packed.blob)) as played:
        assert played.n_frames == 3


def test_a_gif_of_shaded_surfaces_gets_smaller_and_one_of_flat_colours_stays_exact(pack):
    frames = [noise(40, 40, seed=seed).resize((400, 400)) for seed in range(3)]
    shaded = encoded(frames[0], "GIF", save_all=True, append_images=frames[1:])
    assert pack.cache.size(pack("a.gif", shaded, is_output=False).blob) < len(shaded) * 0.6
    flat = pack("b.gif", animation([(201, 7, 93), (0, 0, 0)], 50), is_output=False)
    assert tuple(pack.pixels(flat.blob)[0, 0][:3]) == (201, 7, 93)


def test_an_animated_pngs_cover_is_no_frame(pack):
    packed = pack("a.png", animation(COLOURS, [50, 70], "PNG", default_image=True))
    assert packed.raster["animation"]["durations"] == [50, 70]
    assert tuple(pack.pixels(packed.exact[0])[0, 0][:3]) == COLOURS[1]


def test_a_videos_header_gives_its_upright_size_and_its_frames():
    assert Mp4(mp4()).video_track() == VideoTrack("avc1", 64, 48, 2, 50)
    assert Mp4(mp4(turned=True)).video_track() == VideoTrack("avc1", 48, 64, 2, 50)


def test_cleaning_a_video_moves_nothing():
    source = mp4(secret=b"/home/ada")
    cleaned = Mp4(source).cleaned()
    assert (b"ada" in cleaned, b"DATE" in cleaned) == (False, False)
    assert cleaned.index(b"the frames") == source.index(b"the frames")
    assert Mp4(cleaned).video_track() == Mp4(source).video_track()


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.tuples(st.integers(0, len(mp4()) - 1), st.integers(0, 255)), max_size=4))
def test_a_damaged_video_is_refused_or_keeps_its_length(changes):
    data = bytearray(mp4())
    for at, value in changes:
        data[at] = value
    try:
        movie = Mp4(bytes(data))
        assert movie.video_track().width > 0
        assert len(movie.cleaned()) == len(data)
    except ValueError as error:
        assert str(error).startswith(("it", "a track"))


def test_a_codec_that_browsers_lack_gets_a_note_with_the_fix(pack):
    pack("a.mp4", mp4(codec=b"mp4v"))
    (note,) = pack.problems.notes
    assert all(part in note for part in ("'mp4v'", "libx264", "a.mp4"))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("ab1 \t\n\"'/*<>#{}\\é", max_size=60), st.sampled_from(sorted(LANGUAGES)))
def test_colouring_never_changes_the_text(text, suffix):
    assert "".join(part for _, part in listing(text, suffix)["runs"]) == text


def test_code_is_coloured_by_its_suffix_however_it_was_saved(pack):
    packed = pack("a.PY", b"\xef\xbb\xbfif 1:\r\n  pass\r\n")
    assert json.loads(pack.cache.blob_path(packed.blob).read_bytes())["runs"] == [
        ["keyword", "if"], ["", " "], ["number", "1"], ["", ":\n  "], ["keyword", "pass"],
    ]  # fmt: skip


def test_code_that_is_too_slow_to_colour_is_shown_plain(monkeypatch):
    monkeypatch.setattr(highlighting, "MOST_SECONDS", -1)
    assert listing("if 1: pass", ".py")["runs"] == [("", "if 1: pass")]


def test_a_home_folder_in_a_text_gets_a_note_and_a_web_address_none(pack):
    pack("a.txt", b"https://example.org/home/page task-0123456789012345678901234567890123")
    assert not pack.problems.notes
    pack("b.py", rb'open("C:\\Users\\ada\\a.obj")')
    assert "b.py" in pack.problems.notes[0]


def png_claiming(width, height):
    data = encoded(noise(2, 2))
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def gif_claiming(side, frames):
    start = b"GIF89a" + struct.pack("<HH", side, side) + b"\x80\0\0" + bytes(6)
    return start + b"\x21\xf9\x04\0\x05\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0" * frames + b";"


BAD_FILES = {
    "cut.png": (encoded(noise(40, 40))[:900], "truncated"),
    "empty.jpg": (b"", "not a picture"),
    "vast.png": (png_claiming(60_000, 60_000), "80 megapixels"),
    "wide.gif": (gif_claiming(8000, 2), "4,096 pixels"),
    "long.gif": (gif_claiming(1, 2001), "2,000 frames"),
    "heavy.gif": (gif_claiming(4000, 26), "400 megapixels"),
    "cut.mp4": (mp4()[:-3], "cut short"),
    "unfinished.mp4": (box(b"ftyp") + box(b"mdat"), "no video track"),
    "crumbs.mp4": (box(b"ftyp") * 100_001, "100,000 boxes"),
    "located.mp4": (mp4() + mp4(handler=b"meta"), "where it was taken"),
    "vast.txt": (b"a" * 1_000_001, "1 MB"),
    "wide.txt": ("a".encode("utf-16"), "UTF-8"),
    "key.py": (b"\nkey = 'sk-" + b"Ab1" * 12 + b"'", "line 2.*access key"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_by_name_with_its_fault(pack, name):
    data, fault = BAD_FILES[name]
    with pytest.raises(InputError, match=f"(?s){name}.*{fault}"):
        pack(name, data)
