"""Decides which cases are private. Every command takes its answer from here.

A case is private if any source says so, and no source can undo another. Where a mark could be read in
two ways, the work stops and asks.
"""

from collections.abc import Collection, Sequence
from pathlib import Path

import pandas as pd

from sceneboard.cache import Cache
from sceneboard.model.settings import SiteConfig
from sceneboard.model.spelling import fold
from sceneboard.problems import Problems
from sceneboard.snapshot.marks import Cases, Mark, MarkKind, ask_about, bundle_marks, stray_marks, task_marks
from sceneboard.snapshot.marks.records import mark_text
from sceneboard.snapshot.site_file import site_file
from sceneboard.tasks.files import find_bundles
from sceneboard.tasks.task import layouts
from sceneboard.wording import name_some

MOST_LISTED = 20
_IN_A_TASK = (
    "write `private: true` or `private: false` at the top of the task, or under `cases.<id>` in site.yaml."
)
_IN_A_STRAY_FILE = (
    "this file is not read as settings or results. Write `private: true` or `private: false` under "
    "`cases.<id>` in site.yaml, or move the file out of the snapshot."
)


def private_cases(
    folder: Path, config: SiteConfig, trials: pd.DataFrame, marked: set[str], problems: Problems, cache: Cache
) -> frozenset[str]:
    """The private cases of a snapshot that is to be shown. None may be its hero or a task example."""
    private = decide_privacy(folder, config, trials, marked, cache, problems)
    shown = [config.hero.case, *(track.example.case for track in config.tracks.values() if track.example)]
    for case in private.intersection(shown):
        message = f"case '{case}' is private, but is the hero or a task example."
        problems.add(site_file(folder), "", message, "show a public case.")
    return private


def decide_privacy(
    folder: Path, config: SiteConfig, trials: pd.DataFrame, marked: set[str], cache: Cache, problems: Problems
) -> frozenset[str]:
    """The ids of the private cases, spelled as `trials` spells them, and of private tasks not yet run.

    `marked` has the cases that rows and answers mark, counting those that were left out of `trials`.
    """
    # 1. What site.yaml and the rows say.
    private = {name for name, case in config.cases.items() if case.private} | marked

    # 2. What the tasks say, whether or not they gave the scores.
    bundles = find_bundles(folder, problems)
    marks, tasks = _read_tasks(folder, {*config.tracks, *trials["track"].unique()}, cache, problems)
    marks = bundle_marks(bundles, cache, problems) + marks
    listed = (case for track in config.tracks.values() for case in track.cases or ())
    cases = Cases({*trials["case"].unique(), *listed}, tasks)
    for mark in marks:
        if mark.kind == MarkKind.PRIVATE:
            private |= cases.of_task(mark.names) or set(mark.names[:1])

    # 3. Whatever else reads like a mark must concern a case that is private, or that site.yaml rules on.
    settled = private | {name for name, case in config.cases.items() if "private" in case.model_fields_set}
    same_column = mark_text(("columns", "private"), config.columns.get("private"))
    read = _read_by_the_build(folder, trials).union(*bundles.values())
    strays = stray_marks(folder, read, cache, problems)
    ask_about(marks, cases, settled, _IN_A_TASK, problems)
    ask_about(
        [mark for mark in strays if mark.text != same_column], cases, settled, _IN_A_STRAY_FILE, problems
    )
    return frozenset(private)


def public_settings(config: SiteConfig, private: Collection[str]) -> SiteConfig:
    """The settings without the private cases, for pages: a snapshot's own template may list what it gets."""
    cases = {name: case for name, case in config.cases.items() if name not in private}
    tracks = {
        name: track.model_copy(
            update={"cases": track.cases and [case for case in track.cases if case not in private]}
        )
        for name, track in config.tracks.items()
    }
    return config.model_copy(update={"cases": cases, "tracks": tracks})


def _read_tasks(
    folder: Path, tracks: Collection[str], cache: Cache, problems: Problems
) -> tuple[list[Mark], list[Sequence[str]]]:
    marks: list[Mark] = []
    tasks: list[Sequence[str]] = []
    # Nothing is scored from Tasks/ or task/, but what they mark is meant all the same.
    for top in sorted(path for path in folder.iterdir() if fold(path.name) in ("task", "tasks")):
        found = task_marks(top, folder, tracks, cache, problems)
        marks += found.marks
        tasks += found.tasks
        if unused := [path for path in found.unused if not any(own.lists_cases(path) for own in layouts())]:
            names = name_some((path.relative_to(folder).as_posix() for path in unused), MOST_LISTED)
            problems.note(
                f"These files are not laid out as tasks, and count only for a `private` mark: {names}. "
                "docs/scoring.md lists the layouts."
            )
    return marks, tasks


def _read_by_the_build(folder: Path, trials: pd.DataFrame) -> set[Path]:
    tables = trials["file"].unique() if "file" in trials else ()
    return {site_file(folder), *map(Path, tables)}
