"""Caches scores by trial. A track's trials share one entry, since a file for each would cost more than
scoring a small answer does."""

import time
from collections.abc import Iterable
from dataclasses import fields
from functools import cache, cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any, TypedDict

from sceneboard.cache import Cache, Entry, content_hash
from sceneboard.files.data_files import fingerprint
from sceneboard.model.trial import Status, TrialId
from sceneboard.scoring.registry import ScorerStamp
from sceneboard.scoring.scorer import TrackDefaults
from sceneboard.scoring.trials import CheckedTask, OrphanAnswer, ScoredTrack, ScoredTrial

SECONDS_BETWEEN_SAVES = 30
"""The most work that a killed run loses."""
_FIELDS = [field.name for field in fields(ScoredTrial) if field.name != "derived"]
_STATUSES = {status.value: status for status in Status}


class _Stored(TypedDict):
    inputs: str
    """The revision of all of the track's files, if the entry has every trial and needs no other check."""
    notes: list[str]
    scorer: dict[str, str]
    defaults: TrackDefaults
    tasks: dict[str, dict[str, Any]]
    trials: dict[str, Any]
    """For each field of ScoredTrial, a list of every trial's value."""
    orphans: list[OrphanAnswer]


def revision_of(*parts: str) -> str:
    """A short text that changes whenever one of the parts does."""
    return content_hash("\0".join(parts).encode(errors="surrogatepass"))


class ScoreStore:
    """One track's scores from the last run, and the saving of this run's."""

    def __init__(self, cache: Cache, folder: Path, track: str, reveal: bool) -> None:
        self.cache = cache
        self._key = ("scores", code_revision(), ascii((str(folder.resolve()), track)), reveal)
        entry = cache.recall(self._key)
        self._stored: _Stored | None = entry.value if entry else None
        self._saved_at = time.monotonic()

    def whole_track(self, inputs: str) -> tuple[ScoredTrack, list[str]] | None:
        """The track and its notes, if no file has changed. This spares reading any answer."""
        stored = self._stored
        if not stored or stored["inputs"] != inputs:
            return None
        trials = _decoded(stored["trials"])
        stamp = ScorerStamp(**stored["scorer"])
        return ScoredTrack(stamp, stored["defaults"], self._tasks, trials, stored["orphans"]), stored["notes"]

    def task(self, case: str, revision: str) -> CheckedTask | None:
        """The earlier check of this task, if it still holds."""
        earlier = self._tasks.get(case)
        return earlier if earlier and earlier.revision == revision else None

    def trial(self, trial: TrialId, revision: str) -> ScoredTrial | None:
        """The earlier outcome of this trial, if it still holds."""
        earlier = self._trials.get(trial)
        return earlier if earlier and earlier.revision == revision else None

    def save_now_and_then(self, scored: ScoredTrack) -> None:
        """Call it between trials, so that a run that is stopped can resume."""
        if time.monotonic() - self._saved_at > SECONDS_BETWEEN_SAVES:
            self.save_unfinished(scored)

    def save_unfinished(self, scored: ScoredTrack) -> None:
        """Keep the earlier trials too, since this run may not have reached them."""
        trials = self._trials | {trial.id: trial for trial in scored.trials}
        self._write(
            ScoredTrack(scored.scorer, scored.defaults, self._tasks | scored.tasks, [*trials.values()])
        )

    def save(self, scored: ScoredTrack, inputs: str = "", notes: Iterable[str] = ()) -> None:
        """Replace the entry with a finished track. `inputs` and `notes` are for `whole_track`."""
        reused = sum(self._trials.get(trial.id) is trial for trial in scored.trials) if self._trials else 0
        if inputs or not reused == len(scored.trials) == len(self._trials):
            self._write(scored, inputs, notes)

    def _write(self, scored: ScoredTrack, inputs: str = "", notes: Iterable[str] = ()) -> None:
        stored = _Stored(
            inputs=inputs,
            notes=list(notes),
            scorer=scored.scorer._asdict(),
            defaults=scored.defaults,
            tasks={case: task._asdict() for case, task in scored.tasks.items()},
            trials=_encoded(scored.trials),
            orphans=scored.orphans,
        )
        self.cache.store(self._key, Entry(stored))
        self._saved_at = time.monotonic()

    @cached_property
    def _tasks(self) -> dict[str, CheckedTask]:
        stored = self._stored["tasks"] if self._stored else {}
        return {case: CheckedTask(**task) for case, task in stored.items()}

    @cached_property
    def _trials(self) -> dict[TrialId, ScoredTrial]:
        trials = _decoded(self._stored["trials"]) if self._stored else []
        return {trial.id: trial for trial in trials}


def _encoded(trials: list[ScoredTrial]) -> dict[str, Any]:
    columns: dict[str, Any] = {name: list(map(attrgetter(name), trials)) for name in _FIELDS}
    columns["id"] = {name: list(map(attrgetter(name), columns["id"])) for name in TrialId._fields}
    columns["status"] = list(map(str, columns["status"]))
    return columns


def _decoded(columns: dict[str, Any]) -> list[ScoredTrial]:
    ids = list(map(TrialId, *(columns["id"][name] for name in TrialId._fields)))
    typed = columns | {"id": ids, "status": map(_STATUSES.get, columns["status"])}
    return list(map(ScoredTrial, *(typed[name] for name in _FIELDS)))


@cache
def code_revision() -> str:
    """Changes with any of Sceneboard's code, since a score depends on readers as well as on its scorer."""
    return revision_of(*fingerprint(sorted(Path(__file__).parents[1].rglob("*.py"))))
