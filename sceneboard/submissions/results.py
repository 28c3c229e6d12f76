"""Turns what a team sent, a table, answers or outputs, into the rows of the tracks that it enters."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from sceneboard.artifacts.listing import ArtifactFile
from sceneboard.cache import Cache
from sceneboard.model.trial import Status
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.scoring.evaluation import as_table
from sceneboard.scoring.trials import ScoredTrack
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.columns import ColumnRole, has_role
from sceneboard.snapshot.joining import join_columns, stack, without_duplicates
from sceneboard.snapshot.reader import SnapshotFiles
from sceneboard.submissions.answers import score_submitted, submitted_answers
from sceneboard.submissions.cases import complete_trials
from sceneboard.submissions.folder import is_table
from sceneboard.submissions.outputs import is_for, measure_submitted, submitted_outputs
from sceneboard.submissions.rules import TrackRules, Way
from sceneboard.submissions.table import read_rows
from sceneboard.submissions.values import checked_figures
from sceneboard.tasks.answers import Answer
from sceneboard.wording import name_some


@dataclass(frozen=True)
class SentResults:
    """Read, but not yet compared with any private case."""

    rows: dict[str, pd.DataFrame]
    answers: dict[str, list[Answer]]
    """These two are by track."""
    outputs: list[ArtifactFile]
    entered: list[TrackRules]

    @property
    def cases(self) -> set[str]:
        return {
            *(case for rows in self.rows.values() for case in rows["case"].unique() if case),
            *(answer.case for answers in self.answers.values() for answer in answers),
            *(file.named_owner.case for file in self.outputs),
        }


@dataclass(frozen=True)
class SettledResults:
    rows: pd.DataFrame
    scored: dict[str, ScoredTrack]
    notes: list[str]
    scorers_notes: list[str]


def sent_results(
    folder: Path, model_id: str, files: list[Path], snapshot: Snapshot, rules: Mapping[str, TrackRules]
) -> SentResults:
    """Raises InputError for a fault that shows without any scoring."""
    problems, by_track = Problems(), {}
    tables = [path for path in files if path.parent == folder and is_table(path)]
    if len(tables) > 1:
        raise InputError(Problem(folder, "", "there is more than one results table.", "keep one."))
    if tables:
        rows = read_rows(tables[0], model_id, snapshot, rules, problems)
        by_track = {str(track): own for track, own in rows.groupby("track", observed=True)}
    answers = submitted_answers(folder, model_id, rules, problems)
    problems.raise_if_any()

    outputs = submitted_outputs(folder, model_id)
    entered = [
        own
        for track, own in rules.items()
        if track in by_track or track in answers or any(is_for(file, own) for file in outputs)
    ]
    if not entered:
        fix = (
            f"add results.csv, or the answers or outputs of '{model_id}'. "
            "The site's Submit section says what each track takes."
        )
        raise InputError(Problem(folder, "", "there are no results for any track.", fix))
    return SentResults(by_track, answers, outputs, entered)


def settled_results(
    folder: Path, sent: SentResults, benchmark: SnapshotFiles, snapshot: Snapshot, cache: Cache
) -> SettledResults:
    """Score what the benchmark can score, and check every track's rows. Raises InputError."""
    problems, remarks, frames, scored = Problems(), Problems(), [], {}
    for rules in sent.entered:
        # 1. The team's own figures.
        stated = sent.rows.get(rules.id)
        if stated is not None:
            _note_unread(stated, rules, sent.entered, problems)
            stated = without_duplicates(checked_figures(stated, rules, snapshot, problems), problems)

        # 2. The scorer's.
        own: ScoredTrack | None = None
        if rules.id in sent.answers:
            own = score_submitted(folder, sent.answers[rules.id], rules, snapshot, cache)
        elif rules.way is Way.OUTPUTS:
            own = measure_submitted(sent.outputs, rules, benchmark, cache, remarks)
        rows = as_table({rules.id: own}, folder, problems) if own else None
        if own and rows is not None:
            scored[rules.id] = own
            frames.append(complete_trials(folder, _with_stated(rows, stated, problems), rules, problems))
        elif stated is not None and not rules.way.is_scored_here:
            frames.append(complete_trials(folder, stated, rules, problems))
        else:
            message = f"track '{rules.id}' is scored here, and there is nothing to score."
            problems.add(folder, "", message, f"send the {rules.way.name.lower()} themselves.")
    problems.raise_if_any()
    rows = stack(frames)
    own_remarks = [note for note in remarks.notes if f"'{rows['model'].iloc[0]}'" in note]
    return SettledResults(
        rows if "score" in rows else rows.assign(score=float("nan")), scored, problems.notes, own_remarks
    )


def _with_stated(scored: pd.DataFrame, stated: pd.DataFrame | None, problems: Problems) -> pd.DataFrame:
    """The table adds costs and times to scored trials, and stands for the runs that left no output."""
    if stated is None:
        return scored
    keys = ["case", "run"]
    has_output = pd.MultiIndex.from_frame(stated[keys]).isin(pd.MultiIndex.from_frame(scored[keys]))
    failed = ~has_output & (stated["status"] == Status.INVALID)
    joined = join_columns(scored, stated[~failed].drop(columns="status").reset_index(drop=True), problems)
    return stack([joined, stated[failed]])


def _note_unread(
    rows: pd.DataFrame, rules: TrackRules, entered: list[TrackRules], problems: Problems
) -> None:
    """Figures that the track has no use for. Where it has a scorer, that includes the team's own scores."""
    roles = (ColumnRole.COMPONENT, ColumnRole.METRIC)
    figures = [key for key in rows.columns if key == "score" or has_role(key, *roles)]
    unread = [key for key in figures if key not in rules.columns and rows[key].notna().any()]
    # Tracks may share a row, and each read its own columns.
    unwanted = [key for key in unread if not any(key in other.columns for other in entered)]
    if unwanted and not rules.way.is_scored_here:
        problems.note(f"No other entry of track '{rules.id}' has {name_some(unwanted)}, so it is not used.")
    elif unread and rules.way.is_scored_here:
        problems.note(f"Track '{rules.id}' is scored here, so the table's {name_some(unread)} is not used.")
