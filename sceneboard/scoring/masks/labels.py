"""Reads a volume or a picture as whole-numbered labels on a grid."""

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np

from sceneboard.artifacts.geometry import Volume
from sceneboard.artifacts.transforms import Array
from sceneboard.scoring.trial_artifacts import Artifacts

MOST_LABELS = 1000
_WHITE = 255
_BLACK_AND_WHITE_PALETTES = ([0, 0, 0, 255, 255, 255], [255, 255, 255, 0, 0, 0])


class LabelGrid(NamedTuple):
    volume: Volume
    """A picture is one slice, with x to the right and y down, and a spacing of 1."""
    is_picture: bool
    labels: frozenset[int]
    """Those that occur, but for the background, 0."""
    is_black_and_white: bool
    """Then white has the label 1, until `beside` says otherwise."""

    def beside(self, other: "LabelGrid", listed: Collection[int]) -> "LabelGrid":
        """A picture in which only the class 255 occurs looks like a plain mask. Give it that class back."""
        is_a_class = _WHITE in listed or (not listed and _WHITE in other.labels and 1 not in other.labels)
        if not (self.is_black_and_white and self.labels and is_a_class):
            return self
        volume = Volume(self.volume.voxels * _WHITE, self.volume.affine)
        return LabelGrid(volume, self.is_picture, frozenset([_WHITE]), False)


def read_labels(files: Artifacts, name: str) -> LabelGrid:
    """A scan with a mask beside it stands for that mask. Raises a ValueError to complete 'The output ...'."""
    opened = files.open(name, next(iter(files.companions(name)), None))
    is_picture = not isinstance(opened, Volume)
    if is_picture and files[name].path.suffix.lower() in (".jpg", ".jpeg"):
        raise ValueError("is a JPEG, which does not keep labels")
    volume, is_black_and_white = opened, False
    if is_picture:
        levels = _picture_levels(opened)
        is_black_and_white = _is_black_and_white(levels)
        levels = (levels != 0).astype(np.uint8) if is_black_and_white else levels
        volume = Volume(levels.T[:, :, None], np.eye(4))
    labels = np.unique(volume.voxels[volume.voxels != 0]).astype(float)
    if not (np.isfinite(labels) & (labels == np.round(labels))).all():
        raise ValueError("has values that are not whole numbers, so it is no mask")
    if len(labels) > MOST_LABELS:
        raise ValueError(f"has more than {MOST_LABELS:,} different values, so it is no mask")
    return LabelGrid(volume, is_picture, frozenset(map(int, labels)), is_black_and_white)


def _picture_levels(image: Any) -> Array:
    """A grey level, a palette index, or a colour as 0xRRGGBB."""
    # Programs that shrink PNGs write such a palette in either order, so its indices mean nothing.
    if image.mode == "P" and image.getpalette() in _BLACK_AND_WHITE_PALETTES:
        return np.asarray(image.convert("L"))
    if image.mode not in ("RGB", "RGBA", "LA"):
        return np.asarray(image)
    red, green, blue, alpha = np.moveaxis(np.asarray(image.convert("RGBA"), np.int32), 2, 0)
    levels = np.where((red == green) & (green == blue), red, red << 16 | green << 8 | blue)
    return np.asarray(levels * (alpha > 0))


def _is_black_and_white(levels: Array) -> bool:
    brightest = levels.max()
    is_white = levels.dtype == bool or brightest == _WHITE or (levels.itemsize == 2 and brightest == 0xFFFF)
    return bool(is_white and ((levels == brightest) | (levels == 0)).all())
