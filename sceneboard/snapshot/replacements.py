"""Puts the table of a re-run, which `tracks.<id>.replaced_by` names, in the place of a track's results."""

from pathlib import Path

import pandas as pd

from sceneboard.files import as_stored, contained
from sceneboard.model.settings import SiteConfig
from sceneboard.problems import Problems
from sceneboard.snapshot.checks import check_lookalikes
from sceneboard.snapshot.columns import ColumnRole, has_role
from sceneboard.snapshot.joining import stack, without_duplicates
from sceneboard.snapshot.summaries import without_summaries
from sceneboard.snapshot.table_files import rows_of_track, with_blank_keys
from sceneboard.snapshot.tracks import with_tracks
from sceneboard.snapshot.unlisted import split_unlisted
from sceneboard.wording import name_some

_Frames = tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]


def with_replacements(
    trials: pd.DataFrame,
    totals: pd.DataFrame,
    variants: pd.DataFrame,
    folder: Path,
    config: SiteConfig,
    marked: set[str],
    problems: Problems,
) -> _Frames:
    """The three frames of `Results`, with each replaced track's rows taken from its last table.

    The rows that give way count only for the cases' weights and groups. `marked` gains every table's marks.
    """
    for track_id, track in config.tracks.items():
        if not track.replaced_by:
            continue
        *older, last = (contained(as_stored(folder / name), folder) for name in track.replaced_by)
        old_rows = trials[trials["track"] == track_id]
        reading = _with_measured_columns(config, track_id, old_rows)
        rows = rows_of_track(last, track_id, reading, marked, problems)
        rows = with_tracks(rows, config, last, ())
        old = (trials, totals, variants)
        # Notes on rows that are not shown would be noise, but a fault may be a mark that was not understood.
        of_older = Problems()
        earlier = [rows_of_track(path, track_id, config, marked, of_older) for path in older]
        problems.found += of_older.found
        rows = without_summaries(rows, config, problems)
        rows = _with_case_facts(rows, [old_rows, *earlier])
        new = _split(rows, config, problems)
        _note_left_out(old, rows, track_id, last, problems)
        # An overall track's published totals were sums of the old results too.
        outdated = [track_id, *(name for name, own in config.tracks.items() if track_id in own.combine)]
        trials, totals, variants = (
            _joined(before[~before["track"].isin(outdated)], after)
            for before, after in zip(old, new, strict=True)
        )
        check_lookalikes(stack([trials, totals]), config, problems)
    return trials, totals, variants


def _note_left_out(old: _Frames, rows: pd.DataFrame, track_id: str, table: Path, problems: Problems) -> None:
    """A model added to the old table by mistake would otherwise never appear, with no word of why."""
    models = (model for own in old for model in own["model"][own["track"] == track_id].unique())
    replaced = set(rows["model"].unique())
    if left_out := [model for model in dict.fromkeys(models) if model not in replaced]:
        problems.note(
            f"{table} replaces track '{track_id}', so the older results of {name_some(left_out)} are not "
            "shown. Add their rows to that table, or delete the old ones."
        )


def _with_measured_columns(config: SiteConfig, track_id: str, old_rows: pd.DataFrame) -> SiteConfig:
    """Settings under which a table's columns are read for what the track's scorer used to measure."""
    track = config.tracks[track_id]
    measured = [name for name in old_rows if has_role(name, ColumnRole.COMPONENT) and old_rows[name].count()]
    reading = track.model_copy(
        update={"components": dict.fromkeys(map(str, measured), "") | track.components}
    )
    return config.model_copy(update={"tracks": config.tracks | {track_id: reading}})


def _with_case_facts(rows: pd.DataFrame, earlier: list[pd.DataFrame]) -> pd.DataFrame:
    """A weight or a group belongs to its case. Where `rows` lack the column, the latest table's holds."""
    if "case" not in rows:
        return rows
    rows = rows.copy(deep=False)
    for table in reversed([own for own in earlier if "case" in own]):
        for name in table.columns:
            if (name == "weight" or has_role(name, ColumnRole.GROUP)) and name not in rows:
                stated = table[table[name].notna() & (table[name] != "")].drop_duplicates("case")
                if len(stated):
                    by_case = dict(zip(stated["case"], stated[name], strict=True))
                    facts = rows["case"].astype(object).map(by_case)
                    rows[name] = facts if name == "weight" else facts.fillna("").astype("category")
    return rows


def _split(rows: pd.DataFrame, config: SiteConfig, problems: Problems) -> _Frames:
    rows, variants = split_unlisted(with_blank_keys(rows), config, problems)
    is_total = rows["case"] == ""
    totals = without_duplicates(rows[is_total].drop(columns=["case", "run"]), problems)
    totals = with_blank_keys(totals)
    return without_duplicates(rows[~is_total], problems), totals, variants


def _joined(kept: pd.DataFrame, new: pd.DataFrame) -> pd.DataFrame:
    rows = stack([own for own in (kept, new) if len(own)] or [new])
    for name in rows.select_dtypes("category"):
        rows[name] = rows[name].cat.remove_unused_categories()
    return rows
