"""What the explorer is told about the objects of a grid. Nothing here decides a score."""

from typing import Any, NotRequired, TypedDict

from sceneboard.files.json_values import as_list, as_object, json_text
from sceneboard.model.explanation import Explanation
from sceneboard.suites.grid3d.parsing import Cell, parse_response

_MOST_QUOTED = 12
_MOST_CHARACTERS = 60


class CellBox(TypedDict):
    """A cell, and its corners in glTF's frame."""

    cell: str
    min: tuple[int, int, int]
    max: tuple[int, int, int]


class ObjectVerdict(TypedDict):
    answered: bool
    exact: bool
    structural: bool
    bad_cell: NotRequired[str]
    """There if what was answered is no cell of the grid. Under `publish_answers` it holds that, as JSON."""
    name: NotRequired[str]
    """It and the rest are there only under `publish_answers`."""
    color: NotRequired[str | None]
    shape: NotRequired[str | None]
    truth: NotRequired[CellBox]
    answer: NotRequired[CellBox | None]


class UnknownNames(TypedDict):
    """The entries of an answer that name no object of the scene."""

    count: int
    quoted: list[str]
    """The first few, only under `publish_answers`."""


class GridExplanation(Explanation):
    unknown_names: NotRequired[UnknownNames]
    transform: str
    """The rotation or mirroring under which most objects are right."""
    objects: list[ObjectVerdict]


BROWSER_TYPES = (GridExplanation,)


def diagnose(why: GridExplanation, task: dict[str, Cell], answer: Any, reveal: bool) -> None:
    """Add to `why` the cells and names that the scorer passed over. Only with `reveal` are they quoted."""
    if why.get("problem") or all(verdict["answered"] for verdict in why["objects"]):
        return
    entries = [
        as_object(entry) for entry in as_list(parse_response(answer) if isinstance(answer, str) else answer)
    ]
    known, unknown = {}, []
    for entry in entries:
        name = entry.get("object")
        if isinstance(name, str) and name in task:
            known[name] = entry.get("cell")
        else:
            unknown.append(name)

    for name, verdict in zip(task, why["objects"], strict=True):
        if name in known and not verdict["answered"]:
            verdict["bad_cell"] = json_text(known[name], _MOST_CHARACTERS) if reveal else ""
    if unknown:
        quoted = [name for name in unknown if reveal and name is not None][:_MOST_QUOTED]
        why["unknown_names"] = {
            "count": len(unknown),
            "quoted": [json_text(name, _MOST_CHARACTERS) for name in quoted],
        }
