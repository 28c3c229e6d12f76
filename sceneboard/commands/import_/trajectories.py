"""Reads what an agent answered and did, from a Harbor trial's folder. Trajectories are in Harbor's ATIF."""

from pathlib import Path
from typing import Any

from sceneboard.cache import content_hash
from sceneboard.commands.import_.trial import RawAnswer, expecting, load_json
from sceneboard.files import contained
from sceneboard.files.data_files import read_answer_text
from sceneboard.files.json_values import as_object, clipped
from sceneboard.harness.pictures import frame_of
from sceneboard.model.explanation import MOST_RESULT_CHARACTERS, ToolStep
from sceneboard.model.trial import FRAMES

_TRAJECTORIES = ("agent/sci3d_trajectory.json", "agent/trajectory.json")
_AGENTS = ("agent", "assistant", "model")


def trial_answer(folder: Path, is_our_task: bool) -> RawAnswer:
    """The answer is what the task's verifier graded. The record lacks one if the folder does not say."""

    def found(*names: str) -> Path | None:
        # An agent wrote these folders, so a link in them is not followed out.
        return next((contained(folder / name, folder) for name in names if (folder / name).is_file()), None)

    record: dict[str, Any] = {}
    frames: dict[str, bytes] = {}
    if path := found(*_TRAJECTORIES):
        with expecting(path, "trajectory"):
            turns = [turn for turn in load_json(path)["steps"] if _is_the_agents(turn)]
            said = (
                _text(turn.get("message") or turn.get("reasoning_content")).strip()
                for turn in reversed(turns)
            )
            record["answer"] = next(filter(None, said), "")
            if steps := [step for turn in turns for step in _steps(turn, path.parent, frames)]:
                record["steps"] = steps

    if is_our_task:
        record["answer"] = read_answer_text(path) if (path := found("artifacts/answer.txt")) else ""
    elif path := found("agent/sci3d_answer.json"):
        stated = load_json(path)
        answer = stated.get("answer") if isinstance(stated, dict) else stated
        if answer is not None:
            record["answer"] = answer
    return RawAnswer(record, frames)


def _is_the_agents(turn: Any) -> bool:
    source = (turn.get("source") or "agent").lower()
    if source not in (*_AGENTS, "user", "system"):
        raise ValueError(f"a step's source is {source[:40]!r}")
    return source in _AGENTS


def _steps(turn: Any, folder: Path, frames: dict[str, bytes]) -> list[ToolStep]:
    """Adds to `frames` the last picture that each call returned."""
    calls, results = turn.get("tool_calls") or [], as_object(turn.get("observation")).get("results") or []
    steps = []
    for call in calls:
        # A result that names no call belongs to the turn's last.
        owners = (call.get("tool_call_id"), *([None] if call is calls[-1] else []))
        contents = [result.get("content") for result in results if result.get("source_call_id") in owners]
        step: ToolStep = {
            "tool": str(call["function_name"]).rpartition("__")[2],
            "arguments": call.get("arguments"),
            "result": clipped("\n".join(map(_text, contents)), MOST_RESULT_CHARACTERS),
        }
        parts = (part for content in contents if isinstance(content, list) for part in content)
        named = (folder / part["source"]["path"] for part in parts if part.get("type") == "image")
        if pictures := [path for path in named if path.is_file()]:
            frame = frame_of(contained(pictures[-1], folder))
            step["frame"] = name = f"{FRAMES}/{content_hash(frame)}.webp"
            frames[name] = frame
        steps.append(step)
    return steps


def _text(content: Any) -> str:
    """A message is text, or a list of parts."""
    if isinstance(content, list):
        return "\n".join(part["text"] for part in content if part.get("type") == "text")
    return str(content or "")
