"""The rules of ORDINARY-BENCH Grid3D (github.com/tasd12-ty/ordinary-bench-core)."""

from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

from sceneboard.files.json_values import as_list, as_object, clipped, parse_json
from sceneboard.scoring.scorer import Blocked, Result, Scorer
from sceneboard.suites.grid3d.explanation import CellBox, GridExplanation, ObjectVerdict
from sceneboard.suites.grid3d.parsing import CELLS, Cell, parse_response, read_cell

Truth = dict[str, Cell]

TRANSFORMS = (
    "identity", "rot90_cw", "rot180", "rot90_ccw", "flip_h", "flip_v", "flip_diag", "flip_antidiag",
)  # fmt: skip
_COLOURS = {
    "gray": "#575757",
    "red": "#ad2323",
    "blue": "#2a4bd7",
    "green": "#1d6914",
    "brown": "#814a19",
    "purple": "#8126c0",
    "cyan": "#29d0d0",
    "yellow": "#ffee33",
}
_SHAPES = ("cube", "sphere", "cylinder")
_LABELS = {cell: label.upper() for label, cell in CELLS.items()}


def _images(cell: Cell) -> list[Cell]:
    """Where each of TRANSFORMS takes a cell."""
    r, c, layer = cell
    places = [(r, c), (c, 3 - r), (3 - r, 3 - c), (3 - c, r), (r, 3 - c), (3 - r, c), (c, r), (3 - c, 3 - r)]
    return [(row, column, layer) for row, column in places]


_IMAGES = {cell: _images(cell) for cell in _LABELS}
_SHARE_NAMES = ("aligned", *TRANSFORMS[1:])
_SHARES = [{name: float(name == best) for name in _SHARE_NAMES} for best in _SHARE_NAMES]
"""For each best transform, the metrics whose means are the share of scenes that each transform fits best."""
_ONCE_A_SCENE = dict.fromkeys(_SHARE_NAMES, 1)


class GridScorer(Scorer[Truth]):
    """The share of a scene's objects that are put in the right cell."""

    version = "1.0"
    score_range = (0, 1)
    metric = "Exact accuracy"
    components: ClassVar = {
        "structural": "Structural",
        "aligned": "Aligned",
        "row": "Row",
        "column": "Column",
        "layer": "Layer",
    }

    def prepare(self, task: dict[str, Any]) -> Truth:
        objects = task.get("ground_truth")
        if isinstance(objects, str):
            # The dataset's column holds JSON as text.
            with suppress(ValueError):
                objects = parse_json(objects.encode())
        truth = {}
        for item in map(as_object, as_list(objects)):
            name, cell = item.get("object"), read_cell(item.get("cell"))
            if not isinstance(name, str) or cell is None:
                raise Blocked("invalid_ground_truth")
            truth[name] = cell
        if not truth:
            raise Blocked("ground_truth_unavailable")
        return truth

    def score(self, task: Truth, answer: Any) -> Result:
        items = parse_response(answer) if isinstance(answer, str) else answer
        given = {
            item["object"]: read_cell(item.get("cell"))
            for item in as_list(items)
            if isinstance(item, dict) and isinstance(item.get("object"), str)
        }
        answered = [(_IMAGES[cell], said) for name, cell in task.items() if (said := given.get(name))]

        # 1. Find the rotation or mirroring under which most objects are right.
        hits = [0] * len(TRANSFORMS)
        for images, said in answered:
            if said in images:
                for transform, image in enumerate(images):
                    if image == said:
                        hits[transform] += 1
        best = hits.index(max(hits))

        # 2. Count the right coordinates under it.
        rows = columns = layers = 0
        for images, said in answered:
            row, column, layer = images[best]
            rows += row == said[0]
            columns += column == said[1]
            layers += layer == said[2]

        objects, valid = len(task), len(answered)
        metrics = {
            "exact": hits[0] / objects,
            "structural": hits[best] / objects,
            "row": rows / (valid or 1),
            "column": columns / (valid or 1),
            "layer": layers / (valid or 1),
            **_SHARES[best],
        }
        return Result(
            metrics["exact"],
            metrics,
            None if isinstance(items, list) else "The response holds no JSON array.",
            lambda reveal: _explain(task, given, best, reveal),
            objects,
            {"row": valid, "column": valid, "layer": valid, **_ONCE_A_SCENE},
        )

    def gold(self, task: Truth) -> Any:
        return [{"object": name, "cell": _LABELS[cell]} for name, cell in task.items()]

    def sources(self) -> list[Path]:
        return [Path(__file__), Path(__file__).with_name("parsing.py")]


def _explain(truth: Truth, given: dict[str, Cell | None], transform: int, reveal: bool) -> GridExplanation:
    objects = []
    for name, cell in truth.items():
        said = given.get(name)
        verdict: ObjectVerdict = {
            "answered": said is not None,
            "exact": said == cell,
            "structural": said == _IMAGES[cell][transform],
        }
        if reveal:
            words = name.split(" ")
            verdict |= {
                "name": clipped(name, 100),
                "color": _COLOURS.get(words[0]),
                "shape": words[-1] if words[-1] in _SHAPES else None,
                "truth": _box(cell),
                "answer": said and _box(said),
            }
        objects.append(verdict)
    return {"kind": "grid3d", "transform": TRANSFORMS[transform], "objects": objects}


def _box(cell: Cell) -> CellBox:
    """A cell in glTF's frame, with row A at the front."""
    row, column, layer = cell
    x, y, z = column, layer, 3 - row
    return {"cell": _LABELS[cell], "min": (x, y, z), "max": (x + 1, y + 1, z + 1)}
