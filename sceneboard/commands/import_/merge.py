"""Merges other tools' trials into a snapshot's imported.jsonl."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from sceneboard.commands.import_.answer_records import refuse_stored_answers, store_answers
from sceneboard.commands.import_.replacing import standing_trials, without_abandoned
from sceneboard.commands.import_.setup import is_under
from sceneboard.commands.import_.sources import read_sources
from sceneboard.commands.import_.stored import Row, read_stored, row_of, stored_path, write_stored
from sceneboard.commands.import_.trial import TABLE, TOTAL, Request, Trial
from sceneboard.commands.import_.variant_notes import variant_notes
from sceneboard.commands.import_.variants import TASK_PREFIX, Named, name_variants
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.wording import counted, name_some
from sceneboard.writing import taking_turns

Key = tuple[str, ...]


@dataclass(frozen=True)
class ImportResult:
    path: Path
    added: int
    updated: int
    """Stored rows that were changed, renamed or replaced."""
    unchanged: int
    notes: list[str]


def import_results(
    sources: Iterable[str | Path],
    into: str | Path = "snapshot",
    *,
    track: str = "",
    model: str = "",
    metric: str = "",
    ignore: Collection[str] = (),
    answers: bool = False,
) -> ImportResult:
    """Add trials to a snapshot. Importing twice changes nothing, and bad input adds nothing.

    Runs with different settings get different ids. `ignore` names settings that should make no difference,
    or `total` to accept a log whose own total disagrees with its trials. With `answers`, the trials'
    answers and tool steps are stored in place of their scores, for a build to score.
    """
    request = Request(
        Path(into), track, model, metric, [ignore] if isinstance(ignore, str) else ignore, Problems()
    )
    if request.into.exists() and not request.into.is_dir():
        raise InputError(Problem(into, "", "this is a file, not a folder.", "name the snapshot with --into."))
    incoming = _without_ignored(list(_incoming_trials(map(Path, sources), request)), request)
    request.problems.raise_if_any()
    with taking_turns(request.into):
        if answers:
            return _as_answers(incoming, request.into, request.problems.notes)
        return _as_scores(incoming, request.into, request.problems.notes)


def _as_answers(incoming: list[Trial], folder: Path, notes: list[str]) -> ImportResult:
    named = without_abandoned(name_variants(standing_trials([], incoming)))
    added, updated = store_answers(named, folder)
    notes = [*notes, *variant_notes(named, {trial.key for trial in incoming})]
    if not (folder / "tasks").is_dir():
        notes.append(f"Put the tasks in {folder / 'tasks'}, so that a build can score these answers.")
    return ImportResult(folder / "answers", added, updated, len(named) - added - updated, notes)


def _incoming_trials(sources: Iterable[Path], request: Request) -> Iterator[Trial]:
    """Under the ids that the user gave."""
    undated_scores: dict[Key, float | None] = {}
    for path, found in read_sources(sources, request):
        for trial in found:
            if request.track or request.model:
                track, model = request.track or trial.track, request.model or trial.model
                trial = replace(trial, track=track, model=model, track_is_given=bool(request.track))
            if not trial.model:
                request.problems.add(path, "", "it names no model.", "give one with --model.")
            elif trial.setup is None and undated_scores.setdefault(trial.key, trial.score) != trial.score:
                message = f"this is a second score of '{trial.model}' on '{trial.case}'."
                fix = "import one of them" + (", or add a `run` column." if trial.source == TABLE else ".")
                request.problems.add(path, "", message, fix)
            yield trial


def _without_ignored(trials: list[Trial], request: Request) -> list[Trial]:
    ignored = {name.removeprefix(TASK_PREFIX) for name in request.ignore} - {TOTAL}
    if not ignored:
        return trials
    names = {name for trial in trials for settings in trial.setup or () for name, _ in settings}
    if absent := sorted(name for name in ignored if not any(is_under(known, name) for known in names)):
        request.problems.note(f"No source has these settings, which --ignore names: {name_some(absent)}.")
    return [replace(trial, setup=trial.setup and trial.setup.without(ignored)) for trial in trials]


def _as_scores(incoming: list[Trial], folder: Path, notes: list[str]) -> ImportResult:
    stored = read_stored(folder)
    before: dict[Key, Row] = {trial.key: row for trial, row in stored}
    named = name_variants(standing_trials((trial for trial, _ in stored), incoming))
    kept = without_abandoned(named)
    refuse_stored_answers(kept, folder)
    after = _rows(kept, before)

    added = after.keys() - before.keys()
    updated = {key for key, row in before.items() if after.get(key) != row}
    if added or updated:
        write_stored(folder, list(after.values()))

    incoming_keys = {trial.key for trial in incoming}
    notes = [*notes, *variant_notes(kept, incoming_keys | updated)]
    if abandoned := len(named) - len(kept):
        notes.append(f"Left out {counted(abandoned, 'pending trial')}, on cases that another run finished.")
    unchanged = len(incoming_keys - added - updated)
    return ImportResult(stored_path(folder), len(added), len(updated), unchanged, list(dict.fromkeys(notes)))


def _rows(trials: list[Named], before: Mapping[Key, Row]) -> dict[Key, Row]:
    """Media files name their run, so a trial keeps its run for as long as it keeps its ids."""
    runs: dict[Key, int | str] = {}
    taken: dict[Key, set[str]] = defaultdict(set)

    def claim(named: Named, choices: Iterable[int | str]) -> None:
        if named.trial.key in runs:
            return
        others = taken[named.place]
        if (run := next((run for run in choices if str(run) not in others), None)) is not None:
            runs[named.trial.key] = run
            others.add(str(run))

    # The first claim holds: a stored run, then the one that a table gives, then the lowest that is free.
    for named in trials:
        old = before.get(named.trial.key, {})
        if (old.get("track"), old.get("model")) == (named.track, named.model):
            claim(named, [old.get("run", 1)])
    for named in trials:
        if named.trial.source == TABLE:
            claim(named, [named.trial.origin.partition(":")[2]])
    for named in trials:
        claim(named, count(1))
    return {named.trial.key: row_of(named, runs[named.trial.key]) for named in trials}
