"""Finds a snapshot's results tables, and reads each into rows."""

from pathlib import Path

import numpy as np
import pandas as pd

from sceneboard.files import contained
from sceneboard.model.settings import Ignored, SiteConfig
from sceneboard.model.trial import FIRST_RUN
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot.columns import KEYS, Columns
from sceneboard.snapshot.joining import constant
from sceneboard.snapshot.marks.table_rows import marked_private
from sceneboard.snapshot.rows import typed_rows
from sceneboard.snapshot.site_file import site_file
from sceneboard.snapshot.tables import SUFFIXES, read_table
from sceneboard.wording import name_some

IMPORTED = "imported"
_STEMS = ("data", IMPORTED, "totals", "components")
VOTES = "votes"
_SOURCE_SUFFIXES = (".xls", ".ods", ".md")


def table_path(folder: Path, stem: str) -> Path | None:
    """The snapshot's table of that name, in whichever format it has."""
    paths = [path for path in _tables_in(folder) if path.stem.lower() == stem]
    # Beside an export, such a file is its source.
    paths = [path for path in paths if path.suffix.lower() not in _SOURCE_SUFFIXES] or paths
    if len(paths) > 1:
        message = f"there is more than one {stem} table: {name_some(path.name for path in paths)}."
        raise InputError(Problem(folder, "", message, "keep one."))
    return contained(paths[0], folder) if paths else None


def _tables_in(folder: Path) -> list[Path]:
    named = [path for path in sorted(folder.iterdir()) if path.stem.lower() in (*_STEMS, VOTES)]
    tables = [path for path in named if path.suffix.lower() in SUFFIXES]
    plain = [path for path in tables if path.suffix.lower() not in (".yaml", ".yml")]
    # Beside the author's other tables, a YAML file is likelier their source or some tool's settings.
    return plain if any(path.stem.lower() != IMPORTED for path in plain) else tables


def how_to_add_table(folder: Path) -> str:
    if (folder / "data/leaderboard.json").is_file():
        return "this is a built site. Give the snapshot that it was built from."
    if any(folder.glob("scenes/**/ground-truth.*")) or any(folder.glob("outputs/**/ground-truth")):
        return f"to measure the outputs against their ground truths, run `sceneboard init {folder}`."
    if below := sorted({path.parent for path in folder.glob("*/site.y*ml")}):
        return f"give a snapshot's own folder: {name_some(below)}."
    tables = (path for path in sorted(folder.iterdir()) if path.suffix.lower() in SUFFIXES)
    if table := next((path for path in tables if path != site_file(folder)), None):
        return f"if {table.name} holds the results, rename it data{table.suffix}."
    return f"add data{SUFFIXES[0]} (or {', '.join(SUFFIXES[1:])}) with the columns model, case and score."


def read_tables(
    folder: Path, config: SiteConfig, marked: set[str], problems: Problems
) -> dict[str, tuple[Path, pd.DataFrame]]:
    """Adds to `marked` the cases that any row marks private, even a row that is ignored."""
    tables = {}
    unreadable = Problems()
    of_tracks = {folder / track.table for track in config.tracks.values() if track.table}
    for stem in _STEMS:
        # `import` writes our own column names, whatever the author's table calls them.
        columns = Columns.of(config.model_copy(update={"columns": {}}) if stem == IMPORTED else config)
        columns = columns.with_component_weights() if stem == IMPORTED else columns
        with unreadable.collecting():
            if (path := table_path(folder, stem)) and path not in of_tracks:
                table = read_table(path, columns)
                rows = typed_rows(table, columns, problems, note_unread=stem != IMPORTED)
                marked.update(marked_private(rows))
                rows = without_ignored(rows, config.ignore)
                if rows.empty and stem == "data":
                    unreadable.add(path, "", "the table has no rows.", "add one row per trial.")
                tables[stem] = path, with_first_runs(rows)
    for track_id, track in config.tracks.items():
        if track.table:
            with unreadable.collecting():
                path = contained(folder / track.table, folder)
                tables[f"tracks.{track_id}"] = path, rows_of_track(path, track_id, config, marked, problems)
    unreadable.raise_if_any()
    return tables


def rows_of_track(
    path: Path, track_id: str, config: SiteConfig, marked: set[str], problems: Problems
) -> pd.DataFrame:
    """A table that holds one track alone, as `tracks.<id>.table` names it. Adds to `marked`."""
    columns = Columns.of(config)
    rows = typed_rows(read_table(path, columns), columns, problems)
    marked.update(marked_private(rows))
    rows = without_ignored(rows, config.ignore)
    if rows.empty:
        raise InputError(Problem(path, "", "the table has no rows.", "add one row per trial, or per model."))
    if "track" in rows and (others := set(rows["track"].unique()) - {track_id}):
        message = f"this is the table of track '{track_id}', but it has rows for {name_some(sorted(others))}."
        raise InputError(Problem(path, "", message, "move those rows, or remove the track column."))
    return with_first_runs(rows.assign(track=constant(track_id, len(rows))))


def without_ignored(rows: pd.DataFrame, ignored: Ignored) -> pd.DataFrame:
    """Leave out the cases, models and runs that site.yaml lists under `ignore`. Take their marks first."""
    for key, names in (("case", ignored.cases), ("model", ignored.models), ("run", ignored.runs)):
        if names and key in rows:
            rows = rows[~rows[key].isin(names)].reset_index(drop=True)
    return rows


def with_blank_keys(rows: pd.DataFrame) -> pd.DataFrame:
    """Adds whichever of the keys and the status the rows lack."""
    blanks = {name: constant("", len(rows)) for name in (*KEYS, "status") if name not in rows}
    return with_first_runs(rows.assign(**blanks))


def with_first_runs(rows: pd.DataFrame) -> pd.DataFrame:
    if "run" not in rows:
        return rows
    runs = rows["run"].cat
    codes, names = pd.factorize(np.array([run or FIRST_RUN for run in runs.categories], dtype=object))
    return rows.assign(run=pd.Categorical.from_codes(codes[runs.codes], pd.Index(names, dtype=object)))
