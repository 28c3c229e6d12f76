"""Publishes the pictures in a run's tool steps. Steps reach the site only under `publish_answers`."""

from pathlib import Path
from typing import Any

from sceneboard.model.explanation import EXPERT_STEPS, Explanation
from sceneboard.model.trial import FRAMES, TrialId, path_id
from sceneboard.problems import Problems
from sceneboard.site.publisher import MediaPublisher
from sceneboard.snapshot import Snapshot


def with_frames(
    snapshot: Snapshot, publisher: MediaPublisher, problems: Problems
) -> dict[TrialId, Explanation]:
    """The snapshot's explanations, with each step's `frame` turned from a path into an address."""

    def published(step: Any, case: str) -> Any:
        if not isinstance(step, dict) or "frame" not in step:
            return step
        frame, address = Path(str(step["frame"])), None
        if frame.is_relative_to(top := snapshot.folder.absolute()):
            frame = frame.relative_to(top)
        # Any other picture in the snapshot could belong to a private case.
        if frame.parent == Path(FRAMES) or _is_in_task_folder(frame, case):
            with problems.collecting():
                address = publisher.picture(snapshot.folder / frame).url
        return step | {"frame": address}

    def shown(why: Explanation, case: str) -> Explanation:
        if isinstance(steps := why.get("steps"), list):
            why = why | {"steps": [published(step, "") for step in steps]}
        if isinstance(steps := why.get(EXPERT_STEPS), list):
            why = why | {EXPERT_STEPS: [published(step, case) for step in steps]}
        return why

    return {trial: shown(why, trial.case) for trial, why in snapshot.explanations.items()}


def _is_in_task_folder(frame: Path, case: str) -> bool:
    """Whether it lies at tasks/.../<case>/<any folder>/, where a dataset keeps its expert's screenshots."""
    parts = frame.parts
    return len(parts) > 3 and parts[0] == "tasks" and ".." not in parts and path_id(parts[-3]) == case
