"""Reads a whole snapshot, listing every problem that it can find in one pass.

`read_snapshot` reads the settings and finds the files. Once `evaluate` has scored those that need it,
`with_results` joins the scores to the tables, and matches media to the trials.
"""

from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from sceneboard.artifacts.listing import ArtifactFile
from sceneboard.cache import Cache
from sceneboard.files import files_under, keeping_account, read_text
from sceneboard.files.submitted import submission_folders
from sceneboard.model.artifact import Artifact
from sceneboard.model.explanation import Explanation
from sceneboard.model.metric_settings import MetricConfig
from sceneboard.model.settings import SiteConfig, TrackConfig
from sceneboard.model.submission_settings import Provenance
from sceneboard.model.trial import TrialId
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot.checks import check_column_names, check_references, check_track_columns
from sceneboard.snapshot.descriptions import MOST_PROSE_MEGABYTES, with_descriptions
from sceneboard.snapshot.joining import stack
from sceneboard.snapshot.listed_cases import find_listed_cases, with_listed_cases
from sceneboard.snapshot.media import PathMatcher, find_artifacts
from sceneboard.snapshot.metric_checks import check_metrics
from sceneboard.snapshot.model_labels import with_model_labels
from sceneboard.snapshot.private_cases import private_cases
from sceneboard.snapshot.results import read_results
from sceneboard.snapshot.site_file import read_site_config, site_file
from sceneboard.snapshot.track_metrics import TrackMetrics, track_metrics, with_metric_statuses
from sceneboard.snapshot.usage import read_calls
from sceneboard.snapshot.votes.reading import Votes, read_votes
from sceneboard.tasks.files import FilesToScore, find_files_to_score


@dataclass(frozen=True)
class SnapshotFiles:
    """A snapshot before anything is scored."""

    folder: Path
    config: SiteConfig
    """As site.yaml has it."""
    to_score: FilesToScore


@dataclass(frozen=True)
class Scores:
    """What the scorers add to a snapshot."""

    config: SiteConfig
    """With each scorer's defaults, such as the list of cases, where site.yaml is silent."""
    rows: pd.DataFrame | None
    explanations: dict[TrialId, Explanation]
    """For every case, since which are private is known only once the tables are read."""
    derived: list[Artifact]
    scorers: dict[str, str]
    metrics: dict[str, dict[str, MetricConfig]] = field(default_factory=dict)
    """For each track, the metrics that its scorer declares, by id. The first ranks."""
    measured: frozenset[str] = frozenset()
    """The tracks whose trials were made from files. A file with no track folder serves them all."""
    case_weights: dict[str, dict[str, float]] = field(default_factory=dict)
    marked: set[str] = field(default_factory=set)
    """The cases that answers mark private, even answers that have no task."""


@dataclass(frozen=True)
class Snapshot:
    """A snapshot with all of its trials, whether from tables or from scorers."""

    folder: Path
    config: SiteConfig
    tracks: dict[str, TrackConfig]
    """The tracks that get a board, in page order."""
    metrics: dict[str, TrackMetrics]
    """For each track that has rows of its own."""
    trials: pd.DataFrame
    totals: pd.DataFrame
    variants: pd.DataFrame
    """Trials and totals that only add points to a method's curve."""
    calls: pd.DataFrame
    private_cases: frozenset[str]
    listed: list[ArtifactFile]
    """Every artifact's file outside submissions/, even one that matches no trial."""
    artifacts: list[Artifact]
    """Those of public cases."""
    private_artifacts: list[Artifact]
    """Never published."""
    derived: list[Artifact]
    """What scorers made from the artifacts of public cases. No page shows them."""
    prose: dict[Path, str]
    explanations: dict[TrialId, Explanation]
    scorers: dict[str, str]
    """For each track that the embedded scorer graded, its name, version and hash."""
    votes: Votes | None = None
    case_weights: dict[str, dict[str, float]] = field(default_factory=dict)
    """By track and case, the weights that a scorer gives. They hold on that track alone."""
    submitted: dict[tuple[str, str], Provenance] = field(default_factory=dict)
    """The entries that came from submissions/, by track and model."""


def read_snapshot(folder: Path, problems: Problems) -> SnapshotFiles:
    """Read site.yaml, and find what there is to score.

    Faults go to `problems`, so that later stages can add theirs. Raises only if reading cannot go on.
    """
    if not folder.is_dir():
        message = "this is not a folder." if folder.exists() else "there is no such folder."
        fix = (
            "give the folder that holds data.csv or site.yaml. `sceneboard init DIR --from TABLE` makes one."
        )
        raise InputError(Problem(folder, "", message, fix))
    config = read_site_config(folder, problems)
    tracks = [name for name, track in config.tracks.items() if not track.combine]
    return SnapshotFiles(folder, config, find_files_to_score(folder, tracks, problems))


def with_results(files: SnapshotFiles, scored: Scores, cache: Cache, problems: Problems) -> Snapshot:
    """Read the tables, whose columns may depend on a scorer's defaults, and then all that names a trial."""
    # 1. Read the tables, and join the scorers' trials to them.
    folder, listed = files.folder, find_listed_cases(files.folder, problems)
    config = with_listed_cases(scored.config, files.config, listed, {case.track for case in listed})
    config_path = site_file(folder)
    check_column_names(config, config_path, problems)

    try:
        votes = read_votes(folder, config, scored.rows is not None, problems)
        results = read_results(folder, config, scored.rows, problems, votes.tracks if votes else ())
    except InputError as error:
        raise InputError(*dict.fromkeys([*problems.found, *error.problems])) from error
    trials = results.trials
    rows = stack([trials, results.totals]) if len(results.totals) else trials
    with_cases = trials
    if votes:
        votes.check_against(rows, config, problems)
        rows, with_cases = stack([rows, votes.mentions]), stack([trials, votes.mentions])

    # 2. Settle the tracks and models, and check that the settings name only what there is.
    present = list(rows["track"].unique())
    config = with_listed_cases(scored.config, files.config, listed, present)
    tracks = {name: track for name, track in config.tracks.items() if name in present or track.combine}
    tracks |= {name: TrackConfig() for name in present if name not in tracks}
    cases = {*with_cases["case"].unique(), *(case for track in tracks.values() for case in track.cases or ())}
    check_track_columns(rows, config, config_path, problems)
    models = {*rows["model"].unique(), *(submission.name for submission in submission_folders(folder))}
    check_references(config, models, tracks, cases, config_path, problems)

    config = with_model_labels(config, rows, problems)
    config = with_descriptions(config, set(rows["model"].unique()), folder, problems)

    # 3. Settle what each track measures.
    metrics = {
        name: track_metrics(config, tracks[name], rows[rows["track"] == name], scored.metrics.get(name, {}))
        for name in present
        if not tracks[name].combine
    }
    check_metrics(config, metrics, rows, scored.scorers, scored.metrics, config_path, problems)
    tracks |= {name: own.applied_to(tracks[name]) for name, own in metrics.items()}
    trials, totals, variants = (
        with_metric_statuses(own, metrics) for own in (trials, results.totals, results.variants)
    )

    # 4. Decide which cases are private.
    if len(variants):
        with_cases = stack([with_cases, variants[variants["case"] != ""]])
    marked = results.marked | scored.marked | (votes.marked if votes else set())
    with keeping_account():  # One of its own: a file that is only searched for marks is still unused.
        private = private_cases(folder, config, with_cases, marked, problems, cache)

    # 5. Give each file to its trial.
    share_files = results.tracks_share_rows or scored.measured.issuperset(present)
    matcher = PathMatcher(folder, trials, share_files, problems)
    artifacts = find_artifacts(files.to_score.artifacts(), matcher)
    calls = read_calls(matcher)

    return Snapshot(
        folder=folder,
        config=config,
        tracks=tracks,
        trials=trials,
        metrics=metrics,
        totals=totals,
        variants=variants,
        calls=calls,
        private_cases=private,
        listed=files.to_score.artifacts(),
        artifacts=[artifact for artifact in artifacts if artifact.owner.case not in private],
        private_artifacts=[artifact for artifact in artifacts if artifact.owner.case in private],
        derived=[artifact for artifact in scored.derived if artifact.owner.case not in private],
        prose=_read_prose(folder, problems),
        explanations={key: why for key, why in scored.explanations.items() if key.case not in private},
        scorers=scored.scorers,
        votes=votes,
        case_weights=scored.case_weights,
    )


def _read_prose(folder: Path, problems: Problems) -> dict[Path, str]:
    prose = {}
    for path in files_under(folder / "content", folder, problems):
        if path.suffix.lower() == ".md" and path.parent == folder / "content":
            with problems.collecting():
                prose[path] = read_text(path, MOST_PROSE_MEGABYTES)
    return prose
