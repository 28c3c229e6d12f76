"""Reads the report that Grid3D's evaluator writes. Each scene is scored again, from its cells."""

from pathlib import Path
from typing import Any

from sceneboard.commands.import_.trial import RawAnswer, Request, Trial, expecting
from sceneboard.model.trial import Status

TRACK = "grid3d"
_POOLED_BY_OBJECT = {"exact_accuracy": "score", "structural_accuracy": "structural"}


def is_grid_report(document: Any) -> bool:
    """Of many scenes, or of one."""
    keys = document.keys() if isinstance(document, dict) else set()
    return {"scenes", "transform_distribution"} <= keys or {"scene_id", "per_object", "structural"} <= keys


def grid_report_trials(report: Any, path: Path, request: Request) -> list[Trial]:
    with expecting(path, "Grid3D report"):
        trials = [_trial(scene) for scene in report.get("scenes", [report])]
        if trials and "summary" in report:
            rows: list[Any] = [trial.columns | {"score": trial.score} for trial in trials]
            objects = sum(row["weight"] for row in rows)
            for total, column in _POOLED_BY_OBJECT.items():
                pooled = sum(row[column] * row["weight"] for row in rows) / objects
                request.check_total(path, report["summary"][total], pooled)
    return trials


def _trial(scene: Any) -> Trial:
    # Imported here, so that no other kind of source waits for the scorers to load.
    from sceneboard.scoring import Blocked
    from sceneboard.suites.grid3d.scorer import GridScorer

    truth, answer = (
        [{"object": item["object"], "cell": item[side]} for item in scene["per_object"]]
        for side in ("gt", "predicted")
    )
    scorer, case = GridScorer(), str(scene["scene_id"])
    try:
        result = scorer.score(scorer.prepare({"ground_truth": truth}), answer)
    except Blocked as error:
        raise ValueError(f"scene '{case}' has no usable `gt`") from error
    columns: dict[str, Any] = {name: value for name, value in result.metrics.items() if name != "exact"}
    columns |= {f"weight:{name}": weight for name, weight in result.metric_weights.items()}
    columns |= {"weight": result.weight, "level": case.rpartition("_")[0] or None}
    return Trial(
        TRACK,
        "",
        case,
        TRACK,
        Status.SCORED,
        result.score,
        columns,
        read_answer=lambda: RawAnswer({"answer": answer}, {}),
    )
