"""Gives each vote its track, and lists what the votes name, for the checks that all results share."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from sceneboard.model.settings import Ignored, SiteConfig
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot.checks import check_lookalikes
from sceneboard.snapshot.joining import constant, stack
from sceneboard.snapshot.marks.table_rows import marked_private
from sceneboard.snapshot.site_file import site_file
from sceneboard.snapshot.table_files import IMPORTED, VOTES, table_path
from sceneboard.snapshot.votes.table import OPTIONAL, SIDES, vote_rows
from sceneboard.wording import name_some


@dataclass(frozen=True)
class Votes:
    path: Path
    rows: pd.DataFrame
    """Categorical track, model_a and model_b; model_a's `share` of the vote; perhaps a case and a judge."""
    mentions: pd.DataFrame
    """A few rows shaped like trials, which between them name each track, model and case."""
    marked: set[str]
    """The cases that any vote marks private, even one that is ignored."""

    @property
    def tracks(self) -> list[str]:
        return list(self.mentions["track"].unique())

    def check_against(self, results: pd.DataFrame, config: SiteConfig, problems: Problems) -> None:
        """Votes must spell names as the other `results` do, and have their tracks to themselves."""
        check_lookalikes(stack([results, self.mentions]), config, problems)
        taken = {*results["track"].unique(), *(name for name, own in config.tracks.items() if own.combine)}
        if clashes := [name for name in self.tracks if name in taken]:
            message = f"these tracks have both votes and other results: {name_some(clashes)}."
            problems.add(self.path, "", message, "give the votes a track of their own.")
            problems.raise_if_any()


def read_votes(folder: Path, config: SiteConfig, is_scored: bool, problems: Problems) -> Votes | None:
    """None if the snapshot has no votes. Raises InputError for a bad one.

    `is_scored` says whether a scorer gave the snapshot any trials.
    """
    path = table_path(folder, VOTES)
    if path is None:
        return None
    rows = vote_rows(path, config, problems)
    tables = [table_path(folder, stem) for stem in ("data", IMPORTED, "totals")]
    is_alone = not (is_scored or any(tables) or any(track.table for track in config.tracks.values()))
    # Beside other results, `columns` may speak of their table alone.
    for name in OPTIONAL if is_alone else ():
        if name in config.columns and name not in rows:
            message = f"{path.name} has no column '{config.columns[name]}'."
            fix = "give the header as the table has it, or remove this entry."
            problems.add(site_file(folder), f"columns.{name}", message, fix)

    marked = marked_private(rows)
    rows = _without_ignored(rows, config.ignore)
    if rows.empty:
        raise InputError(Problem(path, "", "the table has no votes.", "add one row per vote."))

    if "track" not in rows:
        rows = rows.assign(track=constant(_only_track(path, config) if is_alone else VOTES, len(rows)))
    return Votes(path, rows, _mentions(rows, path), marked)


def _without_ignored(rows: pd.DataFrame, ignored: Ignored) -> pd.DataFrame:
    for column, names in (("case", ignored.cases), *((side, ignored.models) for side in SIDES)):
        if names and column in rows:
            rows = rows[~rows[column].isin(names)]
    return rows


def _only_track(path: Path, config: SiteConfig) -> str:
    free = [name for name, track in config.tracks.items() if not track.combine]
    if len(free) == 1:
        return free[0]
    if free and VOTES not in free:
        message = f"there is no track column, but site.yaml has several tracks: {name_some(free)}."
        raise InputError(Problem(path, "header", message, "add a `track` column."))
    return VOTES


def _mentions(rows: pd.DataFrame, path: Path) -> pd.DataFrame:
    """Sorted by name, so that the order of the votes decides nothing."""
    if "case" not in rows:
        rows = rows.assign(case=constant("", len(rows)))
    firsts = [rows.drop_duplicates(["track", side]).rename(columns={side: "model"}) for side in SIDES]
    firsts.append(rows.drop_duplicates("case").rename(columns={"model_a": "model"}))
    kept = ["track", "model", "case"]
    mentions = stack([own[kept].assign(row=own.index, file=constant(str(path), len(own))) for own in firsts])
    return mentions.sort_values(["track", "model"], key=lambda names: names.astype(str), ignore_index=True)
