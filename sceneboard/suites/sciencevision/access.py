"""What ScienceVision shows a model of a task: its assets, its masks and its own pictures."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from sceneboard.artifacts.formats import FORMATS, VOLUME_FORMATS, scene_suffix
from sceneboard.files.json_values import as_list, as_object
from sceneboard.suites.sciencevision.capabilities import names_capabilities, our_policy
from sceneboard.suites.sciencevision.layout import is_record

_VISIBILITY = "sciencevision.asset_visibility_contract.v1"
_TARGET_ROLES = ("mask", "label", "labels", "segmentation")
_VIEW_FOLDERS = ("views-aligned", "views")
"""The paper's settings use the first. In a package, the second has views all around, for comparison."""
_VIEW_FILE = re.compile(r"(?:asset_\d+_)?(view|slice)_(\d+)\.png")


class TargetMask(NamedTuple):
    """The mask that shows what a question is about."""

    repo_path: str
    label: Any
    is_public: bool


class OwnViews(NamedTuple):
    folder: str
    files: list[Path]
    """Empty if the task has views, but not the set that was asked for."""


def record_assets(record: dict[str, Any]) -> list[dict[str, Any]]:
    """As a contract lists them. A mask is withheld unless the record's visibility contract names its role."""
    stated = [as_object(asset) for asset in as_list(record.get("assets")) or [record.get("asset")]]
    first = as_object(record.get("asset")) or stated[0]
    listed = [
        {
            "repo_path": _path(asset, ""),
            "role": _role(asset.get("role")),
            "public": asset.get("public", False),
        }
        for asset in stated
    ]
    if (mask := _path(first, "mask_")) and mask not in (asset["repo_path"] for asset in listed):
        listed.append({"repo_path": mask, "role": "mask", "public": False})
    visibility = as_object(record.get("asset_visibility_contract"))
    roles = (
        as_list(visibility.get("public_input_roles"))
        if visibility.get("schema_version") == _VISIBILITY
        else []
    )
    return [asset | {"public": True} if asset["role"] in map(_role, roles) else asset for asset in listed]


def in_our_terms(task: dict[str, Any]) -> dict[str, Any]:
    """A record, or a task that names capabilities, as the tool server reads one. Any other stays as it is."""
    policy = as_object(task.get("tool_policy"))
    if not is_record(task):
        return task | {"tool_policy": our_policy(policy, ())} if names_capabilities(policy) else task
    assets = record_assets(task)
    viewers = viewers_of(task, [str(asset["repo_path"]) for asset in assets])
    return {"task_id": str(task["task_id"]), "assets": assets, "tool_policy": our_policy(policy, viewers)}


def target_mask(record: dict[str, Any]) -> TargetMask | None:
    mask = next((asset for asset in record_assets(record) if asset["role"] in _TARGET_ROLES), None)
    if mask is None:
        return None
    asset = as_object(record.get("asset"))
    holders = (
        record,
        record.get("target_selection"),
        asset,
        asset.get("extra"),
        *as_list(record.get("assets")),
    )
    labels = (as_object(holder).get("mask_id") for holder in holders)
    label = next((label for label in labels if label is not None), None)
    return TargetMask(mask["repo_path"], label, mask["public"] is True)


def viewers_of(task: dict[str, Any], assets: list[str]) -> set[str]:
    """Those that the task names, or else those that suit its files."""
    stated = (as_object(asset).get("viewer") for asset in (task.get("asset"), *as_list(task.get("assets"))))
    return {viewer for viewer in stated if isinstance(viewer, str)} or set(map(_viewer_for, assets))


def own_views(files: list[Path], folder: Path, count: int) -> OwnViews | None:
    """A task's set of `count` views, among the `files` in its `folder`. None if it has no views."""
    numbers = {path: int(parts[2]) for path in files if (parts := _VIEW_FILE.fullmatch(path.name))}
    for name in _VIEW_FOLDERS:
        if not any(path.is_relative_to(folder / name) for path in numbers):
            continue
        # A medical set has twice its number of pictures, so all of a set's own folder is used.
        in_set = [path for path in numbers if path.parent == folder / name / f"cc2d-{count}"]
        loose = [path for path in numbers if path.parent == folder / name and numbers[path] < count]
        chosen = in_set or loose
        is_whole = {numbers[path] for path in chosen} >= set(range(count))
        chosen.sort(key=lambda path: (path.name.startswith("slice"), path.name))
        return OwnViews(name, chosen if is_whole else [])
    return None


def _viewer_for(asset: str) -> str:
    suffix = scene_suffix(Path(asset))
    is_molecule = suffix == ".xyz" or (suffix in FORMATS and FORMATS[suffix].extra == "molecules")
    return "niivue" if suffix in VOLUME_FORMATS else "molstar" if is_molecule else "gltf"


def _path(asset: dict[str, Any], prefix: str) -> str | None:
    """`path` is where a container has the file, which is its `repo_path` under the root."""
    path = asset.get(f"{prefix}repo_path") or asset.get(f"{prefix}path")
    return path.lstrip("/") if isinstance(path, str) else None


def _role(role: Any) -> str:
    return re.sub(r"[- ]", "_", str(role or "").strip().casefold())
