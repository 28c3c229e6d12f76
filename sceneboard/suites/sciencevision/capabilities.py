"""Turns the capabilities that ScienceVision's tasks name into patterns of our own tools.

Its server offers a viewer's tools whatever a task lists, so here too the list only adds to those.
"""

import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from sceneboard.files.data_files import parse_value, read_bytes
from sceneboard.files.json_values import as_list, as_object
from sceneboard.problems import InputError, Problem
from sceneboard.wording import name_some

POLICY_FILE = "allow_mcp.json"
_ALWAYS = ("open_scene", "close_scene", "get_state", "render*", "set_render_mode", "set_opacity")
_PARTS = ("list_parts", "select")
_MEASURE = ("pick", *_PARTS)
"""A measurement takes points or names, so it comes with the means to find those."""
_CAPABILITIES = {
    **dict.fromkeys(("rotate", "orbit"), ("camera_orbit", "camera_set_view", "camera_look_at")),
    "zoom": ("camera_dolly",),
    "pan": ("camera_pan",),
    "reset": ("camera_set_view",),
    **dict.fromkeys(("slice", "reslice"), ("set_slice", "set_crosshair", "set_clip_plane")),
    "window_level": ("set_slice",),
    "overlay_compare": ("toggle_mask", "switch_sequence"),
    "toggle_layer": (*_PARTS, "hide", "isolate"),
    **dict.fromkeys(("select", "inspect"), _MEASURE),
    **{name: (name, *_MEASURE) for name in ("measure_distance", "measure_angle", "measure_dihedral")},
    **dict.fromkeys(("measure_area", "measure_volume", "bbox"), ("summary", *_PARTS)),
}
_CAMERA = ("camera_*",)
_MODELS = ("segment_2d", "segment_3d_*")
_VIEWERS = {
    "molstar": _CAMERA,
    "niivue": ("toggle_mask", "set_slice", "set_clip_plane", "set_crosshair", "switch_sequence", *_MODELS),
    **dict.fromkeys(
        ("gltf", "occt", "bim_coordination", "architecture_inspection"),
        (*_CAMERA, "set_clip_plane", *_MODELS),
    ),
}
_CATALOGUE = "sv_*"
_SERVER_PREFIX = re.compile(r"mcp__.+?__")


def names_capabilities(policy: Any) -> bool:
    lists = (as_list(as_object(policy).get(key)) for key in ("allowed_tools", "forbidden_tools"))
    return any(str(name).startswith("viewer_") for names in lists for name in names)


def our_policy(policy: dict[str, Any], viewers: Collection[str]) -> dict[str, list[str]]:
    """A `tool_policy` in our names. An asset's `viewer` that is not one of theirs gets the glTF viewer's."""
    of_viewers = [name for viewer in viewers for name in _VIEWERS.get(_viewer(viewer), _VIEWERS["gltf"])]
    given = [f"sv3d_{name}" for name in (*_ALWAYS, *of_viewers)] + ([_CATALOGUE] if viewers else [])
    allowed = given + [pattern for name in _names(policy, "allowed_tools") for pattern in patterns_of(name)]
    forbidden = [pattern for name in _names(policy, "forbidden_tools") for pattern in _own_patterns(name)]
    return {"allowed_tools": list(dict.fromkeys(allowed)), "forbidden_tools": forbidden}


def patterns_of(name: str) -> list[str]:
    """Of the tools that give a capability. The name of one of our tools stands for that tool."""
    name = _SERVER_PREFIX.sub("", name)
    if not name.startswith(("viewer_", "sv3d_")):
        return [name]
    operation = name.partition("_")[2]
    return [f"sv3d_{tool}" for tool in _CAPABILITIES.get(operation, (operation,))]


def _own_patterns(name: str) -> list[str]:
    """To forbid one measurement leaves the means that others need."""
    patterns = patterns_of(name)
    return patterns[:1] if "measure_" in name or name.endswith(("_bbox", "_select")) else patterns


def _names(policy: dict[str, Any], key: str) -> Iterable[str]:
    return map(str, as_list(policy.get(key)))


def _viewer(name: str) -> str:
    return name.partition(".")[0].removesuffix("_deployed")


def read_policy_file(path: Path) -> dict[str, Any]:
    """A packaged task's policy, as a `tool_policy`. Raises InputError rather than guess at other shapes."""
    value = parse_value(read_bytes(path), path)
    stated = as_object(value).get("tool_policy", value)
    stated = stated if isinstance(stated, dict) else {"allowed_tools": stated}
    allowed = [stated[key] for key in ("allowed_tools", "allowed_operations", "tools") if key in stated]
    lists = {
        "allowed_tools": allowed[0] if allowed else [],
        "forbidden_tools": stated.get("forbidden_tools", []),
    }
    is_known = not stated or bool(allowed) or "forbidden_tools" in stated
    if is_known and all(isinstance(names, list) for names in lists.values()):
        named = {key: [as_object(item).get("name", item) for item in items] for key, items in lists.items()}
        if all(isinstance(name, str) for names in named.values() for name in names):
            return named
    message = f"this has no list of tools' names. Its keys are {name_some(list(stated))}."
    raise InputError(Problem(path, "", message, 'write it as {"allowed_tools": ["viewer_rotate", ...]}.'))
