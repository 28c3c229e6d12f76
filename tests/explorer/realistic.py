"""A snapshot of a real benchmark's size and awkwardness, with invented figures."""

import numpy as np

from tests.explorer.showcase import picture
from tests.snapshots import write_snapshot
from tests.viewer.shapes import ball

GROUPS = ("indoor", "outdoor", "urban", "nature")
CASES = [f"case-{at:03}" for at in range(160)]
MODELS = [f"m{at}" for at in range(8)]
PROMPT = "Rebuild the courtyard from the pictures, with its well, its benches and the walls around it. " * 12

OUTLIER = ("m2", "case-077")
INVALID = ("m1", "case-005")
PENDING = ("m7", "case-009")
"""This leaves its model unranked."""

_chance = np.random.default_rng(0)
_hardness = _chance.uniform(0, 2, len(CASES))
ERRORS = {
    (model, case): round(1 + 0.3 * place + hardness + _chance.uniform(0, 1), 3)
    for place, model in enumerate(MODELS)
    for case, hardness in zip(CASES, _hardness, strict=True)
} | {OUTLIER: 9500}


def label(model):
    return f"Heron-XL-multiview-finetuned-on-synthetic-rooms-checkpoint-{MODELS.index(model) + 1}000"


def _rows():
    for (model, case), error in ERRORS.items():
        trial = {"model": model, "case": case, "domain": GROUPS[CASES.index(case) % 4]}
        yield (
            trial
            | {"track": "error"}
            | ({"status": "pending"} if (model, case) == PENDING else {"score": error})
        )
        if model != "m3":
            result = {"status": "invalid"} if (model, case) == INVALID else {"score": round(1 / error, 4)}
            yield (
                trial | {"track": "quality"} | ({"status": "pending"} if (model, case) == PENDING else result)
            )


def realistic(folder):
    site = {
        "title": "Realistic sample",
        "sample": True,
        "tracks": {
            "error": {"name": "Error", "metric": "Error", "better": "lower", "groups": ["domain"]},
            "quality": {"name": "Quality", "groups": ["domain"]},
        },
        "models": {model: {"name": label(model)} for model in MODELS},
        "cases": {case: {"name": f"Courtyard with a well, seen from gate {case[5:]}"} for case in CASES},
    }
    site["cases"]["case-000"] |= {"prompt": PROMPT, "images": ["inputs/gate.png"]}
    files = {
        "inputs/gate.png": picture("tan"),
        "scenes/error/case-000/ground-truth.glb": ball((0, 1, 0)),
        "scenes/error/case-000/m0.glb": ball((1, 0, 0)),
        "scenes/error/case-000/m1.glb": ball((0, 0, 1), radius=100),
        "scenes/error/case-000/m2.glb": ball((1, 0, 0), radius=1.5),
    }
    return write_snapshot(folder, list(_rows()), site, files)
