"""What an agent may do: which tools exist, and which files it can open."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from pydantic import BaseModel, ValidationError

from sceneboard.artifacts.formats import VOLUME_FORMATS
from sceneboard.artifacts.kinds import KINDS
from sceneboard.files.data_files import read_object
from sceneboard.inspection.catalogue import ToolError
from sceneboard.problems import InputError, Problem
from sceneboard.wording import name_some

_EVERY_FAMILY = (
    "*_scene",
    "*_get_state",
    "*_render*",
    "*_set_opacity",
    "*_summary",
    "*_pick",
    "*_measure_*",
    "*_annotate",
    "sv_*",
)
_SURFACES = ("*_camera_*", "*_list_parts", "*_select", "*_isolate", "*_hide")
_CUTTING = ("*_set_clip_plane", "*_segment_components", "*_segment_2d")
_SOLIDS = (*_SURFACES, *_CUTTING, "*_segment_parts", "*_segment_3d_mesh")
_VOLUMES = (
    *_CUTTING,
    "*_toggle_mask",
    "*_set_slice",
    "*_set_crosshair",
    "*_switch_sequence",
    "*_segment_label",
    "*_segment_threshold",
    "*_segment_3d_volume",
)
TEXT_PROMPTED = frozenset({"sv3d_segment_2d", "sv3d_segment_3d_mesh", "sv3d_segment_3d_volume"})
"""The tools that need model weights."""
VIEWER_FAMILIES = {
    **dict.fromkeys(("molstar.v1", "molstar.v2"), _SURFACES),
    **dict.fromkeys(("gltf.v1", "occt.v1", "bim_coordination.v1", "architecture_inspection.v1"), _SOLIDS),
    "niivue.v1": _VOLUMES,
}

_GOLD = r"ground.?truth|gold|answers?|oracle|solutions?"
_MASKS = r"masks?|labels?|seg|segmentations?|annotations?"


def _mentions(words: str, text: str) -> bool:
    return re.search(rf"(?<![a-z])({words})(?![a-z])", text.lower()) is not None


class _Asset(BaseModel):
    repo_path: str
    role: str = ""
    public: bool = False

    @property
    def is_withheld(self) -> bool:
        return not self.public and _mentions(f"{_GOLD}|{_MASKS}", self.role or Path(self.repo_path).name)

    @property
    def is_sequence(self) -> bool:
        return self.role in ("primary", "sequence") and self.repo_path.lower().endswith(tuple(VOLUME_FORMATS))


class _ToolPolicy(BaseModel):
    allowed_tools: list[str] | None = None
    forbidden_tools: list[str] = []


class TaskAccess(BaseModel):
    """The part of a task's record that says what the agent gets."""

    task_id: str = ""
    assets: list[_Asset] = []
    tool_policy: _ToolPolicy = _ToolPolicy()

    @classmethod
    def read(cls, path: Path) -> "TaskAccess":
        """Read a task's JSON file. Raises InputError if its `assets` or `tool_policy` is malformed."""
        return cls.checked(read_object(path), path)

    @classmethod
    def checked(cls, record: object, path: Path) -> "TaskAccess":
        """As `read`, for a record that is already parsed. `path` is for the message."""
        try:
            return cls.model_validate(record)
        except ValidationError as error:
            first = error.errors()[0]
            fix = "give a JSON object with `assets` and `tool_policy`."
            raise InputError(
                Problem(path, ".".join(map(str, first["loc"])), f"{first['msg']}.", fix)
            ) from error


def permitted_tools(
    names: Collection[str], task: TaskAccess | None, family: str, segmentation: bool = False
) -> list[str]:
    """Those of `names` that both the task's policy and the viewer family allow, sorted.

    With no task, or with '' for the family, that one sets no limit. Raises InputError for an unknown family.
    The text-prompted tools exist only with `segmentation`.
    """
    if family and family not in VIEWER_FAMILIES:
        fix = f"use one of {name_some(VIEWER_FAMILIES, 10)}."
        raise InputError(Problem("--viewer-family", "", f"there is no family '{family}'.", fix))

    def among(patterns: Iterable[str]) -> set[str]:
        return {name for pattern in patterns for name in names if fnmatchcase(name, pattern)}

    policy = task.tool_policy if task else _ToolPolicy()
    allowed = set(names) if policy.allowed_tools is None else among(policy.allowed_tools)
    allowed -= among(policy.forbidden_tools)
    if family:
        allowed &= among((*_EVERY_FAMILY, *VIEWER_FAMILIES[family]))
    if not segmentation:
        allowed -= TEXT_PROMPTED
    if task and sum(asset.is_sequence for asset in task.assets) < 2:
        allowed.discard("sv3d_switch_sequence")
    return sorted(allowed)


@dataclass(frozen=True)
class Shelf:
    """The files under one folder that may be opened.

    Given a task, those are its assets, less masks and gold that it does not mark public. Without one, they
    are all but those named as gold.
    """

    root: Path
    task: TaskAccess | None = None

    def file(self, reference: str) -> Path:
        """The path that an agent's `reference` names. Raises ToolError unless it may be opened."""
        path = (self.root / reference.replace("\0", "")).resolve()
        # One answer for all three, so that it does not tell what lies withheld.
        if not self.offers(path) or not path.exists():
            raise ToolError(f"'{reference[:200]}' is not an asset that can be opened here.")
        return path

    def assets(self) -> list[str]:
        """Those of the task that may be opened, the primary one first."""
        listed = sorted(self._listed, key=lambda asset: asset.role != "primary")
        return [asset.repo_path for asset in listed if self.offers(self._path_of(asset))]

    def sequences(self) -> dict[str, Path]:
        """The task's scans of one space. Each goes by its file's name, or by its path if two share that."""
        assets = [asset for asset in self._listed if asset.is_sequence and self.offers(self._path_of(asset))]
        names = [KINDS["volume"].stem(Path(asset.repo_path)) for asset in assets]
        return {
            name if names.count(name) == 1 else f"./{asset.repo_path}": self._path_of(asset)
            for name, asset in zip(names, assets, strict=True)
        }

    def offers(self, path: Path) -> bool:
        """Whether an agent may open this as a scene."""
        if self.task is None:
            return self.may_read(path)
        return self.may_read(path) and any(path == self._path_of(asset) for asset in self.task.assets)

    def may_read(self, path: Path) -> bool:
        """Also for the textures and meshes that an asset names."""
        root, path = self.root.resolve(), path.resolve()
        if not path.is_relative_to(root):
            return False
        holders = [asset for asset in self._listed if path.is_relative_to(self._path_of(asset))]
        if holders:
            return not any(asset.is_withheld for asset in holders)
        return not _mentions(_GOLD, path.relative_to(root).as_posix())

    @property
    def _listed(self) -> list[_Asset]:
        return self.task.assets if self.task else []

    def _path_of(self, asset: _Asset) -> Path:
        return (self.root / asset.repo_path).resolve()
