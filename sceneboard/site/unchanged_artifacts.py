"""Spares a rebuild the packing of artifacts, where they are all as the last build into that folder had them.

Which artifacts are public is decided anew by every build, and is part of the request that must be the same.
The cache holds only their addresses here. The files are the site's own, which the writer looks at.
"""

import marshal
import os
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any

from sceneboard import __version__
from sceneboard.artifacts.gltf import StageSizes
from sceneboard.artifacts.gltf.packing import RECIPE
from sceneboard.artifacts.kinds import KINDS
from sceneboard.cache import Cache, Entry, batches
from sceneboard.cache.index import today
from sceneboard.cache.store import file_identity
from sceneboard.executor import is_on_cluster
from sceneboard.files import keeping_account, statuses_of
from sceneboard.files.account import mark_listed_used
from sceneboard.files.links import allowed_folders
from sceneboard.files.looking_ahead import Looking
from sceneboard.files.opening import Sought, noting_sought
from sceneboard.model.artifact import Artifact, ArtifactRole
from sceneboard.model.settings import Credit
from sceneboard.output.record import RECORD_NAME
from sceneboard.problems import Problems
from sceneboard.site.assets import Assets
from sceneboard.site.media import Published
from sceneboard.site.published_artifacts import ArtifactRequest, PublishedArtifacts, publish_artifacts

_RECIPE = 1
"""Raise it whenever the same packed files would be published, or stored here, in another way."""


def is_worth_remembering(artifacts: list[Artifact]) -> bool:
    """Never on a cluster, since what its workers look for is not seen here."""
    return len(artifacts) >= batches.LEAST_FILES and not is_on_cluster()


def own_files(artifacts: list[Artifact]) -> list[str]:
    """The files that are known by the artifacts' names alone."""
    names: list[str] = []
    for artifact in artifacts:
        if artifact.role is ArtifactRole.OUTPUT:
            names += map(str, KINDS[artifact.kind].own_files(artifact.path))
        else:
            names.append(str(artifact.file))
    return names


def publish_unless_unchanged(
    request: ArtifactRequest, files: Looking, out: Path, cache: Cache, problems: Problems
) -> PublishedArtifacts:
    """`publish_artifacts`, or the last result for `out`, whose assets are all `standing` there.

    `files` are the artifacts' `own_files`.
    """
    key = ("published artifacts", __version__, _RECIPE, str(out.resolve()))
    kept = cache.recall(key) if (out / RECORD_NAME).exists() else None
    mark_listed_used(files.paths)
    stamp = [_request_stamp(request, files.paths, cache), _files_stamp(files, request.folder, cache)]
    if kept and kept.value["stamp"] == stamp and _are_unchanged(kept.value["side files"], request.folder):
        problems.notes += kept.value["notes"]
        return _restored(kept.value)
    del kept  # Tens of megabytes, which packing may need.

    own = Problems()
    with noting_sought() as sought:
        result = publish_artifacts(request, cache, own)
    problems.found += own.found
    problems.notes += own.notes
    if all(result.files) and not own.found:
        grounds = {"stamp": stamp, "side files": _side_files(sought, set(files.paths))}
        cache.store(key, Entry({**grounds, "notes": own.notes, **_stored(result)}))
    return result


def _request_stamp(request: ArtifactRequest, names: list[str], cache: Cache) -> str:
    """It holds the day, so that the work on each file is still used daily, and is not pruned."""
    folder, artifacts, frames, credits, originals, anonymous = request
    owners, roles, artifact_names, kinds, _ = zip(*artifacts, strict=True)
    parts = {
        "code": [RECIPE, *(kind.recipe for kind in KINDS.values())],
        "day": today(),
        "artifacts": [list(chain.from_iterable(owners)), " ".join(roles), artifact_names, kinds, names],
        "frames": [(str(path), *frame) for path, frame in frames.items()],
        "settings": repr((folder, folder.resolve(), allowed_folders(), credits, originals, anonymous)),
    }
    return _hashed(parts, cache)


def _files_stamp(files: Looking, folder: Path, cache: Cache) -> str:
    """It changes whenever one of the files does, or what a link among them leads to."""
    looks = files.wait()
    links = [name for name, look in zip(files.paths, looks, strict=True) if not (look and look[0])]
    targets = _identities(statuses_of(links, folder))
    return _hashed((looks, targets), cache)


def _hashed(value: Any, cache: Cache) -> str:
    # Unlike JSON, marshal takes any file's name. After its version 2, equal values may give other bytes.
    return cache.data_hash(marshal.dumps(value, 2))


def _identities(statuses: Iterable[os.stat_result | None]) -> list[str | None]:
    return [file_identity(status) if status else None for status in statuses]


def _side_files(sought: Sought, own: set[str]) -> dict[str, str | None]:
    """The identity of each file that an artifact names, or None if it was missing or out of reach."""
    others = {name: status for name, status in sought.items() if name not in own}
    return dict(zip(others, _identities(others.values()), strict=True))


def _are_unchanged(side_files: dict[str, str | None], folder: Path) -> bool:
    # An account of their own at first: if one has changed, a scene may no longer name the others.
    with keeping_account():
        are_unchanged = _identities(statuses_of(side_files, folder)) == list(side_files.values())
    if are_unchanged:
        statuses_of(side_files, folder)  # Now they count as used.
    return are_unchanged


def _stored(result: PublishedArtifacts) -> dict[str, Any]:
    files = [file for file in result.files if file]
    return {
        "files": [list(file._replace(credit=None) if file.credit else file) for file in files],
        "credits": [(at, file.credit.model_dump()) for at, file in enumerate(files) if file.credit],
        "addresses": list(result.assets.files),
        "spread": sorted(result.assets.spread),
        "scene index": result.scene_index.decode(),
        "stage sizes": list(result.stage_sizes),
    }


def _restored(stored: dict[str, Any]) -> PublishedArtifacts:
    files = list(map(Published._make, stored["files"]))
    for at, credit in stored["credits"]:
        files[at] = files[at]._replace(credit=Credit(**credit))
    assets = Assets()
    assets.standing, assets.spread = stored["addresses"], set(stored["spread"])
    return PublishedArtifacts(
        list(files), assets, stored["scene index"].encode(), StageSizes(*stored["stage sizes"])
    )
