"""Keeps trials that were run with different settings apart, by adding those settings to their ids.

The ids follow from all the trials together, so the order of importing makes no difference.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from sceneboard.commands.import_.setup import EFFORTS, SHOWN_IN_WORDS, Settings
from sceneboard.commands.import_.trial import Trial
from sceneboard.snapshot.variant_ids import settings_suffix

UNSET = "default"
TASK_PREFIX = "task."
Item = TypeVar("Item")


@dataclass(frozen=True)
class Named:
    """A trial, and what is added to its ids."""

    trial: Trial
    track_suffix: str = ""
    model_suffix: str = ""

    @property
    def track(self) -> str:
        return self.trial.track + self.track_suffix

    @property
    def model(self) -> str:
        return self.trial.model + self.model_suffix

    @property
    def place(self) -> tuple[str, str, str]:
        """What the runs of one case share."""
        return self.track, self.model, self.trial.case


def name_variants(trials: Sequence[Trial]) -> list[Named]:
    """In the order of `trials`. An id stays plain unless something must be told from it."""
    on_tracks = [
        named for alike in grouped(trials, lambda trial: trial.track) for named in _name_tracks(alike)
    ]
    by_key = {
        named.trial.key: named
        for alike in grouped(on_tracks, lambda named: named.trial.model)
        for named in _name_models(alike)
    }
    return [by_key[trial.key] for trial in trials]


def grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def _name_tracks(trials: list[Trial]) -> Iterator[Named]:
    tasks = [trial.setup.task if trial.setup and not trial.track_is_given else None for trial in trials]
    names = _telling_apart([{task for task in tasks if task is not None}])
    for trial, task in zip(trials, tasks, strict=True):
        yield Named(trial, "" if task is None else _suffix(task, names))


def _name_models(of_one_model: list[Named]) -> Iterator[Named]:
    """The same settings are named on every track, so that an overall track finds each variant again."""
    # 1. Each track's variants. A trial of unknown settings has None.
    tracks = grouped(of_one_model, lambda named: named.track)
    settings = [_model_settings([named.trial for named in track]) for track in tracks]
    variants = [{own for own in track if own is not None} for track in settings]

    # 2. The settings that tell them apart. Effort matters even if each effort has a track to itself.
    efforts = {tuple(pair for pair in own if pair[0] in EFFORTS) for track in variants for own in track}
    names = _telling_apart([*variants, efforts])

    # 3. Trials of unknown settings keep the plain id, unless they can only be the rest of a known run.
    for track, of_trials, known in zip(tracks, settings, variants, strict=True):
        stay_apart = len(known) != 1 or _overlap_with_unknown([named.trial for named in track])
        for named, own in zip(track, of_trials, strict=True):
            if own is None:
                suffix = "" if stay_apart else _suffix(min(known), names)
            else:
                first_setting = sorted(dict(own), key=_prominence)[:1] or ["settings"]
                suffix = _suffix(own, names or (first_setting if stay_apart else []))
            yield Named(named.trial, named.track_suffix, suffix)


def _model_settings(trials: list[Trial]) -> list[Settings | None]:
    """On a track that the user chose, two forms of a task that share a case count as two variants."""
    asked = {(trial.case, trial.setup.task) for trial in trials if trial.setup}
    tasks_clash = len(asked) > len({case for case, _ in asked})

    def of_task(task: Settings) -> Settings:
        return tuple((TASK_PREFIX + name, value) for name, value in task) if tasks_clash else ()

    return [trial.setup.model + of_task(trial.setup.task) if trial.setup else None for trial in trials]


def _overlap_with_unknown(trials: list[Trial]) -> bool:
    known = {trial.case for trial in trials if trial.is_finished and trial.setup}
    return any(trial.is_finished and not trial.setup and trial.case in known for trial in trials)


def _telling_apart(groups: Sequence[Collection[Settings]]) -> list[str]:
    """A few names whose values differ between any two variants in the same group."""

    def distinct(names: list[str]) -> int:
        return sum(len({_suffix(variant, names) for variant in group}) for group in groups)

    candidates = {name for group in groups if len(group) > 1 for variant in group for name, _ in variant}
    chosen: list[str] = []
    for name in sorted(candidates, key=_prominence):
        if distinct([*chosen, name]) > distinct(chosen):
            chosen.append(name)
    return chosen


def _prominence(name: str) -> tuple[int, int, str]:
    """Settings that read well come first, and nested ones last."""
    last = name.rpartition(".")[2]
    rank = SHOWN_IN_WORDS.index(last) if last in SHOWN_IN_WORDS else len(SHOWN_IN_WORDS)
    return rank, name.count("."), name


def _suffix(settings: Settings, names: Sequence[str]) -> str:
    return settings_suffix({name: dict(settings).get(name, UNSET) for name in names}) if names else ""
