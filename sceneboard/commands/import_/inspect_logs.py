"""Reads Inspect AI logs: JSON, or .eval, which is a zip of JSON files."""

import json
import math
import statistics
import sys
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sceneboard.commands.import_.inspect_reducers import Reducer, stated_total
from sceneboard.commands.import_.inspect_samples import Epoch, InspectMetric, read_epoch
from sceneboard.commands.import_.inspect_setup import setup_of
from sceneboard.commands.import_.trial import ALL_EPOCHS, Request, Trial, expecting, sortable_time
from sceneboard.model.trial import Status
from sceneboard.problems import InputError, Problem
from sceneboard.wording import counted, name_some

# Recent logs are compressed with Zstandard.
if sys.version_info >= (3, 14):
    import zipfile

    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError, zipfile

MOST_SAMPLE_MEGABYTES = 1000
MOST_EPOCHS = 1000

Cases = dict[str, dict[int, Epoch]]


def is_inspect_log(document: Any) -> bool:
    return isinstance(document, dict) and isinstance(document.get("eval"), dict)


def eval_file_trials(path: Path, request: Request) -> list[Trial]:
    try:
        with zipfile.ZipFile(path) as archive, expecting(path, "Inspect log"):

            def member(name: str) -> Any:
                if archive.getinfo(name).file_size > MOST_SAMPLE_MEGABYTES * 10**6:
                    raise ValueError(f"{name} is larger than {MOST_SAMPLE_MEGABYTES:,} MB")
                return json.loads(archive.read(name))

            names = dict.fromkeys(archive.namelist())
            # A run that was killed never wrote its header.
            header = member("header.json" if "header.json" in names else "_journal/start.json")
            if "reductions.json" in names:
                header["reductions"] = member("reductions.json")
            samples = (
                member(name) for name in names if name.startswith("samples/") and name.endswith(".json")
            )
            return log_trials(header, samples, path, request)
    except (zipfile.BadZipFile, zlib.error, ZstdError, EOFError) as error:
        raise InputError(
            Problem(path, "", f"this is not a whole .eval file: {error}.", "copy it again.")
        ) from error


def log_trials(header: Any, samples: Iterable[Any], path: Path, request: Request) -> list[Trial]:
    """A trial for each sample and epoch; or for each sample, where a reducer other than the mean decides."""
    with expecting(path, "Inspect log"):
        spec = header["eval"]
        found = {
            (str(sample["id"]), sample["epoch"]): read_epoch(sample, spec, request.metric, path)
            for sample in samples
        }
        if not found:
            request.problems.note(f"{path} holds no samples, so it is left out. Its total cannot be checked.")
            return []
        epochs = {planned: Epoch(Status.PENDING) for planned in _planned(spec)} | found
        cases: Cases = {}
        for case, number in sorted(epochs, key=lambda key: (key[0].zfill(20), key[1])):
            cases.setdefault(case, {})[number] = epochs[case, number]

        metric = next((epoch.metric for epoch in found.values() if epoch.metric), InspectMetric(""))
        reducer = Reducer.of(header, metric)
        for note in _notes(header, list(found.values()), reducer):
            request.problems.note(f"{path} {note}")
        _check_total(header, cases, metric, reducer, path, request)

        privacy = {case: epoch.privacy for (case, _), epoch in found.items() if epoch.privacy}
        setup, time = setup_of(header, reducer), sortable_time(spec.get("created"))
        return [
            # A retry keeps the task's id, so its samples replace those of the log that it repeats.
            Trial(
                spec["task"],
                spec["model"],
                case,
                f"{spec['task_id']}:{number}",
                run.status,
                run.score if run.status == Status.SCORED else None,
                run.columns | privacy.get(case, {}),
                setup,
                time,
                run.is_void,
            )
            for case, by_number in cases.items()
            for number, run in _runs(case, by_number, reducer, path)
        ]


def _runs(
    case: str, epochs: dict[int, Epoch], reducer: Reducer, path: Path
) -> Iterable[tuple[object, Epoch]]:
    return (
        epochs.items()
        if reducer.is_mean
        else [(ALL_EPOCHS, reducer.reduce(case, list(epochs.values()), path))]
    )


def _planned(spec: Any) -> Iterator[tuple[str, int]]:
    for epoch in range(1, min(spec.get("config", {}).get("epochs") or 1, MOST_EPOCHS) + 1):
        yield from ((str(case), epoch) for case in spec.get("dataset", {}).get("sample_ids") or [])


def _notes(header: Any, epochs: list[Epoch], reducer: Reducer) -> Iterator[str]:
    if header.get("status") != "success":
        yield f"did not finish ({header.get('status', 'killed')}); missing samples are pending."
    if others := sorted({model for epoch in epochs for model in epoch.other_models}):
        yield f"also used other models, whose usage is left out: {name_some(others)}."
    if void := sum(epoch.is_void for epoch in epochs):
        yield f"has {counted(void, 'invalidated or unscored sample')}, taken as blocked."
    if not reducer.is_mean:
        yield f"reduces epochs with '{reducer.name}', so each sample is one trial, at their summed cost."
    if len(names := header["eval"].get("config", {}).get("epochs_reducer") or []) > 1:
        yield f"has the reducers {name_some(names)}. Only '{reducer.name}' is imported."


def _check_total(
    header: Any, cases: Cases, metric: InspectMetric, reducer: Reducer, path: Path, request: Request
) -> None:
    """As Inspect works it out: without errors and unscored samples, but with those invalidated since."""
    stated = stated_total(header, metric, reducer)
    is_whole = all(epoch.status != Status.PENDING for epochs in cases.values() for epoch in epochs.values())
    if stated is None or not (is_whole or header.get("status") == "success"):
        request.problems.note(f"{path} has no mean or accuracy of all its samples to check them against.")
        return
    by_case = {
        case: [epoch.score for epoch in epochs.values() if epoch.score is not None]
        for case, epochs in cases.items()
    }
    if header["eval"].get("config", {}).get("epochs_reducer") == []:
        scores = [score for own in by_case.values() for score in own]
    else:
        scores = [reducer.score(case, own, path) for case, own in by_case.items() if own]
    if scores := [score for score in scores if not math.isnan(score)]:
        request.check_total(path, stated, statistics.fmean(scores))
