"""Tells a paper's page, which has no results, from a leaderboard whose table has gone astray."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from sceneboard.model.settings import SiteConfig
from sceneboard.problems import InputError, Problem
from sceneboard.snapshot.site_file import site_file
from sceneboard.snapshot.table_files import how_to_add_table
from sceneboard.snapshot.tables import SUFFIXES
from sceneboard.wording import name_some

_ABOUT_RESULTS = (
    *("tracks", "metrics", "columns", "models", "methods", "cases"),
    *("prices", "compare", "hero", "ignore"),
)
_TRIALS = (
    "scenes/*/*",
    "outputs/*/*",
    "gallery/img/*",
    "answers",
    "bundles",
    "submissions/*",
    "rounds/*.json",
)
_DATA_ENDINGS = {*SUFFIXES, ".txt", ".numbers", ".xlsm", ".pkl", ".npy", ".npz", ".db", ".sqlite", ".eval"}
_DATA_NAME = re.compile(r"(data|results?|scores?|totals|votes|leaderboard)(\..*)?", re.IGNORECASE)
_PAPERS = re.compile(
    r"(readme|licen[cs]e|notice|citation|changelog|contributing|requirements)\b.*", re.IGNORECASE
)


def require_paper_page(folder: Path, config: SiteConfig) -> None:
    """For a snapshot in which no results were found. Raises an InputError unless none were meant."""
    if not config.results:
        return
    has_text = config.abstract or config.teaser or any(folder.glob("content/*.[mM][dD]"))
    if not (has_text and "title" in config.model_fields_set):
        raise InputError(Problem(folder, "", "there is no results table.", how_to_add_table(folder)))
    if signs := list(_signs_of_results(folder, config)):
        message = f"there is no results table, but this suggests that one is meant: {name_some(signs)}."
        fix = f"{how_to_add_table(folder)} For a page with no results, write `results: false` in site.yaml."
        raise InputError(Problem(folder, "", message, fix))


def refuse_results(folder: Path, config: SiteConfig) -> None:
    """For a snapshot in which results were found. Raises an InputError if site.yaml says that it has none."""
    if not config.results:
        fix = "remove that line to publish them, or move them out of the snapshot."
        raise InputError(Problem(site_file(folder), "results", "this is false, but there are results.", fix))


def _signs_of_results(folder: Path, config: SiteConfig) -> Iterator[str]:
    stated = config.model_dump(include=set(_ABOUT_RESULTS), exclude_defaults=True)
    yield from (f"`{key}` in site.yaml" for key, value in stated.items() if value)
    if "results" in config.model_fields_set:
        yield "`results: true` in site.yaml"
    if "leaderboard" in (config.sections or ()):
        yield "`leaderboard` under `sections`"
    for pattern in _TRIALS:
        if any(folder.glob(pattern)):
            yield f"{pattern.partition('/')[0]}/"
    yield from (path.relative_to(folder).as_posix() for path in _files(folder) if _may_be_table(path, folder))


def _files(folder: Path) -> Iterator[Path]:
    """Hidden folders, the cache and built sites hold no results."""
    for top, folders, names in os.walk(folder):
        if Path(top) == folder or ".sceneboard-files.json" not in names:
            yield from (Path(top, name) for name in sorted(names) if not name.startswith((".", "~$")))
            folders[:] = sorted(
                name for name in folders if name[0] != "." and Path(top, name) != folder / "build/cache"
            )
        else:
            folders.clear()


def _may_be_table(path: Path, folder: Path) -> bool:
    endings = {ending.lower() for ending in path.suffixes}
    if path.is_relative_to(folder / "content"):
        return bool(endings & _DATA_ENDINGS - {".md"})
    if path == site_file(folder) or _PAPERS.fullmatch(path.name):
        return False
    return bool(endings & _DATA_ENDINGS or (path.parent == folder and _DATA_NAME.fullmatch(path.name)))
