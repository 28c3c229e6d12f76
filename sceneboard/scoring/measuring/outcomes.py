"""Measures one case's trials. Each outcome is cached as soon as it is known, so a killed run resumes."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Lock
from typing import Any

from sceneboard.cache import Cache, Entry
from sceneboard.files import contained
from sceneboard.problems import InputError, Problem, SceneboardError
from sceneboard.scoring.artifact_scorer import ArtifactScorer, Measured
from sceneboard.scoring.registry import ScorerStamp, UnknownScorer, find_any_scorer
from sceneboard.scoring.scorer import Blocked, Invalid
from sceneboard.scoring.store import code_revision
from sceneboard.scoring.trial_artifacts import Artifacts, UnreadableFile


@dataclass
class Measurement:
    """`Measured` as the cache keeps it, or why there is nothing."""

    metrics: dict[str, float] = field(default_factory=dict)
    maps: dict[str, str] = field(default_factory=dict)
    """Each one's blob, by name."""
    remark: str = ""
    misfit: str = ""
    units: dict[str, str] = field(default_factory=dict)
    problem: str = ""
    """Why the trial is invalid, or the case is blocked. It is published."""
    cause: str = ""
    """What a reader said. It may quote the file, so only the author sees it. With no `problem`, it is
    the materials that cannot be read."""


class CaseMeasurer:
    """The ground truth is read only once some outcome turns out not to be in the cache."""

    def __init__(
        self, truth: Artifacts, scorer: ArtifactScorer[Any], stamp: ScorerStamp, cache: Cache
    ) -> None:
        self._truth, self._scorer, self._stamp, self._cache = truth, scorer, stamp, cache
        self._references = [truth, *filter(None, [truth.inputs])]
        self._key = ["measured", code_revision(), *stamp, scorer.options.model_dump_json(), truth.wants_maps]
        self._key += [self._identity(files) for files in self._references]
        self._lock, self._prepared = Lock(), list[Any]()

    def __getstate__(self) -> dict[str, Any]:
        """A worker makes its own scorer, since an author's may hold what cannot be pickled."""
        options = self._scorer.options.model_dump(exclude_unset=True)
        return vars(self) | {"_scorer": options, "_lock": None, "_prepared": []}

    def __setstate__(self, state: dict[str, Any]) -> None:
        scorer = _same_scorer(state["_stamp"]).with_options(state["_scorer"])
        vars(self).update(state, _scorer=scorer, _lock=Lock())

    def check(self) -> Measurement:
        """Prepare the ground truth. The outcome has a `problem` if the case is blocked."""
        try:
            if not self._truth:
                raise Blocked("it has no ground truth")
            self._prepared_truth()
        except Blocked as error:
            return Measurement(problem=str(error))
        except UnreadableFile as error:
            return Measurement(
                problem=f"its ground truth {error.reason or 'cannot be read'}", cause=error.problem.fault
            )
        return Measurement()

    def recall(self, output: Artifacts) -> Measurement | None:
        """The earlier outcome, if no file that went into it has changed."""
        entry = self._cache.recall([*self._key, self._identity(output)])
        if entry is None:
            return None
        outcome, read = entry.value
        paths = [output.root / name for name in read]
        if not all(map(Path.is_file, paths)) or self._hashes(paths) != read:
            return None
        return Measurement(**outcome)

    def measure(self, output: Artifacts) -> Measurement:
        """Call it only for a case that `check` has passed."""
        key = [*self._key, self._identity(output)]
        try:
            outcome = self._stored(self._scorer.measure(self._prepared_truth(), output), output)
        except Invalid as error:
            outcome = Measurement(problem=str(error) or "The output is not valid.")
        except UnreadableFile as error:
            if not error.reason:
                # This is not cached: the cause may be a missing buffer, which no key can name.
                return Measurement(problem="The output cannot be read.", cause=error.problem.fault)
            outcome = Measurement(problem=f"The output {error.reason}.")
        if output.material_faults and not outcome.problem:
            # Nor is this cached, for the same reason.
            remark = f"{outcome.remark} It is not shown, since its materials cannot be read.".strip()
            return replace(outcome, maps={}, remark=remark, cause=output.material_faults[0])
        read = self._hashes(path for files in (*self._references, output) for path in list(files.used))
        self._cache.store(key, Entry([vars(outcome), read], tuple(outcome.maps.values())))
        return outcome

    def _prepared_truth(self) -> Any:
        with self._lock:
            if not self._prepared:
                self._prepared.append(self._scorer.prepare(self._truth))
            return self._prepared[0]

    def _stored(self, measured: Measured, output: Artifacts) -> Measurement:
        declared = [metric.id for metric in self._scorer.declared_metrics()]
        metrics = {name: float(value) for name, value in measured.metrics.items()}
        faults = [f"no '{declared[0]}'"] if declared[0] not in metrics else []
        faults += [f"'{name}', which it does not declare" for name in metrics if name not in declared]
        faults += [f"{value} as '{name}'" for name, value in metrics.items() if not math.isfinite(value)]
        if faults:
            path = next(iter(output.values())).path
            raise InputError(Problem(path, "", f"the scorer gave {faults[0]}.", "correct the scorer."))
        maps = measured.maps if output.wants_maps else ()
        blobs = {each.name: self._cache.add_blob(each.data, ".bin.gz") for each in maps}
        return Measurement(metrics, blobs, measured.remark, measured.misfit, dict(measured.units))

    def _identity(self, files: Artifacts) -> list[object]:
        """All that is known of the files without opening any."""
        tops = [path for name in files for path in (files[name].path, *files.companions(name))]
        paths = (path for top in tops for path in (sorted(top.rglob("*")) if top.is_dir() else [top]))
        return [self._hashes(filter(Path.is_file, paths)), [(name, *files.frame(name)) for name in files]]

    def _hashes(self, paths: Iterable[Path]) -> dict[str, str]:
        """By path from the snapshot's top, so that a copy of the snapshot finds the same entries."""
        root, hashes = self._truth.root, {}
        for path in paths:
            name = path.relative_to(root) if path.is_relative_to(root) else path.absolute()
            hashes[name.as_posix()] = self._cache.file_hash(contained(path, root))
        return hashes


def _same_scorer(stamp: ScorerStamp) -> ArtifactScorer[Any]:
    with suppress(UnknownScorer):
        scorer, own = find_any_scorer(stamp.name)
        if own == stamp and isinstance(scorer, ArtifactScorer):
            return scorer
    fix = "install that very scorer where the workers run, and start them again."
    raise SceneboardError(str(Problem("--cluster", "", f"a worker does not have the scorer {stamp}.", fix)))
