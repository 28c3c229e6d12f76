"""A snapshot with a track for each embedded scorer, and one that keeps its answers private."""

import json

from tests.scoring.samples import actor, contract, marked, scene
from tests.snapshots import write_snapshot
from tests.viewer.shapes import ball

TRUTH = {"red metal cube": "A1-1", "blue rubber sphere": "B3-4", "green metal cylinder": "D4-2"}
GUESS = {"red metal cube": "A1-1", "blue rubber sphere": "C2-2"}


def _placed(cells):
    return json.dumps([{"object": name, "cell": cell} for name, cell in cells.items()])


def _item(name, weight, required):
    paths = {"id": name, "pred_path": name, "gt_path": name}
    return paths | {"comparator": "integer_equal", "weight": weight, "required": required}


def answered(folder):
    shed, crate = actor("Shed", mesh="Shed"), actor("Crate", x=120)
    barrel, bench = actor("Barrel", x=-120, mesh="Barrel"), actor("Bench", y=120, mesh="Bench")
    files = {
        "tasks/grid/a.json": f'{{"ground_truth": {_placed(TRUTH)}}}',
        "answers/grid/a/heron.txt": _placed(GUESS),
        "answers/grid/a/tern.txt": _placed(TRUTH),
        "tasks/repair/a/input.scene.json": json.dumps(scene(shed, bench)),
        "tasks/repair/a/ground_truth.scene.json": json.dumps(scene(shed, bench, crate, barrel)),
        "answers/repair/a/heron.scene.json": json.dumps(scene(shed, crate)),
        "answers/repair/a/tern.scene.json": json.dumps(scene(shed, bench, crate)),
        "scenes/repair/a/heron.glb": ball(),
    }
    for track in ("fields", "hidden"):
        files[f"tasks/{track}/a.json"] = json.dumps(
            contract({"rings": 3, "side": "<b>left</b>", "gap": 2.75})
        )
        files[f"answers/{track}/a/heron.txt"] = marked({"rings": "3", "side": "<b>left</b>", "gap": 2.75})
        files[f"answers/{track}/a/tern.txt"] = "I cannot tell."
        gate = {"required_gate": True, "rubric": [_item("rings", 3, True), _item("arms", 0.5, False)]}
        files[f"tasks/{track}/gated.json"] = json.dumps(contract({"rings": 3, "arms": 2}, **gate))
        files[f"answers/{track}/gated/heron.txt"] = marked({"rings": 4, "arms": 2})
        files[f"answers/{track}/gated/tern.txt"] = marked({"rings": 3, "legs": 2})
    files["tasks/grid/slips.json"] = files["tasks/grid/a.json"]
    files["answers/grid/slips/heron.txt"] = _placed({"red metal cube": "E9-1", "blue sphere": "B3-4"})
    files["answers/grid/slips/tern.txt"] = "I see nothing."
    scorers = {"fields": "fields", "hidden": "fields", "grid": "grid3d", "repair": "repair"}
    tracks = {
        track: {"scorer": name, "publish_answers": track != "hidden"} for track, name in scorers.items()
    }
    return write_snapshot(folder, None, {"sample": True, "tracks": tracks}, files)
