"""PLY, OBJ, OFF and PCD, as real programs write them."""

import io
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from sceneboard.artifacts.assembly_glb import assembly_frame, assembly_glb
from sceneboard.artifacts.geometry import Assembly, Part, Surface
from sceneboard.artifacts.readers.polygons import triangulate
from sceneboard.artifacts.side_files import side_files
from sceneboard.artifacts.srgb import linear_bytes
from sceneboard.cache import Cache
from tests.formats.reading import area_vectors, read, shapes_in
from tests.formats.specimens import AREA, CLOUDS, MESHES, ORANGE, POINTS, RGB, XYZ, lines, ply
from tests.gltf.models import encoded

PICTURE = encoded(Image.new("RGB", (4, 4), "red"))
TRIANGLE = "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3\n"


def with_material(folder, text, **files):
    return shapes_in(folder, {"a.obj": TRIANGLE, "m.mtl": text, "my t.png": PICTURE} | files)[0]


@pytest.mark.parametrize("name", MESHES)
def test_a_mesh_has_its_faces_and_colour(tmp_path, name):
    (shape,) = shapes_in(tmp_path, {name: MESHES[name]})
    facing = area_vectors(shape.positions, shape.faces)[:, 2]
    assert facing.sum() == AREA and (facing > 0).all()
    assert np.allclose(shape.colours, linear_bytes(ORANGE), atol=1e-3)
    assert shape.normals is None or not shape.normals[:, :2].any()


@pytest.mark.parametrize("name", CLOUDS)
def test_a_cloud_has_its_colour_and_no_missing_returns(tmp_path, name):
    (shape,) = shapes_in(tmp_path, {name: CLOUDS[name]})
    assert shape.faces is None and np.array_equal(shape.positions, POINTS)
    assert np.allclose(shape.colours, linear_bytes(ORANGE), atol=1e-3)


def test_the_darkest_bytes_in_a_text_ply_are_not_fractions(tmp_path):
    (shape,) = shapes_in(tmp_path, {"a.ply": ply("ascii", f"element vertex 1|{XYZ}|{RGB}", "0 0 0 1 0 1")})
    assert shape.colours.max() < 0.001


@given(
    st.lists(st.lists(st.floats(0.1, 9), min_size=4, max_size=12), min_size=1, max_size=4),
    st.permutations(range(3)),
)
def test_stars_in_any_plane_are_covered_once(stars, axes):
    turns = np.concatenate([np.linspace(0, 2 * np.pi, len(radii), endpoint=False) for radii in stars])
    flat = np.concatenate(stars)[:, None] * np.column_stack([np.cos(turns), np.sin(turns), 0 * turns])
    sizes = np.array([len(radii) for radii in stars])
    corners, polygons = triangulate(flat[:, axes], sizes, np.arange(len(flat)))
    areas = area_vectors(flat, corners)[:, 2]
    expected = [np.dot(radii, np.roll(radii, 1)) * np.sin(2 * np.pi / len(radii)) / 2 for radii in stars]
    assert (areas > -1e-9).all() and np.bincount(polygons, areas) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("settings", "opacity"),
    [("d 0.25", 0.25), ("Tr 0.75", 0.25), ("Tr 1", 1), ("Tr 0", 1), ("d 1\nTr 1", 1), ("d -halo 0.5", 0.5)],
)
def test_opacity_by_either_name(tmp_path, settings, opacity):
    assert with_material(tmp_path, f"newmtl m\n{settings}").surface.colour[3] == opacity


@pytest.mark.parametrize(("top", "level"), [("", 0.214), ("# Blender 4.2 MTL File\n", 0.5)])
def test_only_blenders_colours_are_linear(tmp_path, top, level):
    colour = with_material(tmp_path, f"{top}newmtl m\nKd 0.5 0.5 0.5").surface.colour
    assert colour[:3] == pytest.approx([level] * 3, abs=1e-3)


@pytest.mark.parametrize(
    "line",
    [
        "my t.png",
        '"my t.png"',
        "-bm 0.5 -clamp on my t.png",
        "C:\\Users\\ana\\my t.png",
        "/home/ana/my t.png",
    ],
)
def test_a_texture_is_found_behind_options_and_absolute_paths(tmp_path, line):
    assert with_material(tmp_path, f"newmtl m\n\tmap_Kd {line}\n").surface.texture == PICTURE


def test_a_textures_scale_and_offset_move_the_uvs(tmp_path):
    shape = with_material(tmp_path, "newmtl m\nmap_Kd -o 0.5 0 0 -s 2 3 1 my t.png")
    assert shape.uvs.tolist() == [[0.5, 1], [2.5, 1], [0.5, -2]]


def test_an_opacity_map_cuts_holes(tmp_path):
    mask = {"d.tga": encoded(Image.new("L", (2, 2), 7), "TGA")}
    surface = with_material(tmp_path, "newmtl m\nmap_Kd my t.png\nmap_d d.tga", **mask).surface
    assert surface.is_cut_out and Image.open(io.BytesIO(surface.texture)).getpixel((0, 0)) == (255, 0, 0, 7)


@pytest.mark.parametrize("key", ["norm", "map_Bump -bm 1.0"])
def test_normal_and_emissive_maps_reach_the_gltf(tmp_path, key):
    normals = encoded(Image.new("RGB", (4, 4), (128, 128, 255)))
    shape = with_material(tmp_path, f"newmtl m\nKe 0 0 0\nmap_Ke my t.png\n{key} n.png", **{"n.png": normals})
    assert (shape.surface.normal_texture, shape.surface.glow_texture) == (normals, PICTURE)
    assembly = Assembly([Part("a", (shape,))], "Y")
    glb = assembly_glb(assembly, assembly_frame(assembly))
    document = json.loads(glb[20 : 20 + int.from_bytes(glb[12:16], "little")])
    (material,) = document["materials"]
    assert (
        material["emissiveFactor"] == [1, 1, 1] and material["normalTexture"] != material["emissiveTexture"]
    )
    assert "TEXCOORD_0" in document["meshes"][0]["primitives"][0]["attributes"]


def test_a_height_map_or_an_absent_emissive_map_changes_nothing(tmp_path):
    heights = {"h.png": encoded(Image.new("L", (4, 4), 200))}
    surface = with_material(tmp_path, "newmtl m\nKe 1 1 1\nmap_Ke gone.png\nbump h.png", **heights).surface
    assert surface == Surface("m")
    assert with_material(tmp_path, "newmtl m\nKe 1 0 0").surface.glow == pytest.approx((1, 0, 0))


def test_a_vertex_is_split_where_its_normals_differ(tmp_path):
    text = lines(POINTS[:4], "v ") + "vn 0 0 1\nvn 1 0 0\nf 1//1 2//1 3//1\nf 1//2 3//2 4//2\n"
    (shape,) = shapes_in(tmp_path, {"a.obj": text})
    assert shape.normals[shape.faces].tolist() == [[[0, 0, 1]] * 3, [[1, 0, 0]] * 3]


def test_meshlabs_textured_ply(tmp_path):
    header = (
        f"comment TextureFile my t.png|element vertex 3|{XYZ}|element face 1|"
        "property list uchar int vertex_indices|property list uchar float texcoord"
    )
    file = ply("ascii", header, lines(POINTS[:3]) + "3 0 1 2 6 0 0 1 0 1 0.25\n")
    (shape,) = shapes_in(tmp_path, {"a.ply": file, "my t.png": PICTURE})
    assert shape.surface.texture == PICTURE and shape.uvs.tolist() == [[0, 1], [1, 1], [1, 0.75]]
    assert tmp_path / "my t.png" in side_files(tmp_path / "a.ply", tmp_path, Cache(tmp_path / "cache"))


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("name", "vertices", "faces"), [("ply/pond.0.ply", 70051, 0), ("obj/fuze.obj", 664, 1000)]
)
def test_real_files(corpus, name, vertices, faces):
    (shape,) = read(corpus / "science" / name).parts[0].shapes
    assert len(shape.positions) == vertices and (0 if shape.faces is None else len(shape.faces)) == faces
    assert shape.colours is not None or shape.surface.texture
