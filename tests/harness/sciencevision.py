"""Invented tasks in the shapes of ScienceVision's records and dataset package."""

import gzip
import io
import json

import nibabel
import numpy as np
from PIL import Image

WATER = "3\nwater\nO 0 0 0\nH 0.96 0 0\nH -0.24 0.93 0\n"
MASK = {"repo_path": "ct/scan.nii.gz", "viewer": "niivue", "mask_repo_path": "ct/lesion.nii.gz", "mask_id": 2}


def record(case="bond", gold=None, **more):
    gold = gold or {"length": 2.755}
    return {
        "task_id": case,
        "domain": "chemistry",
        "instruction": f"What of the {case}?",
        "asset": {"path": "/data/water.xyz", "repo_path": "data/water.xyz", "viewer": "molstar"},
        "answer_schema": {"kind": "structured", "fields": list(gold)},
        "ground_truth": {"status": "auto_verified", "value": gold},
        "scorer": {"primary": "exact_match"},
        "tool_policy": {"allowed_tools": ["viewer_rotate", "viewer_zoom"], "forbidden_tools": ["some_api"]},
    } | more


def nifti(voxels):
    return gzip.compress(nibabel.Nifti1Image(voxels, np.eye(4)).to_bytes())


def lesion(label=2):
    """A mask with `label` on a block away from the middle, and label 1 on another."""
    voxels = np.zeros((12, 10, 8), np.uint8)
    voxels[1:4, 6:9, 5:7], voxels[8:11, 1:3, 1] = label, 1
    return nifti(voxels)


def png(level):
    file = io.BytesIO()
    Image.new("RGB", (16, 12), (level, 90, 90)).save(file, "PNG")
    return file.getvalue()


def session(note):
    operations = [
        {"operation_seq": 3, "function": {"name": "sv3d_orbit"}, "replay_input": {"azimuth_deg": -90}},
        {
            "operation_seq": 12,
            "function": {"name": "sv3d_measure_distance"},
            "result": {"expert_summary": "0.96 Å"},
            "keyframe": {"expert_note": note, "screenshot_file": "screenshots/old-name-012.png"},
        },
    ]
    return {"meta": {"expert_id": "who-it-was"}, "trajectory": {"operations": operations}}


def packaged(case, sub_domain="conformers", more=None, top=""):
    files = {
        "answer.json": {"shape": {"fields": ["length"]}, "answer": {"length": 0.96}},
        "normalized.json": {
            "question": f"What of the {case}?",
            "domain": "chemistry",
            "sub_domain": sub_domain,
        },
        "assets/water.xyz": WATER,
        **(more or {}),
    }
    return {
        f"{top}chemistry/{case}/{name}": value if isinstance(value, str | bytes) else json.dumps(value)
        for name, value in files.items()
    }
