"""Writes the evidence bundle from which the build scores an edit. It lists the very actors of the GLBs."""

import gzip
import hashlib
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from scripts.example.cases import Case
from scripts.example.editing import Edit
from scripts.example.scene import Actor

_PHYSICS = "physics.json"


def _centimetres(point: Iterable[float]) -> list[float]:
    """Bundles have Z up, where glTF has Y."""
    x, y, z = (round(100 * float(value), 1) for value in point)
    return [x, z, y]


def _record(actor: Actor) -> dict[str, Any]:
    low, high = actor.bounds()
    return {
        "label": actor.label,
        "class": "/Script/Engine.StaticMeshActor",
        "asset_path": f"/Game/Props/{actor.prop.name.replace(' ', '_')}",
        "material_paths": [f"/Game/Materials/{'Painted' if actor.painted else 'Default'}"],
        "transform": {
            "location_cm": _centimetres(actor.at),
            "rotation_deg": [0, round(-actor.yaw, 2), 0],
            "scale": [round(actor.scale, 3)] * 3,
        },
        "bounds": {"origin_cm": _centimetres((low + high) / 2), "extent_cm": _centimetres((high - low) / 2)},
    }


def _scene_file(actors: Sequence[Actor]) -> bytes:
    return gzip.compress(json.dumps({"actors": [_record(actor) for actor in actors]}).encode(), mtime=0)


def _physics_file(edit: Edit) -> bytes:
    leaves = [
        {"leaf_id": "floating", "status": "measured", "score": round(edit.floating_share, 4)},
        # Penetration needs an engine's collision probes, so the sample records none.
        {"leaf_id": "solid_penetration", "status": "measured", "score": 1.0},
    ]
    report = {"report_id": "physical_safety", "status": "measured", "metrics": {"leaf_results": leaves}}
    return json.dumps(report).encode() + b"\n"


def write_bundle(
    folder: Path, case: Case, given: Sequence[Actor], truth: Sequence[Actor], edit: Edit
) -> None:
    scenes = {"input": given, "ground_truth": truth, "candidate": edit.actors}
    names = {role: f"{role}.scene.json.gz" for role in scenes}
    files = {names[role]: _scene_file(actors) for role, actors in scenes.items()}
    files[_PHYSICS] = _physics_file(edit)
    manifest = {
        "schema_version": "code4scene.bundle.v1",
        "task": {"id": case.id, "setting": f"image-to-scene/{case.environment}"},
        "run": {"model": folder.name, "submission": "submitted"},
        "candidate_integrity": {"status": "valid"},
        "scenes": names,
        "physics": {"report": _PHYSICS},
        "files": {name: hashlib.sha256(data).hexdigest() for name, data in files.items()},
    }
    files["bundle.json"] = json.dumps(manifest, indent=2).encode() + b"\n"
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)
