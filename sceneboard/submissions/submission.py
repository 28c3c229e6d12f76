"""A submission that has passed its own checks, and how it joins a snapshot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from sceneboard.model.artifact import Artifact
from sceneboard.model.explanation import Explanation
from sceneboard.model.settings import ModelConfig
from sceneboard.model.submission_settings import Provenance
from sceneboard.model.trial import TrialId
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.joining import stack


@dataclass(frozen=True)
class Submission:
    id: str
    folder: Path
    fingerprint: str
    model: ModelConfig
    rows: pd.DataFrame
    """Trials, and totals, whose case is blank."""
    tracks: dict[str, Provenance]
    artifacts: list[Artifact]
    derived: list[Artifact]
    explanations: dict[TrialId, Explanation]
    notes: list[str]
    """For its team to read, so they tell nothing of a private case."""


def joined(snapshot: Snapshot, submissions: Sequence[Submission]) -> Snapshot:
    """The snapshot with their rows and files added. Its tracks, cases and metrics stay as they were."""
    if not submissions:
        return snapshot
    private, rows = snapshot.private_cases, stack([each.rows for each in submissions])
    is_total = rows["case"] == ""
    models = snapshot.config.models | {each.id: each.model for each in submissions}
    artifacts = [artifact for each in submissions for artifact in each.artifacts]
    explanations = {key: why for each in submissions for key, why in each.explanations.items()}
    return replace(
        snapshot,
        config=snapshot.config.model_copy(update={"models": models}),
        trials=snapshot.trials if is_total.all() else stack([snapshot.trials, rows[~is_total]]),
        totals=stack([snapshot.totals, rows[is_total]]) if is_total.any() else snapshot.totals,
        artifacts=[*snapshot.artifacts, *(each for each in artifacts if each.owner.case not in private)],
        private_artifacts=[
            *snapshot.private_artifacts,
            *(each for each in artifacts if each.owner.case in private),
        ],
        derived=[*snapshot.derived, *(artifact for each in submissions for artifact in each.derived)],
        explanations=snapshot.explanations
        | {key: why for key, why in explanations.items() if key.case not in private},
        submitted=snapshot.submitted
        | {(track, each.id): mark for each in submissions for track, mark in each.tracks.items()},
    )
