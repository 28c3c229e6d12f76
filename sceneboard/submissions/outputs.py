"""Finds a submission's outputs and renders, proves that they can be shown, and measures them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from sceneboard.artifacts.case_frames import case_frames
from sceneboard.artifacts.kinds import KINDS
from sceneboard.artifacts.kinds.kind import PackJob
from sceneboard.artifacts.listing import ArtifactFile, artifact_files
from sceneboard.cache import Cache
from sceneboard.model.artifact import Artifact, ArtifactRole
from sceneboard.model.trial import GROUND_TRUTH, REFERENCES
from sceneboard.problems import Problems
from sceneboard.scoring.measuring.track import MeasuredTrack, measure_tracks
from sceneboard.scoring.trials import ScoredTrack
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.reader import SnapshotFiles
from sceneboard.submissions.rules import TrackRules, Way


def submitted_outputs(folder: Path, model_id: str) -> list[ArtifactFile]:
    """Those that are named for its own model. Any other, such as a ground truth, finds no use."""
    return [file for file in artifact_files(folder, Problems()) if file.named_owner.model == model_id]


def is_for(file: ArtifactFile, rules: TrackRules) -> bool:
    """Whether the file enters a track that measures outputs. It looks at no private case."""
    owner = file.named_owner
    if rules.way is not Way.OUTPUTS or file.role is not ArtifactRole.OUTPUT:
        return False
    return owner.track == rules.id or (not owner.track and (owner.case in rules.public or not rules.public))


def check_showable(files: list[ArtifactFile], snapshot: Snapshot, cache: Cache, problems: Problems) -> None:
    """Pack them as the site will, since one broken file would stop every later build."""
    if not files:
        return
    frames = case_frames(snapshot.folder, snapshot.config.scenes, Problems())
    outputs = frozenset(file.path for file in files if file.role is ArtifactRole.OUTPUT)
    by_kind = defaultdict(list)
    for file in files:
        by_kind[file.kind].append(file.path)
    for kind, paths in by_kind.items():
        job = PackJob(snapshot.folder, cache, problems, detail=True, frames=frames, outputs=outputs)
        KINDS[kind].pack(paths, job)


def measure_submitted(
    files: list[ArtifactFile], rules: TrackRules, benchmark: SnapshotFiles, cache: Cache, problems: Problems
) -> MeasuredTrack | None:
    """Measure them against the benchmark's own references. None if the track's scorer takes none of them."""
    cases = sorted(rules.cases.intersection(file.named_owner.case for file in files))
    if not cases:
        return None
    references = [file for file in benchmark.to_score.artifacts() if file.named_owner.model in REFERENCES]
    track = benchmark.config.tracks[rules.id].model_copy(update={"cases": cases})
    alone = replace(
        benchmark,
        config=benchmark.config.model_copy(update={"tracks": {rules.id: track}}),
        to_score=benchmark.to_score._replace(artifacts=lambda: [*references, *files]),
    )
    measured = measure_tracks(alone, cache, problems)[rules.id]
    return measured if measured.trials else None


def shown_error_maps(measured: Collection[ScoredTrack], snapshot: Snapshot) -> list[Artifact]:
    """A map shows the gold, so it is published only where its case's ground truth is."""
    with_truth = {each.owner[:2] for each in snapshot.artifacts if each.owner.model == GROUND_TRUTH}
    maps = (each for track in measured for trial in track.trials for each in trial.derived)
    return [each for each in maps if each.owner[:2] in with_truth]
