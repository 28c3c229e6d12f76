"""NIfTI, NRRD and DICOM series. Of a time series, the first volume is read."""

import math
from typing import Any

import numpy as np

from sceneboard.artifacts.geometry import MOST_VOXELS, Volume, check_count
from sceneboard.artifacts.source import Source
from sceneboard.files import files_under
from sceneboard.problems import Problems

_LPS_TO_RAS = np.diag([-1.0, -1, 1, 1])
_NIFTI_MILLIMETRES = {"meter": 1000, "micron": 0.001}
_NRRD_MILLIMETRES = {
    spelling: millimetres
    for millimetres, spellings in {
        1000: "m meter metre",
        10: "cm centimeter centimetre",
        1: "mm millimeter millimetre",
        1e-3: "um µm μm micron micrometer micrometre",
        1e-6: "nm nanometer nanometre",
        1e-7: "å angstrom",
        25.4: "in inch inche",
    }.items()
    for spelling in spellings.split()
}
"""NRRD leaves a unit's spelling to the writer. A final s is dropped before it is looked up."""


class UnitlessVolume(Volume):
    """A volume whose file does not say how large its voxels are, or not in a known unit."""

    unit = ""


def read_nifti(source: Source) -> Volume:
    """A NIfTI volume. Of a time series, it gives the first."""
    import nibabel

    image = nibabel.load(source.path, mmap=False)
    check_count(math.prod(image.shape[:3]), MOST_VOXELS, "voxels")
    voxels = np.asanyarray(image.dataobj[(..., *[0] * (len(image.shape) - 3))])
    scale = _NIFTI_MILLIMETRES.get(image.header.get_xyzt_units()[0], 1)
    return Volume(voxels, np.diag([scale, scale, scale, 1]) @ image.affine)


def read_nrrd(source: Source) -> Volume:
    """A three-dimensional NRRD volume, whose data may be in a file beside it."""
    import nrrd

    with source.path.open("rb") as file:
        # Given bytes, pynrrd drops what is not ASCII, which turns µm into m.
        header = nrrd.read_header(line.decode(errors="replace") for line in file)
        check_count(math.prod(header["sizes"].tolist()), MOST_VOXELS, "voxels")
        # pynrrd opens whatever the header names, so it gets only paths that have passed the guard.
        for key in header.keys() & {"data file", "datafile"}:
            header[key] = str(source.beside(header[key]).absolute())
        voxels = nrrd.read_data(header, file)
    if voxels.ndim != 3:
        raise ValueError(f"it has {voxels.ndim} axes, not 3")
    affine = np.eye(4)
    spacings = np.nan_to_num(header.get("spacings", np.ones(3)), nan=1)
    affine[:3, :3] = np.transpose(header.get("space directions", np.diag(spacings)))
    affine[:3, 3] = header.get("space origin", 0)
    space = header.get("space", "RAS").upper()
    initials = "".join(word[0] for word in space.split("-")) if "-" in space else space
    signs = [-1 if "L" in initials[:1] else 1, -1 if "P" in initials[1:2] else 1, 1]
    scales = _nrrd_millimetres(header)
    to_ras = np.diag([*np.multiply(signs, scales or 1), 1])
    return (Volume if scales else UnitlessVolume)(voxels, to_ras @ affine)


def _nrrd_millimetres(header: dict[str, Any]) -> list[float] | None:
    """The length of each axis's unit, or None if it is not known."""
    units = [unit for unit in header.get("space units", header.get("units", [])) if unit]
    if not units:
        # ITK and 3D Slicer name a space and no unit, and mean millimetres.
        return [1, 1, 1] if "space" in header else None
    scales = [_NRRD_MILLIMETRES.get(unit.lower().removesuffix("s"), 0) for unit in units]
    return scales if len(scales) == 3 and all(scales) else None


def read_dicom(source: Source) -> Volume:
    """A folder of DICOM slices as one volume. They must be of one series, and evenly spaced."""
    import pydicom
    from pydicom.misc import is_dicom
    from pydicom.pixels import apply_modality_lut

    # 1. Find the slices, which must be of one series.
    problems = Problems()
    paths = [source.use(path) for path in files_under(source.path, source.root, problems)]
    problems.raise_if_any()
    files = [pydicom.dcmread(path, defer_size="64 KB") for path in paths if is_dicom(path)]
    slices = [file for file in files if "ImagePositionPatient" in file and "PixelData" in file]
    if not slices:
        raise ValueError("the folder holds no single-frame DICOM slices")
    if (count := len({file.get("SeriesInstanceUID") for file in slices})) > 1:
        raise ValueError(f"the folder holds {count} series; give each a folder of its own")
    first = slices[0]
    check_count(len(slices) * first.Rows * first.Columns, MOST_VOXELS, "voxels")

    # 2. Order them by position. Names and numbers need not follow it, nor thickness the spacing.
    along_row, down_column = np.array(first.ImageOrientationPatient, dtype=float).reshape(2, 3)
    normal = np.cross(along_row, down_column)
    slices.sort(key=lambda file: float(normal @ np.array(file.ImagePositionPatient, dtype=float)))
    origins = np.array([file.ImagePositionPatient for file in slices], dtype=float)
    steps = (
        np.diff(origins, axis=0) if len(slices) > 1 else [normal * float(first.get("SliceThickness") or 1)]
    )
    step = np.mean(steps, axis=0)
    if np.abs(steps - step).max() > 0.05 * np.linalg.norm(step):
        raise ValueError("its slices are unevenly spaced, so one is missing or repeated")

    # 3. Stack them, and turn DICOM's LPS axes into RAS.
    affine = np.eye(4)
    row_gap, column_gap = map(float, first.PixelSpacing)
    affine[:3] = np.column_stack([along_row * column_gap, down_column * row_gap, step, origins[0]])
    voxels = np.stack([apply_modality_lut(file.pixel_array, file).astype(np.float32) for file in slices]).T
    return Volume(voxels, _LPS_TO_RAS @ affine)
