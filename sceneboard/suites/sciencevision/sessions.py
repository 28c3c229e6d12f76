"""Reads the session in which a dataset's expert answered a task, as steps that the explorer can replay."""

import re
from collections.abc import Collection
from pathlib import Path, PurePosixPath
from typing import Any

from sceneboard.files.data_files import read_lines, read_object
from sceneboard.files.json_values import as_list, as_object, clipped, json_text
from sceneboard.model.explanation import MOST_RESULT_CHARACTERS, ToolStep

_SCREENSHOTS = ("images", "screenshots")


def expert_steps(session: Path, files: Collection[Path]) -> list[ToolStep]:
    """`files` are those of the task's folder. Who the expert was, and when, is never copied.

    Gives no steps for a session in any other shape.
    """
    if session.suffix == ".jsonl":
        operations = [operation for _, operation in read_lines(session)]
    else:
        operations = as_list(as_object(read_object(session).get("trajectory")).get("operations"))
    screenshots = [path for path in files if path.suffix == ".png" and path.parent.name in _SCREENSHOTS]
    if not any("function" in as_object(operation) for operation in operations):
        return []
    return [_step(as_object(operation), screenshots) for operation in operations]


def _step(operation: dict[str, Any], screenshots: list[Path]) -> ToolStep:
    keyframe, result = as_object(operation.get("keyframe")), operation.get("result")
    outcome = as_object(result).get("expert_summary") or (
        result and json_text(result, MOST_RESULT_CHARACTERS)
    )
    said = "\n\n".join(str(text) for text in (keyframe.get("expert_note"), outcome) if text)
    step: ToolStep = {
        "tool": clipped(str(as_object(operation.get("function")).get("name") or "unnamed"), 100),
        "arguments": operation.get("replay_input", operation.get("input")),
        "result": clipped(said, MOST_RESULT_CHARACTERS),
    }
    # Packages have moved and renamed the screenshots, but each still ends in its step's number.
    name = PurePosixPath(str(keyframe.get("screenshot_file"))).name
    numbered = re.compile(rf"\D*0*{re.escape(str(operation.get('operation_seq')))}")
    found = [path for path in screenshots if path.name == name]
    if found := found or [path for path in screenshots if numbered.fullmatch(path.stem)]:
        step["frame"] = str(found[0].absolute())
    return step
