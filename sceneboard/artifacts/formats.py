"""Which reader each 3D format needs. This module imports nothing heavy."""

from pathlib import Path
from typing import NamedTuple

from sceneboard.model.stated_frame import UpAxis


class Format(NamedTuple):
    reader: str
    """`module.function` in `readers`."""
    extra: str
    library: str


GLTF = (".glb", ".gltf")
DICOM_FOLDER = ".dicom"


def _by_suffix(*rows: tuple[str, str, str, str]) -> dict[str, Format]:
    return {suffix: Format(*described) for suffixes, *described in rows for suffix in suffixes.split()}


MESH_FORMATS = _by_suffix(
    (".obj", "obj.read_obj", "", "numpy"),
    (".ply", "ply.read_ply", "", "numpy"),
    (".off", "off.read_off", "", "numpy"),
    (".pcd", "pcd.read_pcd", "", "numpy"),
    (".stl", "meshes.read_stl", "meshes", "trimesh"),
    (".step .stp .iges .igs", "cad.read_cad", "cad", "cascadio"),
    (".ifc", "ifc.read_ifc", "ifc", "ifcopenshell"),
    (".usd .usda .usdc .usdz", "usd.read_usd", "usd", "pxr"),
    (".urdf", "urdf.read_urdf", "urdf", "yourdfpy"),
    (".las .laz", "points.read_las", "lidar", "laspy"),
    # A point cloud needs no library, and the reader asks for one if the file is a molecule.
    (".xyz", "points.read_xyz", "", "numpy"),
    (".pdb .pdb.gz .ent .cif .cif.gz .mmcif", "structures.read_structure", "molecules", "gemmi"),
    (".bcif .bcif.gz", "structures.read_binary_cif", "molecules", "biotite"),
    (".sdf .mol", "molecules.read_sdf", "molecules", "rdkit"),
    (".mol2", "molecules.read_mol2", "molecules", "rdkit"),
    (".city.json .cityjson", "cityjson.read_cityjson", "", "numpy"),
)
VOLUME_FORMATS = _by_suffix(
    (".nii .nii.gz", "volumes.read_nifti", "volumes", "nibabel"),
    (".nrrd", "volumes.read_nrrd", "volumes", "nrrd"),
    (DICOM_FOLDER, "volumes.read_dicom", "volumes", "pydicom"),
)
FORMATS = MESH_FORMATS | VOLUME_FORMATS
SCENE_SUFFIXES = (*GLTF, *FORMATS)

USUAL_UP: dict[str, UpAxis] = {".obj": "Y", ".off": "Z", ".pcd": "Z", ".ply": "Z", ".stl": "Z", ".xyz": "Z"}
"""These formats state no axis or unit. Modelling tools write OBJ with Y up; CAD tools and scanners use Z."""
FORMAT_UNITS = dict.fromkeys((*GLTF, ".urdf"), "m") | dict.fromkeys((".step", ".stp", ".iges", ".igs"), "mm")


def scene_suffix(path: Path) -> str:
    """The known ending of a scene's name, or ''. Any folder is taken for a DICOM series."""
    name = path.name.lower()
    return DICOM_FOLDER if path.is_dir() else next(filter(name.endswith, SCENE_SUFFIXES), "")


def is_xyz_molecule(path: Path) -> bool:
    """One ending serves two formats. A molecule has its number of atoms, a comment, and then an element."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        count, _, atom = (file.readline(1000).strip() for _ in range(3))
    return count.isdecimal() and atom[:1].isalpha()


def default_root(path: Path) -> Path:
    """The folder in which a lone file may name others: its own or, for a robot, its ROS package."""
    folder = path.absolute().parent
    return folder.parent if scene_suffix(path) == ".urdf" and folder.name == "urdf" else folder
