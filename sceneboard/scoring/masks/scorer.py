"""Compares each of a case's masks with the ground truth's, label by label."""

from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator

from sceneboard.artifacts.geometry import Volume
from sceneboard.artifacts.transforms import Array, transformed
from sceneboard.artifacts.voxels import anatomical_axes, resampled
from sceneboard.model.metric import Metric
from sceneboard.scoring.artifact_scorer import ArtifactScorer, Measured, ScorerOptions, paired_names
from sceneboard.scoring.error_maps import ErrorMap, mask_map
from sceneboard.scoring.masks.labels import LabelGrid, read_labels
from sceneboard.scoring.masks.overlap import dice_and_hausdorff
from sceneboard.scoring.scorer import Blocked, Invalid, files_beside
from sceneboard.scoring.trial_artifacts import Artifacts

_DICE = "Twice the voxels that have a label in both, over the sum of those that have it in each."
_HAUSDORFF = (
    "The larger of the two directions' 95th percentiles of distance between a label's border voxels. "
    "Where only one side has the label, it is the grid's diagonal."
)


def _named(value: Any) -> Any:
    return {label: f"Label {label}" for label in value} if isinstance(value, list) else value


class MasksOptions(ScorerOptions):
    labels: Annotated[dict[int, str], BeforeValidator(_named)] = {}  # noqa: RUF012


class MasksScorer(ArtifactScorer[dict[str, LabelGrid]]):
    version = "1.0"
    kinds = ("volume", "picture")
    options: MasksOptions = MasksOptions()

    def declared_metrics(self) -> list[Metric]:
        metrics = [
            Metric("dice", "Dice", range=(0, 1), description=_DICE),
            Metric("hausdorff95", "Hausdorff 95", "lower", description=_HAUSDORFF),
        ]
        for label, name in self.options.labels.items():
            metrics += [
                Metric(f"dice_{label}", f"Dice: {name}", range=(0, 1)),
                Metric(f"hausdorff95_{label}", f"Hausdorff 95: {name}", "lower"),
            ]
        return metrics

    def method(self) -> str:
        listed = ", ".join(map(str, self.options.labels))
        which = (
            f"the labels {listed}. One that neither mask has counts as right"
            if listed
            else "every label that either mask has"
        )
        return (
            f"Each label is measured on the ground truth's grid, and the numbers are averaged over {which}. "
            "A volume on another grid gives each voxel its nearest label, by position in space."
        )

    def sources(self) -> list[Path]:
        return files_beside(__file__, but=[])

    def prepare(self, truth: Artifacts) -> dict[str, LabelGrid]:
        try:
            grids = {name: read_labels(truth, name) for name in truth}
        except ValueError as error:
            raise Blocked(f"its ground truth {error}") from error
        if not (self.options.labels or any(grid.labels for grid in grids.values())):
            raise Blocked("its ground truth has no label")
        if len({grid.is_picture for grid in grids.values()}) > 1:
            raise Blocked("its ground truth has both volumes and pictures. Choose with `options.files`")
        return grids

    def measure(self, truth: dict[str, LabelGrid], output: Artifacts) -> Measured:
        figures, maps, misfits = defaultdict(list), [], []
        for grid, name in zip(truth.values(), paired_names(truth, output, "mask"), strict=True):
            own = _read_output(output, name, grid)
            true, own = grid.beside(own, self.options.labels), own.beside(grid, self.options.labels)
            voxels, given = true.volume.voxels, resampled(own.volume, true.volume)
            for label in self.options.labels or sorted(true.labels | own.labels):
                masks = voxels == label, given == label
                # A label that lies wholly off the grid is in neither.
                if self.options.labels or label in true.labels or masks[1].any():
                    pair = dice_and_hausdorff(*masks, true.volume.affine[:3, :3])
                    for metric, value in zip(("dice", "hausdorff95"), pair, strict=True):
                        figures[metric].append(value)
                        if self.options.labels:
                            figures[f"{metric}_{label}"].append(value)
            maps += [self._map(name, true, given)] if output.wants_maps else []
            misfits.append(_misfit(own, true))
        unit = "px" if true.is_picture else "mm"
        units = {name: unit for name in figures if name.startswith("hausdorff")}
        metrics = {name: fmean(values) for name, values in figures.items()}
        return Measured(metrics, maps, misfit=misfits[0] if all(misfits) else "", units=units)

    def _map(self, name: str, true: LabelGrid, given: Array) -> ErrorMap:
        voxels = true.volume.voxels
        if self.options.labels:
            voxels, given = (grid * np.isin(grid, list(self.options.labels)) for grid in (voxels, given))
        placing = {"affine": true.volume.affine.T.ravel().tolist(), "axes": anatomical_axes(true.volume)}
        return mask_map(name, voxels, given, **({} if true.is_picture else placing))


def _read_output(output: Artifacts, name: str, true: LabelGrid) -> LabelGrid:
    try:
        own = read_labels(output, name)
    except ValueError as error:
        raise Invalid(f"The output {error}.") from error
    if own.is_picture != true.is_picture:
        raise Invalid(f"The output should be a {'picture' if true.is_picture else 'volume'}.")
    if own.is_picture and own.volume.voxels.shape != true.volume.voxels.shape:
        sizes = ("{} × {}".format(*grid.volume.voxels.shape) for grid in (own, true))
        raise Invalid("A mask is {} pixels, and should be {}.".format(*sizes))
    return own


def _misfit(own: LabelGrid, true: LabelGrid) -> str:
    if own.labels and true.labels and own.labels.isdisjoint(true.labels):
        return "with other numbers for its labels"
    step = min(true.volume.spacing.max(), own.volume.spacing.max())
    is_moved = np.abs(_centre(own.volume) - _centre(true.volume)).max() > step
    # An array that was saved without its scan's header keeps its shape, and loses its place.
    return (
        "on a grid of the same shape, in another place"
        if is_moved and own.volume.voxels.shape == true.volume.voxels.shape
        else ""
    )


def _centre(volume: Volume) -> Array:
    return transformed((np.array(volume.voxels.shape) - 1) / 2, volume.affine)
