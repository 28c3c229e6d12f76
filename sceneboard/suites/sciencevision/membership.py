"""Packs the mask that a record names as its gold into a rubric: any voxel of the region is right."""

import base64
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneboard.artifacts.geometry import Volume
from sceneboard.artifacts.reading import read_asset
from sceneboard.artifacts.source import Source
from sceneboard.files.json_values import as_list, as_object, is_number
from sceneboard.scoring.scorer import Blocked
from sceneboard.suites.sciencevision.contract import schema_fields

MOST_PACKED_BYTES = 256 * 1024
_METHOD = "radiologist_mask_membership"


def names_a_mask(truth: Any) -> bool:
    stated = as_object(truth)
    return (
        stated.get("method") == _METHOD or {"mask_path", "mask_id"} <= as_object(stated.get("value")).keys()
    )


def with_mask_rubric(record: dict[str, Any], find_file: Callable[[str], Path | None]) -> dict[str, Any]:
    """The record with one voxel as its gold, and the region in its rubric. Raises Blocked."""
    truth = dict(record["ground_truth"])
    gold, fields = as_object(truth.get("value")), schema_fields(record.get("answer_schema"))
    if len(fields) != 1:
        raise Blocked("membership_answer_schema_must_declare_one_field")
    (field,) = fields
    region = _region(gold, find_file)
    packed = zlib.compress(np.packbits(region.ravel(), bitorder="little").tobytes())
    if len(packed) > MOST_PACKED_BYTES:
        raise Blocked("member_set_too_large")
    item = {
        "id": field,
        "pred_path": field,
        "gt_path": field,
        "comparator": "voxel_member_of_set",
        "member_shape": list(region.shape),
        "member_set": base64.b64encode(packed).decode(),
    }
    scorer = {"primary": "deterministic_structured_v2_1", "rubric_version": "2.1"}
    scorer |= as_object(record.get("scorer"))
    truth.pop("method", None)
    return record | {
        "scorer": scorer | {"rubric": [*as_list(scorer.get("rubric")), item]},
        "ground_truth": truth | {"value": {field: _voxel_inside(region, gold.get(field))}},
    }


def _region(gold: dict[str, Any], find_file: Callable[[str], Path | None]) -> NDArray[np.bool_]:
    path = find_file(gold["mask_path"]) if isinstance(gold.get("mask_path"), str) else None
    if path is None:
        raise Blocked("membership_mask_missing")
    try:
        label = int(gold["mask_id"])
    except (KeyError, OverflowError, TypeError, ValueError) as error:
        raise Blocked("membership_mask_id_not_an_integer") from error
    # Only files that the snapshot may use are ever found, wherever their links lead.
    mask = read_asset(Source(path, path.resolve().parent))
    assert isinstance(mask, Volume)
    region: NDArray[np.bool_] = mask.voxels == label
    if not region.any():
        raise Blocked("membership_mask_empty")
    return region


def _voxel_inside(region: NDArray[np.bool_], stated: Any) -> list[int]:
    """The record's own voxel if it has one, or else the region's first."""
    if len(as_list(stated)) != 3 or not all(is_number(index) and index % 1 == 0 for index in stated):
        return [int(index) for index in np.unravel_index(region.argmax(), region.shape)]
    voxel = [int(index) for index in stated]
    is_in_bounds = all(0 <= index < size for index, size in zip(voxel, region.shape, strict=True))
    if not (is_in_bounds and region[tuple(voxel)]):
        raise Blocked("membership_point_outside_mask")
    return voxel
