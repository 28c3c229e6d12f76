"""Reads and verifies an evidence bundle."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import orjson

from sceneboard.files import contained
from sceneboard.files.data_files import read_bytes, read_id, read_object
from sceneboard.files.json_values import as_list, as_object, parse_json
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.suites.code4scene.cases import Evidence
from sceneboard.wording import name_some

SCHEMA = "code4scene.bundle.v1"
TEXT_TO_SCENE = "text-to-scene"
_KEYS = {
    "schema_version", "task", "run", "candidate_integrity", "scenes", "physics", "semantic", "overview",
    "renders", "notes", "files",
}  # fmt: skip
_SETTINGS = {TEXT_TO_SCENE: TEXT_TO_SCENE, "t2s": TEXT_TO_SCENE} | {
    prefix + place: f"image-to-scene/{place}"
    for place in ("indoor", "outdoor")
    for prefix in ("", "i2s-", "image-to-scene-", "image-to-scene/")
}
_SECTIONS = {
    "candidate": "scenes",
    "input": "scenes",
    "ground_truth": "scenes",
    "report": "physics",
    "decisions": "semantic",
    "judgement": "overview",
}
_EXPORT_AGAIN = "export the bundle again."


@dataclass(frozen=True)
class Bundle:
    path: Path
    """Its bundle.json."""
    case: str
    setting: str
    manifest: dict[str, Any]
    files: dict[str, Path]

    def evidence(self) -> Evidence:
        """Check every file against its hash, then read those that the score needs."""
        problems = Problems()
        for name, path in self.files.items():
            with path.open("rb") as file:
                if (
                    hashlib.file_digest(file, "sha256").hexdigest()
                    != str(self.manifest["files"][name]).lower()
                ):
                    fix = "restore the file. Reformatting it, or changing its line endings, changes its hash."
                    problems.add(path, "", "this does not match its SHA-256 in bundle.json.", fix)
        problems.raise_if_any()
        if reason := why_invalid(self.manifest):
            return {"invalid": reason}
        return {role: _parse(self.files[name], role) for role, name in _roles(self.manifest).items()}


def open_bundle(path: Path, folder: Path | None = None) -> Bundle:
    """Check bundle.json, and that its files exist, without reading them.

    They may be links to any file of the snapshot in `folder`, since their hashes say what they must hold.
    """
    manifest = read_object(path)
    problems = Problems()

    def require(holds: object, place: str, message: str) -> None:
        if not holds:
            problems.add(path, place, message, _EXPORT_AGAIN)

    task, run = as_object(manifest.get("task")), as_object(manifest.get("run"))
    setting = _SETTINGS.get(str(task.get("setting")).strip().lower().replace("_", "-"), "")
    submission = run.get("submission", "submitted")
    integrity = as_object(manifest.get("candidate_integrity")).get("status")
    require(manifest.get("schema_version") == SCHEMA, "schema_version", f"this must be '{SCHEMA}'.")
    require(
        manifest.keys() <= _KEYS, "", f"a bundle has no key {name_some(sorted(manifest.keys() - _KEYS))}."
    )
    require(setting, "task.setting", "this must be text-to-scene, image-to-scene/indoor or .../outdoor.")
    require(submission in ("submitted", "missing"), "run.submission", "this must be submitted or missing.")
    if submission == "submitted":
        require(
            integrity in ("valid", "invalid"), "candidate_integrity.status", "this must be valid or invalid."
        )

    roles, listed = _roles(manifest), as_object(manifest.get("files"))
    if setting and not why_invalid(manifest):
        for role in (
            ("report",) if setting == TEXT_TO_SCENE else ("report", "candidate", "input", "ground_truth")
        ):
            require(role in roles, f"{_SECTIONS[role]}.{role}", "a valid case needs this file.")
    for name in [*roles.values(), *_other_references(manifest)]:
        require(isinstance(name, str) and name in listed, "files", f"{name!r} is referred to but not listed.")

    files = {}
    for name in listed:
        relative = PurePosixPath(name)
        inside = name.isprintable() and not (
            relative.is_absolute() or ".." in relative.parts or name.startswith("~")
        )
        require(inside, "files", f"{name!r} is not a relative path inside the bundle.")
        if inside:
            with problems.collecting():
                files[name] = contained(path.parent / relative, folder or path.parent)
    problems.raise_if_any()
    return Bundle(path, read_id(task, "id", "", path, 0), setting, manifest, files)


def _roles(manifest: dict[str, Any]) -> dict[str, Any]:
    names = {role: as_object(manifest.get(section)).get(role) for role, section in _SECTIONS.items()}
    return {role: name for role, name in names.items() if name is not None}


def _other_references(manifest: dict[str, Any]) -> list[Any]:
    plan = as_object(manifest.get("semantic")).get("stage3_plan")
    renders = [as_object(render).get("path") for render in as_list(manifest.get("renders"))]
    return [*([plan] if plan else []), *as_list(as_object(manifest.get("overview")).get("views")), *renders]


def why_invalid(manifest: dict[str, Any]) -> str | None:
    if as_object(manifest.get("run")).get("submission") == "missing":
        return "nothing was submitted"
    integrity = as_object(manifest.get("candidate_integrity"))
    verdicts = [integrity.get("status"), *as_object(integrity.get("leaves")).values()]
    return None if all(verdict == "valid" for verdict in verdicts) else "it failed the integrity checks"


def _parse(path: Path, role: str) -> Any:
    data = read_bytes(path)
    with suppress(orjson.JSONDecodeError):
        return orjson.loads(data)
    # An unreadable candidate is the model's fault and scores 0. Any other file is the bundle's.
    if role == "candidate":
        return None
    try:
        return parse_json(data)
    except ValueError as error:
        raise InputError(Problem(path, "", f"this is not valid JSON: {error}.", _EXPORT_AGAIN)) from error
