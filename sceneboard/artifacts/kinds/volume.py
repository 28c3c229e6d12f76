"""Voxel grids, such as CT and MRI scans, each with an optional mask of labels."""

from pathlib import Path
from typing import TYPE_CHECKING, cast

from sceneboard.artifacts.formats import DICOM_FOLDER, VOLUME_FORMATS
from sceneboard.artifacts.kinds.scene import SceneKind
from sceneboard.artifacts.source import Source
from sceneboard.cache import Cache, Entry

if TYPE_CHECKING:
    from sceneboard.artifacts.geometry import Volume

MASK = ".mask"


class VolumeKind(SceneKind):
    id = "volume"
    suffixes = tuple(VOLUME_FORMATS)
    recipe = 4
    folder_suffix = DICOM_FOLDER

    def companions(self, path: Path) -> list[Path]:
        """scan.nii.gz is overlaid with scan.mask.nii.gz, or else scan.mask.nrrd."""
        masks = (path.with_name(f"{self.stem(path)}{MASK}{suffix}") for suffix in self.suffixes)
        return [mask for mask in masks if mask.exists()][:1]

    def companion_rule(self, stem: str) -> str:
        rule = "a mask is shown only with the volume of its name, which takes one mask."
        return rule if stem.endswith(MASK) else ""

    def open(self, source: Source) -> "Volume":
        """Every voxel, and the matrix that places them in RAS millimetres."""
        from sceneboard.artifacts.reading import read_asset

        return cast("Volume", read_asset(source))

    def convert(self, source: Source, cache: Cache) -> Entry:
        from sceneboard.artifacts.converting import read_mask
        from sceneboard.artifacts.voxels import pack_volume

        volume, masks = self.open(source), self.companions(source.path)
        return pack_volume(volume, read_mask(masks[0], source) if masks else None, cache)
