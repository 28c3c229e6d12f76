"""Runs one job on a worker of the cluster, under the command's own rules for files."""

import socket
from contextlib import nullcontext
from functools import cache, lru_cache
from pathlib import Path
from threading import Semaphore
from typing import NamedTuple

from sceneboard.executor.caches import EncodedEntries, WorkerCache
from sceneboard.executor.likeness import sighting, software_differences
from sceneboard.executor.parcels import unwrap, wrap
from sceneboard.files import allowing_links, keeping_account
from sceneboard.files.submitted import considering
from sceneboard.problems import Problem, SceneboardError


class Terms(NamedTuple):
    """What all the jobs of one executor run under. Context variables do not reach another process."""

    marker: Path
    """A new file in the cache's folder."""
    at_once: int
    allowed_folders: tuple[Path, ...]
    submission: Path | None
    software: dict[str, str]


class JobReport(NamedTuple):
    outcome: bytes
    """The job's result and its error, one of them None, wrapped."""
    entries: EncodedEntries
    used: list[str]


def run_job(parcel: bytes, sightings: dict[str, str], terms: Terms) -> JobReport:
    """An expected failure is reported, not raised, so that the work before it is kept."""
    _check_likeness(sightings, terms)
    store = WorkerCache(terms.marker.parent, _earlier_entries(terms.marker))
    result, failure = None, None
    with (
        _turns(terms.at_once),
        keeping_account() as account,
        allowing_links(terms.allowed_folders),
        considering(terms.submission) if terms.submission else nullcontext(),
    ):
        try:
            result = unwrap(parcel, store, {})(store)
        except SceneboardError as error:
            failure = error
        except OSError as error:
            failure = _unfit(f"{error.filename or 'a file'}: {error.strerror or error}", "put that right.")
    return JobReport(wrap((result, failure))[0], store.entries, account.locations())


def _check_likeness(sightings: dict[str, str], terms: Terms) -> None:
    if differences := software_differences(terms.software):
        fix = "start the workers again, from the environment that runs this command."
        raise _unfit(f"it has {'; '.join(differences)}", fix)
    for path, seen in sightings.items():
        if sighting(path) != seen:
            place = terms.marker.parent if path == str(terms.marker) else path
            fix = "keep the snapshot and --cache on a file system that all machines have at the same path."
            raise _unfit(f"it does not see {place} as this machine does", fix)


def _unfit(fault: str, fix: str) -> SceneboardError:
    """Not an InputError, which would be collected once for each file."""
    return SceneboardError(str(Problem(f"The worker on {socket.gethostname()}", "", f"{fault}.", fix)))


@cache
def _turns(at_once: int) -> Semaphore:
    """A worker may have more threads than the work allows: some readers are not safe side by side."""
    return Semaphore(at_once)


@lru_cache(maxsize=2)
def _earlier_entries(marker: Path) -> EncodedEntries:
    return {}
