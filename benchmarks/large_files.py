"""Scientific files ten times the size of the corpus's or more, made once from a seed."""

from pathlib import Path

import laspy
import nibabel
import nrrd
import numpy as np
import pydicom
import trimesh

from benchmarks.measure import SCRATCH

FOLDER = SCRATCH / "large-files"
NAMES = ("rock.stl", "rock.obj", "scan.ply", "scan.xyz", "scan.las", "head.nii.gz", "head.nrrd", "head-ct")


def large_files() -> list[Path]:
    """A mesh of 330,000 triangles, a cloud of a million points, and a volume of 256 voxels a side."""
    if not (FOLDER / NAMES[-1]).exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        rng = np.random.default_rng(901)
        _write_meshes(rng)
        _write_clouds(rng)
        _write_volumes(rng)
    return [FOLDER / name for name in NAMES]


def _write_meshes(rng: np.random.Generator) -> None:
    rock = trimesh.creation.icosphere(7)
    rock.vertices *= 1 + 0.1 * np.sin(rock.vertices @ rng.normal(0, 6, (3, 8))).mean(axis=1, keepdims=True)
    rock.export(FOLDER / "rock.stl")
    rock.export(FOLDER / "rock.obj")


def _write_clouds(rng: np.random.Generator) -> None:
    ground = rng.uniform(0, 500, (1_000_000, 2))
    points = np.column_stack([ground, 20 * np.sin(ground / 40).sum(axis=1)])
    trimesh.PointCloud(points, rng.integers(0, 256, (len(points), 4))).export(FOLDER / "scan.ply")
    np.savetxt(FOLDER / "scan.xyz", points, "%.3f")
    cloud = laspy.create(point_format=2)
    cloud.x, cloud.y, cloud.z = points.T
    cloud.classification = rng.integers(1, 4, len(points))
    cloud.write(FOLDER / "scan.las")


def _write_volumes(rng: np.random.Generator) -> None:
    x, y, z = np.ogrid[-1:1:256j, -1:1:256j, -1:1:256j]
    radius = np.sqrt(x**2 + y**2 + z**2)
    voxels = np.where(radius < 0.9, 1000 + 300 * np.cos(20 * radius) + rng.normal(0, 8, radius.shape), 0)
    voxels = voxels.astype(np.uint16)
    nibabel.save(nibabel.Nifti1Image(voxels, np.eye(4)), FOLDER / "head.nii.gz")
    nrrd.write(str(FOLDER / "head.nrrd"), voxels, compression_level=1)
    (FOLDER / "head-ct").mkdir()
    for height, pixels in enumerate(voxels):
        file = pydicom.Dataset()
        file.set_pixel_data(pixels, "MONOCHROME2", 16)
        file.SOPClassUID = pydicom.uid.CTImageStorage
        file.ImagePositionPatient, file.ImageOrientationPatient = [0, 0, height], [1, 0, 0, 0, 1, 0]
        file.PixelSpacing, file.RescaleSlope, file.RescaleIntercept = [1, 1], 1, -1024
        file.save_as(FOLDER / "head-ct" / f"{height}.dcm", enforce_file_format=True)
