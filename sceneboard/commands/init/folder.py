"""Writes a new snapshot's files, and never over anything."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from sceneboard.cache import Cache
from sceneboard.commands.init.draft import draft_site_file
from sceneboard.commands.init.gathering import gathered_csv
from sceneboard.commands.init.guesses import Guess, guess_columns
from sceneboard.commands.init.patterns import ResultsPattern, is_pattern
from sceneboard.commands.init.sample import sample_files
from sceneboard.commands.init.votes import draft_for_votes
from sceneboard.pipeline import read_evaluate_rank
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.scoring.measuring.drafting import draft_for_outputs
from sceneboard.snapshot.site_file import site_file
from sceneboard.snapshot.table_files import VOTES, table_path
from sceneboard.wording import name_some
from sceneboard.writing import taking_turns, write_new


@dataclass(frozen=True)
class NewSnapshot:
    files: list[Path]
    notes: list[str]
    """The guesses to check."""
    problems: list[Problem]
    """What the author must still settle before the snapshot builds."""


def init(folder: str | Path, table: str | Path | None = None) -> NewSnapshot:
    """Write a sample snapshot in `folder`; or, given a results table, a copy of it and a draft site.yaml.

    A folder that holds outputs and their ground truths gets only a site.yaml, which names their scorer.
    `table` may be a pattern such as results/{model}/{case}.csv, or results.json#{model}/{case}.
    What it finds is joined into one table.
    Raises InputError, and writes nothing, if the folder already has a snapshot or any file is in the way.
    """
    folder = Path(folder)
    if table is None or Path(table).resolve() == folder.resolve():
        with TemporaryDirectory() as cache:
            outputs = draft_for_outputs(folder, _title(folder), Cache(Path(cache)))
        if outputs:
            # Checking that it builds would measure everything, which may take hours.
            written = _write_new({"site.yaml": outputs.site_file.encode()}, folder, None)
            return NewSnapshot(written, outputs.notes, [])
    if table is None:
        return NewSnapshot(_write_new(sample_files(), folder, None), [], [])

    table = Path(table)
    if is_pattern(table):
        with TemporaryDirectory() as scratch:
            pattern = ResultsPattern.of(table)
            gathered = Path(scratch, pattern.table_name)
            gathered.write_bytes(gathered_csv(pattern))
            try:
                guess = guess_columns(gathered, (path for path, _ in pattern.matching_files()))
            except InputError as error:
                raise InputError(*(problem._replace(file=table) for problem in error.problems)) from error
            return _draft(folder, gathered, guess)
    if table.is_dir():
        fix = (
            f"give one table, or a pattern such as '{table}/{{model}}/{{case}}.csv', "
            f"or '{table}/{{track}}.csv' for a file per dataset. "
            f"For outputs and ground truths, run `sceneboard init {table}`. "
            "For Inspect logs and Harbor jobs, use `sceneboard import`."
        )
        raise InputError(Problem(table, "", "this is a folder.", fix))
    if not table.is_file():
        raise InputError(Problem(table, "", "there is no such file.", "give the path of your results table."))
    if votes := draft_for_votes(table, _title(folder)):
        files: dict[str, bytes | Path] = {
            "site.yaml": votes.site_file.encode(),
            VOTES + table.suffix.lower(): table,
        }
        return NewSnapshot(_write_new(files, folder, table), votes.notes, _problems_left(folder))
    return _draft(folder, table, guess_columns(table))


def is_snapshot(folder: Path) -> bool:
    """Whether the folder has settings or results already."""
    return folder.is_dir() and (
        site_file(folder).exists() or any(table_path(folder, stem) for stem in ("data", VOTES))
    )


def _title(folder: Path) -> str:
    name = folder.resolve().name
    return "Leaderboard" if name in ("snapshot", "") else name


def _draft(folder: Path, table: Path, guess: Guess) -> NewSnapshot:
    files: dict[str, bytes | Path] = {
        "site.yaml": draft_site_file(guess, _title(folder)).encode(),
        f"data{table.suffix.lower()}": table,
    }
    return NewSnapshot(_write_new(files, folder, table), guess.notes, _problems_left(folder))


def _write_new(files: Mapping[str, bytes | Path], folder: Path, table: Path | None) -> list[Path]:
    _vacant_targets(files, folder, table)  # Before the lock, which makes the folder.
    with taking_turns(folder):
        return _write_all(_vacant_targets(files, folder, table))


def _vacant_targets(
    files: Mapping[str, bytes | Path], folder: Path, table: Path | None
) -> dict[Path, bytes | Path]:
    targets = {folder / name: content for name, content in files.items()}
    taken = {above for path in targets for above in path.parents if above.is_file()}
    if folder.is_dir():
        for present in filter(None, (table_path(folder, stem) for stem in ("data", VOTES))):
            is_wanted = any(path.stem == present.stem.lower() for path in targets)
            if table and is_wanted and present.samefile(table):
                targets = {path: content for path, content in targets.items() if content != table}
            else:
                taken.add(present)
        taken |= {path for path in (site_file(folder), *targets) if path.exists() or path.is_symlink()}
    if taken:
        message = f"this is in the way, and init overwrites nothing: {name_some(sorted(taken))}."
        raise InputError(Problem(folder, "", message, "name a new or empty folder."))
    return targets


def _write_all(targets: Mapping[Path, bytes | Path]) -> list[Path]:
    written: list[Path] = []
    try:
        # site.yaml comes last, so that a folder that has it has everything.
        for path in sorted(targets, key=lambda path: path.name == "site.yaml"):
            content = targets[path]
            if write_new(path, content if isinstance(content, bytes) else content.read_bytes()):
                written.append(path)
    except BaseException:
        # Half a snapshot would stop a second try.
        for path in written:
            path.unlink()
        raise
    return written


def _problems_left(folder: Path) -> list[Problem]:
    problems = Problems()
    with TemporaryDirectory() as cache, problems.collecting():
        read_evaluate_rank(folder, Cache(Path(cache)), problems)
    return list(dict.fromkeys(problems.found))
