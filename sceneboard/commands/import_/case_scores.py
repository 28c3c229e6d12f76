"""Reads Code4Scene case scores: its scorer's JSON, or plain rows."""

from pathlib import Path
from typing import Any

from sceneboard.commands.import_.trial import Trial, expecting, finite
from sceneboard.model.spelling import fold
from sceneboard.model.trial import Status
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot.cells import number_cells, text_cells
from sceneboard.snapshot.tables import Table

_COMPONENTS = ("detailed", "overview", "physics", "repair_f1", "precision", "recall")
_IDS = ("model", "setting", "case_id")


def is_case_score(document: Any) -> bool:
    return isinstance(document, dict) and document.get("schema_version") == "code4scene.case_score.v1"


def case_score_trial(document: Any, path: Path, problems: Problems) -> Trial:
    with expecting(path, "Code4Scene case score"):
        if document.get("comparable_to_paper") is False:
            problems.note(f"{path} says that its score is not comparable with the paper's.")
        repair = (document.get("components") or {}).get("repair_f1") or {}
        row = repair | (document.get("case") or {}) | document | {"case_id": str(document["task_id"])}
        return _trial(row, path, "")


def case_row_trials(table: Table, problems: Problems) -> list[Trial] | None:
    """None if the table is something else."""
    cells = table.frame.rename(columns=fold)
    if not all(fold(name) in cells for name in (*_IDS, "score")):
        return None
    columns = {
        name: text_cells(cells[fold(name)], table.path, problems)
        for name in (*_IDS, "status")
        if fold(name) in cells
    }
    columns |= {
        name: number_cells(cells[fold(name)], table.path, problems)
        for name in ("score", *_COMPONENTS)
        if fold(name) in cells
    }
    return [
        _trial({name: column[row] for name, column in columns.items()}, table.path, f"row {row}")
        for row in cells.index
    ]


def _trial(row: dict[str, Any], path: Path, place: str) -> Trial:
    setting = fold(row["setting"].replace("/", ""))
    environment = setting.removeprefix("imagetoscene").removeprefix("i2s")
    if setting not in ("texttoscene", "t2s") and environment not in ("indoor", "outdoor"):
        fix = "use text-to-scene, image-to-scene/indoor or image-to-scene/outdoor."
        raise InputError(Problem(path, place, f"'{row['setting']}' is not a setting.", fix))
    is_repair = environment in ("indoor", "outdoor")
    stated = row.get("status") or "measured"
    score = finite(row.get("score")) if stated.startswith("measured") else None
    status = (
        Status.INVALID if stated.startswith("zero_") else Status.PENDING if score is None else Status.SCORED
    )
    columns: dict[str, Any] = {name: finite(row.get(name)) for name in _COMPONENTS}
    columns["environment"] = environment if is_repair else None
    return Trial(
        "i2s" if is_repair else "t2s",
        row["model"] or "",
        row["case_id"],
        "code4scene",
        status,
        score,
        columns,
    )
