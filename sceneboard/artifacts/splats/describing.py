"""A packed splat's manifest."""

from typing import Any

import numpy as np

from sceneboard.artifacts.frame import Frame
from sceneboard.artifacts.splats.gaussians import MOST_DEGREE, Splats
from sceneboard.artifacts.splats.survey import Survey
from sceneboard.artifacts.transforms import Array
from sceneboard.cache import Cache
from sceneboard.wording import counted

_MOST_REACH = 100
"""How many times the focus's size away a Gaussian may be, and still stretch the camera's range of depth."""


def manifest_of(
    splats: Splats, found: Survey, frame: Frame, lean: Array, stages: dict[str, list[str]], cache: Cache
) -> dict[str, Any]:
    """`stages` has the names of each stage's blobs."""
    focus = found.focus
    reach = _MOST_REACH * np.linalg.norm(focus[1] - focus[0])
    low = found.bounds[0].clip(focus[0] - reach, focus[0])
    high = found.bounds[1].clip(focus[1], focus[1] + reach)
    return {
        "kind": "splats",
        "stages": [{"name": stage, "files": names} for stage, names in stages.items()],
        "detail": [],
        "bytes": {name: cache.size(name) for names in stages.values() for name in names},
        "bounds": frame.page_box(np.array([low, high])),
        "focus": frame.page_box(focus),
        "frame": frame.as_json(),
        "note": _note(splats),
        "splats": {
            "count": len(splats),
            "degree": min(splats.degree, MOST_DEGREE),
            "antialiased": splats.antialiased,
            "lean": lean.tolist(),
            "leftOut": splats.left_out,
        },
    }


def _note(splats: Splats) -> str:
    note = f"Packed copy of {counted(len(splats), 'Gaussian')}"
    if splats.left_out:
        note += f", without {splats.left_out:,} invalid"
    if splats.degree > MOST_DEGREE:
        note += f", harmonics cut to degree {MOST_DEGREE}"
    return note
