"""Decides which account of a trial stands, where there are several."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from sceneboard.commands.import_.trial import ALL_EPOCHS, Trial
from sceneboard.commands.import_.variants import Named
from sceneboard.model.trial import Status


def standing_trials(stored: Iterable[Trial], incoming: Iterable[Trial]) -> list[Trial]:
    """One trial for each origin. Stored ones keep their order."""
    by_source: dict[tuple[str, ...], dict[str, Trial]] = defaultdict(dict)
    places: dict[tuple[str, ...], int] = {}
    for trial in (*stored, *incoming):
        places.setdefault(trial.key, len(places))
        runs = by_source[trial.track, trial.model, trial.case, trial.source]
        # A case is stored either epoch by epoch or reduced to one trial, never both ways.
        if runs and _is_reduced(first := next(iter(runs.values()))) != _is_reduced(trial):
            runs.clear()
            trial = replace(trial, columns=first.columns | trial.columns)
        runs[trial.origin] = _standing(runs[trial.origin], trial) if trial.origin in runs else trial
    trials = [trial for runs in by_source.values() for trial in runs.values()]
    return sorted(trials, key=lambda trial: places[trial.key])


def without_abandoned(trials: list[Named]) -> list[Named]:
    """Drop each pending trial whose case another run has finished. Its own run was cancelled or killed."""
    finished_by = defaultdict(set)
    for named in trials:
        if named.trial.is_finished:
            finished_by[named.place].add(named.trial.source)

    kept, marked = [], set()
    for named in trials:
        if named.trial.status != Status.PENDING or finished_by[named.place] <= {named.trial.source}:
            kept.append(named)
        elif named.trial.is_private:
            marked.add(named.place)
    # A dropped trial may be the only one that calls its case private.
    return [
        replace(named, trial=named.trial.marked_private()) if named.place in marked else named
        for named in kept
    ]


def _is_reduced(trial: Trial) -> bool:
    return trial.origin == f"{trial.source}:{ALL_EPOCHS}"


def _standing(old: Trial, new: Trial) -> Trial:
    """The weightier outcome, under the later settings. A column that only the user added is kept."""
    outcome = replace(new, columns=old.columns | new.columns) if _weight(new) >= _weight(old) else old
    # Whichever account stands, a case stays private, unless a corrected table says that it is not.
    if new.is_private or (old.is_private and new.columns.get("private") is None):
        outcome = outcome.marked_private()
    later = new if new.time >= old.time else old
    return replace(outcome, setup=later.setup, track_is_given=new.track_is_given)


def _weight(trial: Trial) -> tuple[bool, str, bool, bool]:
    """A verdict beats the lack of one; then the later account wins; then one that voids the score."""
    return trial.is_finished or trial.is_void, trial.time, trial.is_void, trial.status != Status.PENDING
