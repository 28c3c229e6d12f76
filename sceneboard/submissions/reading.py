"""Reads one submission against the benchmark's rules."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from sceneboard.artifacts.listing import ArtifactFile
from sceneboard.cache import Cache
from sceneboard.files import keeping_account
from sceneboard.files.submitted import as_written, considering
from sceneboard.model.artifact import Artifact, ArtifactRole
from sceneboard.model.submission_settings import Provenance
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.media import PathMatcher, find_artifacts
from sceneboard.snapshot.reader import SnapshotFiles
from sceneboard.standings.privacy.earlier import EarlierTrack
from sceneboard.submissions.cases import check_other_cases, without_names
from sceneboard.submissions.folder import fingerprint, submitted_files
from sceneboard.submissions.model_file import read_model
from sceneboard.submissions.outputs import check_showable, shown_error_maps
from sceneboard.submissions.results import SentResults, sent_results, settled_results
from sceneboard.submissions.rules import TrackRules
from sceneboard.submissions.submission import Submission


@dataclass(frozen=True)
class Benchmark:
    """A snapshot without any submission."""

    files: SnapshotFiles
    snapshot: Snapshot
    rules: dict[str, TrackRules]
    cache: Cache
    earlier: Sequence[EarlierTrack]
    """What its stored rounds have published."""


def read_submission(folder: Path, benchmark: Benchmark, taken: list[str]) -> Submission:
    """Raises an InputError whose problems tell nothing of a private case. `taken` are others' names."""
    snapshot, problems = benchmark.snapshot, Problems()
    model_id = as_written(folder).name
    files = submitted_files(folder, snapshot.config.submissions.most_megabytes)
    with considering(folder), keeping_account() as account:
        # 1. Read what the team says, and settle which cases it speaks of.
        with problems.collecting():
            model = read_model(folder, model_id, taken, snapshot.config.models.get(model_id))
        with problems.collecting():
            sent = sent_results(folder, model_id, files, snapshot, benchmark.rules)
        problems.raise_if_any()
        others = _cases_beyond_the_public(sent, benchmark)
        check_other_cases(folder, others, sent.entered, snapshot.private_cases)

        # 2. Score, and check each track. Every file must have found a use.
        try:
            check_showable(sent.outputs, snapshot, benchmark.cache, problems)
            problems.raise_if_any()
            results = settled_results(folder, sent, benchmark.files, snapshot, benchmark.cache)
            artifacts = _artifacts(sent.outputs, model_id, results.rows, benchmark, problems)
            unused = {folder / name for name in account.unused(folder, lambda *_: False)}
            _refuse_unused(sorted(unused.intersection(files)), model_id, problems)
            problems.raise_if_any()
        except InputError as error:
            raise InputError(*without_names(error.problems, others)) from None

    # 3. A mark of the maintainer's holds only for the files that they saw.
    stamp = fingerprint(folder, files, benchmark.cache)
    is_verified = snapshot.config.submissions.verified.get(model_id) == stamp
    return Submission(
        id=model_id,
        folder=folder,
        fingerprint=stamp,
        model=model,
        rows=results.rows,
        tracks={rules.id: _provenance(rules, is_verified) for rules in sent.entered},
        artifacts=artifacts,
        derived=shown_error_maps(results.scored.values(), snapshot),
        explanations={key: why for own in results.scored.values() for key, why in own.explanations.items()},
        # A scorer's remark may draw on any case that it saw.
        notes=results.notes + ([] if others else results.scorers_notes),
    )


def _provenance(rules: TrackRules, is_verified: bool) -> Provenance:
    if is_verified:
        return Provenance.VERIFIED
    return Provenance.SCORED_HERE if rules.way.is_scored_here else Provenance.SELF_REPORTED


def _cases_beyond_the_public(sent: SentResults, benchmark: Benchmark) -> set[str]:
    known = {case for rules in benchmark.rules.values() for case in (*rules.cases, *rules.dropped)}
    return sent.cases - (known - benchmark.snapshot.private_cases)


def _artifacts(
    outputs: list[ArtifactFile], model_id: str, rows: pd.DataFrame, benchmark: Benchmark, problems: Problems
) -> list[Artifact]:
    """Give each file to the submission's own trials. `render` puts its pictures with the benchmark's."""
    matcher = PathMatcher(benchmark.snapshot.folder, rows, True, problems)
    artifacts = find_artifacts(outputs, matcher)
    owned = {artifact.path for artifact in artifacts}
    for file in outputs:
        if file.path not in owned:
            problems.add(file.path, "", "this belongs to none of the submission's trials.", "remove it.")
    rendered = {each.owner for each in artifacts if each.role is ArtifactRole.RENDER}
    renders = [
        file
        for file in benchmark.files.to_score.artifacts()
        if file.role is ArtifactRole.RENDER and file.named_owner.model == model_id
    ]
    return artifacts + [each for each in find_artifacts(renders, matcher) if each.owner not in rendered]


def _refuse_unused(paths: Collection[Path], model_id: str, problems: Problems) -> None:
    fix = (
        f"remove it, or name it as the benchmark does: scenes/<case>/{model_id}.glb, "
        f"outputs/<case>/{model_id}/<name>.<ext> or answers/<case>/{model_id}.txt."
    )
    problems.found += [Problem(path, "", "this is no answer or output of this entry.", fix) for path in paths]
