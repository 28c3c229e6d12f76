"""Finds a thing in one slice of a volume, and follows it through the slices on either side."""

import numpy as np
from PIL import Image

from sceneboard.artifacts.geometry import Floats, Volume
from sceneboard.artifacts.voxels import anatomical_axes
from sceneboard.inspection.segmenting.models import Mask, Segmenter, box_around

PIXELS = 512
SEARCHED_SLICES = 7
MOST_STEPS = 64
"""Through a whole volume. In a deeper one, each outline also stands for the slices next to it."""
LEAST_ALIKE = 0.5
"""The share of an outline that must be as bright as the first one, or the thing has ended."""


class Slices:
    """A volume's slices in one plane as upright square pictures, in true proportions."""

    def __init__(self, volume: Volume, plane: int, window: tuple[float, float]) -> None:
        """`plane` counts sagittal, coronal and axial from 0."""
        axes = anatomical_axes(volume)
        through, _ = axes.pop(plane)
        (across, across_sign), (upward, upward_sign) = axes
        self._volume, self._window = volume, window
        self._order = (through, upward, across)
        # A picture's rows run downward.
        self._flips = np.s_[:, ::-upward_sign, ::across_sign]
        self._stack = self.stacked(volume.voxels)
        extent = np.array(self._stack.shape[1:]) * volume.spacing[[upward, across]]
        self._height, self._width = (
            np.maximum(np.round(extent / extent.max() * PIXELS), 1).astype(int).tolist()
        )

    def __len__(self) -> int:
        return len(self._stack)

    def stacked(self, voxels: np.ndarray) -> np.ndarray:
        """A view of an array on the volume's grid, by slice, row and column."""
        return voxels.transpose(self._order)[self._flips]

    def levels(self, index: int) -> Floats:
        """A slice's brightness, from 0 to 1."""
        low, high = self._window
        return np.asarray(np.nan_to_num((self._stack[index].astype(float) - low) / (high - low)).clip(0, 1))

    def picture(self, index: int) -> Image.Image:
        grey = Image.fromarray((self.levels(index) * 255).astype(np.uint8))
        square = Image.new("RGB", (PIXELS, PIXELS))
        square.paste(grey.resize((self._width, self._height), Image.Resampling.BILINEAR))
        return square

    def on_grid(self, mask: Mask) -> Mask:
        """A picture's mask, with a value for each voxel of its slice."""
        cropped = Image.fromarray(mask[: self._height, : self._width])
        return np.asarray(cropped.resize(self._stack.shape[:0:-1], Image.Resampling.NEAREST))

    def blank(self) -> Mask:
        return np.zeros(self._volume.voxels.shape, bool)


def follow(
    slices: Slices, current: int, segmenter: Segmenter, text: str, min_score: float
) -> tuple[float, Mask]:
    """The best match's score and voxels, of which there are none if nothing matches.

    It is looked for in the `current` slice, and in a few spread through the volume.
    """
    voxels = slices.blank()
    spread = np.linspace(0, len(slices) - 1, SEARCHED_SLICES + 2)[1:-1].round().astype(int).tolist()
    matches = [
        (best, index)
        for index in dict.fromkeys([current, *spread])
        for best in segmenter.detect(slices.picture(index), text, min_score)[:1]
    ]
    if not matches:
        return 0, voxels
    best, start = max(matches, key=lambda match: match[0].score)
    (first,) = segmenter.outline(slices.picture(start), [best.box])
    own_levels = slices.levels(start)[slices.on_grid(first)]
    if not own_levels.size:
        return 0, voxels
    low, high = np.percentile(own_levels, [10, 90]) + np.array([-0.05, 0.05])

    stack, step = slices.stacked(voxels), -(-len(slices) // MOST_STEPS)

    def keep(index: int, mask: Mask) -> None:
        stack[max(index - step // 2, 0) : index + (step + 1) // 2] = slices.on_grid(mask)

    keep(start, first)
    for indices in (range(start + step, len(slices), step), range(start - step, -1, -step)):
        mask = first
        for index in indices:
            # SAM outlines something in any box, so brightness has to say where the thing ends.
            (mask,) = segmenter.outline(slices.picture(index), [box_around(mask)])
            levels = slices.levels(index)[slices.on_grid(mask)]
            if not levels.size or ((low <= levels) & (levels <= high)).mean() < LEAST_ALIKE:
                break
            keep(index, mask)
    return best.score, voxels
