import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path

import nibabel
import nrrd
import numpy as np
import pydicom
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import sceneboard
from sceneboard.artifacts.formats import FORMATS
from sceneboard.artifacts.geometry import Landmarks, Volume
from sceneboard.artifacts.modelling.ball_and_stick import ball_and_stick
from sceneboard.artifacts.modelling.cartoon import HELIX, Residue, guess_structure
from sceneboard.artifacts.side_files import side_files
from sceneboard.artifacts.voxels import anatomical_axes
from sceneboard.cache import Cache
from sceneboard.files import keeping_account
from sceneboard.problems import InputError
from tests.formats.reading import read
from tests.snapshots import write_snapshot

SCENES = Path(__file__).parents[2] / "examples/science/scenes"
TRIANGLE = "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n"


def published(folder):
    files = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    return b"".join(gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data for data in files)


def write_series(folder, heights):
    folder.mkdir(parents=True)
    for number, height in enumerate(heights):
        file = pydicom.Dataset()
        file.set_pixel_data(np.full((2, 3), height, np.uint16), "MONOCHROME2", 16)
        file.SOPClassUID, file.PatientName = pydicom.uid.CTImageStorage, "Secret^Name"
        file.ImagePositionPatient, file.ImageOrientationPatient = [10, 20, height], [1, 0, 0, 0, 1, 0]
        file.PixelSpacing, file.RescaleSlope, file.RescaleIntercept = [2, 0.5], 1, -1024
        file.save_as(folder / f"I{number}", enforce_file_format=True)
    return folder


def test_pack_keeps_part_names_the_unit_and_the_up_axis(tmp_path):
    scene = sceneboard.pack(SCENES / "assembly/input.step", tmp_path)
    assert scene.manifest["frame"] == {"up": "Z", "unit": "mm", "origin": [0, 0, 0]}
    assert scene.manifest["bounds"]["max"] == pytest.approx([120, 70, 0], abs=0.05)
    assert b'"rib left"' in published(tmp_path)


def test_a_dicom_series_follows_its_positions(tmp_path):
    volume = read(write_series(tmp_path / "series", [6, 0, 3]))
    assert volume.voxels.shape == (3, 2, 3) and volume.voxels[0, 0].tolist() == [-1024, -1021, -1018]
    assert (volume.affine @ [2, 1, 1, 1]).tolist() == [-11, -22, 3, 1]
    with pytest.raises(InputError, match="unevenly spaced"):
        read(write_series(tmp_path / "gap", [0, 3, 9]))


def test_published_volumes_carry_no_header_text(tmp_path):
    snapshot = write_snapshot(
        tmp_path / "s", "model,case,score\na,x,1\nb,x,1\nc,x,1\n", "originals: {download: true}"
    )
    write_series(snapshot / "scenes/x/a.dicom", [0, 3])
    image = nibabel.Nifti1Image(np.arange(8.0).reshape(2, 2, 2) / 3, np.eye(4))
    image.header["descrip"] = b"Secret"
    nibabel.save(image, snapshot / "scenes/x/b.nii.gz")
    nrrd.write(str(snapshot / "scenes/x/c.nrrd"), np.ones((2, 2, 2)), {"patient": "Secret"})
    sceneboard.build(snapshot, tmp_path / "site", tmp_path / "cache")
    assert len(json.loads((tmp_path / "site/data/progressive-scenes.json").read_text())["scenes"]) == 3
    assert b"Secret" not in published(tmp_path / "site")


@given(st.permutations(range(3)), st.tuples(*[st.sampled_from([1, -1])] * 3))
def test_array_axes_are_matched_to_anatomy(order, signs):
    affine = np.eye(4)
    affine[:3, :3] = 0.1
    affine[range(3), order] = np.multiply(signs, [1, 2, 5])
    assert anatomical_axes(Volume(np.zeros((1, 1, 1)), affine)) == list(zip(order, signs, strict=True))


@pytest.mark.parametrize("count", [3, 2000])
def test_neighbours_in_a_carbon_chain_are_bonded_and_no_others(count):
    atoms = Landmarks([f"C{at}" for at in range(count)], np.outer(range(count), [1.5, 0, 0]))
    halves = [part for part in ball_and_stick(atoms, ["C"] * count) if part.kind == "bond"]
    assert len(halves) == 2 * (count - 1)
    assert {abs(half.transform[0, 2]) for half in halves} == {0.75}


def test_a_helix_is_recognised_without_records():
    turn = np.radians(100) * np.arange(12)
    residues = [
        Residue(np.array([2.28 * np.cos(t), 2.28 * np.sin(t), 1.5 * at]), None, 0)
        for at, t in enumerate(turn)
    ]
    assert {residue.form for residue in guess_structure(residues)} == {HELIX}


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3\n4 5 6\n",
        "\ufeffX,Y,Z\r\n1,2,3\r\n4,5,6\r\n",
        "2\n1\t2\t3\t9\n4\t5\t6\t9\n",
        "//X;Y;Z\n1;2;3\n\n4;5;6",
    ],
)
def test_xyz_clouds_as_tools_write_them(tmp_path, text):
    (tmp_path / "a.xyz").write_text(text)
    assert read(tmp_path / "a.xyz").parts[0].shapes[0].positions.tolist() == [[1, 2, 3], [4, 5, 6]]


def test_a_conversion_is_cached_until_a_file_that_it_read_changes(tmp_path):
    write_snapshot(
        tmp_path,
        None,
        files={"a.obj": TRIANGLE, "m.mtl": "newmtl m\nKd 1 1 1\nmap_Kd maps\\t.png\n", "maps/keep": ""},
    )

    def packed(colour):
        Image.new("RGB", (8, 8), colour).save(tmp_path / "maps/t.png")
        return sceneboard.pack(tmp_path / "a.obj", tmp_path / "out", cache=tmp_path / "cache").manifest

    red, blue = packed("red"), packed("blue")
    assert red != blue and packed("red") == red and str(tmp_path).encode() not in published(tmp_path / "out")
    (tmp_path / "maps/t.png").unlink()
    with pytest.raises(InputError, match=r"t\.png"):
        sceneboard.pack(tmp_path / "a.obj", tmp_path / "out", cache=tmp_path / "cache")


def test_a_texture_that_a_cached_scene_no_longer_names_is_not_counted_as_used(tmp_path):
    folder = write_snapshot(tmp_path / "scene", None, files={"a.obj": TRIANGLE})
    for name in ("old.png", "new.png"):
        Image.new("RGB", (8, 8)).save(folder / name)
        (folder / "m.mtl").write_text(f"newmtl m\nmap_Kd {name}\n")
        with keeping_account() as account:
            sceneboard.pack(folder / "a.obj", tmp_path / "out", cache=tmp_path / "cache")
    assert account.unused(folder, lambda *_: False) == ["old.png"]


@pytest.mark.parametrize("before", [{}, {"glow.png": "version https://git-lfs"}], ids=["absent", "pointer"])
def test_a_map_that_a_cached_conversion_did_without_is_used_once_it_is_there(tmp_path, before):
    write_snapshot(tmp_path, None, files={"a.obj": TRIANGLE, "m.mtl": "newmtl m\nmap_Ke glow.png\n"} | before)

    def has_glow():
        scene = sceneboard.pack(tmp_path / "a.obj", tmp_path / "out", cache=tmp_path / "cache")
        named = side_files(tmp_path / "a.obj", tmp_path, Cache(tmp_path / "cache"))
        return bool(scene.files("textures")), tmp_path / "glow.png" in named

    assert has_glow() == (False, False)
    Image.new("RGB", (8, 8), "red").save(tmp_path / "glow.png")
    assert has_glow() == (True, True)


@pytest.mark.parametrize(
    "files",
    [
        {"a.obj": TRIANGLE, "m.mtl": "newmtl m\nmap_Kd ../outside.png\n"},
        {"a.usda": "#usda 1.0\n(subLayers = [@../outside.usda@])\n"},
        {
            "a.urdf": '<robot name="r"><link name="a"><visual><geometry>'
            '<mesh filename="../outside.ply"/></geometry></visual></link></robot>'
        },
        {
            "a.nrrd": "NRRD0004\ntype: uchar\ndimension: 3\nsizes: 1 1 1\nencoding: raw\n"
            "data file: ../outside.png\n\n"
        },
    ],
    ids=lambda files: next(iter(files)),
)
def test_a_file_cannot_pull_in_others_from_outside(tmp_path, files):
    Image.new("RGB", (8, 8)).save(tmp_path / "outside.png")
    shutil.copy(SCENES / "stairs/input.usda", tmp_path / "outside.usda")
    shutil.copy(SCENES / "ring/input.ply", tmp_path / "outside.ply")
    with pytest.raises(InputError, match="outside the snapshot"):
        read(write_snapshot(tmp_path / "inside", None, files=files) / next(iter(files)))


def detached_nrrd(folder, lines):
    (folder / "outside.raw").write_bytes(b"\7")
    header = f"NRRD0004\ntype: uchar\ndimension: 3\nsizes: 1 1 1\nencoding: raw\n{lines}\n\n"
    return write_snapshot(folder / "inside", None, files={"a.nrrd": header, "données.raw": b"\5"}) / "a.nrrd"


@pytest.mark.parametrize("key", ["data file", "datafile"])
def test_an_nrrd_may_have_its_data_in_a_file_beside_it(tmp_path, key):
    assert read(detached_nrrd(tmp_path, f"{key}: données.raw")).voxels.tolist() == [[[5]]]


@pytest.mark.parametrize(
    "lines",
    ["data file: données.raw\ndatafile: ../outside.raw", "dataéfile: ../outside.raw"],
    ids=["both spellings", "a letter that pynrrd drops"],
)
def test_an_nrrd_reads_no_data_file_but_the_one_that_was_checked(tmp_path, lines):
    with pytest.raises(InputError):
        read(detached_nrrd(tmp_path, lines))


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_damaged_file_gets_an_error_that_names_it(tmp_path, suffix):
    (tmp_path / f"bad{suffix}").write_text("this is no such file\n" * 9)
    with pytest.raises(InputError, match="bad"):
        read(tmp_path / f"bad{suffix}")


def test_an_enormous_volume_is_refused_from_its_header(tmp_path):
    (tmp_path / "a.nrrd").write_text(
        "NRRD0004\ntype: uchar\ndimension: 3\nsizes: 9000 9000 9000\nencoding: raw\n\n"
    )
    with pytest.raises(InputError, match="the limit is"):
        read(tmp_path / "a.nrrd")


def test_a_missing_extra_is_named(tmp_path):
    script = "import sys; sys.modules['gemmi'] = None; from sceneboard.cli import main; main()"
    command = [sys.executable, "-c", script, "pack", SCENES / "protein/input.pdb", "--out", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2 and "[molecules]" in done.stderr
