"""Measures one mesh or cloud against its ground truth."""

from typing import NamedTuple

import numpy as np

from sceneboard.artifacts.transforms import Array, unit_vectors
from sceneboard.scoring.artifact_scorer import Measured
from sceneboard.scoring.geometry.alignment import box_pose, fitted_pose, misfit
from sceneboard.scoring.geometry.body import Body
from sceneboard.scoring.geometry.gathering import Gathered, bounds, move
from sceneboard.scoring.geometry.maps import distance_maps
from sceneboard.scoring.geometry.nearest import nearest
from sceneboard.scoring.geometry.options import LENGTHS
from sceneboard.scoring.geometry.solids import intersection_over_union, solid_of
from sceneboard.scoring.geometry.truth import Side, Truth, read_shape
from sceneboard.scoring.scorer import Invalid
from sceneboard.scoring.trial_artifacts import Artifacts

_POOR_FIT = 0.015
"""In diagonals. An output that is nearer than this on average is in the right frame."""


class _OneWay(NamedTuple):
    """What the distances from one shape's samples to the other shape come to."""

    mean: float
    mean_square: float
    share_within: float
    percentile_95: float
    cosine: float | None


def compare(truth: Truth, files: Artifacts, name: str) -> Measured:
    """Every metric of the file `name`. Raises Invalid if it has nothing to measure."""
    options, length = truth.options, truth.length
    random = np.random.default_rng([options.seed, 1])

    # 1. Bring the output into the ground truth's coordinates.
    try:
        shape, placing = read_shape(files.open_shape(name), files, name)
        body, pose = _posed(shape, truth.normalising @ placing.into(truth.placing), truth)
    except ValueError as error:
        raise Invalid(f"The output {error}.") from error

    # 2. Measure both ways.
    output = Side.of(body, options, random)
    there, back = (
        _one_way(*pair, options.threshold / length) for pair in ((output, truth.side), (truth.side, output))
    )
    accuracy, completeness = (
        way.mean_square * length**2 if options.squared else way.mean * length for way in (there, back)
    )
    precision, recall = there.share_within, back.share_within
    metrics = {
        "chamfer": (accuracy + completeness) / 2,
        "accuracy": accuracy,
        "completeness": completeness,
        "precision": precision,
        "recall": recall,
        "fscore": 2 * precision * recall / (precision + recall or 1),
        "hausdorff95": max(there.percentile_95, back.percentile_95) * length,
    }

    # 3. Add the metrics that not every shape has.
    remarks = [f"Left out, as not finite: {shape.left_out}."] if shape.left_out else []
    if there.cosine is None or back.cosine is None:
        lacking = "output" if body.normals is None else "ground truth"
        remarks.append(f"No normal consistency: the {lacking} has no normals.")
    else:
        metrics["normal_consistency"] = min((there.cosine + back.cosine) / 2, 1)
    try:
        metrics["iou"] = _iou(body, truth)
    except ValueError as error:
        remarks.append(f"No IoU: {error}.")

    is_poor = (there.mean + back.mean) / 2 > _POOR_FIT
    return Measured(
        metrics,
        distance_maps(name, output, placing, pose, truth) if files.wants_maps else (),
        " ".join(remarks),
        misfit(output.samples, truth.side.samples, random) if is_poor else "",
        _units(truth),
    )


def _posed(shape: Gathered, pose: Array, truth: Truth) -> tuple[Body, Array]:
    """The body in the pose that the options ask for, and the matrix that took it there."""
    align = truth.options.align
    shape = _moved(shape, pose)
    if align == "none":
        return Body(shape), pose
    if align == "box":
        step = box_pose(bounds(shape))
    else:
        trial = Body(Gathered(shape.points.copy(), shape.faces, None))
        step = fitted_pose(
            trial, truth.side.body, align == "similarity", np.random.default_rng([truth.options.seed, 2])
        )
    return Body(_moved(shape, step)), step @ pose


def _moved(shape: Gathered, pose: Array) -> Gathered:
    move(shape.points, pose)
    turn = unit_vectors(pose[:3, :3])
    return (
        shape if shape.normals is None else shape._replace(normals=shape.normals @ turn.T.astype(np.float32))
    )


def _one_way(source: Side, other: Side, threshold: float) -> _OneWay:
    distances, items = nearest(other.target.tree, source.samples.source.points)
    cosine = None
    if source.samples.normals is not None and other.target.normals is not None:
        matched = other.target.normals.take(other.target.normal_rows(items), axis=0)
        cosine = float(np.abs(np.einsum("ij,ij->i", source.samples.normals, matched)).mean(dtype=float))
    return _OneWay(
        float(distances.mean()),
        float(np.square(distances).mean()),
        np.count_nonzero(distances <= threshold) / len(distances),
        float(np.percentile(distances, 95, overwrite_input=True)),
        cosine,
    )


def _iou(body: Body, truth: Truth) -> float:
    """Raises a ValueError that says why there is none."""
    if truth.solid is None or truth.spans is None:
        raise ValueError("the ground truth is not a closed solid")
    if (solid := solid_of(body)) is None:
        raise ValueError("the output is not closed")
    try:
        return intersection_over_union(truth.solid, truth.spans, solid)
    except ValueError as error:
        raise ValueError(f"the output {error}") from error


def _units(truth: Truth) -> dict[str, str]:
    if truth.options.units != "source":
        return {}
    unit = truth.placing.frame.unit
    means = f"{unit}²" if unit and truth.options.squared else unit
    return {name: unit if name == "hausdorff95" else means for name in LENGTHS}
