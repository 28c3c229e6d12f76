"""What a site publishes of outputs/, and what stays out of it."""

import json

import pytest
from PIL import Image, PngImagePlugin

from sceneboard.pipeline import build
from sceneboard.problems import InputError
from tests.artifacts.media_files import animation, encoded, flat_png, mp4, noise
from tests.snapshots import write_snapshot

ROWS = "model,case,score\nheron,open,1\nheron,hush-1,0\nheron,hush-2,1\n"
SITE = {"cases": {"hush-1": {"private": True}, "hush-2": {"private": True}}}


def built(folder, files, **site):
    """The build's report, and every file of the site but its code."""
    write_snapshot(folder / "snapshot", ROWS, SITE | site, files)
    report = build(folder / "snapshot", folder / "site", folder / "cache")
    paths = (path for path in (folder / "site").rglob("*") if path.is_file() and path.parent.name != "app")
    return report, {path.relative_to(folder / "site").as_posix(): path.read_bytes() for path in paths}


def every_kind(case, seed):
    """Each has a secret wherever its format keeps metadata."""
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x010E] = "secret"
    text.add_text("workflow", "secret")
    marks = {"exif": exif, "icc_profile": b"secret", "xmp": b"secret", "comment": b"secret", "pnginfo": text}
    files = {
        f"{format}.{format}": encoded(noise(9, 7, seed=seed), format, **marks)
        for format in ("png", "jpeg", "webp")
    } | {
        f"moving-{format}.{format}": animation([(seed, 0, 0), "blue"], 50, format, **marks)
        for format in ("gif", "png", "webp")
    }
    files |= {
        "wide.png": encoded(noise(16_400, 1, seed=seed), **marks),
        "orbit.mp4": mp4(secret=b"secret").replace(b"the frames", b"%10d" % seed),
        "build.py": f"print({seed})",
    }
    return {
        f"outputs/{case}/{owner}/{name}": data
        for name, data in files.items()
        for owner in ("heron", "ground-truth")
    }


def test_private_outputs_and_metadata_leave_no_trace(tmp_path):
    wanted = {"sections": ["leaderboard", "player"], "originals": {"download": True}}
    _, alone = built(tmp_path / "alone", every_kind("open", 1), **wanted)
    report, site = built(tmp_path / "both", every_kind("open", 1) | every_kind("hush-1", 2), **wanted)
    assert site == alone
    assert report.unused == []
    assert {name.rpartition(".")[2] for name in site if "/media/" in name} == {"webp", "png", "mp4", "json"}
    assert not [name for name, data in site.items() if b"secret" in data or b"hush" in data]
    assert not [name for name, data in site.items() if "/media/" in name and b"ICC" in data[:200].upper()]


def test_prose_may_not_show_a_private_output(tmp_path):
    files = {
        "outputs/hush-1/heron/a.png": flat_png("red"),
        "content/a.md": "![a](../outputs/hush-1/heron/a.png)",
    }
    with pytest.raises(InputError, match="belongs to private case 'hush-1'"):
        built(tmp_path, files)


def test_a_public_text_may_not_name_a_private_case(tmp_path):
    built(tmp_path / "near", {"outputs/open/heron/run.txt": "hush-10 and shush-1"})
    with pytest.raises(InputError, match=r"run\.txt, line 2: this names private case 'hush-2'"):
        built(tmp_path, {"outputs/open/heron/run.txt": "done\nnext: out/hush-2_final.glb"})


def test_a_scenes_texture_is_not_an_output_of_its_own(tmp_path):
    files = {
        "chair.obj": "mtllib chair.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n",
        "chair.mtl": "newmtl a\nmap_Kd wood.png\n",
        "wood.png": flat_png("brown"),
        "view-10.png": flat_png("red"),
        "view-2.png": flat_png("blue"),
    }
    report, site = built(tmp_path, {f"outputs/open/heron/{name}": data for name, data in files.items()})
    (block,) = (json.loads(data) for name, data in site.items() if b'"camera"' in data and "results-" in name)
    assert [work["name"] for work in block[0]["media"][0]["works"]] == ["chair", "view-2", "view-10"]
    assert report.unused == []


def test_a_misplaced_output_is_named_with_its_likely_place(tmp_path):
    report, _ = built(tmp_path, {"outputs/open/gt/a.png": b"", "outputs/open/heron/weights.ckpt": b""})
    notes = "\n".join(report.notes)
    assert "did you mean outputs/open/ground-truth/a.png?" in notes
    assert "weights.ckpt: it is of no kind" in notes


def test_a_picture_or_video_in_an_unread_format_is_named_with_one_that_is_read(tmp_path):
    report, _ = built(tmp_path, {f"outputs/open/heron/{name}": b"" for name in ("a.MOV", "b.exr")})
    notes = "\n".join(report.notes)
    assert "a.MOV: .MOV files are not read as outputs. Save it as MP4" in notes
    assert "b.exr: .exr files are not read as outputs. Save it as PNG" in notes


def test_a_gif_in_prose_moves_unless_the_reader_asks_otherwise(tmp_path):
    _, site = built(
        tmp_path, {"content/a.gif": animation(["red", "blue"], 50), "content/a.md": "![a](a.gif)"}
    )
    (moving,) = (name for name, data in site.items() if b"ANMF" in data)
    assert f'<img src="{moving}"'.encode() in site["index.html"]
    assert b'<source media="(prefers-reduced-motion)"' in site["index.html"]
