"""Small files laid out as real programs write them. The meshes are one roof, and the clouds its corners."""

import json
import struct

import lzf
import numpy as np

POINTS = [(0, 0, 0), (2, 0, 0), (2, 2, 0), (0, 2, 0), (1, 3, 0)]
POLYGONS = [(0, 1, 2, 3), (3, 2, 4)]
AREA = 5
ORANGE = (255, 128, 0)
WORD = 0xFFFF8000
"""Orange as PCL packs it. As a float it is a NaN."""
XYZ = "property float x|property float y|property float z"
RGB = "property uchar red|property uchar green|property uchar blue"
FACES = "element face 2|property list uchar int vertex_indices"
WITH_GAP = [*POINTS[:2], (np.nan,) * 3, *POINTS[2:]]


def ply(form, header, body, end="\n"):
    top = end.join(["ply", f"format {form} 1.0", *header.split("|"), "end_header", ""])
    return top.encode() + (body if isinstance(body, bytes) else body.replace("\n", end).encode())


def binary(layout, rows, *tail):
    return b"".join(struct.pack(layout, *row, *tail) for row in rows)


def lines(rows, head="", tail=""):
    return "".join(f"{head}{' '.join(map(str, row))}{tail}\n" for row in rows)


def binary_faces(order, index="i"):
    return b"".join(struct.pack(f"{order}B{len(face)}{index}", len(face), *face) for face in POLYGONS)


def pcd(fields, data, body, count=6):
    names, sizes, types, counts = zip(*(field.split() for field in fields.split("|")), strict=True)
    top = lines([("FIELDS", *names), ("SIZE", *sizes), ("TYPE", *types), ("COUNT", *counts)])
    top = f"# .PCD v0.7\nVERSION 0.7\n{top}WIDTH {count}\nHEIGHT 1\nVIEWPOINT 0 0 0 1 0 0 0\nPOINTS {count}\n"
    return f"{top}DATA {data}\n".encode() + (body if isinstance(body, bytes) else body.encode())


def compressed(data):
    packed = lzf.compress(data, 2 * len(data))
    return struct.pack("<II", len(packed), len(data)) + packed


TEXT_FACES = lines((len(face), *face) for face in POLYGONS)
OBJ_FACES = lines(([index + 1 for index in face] for face in POLYGONS), "f ")
PCD_XYZ = "x 4 F 1|y 4 F 1|z 4 F 1"

MESHES = {
    "open3d.ply": ply(
        "binary_little_endian",
        f"comment Created by Open3D|element vertex 5|{XYZ.replace('float', 'double')}|{RGB}|"
        "element face 2|property list uchar uint vertex_indices",
        binary("<3d3B", POINTS, *ORANGE) + binary_faces("<", "I"),
    ),
    "big-endian.ply": ply(
        "binary_big_endian",
        f"{FACES}|element vertex 5|{XYZ}|{RGB.replace('uchar', 'ushort')}",
        binary_faces(">") + binary(">3f3H", POINTS, *(257 * level for level in ORANGE)),
    ),
    "windows.ply": ply(
        "ascii",
        f"comment café|obj_info x||element vertex 5|{XYZ}|{RGB.replace('uchar', 'float')}|{FACES}",
        lines(POINTS, tail=" 1.02 0.50196 -0.01") + TEXT_FACES,
        end="\r\n",
    ),
    "meshlab-faces.ply": ply(
        "ascii",
        f"element vertex 5|{XYZ}|{FACES}|{RGB}",
        lines(POINTS) + TEXT_FACES.replace("\n", " 255 128 0\n"),
    ),
    "strips.ply": ply(
        "ascii",
        f"element vertex 5|{XYZ}|{RGB}|element tristrips 1|property list int int vertex_indices",
        lines(POINTS, tail=" 255 128 0") + "8 0 1 3 2 -1 3 2 4\n",
    ),
    "trimesh.obj": lines(POINTS, "v ", " 1.0 0.50196 0.0") + OBJ_FACES,
    "untidy.obj": "\ufeff# hi\r\n"
    + lines(POINTS, "  v\t", " 255 128 0 # orange\r")
    + "vn 0 0 1\r\ns off\r\nf -5//1 -4//1 \\\r\n-3//1 -2//1\r\n\r\nf 4/9/1 3 5/",
    "open3d.off": "CNOFF\n5 2 0\n" + lines(POINTS, tail=" 0 0 1 255 128 0 255") + TEXT_FACES,
    "meshlab.off": "NCOFF\n5 2 0\n" + lines(POINTS, tail=" 255 128 0 255 0 0 6.28") + TEXT_FACES,
    "modelnet.off": "OFF5 2 0\n# roof\n" + lines(POINTS) + "\n" + TEXT_FACES.replace("\n", " 1 0.50196 0\n"),
}
CLOUDS = {
    "pcl.ply": ply(
        "binary_little_endian",
        f"element vertex 6|{XYZ}|property list uint uchar _|{RGB}|element face 0|"
        "element camera 1|property float view_px",
        binary("<3fI4x3B", WITH_GAP, 4, *ORANGE) + bytes(4),
    ),
    "pcl-text.ply": ply(
        "ascii",
        f"element vertex 6|{XYZ}|{RGB}|element range_grid 2|property list uchar int vertex_indices",
        lines(WITH_GAP, tail=" 255 128 0").replace("nan", "-nan(ind)") + "1 0\n0\n",
    ),
    "colmap.ply": ply(
        "binary_little_endian",
        f"element vertex 5|{XYZ}|property float nx|property float ny|property float nz|{RGB}",
        binary("<6f3B", POINTS, 0, 0, 0, *ORANGE),
    ),
    "pcl-text.pcd": pcd(f"{PCD_XYZ}|rgb 4 U 1", "ascii", lines(WITH_GAP, tail=f" {WORD}")),
    "open3d-text.pcd": pcd(f"{PCD_XYZ}|rgb 4 F 1", "ascii", lines(WITH_GAP, tail=" 2.346397e-38")),
    "padded.pcd": pcd(
        f"{PCD_XYZ}|_ 1 U 4|rgb 4 F 1|_ 1 U 12", "binary", binary("<3f4xI12x", WITH_GAP, WORD) + bytes(99)
    ),
    "compressed.pcd": pcd(
        f"{PCD_XYZ}|rgba 4 U 1",
        "binary_compressed",
        compressed(np.array(WITH_GAP, "<f4").T.tobytes() + struct.pack("<I", WORD) * 6),
    ),
    "returns.xyz": "nan nan nan 0 0 0\n" + lines(POINTS, tail=" 255 128 0"),
    "points.obj": lines(WITH_GAP, "v ", " 1 0.50196 0"),
}


def city(**changes):
    """A wall of 4 by 4 with a hole of 2 by 2, a roof that faces down, and a tree placed twice."""
    wall = [[0, 0, 0], [4, 0, 0], [4, 0, 4], [0, 0, 4], [1, 0, 1], [1, 0, 3], [3, 0, 3], [3, 0, 1]]
    detailed = {
        "type": "Solid",
        "lod": "2.2",
        "boundaries": [[[[0, 1, 2, 3], [4, 5, 6, 7]], [[3, 9, 8, 2]]]],
        "semantics": {"surfaces": [{"type": "RoofSurface"}], "values": [[None, 0]]},
    }
    rough = {"type": "MultiSurface", "lod": "1", "boundaries": [[[0, 1, 2]]]}
    doubled = np.diag([2, 2, 2, 1]).ravel().tolist()
    trees = {
        f"tree {at}": {
            "type": "SolitaryVegetationObject",
            "geometry": [
                {
                    "type": "GeometryInstance",
                    "template": 0,
                    "boundaries": [at],
                    "transformationMatrix": doubled,
                }
            ],
        }
        for at in (0, 1)
    }
    return json.dumps(
        {
            "type": "CityJSON",
            "version": "2.0",
            "transform": {"scale": [0.001] * 3, "translate": [85000, 446000, 1]},
            "vertices": (np.array([*wall, [4, 2, 4], [0, 2, 4]]) * 1000).tolist(),
            "CityObjects": {
                "house": {"type": "Building", "geometry": [rough, detailed]},
                "group": {"type": "CityObjectGroup"},
                **trees,
            },
            "geometry-templates": {
                "templates": [rough],
                "vertices-templates": [[0, 0, 0], [1, 0, 0], [0, 0, 1]],
            },
        }
        | changes
    )
