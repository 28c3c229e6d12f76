"""A volume's axes, window and labels, and its packing. No other field of the file's header is published."""

from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneboard.artifacts.frame import Frame
from sceneboard.artifacts.geometry import Floats, Volume
from sceneboard.artifacts.modelling.solids import box_corners
from sceneboard.artifacts.transforms import transformed
from sceneboard.artifacts.voxel_files import every, slabs, thinning_steps
from sceneboard.artifacts.voxel_labels import Numbers, extent, label_counts, numbered
from sceneboard.artifacts.voxel_packing import PREVIEW_VOXELS, VolumeFiles
from sceneboard.cache import Cache, Entry

MOST_LABELS = 255


def corners(volume: Volume) -> Floats:
    """The outer corners of the voxels, in RAS millimetres."""
    return transformed(box_corners(np.full(3, -0.5), np.array(volume.voxels.shape) - 0.5), volume.affine)


def anatomical_axes(volume: Volume) -> list[tuple[int, int]]:
    """For right, anterior and superior in turn: the array axis that runs closest to it, and its sign."""
    directions = volume.affine[:3, :3] / volume.spacing
    order = max(permutations(range(3)), key=lambda axes: np.abs(directions[range(3), axes]).sum())
    return [(axis, 1 if directions[world, axis] > 0 else -1) for world, axis in enumerate(order)]


def default_window(volume: Volume) -> tuple[float, float]:
    """The values drawn as black and as white. The outer 1% at each end, such as a hot voxel, do not count."""
    sample = every(volume.voxels, thinning_steps(volume, PREVIEW_VOXELS)).astype(float)
    low, high = _middle_range(sample[np.isfinite(sample)])
    if high == low:
        # Nearly all is background, so the few other voxels decide. The sample may have missed them.
        others = np.concatenate([slab[(slab != low) & np.isfinite(slab)] for slab in slabs(volume.voxels)])
        ends = (low, *(_middle_range(others.astype(float)) if others.size else ()))
        low, high = min(ends), max(ends)
    return low, high if high > low else low + max(1, abs(low))


def _middle_range(values: Floats) -> tuple[float, float]:
    if not values.size:
        return 0.0, 0.0
    low, high = np.percentile(values, 1, method="higher"), np.percentile(values, 99, method="lower")
    return float(min(low, high)), float(max(low, high))


def labels_of(mask: Volume) -> dict[int, int]:
    """Each label's voxel count."""
    labels, counts = np.unique(mask.voxels[mask.voxels != 0], return_counts=True)
    if len(labels) > MOST_LABELS or (labels % 1 != 0).any():
        raise ValueError(f"a mask holds whole numbers, and at most {MOST_LABELS} different ones")
    return dict(zip(map(int, labels), map(int, counts), strict=True))


def resampled(mask: Volume, grid: Volume) -> NDArray[Any]:
    """The mask's nearest label at each voxel of another grid, aligned in world space."""
    to_mask = np.linalg.inv(mask.affine) @ grid.affine
    if mask.voxels.shape == grid.voxels.shape and np.allclose(to_mask, np.eye(4), atol=1e-4):
        return mask.voxels
    from scipy.ndimage import affine_transform

    return np.asarray(
        affine_transform(mask.voxels, to_mask, output_shape=grid.voxels.shape, order=0, mode="grid-constant")
    )


def on_grid(mask: Volume, labels: list[int], grid: Volume) -> Numbers:
    """The mask's labels on another grid, for showing: one that resampling would lose is kept."""
    own = numbered(mask.voxels, labels)
    numbers = resampled(Volume(own, mask.affine), grid)
    to_grid = np.linalg.inv(grid.affine) @ mask.affine
    # A label that is thinner than the grid may fall between its voxels. It takes those that it lies in.
    for lost in np.flatnonzero(label_counts(numbers, len(labels)) == 0) + 1:
        places = np.floor(transformed(np.argwhere(own == lost).astype(float), to_grid) + 0.5).astype(int)
        inside = ((places >= 0) & (places < numbers.shape)).all(axis=1)
        numbers[tuple(places[inside].T)] = lost
    return numbers


def pack_volume(volume: Volume, mask: Volume | None, cache: Cache) -> Entry:
    """The entry's value is a scene's manifest. The mask takes the place of textures."""
    frame = Frame(volume.up, volume.unit)
    header = {"axes": anatomical_axes(volume), "window": default_window(volume)}
    files = VolumeFiles(volume, header, cache, has_mask=mask is not None)
    stages = {}
    if volume.voxels.size > 8 * PREVIEW_VOXELS:
        stages["preview"] = [files.preview()]
    stages["geometry"] = [files.geometry()]
    stages["textures"] = []
    if mask is not None:
        labels = list(labels_of(mask))
        stages["textures"] = [files.mask(on_grid(mask, labels, volume), labels)]

    bounds = focus = corners(volume)
    if files.numbers is not None:
        # An organ may fill little of its scan's grid.
        low, high = extent(files.numbers)
        focus = transformed(box_corners(low.astype(float) - 0.5, high.astype(float) + 0.5), volume.affine)
    manifest = {
        "kind": "volume",
        "stages": [{"name": stage, "files": names} for stage, names in stages.items()],
        "detail": [],
        "bytes": {name: cache.size(name) for name in files.names},
        "bounds": frame.page_box(bounds),
        "focus": frame.page_box(focus),
        "frame": frame.as_json(),
    }
    if files.is_reduced:
        manifest["note"] = "Reduced copy"
    return Entry(manifest, tuple(dict.fromkeys(files.names)))
