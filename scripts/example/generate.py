"""Writes the sample's tables, scenes and bundles. Its site.yaml, prose and renders are left alone."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from scripts.example.agents import AGENTS, INVALID, UNFINISHED
from scripts.example.building import attempt_build
from scripts.example.bundles import write_bundle
from scripts.example.cases import EDITING_CASES, TEXT_CASES, Case
from scripts.example.editing import attempt_edit, spoiled_input
from scripts.example.gltf import Kit, write_glb
from scripts.example.scene import Actor
from scripts.example.textures import write_textures

Row = dict[str, Any]


def generate(folder: Path) -> None:
    (folder / "kit").mkdir(parents=True, exist_ok=True)
    write_textures(folder / "kit")
    built = [pair for case in TEXT_CASES for pair in _text_case(folder, case)]
    edited = [row for case in EDITING_CASES for row in _editing_case(folder, case)]
    _write_table(folder / "data.json", [trial for trial, _ in built])
    _write_table(folder / "components.json", [row for _, row in built if row] + edited)


def _text_case(folder: Path, case: Case) -> Iterator[tuple[Row, Row | None]]:
    """Each agent's trial, and its components if it has any."""
    diorama = case.build()
    scenes = {}
    for agent in AGENTS:
        key = {"track": "t2s", "model": agent.id, "case": case.id}
        usage = agent.usage("t2s", case.id)
        if (agent.id, case.id) in UNFINISHED:
            yield key | {"status": "pending"}, None
        elif (agent.id, case.id) in INVALID:
            yield key | {"status": "invalid"}, key | usage
        else:
            scenes[agent.id], components = attempt_build(agent, case, diorama)
            yield key | {"status": "scored"}, key | components | usage
    _write_scenes(folder, case, scenes)


def _editing_case(folder: Path, case: Case) -> Iterator[Row]:
    """Each agent's usage. The build works out the scores from the bundles."""
    diorama = case.build()
    given, truth = spoiled_input(case, diorama), [diorama.base, *diorama.actors]
    scenes = {"ground-truth": truth, "input": given}
    for agent in AGENTS:
        edit = attempt_edit(agent, case, diorama)
        scenes[agent.id] = edit.actors
        write_bundle(folder / "bundles" / "i2s" / case.id / agent.id, case, given, truth, edit)
        yield {"track": "i2s", "model": agent.id, "case": case.id, **agent.usage("i2s", case.id)}
    _write_scenes(folder, case, scenes)


def _write_scenes(folder: Path, case: Case, scenes: Mapping[str, Sequence[Actor]]) -> None:
    kit = Kit(case.id, [actor.prop for actors in scenes.values() for actor in actors])
    (folder / "kit" / kit.file_name).write_bytes(kit.data)
    for name, actors in scenes.items():
        write_glb(folder / "scenes" / case.id / f"{name}.glb", actors, kit)


def _write_table(path: Path, rows: Sequence[Row]) -> None:
    lines = ",\n".join(f"  {json.dumps(row)}" for row in rows)
    path.write_text(f"[\n{lines}\n]\n", newline="\n")
