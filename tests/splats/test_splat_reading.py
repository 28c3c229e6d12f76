"""Each splat format gives the same Gaussians, and a bad file gets a message."""

import gzip
import struct

import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from sceneboard.artifacts.source import Source
from sceneboard.artifacts.splats.placing import basis, moved
from sceneboard.artifacts.splats.reading import read_splats
from sceneboard.artifacts.splats.recognising import holds_splats
from sceneboard.artifacts.splats.shapes import covariances
from sceneboard.problems import InputError
from tests.splats.writers import WRITERS, glb, invented, ply, sog_files, spz, zipped


@pytest.fixture
def read(tmp_path):
    def read(name, data):
        (tmp_path / name).write_bytes(data)
        return read_splats(Source(tmp_path / name, tmp_path))

    return read


def rest_of(splats):
    return splats.harmonics(slice(0, len(splats))).transpose(2, 0, 1)


def shapes_of(splats):
    return covariances(splats.log_scales, splats.rotations)


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_gaussians_that_were_written(read, tmp_path, name):
    rows = invented()
    splats = read(name, WRITERS[name](rows))
    assert holds_splats(tmp_path / name)
    assert splats.up == ("Y" if name.endswith(("spz", "glb")) else "-Y")
    assert splats.centres == pytest.approx(rows["position"], abs=0.002)
    assert pytest.approx(rows["scale"], abs=0.04) == splats.log_scales.T
    assert pytest.approx(rows["colour"], abs=0.005) == splats.colours.T
    assert splats.opacities == pytest.approx(rows["opacity"], abs=0.005)
    turns = (
        Rotation.from_quat(splats.rotations.T) * Rotation.from_quat(rows["rotation"], scalar_first=True).inv()
    )
    assert np.percentile(turns.magnitude(), 90) < 0.06
    if name != "web.splat":
        assert rest_of(splats) == pytest.approx(rows["rest"], abs=0.02)


@pytest.mark.parametrize("layout", ["ascii", "binary_little_endian"])
def test_a_ply_whose_lines_end_in_a_bare_cr_is_still_a_splat(read, tmp_path, layout):
    rows = invented(5)
    assert read("a.ply", ply(rows, layout, newline="\r")).centres == pytest.approx(rows["position"], abs=1e-6)
    assert holds_splats(tmp_path / "a.ply")


def test_a_sog_may_be_a_folder_and_names_no_file_outside_the_root(tmp_path):
    folder = tmp_path / "root" / "heron"
    folder.mkdir(parents=True)
    files = sog_files(invented(5))
    for name, data in files.items():
        (folder / name).write_bytes(data)
    assert holds_splats(folder)
    assert len(read_splats(Source(folder, folder.parent))) == 5
    (tmp_path / "low.webp").write_bytes(files["low.webp"])
    (folder / "meta.json").write_bytes(files["meta.json"].replace(b"low.webp", b"../../low.webp"))
    with pytest.raises(InputError, match="outside"):
        read_splats(Source(folder, folder.parent))


def test_meshes_and_missing_files_are_not_splats(tmp_path):
    (tmp_path / "cloud.ply").write_bytes(ply(invented(3), without=["rot_0"]))
    (tmp_path / "mesh.glb").write_bytes(b"glTF\2\0\0\0\0\0\0\0\2\0\0\0JSON{}")
    assert not any(holds_splats(tmp_path / name) for name in ("cloud.ply", "mesh.glb", "absent.ply", ""))


def test_gaussians_that_are_not_numbers_are_counted_and_extreme_ones_are_kept(read):
    rows = invented(6)
    rows["position"][1, 0] = rows["rotation"][4, 2] = np.nan
    rows["opacity"][2], rows["scale"][3, 1] = 1, -np.inf
    splats = read("diverged.ply", ply(rows))
    assert (len(splats), splats.left_out, splats.opacities[1]) == (4, 2, 1)
    assert rest_of(splats) == pytest.approx(rows["rest"][[0, 2, 3, 5]])


def test_surfels_with_two_scales_are_flat(read):
    splats = read("2dgs.ply", ply(invented(4), without=["scale_2"]))
    assert (splats.log_scales[2] < splats.log_scales[:2].min(0) - 5).all()


def test_a_gltf_node_moves_its_gaussians_and_turns_their_colours(read):
    rows, turn = invented(20, each=15), Rotation.from_rotvec([0.3, -1.1, 0.7])
    node = {"rotation": turn.as_quat().tolist(), "scale": [2, 2, 2], "translation": [5, 0, 0]}
    both = read("two.glb", glb(rows, nodes=[{}, node]))
    still, turned = both.only(np.arange(20)), both.only(np.arange(20, 40))
    assert turned.centres == pytest.approx(2 * turn.apply(rows["position"]) + [5, 0, 0], abs=1e-5)
    matrix = turn.as_matrix()
    assert shapes_of(turned) == pytest.approx(4 * matrix @ shapes_of(still) @ matrix.T, abs=1e-6)
    towards = np.array([[0.6, 0, 0.8]])
    seen = basis(turn.apply(towards)) @ rest_of(turned)
    assert seen == pytest.approx(basis(towards) @ rest_of(still), abs=1e-5)


def _add_mesh(document):
    document["meshes"][0]["primitives"].append({"attributes": {"POSITION": 0}})


def _make_linear(document):
    settings = {"KHR_gaussian_splatting": {"colorSpace": "lin_rec709_display"}}
    document["meshes"][0]["primitives"][0]["extensions"] = settings


FEW = invented(4)
REFUSED = {
    "short.ply": (ply(FEW)[:-1], "cut short"),
    "short-text.ply": (ply(FEW, "ascii").replace(b"vertex 4", b"vertex 5"), "cut short"),
    "huge.ply": (ply(FEW).replace(b"vertex 4", b"vertex 40000000"), "over the limit of 10,000,000"),
    "empty.ply": (ply(FEW).replace(b"vertex 4", b"vertex 0"), "no Gaussians"),
    "clear.ply": (ply(FEW, without=["opacity"]), "no property opacity"),
    "bands.ply": (ply(invented(4, each=4)), "whole bands"),
    "odd.splat": (bytes(33), "multiple of 32"),
    "page.spz": (b"<!doctype html>", "not an SPZ file"),
    "short.spz": (spz(FEW)[:-9], "cut short"),
    "short4.spz": (spz(FEW, 4)[:-9], "cut short"),
    "claims.spz": (gzip.compress(struct.pack("<4sII4B", b"NGSP", 3, 10**7, 4, 12, 0, 0)), "cut short"),
    "future.spz": (gzip.compress(struct.pack("<4sII4B", b"NGSP", 9, 1, 0, 12, 0, 0)), "version 9"),
    "page.sog": (b"<!doctype html>", "not a whole zip"),
    "bare.sog": (
        zipped({"meta.json": sog_files(FEW)["meta.json"]}),
        "'labels.webp' is missing|'low.webp' is",
    ),
    "bomb.sog": (zipped({"meta.json": bytes(2 * 10**6)}), "meta.json is over the limit"),
    "crowd.glb": (glb(FEW, nodes=[{}] * 2001), "limit of 2,000 primitives"),
    "linear.glb": (glb(FEW, change=_make_linear), "linear colours"),
    "mixed.glb": (glb(FEW, change=_add_mesh), "meshes or points as well"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(read, name):
    data, cause = REFUSED[name]
    with pytest.raises(InputError, match=f"{name}.*({cause})"):
        read(name, data)


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("name", "signs"),
    [("4_0", [1, 1, 1]), ("playbot-8k.compressed.ply", [1, 1, 1]), ("playbot-8k.glb", [-1, -1, 1]),
     ("playbot-8k.spz", [1, -1, -1])],
)  # fmt: skip
def test_a_trained_scene_is_the_same_in_each_format_that_others_wrote(corpus, name, signs):
    folder = corpus / "splats/playbot"
    plain, other = (read_splats(Source(folder / each, folder)) for each in ("playbot-8k.ply", name))
    assert (other.up == "Y") == (signs[1] == -1)
    other = moved(other, np.diag([*signs, 1.0]))
    apart, match = KDTree(other.centres).query(plain.centres)
    assert apart.max() < 0.001
    sizes = np.linalg.norm(shapes_of(plain), axis=(1, 2))
    assert np.median(np.linalg.norm(shapes_of(plain) - shapes_of(other)[match], axis=(1, 2)) / sizes) < 0.05
    assert np.abs(plain.colours - other.colours[:, match]).mean() < 0.005
    assert np.abs(rest_of(plain) - rest_of(other)[match]).mean() < 0.03
